"""Find a page's columns, and the order in which its parts are read.

An *edge* is the x at which a column starts. The first column has none.
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from asl_ref.importers.geometry import Rect
from asl_ref.importers.layout.runs import WordRun, rows_of
from asl_ref.importers.lines import Line, ends_sentence

_MOST_COLUMNS = 4
# An edge is put so many points to the left of its lines, and is the same as another within so many.
_EDGE_MARGIN = 1.5
_EDGE_TOLERANCE = 4
_RULE_NUMBER = re.compile(r"\*?[A-Z]?(?P<section>[0-9]{1,3})\.(?P<digits>[0-9]*)")


@dataclass
class Region:
    """A part of a page that is read from top to bottom."""

    # How many things that span the columns stand above it.
    band: int
    # Counted from 0. It is None if the region spans the columns.
    column: int | None
    runs: list[WordRun] = field(default_factory=list)


class RegionLines(NamedTuple):
    """A region, and the lines that were made of it."""

    region: Region
    lines: list[Line]


def column_edges(runs: Sequence[WordRun], usual: Sequence[float], long_line: int) -> list[float]:
    """The edges of a page: the places where many long lines start, and few run across.

    A column of a line or two shows no edge, so the `usual` edges of the book are tried too.
    """
    if not runs:
        return []
    long_runs = [run for run in runs if run.length >= 0.8 * long_line and not run.table]
    left, right = min(run.left for run in runs), max(run.right for run in runs)
    edges = _visible_edges(long_runs, left, right)
    for edge in edges[::-1]:
        is_usual = any(abs(edge - other) <= _EDGE_TOLERANCE for other in usual)
        if not is_usual and _is_within_column(edge, edges, long_runs):
            edges.remove(edge)
    allowed = _crossings(long_runs, edges) if edges else len(long_runs) / 4
    if len(usual) >= len(edges) and _crossings(long_runs, usual) <= allowed:
        edges = list(usual)
    # A table may start a little before its column does.
    table_edges = {run.table.left - _EDGE_MARGIN for run in runs if run.table}
    moved = []
    for edge in edges:
        just_before = [table_edge for table_edge in table_edges if edge - 32 < table_edge < edge]
        moved.append(min(just_before, default=edge))
    return sorted(moved)


def _visible_edges(long_runs: Sequence[WordRun], left: float, right: float) -> list[float]:
    """The edges that the page's own lines show, with the least crossed first.

    Text that runs round a picture also starts at one x, but the rest of its column crosses that.
    """
    starts = Counter(round(run.left) for run in long_runs)
    support = {x: starts[x - 1] + starts[x] + starts[x + 1] for x in starts}
    best_supported = sorted(support, key=support.__getitem__)[-12:]
    candidates = [x - _EDGE_MARGIN for x in sorted(best_supported) if support[x] > 1]
    narrowest_column = (right - left) / (_MOST_COLUMNS + 1)
    edges: list[float] = []
    for candidate in sorted(candidates, key=lambda x: _crossings(long_runs, [x])):
        previous = max((edge for edge in edges if edge < candidate), default=left)
        distance = min(abs(candidate - edge) for edge in (left, *edges))
        if distance > narrowest_column and _has_column_between(previous, candidate, long_runs):
            edges.append(candidate)
    return edges


def _crosses(run: WordRun, edge: float) -> bool:
    # A line that is a little too long for its column still belongs to it.
    return run.left < edge - run.size / 2 and run.right > edge + 2.5 * run.size


def _crossings(runs: Sequence[WordRun], edges: Sequence[float]) -> int:
    return sum(_crosses(run, edge) for run in runs for edge in edges)


def _is_within_column(edge: float, edges: Sequence[float], long_runs: Sequence[WordRun]) -> bool:
    """Whether lines that keep to the page's other edges run across this one."""
    others = [other for other in edges if other != edge]
    crossing = sum(_crosses(run, edge) and not _crossings([run], others) for run in long_runs)
    starting = sum(abs(run.left - edge) < _EDGE_TOLERANCE for run in long_runs)
    return bool(others) and crossing >= max(2, 0.15 * starting)


def _has_column_between(start: float, edge: float, long_runs: Sequence[WordRun]) -> bool:
    """Whether lines fill the space before an edge, and stop there."""
    baselines = [run.y for run in long_runs if run.left >= edge]
    top, bottom = min(baselines) - 20, max(baselines) + 20
    beside = [run for run in long_runs if top < run.y < bottom and run.left < edge]
    far_enough = start + 0.6 * (edge - start)
    stopping = sum(run.right > far_enough and not _crosses(run, edge) for run in beside)
    return stopping >= 2 and stopping > 0.3 * _crossings(beside, [edge])


