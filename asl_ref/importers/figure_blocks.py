"""Turn a document's figures into blocks, and hand each to the line that it follows."""

from bisect import bisect_right
from collections.abc import Sequence

from asl_ref.importers.lines import Advance, Document, FigureArea, Line
from asl_ref.library.entries import Block, Figure, Table
from asl_ref.library.pictures import picture_name


def with_figures(
    lines: Sequence[Line], document: Document, advance: Advance, *, cut: bool
) -> tuple[list[Line], dict[str, bytes], list[str]]:
    """The lines with their figures, the pictures by name, and the labels that go unused.

    If no pictures are `cut`, a table that would have been one keeps its words, row by row.
    """
    cutter = document.cut_figures if cut and document.figures else None
    pictures = cutter(advance) if cutter else [None] * len(document.figures)
    # Floats have moved, so the lines are not quite in the order of their numbers.
    places = sorted(range(len(lines)), key=lambda place: lines[place].number)
    numbers = [lines[place].number for place in places]
    result, files = list(lines), {}
    unused: list[str] = []
    for area, picture in zip(document.figures, pictures, strict=True):
        block: Block | None = _as_table(area)
        if picture:
            files[name := picture_name(picture.data)] = picture.data
            block = Figure(name, area.page, picture.width, picture.height, " ".join(area.labels))
        if block and (before := bisect_right(numbers, area.anchor)):
            line = result[places[before - 1]]
            result[places[before - 1]] = line._replace(figures=(*line.figures, block))
        else:
            unused += area.labels
    return result, files, unused


def _as_table(area: FigureArea) -> Table | None:
    return Table("", (), tuple((row,) for row in area.labels)) if area.is_table else None
