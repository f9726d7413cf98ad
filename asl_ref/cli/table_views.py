"""A table as rows of text, in the form that its width allows."""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from asl_ref.cli.console import BLANK, Row, Span
from asl_ref.library.entries import Table

_INDENT, _GAP = "  ", 2
# A column that is longer than this holds prose, which may wrap.
_PROSE = 24
# Columns as short as this make a grid, which may be cut into parts.
_GRID = 10


def table_rows(table: Table, width: int) -> Iterator[Row]:
    """A table in columns, which wrap or come in parts if need be; or else row by row."""
    cells, room = [table.header, *table.rows], width - len(_INDENT)
    widths = [max(map(len, column)) for column in zip_longest(*cells, fillvalue="")]
    if table.caption:
        yield Row([(table.caption, "title")], _INDENT)
    spare = room - sum(each + _GAP for each in widths if each <= _PROSE)
    prose = sum(each > _PROSE for each in widths)
    everything = range(len(widths))
    if sum(widths) + _GAP * (len(widths) - 1) <= room:
        yield from _columns(cells, widths, everything)
    elif max(widths) <= _GRID and sum(widths) + len(widths) - 1 <= room:
        yield from _columns(cells, widths, everything, gap=1)
    elif prose and spare // prose >= _PROSE:
        fitted = [each if each <= _PROSE else min(each, spare // prose - _GAP) for each in widths]
        yield from _columns(cells, fitted, everything)
    elif max(widths) <= _GRID:
        for number, part in enumerate(_parts(widths, room)):
            yield from [*([BLANK] if number else []), *_columns(cells, widths, part)]
    else:
        for row in table.rows:
            yield Row(
                [("".join(row[:1]), "title"), *named_cells(table.header, row)], _INDENT, "    "
            )


def named_cells(
    header: Sequence[str], row: Sequence[str], marked: Sequence[int] = ()
) -> list[Span]:
    """The cells after the first, run together, each after its heading."""
    return [
        span
        for number, (name, cell) in enumerate(zip(header, row, strict=False))
        if number and cell
        for span in ((" · ", "dim"), (f"{name}: ", "dim"), (cell, "match" * (number in marked)))
    ]


def _parts(widths: Sequence[int], room: int) -> list[list[int]]:
    """The columns in groups that fit, each led by the first column."""
    parts = [[0]]
    for column in range(1, len(widths)):
        if parts[-1][1:] and sum(widths[each] + _GAP for each in parts[-1]) + widths[column] > room:
            parts.append([0])
        parts[-1].append(column)
    return parts


def _columns(
    cells: Sequence[Sequence[str]], widths: Sequence[int], columns: Sequence[int], gap: int = _GAP
) -> Iterator[Row]:
    for number, row in enumerate(cells):
        wrapped = [textwrap.wrap("".join(row[n : n + 1]), widths[n] or 1) for n in columns]
        for line in zip_longest(*wrapped, fillvalue=""):
            padded = (text.ljust(widths[n] + gap) for n, text in zip(columns, line, strict=True))
            yield Row([("".join(padded).rstrip(), "" if number else "header")], _INDENT)
