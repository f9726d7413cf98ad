"""The stream of lines that the reader of every format gives."""

import re
from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from asl_ref.errors import AslRefError
from asl_ref.importers.boxes import Box
from asl_ref.library.entries import Block

MAX_LINES = 1_000_000
BULLETS = "-*•·◦▪●■"
# What may stand before a rule's number: a bullet, or a sign that the rule is new or changed.
MARKS = BULLETS + "▶►▸‣➤➢➔→⇒♦◆◇❖★☆✦✱†‡○□☞✓✔»>–—"

_SENTENCE_END = re.compile(r"[.!?…][\"”’')\]]*(?:\s?[0-9]{1,2}|[¹²³⁰-⁹]+)?\Z|[\]}]\Z")
_ABBREVIATION_END = re.compile(r"\b(?:e\.g|i\.e|vs|cf|viz|pg?)\.\Z")
_DECIMAL_END = re.compile(r"(?:[0-9]|(?:^|[\s(\[-])[A-Z]?)\.[0-9]+\Z")


class Line(NamedTuple):
    """One line that is not blank, with what its format says of it."""

    text: str
    # Its number in the file, for messages.
    number: int
    # Whether it is set apart from the line before: by a blank line, a gap or markup.
    after_blank: bool = False
    # The page of the PDF, counted from 1, and the number printed on that page.
    page: int | None = None
    folio: str | None = None
    # How many of its opening characters are bold.
    bold: int = 0
    # Above 0 for a heading, in larger type or in markup. The more prominent, the higher.
    rank: float = 0
    # Lines set in the same type and measure have the same face.
    face: str = ""
    # The numbers of the footnotes that it refers to, which are out of its text.
    marks: tuple[str, ...] = ()
    # Its cells, if it is a row of a table.
    cells: tuple[str, ...] = ()
    # Whether it ends well before its column does.
    stops_short: bool = False
    # Whether it takes up the text again after an example or a table that was set into it.
    resumes: bool = False
    # Whether it was cut from the middle of a line, as it may be a heading.
    run_in: bool = False
    # Its place on the page, and its size of type in points, where the format says.
    box: Box | None = None
    size: float = 0
    # The figures that follow its paragraph.
    figures: tuple[Block, ...] = ()

    @property
    def where(self) -> str:
        """Its place, for a message."""
        return f"page {self.page}" if self.page else f"line {self.number}"


class FigureArea(NamedTuple):
    """The part of a page that a figure takes."""

    page: int
    box: Box
    # The rows of words on it.
    labels: tuple[str, ...] = ()
    is_table: bool = False
    # The number of the line whose paragraph it follows.
    anchor: int = 0


class Picture(NamedTuple):
    """A figure as a file, with its size in pixels."""

    data: bytes
    width: int
    height: int


# Is told how many of how many things are done.
Advance = Callable[[int, int], None]


class Document(NamedTuple):
    """A file of any format, as lines."""

    lines: list[Line]
    # Whether lines are cut at a column's width, and not only where a paragraph ends.
    wrapped: bool
    # The pages of a PDF that gave no text, and those of them that could not be read at all.
    empty_pages: tuple[int, ...] = ()
    damaged_pages: tuple[int, ...] = ()
    # The file's words as a far simpler reader sees them, for the audit: a text for each page of a
    # PDF, and else one for the file.
    raw_text: tuple[str, ...] = ()
    # The texts that are in no line, as "furniture", "struck" or "left out".
    set_aside: Mapping[str, Sequence[str]] = MappingProxyType({})
    figures: tuple[FigureArea, ...] = ()
    # Gives the picture of each figure, or None for one that proves blank. Only a PDF has it.
    cut_figures: Callable[[Advance], list[Picture | None]] | None = None
    warnings: tuple[str, ...] = ()


def check_length(lines: int, name: str) -> None:
    """Refuse a file that has too many lines."""
    if lines > MAX_LINES:
        raise AslRefError(f"{name} has over {MAX_LINES:,} lines. Check the file, or split it.")


def ends_sentence(text: str) -> bool:
    """Whether a line ends a sentence, perhaps with a footnote mark after it."""
    end = text[-16:]
    unfinished = _DECIMAL_END.search(end) or _ABBREVIATION_END.search(end)
    return bool(_SENTENCE_END.search(end)) and not unfinished
