"""Find the lines of one column, and tell them from the labels of figures that stand among them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from asl_ref.importers.geometry import Rect
from asl_ref.importers.house_style import STEPS_NAME
from asl_ref.importers.layout.model import BodyType
from asl_ref.importers.layout.runs import WordRun, commonest, rows_of
from asl_ref.importers.lines import BULLETS, MARKS, ends_sentence

_NUMBER = r"\*? ?[(\[]?[A-Z]{0,2}[0-9]{0,3}\.[0-9.]*[A-Za-z]?[)\]]?"
# What opens a rule or an item of a list: "7.2", "•" or "a)".
_ITEM_MARKER = re.compile(rf"{_NUMBER}|[{BULLETS}]|\(?\w{{1,3}}[.):]")
_NUMBER_AND_WORDS = re.compile(
    rf"(?:{_NUMBER}|[0-9]{{1,3}} |(?i:rule) [0-9.]+:?).*?(?:[^\W\d]{{3}}|:)"
)
_PART_OF_BOOK = re.compile(f"(?i)notes|index|glossary|chapter|{STEPS_NAME}")
_SENTENCE_END = re.compile(r"\w [a-z]{2,}\.\Z")
_WORD = re.compile(r"[^\W\d]{3,}")
# Sizes of type that differ by less than so many points count as one.
_SIZE_TOLERANCE = 0.6


def is_numbered_heading(run: WordRun) -> bool:
    """Whether a run opens with a bold number, and has words after it."""
    first = next((span for span in run.spans if any(map(str.isalnum, span.text))), run.main)
    return first.font.bold and _has_number_and_words(run)


def _has_number_and_words(run: WordRun) -> bool:
    return bool(_NUMBER_AND_WORDS.match(run.text.lstrip(f"{MARKS} ")))


@dataclass
class TextRow:
    """One line of a column: a single run, or the cells of a table."""

    runs: list[WordRun]
    # The longest of the runs.
    main: WordRun
    is_table: bool = False

    @property
    def y(self) -> float:
        """Its baseline."""
        return self.main.y

    @property
    def size(self) -> float:
        """Its size of type."""
        return self.main.size


class ColumnText:
    """A region's runs, sorted into `rows` of text and `labels`, and the text's margins.

    `figures` are the boxes of the page's figures, or None if the format does not show them.
    """

    def __init__(
        self, runs: Sequence[WordRun], body: BodyType, figures: Sequence[Rect] | None
    ) -> None:
        self.body = body
        self.figures = figures or ()
        self._knows_figures = figures is not None
        self.labels = _small_print(runs, body)
        rows = [_close_gaps(row) for row in rows_of(run for run in runs if run not in self.labels)]
        all_runs = [run for row in rows for run in row]
        long_runs = [run for run in all_runs if run.length > body.long_line] or all_runs
        self.left = commonest(((round(run.left), 1) for run in long_runs), default=0)
        self.right = sorted(run.right for run in long_runs)[len(long_runs) * 4 // 5]
        flush_right = sum(map(self._ends_at_margin, long_runs))
        self.justified = len(long_runs) > 4 and flush_right > 0.4 * len(long_runs)
        self.rows: list[TextRow] = []
        for above, row, below in zip([[], *rows], rows, [*rows[1:], []], strict=False):
            self._add_row(row, above, below)
        text_runs = {run for row in self.rows for run in row.runs}
        self.labels += [run for run in all_runs if run not in text_runs]

    def right_margin_at(self, run: WordRun) -> float:
        """Where a line must end: at the column's margin, or before a figure."""
        margin = self.right
        for figure in self.figures:
            if figure.top - 8 < run.y < figure.bottom + 14 and figure.left > run.right - 4:
                margin = min(margin, figure.left - 8)
        return margin

    def _add_row(self, runs: list[WordRun], above: list[WordRun], below: list[WordRun]) -> None:
        """Keep those runs of one baseline that are text."""
        widest = max(runs, key=lambda run: run.right - run.left)
        if widest.table or self._is_table_row(runs, above, below):
            self.rows.append(TextRow(runs, widest, is_table=True))
            return
        if self._is_stretched_line(runs) or self._is_stretched_note(runs, below):
            kept = runs
        else:
            kept = [run for run in runs if self._is_text(run, below)]
        if len(kept) > 1 and self._is_prose(widest):
            kept = [run for run in kept if run is widest or self._is_same_line(run, widest)]
        if widest in kept and self._in_body_type(widest):
            kept = [run for run in runs if run in kept or self._is_same_line(run, widest)]
        if kept:
            self.rows.append(TextRow(kept, max(kept, key=lambda run: run.length)))

    def _in_body_type(self, run: WordRun) -> bool:
        return self.body.is_type_of(run.main)

    def _is_map_label(self, run: WordRun) -> bool:
        return self.body.style.is_map_label(run.text)

    def _ends_at_margin(self, run: WordRun) -> bool:
        return abs(run.right - self.right) < 1

    def _is_prose(self, run: WordRun) -> bool:
        """Whether a run is wide, long and large enough to be a line of a paragraph."""
        is_wide = run.right - run.left > 0.55 * (self.right - self.left)
        is_long = run.length > 0.72 * self.body.long_line
        return is_wide and is_long and run.size > 0.62 * self.body.size

    def _is_same_line(self, run: WordRun, main: WordRun) -> bool:
        """Whether a run is on another's baseline, in its size or in its small capitals."""
        if abs(run.y - main.y) >= 0.5 or self._is_map_label(run):
            return False
        return run.size == main.size or (run.family == main.family and run.text.isalpha())

    def _is_stretched_line(self, runs: list[WordRun]) -> bool:
        """Whether several runs are one justified line, with few words and wide gaps."""
        first, last = runs[0], runs[-1]
        if len(runs) < 2 or any(run.size != first.size or run.y != first.y for run in runs):
            return False
        in_body_type = filter(self._in_body_type, runs)
        has_words = any(not run.is_bold or _WORD.search(run.text) for run in in_body_type)
        reaches_margin = abs(last.right - self.right) < 2 and not self._is_prose(last)
        return has_words and (reaches_margin or self._runs_along_figure(runs))

    def _is_stretched_note(self, runs: list[WordRun], below: list[WordRun]) -> bool:
        """The same in a note, whose type and width are its own: the next line is just as wide."""
        if len(runs) < 2 or not below or not self._is_prose(below[0]):
            return False
        misfit = abs(runs[0].left - below[0].left) + abs(runs[-1].right - below[-1].right)
        return misfit < 3 and all(run.size == below[0].size for run in runs)

    def _runs_along_figure(self, runs: list[WordRun]) -> bool:
        """Whether a line in the type of the text runs along the side of a figure."""
        line = Rect(runs[0].left, runs[0].y - 2, runs[-1].right, runs[0].y)
        for figure in self.figures:
            if figure.is_near(line, 14) and figure.top - 4 < line.top < figure.bottom + 14:
                return all(map(self._in_body_type, runs))
        return False

    def _is_table_row(
        self, runs: list[WordRun], above: list[WordRun], below: list[WordRun]
    ) -> bool:
        size = runs[0].size
        if len(runs) < 2 or size < 0.6 * self.body.size or self._runs_along_figure(runs):
            return False
        if any(abs(run.size - size) >= _SIZE_TOLERANCE for run in runs):
            return False
        if self._is_prose(runs[-1]) and self._ends_at_margin(runs[-1]):
            # Text that flows around a counter has the counter's numbers beside it.
            return False
        return self._form_table(runs, above) or self._form_table(runs, below)

    def _form_table(self, runs: list[WordRun], others: list[WordRun]) -> bool:
        """Whether two neighbouring rows have cells that line up."""
        if len(others) < 2 or abs(others[0].y - runs[0].y) > 2.4 * runs[0].size:
            return False
        if self._is_spread_words(runs) and self._is_spread_words(others):
            return False
        aligned = sum(any(_are_aligned(run, other) for other in others) for run in runs)
        plain = sum(not run.is_bold and not self._is_map_label(run) for run in (*runs, *others))
        return aligned >= 2 and plain >= 2

    def _is_spread_words(self, runs: list[WordRun]) -> bool:
        """Whether a row is only words of the text, spread out to the margin."""
        only_words = all(self._in_body_type(run) and re.search("[a-z]", run.text) for run in runs)
        return self.justified and only_words and self._ends_at_margin(runs[-1])

    def _is_text(self, run: WordRun, below: list[WordRun]) -> bool:
        """Whether a run belongs to the column's text, and is no label."""
        if self._is_prose(run) or self._is_phrase(run):
            return True
        if run.is_bold or run.size > 1.1 * self.body.size:
            return self._is_heading(run, below)
        if self._continues_paragraph(run) or is_numbered_heading(run):
            return True
        at_margin = abs(run.left - self.left) < run.size
        if self._in_body_type(run):
            return at_margin or not self._is_map_label(run)
        # It may be the first or the last line of a paragraph that has a type of its own.
        is_long = run.length > 25
        in_its_type = [one for one in below if one.family == run.family and one.size == run.size]
        if run.text.startswith("EX:") or (is_long and any(map(self._is_prose, in_its_type))):
            return True
        in_body_family = run.family in self.body.families
        return in_body_family and (at_margin or is_long) and ends_sentence(run.text)

    def _is_phrase(self, run: WordRun) -> bool:
        """Whether a run is several legible words, or the end of a sentence, with no figure near."""
        body = self.body
        is_legible = run.size > 0.72 * body.size
        like_body = run.family in body.families and run.size > 0.93 * body.size
        words_count = like_body or (self._knows_figures and is_legible)
        has_words = words_count and len(_WORD.findall(run.text)) > 2
        if not has_words and not (is_legible and _SENTENCE_END.search(run.text)):
            return False
        return not any(figure.is_near(run.box, 20) for figure in self.figures)

    def _continues_paragraph(self, run: WordRun) -> bool:
        """Whether a run is set as the next line after the last one that was kept."""
        if not self.rows:
            return False
        above = self.rows[-1]
        is_close = run.y - above.y < 1.15 * self.body.leading * run.size
        same_type = run.size == above.size and run.family == above.main.family
        return is_close and same_type and above.runs[0].left + 3 * run.size > run.left

    def _is_heading(self, run: WordRun, below: list[WordRun]) -> bool:
        """Whether a short run in bold or larger type is a heading, or a part of one."""
        text, size, body = run.text, run.size, self.body
        if size < 0.8 * body.size:
            return False
        # From its baseline to each run of plain text in the next row.
        steps = [one.y - run.y for one in below if not one.is_bold]
        if self._is_map_label(run):
            # "A7" may be a hex, or the number of a section.
            text_follows = any(step < 1.1 * body.leading * size for step in steps)
            starts_line = self._in_body_type(run) and abs(run.left - self.left) < 1
            return text_follows and starts_line and not self._continues_paragraph(run)
        if _has_number_and_words(run) or _PART_OF_BOOK.search(text) or self._ends_heading(run):
            return True
        has_word = bool(_WORD.search(text))
        if has_word and size > 1.1 * body.size:
            return True
        at_margin = -2 * size < run.left - self.left < size
        if re.fullmatch(r"[A-Z]\.?", text):
            # A large letter is a chapter's. "A." opens an answer that is a list.
            opens_answer = text.endswith(".") and at_margin and self._in_body_type(run)
            return size > 2 * body.size or opens_answer
        heads_text = not below or any(step < 2.2 * size for step in steps)
        if re.match(_NUMBER, text):
            return at_margin and (heads_text or run.family in body.families)
        return has_word and at_margin and (heads_text or self._in_body_type(run))

    def _ends_heading(self, run: WordRun) -> bool:
        """Whether a bold run is the second line of a heading, or the end of a sentence."""
        if not self._continues_paragraph(run):
            return False
        above = self.rows[-1]
        bold_goes_on = above.runs[-1].spans[-1].font.bold and not ends_sentence(above.main.text)
        return bold_goes_on or run.text.endswith((".", ":"))


