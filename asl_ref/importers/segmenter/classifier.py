"""Say what a line opens, where it stands: a chapter, a part of the book, an entry or nothing."""

import re
from typing import NamedTuple

from asl_ref.citations import context
from asl_ref.citations.ids import RuleId, numbered_id, slug
from asl_ref.importers.headings import back_matter, forms
from asl_ref.importers.headings.back_matter import BookPart
from asl_ref.importers.headings.candidates import read_candidate
from asl_ref.importers.headings.forms import EntryHeading
from asl_ref.importers.headings.numbering import Numbering
from asl_ref.importers.headings.running_text import RunningText
from asl_ref.importers.lines import Line, ends_sentence
from asl_ref.importers.segmenter.plain_numbers import PlainNumber
from asl_ref.importers.segmenter.segments import BookPosition

# The "[edit]" that a wiki puts after its headings.
_WIKI_LINK = re.compile(r" ?\[(?:edit[a-z |]*)?\]\Z")
_LONGEST_ANNOUNCEMENT = 80


class Announcement(NamedTuple):
    """The part of the book and the chapter that begin at a line."""

    part: BookPart
    chapter: str | None


class LineClassifier:
    """Reads lines by their indexes. It looks at the `position`, but only its owner moves that.

    `at_break` always says that no sentence is under way before the line.
    """

    def __init__(self, text: RunningText, numbering: Numbering, position: BookPosition) -> None:
        self.text = text
        self.lines = text.lines
        self.outline = text.outline
        self.numbering = numbering
        self.typeset = numbering.typeset
        self.position = position
        numbered_lines = filter(forms.has_emphasized_number, self.lines)
        self._highest_numbered_rank = max((line.rank for line in numbered_lines), default=0)
        self._ranked_lines = sum(bool(line.rank) for line in self.lines)

    def announcement(self, index: int, *, at_break: bool) -> Announcement | None:
        """What a line such as "CHAPTER B", "Index" or a letter of the index announces."""
        line, position = self.lines[index], self.position
        # A page that was converted from a PDF may have lost the size of its headings.
        in_capitals = not line.page and line.text.isupper() and len(line.text) > 3
        emphasized = line.emphasis == len(line.text) or (self.typeset and in_capitals)
        if len(line.text) > _LONGEST_ANNOUNCEMENT or (self.typeset and not emphasized):
            return None
        if position.part == "index" and len(line.text) == 1 and not self.text.heading_at(index + 1):
            return Announcement("index", position.chapter)
        part = back_matter.announced_part(self.lines, index, self.text.style)
        if part and part != "steps" and (at_break or emphasized):
            return Announcement(part, position.chapter)
        letter = forms.chapter_letter(line.text, self.outline, emphasized=emphasized)
        if not (letter or part == "steps") or not self.outline.chapters:
            return None
        if (part and emphasized) or self._can_announce(index, letter, at_break=at_break):
            return Announcement(part or "rules", letter or position.chapter)
        return None

    def _can_announce(self, index: int, letter: str | None, *, at_break: bool) -> bool:
        """Whether a chapter's letter, or the title of the steps, is believable where it stands."""
        line, following = self.lines[index], self.text.text_at(index + 1)
        if self.typeset:
            return line.folio_letter in (None, letter) and (bool(line.rank) or len(line.text) > 1)
        if not self.position.started:
            return True
        if len(line.text) > 3:
            return at_break
        if self.text.heading_at(index + 1):
            return True
        title_follows = forms.unnumbered_heading(following, self.outline, self.text.style)
        return at_break and bool(title_follows or not following)

    def heading(self, index: int, *, at_break: bool) -> EntryHeading | None:
        """The heading that a line is, with a number or without."""
        line = self.lines[index]
        if self._opens_credits(line, at_break=at_break):
            return _titled(line.text.removesuffix(":"))
        if self.position.part in ("index", "footnotes"):
            return self._back_matter_heading(index, at_break=at_break)
        heading = self.numbered_heading(index, at_break=at_break)
        if heading or line.cells or not (at_break or line.rank):
            return heading
        return self._unnumbered_heading(index)

    def _opens_credits(self, line: Line, *, at_break: bool) -> bool:
        """The credits are no part of the last rule, and what follows them may be worth keeping."""
        if line.text.lower() not in ("credits", "credits:") or self.position.part == "contents":
            return False
        return self.position.started and bool(line.emphasis or (at_break and not self.typeset))

    def _back_matter_heading(self, index: int, *, at_break: bool) -> EntryHeading | None:
        """A footnote or a term of the index, or else a heading that plainly ends those."""
        line, position = self.lines[index], self.position
        if position.part == "footnotes" and not line.rank and (at_break or line.bold):
            last_number = position.current.heading.ordinal if position.current else 0
            if footnote := back_matter.footnote_heading(line, last_number):
                return footnote
        if heading := self.numbered_heading(index, at_break=at_break):
            has_full_form = heading.kind == "rule" and heading.title.isupper() and heading.text
            if line.rank or has_full_form:
                return heading
        term = back_matter.index_heading(self.lines, index) if position.part == "index" else None
        return self._major_title(index) or term

    def _unnumbered_heading(self, index: int) -> EntryHeading | None:
        line, last_rule = self.lines[index], self.position.last_rule
        heading = forms.unnumbered_heading(line.text, self.outline, self.text.style)
        if heading and not heading.title:
            # An "EX:" needs a rule above it.
            return heading if last_rule and last_rule.parts else None
        if self.typeset:
            is_sure = heading and (slug(heading.title) in self.outline or heading.title.isupper())
            return heading if is_sure and line.emphasis else self._major_title(index)
        if not heading or not self.outline.chapters:
            return None
        # A title with nothing under it is the title of the paste, or a running head.
        nothing_below = self.text.heading_at(index + 1) or len(self.text.text_at(index + 1)) < 2
        return heading if heading.text or not nothing_below else None

    def numbered_heading(self, index: int, *, at_break: bool) -> EntryHeading | None:
        """The heading that a line with a number is."""
        line = self.lines[index]
        if self.position.part == "steps":
            candidate = read_candidate(line, self.text.style, use_type=self.typeset, in_steps=True)
        else:
            candidate = self.numbering.candidates.get(index)
        if not candidate:
            return None
        heading = candidate.heading
        if heading.kind == "step" and not self.outline.chapters:
            heading = heading._replace(kind="rule")
        if candidate.emphasis:
            return self._emphasized_heading(heading, line)
        if index in self.numbering.counted_sections:
            return heading
        if self.typeset and not (at_break and self._may_be_plain(heading, line)):
            return None
        rule, last_rule = self.full_id(heading), self.position.last_rule
        number = PlainNumber(self.text, index, heading, rule, last_rule, at_break)
        return heading if number.opens_rule() else None

    def _emphasized_heading(self, heading: EntryHeading, line: Line) -> EntryHeading | None:
        """A bold number opens an entry, unless it is an item of a list or a figure's label."""
        if line.rank:
            return heading
        if heading.kind == "section" and heading.text:
            if note := self._numbered_note(heading):
                return note
            return heading if heading.title.isupper() else None
        number_end = len(line.text.split()[0])
        is_quantity = not heading.text and context.has_unit(line.text, number_end)
        return None if is_quantity and len(line.text) < number_end + 5 else heading

    def _may_be_plain(self, heading: EntryHeading, line: Line) -> bool:
        """Whether a number may head a rule without the type that the book's others have."""
        if heading.kind == "section" and (line.page or not line.text.isupper()):
            return False
        return self.numbering.plain_numbers or bool(heading.title.isupper() and heading.text)

    def _numbered_note(self, heading: EntryHeading) -> EntryHeading | None:
        """A note such as "1. Tank: Its text". Each group of them counts from 1 again."""
        chapter = self.position.chapter
        if self.position.last_rule or not chapter or chapter in self.outline.complete:
            return None
        title = f"{heading.rule}. {heading.title}"
        return EntryHeading("rule", None, title, heading.text, ordinal=1)

    def _major_title(self, index: int) -> EntryHeading | None:
        """An unnumbered heading that ends the rule above it, such as that of an appendix."""
        line, position = self.lines[index], self.position
        if not self.typeset or line.emphasis < len(line.text):
            return None
        if index == 0 and (self.outline.chapters or not self.heads_prose(index)):
            # It is the title of the book.
            return None
        title = _WIKI_LINK.sub("", line.text)
        outranks = line.rank and (line.rank >= self._highest_numbered_rank or not position.current)
        is_major = outranks or (position.part != "index" and self._heads_notes(index, title))
        return _titled(title) if is_major and _can_be_id(title) else None

    def _heads_notes(self, index: int, title: str) -> bool:
        """Whether a title stands above a group of numbered notes."""
        if self.position.chapter in (None, *self.outline.complete):
            return False
        if self.lines[index].rank and title.upper().endswith(" NOTES"):
            return True
        first_note = re.match(r"1\. .*: ", self.text.text_at(index + 1))
        return bool(first_note and self.lines[index + 1].bold)

    def heads_prose(self, index: int) -> bool:
        """Whether a line is a heading with sentences under it, and so no line of the contents."""
        if not self.lines[index].rank:
            return False
        for line in self.lines[index + 1 : index + 6]:
            if line.rank or forms.numbered_heading(line.text, self.text.style):
                return False
            if ends_sentence(line.text) and ".." not in line.text:
                return True
        return False

    def title_heading(self, index: int) -> EntryHeading | None:
        """The heading that a line is where only titles, and no numbers, open entries."""
        line = self.lines[index]
        title = _WIKI_LINK.sub("", line.text).removesuffix(":")
        is_bold = line.is_all_bold and not line.cells
        if self._ranked_lines:
            # Under the title of the book, its headings may be in bold only.
            bold_counts = is_bold and self._ranked_lines < 3
            is_heading = line.rank or (bold_counts and self.text.is_title_line(index))
        else:
            has_wiki_link = title != line.text.removesuffix(":")
            is_heading = is_bold or has_wiki_link or self.text.is_title_line(index)
        return _titled(title) if is_heading and _can_be_id(title) else None

    def full_id(self, heading: EntryHeading) -> RuleId:
        """A heading's number with its chapter. A section's title may show that a new one began."""
        rule = heading.rule or self.position.last_rule or RuleId("")
        if rule.chapter or heading.kind == "step":
            return rule
        chapter = self.position.chapter or ""
        if heading.kind == "section" and (chapter or self.typeset):
            chapter = self._chapter_with_section(rule, heading.title) or chapter
        return rule._replace(chapter=chapter)

    def _chapter_with_section(self, section: RuleId, title: str) -> str | None:
        """The chapter whose section of this number has this title, if only one has."""
        letters = []
        for letter in self.outline.chapters:
            names = re.split(r"[|(]", self.outline.section_names.get(f"{letter}{section}", ""))
            if _comparable(title) in map(_comparable, names):
                letters.append(letter)
        return letters[0] if len(letters) == 1 else None


def _titled(title: str) -> EntryHeading:
    return EntryHeading("rule", None, title, "")


def _comparable(title: str) -> str:
    """A title without its spaces, which a PDF may lose, and without what stands in brackets."""
    return slug(title.partition("(")[0]).replace("-", "")


def _can_be_id(title: str) -> bool:
    name = slug(title) if len(title) <= 120 else ""
    return bool(re.search("[a-z]{3}", name)) and not numbered_id(name)
