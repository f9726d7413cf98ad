"""Find a page's columns, and the order in which its parts are read."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from asl_ref.importers.boxes import Box
from asl_ref.importers.lines import Line, ends_sentence
from asl_ref.importers.pages.rows import Run, rows_of

_MOST_COLUMNS = 4
_NUMBER = re.compile(r"\*?[A-Z]?([0-9]{1,3})\.([0-9]*)")


@dataclass
class Region:
    """A part of a page that is read from top to bottom."""

    runs: list[Run]
    # How many things that span the columns stand above it.
    band: int
    # None if it spans the columns.
    column: int | None


def column_edges(runs: Sequence[Run], usual: Sequence[float], long_line: int) -> list[float]:
    """Where each column but the first starts: many lines start there, and few run across.

    A column of a line or two shows no edge, so the `usual` edges of the book are tried too.
    """
    full = [run for run in runs if run.length >= 0.8 * long_line and not run.table]
    if not runs:
        return []
    edges = _own_edges(full, min(x.left for x in runs), max(x.right for x in runs))
    for x in edges[::-1]:
        if all(abs(x - edge) > 4 for edge in usual) and _is_within_column(x, edges, full):
            edges.remove(x)

    def crossings(places: Sequence[float]) -> int:
        return sum(_crosses(run, x) for run in full for x in places)

    allowed = crossings(edges) if edges else len(full) / 4
    if len(usual) >= len(edges) and crossings(usual) <= allowed:
        edges = list(usual)
    # A table may start a little before its column does.
    starts = {run.table.left - 1.5 for run in runs if run.table}
    return sorted(min([edge, *(x for x in starts if edge - 32 < x)]) for edge in edges)


def _own_edges(full: Sequence[Run], left: float, right: float) -> list[float]:
    """The cleanest come first: text that runs round a picture also starts at one place, but the
    rest of its column runs across there."""
    starts = Counter(round(run.left) for run in full)
    support = {x: starts[x - 1] + starts[x] + starts[x + 1] for x in starts}
    likely = sorted(sorted(support, key=support.__getitem__)[-12:])
    places = [x - 1.5 for x in likely if support[x] > 1]
    edges: list[float] = []
    for x in sorted(places, key=lambda x: sum(_crosses(run, x) for run in full)):
        start = max((edge for edge in edges if edge < x), default=left)
        apart = min(abs(x - edge) for edge in (left, *edges))
        if apart > (right - left) / (_MOST_COLUMNS + 1) and _parts(x, start, full):
            edges.append(x)
    return edges


def _crosses(run: Run, edge: float) -> bool:
    # A line that is a little too long for its column still belongs to it.
    return run.left < edge - run.main.size / 2 and run.right > edge + 2.5 * run.main.size


def _is_within_column(x: float, edges: Sequence[float], full: Sequence[Run]) -> bool:
    """Whether lines run across a place that keep to the page's other edges."""
    others = [edge for edge in edges if edge != x]
    across = sum(_crosses(run, x) and not any(_crosses(run, e) for e in others) for run in full)
    starting = sum(abs(run.left - x) < 4 for run in full)
    return bool(others) and across >= max(2, 0.15 * starting)


def _parts(edge: float, start: float, full: Sequence[Run]) -> bool:
    """Whether lines fill the space before an edge, and stop there."""
    beside = [run for run in full if run.left >= edge]
    top, bottom = min(run.main.y for run in beside), max(run.main.y for run in beside)
    level = [run for run in full if top - 20 < run.main.y < bottom + 20 and run.left < edge]
    reach = start + 0.6 * (edge - start)
    stopping = sum(run.right > reach and not _crosses(run, edge) for run in level)
    return stopping >= 2 and stopping > 0.3 * sum(_crosses(run, edge) for run in level)


def regions(
    runs: Sequence[Run], edges: Sequence[float], figures: Sequence[Box] = ()
) -> list[Region]:
    """The page cut at its edges, and above and below whatever spans them."""
    dividers = sorted(
        (box.top + box.bottom) / 2
        for box in figures
        if any(box.left < edge - 60 and box.right > edge + 60 for edge in edges)
        and not any(box.top + 8 < run.main.y < box.bottom - 8 for run in runs)
    )
    found: dict[tuple[int, int | None], Region] = {}
    band, last_wide = 0, None
    for row in rows_of(runs):
        wide = any(_spans(run, row, edges) for run in row)
        main = row[0].main
        # The last line of a wide paragraph may be short.
        if not wide and last_wide and all(run.left < edges[0] for run in row):
            above = last_wide.main
            close = main.y - above.y < 1.35 * above.size and main.size == above.size
            wide = close and not row[0].spans[0].font.bold and not ends_sentence(last_wide.text)
        band += bool(last_wide) and not wide
        while dividers and dividers[0] < main.y:
            band, dividers = band + 1, dividers[1:]
        last_wide = max(row, key=lambda run: run.length) if wide else None
        for run in row:
            column = None if wide else bisect_right(edges, run.left + run.main.size / 2)
            found.setdefault((band, column), Region([], band, column)).runs.append(run)
    return sorted(found.values(), key=lambda each: (each.band, each.column is None, each.column))


def _spans(run: Run, row: Sequence[Run], edges: Sequence[float]) -> bool:
    for edge in edges:
        if run.table and run.table.left + 30 < edge < run.table.right - 30:
            return True
        if _crosses(run, edge):
            # A label in the gutter spans nothing, and nor does a line that overruns its neighbour.
            overruns = any(abs(other.left - edge) < 4 for other in row)
            return not overruns and run.right - run.left > 60
    return False


def in_reading_order(parts: Sequence[tuple[Region, list[Line]]]) -> list[Line]:
    """The lines of a page.

    Text may turn to the next column above a wide figure, or flow past it. The order is the one
    in which rule numbers rise and sentences go on.
    """
    parts = [part for part in parts if part[1]]
    narrow = [part for part in parts if part[0].column is not None]
    if len({region.band for region, _ in narrow}) > 1:
        through = sorted(narrow, key=lambda part: (part[0].column, part[0].band))
        if _breaks([lines for _, lines in through]) < _breaks([lines for _, lines in narrow]):
            for part in (part for part in parts if part[0].column is None):
                above = (n + 1 for n, (each, _) in enumerate(through) if _is_above(each, part[0]))
                through.insert(max(above, default=0), part)
            parts = through
    return [line for _, lines in parts for line in lines]


def _is_above(region: Region, wide: Region) -> bool:
    return region.column in (0, None) and region.band <= wide.band


def _breaks(parts: Sequence[list[Line]]) -> int:
    """How badly parts follow each other."""
    matches = (_NUMBER.match(line.text) for lines in parts for line in lines if line.bold)
    numbers = [(int(match[1]), match[2]) for match in matches if match]
    faults = 2 * sum(later < earlier for earlier, later in pairwise(numbers))
    for above, below in pairwise(parts):
        last, first = above[-1], below[0]
        if ends_sentence(last.text) or last.bold == len(last.text):
            faults += first.text[0].islower()
        else:
            faults += bool(first.bold) or first.text.startswith("EX:")
    return faults
