"""Join spans into runs of words, and a line's spans into text with its bold opening and marks."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from asl_ref.importers.geometry import Rect
from asl_ref.importers.layout.model import TextSpan, letters_box
from asl_ref.importers.text.decoding import cleaned
from asl_ref.importers.text.superscripts import TO_SUPERSCRIPT, fraction, takes_exponent

_FOOTNOTE_MARKS = re.compile(r"[0-9]{1,2}[A-Z]?(?:[, ]+[0-9]{1,2}[A-Z]?)*")
# While a line is put together, this character stands before the raised top of a fraction.
_FRACTION_START = "\0"
_RAISED_FRACTION = re.compile(rf"{_FRACTION_START}([0-9]) ?[/⁄] ?([0-9])(?![0-9])")
# The widest gap within a run, in ems. No gutter between columns is as narrow.
_WORD_GAP = 0.7
# Type under this share of the line's size may be a superscript.
_SMALLER = 0.88


class WordRun:
    """Spans that follow each other on a line with no wide gap."""

    __slots__ = ("_text", "left", "length", "main", "right", "size", "spans", "table", "y")

    def __init__(self, span: TextSpan) -> None:
        self.spans = [span]
        self.left = span.left
        self.right = span.right
        # In characters.
        self.length = len(span.text)
        # The box of the ruled table that it is a cell of.
        self.table: Rect | None = None
        self._text: str | None = None
        self._set_main(span)

    def _set_main(self, span: TextSpan) -> None:
        """The main span gives the run its baseline, size and font. It is never a superscript."""
        self.main = span
        self.y = span.y
        self.size = span.size

    def add(self, span: TextSpan) -> None:
        """Put a span at the run's end."""
        self.spans.append(span)
        self.right = max(self.right, span.right)
        self.length += len(span.text)
        self._text = None
        # The longest span is the main one, but larger type counts for far more than length.
        if len(span.text) * span.size**4 > len(self.main.text) * self.size**4:
            self._set_main(span)

    def is_continued_by(self, span: TextSpan, gap: float = _WORD_GAP) -> bool:
        """Whether a span goes on from here, after a gap of at most so many ems."""
        size = max(span.size, self.size)
        if not -0.6 * size < span.left - self.right < gap * size:
            return False
        may_be_raised = min(span.size, self.size) < 0.9 * size or len(span.text) < 3
        return abs(span.y - self.y) < (0.6 if may_be_raised else 0.25) * size

    @property
    def family(self) -> str:
        """The family of its font."""
        return self.main.font.family

    @property
    def text(self) -> str:
        """The words, roughly: enough to judge what the run is."""
        if self._text is None:
            self._text = line_text(self.spans, self.main).text
        return self._text

    @property
    def box(self) -> Rect:
        """The room that its letters take."""
        return letters_box(self.left, self.right, self.y, self.size)

    @property
    def is_bold(self) -> bool:
        """Whether every word is bold, superscripts aside."""
        if not self.main.font.bold:
            return False
        return not any(span.size > 0.85 * self.size and _is_plain_word(span) for span in self.spans)


def _is_plain_word(span: TextSpan) -> bool:
    return not span.font.bold and any(map(str.isalnum, span.text))


def runs_of(spans: Iterable[TextSpan]) -> list[WordRun]:
    """Join the spans that are drawn one after the other."""
    runs: list[WordRun] = []
    for span in spans:
        if runs and runs[-1].is_continued_by(span):
            runs[-1].add(span)
        else:
            runs.append(WordRun(span))
    return runs


def rows_of(runs: Iterable[WordRun]) -> list[list[WordRun]]:
    """Runs by baseline from the top, each row from the left."""
    rows: list[list[WordRun]] = []
    longest: WordRun | None = None
    for run in sorted(runs, key=lambda run: run.y):
        if longest and _share_row(longest, run):
            rows[-1].append(run)
            if run.length > longest.length:
                longest = run
        else:
            rows.append([run])
            longest = run
    return [sorted(row, key=lambda run: run.left) for row in rows]


def _share_row(upper: WordRun, lower: WordRun) -> bool:
    small, large = sorted((upper.size, lower.size))
    may_be_raised = small < 0.9 * large and min(upper.length, lower.length) < 5
    return lower.y - upper.y < (0.6 * large if may_be_raised else 0.3 * small)


def commonest(weighted: Iterable[tuple[float, int]], default: float) -> float:
    """The value with the most weight, of pairs of a value and a weight."""
    weights: Counter[float] = Counter()
    for value, weight in weighted:
        weights[value] += weight
    return max(weights, key=weights.__getitem__, default=default)


class LineText(NamedTuple):
    """A line's text, how many of its opening characters are bold, and its footnote marks."""

    text: str
    bold: int
    marks: tuple[str, ...] = ()


def line_text(spans: Sequence[TextSpan], main: TextSpan) -> LineText:
    """The text of the spans of one line, whose baseline and size are those of `main`.

    A bold "7.2 FP:", a plain "Add it" and a raised "3" give "7.2 FP: Add it", 7 and ("3",).
    """
    spans = [span for span in spans if not span.struck]
    if len(spans) < 2:
        text = _tidied(spans[0].text) if spans else ""
        return LineText(text, len(text) if text and spans[0].font.bold else 0)
    text = ""
    bold_opening = None
    marks = []
    for index, span in enumerate(spans):
        space = " " if index and _has_space_between(spans[index - 1], span) else ""
        piece = span.text
        if span.size < _SMALLER * main.size and main.y - span.y > 0.12 * main.size:
            raised = piece.strip()
            following = spans[index + 1].text.lstrip() if index + 1 < len(spans) else ""
            if raised[:1].isdigit() and (following.startswith(("/", "⁄")) or "/" in raised):
                piece = _FRACTION_START + raised
            elif len(raised) == 1 and not space and takes_exponent(text, following):
                piece = piece.translate(TO_SUPERSCRIPT)
            elif _FOOTNOTE_MARKS.fullmatch(raised):
                marks += re.findall(r"\w+", raised)
                space = " " if following[:1].isalnum() or piece != raised else ""
                piece = ""
        elif bold_opening is None and _is_plain_word(span):
            bold_opening = _tidied(text)
        text += space + piece
    text = _tidied(text)
    return LineText(text, len(text if bold_opening is None else bold_opening), tuple(marks))


def _has_space_between(previous: TextSpan, span: TextSpan) -> bool:
    # A heading's last space is often lost, and only the font tells where it was.
    ends_heading = previous.font.bold and not span.font.bold and span.text[0].isupper()
    if ends_heading and span.size > _SMALLER * previous.size:
        return True
    gap = span.left - previous.right
    if span.text[0] in ".,;:" and gap > span.size:
        # Struck words left that gap.
        return False
    return gap > 0.12 * min(span.size, previous.size)


def _tidied(text: str) -> str:
    if not (text.isascii() and text.isprintable()):
        text = _RAISED_FRACTION.sub(lambda match: fraction(match[1], match[2]), text)
        # The line end keeps a soft hyphen that stands before it.
        text = cleaned(text.replace(_FRACTION_START, " ").rstrip() + "\n")
    return " ".join(text.split())
