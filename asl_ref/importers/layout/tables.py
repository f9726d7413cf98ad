"""Recover the columns of a table from the places of its cells."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

from asl_ref.importers.geometry import Rect, bounding_box
from asl_ref.importers.layout.column_text import TextRow
from asl_ref.importers.layout.runs import WordRun

# A cell wraps over at most so many lines.
_MOST_CELL_LINES = 4


def find_tables(rows: Sequence[TextRow]) -> tuple[dict[int, tuple[str, ...]], list[Rect]]:
    """The cells of each table row by its index, and the boxes of tables with unclear columns."""
    cells_by_row = {}
    unclear_tables = []
    for indexes in _table_indexes(rows):
        table = [rows[index].runs for index in indexes]
        starts = column_starts(table)
        for index in indexes:
            cells_by_row[index] = _cells(rows[index], starts)
        if not starts and sum(len(row) > 1 for row in table) > 2:
            unclear_tables.append(bounding_box(run.box for row in table for run in row))
    return cells_by_row, unclear_tables


def column_starts(rows: Sequence[Sequence[WordRun]]) -> list[float]:
    """Where each column starts. There are none if a cell, such as a wide head, lies across two."""
    cells = [run for row in rows if len(row) > 1 for run in row]
    starts: list[float] = []
    right = float("-inf")
    for run in sorted(cells, key=lambda run: run.left):
        if run.left > right:
            starts.append(run.left)
        right = max(right, run.right)
    for row in rows:
        if any(_column(run, starts) == _column(later, starts) for run, later in pairwise(row)):
            return []
    return starts


def _column(run: WordRun, starts: Sequence[float]) -> int:
    return max(0, bisect_right(starts, run.left + run.size / 2) - 1)


def _cells(row: TextRow, starts: Sequence[float]) -> tuple[str, ...]:
    """A row's texts under their columns, or as one cell if there are no columns."""
    cells: list[list[str]] = [[] for _ in range(len(starts) or 1)]
    for run in row.runs:
        cells[_column(run, starts)].append(run.text)
    return tuple(" ".join(filter(None, texts)) for texts in cells)


def _table_indexes(rows: Sequence[TextRow]) -> Iterator[range]:
    """The indexes of each table's rows, with the lines that its cells wrap onto."""
    start = None
    for index, row in enumerate(rows):
        following = rows[index + 1 : index + _MOST_CELL_LINES]
        if start is not None and not _continues_table(rows[start:index], row, following):
            yield range(start, index)
            start = None
        if start is None and row.is_table:
            start = index
    if start is not None:
        yield range(start, len(rows))


def _continues_table(table: Sequence[TextRow], row: TextRow, following: Sequence[TextRow]) -> bool:
    last = table[-1]
    if row.main.table or last.main.table:
        return row.main.table == last.main.table
    if row.y - last.y > 2.6 * last.size:
        return False
    if row.is_table or row.size != last.size:
        return row.is_table
    recent_rows = [recent for recent in table[-_MOST_CELL_LINES:] if recent.is_table]
    cell_starts = [run.left for recent in recent_rows for run in recent.runs[1:]]
    is_wrapped_cell = any(abs(start - row.runs[0].left) < 1.5 for start in cell_starts)
    return is_wrapped_cell or (len(row.runs) > 1 and any(later.is_table for later in following))
