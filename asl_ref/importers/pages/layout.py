"""From pages of placed text to lines in reading order, and the figures among them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from asl_ref.importers.boxes import Box, around
from asl_ref.importers.lines import BULLETS, Advance, Document, FigureArea, Line, ends_sentence
from asl_ref.importers.pages import tables
from asl_ref.importers.pages.columns import column_edges, in_reading_order, regions
from asl_ref.importers.pages.figures import anchor, find_figures, is_decoration, strip_ornaments
from asl_ref.importers.pages.floats import settled
from asl_ref.importers.pages.labels import Column, Row
from asl_ref.importers.pages.margins import strip_margins, strip_watermarks
from asl_ref.importers.pages.model import Body, Page, Span
from asl_ref.importers.pages.rows import commonest, runs_of, written

# Some parts of a book are named only in their running head.
_PART = re.compile(r"(?i)\b(?:index|glossary|asop|advanced sequence of play)\b")
# The edges of the columns, by a page's width and whether its number is odd.
_UsualEdges = dict[tuple[int, int], list[float]]


def lay_out(pages: Sequence[Page], advance: Advance = lambda done, total: None) -> Document:
    """The text of pages, without running heads, folios, watermarks and the labels of figures.

    A page with "Rules" at its head, "1.1 Roll one" at the foot of its first column and "die." at
    the top of its second gives the lines "1.1 Roll one" and "die.", and sets "Rules" aside.
    """
    set_aside = _clean(pages)
    body, usual = _measure(pages)
    lines: list[Line] = []
    figures: list[FigureArea] = []
    empty, part = [], None
    for done, page in enumerate(pages, 1):
        edges = usual.get((round(page.width), page.number % 2), [])
        found, areas = _page_lines(page, body, edges, set_aside["left out"])
        named = _PART.search(page.running_head)
        if found and named and not part:
            found.insert(
                0, Line(named[0].upper(), 0, True, page.number, page.folio, rank=body.size)
            )
        part = named if found else part
        empty += [] if found or areas else [page.number]
        decorations = [each for each in areas if is_decoration(each, found, len(pages))]
        set_aside["furniture"] += [text for each in decorations for text in each.labels]
        found = [line._replace(number=len(lines) + n) for n, line in enumerate(found, 1)]
        areas = [each for each in areas if each not in decorations]
        figures += [each._replace(anchor=anchor(each.box, found, len(lines))) for each in areas]
        lines += found
        page.spans, page.drawings = [], []
        advance(done, len(pages))
    lines = settled(list(_with_paragraphs(lines)), set_aside["left out"])
    damaged = tuple(page.number for page in pages if page.damaged)
    return Document(lines, True, tuple(empty), damaged, set_aside=set_aside, figures=(*figures,))


def _clean(pages: Sequence[Page]) -> dict[str, list[str]]:
    """Take out what is on page after page, and give all text that will be in no line."""
    spans = [span for page in pages for span in page.spans]
    size = commonest(((span.size, len(span.text)) for span in spans), 10)
    strip_watermarks(pages, max((x for x in spans if x.size == size), key=lambda x: len(x.text)))
    strip_margins(pages)
    strip_ornaments(pages)
    turned = Counter(text for page in pages for text in set(page.turned_text))
    set_aside: dict[str, list[str]] = {"furniture": [], "struck": [], "left out": []}
    for page in pages:
        set_aside["furniture"] += [
            *(run.text for run in runs_of(page.furniture)),
            *page.unseen_text,
        ]
        set_aside["struck"] += [span.text for span in page.spans if span.struck]
        for text in page.turned_text:
            repeated = turned[text] >= max(2, 0.4 * len(pages))
            set_aside["furniture" if repeated else "left out"].append(text)
    return set_aside


def _measure(pages: Sequence[Page]) -> tuple[Body, _UsualEdges]:
    """The type of the text, and the usual columns of left and right pages of each width."""
    sizes: list[tuple[float, int]] = []
    leadings: Counter[float] = Counter()
    families: Counter[str] = Counter()
    edges: dict[tuple[int, int], Counter[tuple[float, ...]]] = {}
    sample = [(page, runs_of(page.spans)) for page in pages[:: 1 + len(pages) // 120 * 2]]
    usual_length = commonest(
        ((x.length // 5 * 5, x.length) for _, runs in sample for x in runs), 50
    )
    long_line = int(min(25, max(12, 0.7 * usual_length)))
    for page, runs in sample:
        layout = edges.setdefault((round(page.width), page.number % 2), Counter())
        layout[tuple(column_edges(runs, (), long_line))] += 1
        full = [run.main._replace(left=run.left) for run in runs if run.length > long_line]
        sizes += [(run.main.size, run.length) for run in runs if run.length > long_line or not full]
        full = full or [run.main for run in runs]
        families.update(span.font.family for span in full)
        leadings.update(_leadings(full))
    common = frozenset(each for each, count in families.items() if count > families.total() / 20)
    usual = {key: list(counts.most_common(1)[0][0]) for key, counts in edges.items()}
    for (width, side), found in list(usual.items()):
        usual[width, 1 - side] = usual.get((width, 1 - side)) or found
    # Where most paragraphs are one line long, the commonest step is that between paragraphs.
    often = [step for step, count in leadings.items() if count > leadings.total() / 6]
    return Body(commonest(sizes, 10), common, min(often, default=1.2), long_line), usual


def _leadings(lines: Sequence[Span]) -> Iterator[float]:
    ordered = sorted(lines, key=lambda span: (round(span.left / 20), span.y))
    steps = ((lower.y - upper.y) / upper.size for upper, lower in pairwise(ordered))
    return (round(step, 2) for step in steps if 0.9 < step < 2.5)


def _page_lines(
    page: Page, body: Body, usual: Sequence[float], labels: list[str]
) -> tuple[list[Line], list[FigureArea]]:
    figures, runs = find_figures(page, runs_of(page.spans), body)
    boxes = [figure.box for figure in figures]
    columns = [
        (region, Column(region.runs, body, boxes if page.shows_drawings else None))
        for region in regions(runs, column_edges(runs, usual, body.long_line), boxes)
    ]
    widths = [each.right - each.left for region, each in columns if region.column is not None]
    parts = []
    for region, column in columns:
        shape = "wide" if region.column is None or page.width > page.height else ""
        if not shape and column.rows[2:] and _is_sidebar(column, max(widths)):
            shape = "narrow"
        labels += [run.text for run in column.labels]
        cells, pictured = _tables(column.rows, page)
        figures += pictured
        parts.append((region, list(_lines(column, page, shape, cells))))
    return in_reading_order(parts), figures


def _is_sidebar(column: Column, widest: float) -> bool:
    narrow = around(run.box for row in column.rows for run in row.runs).width < 0.55 * widest
    return narrow and not column.figures


def _tables(rows: Sequence[Row], page: Page) -> tuple[dict[int, tuple[str, ...]], list[FigureArea]]:
    """The cells of each row of a table, and a figure for each table whose columns are unclear."""
    cells, figures = {}, []
    for places in tables.tables(rows):
        runs = [rows[place].runs for place in places]
        starts = tables.table_columns(runs)
        cells.update({place: tables.cells(rows[place], starts) for place in places})
        if not starts and sum(len(row) > 1 for row in runs) > 2:
            figures.append(FigureArea(page.number, around(run.box for row in runs for run in row)))
    return cells, figures


def _lines(
    column: Column, page: Page, shape: str, cells: dict[int, tuple[str, ...]]
) -> Iterator[Line]:
    rows, body = column.rows, column.body
    above = None
    for place, row in enumerate(rows):
        spans = [span for run in row.runs for span in run.spans]
        text, bold, marks = written(spans, row.main.main)
        apart, above = above is not None and _is_set_apart(above, row, body), row
        if not text:
            continue
        larger = row.size > 1.1 * body.size and (bold or row.size > 1.25 * body.size)
        top = row.y - 0.75 * row.size
        yield Line(
            text,
            0,
            after_blank=apart,
            page=page.number,
            folio=page.folio,
            bold=bold,
            rank=row.size if larger else 0,
            face=f"{row.size:4.1f}{shape}{_style(spans, body)}",
            marks=marks,
            cells=cells.get(place, ()),
            stops_short=_stops_short(row, rows[place + 1 : place + 2], column),
            box=Box(row.runs[0].left, top, row.runs[-1].right, top + 0.95 * row.size),
            size=row.size,
        )


def _style(spans: Sequence[Span], body: Body) -> str:
    """What sets a line's type apart from the text's. A bold "EX:" does not count."""
    words = [x for x in spans if not x.font.bold and any(map(str.isalpha, x.text))] or spans
    slant = " italic" * all(span.font.italic for span in words)
    return slant + " other" * all(span.font.family not in body.families for span in words)


def _stops_short(row: Row, below: list[Row], column: Column) -> bool:
    """Whether a line leaves more room than wrapping would have."""
    right = column.right_at(row.runs[-1])
    room = (right - row.runs[-1].right) / row.size
    if column.justified and right == column.right:
        return room > 0.8
    word = below[0].runs[0].spans[0].text.split()[0] if below else "a long word"
    return room > 0.6 * len(word) + 1.5


def _is_set_apart(above: Row, row: Row, body: Body) -> bool:
    """Whether a gap, an indent or a change of size parts a line from the one above."""
    size = max(row.size, above.size)
    if row.y - above.y > (body.leading + 0.17) * size or abs(row.size - above.size) > 0.6:
        return True
    indent = row.runs[0].left - above.runs[0].left
    return 0.7 * size < indent < 3 * size and ends_sentence(above.runs[-1].text)


def _with_paragraphs(lines: list[Line]) -> Iterator[Line]:
    """Mark the paragraphs that no gap shows, as at the top of a column."""
    yield from lines[:1]
    for before, line in pairwise(lines):
        opens = not line.after_blank and not line.text[0].islower() and _opens(before, line)
        yield line._replace(after_blank=True) if opens else line


def _opens(before: Line, line: Line) -> bool:
    finished = ends_sentence(before.text) or before.text.endswith(":")
    all_bold = before.bold == len(before.text)
    signed = line.bold or line.size != before.size or line.text.startswith("EX:")
    return bool(
        (finished and (before.stops_short or (signed and not all_bold)))
        or (before.stops_short and bool(line.bold) != all_bold)
        or line.rank != before.rank
        or line.text[0] in BULLETS[2:]
    )
