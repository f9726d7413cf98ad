"""Compile a table for formulas to read: which texts and numbers find each row and column."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from asl_ref.tables.compiler.declarations import Chart
from asl_ref.tables.program import Grid, HeaderCell, NumberRange
from asl_ref.tables.words import Number, normalize, parse_number, quoted, simplify, to_name

_WHOLE = r"([+-]?[0-9]{1,6})"
# Each way to write a range, and the range that its numbers make.
_RANGES: tuple[tuple[str, Callable[..., NumberRange]], ...] = (
    (_WHOLE, lambda only: NumberRange(only, only)),
    (rf"{_WHOLE} ?(?:-|to|\.\.) ?{_WHOLE}", NumberRange),
    (
        rf"(?:≤|<=) ?{_WHOLE}|{_WHOLE} or (?:less|lower|fewer)|{_WHOLE}-",
        lambda high: NumberRange(None, high),
    ),
    (
        rf"(?:≥|>=) ?{_WHOLE}|{_WHOLE} or (?:more|higher)|{_WHOLE}\+",
        lambda low: NumberRange(low, None),
    ),
    (rf"< ?{_WHOLE}", lambda limit: NumberRange(None, limit - 1)),
    (rf"> ?{_WHOLE}", lambda limit: NumberRange(limit + 1, None)),
)
_ODDS = re.compile(r"(?P<edge>[<>]?) ?(?P<attack>[1-9][0-9]?)[-:](?P<defense>[1-9][0-9]?)")
_PROSE_COLUMNS = ("rule", "meaning", "note", "when")
_MUST_RISE = {
    "odds": "the odds must rise from left to right",
    "strengths": "the columns' titles must be rising numbers",
}


class NamedChart(NamedTuple):
    """A table under `tables`. Its columns are "odds", "strengths", or of no special kind."""

    chart: Chart
    column_kind: str = ""


def ranges_of(title: str) -> tuple[NumberRange, ...]:
    """The whole numbers that a title covers. It is empty if the title is no list of ranges.

    >>> [(span.low, span.high) for span in ranges_of("3-5, 9+")]
    [(3, 5), (9, None)]
    """
    ranges = []
    for part in normalize(title).split(","):
        span = _parse_range(part.strip())
        if span is None:
            return ()
        if span.low is not None and span.high is not None and span.low > span.high:
            return ()
        ranges.append(span)
    return tuple(ranges)


def _parse_range(text: str) -> NumberRange | None:
    for pattern, make_range in _RANGES:
        if match := re.fullmatch(pattern, text):
            return make_range(*(int(number) for number in match.groups() if number))
    return None


@lru_cache(maxsize=4096)
def header_cell(title: str) -> HeaderCell:
    """A title, with the texts and numbers that find it.

    A title that is one number covers all up to the next title: `8` is found by 8 to 11.
    """
    parts = [normalize(part) for part in (title, *title.split(","))]
    parts = [part for part in parts if part]
    # As a name, `75*` could not be told from `75`.
    names = [to_name(part) for part in parts if not re.search("[*<>≤≥]", part)]
    least = parse_number(title)
    spans = ranges_of(title) if least is None else (NumberRange(least, None),)
    return HeaderCell(title, tuple(dict.fromkeys(parts + names)), spans)


def result_columns(chart: Chart) -> list[int]:
    """The columns that hold results."""
    titles = enumerate(chart.table.header[1:], 1)
    columns = [place for place, title in titles if normalize(title) not in _PROSE_COLUMNS]
    if not columns:
        raise chart.error("no column holds results")
    return columns


def _odds_span(chart: Chart, title: str, *, first: bool) -> NumberRange:
    odds = _ODDS.fullmatch(normalize(title))
    if first:
        return NumberRange(None, None)
    if not odds or odds["edge"] == "<":
        raise chart.error(f'{quoted(title)} is no column of odds, such as "3-2"')
    ratio = Fraction(int(odds["attack"]), int(odds["defense"]))
    return NumberRange(simplify(ratio), None, bool(odds["edge"]))


def _strength_span(chart: Chart, title: str) -> NumberRange:
    least = parse_number(title.removesuffix("+").lstrip("≥"))
    if least is None:
        raise chart.error(_MUST_RISE["strengths"])
    return NumberRange(least, None)


def column_headers(named: NamedChart) -> tuple[HeaderCell, ...]:
    """The titles of the columns. Odds and strengths must rise."""
    chart, kind = named
    corner, *titles = chart.table.header
    headers = [HeaderCell(corner, (), ()), *map(header_cell, titles)]
    if not kind:
        return tuple(headers)
    starts = []
    for place in result_columns(chart):
        title = headers[place].title
        if kind == "odds":
            span = _odds_span(chart, title, first=place == 1)
        else:
            span = _strength_span(chart, title)
        headers[place] = headers[place]._replace(spans=(span,))
        if span.low is not None:
            starts.append((span.low, span.above))
    if any(left >= right for left, right in pairwise(starts)):
        raise chart.error(_MUST_RISE[kind])
    return tuple(headers)


def compile_grid(named: NamedChart) -> Grid:
    """A table as formulas read it: the cell `2½` is a number, and `K/1` stays text."""
    chart = named.chart
    rows = chart.table.rows
    return Grid(
        key=chart.key,
        rows=tuple(header_cell(row[0]) for row in rows),
        columns=column_headers(named),
        cells=tuple(tuple(map(_cell_value, row)) for row in rows),
        rules=tuple(map(chart.rule, range(len(rows)))),
        fields=tuple(to_name(title).replace("-", "_") for title in chart.table.header),
    )


def _cell_value(cell: str) -> Number | str:
    number = parse_number(cell.removesuffix("%"))
    return cell if number is None else number
