"""Split a compilation of Q&A, errata or notes into items, each with the rules that it is on.

An item opens with its rule numbers, on a line of their own or before its text. A line of a
question often opens with a rule number too, so type, and what came before, decide.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from asl_ref.citations.outline import Outline
from asl_ref.citations.scanner import scan
from asl_ref.importers.hyphens import Lexicon, joined
from asl_ref.importers.lines import Document, Line, ends_sentence
from asl_ref.importers.rulings_answers import ANSWER, INLINE_ANSWER, QUESTION, with_marked_answers
from asl_ref.importers.rulings_headings import Opening, is_on_note, is_title, note_opening, opening
from asl_ref.library.entries import Paragraph

_LIST_ITEM = re.compile(r"(?:\(?(?:[A-Za-z]|[0-9]{1,2}|[ivx]{2,4})\)|[0-9]{1,2}\.|[-•*]|EX:) ")
_DANGLING = re.compile(
    r"(?:[,:(&/–-]|\b(?:a|also|and|as|at|by|for|from|in|is|of|on|or|per|rules?|[Ss]ee|than|that"
    r"|the|to|under|vs\.?|with))\Z"
)
_CHAPTER = re.compile(r"chapter ([a-z]{1,2})\b", re.IGNORECASE)
_WITHDRAWN = r"(?:obsolete|superseded|outdated|withdrawn|invalid(?:ated)?|rescinded|retracted)\b"
_OBSOLETE_PART = re.compile(rf"\b{_WITHDRAWN}(?!.*[0-9]\Z)", re.IGNORECASE)
_OBSOLETE_MARK = re.compile(
    rf"[\[(]{_WITHDRAWN}(?: by\b| ?[\])—–:,;-])|^{_WITHDRAWN}(?: by\b|[:.]|\Z)", re.IGNORECASE
)
_EDITION = re.compile(r"(?:Ver(?:sion|\.)?|v\.?) ?[0-9][0-9.]{0,8}", re.IGNORECASE)
_FOLIO = re.compile(r"Page [0-9]{1,4}(?: of [0-9]{1,4})?|- ?[0-9]{1,4} ?-")
_TERSE_EDIT = re.compile(r"\b(?:delete|remove|replace|change|add|strike|omit|ignore)", re.I)
# A line that comes this often, and is no heading or answer, is a page's running head.
_RUNNING = 5


@dataclass
class Item:
    """One ruling: a heading, and the lines under it."""

    heading: str
    rules: tuple[str, ...]
    line: Line
    # Whether the heading has a line of its own.
    headed: bool
    obsolete: bool = False
    lines: list[Line] = field(default_factory=list)
    answered: bool = False

    @property
    def has_subject(self) -> bool:
        """Whether its heading names a rule, or one of the book's numbered notes."""
        return bool(self.rules) or is_on_note(self.heading)

    def add(self, line: Line) -> None:
        """Add a line of text."""
        for number, text in enumerate(INLINE_ANSWER.split(line.text)):
            self.lines.append(line._replace(text=text, after_blank=line.after_blank or number > 0))
            self.answered = self.answered or bool(ANSWER.match(text))
            self.obsolete = self.obsolete or bool(_OBSOLETE_MARK.search(text))


class Compilation(NamedTuple):
    """The items of a file, the number of lines that belong to none, and its version."""

    items: list[Item]
    skipped: int
    edition: str


