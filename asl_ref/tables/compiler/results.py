"""Compile a table of results: which row a roll is on, and the outcome that each cell names."""

import re
from collections.abc import Collection, Iterator, Mapping
from itertools import pairwise
from keyword import iskeyword
from math import inf
from typing import NamedTuple

from asl_ref.tables.compiler.declarations import Chart, TableError
from asl_ref.tables.compiler.formulas import constant, parse_formula, parse_sentence
from asl_ref.tables.compiler.grids import ranges_of
from asl_ref.tables.model import Step, Throw
from asl_ref.tables.program import NO_EFFECT, READ_ORIGINAL, READ_ROLL, Result, ResultRow
from asl_ref.tables.words import normalize, quoted, to_name

_ORIGINAL = re.compile(r"original (?:dr )?([0-9]{1,4})")
_COMPARISON = re.compile(
    r"(?P<sign>[<=>≤≥]) ?(?P<half>half )?(?P<names>[a-z][a-z +]{0,60}(?:(?<=\+ )[1-9][0-9]?)?)"
)
# Each sign, as a formula has it and as a step says it.
_SIGNS = {
    "<": ("<", "is under"),
    "=": ("==", "equals"),
    ">": (">", "is over"),
    "≤": ("<=", "is at most"),
    "≥": (">=", "is at least"),
}
_OFF_THE_END = constant("That is off the end of the table, so the nearest row is read")


class _RollRange(NamedTuple):
    """Rolls that lead to the row at a place. An open end is infinite."""

    low: float
    high: float
    place: int


class RollTitles:
    """The titles of a table's rolls, by their places: down its side, or `across` its header."""

    def __init__(self, chart: Chart, titles: Mapping[int, str], *, across: bool) -> None:
        self._chart = chart
        self._titles = titles
        self._across = across

    def _error(self, fault: str, place: int) -> TableError:
        return self._chart.error(fault, None if self._across else place)

    def rows(self, throw: Throw | None, variables: Collection[str]) -> tuple[ResultRow, ...]:
        """The rows in the order of their testing: `Original 12`, `< morale`, or `3-5`."""
        if any(_COMPARISON.fullmatch(normalize(title)) for title in self._titles.values()):
            return tuple(
                self._original(place) or self._comparison(place, variables)
                for place in self._titles
            )
        originals = [row for row in map(self._original, self._titles) if row]
        original_places = [row.place for row in originals]
        ranges: list[_RollRange] = []
        for place in self._titles:
            if place not in original_places:
                ranges += self._ranges(place)
        ranges.sort()
        self._check_ranges(ranges)
        if throw:
            self._check_throw(throw, ranges, original_places)
        return (*originals, *self._range_rows(ranges))

    def _original_total(self, place: int) -> int | None:
        match = _ORIGINAL.fullmatch(normalize(self._titles[place]))
        return int(match[1]) if match else None

    def _original(self, place: int) -> ResultRow | None:
        total = self._original_total(place)
        if total is None:
            return None
        test = ("==", ("get", READ_ORIGINAL), constant(total))
        return ResultRow(place, test, None, constant(f"{self._titles[place]}, whatever the DRM"))

    def _comparison(self, place: int, variables: Collection[str]) -> ResultRow:
        """A row such as `> morale + ELR`. It is passed over if such a value was not given."""
        title = self._titles[place]
        test = _COMPARISON.fullmatch(normalize(title))
        written_terms = test["names"].split("+") if test else []
        terms = [term.strip().replace(" ", "_") for term in written_terms]
        names = [term for term in terms if not term.isdigit()]
        if not test or not all(name in variables and not iskeyword(name) for name in names):
            advice = 'compare with an input or an earlier value, as in "< target number"'
            raise self._error(f"{quoted(title)} is no test: {advice}", place)
        sign, verb = _SIGNS[test["sign"]]
        total = " + ".join(terms)
        roll = f"2 * {READ_ROLL}" if test["half"] else READ_ROLL
        conditions = [*(f"{name} != none" for name in names), f"{roll} {sign} {total}"]
        when = parse_formula(" and ".join(conditions), [*names, READ_ROLL])
        amount = "({" + total + "})" if len(terms) > 1 else "{" + total + "}"
        why = parse_sentence(f"That {verb} {title[1:].strip()} {amount}", names)
        return ResultRow(place, when, None, why)

    def _ranges(self, place: int) -> Iterator[_RollRange]:
        title = self._titles[place]
        spans = ranges_of(title)
        if not spans:
            advice = 'write it as "7", "3-5", "≤ 2" or "≥ 12"'
            fault = f"{quoted(title)} is no roll or rising range of rolls: {advice}"
            raise self._error(fault, place)
        for span in spans:
            low = -inf if span.low is None else int(span.low)
            high = inf if span.high is None else int(span.high)
            yield _RollRange(low, high, place)

    def _check_ranges(self, ranges: list[_RollRange]) -> None:
        if not ranges:
            raise self._chart.error("no row has a range of rolls")
        for before, after in pairwise(ranges):
            if after.low <= before.high:
                both = " and ".join(quoted(self._titles[span.place]) for span in (before, after))
                raise self._error(f"the rows {both} overlap", after.place)
            if after.low > before.high + 1:
                raise self._error(f"no row covers a roll of {before.high + 1:.0f}", after.place)

    def _check_throw(self, throw: Throw, ranges: list[_RollRange], originals: list[int]) -> None:
        totals = list(range(throw.number, throw.number * throw.sides + 1))
        for place in originals:
            total = self._original_total(place)
            if total is None or total not in totals:
                fault = f"is given twice, or {throw.notation} cannot roll it"
                raise self._error(f"{quoted(self._titles[place])} {fault}", place)
            totals.remove(total)
        for total in totals:
            if not ranges[0].low <= total <= ranges[-1].high:
                near = ranges[0] if total < ranges[0].low else ranges[-1]
                fault = f"no row covers {total}, which {throw.notation} can roll"
                raise self._error(fault, near.place)

    def _range_rows(self, ranges: list[_RollRange]) -> Iterator[ResultRow]:
        if ranges[0].low > -inf:
            yield ResultRow(ranges[0].place, None, int(ranges[0].low) - 1, _OFF_THE_END)
        for _, high, place in ranges:
            why = constant(f"{'Column' if self._across else 'Row'} {self._titles[place]}")
            yield ResultRow(place, None, int(high) if high < inf else None, why)
        if ranges[-1].high < inf:
            yield ResultRow(ranges[-1].place, None, None, _OFF_THE_END)


