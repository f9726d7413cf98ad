"""Read a PDF as a stream of lines, in reading order."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from asl_ref.errors import AslRefError
from asl_ref.importers.lines import BULLETS, Document, Line, ends_sentence
from asl_ref.importers.pdf.columns import column_edges, in_reading_order, regions
from asl_ref.importers.pdf.floats import settled
from asl_ref.importers.pdf.labels import Body, Column, Row
from asl_ref.importers.pdf.margins import strip_margins, strip_watermarks
from asl_ref.importers.pdf.rows import commonest, runs_of, written
from asl_ref.importers.pdf.spans import Page, Span, read_pages

# Some parts of a book are named only in their running head.
_PART = re.compile(r"(?i)\b(?:index|glossary|asop|advanced sequence of play)\b")


def read_pdf(data: bytes, name: str, advance: Callable[[int, int], None]) -> Document:
    """The text of a PDF, without running heads, folios, watermarks and the labels of figures."""
    pages = read_pages(data, name, advance)
    spans = [span for page in pages for span in page.spans]
    _check_text(pages, spans, name)
    size = commonest(((span.size, len(span.text)) for span in spans), 10)
    sample = max((span for span in spans if span.size == size), key=lambda span: len(span.text))
    del spans
    strip_watermarks(pages, sample)
    strip_margins(pages)
    body, usual = _measure(pages)
    lines: list[Line] = []
    empty, part = [], None
    for page in pages:
        found = _page_lines(page, body, usual.get((round(page.width), page.number % 2), []))
        named = _PART.search(page.running_head)
        if found and named and not part:
            found.insert(0, Line(named[0].upper(), 0, True, page.number, page.folio, rank=size))
        part = named if found else part
        empty += [] if found else [page.number]
        lines += [line._replace(number=len(lines) + n) for n, line in enumerate(found, 1)]
        page.spans = []
    if sum(len(line.text) for line in lines) < 20 * len(pages) and 2 * len(empty) > len(pages):
        raise _scanned(name)
    damaged = tuple(page.number for page in pages if page.damaged)
    return Document(settled(list(_with_paragraphs(lines))), True, tuple(empty), damaged)


def _scanned(name: str) -> AslRefError:
    return AslRefError(
        f"{name} has no text to read: its pages are scanned pictures, or blank. Run it through "
        "text recognition (OCR), such as OCRmyPDF or Acrobat's, and import the result."
    )


def _check_text(pages: Sequence[Page], spans: Sequence[Span], name: str) -> None:
    if all(page.damaged for page in pages):
        raise AslRefError(f"{name} is a damaged PDF: no page can be read. Download it again.")
    if not spans:
        raise _scanned(name)
    sample = "".join(span.text for span in spans[:: 1 + len(spans) // 2000])
    if len(re.findall("[\0-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]", sample)) > len(sample) / 5:
        raise AslRefError(
            f"{name} has fonts that do not say which letters they draw, so its text is garbled. "
            "Run it through text recognition (OCR), such as OCRmyPDF, and import the result."
        )


def _measure(pages: Sequence[Page]) -> tuple[Body, dict[tuple[int, int], list[float]]]:
    """The type of the text, and the usual columns of left and right pages of each width."""
    sizes: list[tuple[float, int]] = []
    leadings: list[tuple[float, int]] = []
    families: Counter[str] = Counter()
    edges: dict[tuple[int, int], Counter[tuple[float, ...]]] = {}
    for page in pages[:: 1 + len(pages) // 120 * 2]:
        runs = runs_of(page.spans)
        layout = edges.setdefault((round(page.width), page.number % 2), Counter())
        layout[tuple(column_edges(runs))] += 1
        full = [run for run in runs if run.length > 25] or runs
        sizes += [(run.main.size, run.length) for run in full]
        families.update(run.main.font.family for run in full)
        ordered = sorted(full, key=lambda run: (round(run.left / 20), run.main.y))
        steps = (
            (lower.main.y - upper.main.y) / upper.main.size for upper, lower in pairwise(ordered)
        )
        leadings += [(round(step, 2), 1) for step in steps if 0.9 < step < 2.5]
    common = frozenset(each for each, count in families.items() if count > families.total() / 20)
    usual = {key: list(counts.most_common(1)[0][0]) for key, counts in edges.items()}
    for (width, side), found in list(usual.items()):
        usual[width, 1 - side] = usual.get((width, 1 - side)) or found
    # Where most paragraphs are one line long, the commonest step is that between paragraphs.
    often = [step for step, count in Counter(leadings).items() if count > len(leadings) / 6]
    return Body(commonest(sizes, 10), common, min(often, default=(1.2, 1))[0]), usual


def _page_lines(page: Page, body: Body, usual: Sequence[float]) -> list[Line]:
    runs = runs_of(page.spans)
    parts = []
    for region in regions(runs, column_edges(runs, usual)):
        shape = "wide" if region.column is None or page.width > page.height else ""
        parts.append((region, list(_lines(Column(region.runs, body), page, shape))))
    return in_reading_order(parts)


def _lines(column: Column, page: Page, shape: str) -> Iterator[Line]:
    rows, body = column.rows, column.body
    for place, row in enumerate(rows):
        spans = [span for run in row.runs for span in run.spans]
        text, bold, marks = written(spans, row.main.main)
        if not text:
            continue
        larger = row.size > 1.1 * body.size and (bold or row.size > 1.25 * body.size)
        yield Line(
            text,
            0,
            after_blank=place > 0 and _is_set_apart(rows[place - 1], row, body),
            page=page.number,
            folio=page.folio,
            bold=bold,
            rank=row.size if larger else 0,
            face=f"{row.size:.1f}{shape}{'i' * all(span.font.italic for span in spans)}",
            marks=marks,
            cells=tuple(run.text for run in row.runs) if row.is_table else (),
            stops_short=_stops_short(row, rows[place + 1 : place + 2], column),
        )


def _stops_short(row: Row, below: list[Row], column: Column) -> bool:
    """Whether a line leaves more room than wrapping would have."""
    room = (column.right - row.runs[-1].right) / row.size
    if column.justified:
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
        if not line.after_blank and not line.text[0].islower():
            finished = ends_sentence(before.text) or before.text.endswith(":")
            all_bold = before.bold == len(before.text)
            signed = line.bold or line.face[:4] != before.face[:4] or line.text.startswith("EX:")
            if (
                (finished and (before.stops_short or (signed and not all_bold)))
                or (before.stops_short and bool(line.bold) != all_bold)
                or line.rank != before.rank
                or line.text[0] in BULLETS[2:]
            ):
                line = line._replace(after_blank=True)
        yield line