def split(
    document: Document,
    outline: Outline,
    chapter: str | None,
    kind: str,
    *,
    guess_answers: bool = True,
) -> Compilation:
    """The items of a compilation, in its order. `A7.7 Is it so? A. Yes.` is one, on A7.7."""
    counts = Counter(line.text for line in document.lines)
    running = {text for text, n in counts.items() if n >= _RUNNING and _EDITION.fullmatch(text)}
    lines = [x for x in document.lines if x.text not in running and not _FOLIO.fullmatch(x.text)]

    def opens_item(line: Line) -> bool:
        found = opening(line.text, outline, chapter)
        is_rule = found and "." in found.written.rstrip(".") and not found.rest[:1].islower()
        return bool(is_rule or note_opening(line.text))

    if kind == "qa":
        lines = with_marked_answers(lines, opens_item, guess=guess_answers)
    splitter = _Splitter(lines, outline, chapter, questions=kind == "qa")
    items = splitter.run()
    kept = {line.number for item in items for line in (item.line, *item.lines)}
    left_out = [line for line in lines if line.number not in kept]
    skipped = sum(x.number in splitter.bare_headings or not is_title(x.text) for x in left_out)
    versions = [*sorted(running), *(x.text for x in lines[:5] if _EDITION.fullmatch(x.text))]
    return Compilation(items, skipped, versions[0] if versions else "")


