"""Work out a formula, within a limit of work."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from asl_ref.tables.interpreter.functions import (
    FUNCTIONS,
    MAX_ITEMS,
    as_list,
    as_number,
    as_whole,
    count_items,
    nesting_depth,
    to_text,
)
from asl_ref.tables.interpreter.refusals import FormulaError
from asl_ref.tables.model import NextRoll, Step
from asl_ref.tables.program import TYPED, USES, Formula, Grid, HeaderCell, Program, Record
from asl_ref.tables.words import normalize, quoted, to_label

MAX_WORK = 1_000_000
MAX_NESTING = 5

# The value of each variable, by its name.
Variables = dict[str, Any]


class CellRead(NamedTuple):
    """A place in a table that was read. Its rows count from 0, under the header."""

    table: str
    row: int | None
    column: int | None


# What a stage has to tell the player: a step, a cell to light, or the calculator that comes next.
Remark = Step | CellRead | NextRoll


class WorkCounter:
    """Counts the operations of one question, so that no calculator can run for long."""

    def __init__(self) -> None:
        self.done = 0

    def spend(self, operations: int) -> None:
        """Count some more, and refuse to go past the limit."""
        self.done += operations
        if self.done > MAX_WORK:
            raise FormulaError(f"it takes over {MAX_WORK} operations")


def find_header(headers: Sequence[HeaderCell], wanted: Any) -> int | None:
    """The place of the row or column that a text names, or that covers a number.

    Of several that cover a number, the one that starts highest counts. So among `1`, `2`, `4` and
    `6`, the number 5 finds `4`.
    """
    if wanted is None or isinstance(wanted, str):
        name = normalize(wanted or "")
        return next((place for place, header in enumerate(headers) if name in header.names), None)
    number = as_number(wanted)
    best_place = None
    best_low = None
    for place, header in enumerate(headers):
        for low, high, above in header.spans:
            reaches_low = low is None or number > low or (number == low and not above)
            starts_higher = best_low is None or (low is not None and low >= best_low)
            if reaches_low and starts_higher and (high is None or number <= high):
                best_place = place
                best_low = low
    return best_place


class Evaluator:
    """Works out the formulas of one program. `remarks` gathers the cells that they read."""

    def __init__(self, program: Program, work: WorkCounter) -> None:
        self.program = program
        self.work = work
        self.remarks: list[Remark] = []

    def evaluate(self, formula: Formula, variables: Variables) -> Any:
        """The value of a formula: `("+", ("get", "a"), ("value", 1))` is 3 where `a` is 2."""
        operation = formula[0]
        if operation == "get":
            return variables.get(formula[1])
        if operation == "value":
            return formula[1]
        self.work.done += len(formula)
        if operation in _CONTROL:
            return _CONTROL[operation](self, variables, *formula[1:])
        arguments = []
        for argument in formula[1:]:
            # Most arguments are this plain, and a call for each would take a third of the time.
            if argument[0] == "get":
                arguments.append(variables.get(argument[1]))
            elif argument[0] == "value":
                arguments.append(argument[1])
            else:
                arguments.append(self.evaluate(argument, variables))
        if operation in _LOOKUPS:
            return _LOOKUPS[operation](self, *arguments)
        if operation in _QUESTION_FUNCTIONS:
            return _QUESTION_FUNCTIONS[operation](variables, *arguments)
        if arguments and type(arguments[-1]) is tuple:
            self.work.spend(3 * len(arguments[-1]))
        result = FUNCTIONS[operation](*arguments)
        return self._within_limits(result) if type(result) in (tuple, Record) else result

    def label(self, outcome: Any) -> str:
        """An outcome in words."""
        name = to_text(outcome)
        return self.program.labels.get(name) or to_label(name)

    def _within_limits(self, value: Any) -> Any:
        items = count_items(value)
        self.work.spend(items)
        if items > MAX_ITEMS or nesting_depth(value) > MAX_NESTING:
            raise FormulaError(f"a list has over {MAX_ITEMS} items or {MAX_NESTING} levels")
        return value

    def _if(self, variables: Variables, test: Formula, then: Formula, otherwise: Formula) -> Any:
        return self.evaluate(then if self.evaluate(test, variables) else otherwise, variables)

    def _and(self, variables: Variables, left: Formula, right: Formula) -> Any:
        return self.evaluate(left, variables) and self.evaluate(right, variables)

    def _or(self, variables: Variables, left: Formula, right: Formula) -> Any:
        return self.evaluate(left, variables) or self.evaluate(right, variables)

    def _each(
        self, variables: Variables, name: str, among: Formula, test: Formula, result: Formula
    ) -> Any:
        """The list `[result for name in among if test]`."""
        scope = dict(variables)
        results = []
        for item in as_list(self.evaluate(among, variables)):
            self.work.spend(1)
            scope[name] = item
            if self.evaluate(test, scope):
                results.append(self.evaluate(result, scope))
                self.work.spend(count_items(results[-1]))
        return self._within_limits(tuple(results))

    def _grid(self, name: Any) -> Grid:
        if not isinstance(name, str) or name not in self.program.tables:
            raise FormulaError(f"{quoted(to_text(name))} is no table")
        grid = self.program.tables[name]
        self.work.spend(len(grid.rows) + len(grid.columns))
        return grid

    def _cell(self, table: Any, row: Any, column: Any = None) -> Any:
        grid = self._grid(table)
        row_place = find_header(grid.rows, row)
        column_place = _find_column(grid, column)
        if row_place is None or column_place is None:
            return None
        self.remarks.append(CellRead(grid.key, row_place, column_place))
        return grid.cells[row_place][column_place]

    def _column(self, table: Any, wanted: Any, shift: Any = 0) -> str | None:
        """A shift stops at the last column, and gives none before the first."""
        grid = self._grid(table)
        numbered = [place for place, header in enumerate(grid.columns) if header.spans]
        place = find_header(grid.columns, wanted)
        if place is None or place not in numbered:
            return None
        shifted = min(numbered.index(place) + as_whole(shift), len(numbered) - 1)
        return grid.columns[numbered[shifted]].title if shifted >= 0 else None

    def _row(self, table: Any, wanted: Any) -> str | None:
        grid = self._grid(table)
        place = find_header(grid.rows, wanted)
        return None if place is None else grid.rows[place].title

    def _rows(self, table: Any) -> Any:
        grid = self._grid(table)
        records = tuple(Record(zip(grid.fields, row, strict=True)) for row in grid.cells)
        return self._within_limits(records)

    def _cells(self, table: Any, column: Any = None) -> Any:
        grid = self._grid(table)
        place = _find_column(grid, column)
        return () if place is None else tuple(row[place] for row in grid.cells)

    def _rule(self, table: Any, row: Any) -> str:
        grid = self._grid(table)
        place = find_header(grid.rows, row)
        return grid.key.partition("#")[0] if place is None else grid.rules[place]


def _find_column(grid: Grid, wanted: Any) -> int | None:
    """Where none is wanted, it is the first column after the rows' titles."""
    return 1 if wanted is None else find_header(grid.columns, wanted)


