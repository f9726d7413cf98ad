"""Tables of results: by a range of rolls, or by how a roll compares with a number."""

import operator
import re
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from math import inf
from typing import NamedTuple

from asl_ref.tables.declarations import Chart, Declaration
from asl_ref.tables.dice import Throw
from asl_ref.tables.model import Step
from asl_ref.tables.procedures.base import NO_EFFECT, Cell, Reading
from asl_ref.tables.words import name_of, quoted, tidy

_N = r"([+-]?[0-9]{1,6})"
_ORIGINAL = re.compile(r"original (?:dr )?([0-9]{1,4})")
_RANGES: tuple[tuple[str, Callable[..., tuple[float, float]]], ...] = (
    (_N, lambda n: (n, n)),
    (rf"{_N} ?(?:-|to|\.\.) ?{_N}", lambda low, high: (low, high)),
    (rf"(?:≤|<=) ?{_N}|{_N} or (?:less|lower|fewer)|{_N}-", lambda n: (-inf, n)),
    (rf"(?:≥|>=) ?{_N}|{_N} or (?:more|higher)|{_N}\+", lambda n: (n, inf)),
    (rf"< ?{_N}", lambda n: (-inf, n - 1)),
    (rf"> ?{_N}", lambda n: (n + 1, inf)),
)
_TEST = re.compile(r"(?P<sign>[<=>≤≥]) ?(?P<half>half )?(?P<names>[a-z +]+)")
_SIGNS = {"<": operator.lt, "=": operator.eq, ">": operator.gt, "≤": operator.le, "≥": operator.ge}
_SIGN_WORDS = {
    "<": "is under",
    "=": "equals",
    ">": "is over",
    "≤": "is at most",
    "≥": "is at least",
}


class Span(NamedTuple):
    """The rolls that a row covers. `place` is the row, or the column if rolls run across."""

    low: float
    high: float
    place: int


class Ranges:
    """Which row a roll is on. No two rows overlap, and none is missing."""

    def __init__(
        self, chart: Chart, titles: Mapping[int, str], throw: Throw, *, across: bool = False
    ) -> None:
        def error(fault: str, place: int) -> Exception:
            return chart.error(fault, None if across else place)

        self._originals: dict[int, int] = {}
        spans = []
        for place, title in titles.items():
            if original := _ORIGINAL.fullmatch(tidy(title)):
                total = int(original[1])
                if total not in throw.totals or self._originals.setdefault(total, place) != place:
                    raise error(f"{quoted(title)} is given twice, or {throw} cannot roll it", place)
            elif found := _bounds(title):
                spans += [Span(low, high, place) for low, high in found]
            else:
                advice = 'write it as "7", "3-5", "≤ 2" or "≥ 12"'
                raise error(f"{quoted(title)} is no roll or rising range of rolls: {advice}", place)
        if not spans:
            raise chart.error("no row has a range of rolls")
        self._spans = sorted(spans)
        for before, span in pairwise(self._spans):
            if span.low <= before.high:
                both = f"{quoted(titles[before.place])} and {quoted(titles[span.place])}"
                raise error(f"the rows {both} overlap", span.place)
            if span.low > before.high + 1:
                raise error(f"no row covers a roll of {before.high + 1:.0f}", span.place)
        first, last = self._spans[0], self._spans[-1]
        for total in throw.totals:
            if total not in self._originals and not first.low <= total <= last.high:
                near = first if total < first.low else last
                raise error(f"no row covers {total}, which {throw} can roll", near.place)

    def find(self, original: int, final: int) -> tuple[int, bool]:
        """The row, and whether it is only the nearest to a Final roll off the table's end."""
        if original in self._originals:
            return self._originals[original], False
        span = next((each for each in self._spans if final <= each.high), self._spans[-1])
        return span.place, not span.low <= final <= span.high


def _bounds(title: str) -> list[tuple[float, float]]:
    found = []
    for part in tidy(title).split(","):
        for pattern, bounds in _RANGES:
            if match := re.fullmatch(pattern, part.strip()):
                found.append(bounds(*map(int, filter(None, match.groups()))))
                break
        else:
            return []
    return found if all(low <= high for low, high in found) else []


