"""Take out what is printed on page after page: watermarks, running heads, folios and ornaments."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from asl_ref.importers.geometry import Rect
from asl_ref.importers.layout.column_text import is_numbered_heading
from asl_ref.importers.layout.model import Drawing, PlacedPage, TextSpan
from asl_ref.importers.layout.runs import WordRun, commonest, rows_of, runs_of

_NUMBERS_ONLY = re.compile(r"(?:(?i:page|of)|[A-Z]{0,2}[-.]?[0-9][0-9.]*[A-Za-z]?|[A-Z]\b|[\W_])+")
_FOLIO = re.compile(r"(?<![\w.])(?P<letter>[A-Z]?)-?(?P<number>[0-9]{1,4})(?![\w.])")
_LOWER_CASE_WORD = re.compile(r"\b[a-z]{2,}\b")
# So many rows at the head of a page, and at its foot, may be furniture.
_OUTER_ROWS = 3
# Pages that share more phrases than this are copies of each other.
_MOST_WATERMARKS = 8
# A gap of so many ems sets a row apart from the text.
_CLEAR_GAP = 1.6


def strip_page_furniture(pages: Sequence[PlacedPage]) -> dict[str, list[str]]:
    """Take the furniture out of the pages, and give all text that will be in no line, by its fate.

    Pages that are each headed "Rules" and end "C16" and "C17" lose those words, and get the folios.
    """
    _strip_watermarks(pages)
    _strip_margins(pages)
    _strip_ornaments(pages)
    pages_with_turned = Counter(text for page in pages for text in set(page.turned_text))
    set_aside: dict[str, list[str]] = {"furniture": [], "struck": [], "left out": []}
    for page in pages:
        set_aside["furniture"] += [run.text for run in runs_of(page.furniture)]
        set_aside["furniture"] += page.unseen_text
        set_aside["struck"] += [span.text for span in page.spans if span.struck]
        for text in page.turned_text:
            is_watermark = pages_with_turned[text] >= max(2, 0.4 * len(pages))
            set_aside["furniture" if is_watermark else "left out"].append(text)
    return set_aside


def _move_to_furniture(page: PlacedPage, spans: Sequence[TextSpan]) -> None:
    moved = set(map(id, spans))
    page.spans = [span for span in page.spans if id(span) not in moved]
    page.furniture += spans


class _RepeatedPhrase(NamedTuple):
    """What makes two spans the same watermark: their size, or their place on the page."""

    text: str
    size: float = 0
    place: tuple[int, int] | None = None


def _strip_watermarks(pages: Sequence[PlacedPage]) -> None:
    """Drop text that most pages repeat, wherever it stands, so that it joins no line."""
    spans = [span for page in pages for span in page.spans]
    size = commonest(((span.size, len(span.text)) for span in spans), default=10)
    body = max((span for span in spans if span.size == size), key=lambda span: len(span.text))

    def phrase(span: TextSpan) -> _RepeatedPhrase | None:
        if len(span.text) < 12 and span.size <= 24:
            return None
        # In the body's own type, only its place tells a watermark from a common phrase.
        if span.font.family == body.font.family and abs(span.size - body.size) < 2.5:
            return _RepeatedPhrase(span.text, place=(round(span.left), round(span.y)))
        return _RepeatedPhrase(span.text, span.size)

    pages_with_phrase = Counter(
        one for page in pages for one in set(map(phrase, page.spans)) if one
    )
    pages_with_text = sum(bool(page.spans) for page in pages)
    watermarks = {
        one
        for one, count in pages_with_phrase.items()
        if count >= max(0.6 * pages_with_text, 4 if one.place else 2)
    }
    if 0 < len(watermarks) <= _MOST_WATERMARKS:
        for page in pages:
            marked = [span for span in _spans_not_after_bold(page) if phrase(span) in watermarks]
            _move_to_furniture(page, marked)


def _spans_not_after_bold(page: PlacedPage) -> Iterator[TextSpan]:
    """A stock phrase after a heading may be repeated too, but it is no watermark."""
    yield from page.spans[:1]
    for previous, span in pairwise(page.spans):
        goes_on_line = previous.y == span.y and abs(span.left - previous.right) < span.size
        if not (previous.font.bold and goes_on_line):
            yield span


def _strip_ornaments(pages: Sequence[PlacedPage]) -> None:
    """Set aside the drawings that recur: logos, borders, backgrounds and watermarks."""

    def place(drawing: Drawing) -> tuple[int, ...]:
        return tuple(map(round, drawing.box))

    pages_with_place: Counter[tuple[int, ...]] = Counter()
    pages_with_copy: Counter[tuple[tuple[int, ...], int]] = Counter()
    for page in pages:
        pages_with_place.update({place(drawing) for drawing in page.drawings})
        pages_with_copy.update({(place(drawing), drawing.signature) for drawing in page.drawings})
    for page in pages:
        sheet = Rect(0, 0, page.width, page.height)
        within_margins = sheet.grown(-0.085 * sheet.shorter_side)
        kept = []
        for drawing in page.drawings:
            copies = pages_with_copy[place(drawing), drawing.signature]
            recurs = pages_with_place[place(drawing)] > 1
            recurs_in_margin = recurs and not within_margins.covers(drawing.box.grown(0.5))
            if recurs_in_margin or copies >= max(3, 0.4 * len(pages)):
                page.ornaments.append(drawing)
            else:
                kept.append(drawing)
        page.drawings = kept


@dataclass(eq=False)
class _OuterRow:
    """One of the first or last rows of a page."""

    page: PlacedPage
    runs: list[WordRun]
    text: str
    at_foot: bool
    # From the page's edge, in points.
    depth: float
    # To the next row inward, in ems.
    clearance: float

    @property
    def margin(self) -> tuple[bool, int]:
        """The same for all rows at the same end of pages of one height."""
        return self.at_foot, round(self.page.height)

    @cached_property
    def wording(self) -> str:
        """Its words without its numbers, which is the same on each page for a running head."""
        return " ".join(sorted(set(re.findall(r"[^\W\d]{2,}", self.text))))

    @property
    def opens_rule(self) -> bool:
        return is_numbered_heading(self.runs[0]) and _is_prose(self.runs[0].text)

    @property
    def is_numbers(self) -> bool:
        return len(self.text) < 30 and bool(_NUMBERS_ONLY.fullmatch(self.text))


def _is_prose(text: str) -> bool:
    return len(_LOWER_CASE_WORD.findall(text)) > 3


def _strip_margins(pages: Sequence[PlacedPage]) -> None:
    """Drop running heads and feet, and give each page its printed folio."""
    margins = [_outer_rows(page, at_foot=at_foot) for page in pages for at_foot in (False, True)]
    rows_by_height = defaultdict(list)
    for row in _rows_outside_text([row for margin in margins for row in margin], len(pages)):
        rows_by_height[row.margin, round(row.depth / 3)].append(row)
    furniture = {row for rows in rows_by_height.values() for row in _furniture(rows, len(pages))}
    dropped = []
    for margin in margins:
        # Nothing under a line of the text is a running head.
        for row in margin:
            if row not in furniture or row.opens_rule:
                break
            dropped.append(row)
    for row in dropped:
        _move_to_furniture(row.page, [span for run in row.runs for span in run.spans])
        if not row.at_foot:
            row.page.running_head += f" {row.text}"
    _read_folios(dropped)


def _outer_rows(page: PlacedPage, *, at_foot: bool) -> list[_OuterRow]:
    """The rows near the head or the foot of a page, from the outside inward."""

    def depth(y: float) -> float:
        return page.height - y if at_foot else y

    rows = rows_of(runs_of(span for span in page.spans if depth(span.y) < 0.25 * page.height))
    if at_foot:
        rows.reverse()
    outer = []
    for index, row in enumerate(rows[:_OUTER_ROWS]):
        main = max(row, key=lambda run: run.length)
        next_y = rows[index + 1][0].y if index + 1 < len(rows) else page.height / 2
        if depth(main.y) < 0.16 * page.height:
            text = " ".join(run.text for run in row)
            clearance = abs(next_y - main.y) / min(main.size, 10)
            outer.append(_OuterRow(page, row, text, at_foot, depth(main.y), clearance))
    return outer


def _rows_outside_text(rows: list[_OuterRow], page_count: int) -> list[_OuterRow]:
    """The rows that lie further out than the book's sentences ever do, a few strays aside."""
    repeats = Counter(row.wording for row in rows)
    sentence_depths = defaultdict(list)
    for row in rows:
        if _is_prose(row.text) and repeats[row.wording] <= max(1, page_count / 5):
            sentence_depths[row.margin].append(row.depth)
    text_starts = {}
    for margin, depths in sentence_depths.items():
        text_starts[margin] = sorted(depths)[len(depths) // 20] - 4
    return [row for row in rows if row.depth < text_starts.get(row.margin, row.page.height)]


def _furniture(rows: list[_OuterRow], page_count: int) -> list[_OuterRow]:
    """Of the rows at one height on many pages, those that are no part of the text."""
    repeats = Counter(row.wording for row in rows)
    regular = sum(row.is_numbers or repeats[row.wording] > 1 for row in rows)
    far_out = rows[0].depth < 0.095 * rows[0].page.height
    set_apart = median(row.clearance for row in rows) > _CLEAR_GAP
    on_many_pages = len(rows) >= max(2, min(0.25 * page_count, 8))
    if on_many_pages and (regular >= 0.6 * len(rows) or (set_apart and far_out)):
        return rows
    # On a page with a layout of its own, only a number that stands well apart is surely no text.
    numbers = [row for row in rows if row.is_numbers]
    return [row for row in numbers if far_out or (row.at_foot and row.clearance > _CLEAR_GAP)]


def _read_folios(rows: list[_OuterRow]) -> None:
    """A folio is the number that goes up by one from page to page."""
    numbers = [
        (row, match["letter"], int(match["number"]))
        for row in rows
        for match in _FOLIO.finditer(row.text)
    ]
    printed = {(row.page.number, letter, number) for row, letter, number in numbers}
    # The numbers of one series all differ from those of their pages by the same amount.
    series_lengths = Counter((letter, number - page) for page, letter, number in printed)
    best_merits: dict[int, tuple[bool, bool, bool]] = {}
    for row, letter, number in numbers:
        page = row.page
        in_series = series_lengths[letter, number - page.number] > 1
        stands_alone = row.at_foot and any(_FOLIO.fullmatch(run.text) for run in row.runs)
        merit = (in_series, bool(letter), row.at_foot)
        if page.number in best_merits:
            is_better = merit > best_merits[page.number]
        else:
            # A label with a letter, which the PDF itself gives its page, is trusted.
            is_better = not (page.folio and page.folio[0].isalpha())
        if is_better and (in_series or stands_alone):
            best_merits[page.number] = merit
            page.folio = f"{letter}{number}"