def _outcome(chart: Chart, row: int, cell: str, labels: dict[str, str]) -> tuple[str, str]:
    """A cell's name and label. `labels` gathers those of its table."""
    if not cell:
        raise chart.error('a result is empty: write "-" for no effect', row)
    outcome = to_name(cell)
    label = "No effect" if outcome == NO_EFFECT else cell
    first = labels.setdefault(outcome, label)
    if normalize(first) != normalize(label):
        both = f"{quoted(first)} and {quoted(label)}"
        raise chart.error(f"the results {both} would have the same name: reword one", row)
    return outcome, label


class OutcomeLabels:
    """Gathers the label of each outcome of a calculator."""

    def __init__(self) -> None:
        self.labels: dict[str, str] = {NO_EFFECT: "No effect"}

    def results(
        self, chart: Chart, rows: Collection[int], columns: Collection[int]
    ) -> Iterator[tuple[Result | None, ...]]:
        """Each row's cells as outcomes. Those outside these rows and columns are None."""
        labels: dict[str, str] = {}
        for row, cells in enumerate(chart.table.rows):
            meaning = chart.cell(row, "Meaning", "Note").rstrip(".")
            rule = chart.rule(row)
            results: list[Result | None] = [None] * len(cells)
            for column in columns if row in rows else ():
                outcome, label = _outcome(chart, row, cells[column], labels)
                text = f"{label}. {meaning}." if meaning.strip("-") else label
                results[column] = Result(outcome, label, text, rule)
            yield tuple(results)
        self.labels = labels | self.labels

    def meanings(self, chart: Chart) -> dict[str, Step]:
        """What each outcome means. A row for `#MC` serves `2MC`, with the number put in."""
        rows = {normalize(cells[0]): row for row, cells in enumerate(chart.table.rows)}
        for cells in chart.table.rows:
            if "#" not in cells[0]:
                self.labels.setdefault(to_name(cells[0]), cells[0])
        steps = {}
        for outcome, label in self.labels.items():
            digits = None if normalize(label) in rows else re.search(r"[0-9]+", label)
            title = label.replace(digits[0], "#", 1) if digits else label
            row = rows.get(normalize(title))
            if row is None:
                continue
            meaning = chart.table.rows[row][1].rstrip(".")
            if digits:
                meaning = meaning.replace("#", digits[0])
            if meaning.strip("-"):
                steps[outcome] = Step(f"{label}. {meaning}.", chart.rule(row))
        return steps
