"""Find the line whose paragraph a figure follows."""

from collections.abc import Sequence
from typing import NamedTuple

from asl_ref.importers.geometry import Rect, bounding_box
from asl_ref.importers.layout.model import EXAMPLE_LABEL
from asl_ref.importers.lines import Line


class _BoxedLine(NamedTuple):
    line: Line
    box: Rect


def anchor_line(figure: Rect, lines: Sequence[Line], last_before_page: int) -> int:
    """The number of the line that a figure follows, among the lines of its page.

    That is the line beside it, or the example right under it, or else the last that is read before.
    """
    boxed = [_BoxedLine(line, line.box) for line in lines if line.box]
    # The lines that are straight above the figure, or straight below it.
    stacked = [one for one in boxed if one.box.intersection(figure).width > 0]
    in_column = [one for one in stacked if not one.line.spans_columns]
    if in_column:
        # What spans the columns says nothing of a figure within one.
        widest = 1.5 * figure.width
        stacked = [one for one in stacked if not one.line.spans_columns or one.box.width < widest]
    neighbours = [box for _, box in in_column or stacked if box.is_near(figure, 30)]
    column = bounding_box([figure, *neighbours]).grown(2)
    beside = [line.number for line, box in boxed if _is_beside(box, figure, column)]
    if beside:
        return min(beside)
    lower = [one for one in stacked if one.box.top >= figure.top]
    below = min(lower, key=lambda one: one.box.top, default=None)
    if below and _is_example_of(below, figure):
        return below.line.number
    higher = [one for one in stacked if one.box.top < figure.top]
    if higher:
        above = max(higher, key=lambda one: (one.box.bottom, -one.box.left, one.line.number))
        return above.line.number
    if below:
        return below.line.number - 1
    to_the_left = [line.number for line, box in boxed if box.right < figure.left]
    return max(to_the_left, default=last_before_page)


def _is_beside(line: Rect, figure: Rect, column: Rect) -> bool:
    if line.intersection(figure).height <= 0.5 * line.height:
        return False
    gap = max(line.left - figure.right, figure.left - line.right)
    runs_along_small_picture = 0 <= gap < 11 and figure.width < line.width
    return column.covers(line) or runs_along_small_picture


def _is_example_of(below: _BoxedLine, figure: Rect) -> bool:
    is_right_under = below.box.top - figure.bottom < 3 * below.line.size
    return is_right_under and bool(EXAMPLE_LABEL.match(below.line.text))
