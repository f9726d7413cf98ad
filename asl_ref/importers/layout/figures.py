"""Find a page's figures among its drawings, and take their labels out of its text."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from asl_ref.importers.geometry import Rect, bounding_box
from asl_ref.importers.layout.column_text import is_numbered_heading
from asl_ref.importers.layout.model import EXAMPLE_LABEL, BodyType, Drawing, PlacedPage
from asl_ref.importers.layout.ruled_tables import ruled_tables
from asl_ref.importers.layout.runs import WordRun, rows_of
from asl_ref.importers.layout.tables import column_starts
from asl_ref.importers.lines import FigureArea, Line

# The widest gap within a figure, in points.
_GAP = 10
# The shortest side of a figure, in points. A bullet or a ruled line is smaller.
_SMALLEST_FIGURE = 13
# A page with more separate drawings than this is one picture, or a pattern.
_MOST_CLUSTERS = 600
# A line's neighbours are among so many runs before it or after it.
_NEIGHBOURS = 24
_SENTENCE = re.compile(r" [a-z]+ \w+\.(?: [A-Z]|\Z)")
_IMPRINT = re.compile(r"©|www\.|https?://|(?i:copyright|all rights reserved)")


@dataclass
class _Cluster:
    """Drawings that touch, and the text on them."""

    box: Rect
    # Whether it is all straight lines and rectangles.
    plain: bool
    labels: list[WordRun] = field(default_factory=list)
    is_table: bool = False


def find_figures(
    page: PlacedPage, runs: list[WordRun], body: BodyType
) -> tuple[list[FigureArea], list[WordRun]]:
    """The figures of a page, and the runs that are not their labels.

    A frame or a tint behind the text is no figure. A ruled table is one only if its columns
    cannot be told; else its runs are marked as cells.
    """
    if not page.drawings:
        return [], runs
    clusters = _figure_clusters(page, runs, body)
    clusters.sort(key=lambda cluster: (cluster.box.top // 20, cluster.box.left))
    figures = []
    for cluster in clusters:
        is_table = cluster.is_table or _looks_like_table(cluster, body)
        figures.append(FigureArea(page.number, cluster.box, _row_texts(cluster.labels), is_table))
    labels = {run for cluster in clusters for run in cluster.labels}
    return figures, [run for run in runs if run not in labels]


def _row_texts(labels: Iterable[WordRun]) -> tuple[str, ...]:
    rows = [" ".join(run.text for run in row if run.text) for row in rows_of(labels)]
    return tuple(filter(None, rows))


def _figure_clusters(page: PlacedPage, runs: list[WordRun], body: BodyType) -> list[_Cluster]:
    drawings = page.drawings
    all_cells: set[WordRun] = set()
    unclear_tables = []
    for box, cells in ruled_tables(page.drawings, runs):
        if any(map(is_numbered_heading, cells)):
            continue
        all_cells.update(cells)
        drawings = [one for one in drawings if not box.grown(3).covers(one.box.grown(0.5))]
        table = _Cluster(box, plain=True, labels=cells, is_table=True)
        if not _mark_as_cells(table):
            unclear_tables.append(table)
    if not drawings:
        return unclear_tables
    other_runs = [run for run in runs if run not in all_cells]
    return [*unclear_tables, *_picture_clusters(drawings, other_runs, page, body)]


def _picture_clusters(
    drawings: Sequence[Drawing], runs: Sequence[WordRun], page: PlacedPage, body: BodyType
) -> list[_Cluster]:
    legible = [run for run in runs if body.is_legible(run.size)]
    prose_runs = _running_text(legible, body)
    prose = [run.box for run in runs if run in prose_runs]
    headings = [run.box for run in runs if run in prose_runs and is_numbered_heading(run)]
    legible_boxes = [run.box for run in legible]
    pieces = [
        _Cluster(drawing.box, drawing.plain)
        for drawing in drawings
        if not _is_backdrop(drawing, prose, page) and not _is_highlight(drawing, legible_boxes)
    ]
    loose = [run for run in runs if run not in prose_runs]
    pictures = []
    for cluster in _merge_clusters(pieces, prose, headings):
        if cluster.box.shorter_side < _SMALLEST_FIGURE:
            continue
        cluster.labels = [run for run in loose if cluster.box.covers(run.box)]
        loose = [run for run in loose if run not in cluster.labels]
        if _is_banner(cluster, body):
            continue
        if not (_looks_like_table(cluster, body) and _mark_as_cells(cluster)):
            pictures.append(cluster)
    loose = [run for run in loose if _may_be_label(run, body)]
    for picture in pictures:
        loose = _gather_labels(picture, loose, prose)
    return _merge_clusters(pictures, prose, headings)


def _running_text(runs: Sequence[WordRun], body: BodyType) -> set[WordRun]:
    """Headings and long lines, and the rest of their paragraphs, which a picture may narrow."""
    downward = sorted(runs, key=lambda run: run.y)
    text = {run for run in runs if _is_plainly_text(run, body)}
    for ordered in (downward, downward[::-1]):
        for index, run in enumerate(ordered):
            if run in text or (run.is_bold and body.style.is_map_label(run.text)):
                continue
            earlier = ordered[max(0, index - _NEIGHBOURS) : index]
            if any(other in text and _are_neighbours(other, run) for other in earlier):
                text.add(run)
    return text


def _is_plainly_text(run: WordRun, body: BodyType) -> bool:
    if is_numbered_heading(run):
        return True
    long_line = body.long_line * (0.95 if body.is_type_of(run.main) else 1.6)
    if run.length < long_line:
        return bool(EXAMPLE_LABEL.match(run.spans[0].text))
    return len(re.findall(r"[^\W\d]{2,}", run.text)) > body.long_line / 8


def _are_neighbours(run: WordRun, other: WordRun) -> bool:
    """Whether two runs in one type follow each other on a line, or stand one under the other."""
    if run.size != other.size or run.family != other.family:
        return False
    step = abs(run.y - other.y)
    gap = max(run.left - other.right, other.left - run.right)
    if step < 1:
        return gap < 2.5 * run.size
    return gap < 0 and step < 1.45 * run.size


def _is_backdrop(drawing: Drawing, prose: Sequence[Rect], page: PlacedPage) -> bool:
    """Whether a drawing lies behind the text. Text may run into a picture's empty corner."""
    box = drawing.box
    if box.width <= 30:
        return False
    covered = sum(line.area for line in prose if box.covers(line))
    return bool(covered) and (drawing.plain or page.is_filled_by(box) or covered > 0.12 * box.area)


