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
    if table.caption:
        yield Row([(table.caption, "title")], _INDENT)
    cells = [table.header, *table.rows]
    room = width - len(_INDENT)
    widths = [max(map(len, column)) for column in zip_longest(*cells, fillvalue="")]
    all_columns = range(len(widths))
    gap_count = len(widths) - 1
    is_grid = max(widths, default=0) <= _GRID
    if sum(widths) + _GAP * gap_count <= room:
        yield from _columns(cells, widths, all_columns)
    elif is_grid and sum(widths) + gap_count <= room:
        yield from _columns(cells, widths, all_columns, gap=1)
    elif narrowed := _with_prose_wrapped(widths, room):
        yield from _columns(cells, narrowed, all_columns)
    elif is_grid:
        for number, part in enumerate(_parts(widths, room)):
            if number:
                yield BLANK
            yield from _columns(cells, widths, part)
    else:
        for row in table.rows:
            name = ("".join(row[:1]), "title")
            yield Row([name, *named_cells(table.header, row)], _INDENT, "    ")


def _with_prose_wrapped(widths: Sequence[int], room: int) -> list[int] | None:
    """The widths when the columns of prose share the room that is left, if that is enough."""
    prose_count = sum(width > _PROSE for width in widths)
    spare = room - sum(width + _GAP for width in widths if width <= _PROSE)
    if not prose_count or spare // prose_count < _PROSE:
        return None
    share = spare // prose_count - _GAP
    return [width if width <= _PROSE else min(width, share) for width in widths]


def named_cells(
    header: Sequence[str], row: Sequence[str], marked: Sequence[int] = ()
) -> list[Span]:
    """The cells after the first, run together, each after its heading."""
    spans = []
    for number, (name, cell) in enumerate(zip(header, row, strict=False)):
        if number and cell:
            style = "match" if number in marked else ""
            spans += [(" · ", "dim"), (f"{name}: ", "dim"), (cell, style)]
    return spans


def _parts(widths: Sequence[int], room: int) -> list[list[int]]:
    """The columns in groups that fit, each led by the first column."""
    parts = [[0]]
    for column in range(1, len(widths)):
        if (
            parts[-1][1:]
            and sum(widths[taken] + _GAP for taken in parts[-1]) + widths[column] > room
        ):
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
