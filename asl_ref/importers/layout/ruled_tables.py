"""Find tables by their horizontal lines, which many have without a frame or vertical lines."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from asl_ref.importers.geometry import Rect, bounding_box
from asl_ref.importers.layout.model import THICKEST_LINE, Drawing
from asl_ref.importers.layout.runs import WordRun, rows_of

# In points.
_SHORTEST_LINE = 80
_MOST_LINES = 400


class RuledArea(NamedTuple):
    """The space between two horizontal lines, and the text in it."""

    box: Rect
    runs: list[WordRun]


def ruled_tables(drawings: Sequence[Drawing], runs: Sequence[WordRun]) -> Iterator[RuledArea]:
    """Each stack of three or more equally long lines that have rows of cells between them."""
    stacks = defaultdict(list)
    for line in _horizontal_lines(drawings)[:_MOST_LINES]:
        stacks[round(line.left / 4), round(line.right / 4)].append(line)
    for lines in stacks.values():
        if len(lines) < 3:
            continue
        bands = [_area_between(upper, lower, runs) for upper, lower in pairwise(lines)]
        for holds_cells, neighbours in groupby(bands, _holds_cells):
            table = _joined_table(list(neighbours)) if holds_cells else None
            if table:
                yield table


def _horizontal_lines(drawings: Sequence[Drawing]) -> list[Rect]:
    """The long lines, from the top. A word processor draws one in pieces, cell by cell."""
    boxes = [drawing.box for drawing in drawings if drawing.plain]
    pieces = [box for box in boxes if box.height <= THICKEST_LINE < box.width]
    lines: list[Rect] = []
    for piece in sorted(pieces, key=lambda box: (round(box.top), box.left)):
        if lines and abs(lines[-1].top - piece.top) < 1 and lines[-1].is_near(piece, 2):
            lines[-1] = bounding_box((lines[-1], piece))
        else:
            lines.append(piece)
    return [line for line in lines if line.width >= _SHORTEST_LINE]


def _area_between(upper: Rect, lower: Rect, runs: Sequence[WordRun]) -> RuledArea:
    box = bounding_box((upper, lower))
    with_margin = box.grown(1)
    return RuledArea(box, [run for run in runs if with_margin.covers(run.box)])


def _holds_cells(band: RuledArea) -> bool:
    rows = rows_of(band.runs)
    if not rows:
        # It is the gap in a double line.
        return band.box.height < 15
    # Two columns of text between a line at the head of the page and one at its foot are no table.
    prose_rows = [row for row in rows if sum(run.length > 30 for run in row) > 1]
    is_prose = len(rows) > 5 and len(prose_rows) > len(rows) / 3
    return len(rows[0]) > 1 and not is_prose and band.box.height < 30 * len(rows)


def _joined_table(bands: Sequence[RuledArea]) -> RuledArea | None:
    filled = [band for band in bands if band.runs]
    rows = [row for band in filled for row in rows_of(band.runs)]
    if len(bands) < 2 or sum(len(row) > 1 for row in rows) < 2:
        return None
    runs = dict.fromkeys(run for band in filled for run in band.runs)
    return RuledArea(bounding_box(band.box for band in filled), list(runs))
