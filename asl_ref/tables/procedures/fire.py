"""The Infantry Fire Table: against Infantry, with what that does to a squad, and vehicles."""

import re
from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction

from asl_ref.tables import dice
from asl_ref.tables.declarations import Declaration
from asl_ref.tables.dice import Case, Throw
from asl_ref.tables.model import Input, Step
from asl_ref.tables.procedures.base import (
    DRM,
    NO_EFFECT,
    Axis,
    Cell,
    Effects,
    Procedure,
    Reading,
    Values,
)
from asl_ref.tables.procedures.close_combat import UNLIKELY_KILL, VehicleKills, strength
from asl_ref.tables.procedures.morale import HIGHEST_MORALE, morale_ceiling
from asl_ref.tables.procedures.plain import no_column, strength_axis
from asl_ref.tables.procedures.results import Comparisons, Outcomes, Ranges, result_columns
from asl_ref.tables.words import name_of, quoted, signed

_VEHICLE_LINE = "Vehicle"
_FP = strength("fp", "Total FP", "firepower")
_TERRAIN = Input("terrain", "integer", "Terrain, or its TEM", False, 0, -20, 20, aliases=("tem",))
_THROW = Throw("DR", 2, drm=("drm", "terrain"))
_RESULT = re.compile(rf"[0-9]+kia|k-(?P<reduced>[0-9])|(?P<check>[0-9]|n)mc|ptc|{NO_EFFECT}")
_FATES = {
    "eliminated": "Eliminated",
    "reduced": "Reduced to a HS",
    "broken": "Broken",
    "pinned": "Pinned",
    "unharmed": "Unharmed",
}
# What the outcome of its MC makes of a squad, and of the HS that a K result leaves.
_SQUAD = {"passed": "unharmed", "pinned": "pinned", "broken": "broken", "casualty-mc": "reduced"}
_HALF_SQUAD = {**dict.fromkeys(_SQUAD, "reduced"), "casualty-mc": "eliminated"}


class _Fire(Procedure):
    """Finds the column that a roll is read on, after any cowering."""

    doubles_count = True

    def __init__(self, declaration: Declaration) -> None:
        super().__init__(declaration)
        self._chart = chart = declaration.chart("table")
        axis = strength_axis(chart, "fp", "FP")
        self._titles, self._columns = axis.values, [None, *result_columns(chart)]
        cowering = declaration.chart("cowering")
        self._cowering_rule = cowering.entry
        self._shifts = {
            name_of(cells[0]): max(0, cowering.integer(row, 1))
            for row, cells in enumerate(cowering.table.rows)
        }
        self.hidden = {"cowering": next(iter(self._shifts))}
        self.axes = (axis, Axis("cowering", tuple(self._shifts)))

    def explain(self, situation: Values) -> tuple[tuple[Step, ...], tuple[Cell, ...]]:
        column, shift = self._column(situation, 0), self._shifts[situation["cowering"]]
        if column is None:
            return (Step("That is too little to have any effect", self._chart.entry),), ()
        steps = (Step(f"Doubles cower, to {self._shifted(situation, shift)}", self._cowering_rule),)
        return steps if shift else (), (Cell(self._chart.key, None, column),)

    def _column(self, situation: Values, shift: int) -> int | None:
        return self._columns[max(0, self._titles.index(situation["column"]) - shift)]

    def _shifted(self, situation: Values, shift: int) -> str:
        column = self._column(situation, shift)
        return f"column {self._chart.table.header[column]}" if column else "no column at all"

    def read(self, situation: Values, case: Case) -> Reading:
        shift = self._shifts[situation["cowering"]] if case.doubles else 0
        column = self._column(situation, shift)
        reading = self._result(column, situation["drm"], case) if column else no_column(self.entry)
        if shift and self._column(situation, 0):
            text = f"Doubles: the firers cower, to {self._shifted(situation, shift)}"
            return reading._replace(steps=(Step(text, self._cowering_rule), *reading.steps))
        return reading

    def _result(self, column: int, drm: int, case: Case) -> Reading:
        raise NotImplementedError


