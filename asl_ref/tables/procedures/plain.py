"""A plain table: roll, add modifiers, pick a column, read a cell. It needs only a declaration."""

import re
from itertools import pairwise
from typing import ClassVar

from asl_ref.tables.declarations import Chart, Declaration
from asl_ref.tables.dice import MAX_DICE, MAX_SIDES, Case, Throw
from asl_ref.tables.model import Input, Step
from asl_ref.tables.procedures.base import (
    DRM,
    Axis,
    Cell,
    ColumnAxis,
    Procedure,
    Reading,
    Values,
)
from asl_ref.tables.procedures.results import Outcomes, Ranges, result_columns
from asl_ref.tables.words import name_of, number, quoted, tidy

NO_COLUMN = "none"
_RESERVED = {"drm", "roll", "rolls", "with", "modifiers", "dice", "seed", "json", "help", "column"}


def read_throw(declaration: Declaration) -> Throw:
    """The dice that a declaration names."""
    written = declaration.get("dice", str)
    match = re.fullmatch(r"([0-9]{0,9}) ?d ?([0-9]{1,9})", tidy(written))
    count, sides = (int(match[1] or 1), int(match[2])) if match else (0, 0)
    if not (1 <= count <= MAX_DICE and 2 <= sides <= MAX_SIDES):
        limits = f"1 to {MAX_DICE} dice of 2 to {MAX_SIDES} sides"
        fault = f'{quoted(written)} cannot be rolled: give {limits}, such as "2d6"'
        raise declaration.error(fault, "dice")
    name = {(2, 6): "DR", (1, 6): "dr"}.get((count, sides), "roll")
    return Throw(name, count, sides, ("drm",) if declaration.get("drm", bool, True) else ())


def strength_axis(chart: Chart, name: str, unit: str) -> ColumnAxis:
    """The columns of a table whose titles are rising numbers. Under the first there is none."""
    titles = [chart.table.header[column] for column in result_columns(chart)]
    least = [number(title.removesuffix("+").lstrip("≥")) for title in titles]
    bounds = [each for each in least if each is not None]
    if len(bounds) < len(titles) or any(low >= high for low, high in pairwise(bounds)):
        raise chart.error("the columns' titles must be rising numbers")
    step = Step(f"{unit} {{0}}: column {{column}}", chart.entry)
    return ColumnAxis((name,), tuple((low, False) for low in bounds), (NO_COLUMN, *titles), step)


class Plain(Procedure):
    """Rolls run down the first column, or with `across` along the header."""

    keys: ClassVar[tuple[str, ...]] = (
        "table",
        "dice",
        "drm",
        "across",
        "choice",
        "default",
        "strength",
        "meanings",
    )

    def __init__(self, declaration: Declaration) -> None:
        super().__init__(declaration)
        self._chart = chart = declaration.chart("table")
        self.throws = (throw := read_throw(declaration),)
        self._across = across = declaration.get("across", bool, False)
        rows = {row: cells[0] for row, cells in enumerate(chart.table.rows)}
        columns = {column: chart.table.header[column] for column in result_columns(chart)}
        rolls, picks = (columns, rows) if across else (rows, columns)
        self._ranges = Ranges(chart, rolls, throw, across=across)
        outcomes = Outcomes(declaration)
        self._readings = {
            (roll, pick): outcomes.read(chart, *((pick, roll) if across else (roll, pick)))
            for pick in picks
            for roll in rolls
        }
        self._picks: dict[str | None, int] = {None: next(iter(picks))}
        if "strength" in declaration.data:
            self._pick_by_strength(declaration, picks)
        elif len(picks) > 1 or "choice" in declaration.data:
            self._pick_by_name(declaration, picks)
        self.inputs += (DRM,) if throw.drm else ()

    def _pick_by_strength(self, declaration: Declaration, picks: dict[int, str]) -> None:
        if clash := {"across", "choice", "default"} & set(declaration.data):
            raise declaration.error(f"`strength` cannot go with `{min(clash)}`", "strength")
        name, written = _input_name(declaration, "strength"), declaration.get("strength", str)
        self.axes = (strength_axis(self._chart, name, written),)
        self.inputs = (Input(name, "number", written, True, minimum=0, maximum=10**9),)
        self._picks = {title: place for place, title in picks.items()}

    def _pick_by_name(self, declaration: Declaration, picks: dict[int, str]) -> None:
        if "choice" not in declaration.data:
            advice = 'add choice = "target" to pick by name, or strength = "FP" to pick by number'
            raise declaration.error(f"the table has several columns of results: {advice}")
        name, choices = _input_name(declaration, "choice"), tuple(map(name_of, picks.values()))
        if len(set(choices)) < len(choices) or "" in choices:
            raise self._chart.error("each choice needs a title of its own")
        default = name_of(declaration.get("default", str, "")) or None
        if default not in (None, *choices):
            raise declaration.error(f"the default must be one of {', '.join(choices)}", "default")
        label = name.replace("_", " ").capitalize()
        self.axes = (Axis(name, choices),)
        self.inputs = (Input(name, "choice", label, not default, default, choices=choices),)
        self._picks = dict(zip(choices, picks, strict=True))

    def _pick(self, situation: Values) -> int | None:
        return self._picks.get(situation[self.axes[0].name] if self.axes else None)

    def explain(self, situation: Values) -> tuple[tuple[Step, ...], tuple[Cell, ...]]:
        pick, chart = self._pick(situation), self._chart
        cell = Cell(chart.key, pick, None) if self._across else Cell(chart.key, None, pick)
        steps: tuple[Step, ...] = ()
        if self.axes and isinstance(axis := self.axes[0], Axis):
            steps = (Step(f"{self.inputs[0].label}: {situation[axis.name]}", chart.entry),)
        return steps, (cell,) if pick is not None and self.axes else ()

    def read(self, situation: Values, case: Case) -> Reading:
        pick, entry = self._pick(situation), self._chart.entry
        if pick is None:
            return no_column(entry)
        roll, off_end = self._ranges.find(case.totals[0], case.totals[0] + situation["drm"])
        reading = self._readings[roll, pick]
        if off_end:
            step = Step("That is off the end of the table, so the nearest row is read", entry)
            return reading._replace(steps=(step, *reading.steps))
        return reading


def no_column(rule: str) -> Reading:
    """The result of a strength that reaches no column."""
    return Reading("no-effect", "No effect", (Step("No column is left: No effect", rule),))


def _input_name(declaration: Declaration, key: str) -> str:
    name = tidy(declaration.get(key, str)).replace(" ", "_").replace("-", "_")
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name) or name in _RESERVED:
        raise declaration.error(f"{quoted(name)} cannot name an input: choose another word", key)
    return name
