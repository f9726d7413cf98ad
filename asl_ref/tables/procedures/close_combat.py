"""Close Combat against Infantry and against a vehicle, and the Ambush before it."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from asl_ref.tables import dice
from asl_ref.tables.declarations import Chart, Declaration
from asl_ref.tables.dice import Case, Throw
from asl_ref.tables.model import Input, Step
from asl_ref.tables.procedures.base import (
    DRM,
    Axis,
    Cell,
    ColumnAxis,
    Limit,
    Procedure,
    Reading,
    Values,
)
from asl_ref.tables.procedures.results import Comparisons, Outcomes, Ranges
from asl_ref.tables.words import quoted, tidy

UNLIKELY_KILL = Throw("Unlikely Kill dr", 1, after=2)
_SMC = {"smc", "leader", "tank-hunter"}
_ODDS = re.compile(r"(?P<edge>[<>]?) ?(?P<attack>[1-9][0-9]?)-(?P<defense>[1-9][0-9]?)")


def strength(name: str, label: str, *aliases: str) -> Input:
    """An input of firepower."""
    return Input(name, "number", label, True, minimum=0, above_minimum=True, aliases=aliases)


class CloseCombat(Procedure):
    """Odds give a Kill Number, and the Final DR is compared with it."""

    keys = ("table", "results", "meanings")
    inputs = (
        strength("attack", "Attacking FP"),
        strength("defense", "Defending FP", "defence"),
        Input("hth", "flag", "Hand-to-Hand: the red Kill Numbers", default=False),
        DRM,
    )
    hidden = {"capturing": False}  # noqa: RUF012
    throws = (Throw("DR", 2, drm=("drm",)),)

    def __init__(self, declaration: Declaration) -> None:
        super().__init__(declaration)
        self._chart = chart = declaration.chart("table")
        self._rows = {False: chart.row("Black"), True: chart.row("Red")}
        self._kill_numbers = {
            (hth, title): chart.integer(row, column)
            for hth, row in self._rows.items()
            for column, title in enumerate(chart.table.header[1:], 1)
        }
        results = declaration.chart("results")
        self._results = Comparisons(results, Outcomes(declaration), ["kill_number"])
        self._capture = results.column("Capture attempt")
        both = (False, True)
        self.axes = (_odds_axis(chart), Axis("hth", both), Axis("capturing", both))

    def explain(self, situation: Values) -> tuple[tuple[Step, ...], tuple[Cell, ...]]:
        hth, title, chart = situation["hth"], situation["column"], self._chart
        text = f"Kill Number {self._kill_numbers[hth, title]}"
        text += ": red, for Hand-to-Hand" if hth else ": black"
        return (Step(text, chart.entry),), (Cell(chart.key, self._rows[hth], chart.column(title)),)

    def read(self, situation: Values, case: Case) -> Reading:
        original = case.totals[0]
        kill_number = self._kill_numbers[situation["hth"], situation["column"]]
        roll = original, original + situation["drm"], {"kill_number": kill_number}
        reading = self._results.read(*roll)
        if situation["capturing"]:
            # The outcomes keep their names, so that a script need know only three.
            return self._results.read(*roll, self._capture)._replace(outcome=reading.outcome)
        return reading


def _odds_axis(chart: Chart) -> ColumnAxis:
    titles, bounds = chart.table.header[1:], []
    for title in titles[1:]:
        odds = _ODDS.fullmatch(tidy(title))
        if not odds or odds["edge"] == "<":
            raise chart.error(f'{quoted(title)} is no column of odds, such as "3-2"')
        bounds.append((Fraction(int(odds["attack"]), int(odds["defense"])), bool(odds["edge"])))
    if any(low >= high for low, high in pairwise(bounds)):
        raise chart.error("the odds must rise from left to right")
    step = Step("{0} against {1}: column {column}", chart.entry)
    return ColumnAxis(("attack", "defense"), tuple(bounds), titles, step)


class VehicleKills:
    """A roll against a vehicle's kill number, with the Unlikely Kill dr after an Original 2."""

    def __init__(self, declaration: Declaration, number: str) -> None:
        outcomes, results = Outcomes(declaration), declaration.chart("results")
        self._number = number
        self._results = Comparisons(results, outcomes, [number])
        best_first = [outcomes.read(results, row, 1) for row in range(len(results.table.rows))]
        self._ranks = {reading.outcome: rank for rank, reading in enumerate(best_first)}
        chart = declaration.chart("unlikely_kill")
        titles = {row: cells[0] for row, cells in enumerate(chart.table.rows)}
        self._ranges = Ranges(chart, titles, UNLIKELY_KILL)
        self._unlikely = {row: outcomes.read(chart, row, 1) for row in titles}
        for row, reading in self._unlikely.items():
            if reading.outcome not in self._ranks:
                raise chart.error(f"{quoted(reading.label)} is no result of {results.key}", row)

    def read(self, case: Case, drm: int, number: int) -> Reading:
        """The better of the two results."""
        original = case.totals[0]
        normal = self._results.read(original, original + drm, {self._number: number})
        if not case.totals[1:]:
            return normal
        die = case.totals[1]
        unlikely = self._unlikely[self._ranges.find(die, die)[0]]
        best = min(normal, unlikely, key=lambda reading: self._ranks[reading.outcome])
        text = f"Unlikely Kill dr {die}: {unlikely.label}. The better result stands: {best.label}."
        step = Step(text, unlikely.steps[0].rule)
        return best._replace(steps=(*normal.steps, step), cells=normal.cells + unlikely.cells)


