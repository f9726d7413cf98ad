"""Compile a table for formulas to read: which texts and numbers find each row and column."""

import re
from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise

from asl_ref.tables.compiler.declarations import Chart
from asl_ref.tables.program import Grid, Heading, Span
from asl_ref.tables.words import exact, name_of, number, quoted, tidy

_N = r"([+-]?[0-9]{1,6})"
_RANGES: tuple[tuple[str, Callable[..., Span]], ...] = (
    (_N, lambda n: Span(n, n)),
    (rf"{_N} ?(?:-|to|\.\.) ?{_N}", lambda low, high: Span(low, high)),
    (rf"(?:≤|<=) ?{_N}|{_N} or (?:less|lower|fewer)|{_N}-", lambda n: Span(None, n)),
    (rf"(?:≥|>=) ?{_N}|{_N} or (?:more|higher)|{_N}\+", lambda n: Span(n, None)),
    (rf"< ?{_N}", lambda n: Span(None, n - 1)),
    (rf"> ?{_N}", lambda n: Span(n + 1, None)),
)
_ODDS = re.compile(r"(?P<edge>[<>]?) ?(?P<attack>[1-9][0-9]?)[-:](?P<defense>[1-9][0-9]?)")
_PROSE_COLUMNS = ("rule", "meaning", "note", "when")


def ranges_of(title: str) -> tuple[Span, ...]:
    """The whole numbers that a title such as `3-5, 9+` covers; none if it is no range."""
    found = []
    for part in tidy(title).split(","):
        for pattern, span in _RANGES if re.search("[0-9]", part) else ():
            if match := re.fullmatch(pattern, part.strip()):
                found.append(span(*map(int, filter(None, match.groups()))))
                break
        else:
            return ()
    rising = all(low is None or high is None or low <= high for low, high, _ in found)
    return tuple(found) if rising else ()


def heading_of(title: str) -> Heading:
    """A title that is one number covers all up to the next title: `8` is found by 8 to 11."""
    parts = [each for each in dict.fromkeys([tidy(title), *map(tidy, title.split(","))]) if each]
    names = [*parts, *(name_of(each) for each in parts if not re.search("[*<>≤≥]", each))]
    least = number(title)
    spans = ranges_of(title) if least is None else (Span(least, None),)
    return Heading(title, tuple(dict.fromkeys(names)), spans)


def result_columns(chart: Chart) -> list[int]:
    """The columns that hold results."""
    header = chart.table.header
    columns = [n for n, title in enumerate(header) if n and tidy(title) not in _PROSE_COLUMNS]
    if not columns:
        raise chart.error("no column holds results")
    return columns


def _odds_span(chart: Chart, title: str, *, first: bool) -> Span:
    odds = _ODDS.fullmatch(tidy(title))
    if first:
        return Span(None, None)
    if not odds or odds["edge"] == "<":
        raise chart.error(f'{quoted(title)} is no column of odds, such as "3-2"')
    ratio = Fraction(int(odds["attack"]), int(odds["defense"]))
    return Span(exact(ratio), None, bool(odds["edge"]))


def _strength_span(chart: Chart, title: str) -> Span:
    if (least := number(title.removesuffix("+").lstrip("≥"))) is None:
        raise chart.error("the columns' titles must be rising numbers")
    return Span(least, None)


def column_headings(chart: Chart, kind: str = "") -> tuple[Heading, ...]:
    """The headings of the columns. With the kind "odds" or "strengths", they must rise."""
    headings = [Heading(chart.table.header[0], (), ()), *map(heading_of, chart.table.header[1:])]
    spans = {
        place: _odds_span(chart, headings[place].title, first=place == 1)
        if kind == "odds"
        else _strength_span(chart, headings[place].title)
        for place in (result_columns(chart) if kind else ())
    }
    lows = [(span.low, span.above) for span in spans.values() if span.low is not None]
    if any(low >= high for low, high in pairwise(lows)):
        wanted = "the odds must rise from left to right"
        raise chart.error(
            wanted if kind == "odds" else "the columns' titles must be rising numbers"
        )
    for place, span in spans.items():
        headings[place] = headings[place]._replace(spans=(span,))
    return tuple(headings)


def compile_grid(chart: Chart, columns: str = "") -> Grid:
    """A table with its numbers read. `columns` is as the kind of `column_headings`."""
    rows = chart.table.rows
    written = {cell for row in rows for cell in row}
    numbers = {cell: number(cell.removesuffix("%")) for cell in written}
    values = {cell: cell if found is None else found for cell, found in numbers.items()}
    return Grid(
        chart.key,
        tuple(heading_of(row[0]) for row in rows),
        column_headings(chart, columns),
        tuple(tuple(values[cell] for cell in row) for row in rows),
        tuple(map(chart.rule, range(len(rows)))),
        tuple(name_of(title).replace("-", "_") for title in chart.table.header),
    )