def _close_gaps(row: list[WordRun]) -> list[WordRun]:
    """Join a row's runs across the gaps that justifying leaves, and those after a marker."""
    runs = row[:1]
    for run in row[1:]:
        if _goes_on_in(runs[-1], run):
            for span in run.spans:
                runs[-1].add(span)
        else:
            runs.append(run)
    return runs


def _goes_on_in(last: WordRun, run: WordRun) -> bool:
    if run.table:
        return False
    first_span = run.spans[0]
    same_type = abs(last.size - run.size) < _SIZE_TOLERANCE and last.family == run.family
    marker = last.text if last.length < 12 else ""
    if marker and marker in MARKS:
        return last.is_continued_by(first_span, gap=4)
    if marker and same_type and _ITEM_MARKER.fullmatch(marker):
        # A counter's own numbers stand just before the heading that it indents.
        heading_follows = first_span.font.bold and re.match(_NUMBER, run.text)
        return not heading_follows and last.is_continued_by(first_span, gap=4)
    return last.is_continued_by(first_span, gap=1.3 if same_type else 0.7)


def _small_print(runs: Sequence[WordRun], body: BodyType) -> list[WordRun]:
    """The lines in small type that the text runs round. They are in a picture, drawn or not."""
    small = [run for run in runs if run.size < 0.8 * body.size and run.length > 8 and not run.table]
    if not small:
        return []
    text = [run for run in runs if run.length > 4 and body.is_type_of(run.main)]
    in_picture = [run for run in small if _has_text_beside(run, text, body)]
    return in_picture if len(in_picture) > 1 else []


def _has_text_beside(run: WordRun, text: Sequence[WordRun], body: BodyType) -> bool:
    """Whether the text on the nearest baseline is to one side of a run, not over or under it."""
    level = [line for line in text if abs(line.y - run.y) / body.size < 0.9]
    if not level:
        return False
    least_step = min(abs(line.y - run.y) for line in level)
    nearest = [line for line in level if abs(line.y - run.y) == least_step]
    return all(line.left > run.right or line.right < run.left for line in nearest)


def _are_aligned(run: WordRun, other: WordRun) -> bool:
    """Whether two cells line up at the left, at the right or in the middle."""
    left, right = run.left - other.left, run.right - other.right
    return min(abs(left), abs(right), abs(left + right) / 2) < 1.5
