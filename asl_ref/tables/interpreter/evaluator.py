"""Work out a formula, within a limit of work."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from asl_ref.tables.interpreter.functions import (
    FUNCTIONS,
    MAX_ITEMS,
    as_list,
    as_number,
    as_whole,
    depth,
    size,
    text,
)
from asl_ref.tables.interpreter.refusals import FormulaError
from asl_ref.tables.program import TYPED, USES, Formula, Grid, Heading, Program, Record
from asl_ref.tables.words import quoted, spoken, tidy

MAX_WORK, MAX_NESTING = 1_000_000, 5

Values = dict[str, Any]


class Cell(NamedTuple):
    """A place in a table that was read. Its rows count from 0, under the header."""

    table: str
    row: int | None
    column: int | None


class Work:
    """Counts the operations of one question."""

    def __init__(self) -> None:
        self.done = 0

    def spend(self, operations: int) -> None:
        """Count some more, and refuse to go past the limit."""
        self.done += operations
        if self.done > MAX_WORK:
            raise FormulaError(f"it takes over {MAX_WORK} operations")


def find_heading(headings: Sequence[Heading], wanted: Any) -> int | None:
    """The heading that a text names, or the one that starts highest of those that cover a number.

    So among `1`, `2`, `4` and `6`, the number 5 finds `4`.
    """
    if wanted is None or isinstance(wanted, str):
        name = tidy(wanted or "")
        return next((n for n, each in enumerate(headings) if name in each.names), None)
    number, found, highest = as_number(wanted), None, None
    for place, heading in enumerate(headings):
        for low, high, above in heading.spans:
            reached = low is None or number > low or (number == low and not above)
            higher = highest is None or (low is not None and low >= highest)
            if reached and higher and (high is None or number <= high):
                found, highest = place, low
    return found


class Evaluator:
    """Works out the formulas of one program. `remarks` gathers the cells that they read."""

    def __init__(self, program: Program, work: Work) -> None:
        self.program, self.work = program, work
        self.remarks: list[Any] = []

    def value(self, formula: Formula, values: Values) -> Any:
        """`("+", ("get", "a"), ("value", 1))` is 3 where `a` is 2."""
        operation = formula[0]
        if operation == "get":
            return values.get(formula[1])
        if operation == "value":
            return formula[1]
        self.work.done += len(formula)
        if operation in _CONTROL:
            return _CONTROL[operation](self, values, *formula[1:])
        arguments = [
            # Most arguments are plain, and a call for each would take a third of the time.
            values.get(x[1])
            if x[0] == "get"
            else x[1]
            if x[0] == "value"
            else self.value(x, values)
            for x in formula[1:]
        ]
        if operation in _LOOKUPS:
            return _LOOKUPS[operation](self, values, *arguments)
        if arguments and type(arguments[-1]) is tuple:
            self.work.spend(3 * len(arguments[-1]))
        result = FUNCTIONS[operation](*arguments)
        return self._bounded(result) if type(result) in (tuple, Record) else result

    def _bounded(self, value: Any) -> Any:
        items = size(value)
        self.work.spend(items)
        if items > MAX_ITEMS or depth(value) > MAX_NESTING:
            raise FormulaError(f"a list has over {MAX_ITEMS} items or {MAX_NESTING} levels")
        return value

    def _if(self, values: Values, test: Formula, then: Formula, otherwise: Formula) -> Any:
        return self.value(then if self.value(test, values) else otherwise, values)

    def _and(self, values: Values, left: Formula, right: Formula) -> Any:
        return self.value(left, values) and self.value(right, values)

    def _or(self, values: Values, left: Formula, right: Formula) -> Any:
        return self.value(left, values) or self.value(right, values)

    def _each(self, values: Values, name: str, among: Formula, test: Formula, item: Formula) -> Any:
        inner, found = dict(values), []
        for each in as_list(self.value(among, values)):
            self.work.spend(1)
            inner[name] = each
            if self.value(test, inner):
                found.append(self.value(item, inner))
                self.work.spend(size(found[-1]))
        return self._bounded(tuple(found))

    def _grid(self, name: Any) -> Grid:
        if not isinstance(name, str) or name not in self.program.tables:
            raise FormulaError(f"{quoted(text(name))} is no table")
        grid = self.program.tables[name]
        self.work.spend(len(grid.rows) + len(grid.columns))
        return grid

    def _cell(self, _: Values, table: Any, row: Any, column: Any = None) -> Any:
        grid = self._grid(table)
        down = find_heading(grid.rows, row)
        across = 1 if column is None else find_heading(grid.columns, column)
        if down is None or across is None:
            return None
        self.remarks.append(Cell(grid.key, down, across))
        return grid.cells[down][across]

    def _column(self, _: Values, table: Any, wanted: Any, shift: Any = 0) -> str | None:
        grid = self._grid(table)
        numbered = [place for place, each in enumerate(grid.columns) if each.spans]
        found = find_heading(grid.columns, wanted)
        if found is None or found not in numbered:
            return None
        shifted = min(numbered.index(found) + as_whole(shift), len(numbered) - 1)
        return grid.columns[numbered[shifted]].title if shifted >= 0 else None

    def _row(self, _: Values, table: Any, wanted: Any) -> str | None:
        grid = self._grid(table)
        found = find_heading(grid.rows, wanted)
        return None if found is None else grid.rows[found].title

    def _rows(self, _: Values, table: Any) -> Any:
        grid = self._grid(table)
        return self._bounded(
            tuple(Record(zip(grid.fields, row, strict=True)) for row in grid.cells)
        )

    def _cells(self, _: Values, table: Any, column: Any = None) -> Any:
        grid = self._grid(table)
        across = 1 if column is None else find_heading(grid.columns, column)
        return () if across is None else tuple(row[across] for row in grid.cells)

    def _rule(self, _: Values, table: Any, row: Any) -> str:
        grid = self._grid(table)
        found = find_heading(grid.rows, row)
        return grid.key.partition("#")[0] if found is None else grid.rules[found]

    def label(self, outcome: Any) -> str:
        """An outcome in words."""
        return self.program.labels.get(text(outcome)) or spoken(text(outcome))


def _uses(values: Values, names: tuple[Any, ...]) -> list[Any]:
    """The number and the amount of each of these modifiers that is in the question."""
    uses = values.get(USES) or {}
    return [uses[name] for name in map(text, names) if name in uses]


_CONTROL: dict[str, Callable[..., Any]] = {
    "if": Evaluator._if,
    "and": Evaluator._and,
    "or": Evaluator._or,
    "each": Evaluator._each,
}
_LOOKUPS: dict[str, Callable[..., Any]] = {
    "cell": Evaluator._cell,
    "column": Evaluator._column,
    "row": Evaluator._row,
    "rows": Evaluator._rows,
    "cells": Evaluator._cells,
    "rule": Evaluator._rule,
    "label": lambda evaluator, _, outcome: evaluator.label(outcome),
    "has": lambda _, values, *names: bool(_uses(values, names)),
    "count": lambda _, values, *names: sum(each[0] for each in _uses(values, names)),
    "amount": lambda _, values, *names: sum(each[1] for each in _uses(values, names)),
    "typed": lambda _, values, name: (values.get(TYPED) or {}).get(text(name)),
}