class Outcomes:
    """The outcome that each cell names, and what a table of meanings adds to it."""

    def __init__(self, declaration: Declaration) -> None:
        self._labels: dict[str, str] = {}
        self._meanings: dict[str, Step] = {}
        if "meanings" in declaration.data:
            chart = declaration.chart("meanings")
            for row, (result, meaning, *_) in enumerate(chart.table.rows):
                self._meanings[tidy(result)] = Step(meaning, chart.rule(row))

    def read(self, chart: Chart, row: int, column: int) -> Reading:
        """A cell as an outcome, with the step that states it."""
        cell = chart.table.rows[row][column]
        if not cell:
            raise chart.error('a result is empty: write "-" for no effect', row)
        outcome = name_of(cell)
        label = "No effect" if outcome == NO_EFFECT else cell
        if tidy(first := self._labels.setdefault(outcome, label)) != tidy(label):
            both = f"{quoted(first)} and {quoted(label)}"
            raise chart.error(f"the results {both} would have the same name: reword one", row)
        own = Step(chart.cell(row, "Meaning", "Note"), chart.rule(row))
        meaning = self._meaning(cell) or own
        text = f"{label}. {meaning.text.rstrip('.')}." if meaning.text.strip("-") else label
        return Reading(outcome, label, (Step(text, meaning.rule),), (Cell(chart.key, row, column),))

    def _meaning(self, cell: str) -> Step | None:
        """A meaning of `#MC` serves `2MC`, with the number put in."""
        digits = re.search(r"[0-9]+", cell)
        if tidy(cell) in self._meanings or not digits:
            return self._meanings.get(tidy(cell))
        step = self._meanings.get(tidy(cell.replace(digits[0], "#", 1)))
        return step and Step(step.text.replace("#", digits[0]), step.rule)


def result_columns(chart: Chart) -> list[int]:
    """The columns that hold results."""
    others = ("rule", "meaning", "note", "when")
    columns = [n for n, title in enumerate(chart.table.header) if n and tidy(title) not in others]
    if not columns:
        raise chart.error("no column holds results")
    return columns


class Comparisons:
    """Rows such as `Original 12`, `≤ half CCV` and `> morale + ELR`. The first that fits counts."""

    def __init__(self, chart: Chart, outcomes: Outcomes, numbers: Sequence[str]) -> None:
        self.columns = result_columns(chart)
        self._chart = chart
        self._tests = []
        for row, (title, *_) in enumerate(chart.table.rows):
            test = _ORIGINAL.fullmatch(tidy(title)) or _TEST.fullmatch(tidy(title))
            names = test["names"].split("+") if test and test.re is _TEST else []
            names = [name.strip().replace(" ", "_") for name in names]
            if not test or not set(names) <= set(numbers):
                example = numbers[0].replace("_", " ")
                raise chart.error(f'{quoted(title)} is no test, such as "< {example}"', row)
            readings = {column: outcomes.read(chart, row, column) for column in self.columns}
            self._tests.append((test, names, title, readings))

    def read(
        self, original: int, final: int, numbers: Mapping[str, int | None], column: int = 1
    ) -> Reading:
        """The result. A row that needs a number which was not given is passed over."""
        for test, names, title, readings in self._tests:
            given = [numbers[name] for name in names]
            if not names:
                fits, why = original == int(test[1]), f"{title}, whatever the DRM"
            else:
                scaled, total = final * (2 if test["half"] else 1), sum(filter(None, given))
                fits = None not in given and _SIGNS[test["sign"]](scaled, total)
                why = f"That {_SIGN_WORDS[test['sign']]} {title[1:].strip()} {total}"
            if fits:
                text, rule = readings[column].steps[0]
                return readings[column]._replace(steps=(Step(f"{why}: {text}", rule),))
        raise self._chart.error(f"no row covers a Final roll of {final}")