def _is_highlight(drawing: Drawing, text: Sequence[Rect]) -> bool:
    """Whether it is a tint behind some words, as living rules mark their changes."""
    box = drawing.box
    if not drawing.plain or box.height < 5:
        return False
    covered = sum(box.intersection(words).area for words in text if box.is_near(words, 0))
    return covered > 0.45 * box.area


def _would_cover_text(box: Rect, other: Rect, prose: Sequence[Rect]) -> bool:
    """Whether two boxes together would hold a line of the text that neither holds alone."""
    both = bounding_box((box, other))
    return any(both.covers(line) and not (box.covers(line) or other.covers(line)) for line in prose)


def _are_of_two_rules(box: Rect, other: Rect, headings: Sequence[Rect]) -> bool:
    """Whether one picture is under another, and a rule starts beside it."""
    upper, lower = sorted((box, other), key=lambda picture: picture.top)
    if lower.top < upper.bottom or min(upper.height, lower.height) < _SMALLEST_FIGURE:
        return False
    for heading in headings:
        is_beside = heading.is_near(lower, 20) or 0 < lower.left - heading.left < lower.width * 2
        if is_beside and abs(heading.top - lower.top) < 6:
            return True
    return False


def _merge_clusters(
    pieces: list[_Cluster], prose: Sequence[Rect], headings: Sequence[Rect]
) -> list[_Cluster]:
    """Join the pieces that nearly touch, but never round a line of the text."""

    def may_join(box: Rect, other: Rect) -> bool:
        if box.intersection(other) == other:
            return True
        return not (_would_cover_text(box, other, prose) or _are_of_two_rules(box, other, headings))

    while True:
        merged: list[_Cluster] = []
        for piece in sorted(pieces, key=lambda cluster: -cluster.box.area):
            is_full = len(merged) > _MOST_CLUSTERS
            near = (
                cluster for cluster in merged if is_full or cluster.box.is_near(piece.box, _GAP)
            )
            target = next((cluster for cluster in near if may_join(cluster.box, piece.box)), None)
            if target:
                target.box = bounding_box((target.box, piece.box))
                target.plain = target.plain and piece.plain
                target.labels += piece.labels
            elif not is_full:
                merged.append(piece)
        if len(merged) == len(pieces):
            return merged
        pieces = merged