def _uses(variables: Variables, names: tuple[Any, ...]) -> list[Any]:
    """The count and the amount of each of these modifiers that is in the question."""
    uses = variables.get(USES) or {}
    return [uses[name] for name in map(to_text, names) if name in uses]


def _typed(variables: Variables, name: Any) -> Any:
    return (variables.get(TYPED) or {}).get(to_text(name))


# These decide for themselves which of their arguments are worked out.
_CONTROL: dict[str, Callable[..., Any]] = {
    "if": Evaluator._if,
    "and": Evaluator._and,
    "or": Evaluator._or,
    "each": Evaluator._each,
}
# These read the program's tables and labels.
_LOOKUPS: dict[str, Callable[..., Any]] = {
    "cell": Evaluator._cell,
    "column": Evaluator._column,
    "row": Evaluator._row,
    "rows": Evaluator._rows,
    "cells": Evaluator._cells,
    "rule": Evaluator._rule,
    "label": Evaluator.label,
}
# These read what the player gave.
_QUESTION_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "has": lambda variables, *names: bool(_uses(variables, names)),
    "count": lambda variables, *names: sum(count for count, _ in _uses(variables, names)),
    "amount": lambda variables, *names: sum(amount for _, amount in _uses(variables, names)),
    "typed": _typed,
}
