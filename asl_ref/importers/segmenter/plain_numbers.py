"""Decide whether a number in plain type opens a rule, or is a citation or a quantity."""

from dataclasses import dataclass
from string import ascii_uppercase

from asl_ref.citations import context
from asl_ref.citations.ids import RuleId
from asl_ref.importers.headings import forms
from asl_ref.importers.headings.forms import EntryHeading
from asl_ref.importers.headings.running_text import RunningText, leads_to_citation

# What follows the dot in 2.5, 1.25 and 0.75, which are more often quantities than rules.
_FRACTIONS = (("5",), ("25",), ("75",))
# So many lines are searched for the next sure heading.
_LOOKAHEAD = 200


@dataclass
class PlainNumber:
    """A line that starts with a number in plain type, and the place where it stands."""

    text: RunningText
    index: int
    heading: EntryHeading
    # Its number with the chapter that it would be in.
    rule: RuleId
    # The rule that was opened last.
    last_rule: RuleId | None
    # Whether no sentence is under way before it.
    at_break: bool

    def opens_rule(self) -> bool:
        """Whether the line is a heading. After "as it says in", the line "7.21 CC: the" is none."""
        heading, chapters = self.heading, self.text.outline.chapters
        if chapters and self._is_foreign():
            return False
        if heading.kind == "section":
            return self._opens_section()
        if self._is_part_of_sentence():
            return False
        if heading.kind != "rule" or heading.title:
            return True
        # In a book with chapters, a number in brackets is a citation that was wrapped to here.
        in_brackets = forms.has_bracketed_number(self.text.text_at(self.index))
        if in_brackets and (chapters or not heading.text):
            return False
        return self._keeps_order()

    @property
    def _written_chapter(self) -> str:
        return (self.heading.rule or self.rule).chapter

    @property
    def _is_known(self) -> bool:
        return str(self.rule) in self.text.outline

    def _is_foreign(self) -> bool:
        """Whether the number is of a form that a book with lettered chapters does not have."""
        has_full_form = self.heading.title.isupper() and self.heading.text
        unknown_letter = self._written_chapter not in ("", *self.text.outline.chapters)
        return (unknown_letter and not has_full_form) or len(self.rule.parts) > 1

    def _is_part_of_sentence(self) -> bool:
        """Whether the number is a quantity, or a citation in a sentence that runs on."""
        heading, line = self.heading, self.text.text_at(self.index)
        after_number = line.lstrip(f"*{ascii_uppercase}").lstrip("0123456789.")
        has_unit = context.has_unit(line, len(line) - len(after_number))
        is_quantity = has_unit and not self._written_chapter
        if heading.title and heading.text:
            previous = self.text.lines[self.index - 1].text
            runs_on = leads_to_citation(previous) or previous.endswith(("(", "&", "/"))
            return not self.at_break and (runs_on or is_quantity)
        if not self.at_break:
            return is_quantity or not (heading.title.isupper() and self._is_known)
        unlikely_rule = not self._is_known or self.rule.parts in _FRACTIONS
        return is_quantity and bool(self.text.outline.ids) and unlikely_rule

    def _opens_section(self) -> bool:
        heading, has_chapters = self.heading, self.text.outline.chapters
        below = self.text.heading_at(self.index + 1)
        if self.at_break and not heading.text and below and below.rule:
            heads_own_rule = below.rule.section == self.rule.section
            if heads_own_rule and heading.title.isupper():
                return True
            if not has_chapters:
                return heads_own_rule or self.text.lines[self.index].after_blank
        if not (heading.title.isupper() or (self._written_chapter and not heading.text)):
            return False
        if has_chapters and not self._is_known:
            return False
        return (self.at_break or self._is_known) and self._keeps_order()

    def _keeps_order(self) -> bool:
        """Whether a doubtful heading is believable where it stands.

        After a full line, "7.21 Point Blank Fire applies" may be a sentence that opens with a
        citation. It is a heading only if it comes between the last heading and the next.
        """
        text, rule, last = self.text, self.rule, self.last_rule
        if not last or text.lines[self.index].after_blank or rule.chapter != last.chapter:
            return True
        if rule.parts and (text.is_short(text.lines[self.index - 1].text) or self._written_chapter):
            return True
        if not text.outline.chapters and rule.parts:
            return (rule.section or 0) >= (last.section or 0)
        scheme = text.outline.scheme
        last_key, key = last.sort_key(scheme), rule.sort_key(scheme)
        if key <= last_key:
            return False
        following = self._next_sure_rule()
        return not (following and last_key < following.sort_key(scheme) < key)

    def _next_sure_rule(self) -> RuleId | None:
        """The next number in this chapter that has a title and a text after it."""
        text = self.text
        for line in text.lines[self.index + 1 : self.index + _LOOKAHEAD]:
            if forms.chapter_letter(line.text, text.outline):
                break
            heading = forms.numbered_heading(line.text, text.style)
            if heading and heading.rule and heading.title and heading.text:
                return heading.rule._replace(chapter=heading.rule.chapter or self.rule.chapter)
        return None