def _is_banner(cluster: _Cluster, body: BodyType) -> bool:
    """Whether it is only a strip behind a heading, or the box of a note."""
    box, rows = cluster.box, rows_of(cluster.labels)
    if not rows:
        return cluster.plain and box.width > 8 * box.height
    longest = max(cluster.labels, key=lambda run: run.length)
    may_be_note = body.is_legible(longest.size) and not _looks_like_table(cluster, body)
    if may_be_note and _is_note(cluster, rows):
        return True
    is_heading = re.search(r"[^\W\d]{3}", longest.text) and longest.size >= 0.9 * body.size
    is_strip = box.height < (1.3 * len(rows) + 1.9) * longest.size and box.width > 2 * box.height
    return bool(is_heading) and len(rows) <= 2 and is_strip


def _is_note(cluster: _Cluster, rows: Sequence[Sequence[WordRun]]) -> bool:
    """Whether words fill a cluster, or stand line under line in its frame."""
    words = sum(len(re.findall(r"[a-z]{2,}", run.text)) for run in cluster.labels)
    if words > 5 and sum(run.box.area for run in cluster.labels) > 0.3 * cluster.box.area:
        return True
    flush_left = all(len(row) == 1 and abs(row[0].left - rows[0][0].left) < 2 for row in rows)
    return cluster.plain and flush_left and words > 2 and len(rows) > 1


def _looks_like_table(cluster: _Cluster, body: BodyType) -> bool:
    if not cluster.plain:
        return False
    cells = [run for run in cluster.labels if run.size >= 0.6 * body.size]
    rows = rows_of(cells)
    is_filled = sum(run.box.area for run in cells) > 0.08 * cluster.box.area
    return is_filled and sum(len(row) > 1 for row in rows) >= max(3, len(rows) / 2)


def _mark_as_cells(table: _Cluster) -> bool:
    """Mark the runs of a ruled table as its cells, if its columns can be told, and say if so."""
    if not column_starts(rows_of(table.labels)):
        return False
    for run in table.labels:
        run.table = table.box
    return True


def _may_be_label(run: WordRun, body: BodyType) -> bool:
    """Beside a figure, and not on it, words in the type of the text or of a heading are text."""
    in_text_type = run.size > 0.93 * body.size and (run.main.font.bold or body.is_type_of(run.main))
    return not in_text_type or body.style.is_map_label(run.text)


def _gather_labels(cluster: _Cluster, loose: list[WordRun], prose: Sequence[Rect]) -> list[WordRun]:
    """Give a figure the labels round it, and their neighbours in turn. The rest are returned."""
    while True:
        remaining = []
        for run in loose:
            box = run.box
            if cluster.box.is_near(box, _GAP) and not _would_cover_text(cluster.box, box, prose):
                cluster.box = bounding_box((cluster.box, box))
                cluster.labels.append(run)
            else:
                remaining.append(run)
        if len(remaining) == len(loose):
            return remaining
        loose = remaining


def is_decoration(figure: FigureArea, page_lines: Sequence[Line], page_count: int) -> bool:
    """Whether a figure is the logo beside a publisher's name, or the art of a cover."""
    if figure.box.longer_side < 150:
        near = [one.text for one in page_lines if one.box and one.box.is_near(figure.box, 2 * _GAP)]
        if any(map(_IMPRINT.search, (*figure.labels, *near))):
            return True
    if figure.page != 1 or page_count <= 2 or figure.is_table:
        return False
    return sum(bool(_SENTENCE.search(line.text)) for line in page_lines) < 2
