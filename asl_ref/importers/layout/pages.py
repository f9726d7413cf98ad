"""From pages of placed text to lines in reading order, and the figures among them."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from asl_ref.importers.geometry import Rect, bounding_box
from asl_ref.importers.house_style import HouseStyle
from asl_ref.importers.layout import tables
from asl_ref.importers.layout.anchors import anchor_line
from asl_ref.importers.layout.body_type import UsualColumns, measure_body, sample_pages
from asl_ref.importers.layout.column_text import ColumnText, TextRow
from asl_ref.importers.layout.columns import (
    RegionLines,
    column_edges,
    find_regions,
    in_reading_order,
)
from asl_ref.importers.layout.figures import find_figures, is_decoration
from asl_ref.importers.layout.insets import move_insets
from asl_ref.importers.layout.margins import strip_page_furniture
from asl_ref.importers.layout.model import BodyType, PlacedPage, TextSpan
from asl_ref.importers.layout.runs import line_text, runs_of
from asl_ref.importers.lines import BULLETS, Advance, Document, FigureArea, Line, ends_sentence

# A wrapped line may happen to start with a hyphen or a star, but never with one of these.
_SURE_BULLETS = BULLETS.replace("-", "").replace("*", "")


class _PageContent(NamedTuple):
    lines: list[Line]
    figures: list[FigureArea]
    # Words that are no text, and yet are on no figure that was found.
    stray_labels: list[str]


def lay_out(
    pages: Sequence[PlacedPage], style: HouseStyle, advance: Advance = lambda done, total: None
) -> Document:
    """The text of pages, without running heads, folios, watermarks and the labels of figures.

    A page with "Rules" at its head, "1.1 Roll one" at the foot of its first column and "die." at
    the top of its second gives the lines "1.1 Roll one" and "die.", and sets "Rules" aside.
    """
    set_aside = strip_page_furniture(pages)
    sample = sample_pages(pages)
    body = measure_body(sample, style)
    usual_columns = UsualColumns(sample, body.long_line)
    lines: list[Line] = []
    figures: list[FigureArea] = []
    empty_pages = []
    in_named_part = False
    for done, page in enumerate(pages, 1):
        page_lines, areas, stray_labels = _read_page(page, body, usual_columns.edges(page))
        set_aside["left out"] += stray_labels
        if page_lines:
            part_title = _part_title(page, body)
            if part_title and not in_named_part:
                page_lines.insert(0, part_title)
            in_named_part = bool(part_title)
        elif not areas:
            empty_pages.append(page.number)
        page_lines = [line._replace(number=n) for n, line in enumerate(page_lines, len(lines) + 1)]
        for area in areas:
            if is_decoration(area, page_lines, len(pages)):
                set_aside["furniture"] += area.labels
            else:
                figures.append(area._replace(anchor=anchor_line(area.box, page_lines, len(lines))))
        lines += page_lines
        # This frees their memory.
        page.spans, page.drawings = [], []
        advance(done, len(pages))
    return Document(
        move_insets(_mark_paragraphs(lines), set_aside["left out"]),
        wrapped=True,
        empty_pages=tuple(empty_pages),
        damaged_pages=tuple(page.number for page in pages if page.damaged),
        set_aside=set_aside,
        figures=tuple(figures),
    )


def _part_title(page: PlacedPage, body: BodyType) -> Line | None:
    """Some parts of a book are named only in their running head, which so becomes a heading."""
    name = re.search(rf"(?i)\b(?:index|glossary|{body.style.steps_names})\b", page.running_head)
    if not name:
        return None
    title = name[0].upper()
    return Line(title, 0, after_blank=True, page=page.number, folio=page.folio, rank=body.size)


def _read_page(page: PlacedPage, body: BodyType, usual_edges: Sequence[float]) -> _PageContent:
    figures, runs = find_figures(page, runs_of(page.spans), body)
    boxes = [figure.box for figure in figures]
    regions = find_regions(runs, column_edges(runs, usual_edges, body.long_line), boxes)
    known_boxes = boxes if page.shows_drawings else None
    columns = [(region, ColumnText(region.runs, body, known_boxes)) for region in regions]
    widths = [text.right - text.left for region, text in columns if region.column is not None]
    parts = []
    stray_labels = []
    for region, column in columns:
        shape = ""
        if region.column is None or page.width > page.height:
            shape = "wide"
        elif _is_sidebar(column, max(widths)):
            shape = "narrow"
        stray_labels += [run.text for run in column.labels]
        cells_by_row, unclear_tables = tables.find_tables(column.rows)
        figures += [FigureArea(page.number, box) for box in unclear_tables]
        parts.append(RegionLines(region, list(_lines(column, page, shape, cells_by_row))))
    return _PageContent(in_reading_order(parts), figures, stray_labels)


def _is_sidebar(column: ColumnText, widest: float) -> bool:
    if len(column.rows) < 3 or column.figures:
        return False
    return bounding_box(run.box for row in column.rows for run in row.runs).width < 0.55 * widest


def _lines(
    column: ColumnText, page: PlacedPage, shape: str, cells_by_row: dict[int, tuple[str, ...]]
) -> Iterator[Line]:
    rows, body = column.rows, column.body
    for index, row in enumerate(rows):
        spans = [span for run in row.runs for span in run.spans]
        text, bold, marks = line_text(spans, row.main.main)
        if not text:
            continue
        is_heading = row.size > (1.1 if bold else 1.25) * body.size
        top = row.y - 0.75 * row.size
        below = rows[index + 1] if index + 1 < len(rows) else None
        yield Line(
            text,
            number=0,
            after_blank=index > 0 and _is_set_apart(rows[index - 1], row, body),
            page=page.number,
            folio=page.folio,
            bold=bold,
            rank=row.size if is_heading else 0,
            face=_face(spans, row.size, shape, body),
            marks=marks,
            cells=cells_by_row.get(index, ()),
            stops_short=_stops_short(row, below, column),
            box=Rect(row.runs[0].left, top, row.runs[-1].right, top + 0.95 * row.size),
            size=row.size,
        )


def _face(spans: Sequence[TextSpan], size: float, shape: str, body: BodyType) -> str:
    """A name for the way in which a line is set, such as " 8.0wide italic". Bold does not count."""
    plain = [span for span in spans if not span.font.bold and any(map(str.isalpha, span.text))]
    fonts = [span.font for span in plain or spans]
    face = f"{size:4.1f}{shape}"
    if all(font.italic for font in fonts):
        face += " italic"
    if all(font.family not in body.families for font in fonts):
        face += " other"
    return face


def _stops_short(row: TextRow, below: TextRow | None, column: ColumnText) -> bool:
    """Whether a line leaves more room than wrapping would have."""
    right = column.right_margin_at(row.runs[-1])
    room = (right - row.runs[-1].right) / row.size
    if column.justified and right == column.right:
        return room > 0.8
    next_word_length = len(below.runs[0].spans[0].text.split()[0]) if below else 11
    return room > 0.6 * next_word_length + 1.5


def _is_set_apart(above: TextRow, row: TextRow, body: BodyType) -> bool:
    """Whether a gap, an indent or a change of size parts a line from the one above."""
    size = max(row.size, above.size)
    if row.y - above.y > (body.leading + 0.17) * size or abs(row.size - above.size) > 0.6:
        return True
    indent = row.runs[0].left - above.runs[0].left
    return 0.7 * size < indent < 3 * size and ends_sentence(above.runs[-1].text)


def _mark_paragraphs(lines: list[Line]) -> list[Line]:
    """Mark the paragraphs that no gap shows, as at the top of a column."""
    marked = lines[:1]
    for previous, line in pairwise(lines):
        opens = not line.after_blank and _opens_paragraph(previous, line)
        marked.append(line._replace(after_blank=True) if opens else line)
    return marked


def _opens_paragraph(previous: Line, line: Line) -> bool:
    if line.text[0].islower():
        return False
    if line.rank != previous.rank or line.text[0] in _SURE_BULLETS:
        return True
    finished = ends_sentence(previous.text) or previous.text.endswith(":")
    if previous.stops_short:
        return finished or bool(line.bold) != previous.is_all_bold
    looks_new = bool(line.bold) or line.size != previous.size or line.text.startswith("EX:")
    return finished and looks_new and not previous.is_all_bold