class _Splitter:
    def __init__(
        self, lines: Sequence[Line], outline: Outline, chapter: str | None, *, questions: bool
    ) -> None:
        self.lines, self.outline, self.chapter, self.questions = lines, outline, chapter, questions
        self.items: list[Item] = []
        self.item: Item | None = None
        # The lines that name rules but head no text. One of them may be a ruling after all.
        self.bare_headings: set[int] = set()
        # Whether the part that is being read is that of obsolete rulings, or of scenarios.
        self.obsolete = self.scenarios = False
        numbered = [(line, opening(line.text, outline, chapter or "A")) for line in lines]
        alone = [line for line, found in numbered if found and found.alone]
        run_in = [line for line, found in numbered if found and found.rest[:1].isupper()]
        self.mostly_headed = len(alone) > 2 * len(run_in)
        # Where headings are told by their type, no line in plain type is one.
        usual = alone if len(alone) >= len(run_in) else run_in
        self.typeset = 10 * sum(map(_stands_out, usual)) > 8 * len(usual) > 0

    def run(self) -> list[Item]:
        for index, line in enumerate(self.lines):
            found = opening(line.text, self.outline, self.chapter)
            if found and self.scenarios and "." not in found.written:
                found = None
            if self.item and self._continues_heading(self.item, line, found):
                self.item.heading += f" {line.text}"
                self.item.rules += found.rules if found else ()
            elif found and self._opens_item(index, found):
                self._open(Item(found.written, found.rules, line, found.alone), found.rest)
            elif (note := note_opening(line.text)) and self._opens_note(index):
                self._open(Item(note.written, (), line, note.alone), note.rest)
            elif self._is_other_heading(index):
                self._open(Item(line.text.rstrip(":"), (), line, True), "")
            elif rules := self._asked_about(line):
                self._open(Item("", rules, line, False), line.text)
            elif self.item:
                self.item.add(line)
        self._close()
        return self.items

    def _open(self, item: Item, text: str) -> None:
        self._close(item)
        self.item = item
        item.obsolete = self.obsolete or bool(item.rules and _OBSOLETE_MARK.search(item.heading))
        if text:
            item.add(item.line._replace(text=text))

    def _close(self, following: Item | None = None) -> None:
        item = self.item
        if not item:
            return
        starts_part = not item.has_subject and not item.answered
        if starts_part and self._read_part_heading(item):
            return
        # What is above the first ruling, such as a version history, is none.
        if item.lines and (not starts_part or (self.items and not self.questions)):
            self.items.append(item)
        elif item.rules and (_says_something(item) or self._is_terse(item, following)):
            # A terse erratum, or one in capitals, reads like a title.
            item.add(item.line)
            self.items.append(item)
        elif item.lines and self.items and any("?" in line.text for line in item.lines):
            self.items.append(item)
        elif item.rules and not item.lines:
            self.bare_headings.add(item.line.number)

    def _is_terse(self, item: Item, following: Item | None) -> bool:
        """Whether a few words after a number are a ruling, and no title over the next ones."""
        if self.questions or _TERSE_EDIT.search(item.heading):
            return bool(_TERSE_EDIT.search(item.heading))
        rule = item.rules[0]
        heads_next = following and any(each.startswith(rule) for each in following.rules)
        return _has_words(item) and "." in rule and not heads_next

    def _opens_note(self, index: int) -> bool:
        if self.typeset:
            return _stands_out(self.lines[index]) and self._is_complete()
        before = self.lines[index - 1].text if index else "."
        set_apart = self.lines[index].after_blank or ends_sentence(before) or is_title(before)
        return set_apart and self._at_break(index) and self._is_complete()

    def _read_part_heading(self, item: Item) -> bool:
        """Take note of `Chapter B`, `Scenarios` or `Obsolete Q&A`."""
        heading = item.heading
        if chapter := _CHAPTER.match(heading):
            letter = chapter[1].upper()
            self.chapter = letter if letter in self.outline.chapters else None
            self.scenarios = False
            # In a table of contents no ruling has come yet.
            self.obsolete = self.obsolete and bool(self.items)
        elif heading.lower().startswith("scenario"):
            self.scenarios = True
        elif _OBSOLETE_PART.search(heading):
            self.obsolete, self.scenarios = True, False
        elif re.match(r"(?i)(?:current|new|valid|latest)\b", heading):
            self.obsolete = False
        else:
            return False
        return True

    def _continues_heading(self, item: Item, line: Line, found: Opening | None) -> bool:
        cut = item.heading.endswith((",", "&", " and")) and not item.lines
        return cut and (found.alone if found else is_title(line.text))

    def _at_break(self, index: int) -> bool:
        """Whether the text before a line may have ended."""
        before = self.lines[index - 1].text if index else "."
        if before.endswith(":") and self.item and self.item.rules and not self.questions:
            # The new wording of a rule opens with its number.
            return False
        return self.lines[index].after_blank or not _DANGLING.search(before[-12:])

    def _is_complete(self) -> bool:
        item = self.item
        if not item or (not item.has_subject and not item.lines):
            return True
        return item.answered if self.questions else bool(item.lines)

    def _opens_item(self, index: int, found: Opening) -> bool:
        line, item = self.lines[index], self.item
        if self.typeset:
            return _stands_out(line)
        if not item or (not item.rules and not item.answered):
            return True
        if not self._at_break(index):
            return False
        set_apart = line.after_blank or ends_sentence(self.lines[index - 1].text)
        if found.alone:
            # "… as it says in" / "B13.41." is the end of a sentence.
            ends_text = line.text.endswith(".") and not set_apart and not self._is_asked(index + 1)
            captioned = not self._is_complete() and is_title(line.text.partition(" ")[2])
            return not ends_text and not (captioned and item.lines and not line.after_blank)
        marked = not line.text.startswith(found.written) or f"{found.written}:" in line.text
        if not item.lines:
            # The line above may have been a whole erratum, as `B13.3 DELETED` is.
            is_other = _has_words(item) and set(found.rules).isdisjoint(item.rules)
            is_whole = not self.questions or bool(_TERSE_EDIT.search(item.heading))
            return is_other and is_whole and (marked or not found.rest[0].islower())
        if self.mostly_headed and item.headed and not line.after_blank:
            return False
        return self._opens_run_in(index, item, found, marked=marked, set_apart=set_apart)

    def _opens_run_in(
        self, index: int, item: Item, found: Opening, *, marked: bool, set_apart: bool
    ) -> bool:
        """Whether a line that has text after its numbers opens an item, or goes on with one."""
        line = self.lines[index]
        if item.headed and set(found.rules) <= set(item.rules):
            return False
        if found.rest[0].islower() and not marked:
            if self.questions:
                return line.after_blank and item.answered and "?" in found.rest
            return set_apart and not item.headed
        if not self.questions:
            return set_apart or marked or found.rest[0].isupper()
        if line.after_blank:
            return item.answered or not item.headed
        asks = item.answered and self._is_asked(index)
        return asks or (set_apart and marked and not item.headed)

    def _is_asked(self, index: int) -> bool:
        """Whether a question or an answer comes before the next line that may be a heading."""
        for place in range(index, min(index + 40, len(self.lines))):
            text = self.lines[place].text
            found = place > index and opening(text, self.outline, self.chapter)
            if found and not found.rest[:1].islower() and self._at_break(place):
                return False
            if "?" in text or ANSWER.match(text):
                return True
        return False

    def _is_other_heading(self, index: int) -> bool:
        """A heading that names no rule: `Chapter B`, `German Vehicle Note 93`, a scenario."""
        line = self.lines[index]
        text = line.text
        if ANSWER.match(text) or QUESTION.match(text) or _LIST_ITEM.match(text):
            return False
        if self.item and self.item.rules and _OBSOLETE_MARK.fullmatch(text):
            # A lone "Obsolete" heads a part if a ruling follows, and else marks its own item.
            return bool(self.item.lines) and (line.after_blank or _stands_out(line))
        names_part = len(text) < 60 and text[-1] not in ".?" and text[0].isupper()
        names_part = names_part and bool(_CHAPTER.fullmatch(text) or _OBSOLETE_PART.match(text))
        if self.typeset:
            whole = line.rank > 0 or line.bold >= len(text)
            return whole and (names_part or (is_title(text) and self._is_complete()))
        if not (names_part or is_title(text)) or not self._at_break(index):
            return False
        if names_part or not (self.item and (self.item.rules or self.item.answered)):
            return names_part or self._is_complete()
        if not self._is_complete() or text.endswith(":") or len(text) < 3:
            return False
        ended = ends_sentence(self.lines[index - 1].text) or self.lines[index - 1].text[-1] == "}"
        return line.after_blank or (self.questions and ended)

    def _asked_about(self, line: Line) -> tuple[str, ...]:
        """The rules that a `Q:` names in its text, where no heading names any."""
        under_heading = self.item and self.item.headed and self.item.rules
        if under_heading or not QUESTION.match(line.text):
            return ()
        return tuple(dict.fromkeys(each.id for each in scan(line.text, self.outline, self.chapter)))


