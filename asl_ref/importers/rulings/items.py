"""One ruling of a compilation, and how its lines make paragraphs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from asl_ref.importers.lines import Line, ends_sentence
from asl_ref.importers.rulings.answers import ANSWER, INLINE_ANSWER, QUESTION
from asl_ref.importers.rulings.headings import names_numbered_note
from asl_ref.importers.text.hyphens import Lexicon, join_lines
from asl_ref.library.entries import Paragraph

OBSOLETE = r"(?:obsolete|superseded|outdated|withdrawn|invalid(?:ated)?|rescinded|retracted)\b"
# "[Obsolete]" anywhere in a line, or "Superseded by" at its start.
OBSOLETE_MARK = re.compile(
    rf"[\[(]{OBSOLETE}(?: by\b| ?[\])—–:,;-])|^{OBSOLETE}(?: by\b|[:.]|\Z)", re.IGNORECASE
)
_LIST_ITEM = re.compile(r"(?:\(?(?:[A-Za-z]|[0-9]{1,2}|[ivx]{2,4})\)|[0-9]{1,2}\.|[-•*]|EX:) ")


@dataclass
class RulingItem:
    """One ruling: a heading, and the lines under it."""

    heading: str
    # The ids and ranges that the heading names.
    rules: tuple[str, ...]
    # The line that the heading is in, and whether it has that line to itself.
    line: Line
    heading_is_alone: bool
    obsolete: bool = False
    lines: list[Line] = field(default_factory=list)
    answered: bool = False

    @property
    def has_subject(self) -> bool:
        """Whether its heading names a rule, or one of the book's numbered notes."""
        return bool(self.rules) or names_numbered_note(self.heading)

    def add(self, line: Line) -> None:
        """Add a line of text. An answer that starts in its middle gets a line of its own."""
        for index, text in enumerate(INLINE_ANSWER.split(line.text)):
            self.lines.append(line._replace(text=text, after_blank=line.after_blank or index > 0))
            self.answered = self.answered or bool(ANSWER.match(text))
            self.obsolete = self.obsolete or bool(OBSOLETE_MARK.search(text))

    def paragraphs(self, lexicon: Lexicon, width: int) -> Iterator[Paragraph]:
        """Its text. `width` is that of a full line in characters, or 0 if no line is wrapped."""
        groups: list[list[str]] = []
        for line in self.lines:
            if not groups or _opens_paragraph(groups[-1][-1], line, width):
                groups.append([])
            groups[-1].append(line.text)
        for group in groups:
            for text in INLINE_ANSWER.split(join_lines(group, lexicon)):
                marker = ANSWER.match(text)
                if marker and marker.end() < len(text):
                    yield Paragraph(text[marker.end() :], marker[0].strip())
                else:
                    yield Paragraph(text)


def has_marker(text: str) -> bool:
    """Whether a line is marked as a question, an answer or an item of a list."""
    return bool(ANSWER.match(text) or QUESTION.match(text) or _LIST_ITEM.match(text))


def _opens_paragraph(previous: str, line: Line, width: int) -> bool:
    ended = ends_sentence(previous) or previous.endswith((":", "}"))
    marked = has_marker(line.text)
    if line.text[0].islower() and not ended and not marked:
        return False
    if not width or line.after_blank:
        return True
    first_word_had_room = len(previous) + len(line.text.partition(" ")[0]) < 0.85 * width
    # Any two of the three signs will do.
    return sum([ended, marked, first_word_had_room]) >= 2