class InfantryFire(_Fire):
    """Fire at Infantry."""

    keys = ("table", "cowering", "meanings", "morale_check", "pin_check", "ceiling")
    inputs = (
        _FP,
        _TERRAIN,
        DRM,
        Input("morale", "integer", "Target squad's morale", False, None, 1, HIGHEST_MORALE),
        Input("morale_drm", "integer", "Its leader's DRM", default=0, minimum=-5, maximum=5),
    )
    throws = (_THROW,)

    def __init__(self, declaration: Declaration) -> None:
        super().__init__(declaration)
        chart, outcomes = self._chart, Outcomes(declaration)
        titles = {row: cells[0] for row, cells in enumerate(chart.table.rows)}
        del titles[chart.row(_VEHICLE_LINE)]
        self._ranges = Ranges(chart, titles, _THROW)
        self._readings = {
            (row, column): outcomes.read(chart, row, column)
            for row in titles
            for column in result_columns(chart)
        }
        for (row, _), reading in self._readings.items():
            if not _RESULT.fullmatch(reading.outcome):
                raise chart.error(f"{quoted(reading.label)} is no result of fire", row)
        self._checks = declaration.chart("morale_check"), declaration.chart("pin_check")
        self._morale_check, self._pin_check = (
            Comparisons(each, outcomes, ["morale", "elr"]) for each in self._checks
        )
        self.limits = (ceiling := morale_ceiling(declaration),)
        levels = range(1, min(ceiling.bound, HIGHEST_MORALE) + 1)
        self.target_axes = (Axis("morale", tuple(levels)), Axis("morale_drm", tuple(range(-5, 6))))

    def _result(self, column: int, drm: int, case: Case) -> Reading:
        return self._readings[self._ranges.find(case.totals[0], case.totals[0] + drm)[0], column]

    def effects(self, target: Values) -> Effects | None:
        morale, drm = target["morale"], target["morale_drm"]
        if morale is None:
            return None
        outcomes = {NO_EFFECT, *(reading.outcome for reading in self._readings.values())}
        by_outcome = {each: self._fates(each, morale, drm) for each in sorted(outcomes)}
        leader = f", with DRM {signed(drm)} on its checks" if drm else ""
        text = (
            f"The target is one unbroken squad of morale {morale}{leader}. It takes every KIA "
            "and K result itself, and a HS keeps that morale. Reduced counts a HS that is also "
            "broken or pinned. ELR and Heat of Battle are left out."
        )
        step = Step(text, self._checks[0].entry)
        return Effects(f"A squad of morale {morale}", step, _FATES, by_outcome)

    def _fates(self, outcome: str, morale: int, drm: int) -> Mapping[str, Fraction]:
        result = _RESULT.fullmatch(outcome)
        if outcome == NO_EFFECT or outcome.endswith("kia") or not result:
            return {"unharmed" if outcome == NO_EFFECT else "eliminated": Fraction(1)}
        check = self._pin_check if outcome == "ptc" else self._morale_check
        drm += int((result["reduced"] or result["check"] or "n").replace("n", "0"))
        names = _HALF_SQUAD if result["reduced"] else _SQUAD
        fates: defaultdict[str, Fraction] = defaultdict(Fraction)
        for ((total,), _), chance in dice.cases(self.throws, doubles_count=False).items():
            reading = check.read(total, total + drm, {"morale": morale, "elr": None})
            if reading.outcome not in names:
                fault = f"{quoted(reading.label)} is no result of a squad's check"
                raise self._checks[outcome == "ptc"].error(fault, reading.cells[0].row)
            fates[names[reading.outcome]] += chance
        return fates


class VehicleFire(_Fire):
    """Fire at an unarmored vehicle, on the table's Vehicle line."""

    keys = ("table", "cowering", "results", "unlikely_kill")
    inputs = (_FP, _TERRAIN, DRM)
    throws = (_THROW, UNLIKELY_KILL)

    def __init__(self, declaration: Declaration) -> None:
        super().__init__(declaration)
        chart = self._chart
        self._row = chart.row(_VEHICLE_LINE)
        self._numbers = {each: chart.integer(self._row, each) for each in result_columns(chart)}
        self._kills = VehicleKills(declaration, "kill_number")

    def explain(self, situation: Values) -> tuple[tuple[Step, ...], tuple[Cell, ...]]:
        steps, cells = super().explain(situation)
        if column := self._column(situation, 0):
            step = Step(f"Kill Number {self._numbers[column]}, on the Vehicle line", self.entry)
            return (step, *steps), (Cell(self._chart.key, self._row, column),)
        return steps, cells

    def _result(self, column: int, drm: int, case: Case) -> Reading:
        reading = self._kills.read(case, drm, self._numbers[column])
        return reading._replace(cells=(Cell(self._chart.key, self._row, column), *reading.cells))
