"""Turn a document's figures into blocks, and hand each to the line that it follows."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from asl_ref.importers.lines import Advance, Document, Line
from asl_ref.library.entries import Block, Figure, Table
from asl_ref.library.pictures import picture_name


class IllustratedLines(NamedTuple):
    """Lines that hold their figures."""

    lines: list[Line]
    # The file of each picture, by its name.
    pictures: dict[str, bytes]
    # The labels of the figures that were left out.
    unused_labels: list[str]


def attach_figures(
    lines: Sequence[Line], document: Document, advance: Advance, *, with_pictures: bool
) -> IllustratedLines:
    """Give each figure to its line. Without pictures, only tables stay, as their rows of words."""
    if with_pictures and document.figures and document.cut_figures:
        pictures = document.cut_figures(advance)
    else:
        pictures = [None] * len(document.figures)
    # Insets have been moved, so the lines are not quite in the order of their numbers.
    indexes = sorted(range(len(lines)), key=lambda index: lines[index].number)
    numbers = [lines[index].number for index in indexes]
    result = IllustratedLines(list(lines), {}, [])
    for area, picture in zip(document.figures, pictures, strict=True):
        block: Block | None = None
        if picture:
            name = picture_name(picture.data)
            result.pictures[name] = picture.data
            block = Figure(name, area.page, picture.width, picture.height, " ".join(area.labels))
        elif area.is_table:
            block = Table("", (), tuple((row,) for row in area.labels))
        lines_before = bisect_right(numbers, area.anchor)
        if block and lines_before:
            index = indexes[lines_before - 1]
            line = result.lines[index]
            result.lines[index] = line._replace(figures=(*line.figures, block))
        else:
            result.unused_labels.extend(area.labels)
    return result
