"""Split a compilation of Q&A, errata or notes into items, each with the rules that it is on.

An item opens with its rule numbers, on a line of their own or before its text. A wrapped line of a
question often opens with a rule number too, so its type, and what came before, decide.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from asl_ref.citations.scanner import scan
from asl_ref.importers.lines import Document, Line, ends_sentence
from asl_ref.importers.rulings.answers import ANSWER, QUESTION, mark_answers
from asl_ref.importers.rulings.headings import (
    RulingHeading,
    RulingHeadingReader,
    is_title,
    read_note_heading,
)
from asl_ref.importers.rulings.items import OBSOLETE, OBSOLETE_MARK, RulingItem, has_marker

# Stands in for the chapter where it only matters whether a line opens with a number.
ANY_CHAPTER = "A"

_UNFINISHED = re.compile(
    r"(?:[,:(&/–-]|\b(?:a|also|and|as|at|by|for|from|in|is|of|on|or|per|rules?|[Ss]ee|than|that"
    r"|the|to|under|vs\.?|with))\Z"
)
_CHAPTER_TITLE = re.compile(r"chapter ([a-z]{1,2})\b", re.IGNORECASE)
# With a page number after it, it is a line of the contents.
_OBSOLETE_TITLE = re.compile(rf"\b{OBSOLETE}(?!.*[0-9]\Z)", re.IGNORECASE)
_CURRENT_TITLE = re.compile(r"(?:current|new|valid|latest)\b", re.IGNORECASE)
_VERSION = re.compile(r"(?:Ver(?:sion|\.)?|v\.?) ?[0-9][0-9.]{0,8}", re.IGNORECASE)
_PAGE_NUMBER = re.compile(r"Page [0-9]{1,4}(?: of [0-9]{1,4})?|- ?[0-9]{1,4} ?-")
_EDIT_VERB = re.compile(r"\b(?:delete|remove|replace|change|add|strike|omit|ignore)", re.IGNORECASE)
# A version that has a line to itself this often is a running head.
_FEWEST_RUNNING_HEADS = 5
# So many lines are searched for the question that a heading asks.
_LOOKAHEAD = 40


class Compilation(NamedTuple):
    """The items of a file, the number of lines that belong to none, and its version."""

    items: list[RulingItem]
    skipped: int
    edition: str


def split_rulings(
    document: Document,
    reader: RulingHeadingReader,
    chapter: str | None,
    kind: str,
    *,
    guess_answers: bool = True,
) -> Compilation:
    """The items of a compilation, in its order. "A7.7 Is it so? A. Yes." is one, on A7.7."""
    versions = Counter(line.text for line in document.lines if _VERSION.fullmatch(line.text))
    running_heads = sorted(text for text, n in versions.items() if n >= _FEWEST_RUNNING_HEADS)
    lines = [
        line
        for line in document.lines
        if line.text not in running_heads and not _PAGE_NUMBER.fullmatch(line.text)
    ]
    if kind == "qa":
        lines = mark_answers(
            lines, lambda text: _may_open_item(text, reader, chapter), guess=guess_answers
        )
    splitter = _RulingSplitter(lines, reader, chapter, has_questions=kind == "qa")
    items = splitter.split()
    kept = {line.number for item in items for line in (item.line, *item.lines)}
    left_out = [line for line in lines if line.number not in kept]
    skipped = sum(
        one.number in splitter.empty_headings or not is_title(one.text) for one in left_out
    )
    editions = running_heads + [line.text for line in lines[:5] if line.text in versions]
    return Compilation(items, skipped, editions[0] if editions else "")


def _may_open_item(text: str, reader: RulingHeadingReader, chapter: str | None) -> bool:
    heading = reader.read(text, chapter)
    if heading and "." in heading.written.rstrip(".") and not heading.rest[:1].islower():
        return True
    return bool(read_note_heading(text))


def _is_emphasized(line: Line) -> bool:
    return line.rank > 0 or (line.bold > 1 and not ANSWER.match(line.text))


class _RulingSplitter:
    """One walk through the lines of a compilation."""

    def __init__(
        self,
        lines: Sequence[Line],
        reader: RulingHeadingReader,
        chapter: str | None,
        *,
        has_questions: bool,
    ) -> None:
        self.lines = lines
        self.reader = reader
        self.chapter = chapter
        self.has_questions = has_questions
        self.items: list[RulingItem] = []
        # The item that takes the next line.
        self.item: RulingItem | None = None
        # The numbers of the lines that name rules but head no text. They count as skipped.
        self.empty_headings: set[int] = set()
        self.in_obsolete_part = False
        self.in_scenarios_part = False
        alone, run_in = [], []
        for line in lines:
            heading = reader.read(line.text, chapter or ANY_CHAPTER)
            if heading and heading.is_alone:
                alone.append(line)
            elif heading and heading.rest[0].isupper():
                run_in.append(line)
        self.headings_stand_alone = len(alone) > 2 * len(run_in)
        # Where most headings are told by their type, no line in plain type is one.
        usual = max(alone, run_in, key=len)
        self.typeset = 5 * sum(map(_is_emphasized, usual)) > 4 * len(usual)

    def split(self) -> list[RulingItem]:
        for index, line in enumerate(self.lines):
            heading = self.reader.read(line.text, self.chapter)
            if heading and self.in_scenarios_part and "." not in heading.written:
                # "A18" is a scenario here, and no section.
                heading = None
            if self.item and self._continues_heading(self.item, line, heading):
                self.item.heading += f" {line.text}"
                self.item.rules += heading.rules if heading else ()
            elif opened := self._heading_that_opens_item(index, heading):
                self._open(opened, line)
            elif self.item:
                self.item.add(line)
        self._close(None)
        return self.items

    def _continues_heading(
        self, item: RulingItem, line: Line, heading: RulingHeading | None
    ) -> bool:
        if item.lines or not item.heading.endswith((",", "&", " and")):
            return False
        return heading.is_alone if heading else is_title(line.text)

    def _heading_that_opens_item(
        self, index: int, numbers: RulingHeading | None
    ) -> RulingHeading | None:
        """The heading of the item that a line opens. `numbers` are the rules at its start."""
        text = self.lines[index].text
        if numbers and self._numbers_open_item(index, numbers):
            return numbers
        note = read_note_heading(text)
        if note and self._note_opens_item(index):
            return note
        if self._is_title_without_rule(index):
            return RulingHeading((), text.rstrip(":"))
        rules = self._rules_in_question(text)
        return RulingHeading(rules, "", text) if rules else None

    def _open(self, heading: RulingHeading, line: Line) -> None:
        item = RulingItem(heading.written, heading.rules, line, heading.is_alone)
        self._close(item)
        is_marked_obsolete = bool(item.rules and OBSOLETE_MARK.search(item.heading))
        item.obsolete = self.in_obsolete_part or is_marked_obsolete
        if heading.rest:
            item.add(line._replace(text=heading.rest))
        self.item = item

    def _close(self, following: RulingItem | None) -> None:
        """Keep the open item, if it is a ruling."""
        item = self.item
        if not item:
            return
        is_only_titled = not item.has_subject and not item.answered
        if is_only_titled and self._enter_part(item.heading):
            return
        if item.lines:
            if not is_only_titled or self._is_ruling_without_subject(item):
                self.items.append(item)
        elif item.rules and self._heading_is_ruling(item, following):
            item.add(item.line)
            self.items.append(item)
        elif item.rules:
            self.empty_headings.add(item.line.number)

    def _is_ruling_without_subject(self, item: RulingItem) -> bool:
        if not self.items:
            # What is above the first ruling, such as a version history, is none.
            return False
        return not self.has_questions or any("?" in line.text for line in item.lines)

    def _heading_is_ruling(self, item: RulingItem, following: RulingItem | None) -> bool:
        """A terse erratum, or one in capitals, reads like a title over the next rulings."""
        is_wordy = item.heading.count(" ") > 2 * len(item.rules)
        is_punctuated = re.search(r": |[A-Za-z]{2}[^.]*\.\Z", item.heading)
        if is_wordy or is_punctuated or _EDIT_VERB.search(item.heading):
            return True
        rule = item.rules[0]
        if self.has_questions or "." not in rule or not self.reader.has_words(item.heading):
            return False
        return not (following and any(later.startswith(rule) for later in following.rules))

    def _enter_part(self, title: str) -> bool:
        """Take note of "Chapter B", "Scenarios" or "Obsolete Q&A", and say if the title is such."""
        if chapter := _CHAPTER_TITLE.match(title):
            letter = chapter[1].upper()
            self.chapter = letter if letter in self.reader.outline.chapters else None
            self.in_scenarios_part = False
            if not self.items:
                # Any title before this one was a line of the contents.
                self.in_obsolete_part = False
        elif title.lower().startswith("scenario"):
            self.in_scenarios_part = True
        elif _OBSOLETE_TITLE.search(title):
            self.in_obsolete_part = True
            self.in_scenarios_part = False
        elif _CURRENT_TITLE.match(title):
            self.in_obsolete_part = False
        else:
            return False
        return True

    def _text_before(self, index: int) -> str:
        """The previous line. The start of the file counts as the end of a sentence."""
        return self.lines[index - 1].text if index else "."

    def _is_at_break(self, index: int) -> bool:
        """Whether the text before a line may have ended."""
        before = self._text_before(index)
        if before.endswith(":") and self.item and self.item.rules and not self.has_questions:
            # The new wording of a rule opens with its number.
            return False
        return self.lines[index].after_blank or not _UNFINISHED.search(before[-12:])

    def _is_set_apart(self, index: int) -> bool:
        """Whether the text before a line has plainly ended."""
        return self.lines[index].after_blank or ends_sentence(self._text_before(index))

    def _item_is_complete(self) -> bool:
        """Whether the open item could end here."""
        item = self.item
        if not item or (not item.has_subject and not item.lines):
            return True
        return item.answered if self.has_questions else bool(item.lines)

    def _note_opens_item(self, index: int) -> bool:
        if not self._item_is_complete():
            return False
        if self.typeset:
            return _is_emphasized(self.lines[index])
        set_apart = self._is_set_apart(index) or is_title(self._text_before(index))
        return set_apart and self._is_at_break(index)

    def _numbers_open_item(self, index: int, heading: RulingHeading) -> bool:
        """Whether the rule numbers at a line's start open an item, or are cited by the open one."""
        line, item = self.lines[index], self.item
        if self.typeset:
            return _is_emphasized(line)
        if not item or (not item.rules and not item.answered):
            return True
        if not self._is_at_break(index):
            return False
        if heading.is_alone:
            return self._lone_numbers_open_item(index, item)
        if not item.lines:
            # The line above may have been a whole erratum, as "B13.3 DELETED" is.
            was_whole = not self.has_questions or bool(_EDIT_VERB.search(item.heading))
            differs = self.reader.has_words(item.heading) and set(heading.rules).isdisjoint(
                item.rules
            )
            reads_as_start = _is_marked_as_heading(line, heading) or not heading.rest[0].islower()
            return was_whole and differs and reads_as_start
        if self.headings_stand_alone and item.heading_is_alone and not line.after_blank:
            return False
        return self._run_in_numbers_open_item(index, item, heading)

    def _lone_numbers_open_item(self, index: int, item: RulingItem) -> bool:
        line = self.lines[index]
        # After "as it says in", the line "B13.41." is the end of a sentence.
        may_end_text = line.text.endswith(".") and not self._is_set_apart(index)
        if may_end_text and not self._question_follows(index + 1):
            return False
        # A question may quote a rule under its number and title.
        in_mid_question = item.lines and not line.after_blank and not self._item_is_complete()
        return not (in_mid_question and is_title(line.text.partition(" ")[2]))

    def _run_in_numbers_open_item(
        self, index: int, item: RulingItem, heading: RulingHeading
    ) -> bool:
        """The same for a line that has text after its numbers."""
        line = self.lines[index]
        marked, set_apart = _is_marked_as_heading(line, heading), self._is_set_apart(index)
        if item.heading_is_alone and set(heading.rules) <= set(item.rules):
            return False
        if heading.rest[0].islower() and not marked:
            if self.has_questions:
                return line.after_blank and item.answered and "?" in heading.rest
            return set_apart and not item.heading_is_alone
        if not self.has_questions:
            return set_apart or marked or heading.rest[0].isupper()
        if line.after_blank:
            return item.answered or not item.heading_is_alone
        if item.answered and self._question_follows(index):
            return True
        return set_apart and marked and not item.heading_is_alone

    def _question_follows(self, start: int) -> bool:
        """Whether a question or an answer comes before the next line that may be a heading."""
        for index in range(start, min(start + _LOOKAHEAD, len(self.lines))):
            text = self.lines[index].text
            heading = self.reader.read(text, self.chapter) if index > start else None
            if heading and not heading.rest[:1].islower() and self._is_at_break(index):
                return False
            if "?" in text or ANSWER.match(text):
                return True
        return False

    def _is_title_without_rule(self, index: int) -> bool:
        """Whether a line is a heading that names no rule, such as "Chapter B" or a scenario."""
        line, item = self.lines[index], self.item
        text = line.text
        if has_marker(text):
            return False
        if item and item.rules and OBSOLETE_MARK.fullmatch(text):
            # A lone "Obsolete" heads a part if a ruling follows, and else marks its own item.
            return bool(item.lines) and (line.after_blank or _is_emphasized(line))
        may_be_heading = _is_all_emphasized(line) if self.typeset else self._is_at_break(index)
        if not may_be_heading:
            return False
        if _names_part(text):
            return True
        if not is_title(text) or not self._item_is_complete():
            return False
        if self.typeset or not (item and (item.rules or item.answered)):
            return True
        return self._plain_title_ends_ruling(index)

    def _plain_title_ends_ruling(self, index: int) -> bool:
        line, before = self.lines[index], self._text_before(index)
        if line.text.endswith(":") or len(line.text) < 3:
            return False
        answer_ended = self.has_questions and (ends_sentence(before) or before.endswith("}"))
        return line.after_blank or answer_ended

    def _rules_in_question(self, text: str) -> tuple[str, ...]:
        """The rules that a "Q:" names in its text, where no heading names any."""
        under_heading = self.item and self.item.heading_is_alone and self.item.rules
        if under_heading or not QUESTION.match(text):
            return ()
        references = scan(text, self.reader.outline, self.chapter)
        return tuple(dict.fromkeys(reference.id for reference in references))


def _is_all_emphasized(line: Line) -> bool:
    return line.rank > 0 or line.bold >= len(line.text)


def _is_marked_as_heading(line: Line, heading: RulingHeading) -> bool:
    """Whether the numbers have a bullet or a word before them, or a colon after them."""
    return not line.text.startswith(heading.written) or f"{heading.written}:" in line.text


def _names_part(text: str) -> bool:
    if len(text) >= 60 or text[-1] in ".?" or not text[0].isupper():
        return False
    return bool(_CHAPTER_TITLE.fullmatch(text) or _OBSOLETE_TITLE.match(text))
