"""Find a page's figures among its drawings, and take their labels out of its text."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from asl_ref.importers.boxes import Box, around
from asl_ref.importers.lines import FigureArea, Line
from asl_ref.importers.pages.labels import is_map_label, is_numbered_heading
from asl_ref.importers.pages.model import Body, Drawing, Page
from asl_ref.importers.pages.rows import Run, rows_of
from asl_ref.importers.pages.ruled_tables import ruled_tables
from asl_ref.importers.pages.tables import table_columns

# In points: the gap within a figure, and the least side of one. A bullet or a rule is smaller.
_GAP, _SMALLEST = 10, 13
# A page with more separate drawings than this is one picture, or a pattern.
_MOST_PIECES = 600
_EXAMPLE = re.compile(r"(?i)EX(?:AMPLE)? ?[0-9]?:")
_SENTENCE = re.compile(r" [a-z]+ \w+\.(?: [A-Z]|\Z)")
_IMPRINT = re.compile(r"©|www\.|https?://|(?i:copyright|all rights reserved)")


@dataclass
class _Cluster:
    """Drawings that touch, and the text on them."""

    box: Box
    plain: bool
    labels: list[Run] = field(default_factory=list)
    is_table: bool = False


def strip_ornaments(pages: Sequence[Page]) -> None:
    """Set aside logos, borders, backgrounds and watermarks: what stands on page after page."""

    def place(drawing: Drawing) -> tuple[int, ...]:
        return tuple(map(round, drawing.box))

    places = Counter(key for page in pages for key in set(map(place, page.drawings)))
    copies = Counter(
        key for page in pages for key in {(place(x), x.signature) for x in page.drawings}
    )
    for page in pages:
        sheet = Box(0, 0, page.width, page.height)
        kept: list[Drawing] = []
        inner = sheet.grown(-0.085 * min(page.width, page.height))
        for drawing in page.drawings:
            in_margin = not inner.covers(drawing.box.grown(0.5)) and places[place(drawing)] > 1
            everywhere = copies[place(drawing), drawing.signature] >= max(3, 0.4 * len(pages))
            (page.ornaments if everywhere or in_margin else kept).append(drawing)
        page.drawings = kept


def find_figures(page: Page, runs: list[Run], body: Body) -> tuple[list[FigureArea], list[Run]]:
    """The figures of a page, and the runs that are not their labels.

    A frame or a tint behind the text is no figure. A ruled table is one only if its columns
    cannot be told; else its runs are marked as cells.
    """
    if not page.drawings:
        return [], runs
    clusters = _clusters(page, runs, body)
    labels = {run for cluster in clusters for run in cluster.labels}
    areas = [
        FigureArea(
            page.number, each.box, _label_rows(each.labels), each.is_table or _is_table(each, body)
        )
        for each in sorted(clusters, key=lambda each: (each.box.top // 20, each.box.left))
    ]
    return areas, [run for run in runs if run not in labels]


def _clusters(page: Page, runs: list[Run], body: Body) -> list[_Cluster]:
    tables = [_Cluster(box, True, held, True) for box, held in ruled_tables(page.drawings, runs)]
    tables = [each for each in tables if not any(map(is_numbered_heading, each.labels))]
    cells = {run for table in tables for run in table.labels}
    runs = [run for run in runs if run not in cells]
    drawings = [
        x for x in page.drawings if not any(t.box.grown(3).covers(x.box.grown(0.5)) for t in tables)
    ]
    unclear = [table for table in tables if not _marks_cells(table)]
    return [*unclear, *_pictures(drawings, runs, page, body)]


def _pictures(
    drawings: Sequence[Drawing], runs: Sequence[Run], page: Page, body: Body
) -> list[_Cluster]:
    prose = _running_text(runs, body) if drawings else set()
    boxes = [run.box for run in runs if run in prose]
    headings = [run.box for run in runs if run in prose and is_numbered_heading(run)]
    drawn = [each for each in drawings if not _is_backdrop(each, boxes, page)]
    legible = [run.box for run in runs if run.main.size >= 0.72 * body.size]
    drawn = [each for each in drawn if not _is_highlight(each, legible)]
    clusters = _merged([_Cluster(each.box, each.plain) for each in drawn], boxes, headings)
    clusters = [each for each in clusters if min(each.box.width, each.box.height) >= _SMALLEST]
    loose = [run for run in runs if run not in prose]
    for cluster in clusters:
        cluster.labels = [run for run in loose if cluster.box.covers(run.box)]
        loose = [run for run in loose if not cluster.box.covers(run.box)]
    clusters = [x for x in clusters if not _is_banner(x, body)]
    clusters = [x for x in clusters if not (_is_table(x, body) and _marks_cells(x))]
    loose = [run for run in loose if _may_be_label(run, body)]
    for cluster in clusters:
        loose = _gather_labels(cluster, loose, boxes)
    return _merged(clusters, boxes, headings)


def _label_rows(labels: Iterable[Run]) -> tuple[str, ...]:
    rows = (" ".join(filter(None, (run.text for run in row))) for row in rows_of(labels))
    return tuple(filter(None, rows))


def _running_text(runs: Sequence[Run], body: Body) -> set[Run]:
    """Headings and long lines, and the rest of their paragraphs, which a picture may narrow."""
    legible = sorted((x for x in runs if x.main.size >= 0.72 * body.size), key=lambda x: x.main.y)
    found = {run for run in legible if _is_plainly_text(run, body)}
    for ordered in (legible, legible[::-1]):
        for place, run in enumerate(ordered):
            near = ordered[max(0, place - 24) : place]
            if run not in found and any(x in found and _are_neighbours(x, run) for x in near):
                found.add(run)
    return found


def _is_plainly_text(run: Run, body: Body) -> bool:
    if run.length >= body.long_line * (0.95 if body.is_type_of(run.main) else 1.6):
        return len(
            re.findall(r"[^\W\d]{2,}", run.text)
        ) > body.long_line / 8 or is_numbered_heading(run)
    return is_numbered_heading(run) or bool(_EXAMPLE.match(run.spans[0].text))


def _are_neighbours(one: Run, other: Run) -> bool:
    first, second = one.main, other.main
    if first.size != second.size or first.font.family != second.font.family:
        return False
    step, gap = abs(first.y - second.y), max(one.left - other.right, other.left - one.right)
    close = gap < 2.5 * first.size if step < 1 else gap < 0 and step < 1.45 * first.size
    return close and not (other.is_bold and is_map_label(other.text))


def _is_backdrop(drawing: Drawing, prose: Sequence[Box], page: Page) -> bool:
    box = drawing.box
    covered = sum(each.area for each in prose if box.covers(each)) if box.width > 30 else 0
    # Text may run into the empty corner of a picture.
    fills_page = box.area > 0.7 * page.width * page.height
    return bool(covered) and (drawing.plain or fills_page or covered > 0.12 * box.area)


def _is_highlight(drawing: Drawing, text: Sequence[Box]) -> bool:
    """Whether it is a tint behind some words, as living rules mark their changes."""
    box = drawing.box
    if not drawing.plain or box.height < 5:
        return False
    return sum(box.intersection(x).area for x in text if box.is_near(x, 0)) > 0.45 * box.area


def _swallows_text(one: Box, other: Box, prose: Sequence[Box]) -> bool:
    both = around((one, other))
    return any(both.covers(x) and not one.covers(x) and not other.covers(x) for x in prose)


def _are_of_two_rules(one: Box, other: Box, headings: Sequence[Box]) -> bool:
    """Whether one picture is under another, and a rule starts beside it."""
    upper, lower = sorted((one, other), key=lambda box: box.top)
    if lower.top < upper.bottom or min(upper.height, lower.height) < _SMALLEST:
        return False
    beside = (
        x for x in headings if x.is_near(lower, 20) or 0 < lower.left - x.left < lower.width * 2
    )
    return any(abs(each.top - lower.top) < 6 for each in beside)


def _merged(
    pieces: list[_Cluster], prose: Sequence[Box], headings: Sequence[Box]
) -> list[_Cluster]:
    """Join the pieces that nearly touch, but never round a line of the text."""

    def may_join(one: Box, other: Box) -> bool:
        if one.intersection(other) == other:
            return True
        return not (_swallows_text(one, other, prose) or _are_of_two_rules(one, other, headings))

    while True:
        joined: list[_Cluster] = []
        for piece in sorted(pieces, key=lambda each: -each.box.area):
            near = (x for x in joined if x.box.is_near(piece.box, _GAP) or joined[_MOST_PIECES:])
            host = next((x for x in near if may_join(x.box, piece.box)), None)
            if host:
                host.box, host.plain = around((host.box, piece.box)), host.plain and piece.plain
                host.labels += piece.labels
            elif not joined[_MOST_PIECES:]:
                joined.append(piece)
        if len(joined) == len(pieces):
            return joined
        pieces = joined


def _is_banner(cluster: _Cluster, body: Body) -> bool:
    """Whether it is only a strip behind a heading, or the box of a note."""
    rows = rows_of(cluster.labels)
    if not rows:
        return cluster.plain and cluster.box.width > 8 * cluster.box.height
    main = max(cluster.labels, key=lambda run: run.length)
    if (
        main.main.size >= 0.72 * body.size
        and _is_note(cluster, rows)
        and not _is_table(cluster, body)
    ):
        return True
    worded = re.search(r"[^\W\d]{3}", main.text) and main.main.size >= 0.9 * body.size
    low = cluster.box.height < (1.3 * len(rows) + 1.9) * main.main.size
    return bool(worded) and len(rows) <= 2 and low and cluster.box.width > 2 * cluster.box.height


def _is_note(cluster: _Cluster, rows: Sequence[Sequence[Run]]) -> bool:
    words = sum(len(re.findall(r"[a-z]{2,}", run.text)) for run in cluster.labels)
    filled = sum(run.box.area for run in cluster.labels) > 0.3 * cluster.box.area
    flush = all(len(row) == 1 and abs(row[0].left - rows[0][0].left) < 2 for row in rows)
    return (filled and words > 5) or (cluster.plain and flush and words > 2 and bool(rows[1:]))


def _is_table(cluster: _Cluster, body: Body) -> bool:
    legible = [run for run in cluster.labels if run.main.size >= 0.6 * body.size]
    rows = rows_of(legible)
    filled = sum(run.box.area for run in legible) > 0.08 * cluster.box.area
    return cluster.plain and filled and sum(len(row) > 1 for row in rows) >= max(3, len(rows) / 2)


def _marks_cells(cluster: _Cluster) -> bool:
    """Mark the runs of a ruled table as its cells, if its columns can be told."""
    if not table_columns(rows_of(cluster.labels)):
        return False
    for run in cluster.labels:
        run.table = cluster.box
    return True


def _may_be_label(run: Run, body: Body) -> bool:
    """Beside a figure, and not on it, words in the type of the text or of a heading are text."""
    span = run.main
    as_text = span.size > 0.93 * body.size and (span.font.bold or body.is_type_of(span))
    return not as_text or is_map_label(run.text)


def _gather_labels(cluster: _Cluster, loose: list[Run], prose: Sequence[Box]) -> list[Run]:
    """Give a figure the labels round it, and their neighbours in turn. The rest stay loose."""
    while True:
        left = []
        for run in loose:
            box = run.box
            if cluster.box.is_near(box, _GAP) and not _swallows_text(cluster.box, box, prose):
                cluster.box = around((cluster.box, box))
                cluster.labels.append(run)
            else:
                left.append(run)
        if len(left) == len(loose):
            return left
        loose = left


def is_decoration(figure: FigureArea, lines: Sequence[Line], pages: int) -> bool:
    """Whether a figure is the art of a cover, or the logo beside a publisher's name."""
    near = (line.text for line in lines if line.box and line.box.is_near(figure.box, 2 * _GAP))
    small = max(figure.box.width, figure.box.height) < 150
    if small and any(map(_IMPRINT.search, (*figure.labels, *near))):
        return True
    sentences = sum(bool(_SENTENCE.search(line.text)) for line in lines)
    return figure.page == 1 and pages > 2 and sentences < 2 and not figure.is_table


