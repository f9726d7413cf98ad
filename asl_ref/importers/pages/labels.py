"""Tell the text of a column from the labels of its figures."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from asl_ref.importers.boxes import Box
from asl_ref.importers.lines import BULLETS, MARKS, ends_sentence
from asl_ref.importers.pages.model import Body
from asl_ref.importers.pages.rows import Run, commonest, rows_of

_NUMBER = r"\*? ?[(\[]?[A-Z]{0,2}[0-9]{0,3}\.[0-9.]*[A-Za-z]?[)\]]?"
_OPENER = re.compile(rf"{_NUMBER}|[{BULLETS}]|\(?\w{{1,3}}[.):]")
_TITLED = re.compile(rf"(?:{_NUMBER}|[0-9]{{1,3}} |(?i:rule) [0-9.]+:?).*?(?:[^\W\d]{{3}}|:)")
_SENTENCE_END = re.compile(r"\w [a-z]{2,}\.\Z")
_MAP_LABEL = re.compile(r"[0-9]{0,2}[A-Z]{1,2}[0-9]{1,2}|[0-9]-[0-9](?:-[0-9])?|[0-9.]+ ?M[FP]")


def is_map_label(text: str) -> bool:
    """Whether a text is such as "K4", "4-6-7" or "10 MP"."""
    return bool(_MAP_LABEL.fullmatch(text))


def is_numbered_heading(run: Run) -> bool:
    """Whether a run opens with a bold number, and has words after it."""
    opening = next((span for span in run.spans if any(map(str.isalnum, span.text))), run.main)
    return opening.font.bold and bool(_TITLED.match(run.text.lstrip(f"{MARKS} ")))


@dataclass
class Row:
    """One line of a column: a single run, or the cells of a table."""

    runs: list[Run]
    main: Run
    is_table: bool = False

    @property
    def y(self) -> float:
        """Its baseline."""
        return self.main.main.y

    @property
    def size(self) -> float:
        """Its size of type."""
        return self.main.main.size


class Column:
    """A region's rows without its labels, and the margins that they keep."""

    def __init__(self, runs: Sequence[Run], body: Body, figures: Sequence[Box] | None) -> None:
        self.body, self.figures, self.knows_figures = body, figures or (), figures is not None
        # What is taken for the label of a figure.
        self.labels = _small_print(runs, body)
        runs = [run for run in runs if run not in self.labels] if self.labels else runs
        rows = [self._joined(row) for row in rows_of(runs)]
        everything = [run for row in rows for run in row]
        full = [run for run in everything if run.length > body.long_line] or everything
        self.left = commonest(((round(run.left), 1) for run in full), 0)
        self.right = sorted(run.right for run in full)[len(full) * 4 // 5]
        flush = sum(abs(run.right - self.right) < 1 for run in full)
        self.justified = len(full) > 4 and flush > 0.4 * len(full)
        self.rows: list[Row] = []
        self._read(rows)
        kept = {run for row in self.rows for run in row.runs}
        self.labels += [run for run in everything if run not in kept]

    def right_at(self, run: Run) -> float:
        """Where a line must end: at the column's margin, or before a figure."""
        if not self.figures:
            return self.right
        level = (box for box in self.figures if box.top - 8 < run.main.y < box.bottom + 14)
        return min([self.right, *(box.left - 8 for box in level if box.left > run.right - 4)])

    def _joined(self, row: list[Run]) -> list[Run]:
        """Close the gaps that justifying leaves, and those after a number or a bullet."""
        runs = row[:1]
        for run in row[1:]:
            last, first = runs[-1], run.spans[0]
            alike = abs(last.main.size - run.main.size) < 0.6
            kin = alike and last.main.font.family == run.main.font.family
            short = last.text if last.length < 12 else ""
            opens = short and (short in MARKS or (kin and _OPENER.fullmatch(short)))
            # A counter's own numbers stand just before the heading that it indents.
            if run.table or (opens and first.font.bold and _heads_after(short, run)):
                runs.append(run)
            elif last.takes(first, 4 if opens else 1.3 if kin else 0.7):
                for span in run.spans:
                    last.add(span)
            else:
                runs.append(run)
        return runs

    def _read(self, rows: list[list[Run]]) -> None:
        for place, runs in enumerate(rows):
            main = max(runs, key=lambda run: run.right - run.left)
            below = rows[place + 1] if place + 1 < len(rows) else []
            if main.table or self._is_table_row(runs, rows[place - 1] if place else [], below):
                self.rows.append(Row(runs, main, is_table=True))
                continue
            if self._is_stretched(runs) or self._is_loose_line(runs, below):
                kept = runs
            else:
                kept = [run for run in runs if self._is_text(run, below)]
            if len(kept) > 1 and self._is_prose(main):
                kept = [run for run in kept if run is main or self._goes_with(run, main)]
            if main in kept and runs[1:] and self._is_plain(main):
                kept = [run for run in runs if run in kept or self._goes_with(run, main)]
            if kept:
                self.rows.append(Row(kept, max(kept, key=lambda run: run.length)))

    def _is_prose(self, run: Run) -> bool:
        wide = run.right - run.left > 0.55 * (self.right - self.left)
        return (
            wide
            and run.length > 0.72 * self.body.long_line
            and run.main.size > 0.62 * self.body.size
        )

    def _goes_with(self, run: Run, main: Run) -> bool:
        """Whether a run is on a line's baseline, in its size or in its small capitals."""
        own, other = run.main, main.main
        small_capitals = own.font.family == other.font.family and run.text.isalpha()
        same_line = abs(own.y - other.y) < 0.5 and (own.size == other.size or small_capitals)
        return same_line and not _MAP_LABEL.fullmatch(run.text)

    def _is_stretched(self, runs: list[Run]) -> bool:
        """Whether a row is one justified line of few words."""
        first = runs[0].main
        alike = all(run.main.size == first.size and run.main.y == first.y for run in runs)
        plain = filter(self._is_plain, runs)
        wordy = any(not run.is_bold or re.search(r"[^\W\d]{3}", run.text) for run in plain)
        reaches = abs(runs[-1].right - self.right) < 2 and not self._is_prose(runs[-1])
        return len(runs) > 1 and alike and wordy and (reaches or self._is_narrowed(runs))

    def _is_loose_line(self, runs: list[Run], below: list[Run]) -> bool:
        """The same in a note, whose type and width are its own: the next line is as wide."""
        if len(runs) < 2 or not below or not self._is_prose(below[0]):
            return False
        alike = all(run.main.size == below[0].main.size for run in runs)
        return (
            alike and abs(runs[0].left - below[0].left) + abs(runs[-1].right - below[-1].right) < 3
        )

    def _is_narrowed(self, runs: list[Run]) -> bool:
        """Whether a line in the type of the text runs along the side of a figure."""
        box = Box(runs[0].left, runs[0].main.y - 2, runs[-1].right, runs[0].main.y)
        beside = any(
            each.is_near(box, 14) and each.top - 4 < box.top < each.bottom + 14
            for each in self.figures
        )
        return beside and all(map(self._is_plain, runs))

    def _is_plain(self, run: Run) -> bool:
        return self.body.is_type_of(run.main)

    def _is_table_row(self, runs: list[Run], above: list[Run], below: list[Run]) -> bool:
        if len(runs) < 2 or runs[0].main.size < 0.6 * self.body.size or self._is_narrowed(runs):
            return False
        for other in (above, below):
            cells = [*runs, *other]
            if len(other) < 2 or abs(other[0].main.y - runs[0].main.y) > 2.4 * runs[0].main.size:
                continue
            aligned = sum(any(_are_aligned(run, each) for each in other) for run in runs)
            one_size = all(abs(run.main.size - runs[0].main.size) < 0.6 for run in runs)
            plain = [run for run in cells if not run.is_bold and not _MAP_LABEL.fullmatch(run.text)]
            # Text that flows around a counter has the counter's numbers beside it.
            flows = self._is_prose(runs[-1]) and abs(runs[-1].right - self.right) < 1
            flows = flows or (self._is_justified(runs) and self._is_justified(other))
            if aligned >= 2 and one_size and len(plain) >= 2 and not flows:
                return True
        return False

    def _is_justified(self, runs: list[Run]) -> bool:
        """Whether a row is only words, spread out to the margin."""
        words = all(self._is_plain(run) and re.search("[a-z]", run.text) for run in runs)
        return self.justified and words and abs(runs[-1].right - self.right) < 1

    def _is_text(self, run: Run, below: list[Run]) -> bool:
        if self._is_prose(run) or self._is_wording(run):
            return True
        span, body = run.main, self.body
        above = self.rows[-1] if self.rows else None
        follows = above is not None and self._follows(above, run)
        if run.is_bold or span.size > 1.1 * body.size:
            return self._is_heading(run, above, below, follows=follows)
        if follows or is_numbered_heading(run):
            return True
        at_margin = abs(run.left - self.left) < span.size
        if self._is_plain(run):
            return at_margin or not _MAP_LABEL.fullmatch(run.text)
        # A paragraph's first or last line, in a type of its own.
        kin = [each for each in below if each.main.font.family == span.font.family]
        leads = any(self._is_prose(each) and each.main.size == span.size for each in kin)
        known = span.font.family in body.families
        sentence = known and (at_margin or run.length > 25) and ends_sentence(run.text)
        return (leads and run.length > 25) or sentence or run.text.startswith("EX:")

    def _is_wording(self, run: Run) -> bool:
        """Several legible words, or the end of a sentence, with no figure near."""
        span, body = run.main, self.body
        alike = span.font.family in body.families and span.size > 0.93 * body.size
        alike = alike or (self.knows_figures and span.size > 0.72 * body.size)
        worded = alike and len(re.findall(r"[^\W\d]{3,}", run.text)) > 2
        sentence = span.size > 0.72 * body.size and _SENTENCE_END.search(run.text)
        return bool(worded or sentence) and not any(
            box.is_near(run.box, 20) for box in self.figures
        )

    def _follows(self, above: Row, run: Run) -> bool:
        """Whether a run is set as the next line of the paragraph above."""
        span, upper = run.main, above.main.main
        close = span.y - upper.y < 1.15 * self.body.leading * span.size
        kin = span.size == upper.size and span.font.family == upper.font.family
        return close and kin and above.runs[0].left + 3 * span.size > run.left

    def _is_heading(self, run: Run, above: Row | None, below: list[Run], *, follows: bool) -> bool:
        text, span, body = run.text, run.main, self.body
        if span.size < 0.8 * body.size:
            return False
        at_margin = -2 * span.size < run.left - self.left < span.size
        plain = [each.main.y - span.y for each in below if not each.is_bold]
        if _MAP_LABEL.fullmatch(text):
            tight = any(step < 1.1 * body.leading * span.size for step in plain)
            return tight and not follows and self._is_plain(run) and abs(run.left - self.left) < 1
        if _TITLED.match(text.lstrip(f"{MARKS} ")) or re.search(
            r"(?i)notes|index|glossary|chapter|asop", text
        ):
            return True
        if above and follows:
            goes_on = above.runs[-1].spans[-1].font.bold and not ends_sentence(above.main.text)
            if goes_on or text.endswith((".", ":")):
                return True
        worded = bool(re.search(r"[^\W\d]{3}", text))
        if span.size > 1.1 * body.size and worded:
            return True
        if re.fullmatch(r"[A-Z]\.?", text):
            # A chapter's letter, or the mark of an answer that is a list.
            return span.size > 2 * body.size or (
                text[1:] == "." and at_margin and self._is_plain(run)
            )
        heads = not below or any(step < 2.2 * span.size for step in plain)
        if re.match(_NUMBER, text):
            return at_margin and (heads or span.font.family in body.families)
        return worded and at_margin and (heads or self._is_plain(run))


def _heads_after(opener: str, run: Run) -> bool:
    return opener not in MARKS and bool(re.match(_NUMBER, run.text))


def _small_print(runs: Sequence[Run], body: Body) -> list[Run]:
    """The lines in small type that the text runs round. They are in a picture, drawn or not."""
    small = [x for x in runs if x.main.size < 0.8 * body.size and x.length > 8 and not x.table]
    text = [x for x in runs if small and x.length > 4 and body.is_type_of(x.main)]

    def has_text_beside(run: Run) -> bool:
        steps = [(abs(each.main.y - run.main.y) / body.size, each) for each in text]
        beside = [
            (step, x.left > run.right or x.right < run.left) for step, x in steps if step < 0.9
        ]
        return bool(beside) and min(beside)[1]

    found = list(filter(has_text_beside, small))
    return found if len(found) > 1 else []


def _are_aligned(one: Run, other: Run) -> bool:
    left, right = one.left - other.left, one.right - other.right
    return min(abs(left), abs(right), abs(left + right) / 2) < 1.5