def find_regions(
    runs: Sequence[WordRun], edges: Sequence[float], figures: Sequence[Rect]
) -> list[Region]:
    """The page cut at its edges, and above and below whatever spans them."""
    dividers = [(box.top + box.bottom) / 2 for box in figures if _divides_page(box, runs, edges)]
    regions: dict[tuple[int, int | None], Region] = {}
    wide_blocks_above = 0
    # The longest run of the last row, if that row spanned the columns.
    wide_above: WordRun | None = None
    for row in rows_of(runs):
        is_wide = any(_spans_columns(run, row, edges) for run in row)
        if wide_above and not is_wide:
            is_wide = _ends_wide_paragraph(row, wide_above, edges[0])
        if wide_above and not is_wide:
            wide_blocks_above += 1
        band = wide_blocks_above + sum(divider < row[0].y for divider in dividers)
        wide_above = max(row, key=lambda run: run.length) if is_wide else None
        for run in row:
            column = None if is_wide else bisect_right(edges, run.left + run.size / 2)
            regions.setdefault((band, column), Region(band, column)).runs.append(run)
    return sorted(regions.values(), key=lambda one: (one.band, one.column is None, one.column))


def _divides_page(figure: Rect, runs: Sequence[WordRun], edges: Sequence[float]) -> bool:
    """Whether a figure spans the columns, with no text beside it."""
    spans_edge = any(figure.left < edge - 60 and figure.right > edge + 60 for edge in edges)
    return spans_edge and not any(figure.top + 8 < run.y < figure.bottom - 8 for run in runs)


def _ends_wide_paragraph(row: Sequence[WordRun], above: WordRun, first_edge: float) -> bool:
    """The last line of a wide paragraph may be short."""
    first = row[0]
    if any(run.left >= first_edge for run in row) or first.spans[0].font.bold:
        return False
    is_next_line = first.y - above.y < 1.35 * above.size and first.size == above.size
    return is_next_line and not ends_sentence(above.text)


def _spans_columns(run: WordRun, row: Sequence[WordRun], edges: Sequence[float]) -> bool:
    for edge in edges:
        if run.table and run.table.left + 30 < edge < run.table.right - 30:
            return True
        if _crosses(run, edge):
            # A label in the gutter spans nothing, and nor does a line that overruns its neighbour.
            overruns = any(abs(other.left - edge) < _EDGE_TOLERANCE for other in row)
            return not overruns and run.right - run.left > 60
    return False


def in_reading_order(parts: Sequence[RegionLines]) -> list[Line]:
    """The lines of a page, whose regions are given band by band.

    Text may turn to the next column above a wide figure, or flow on past it. The order is the one
    in which rule numbers rise and sentences go on.
    """
    parts = [part for part in parts if part.lines]
    by_band = [part for part in parts if part.region.column is not None]
    by_column = sorted(by_band, key=lambda part: (part.region.column, part.region.band))
    if by_column != by_band and _disorder(by_column) < _disorder(by_band):
        for wide in parts:
            if wide.region.column is None:
                by_column.insert(_index_after_text_above(wide.region, by_column), wide)
        parts = by_column
    return [line for part in parts for line in part.lines]


def _index_after_text_above(wide: Region, parts: Sequence[RegionLines]) -> int:
    """A wide region is read after what stands above it in the first column."""
    after = 0
    for index, (region, _) in enumerate(parts, 1):
        if region.column in (0, None) and region.band <= wide.band:
            after = index
    return after


def _disorder(parts: Sequence[RegionLines]) -> int:
    """How badly regions follow each other: falling numbers count 2, and broken sentences 1."""
    bold_lines = [line for part in parts for line in part.lines if line.bold]
    matches = filter(None, (_RULE_NUMBER.match(line.text) for line in bold_lines))
    numbers = [(int(match["section"]), match["digits"]) for match in matches]
    faults = 2 * sum(later < earlier for earlier, later in pairwise(numbers))
    for earlier_part, later_part in pairwise(parts):
        last, first = earlier_part.lines[-1], later_part.lines[0]
        if ends_sentence(last.text) or last.is_all_bold:
            is_broken = first.text[0].islower()
        else:
            is_broken = bool(first.bold) or first.text.startswith("EX:")
        if is_broken:
            faults += 1
    return faults
