"""Recover the columns of a table from the places of its cells."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

from asl_ref.importers.pages.labels import Row
from asl_ref.importers.pages.rows import Run

# A cell wraps over at most so many further lines.
_WRAPPED = 4


def table_columns(rows: Sequence[Sequence[Run]]) -> list[float]:
    """Where each column starts. None does if a cell lies across two, as under a spanning head."""
    starts: list[float] = []
    right = float("-inf")
    for run in sorted((run for row in rows if row[1:] for run in row), key=lambda run: run.left):
        if run.left > right:
            starts.append(run.left)
        right = max(right, run.right)
    shared = any(_column(a, starts) == _column(b, starts) for r in rows for a, b in pairwise(r))
    return [] if shared else starts


def _column(run: Run, starts: Sequence[float]) -> int:
    return max(0, bisect_right(starts, run.left + run.main.size / 2) - 1)


def cells(row: Row, starts: Sequence[float]) -> tuple[str, ...]:
    """A row's texts under their columns, or as one cell if there are no columns."""
    texts: list[list[str]] = [[] for _ in range(len(starts) or 1)]
    for run in row.runs:
        texts[_column(run, starts)].append(run.text)
    return tuple(" ".join(filter(None, each)) for each in texts)


def tables(rows: Sequence[Row]) -> Iterator[range]:
    """The places of each table's rows, with the lines that its cells wrap onto."""
    start = end = -1
    for place, row in enumerate(rows):
        if start >= 0 and not _goes_on(rows[start:end], row, rows[place + 1 : place + _WRAPPED]):
            yield range(start, end)
            start = -1
        if start < 0 and row.is_table:
            start = place
        end = place + 1
    if start >= 0:
        yield range(start, end)


def _goes_on(table: Sequence[Row], row: Row, following: Sequence[Row]) -> bool:
    last = table[-1]
    if row.main.table or last.main.table:
        return row.main.table == last.main.table
    if row.y - last.y > 2.6 * last.size:
        return False
    if row.is_table or row.size != last.size:
        return row.is_table
    later_cells = (run for each in table[-_WRAPPED:] if each.is_table for run in each.runs[1:])
    wrapped = any(abs(run.left - row.runs[0].left) < 1.5 for run in later_cells)
    return wrapped or (len(row.runs) > 1 and any(each.is_table for each in following))