class VehicleCombat(Procedure):
    """Infantry attacks a vehicle: the Final DR is compared with its CCV."""

    keys = ("results", "unlikely_kill", "malfunction")
    inputs = (
        Input("ccv", "integer", "CCV, or the unit that attacks", True, None, 1, aliases=("unit",)),
        DRM,
    )
    hidden = {"atmm_drm": 0}  # noqa: RUF012
    throws = (Throw("DR", 2, drm=("drm", "atmm_drm")), UNLIKELY_KILL)
    axes = (Axis("ccv", tuple(range(1, 13))), Axis("atmm_drm", (0, -2, -3)))

    def __init__(self, declaration: Declaration) -> None:
        super().__init__(declaration)
        self._kills = VehicleKills(declaration, "ccv")
        floor = "A CCV under 1 is not worked out (inferred: the rules print no floor for it)"
        self.limits = (Limit("ccv", 1, False, Step(floor, self.entry)),)
        for part in declaration.parts("malfunction", ("original", "rule", "text")):
            self._fails_on = part.get("original", int)
            self._failure = Step(part.get("text", str), part.rule())
            return
        raise declaration.error("the key `malfunction` is missing")

    def named(self, names: Sequence[str]) -> Sequence[str]:
        """A SMC that joins another unit raises its CCV, and does not add its own."""
        if len(names) == 2 and _SMC.intersection(names):
            return [min(names, key=lambda name: (name in _SMC, name != "tank-hunter")), "extra-smc"]
        return names

    def explain(self, situation: Values) -> tuple[tuple[Step, ...], tuple[Cell, ...]]:
        return (Step(f"The Final DR is compared with CCV {situation['ccv']}", self.entry),), ()

    def read(self, situation: Values, case: Case) -> Reading:
        lost = situation["atmm_drm"] if case.totals[0] == self._fails_on else 0
        reading = self._kills.read(case, situation["drm"] - lost, situation["ccv"])
        if lost:
            return reading._replace(steps=(self._failure, *reading.steps), lost_drm=lost)
        return reading


class Ambush(Procedure):
    """Each side makes a dr, and one that is low enough ambushes the other."""

    inputs = (
        Input("attacker_drm", "integer", "ATTACKER's other drm", default=0),
        Input("defender_drm", "integer", "DEFENDER's other drm", default=0),
        Input("night", "flag", "Night, and not Illuminated", default=False),
    )
    throws = (
        Throw("ATTACKER's dr", 1, drm=("attacker_drm",)),
        Throw("DEFENDER's dr", 1, drm=("defender_drm",)),
    )
    axes = (Axis("night", (False, True)),)

    def __init__(self, declaration: Declaration) -> None:
        super().__init__(declaration)
        self._chart = chart = declaration.chart("table")
        self._columns = {False: chart.column("Day"), True: chart.column("Night")}
        self._rows = {side: chart.row(side) for side in ("ATTACKER", "DEFENDER")}
        self._margins = {
            (side, night): chart.integer(row, column)
            for side, row in self._rows.items()
            for night, column in self._columns.items()
        }
        self._rules = {side: chart.rule(row) for side, row in self._rows.items()}

    def explain(self, situation: Values) -> tuple[tuple[Step, ...], tuple[Cell, ...]]:
        night = situation["night"]
        steps = tuple(
            Step(
                f"The {side} ambushes if lower by {self._margins[side, night]} or more",
                self._rules[side] if night else self.entry,
            )
            for side in self._rows
        )
        return steps, (Cell(self._chart.key, None, self._columns[night]),)

    def read(self, situation: Values, case: Case) -> Reading:
        gap, night = self.position(case)[0] + situation["drm"], situation["night"]
        for side, lead in (("ATTACKER", -gap), ("DEFENDER", gap)):
            if lead >= self._margins[side, night]:
                text = f"{side} ambushes. It attacks first, with the DRM of an Ambush."
                cell = Cell(self._chart.key, self._rows[side], self._columns[night])
                steps = (Step(text, self.entry),)
                return Reading(f"{side.lower()}-ambushes", f"{side} ambushes", steps, (cell,))
        step = Step("Neither side is low enough: No Ambush", self.entry)
        return Reading("no-ambush", "No Ambush", (step,))

    @property
    def rolled(self) -> str:
        return "ATTACKER's dr minus DEFENDER's"

    def position(self, case: Case) -> tuple[int, ...]:
        return (case.totals[0] - case.totals[1],)

    def describe(self, some: Sequence[Case], every: Sequence[Case]) -> str:
        gaps = sorted({self.position(case)[0] for case in some})
        return ", ".join(text for _, text in dice.spans(gaps))
