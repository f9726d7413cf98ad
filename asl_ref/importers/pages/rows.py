"""Join spans into runs of words, and a run into text with its bold opening and footnote marks."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from asl_ref.importers.boxes import Box
from asl_ref.importers.decoding import cleaned
from asl_ref.importers.mending import RAISED, fraction, takes_exponent
from asl_ref.importers.pages.model import Span

_MARKS = re.compile(r"[0-9]{1,2}[A-Z]?(?:[, ]+[0-9]{1,2}[A-Z]?)*")
_RAISED_FRACTION = re.compile(r"\0([0-9]) ?[/⁄] ?([0-9])(?![0-9])")


class Run:
    """Spans that follow each other on a line with no wide gap."""

    __slots__ = ("_text", "left", "length", "main", "right", "spans", "table")

    def __init__(self, span: Span) -> None:
        self.spans = [span]
        self.left, self.right, self.length = span.left, span.right, len(span.text)
        # The span that gives the run its baseline, size and font: never a superscript.
        self.main = span
        # The box of the ruled table that it is a cell of.
        self.table: Box | None = None
        self._text: str | None = None

    def add(self, span: Span) -> None:
        """Put a span at the run's end."""
        self.spans.append(span)
        self._text = None
        self.right, self.length = max(self.right, span.right), self.length + len(span.text)
        main = self.main
        if len(span.text) * span.size**4 > len(main.text) * main.size**4:
            self.main = span

    def takes(self, span: Span, gap: float) -> bool:
        """Whether a span goes on from here, after a gap of at most so many ems."""
        size = max(span.size, self.main.size)
        rise = 0.6 if min(span.size, self.main.size) < 0.9 * size or len(span.text) < 3 else 0.25
        near = -0.6 * size < span.left - self.right < gap * size
        return near and abs(span.y - self.main.y) < rise * size

    @property
    def text(self) -> str:
        """The words, roughly: enough to judge what the run is."""
        if self._text is None:
            self._text = written(self.spans, self.main).text
        return self._text

    @property
    def box(self) -> Box:
        """The room that its letters take."""
        return self.main._replace(left=self.left, right=self.right).box

    @property
    def is_bold(self) -> bool:
        """Whether every word is bold."""
        plain = (span for span in self.spans if not span.font.bold)
        return self.main.font.bold and not any(
            span.size > 0.85 * self.main.size and any(map(str.isalnum, span.text)) for span in plain
        )


class Written(NamedTuple):
    """A line's text, how many of its opening characters are bold, and its footnote marks."""

    text: str
    bold: int
    marks: tuple[str, ...]


def runs_of(spans: Iterable[Span], gap: float = 0.7) -> list[Run]:
    """Join the spans that are drawn one after the other. No gutter is as narrow as `gap`."""
    runs: list[Run] = []
    for span in spans:
        if runs and runs[-1].takes(span, gap):
            runs[-1].add(span)
        else:
            runs.append(Run(span))
    return runs


def rows_of(runs: Iterable[Run]) -> list[list[Run]]:
    """Runs by baseline from the top, each row from the left."""
    rows: list[list[Run]] = []
    lead: Run | None = None
    for run in sorted(runs, key=lambda run: run.main.y):
        if lead and _share_row(lead, run):
            rows[-1].append(run)
            lead = max(lead, run, key=lambda each: each.length)
        else:
            rows.append([run])
            lead = run
    return [sorted(row, key=lambda run: run.left) for row in rows]


def _share_row(upper: Run, lower: Run) -> bool:
    small, large = sorted((upper.main.size, lower.main.size))
    raised = small < 0.9 * large and min(upper.length, lower.length) < 5
    return lower.main.y - upper.main.y < (0.6 * large if raised else 0.3 * small)


def commonest(weighted: Iterable[tuple[float, int]], default: float) -> float:
    """The value with the most weight."""
    weights: Counter[float] = Counter()
    for value, weight in weighted:
        weights[value] += weight
    return max(weights, key=weights.__getitem__, default=default)


def written(spans: Sequence[Span], main: Span) -> Written:
    """The text of the spans of one line."""
    spans = [span for span in spans if not span.struck]
    if len(spans) < 2:
        text = _tidied(spans[0].text) if spans else ""
        return Written(text, len(text) if text and spans[0].font.bold else 0, ())
    text, opening, marks = "", None, []
    for place, (space, span) in enumerate(_spaced(spans)):
        piece = span.text
        if span.size < 0.88 * main.size and main.y - span.y > 0.12 * main.size:
            following = spans[place + 1].text.lstrip() if place + 1 < len(spans) else ""
            if piece.strip()[:1].isdigit() and (following[:1] in ("/", "⁄") or "/" in piece):
                piece = "\0" + piece.strip()
            elif len(piece.strip()) == 1 and not space and takes_exponent(text, following):
                piece = piece.translate(RAISED)
            elif _MARKS.fullmatch(piece.strip()):
                marks += re.findall(r"\w+", piece)
                text += " " * bool(following[:1].isalnum() or piece != piece.strip())
                continue
        elif opening is None and not span.font.bold and any(map(str.isalnum, piece)):
            opening = text
        text += space + piece
    text = _tidied(text)
    return Written(text, len(text if opening is None else _tidied(opening)), tuple(marks))


def _spaced(spans: Sequence[Span]) -> Iterator[tuple[str, Span]]:
    """Each span, with the space that belongs before it."""
    yield "", spans[0]
    for place in range(1, len(spans)):
        before, span = spans[place - 1], spans[place]
        apart = span.left - before.right > 0.12 * min(span.size, before.size)
        # A heading's last space is often lost, and only the font tells where it was.
        ends_heading = before.font.bold and not span.font.bold and span.text[0].isupper()
        # Struck words leave a gap, which a full stop closes.
        apart = apart and not (span.text[0] in ".,;:" and span.left - before.right > span.size)
        yield " " * (apart or (ends_heading and span.size > 0.88 * before.size)), span


def _tidied(text: str) -> str:
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    text = _RAISED_FRACTION.sub(lambda match: fraction(match[1], match[2]), text)
    return " ".join(cleaned(text.replace("\0", " ").rstrip() + "\n").split())
