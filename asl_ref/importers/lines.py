"""The stream of lines that every importer gives the segmenter, and the reader of plain text."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from asl_ref.errors import AslRefError
from asl_ref.importers.decoding import cleaned

MAX_LINES = 1_000_000
_LONGEST_CELL = 40
BULLETS = "-*•·◦▪●■"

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

    @property
    def where(self) -> str:
        """Its place, for a message."""
        return f"page {self.page}" if self.page else f"line {self.number}"


class Document(NamedTuple):
    """A file of any format, as lines."""

    lines: list[Line]
    # Whether lines are cut at a column's width, and not only where a paragraph ends.
    wrapped: bool
    # The pages of a PDF that gave no text, and those of them that could not be read at all.
    empty_pages: tuple[int, ...] = ()
    damaged_pages: tuple[int, ...] = ()


def check_length(lines: int, name: str) -> None:
    """Refuse a file that has too many lines."""
    if lines > MAX_LINES:
        raise AslRefError(f"{name} has over {MAX_LINES:,} lines. Check the file, or split it.")


def text_lines(text: str, name: str) -> list[Line]:
    """The lines of plain text, without the marks that quoting it in a forum or a mail adds."""
    text = cleaned(text, keep_spaces=True)
    check_length(text.count("\n"), name)
    raw = text.split("\n")
    rows = [" ".join(row.split()) for row in raw]
    filled = len(rows) - rows.count("")
    if 2 * sum(row.startswith(">") for row in rows) > filled:
        rows = [row.lstrip("> ") for row in rows]
    lines = [Line(row, n + 1, n > 0 and not rows[n - 1]) for n, row in enumerate(rows) if row]
    if "\t" in text:
        lines = [each._replace(cells=_cells(raw, each.number - 1)) for each in lines]
    # Blank lines inside many sentences are double spacing, and part no paragraphs.
    inside = [each for each in lines[1:] if each.text[0].islower()]
    if len(inside) > 2 and 2 * sum(each.after_blank for each in inside) > len(inside):
        return [
            each._replace(
                after_blank=each.number > 2 and not any(rows[each.number - 3 : each.number - 1])
            )
            for each in lines
        ]
    return lines


def _cells(rows: Sequence[str], place: int) -> tuple[str, ...]:
    """The cells of a line that tabs divide as they do its neighbour, and that opens no rule."""
    cells = tuple(" ".join(cell.split()) for cell in rows[place].strip().split("\t"))
    near = [row.strip().count("\t") + 1 for row in rows[max(0, place - 1) : place + 2]]
    opens = re.search(r"[0-9A-Z]\.[0-9]|\A[0-9]+\.\Z", cells[0]) or cells[0] in BULLETS
    short = len(cells) > 1 and max(map(len, cells)) <= _LONGEST_CELL
    return cells if short and near.count(len(cells)) > 1 and not opens else ()


def ends_sentence(text: str) -> bool:
    """Whether a line ends a sentence, perhaps with a footnote mark after it."""
    end = text[-16:]
    unfinished = _DECIMAL_END.search(end) or _ABBREVIATION_END.search(end)
    return bool(_SENTENCE_END.search(end)) and not unfinished