def anchor(figure: Box, lines: Sequence[Line], before_page: int) -> int:
    """The number of the line whose paragraph a figure follows.

    That is the line beside it, or the example right under it, or else the last that is read before.
    """
    placed = [(line, line.box) for line in lines if line.box]
    over = [(line, box) for line, box in placed if box.intersection(figure).width > 0]
    # What spans the columns says nothing of a figure within one.
    if own := [(line, box) for line, box in over if "wide" not in line.face]:
        over = [
            (x, box) for x, box in over if "wide" not in x.face or box.width < 1.5 * figure.width
        ]
    column = around([figure, *(box for _, box in own or over if box.is_near(figure, 30))]).grown(2)
    level = [(x, box) for x, box in placed if box.intersection(figure).height > 0.5 * box.height]
    if beside := [x.number for x, box in level if column.covers(box) or _is_indented(box, figure)]:
        return min(beside)
    under = ((line, box) for line, box in over if box.top >= figure.top)
    below, box = min(under, key=lambda each: each[1].top, default=(None, figure))
    if below and _EXAMPLE.match(below.text) and box.top - figure.bottom < 3 * below.size:
        return below.number
    if above := [(box.bottom, -box.left, x.number) for x, box in over if box.top < figure.top]:
        return max(above)[2]
    earlier = [line.number for line, box in placed if box.right < figure.left]
    return below.number - 1 if below else max(earlier, default=before_page)


def _is_indented(line: Box, figure: Box) -> bool:
    """Whether a line runs along a picture that is too narrow to fill a column."""
    gap = max(line.left - figure.right, figure.left - line.right)
    return 0 <= gap < 11 and figure.width < line.width