def _says_something(item: Item) -> bool:
    """Whether a heading is more than rules and a title: it is long, or punctuated as text is."""
    wordy = item.heading.count(" ") > 2 * len(item.rules)
    return wordy or bool(re.search(r": |[A-Za-z]{2}[^.]*\.\Z", item.heading))


def _has_words(item: Item) -> bool:
    """Whether a heading holds more than numbers and what joins them."""
    return bool(re.search(r"\b(?!and\b|ASOP\b|EXC?\b)[A-Za-z]{2,}\b", item.heading))


def _stands_out(line: Line) -> bool:
    return line.rank > 0 or (line.bold > 1 and not ANSWER.match(line.text))


def paragraphs(item: Item, lexicon: Lexicon, width: int) -> Iterator[Paragraph]:
    """An item's text. `width` is that of a full line, or 0 if no line is wrapped."""
    groups: list[list[str]] = []
    before = ""
    for line in item.lines:
        text = line.text
        ended = ends_sentence(before) or before.endswith((":", "}"))
        short = len(before) + len(text.partition(" ")[0]) < 0.85 * width
        marked = ANSWER.match(text) or QUESTION.match(text) or _LIST_ITEM.match(text)
        starts = not width or line.after_blank or (marked and (ended or short)) or (ended and short)
        if not groups or (starts and not (text[0].islower() and not ended and not marked)):
            groups.append([])
        groups[-1].append(text)
        before = text
    for group in groups:
        for text in INLINE_ANSWER.split(joined(group, lexicon)):
            mark = ANSWER.match(text)
            if mark and text[mark.end() :]:
                yield Paragraph(text[mark.end() :], mark[0].strip())
            else:
                yield Paragraph(text)
