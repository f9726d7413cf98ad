"""The stream of lines that the reader of every format gives."""

import re
from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from asl_ref.errors import AslRefError, listed
from asl_ref.importers.geometry import Rect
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
    # A name for its size, slant and width of column. Lines that are set alike have the same.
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
    box: Rect | None = None
    size: float = 0
    # The figures that follow its paragraph.
    figures: tuple[Block, ...] = ()

    @property
    def where(self) -> str:
        """Its place, for a message."""
        return f"page {self.page}" if self.page else f"line {self.number}"

    @property
    def emphasis(self) -> int:
        """How many of its opening characters stand out, in bold or as a heading."""
        return self.bold or (len(self.text) if self.rank else 0)

    @property
    def is_all_bold(self) -> bool:
        """Whether it is bold from start to end."""
        return self.bold == len(self.text)

    @property
    def spans_columns(self) -> bool:
        """Whether it runs across the columns of its page."""
        return "wide" in self.face

    @property
    def folio_letter(self) -> str | None:
        """The chapter that its page's folio, such as "C17", names."""
        return self.folio[0] if self.folio and self.folio[0].isalpha() else None


class FigureArea(NamedTuple):
    """The part of a page that a figure takes."""

    page: int
    box: Rect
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


# Reports progress: it is called with the number of things done, and the number of all.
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

    @property
    def is_pdf(self) -> bool:
        """Whether its pages are those of a PDF, which can be opened at one of them."""
        return self.cut_figures is not None

    def all_warnings(self, name: str) -> list[str]:
        """All that the reader of the file `name` had to drop, or to guess."""
        warnings = []
        if pages := self.damaged_pages or self.empty_pages:
            fault = "are damaged" if self.damaged_pages else "gave no text"
            warnings.append(f"These pages of {name} {fault}: {listed(list(map(str, pages)))}.")
        warnings += self.warnings
        struck = [_quoted(text) for text in self.set_aside.get("struck", ()) if text.strip()]
        if struck:
            quotes = listed(struck)
            warnings.append(f"These words are struck out in {name}, and were dropped: {quotes}.")
        return warnings


def _quoted(text: str) -> str:
    words = " ".join(text.split())
    return f'"{words[:60]}…"' if len(words) > 60 else f'"{words}"'


def check_length(lines: int, name: str) -> None:
    """Refuse a file that has too many lines."""
    if lines > MAX_LINES:
        raise AslRefError(f"{name} has over {MAX_LINES:,} lines. Check the file, or split it.")


def ends_sentence(text: str) -> bool:
    """Whether a line ends a sentence, perhaps with a footnote mark after it.

    >>> ends_sentence("It is halved.13"), ends_sentence("as in A7.13"), ends_sentence("guns, e.g.")
    (True, False, False)
    """
    end = text[-16:]
    if end[-1:].isalpha() or not _SENTENCE_END.search(end):
        return False
    return not (_DECIMAL_END.search(end) or _ABBREVIATION_END.search(end))
