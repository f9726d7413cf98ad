"""Take out what is printed on page after page: watermarks, running heads and folios."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from asl_ref.importers.pages.labels import is_numbered_heading
from asl_ref.importers.pages.model import Page, Span
from asl_ref.importers.pages.rows import Run, rows_of, runs_of

_NUMBERS_ONLY = re.compile(r"(?:(?i:page|of)|[A-Z]{0,2}[-.]?[0-9][0-9.]*[A-Za-z]?|[A-Z]\b|[\W_])+")
_FOLIO = re.compile(r"(?<![\w.])(?P<letter>[A-Z]?)-?(?P<number>[0-9]{1,4})(?![\w.])")
_PROSE = re.compile(r"\b[a-z]{2,}\b")
_EDGE_ROWS = 3


def strip_watermarks(pages: Sequence[Page], body: Span) -> None:
    """Drop text that most pages repeat, wherever it stands, so that it joins no line."""
    filled = sum(bool(page.spans) for page in pages)

    def key(span: Span) -> tuple[object, ...]:
        # In the body's own type, only its place tells a watermark from a common phrase.
        plain = span.font.family == body.font.family and abs(span.size - body.size) < 2.5
        return (span.text, round(span.left), round(span.y)) if plain else (span.text, span.size)

    seen = Counter(
        each for page in pages for each in {key(span) for span in page.spans if _is_phrase(span)}
    )
    marks = {
        each
        for each, count in seen.items()
        if count >= max(0.6 * filled, 2 if len(each) == 2 else 4)
    }
    # Pages that share many lines are copies of each other.
    if 0 < len(marks) <= 8:
        for page in pages:
            _set_aside(page, [s for s in _line_openers(page) if _is_phrase(s) and key(s) in marks])


def _line_openers(page: Page) -> Iterator[Span]:
    """A stock phrase after a heading may be repeated too, but it is no watermark."""
    yield from page.spans[:1]
    for before, span in pairwise(page.spans):
        if not (
            before.font.bold and before.y == span.y and abs(span.left - before.right) < span.size
        ):
            yield span


def _set_aside(page: Page, spans: Sequence[Span]) -> None:
    gone = set(map(id, spans))
    page.spans = [span for span in page.spans if id(span) not in gone]
    page.furniture += spans


def _is_phrase(span: Span) -> bool:
    return len(span.text) >= 12 or span.size > 24


@dataclass
class _Edge:
    """One of the outermost rows of a page."""

    page: Page
    runs: list[Run]
    text: str
    at_foot: bool
    # From the page's edge, and to the next row inward, in points and in ems.
    inset: float
    clearance: float

    @property
    def pattern(self) -> str:
        return " ".join(sorted(set(re.findall(r"[^\W\d]{2,}", self.text))))

    @property
    def opens_rule(self) -> bool:
        return is_numbered_heading(self.runs[0]) and len(_PROSE.findall(self.runs[0].text)) > 3

    @property
    def is_numbers(self) -> bool:
        return len(self.text) < 30 and bool(_NUMBERS_ONLY.fullmatch(self.text))


def strip_margins(pages: Sequence[Page]) -> None:
    """Drop running heads and feet, and give each page its printed folio."""
    edges = [list(_edges(page, at_foot)) for page in pages for at_foot in (False, True)]
    bands: dict[tuple[bool, int, int], list[_Edge]] = defaultdict(list)
    for edge in _outside_text([edge for side in edges for edge in side], len(pages)):
        bands[edge.at_foot, round(edge.page.height), round(edge.inset / 3)].append(edge)
    printed = {id(edge) for band in bands.values() for edge in _furniture(band, len(pages))}
    dropped = []
    for side in edges:
        # Nothing under a line of the text is a running head.
        for edge in side:
            if id(edge) not in printed or edge.opens_rule:
                break
            dropped.append(edge)
    for edge in dropped:
        _set_aside(edge.page, [span for run in edge.runs for span in run.spans])
        edge.page.running_head += "" if edge.at_foot else f" {edge.text}"
    _read_folios(dropped)


def _edges(page: Page, at_foot: bool) -> Iterator[_Edge]:
    def inset(y: float) -> float:
        return page.height - y if at_foot else y

    near = [span for span in page.spans if inset(span.y) < 0.25 * page.height]
    rows = rows_of(runs_of(near))[:: -1 if at_foot else 1]
    for place, row in enumerate(rows[:_EDGE_ROWS]):
        main = max(row, key=lambda run: run.length).main
        inner = rows[place + 1][0].main.y if place + 1 < len(rows) else page.height / 2
        if inset(main.y) < 0.16 * page.height:
            text = " ".join(run.text for run in row)
            clearance = abs(inner - main.y) / min(main.size, 10)
            yield _Edge(page, row, text, at_foot, inset(main.y), clearance)


def _outside_text(edges: list[_Edge], pages: int) -> list[_Edge]:
    """The rows that lie further out than the book's sentences ever do, a few strays aside."""
    patterns = Counter(edge.pattern for edge in edges)
    insets: dict[tuple[bool, int], list[float]] = defaultdict(list)
    for edge in edges:
        if len(_PROSE.findall(edge.text)) > 3 and patterns[edge.pattern] <= max(1, pages / 5):
            insets[edge.at_foot, round(edge.page.height)].append(edge.inset)
    limits = {key: sorted(each)[len(each) // 20] - 4 for key, each in insets.items()}
    return [
        edge
        for edge in edges
        if edge.inset < limits.get((edge.at_foot, round(edge.page.height)), edge.page.height)
    ]


def _furniture(band: list[_Edge], pages: int) -> list[_Edge]:
    """Of the rows at one height on many pages, those that are no part of the text."""
    patterns = Counter(edge.pattern for edge in band)
    regular = sum(edge.is_numbers or patterns[edge.pattern] > 1 for edge in band)
    outermost = band[0].inset < 0.095 * band[0].page.height
    clear = median(edge.clearance for edge in band) > 1.6
    common = len(band) >= max(2, min(0.25 * pages, 8))
    if common and (regular >= 0.6 * len(band) or (clear and outermost)):
        return band
    # A page with a layout of its own: only a number that is far out is surely no text.
    return [
        edge
        for edge in band
        if edge.is_numbers and (outermost or (edge.at_foot and edge.clearance > 1.6))
    ]


def _read_folios(edges: list[_Edge]) -> None:
    """A folio is the number that goes up by one from page to page."""
    found = [
        (edge, match["letter"], int(match["number"]))
        for edge in edges
        for match in _FOLIO.finditer(edge.text)
    ]
    printed = {(edge.page.number, letter, number) for edge, letter, number in found}
    series = Counter((letter, number - page) for page, letter, number in printed)
    best: dict[int, tuple[int, bool, bool]] = {}
    for edge, letter, number in found:
        page, count = edge.page, series[letter, number - edge.page.number]
        alone = edge.at_foot and any(_FOLIO.fullmatch(run.text) for run in edge.runs)
        merit = (min(count, 2), bool(letter), edge.at_foot)
        labelled = page.number not in best and page.folio and page.folio[0].isalpha()
        if (count > 1 or alone) and not labelled and merit > best.get(page.number, (0,)):
            best[page.number], page.folio = merit, f"{letter}{number}"
