"""Rolls against a unit's morale, and the Heat of Battle that can follow them."""

from asl_ref.tables.declarations import Declaration
from asl_ref.tables.dice import Case, Throw
from asl_ref.tables.model import Input, Step
from asl_ref.tables.procedures.base import DRM, Axis, Cell, Limit, Procedure, Reading, Values
from asl_ref.tables.procedures.plain import Plain
from asl_ref.tables.procedures.results import Comparisons, Outcomes
from asl_ref.tables.words import name_of

# Above the ceiling, so that a leader's morale and a bonus may be typed as their sum.
HIGHEST_MORALE = 15
_HIGHEST_ELR = 5


def morale_ceiling(declaration: Declaration) -> Limit:
    """The highest Morale Level, from the table under the key `ceiling`."""
    chart = declaration.chart("ceiling")
    top = chart.integer(0, 1)
    return Limit("morale", top, True, Step(f"A Morale Level never exceeds {top}", chart.entry))


class MoraleCheck(Procedure):
    """A DR against a Morale Level. Each column of results is a kind of target."""

    keys = ("table", "ceiling", "meanings")
    throws = (Throw("DR", 2, drm=("drm",)),)

    def __init__(self, declaration: Declaration) -> None:
        super().__init__(declaration)
        self._chart = chart = declaration.chart("table")
        self._results = Comparisons(chart, Outcomes(declaration), ["morale", "elr"])
        self._columns = {name_of(chart.table.header[n]): n for n in self._results.columns}
        self.limits = (ceiling := morale_ceiling(declaration),)
        inputs = [Input("morale", "integer", "Morale Level", True, None, 1, HIGHEST_MORALE)]
        axes = [Axis("morale", tuple(range(min(ceiling.bound, HIGHEST_MORALE) + 1)))]
        if len(targets := tuple(self._columns)) > 1:
            inputs.append(Input("target", "choice", "Unit", default=targets[0], choices=targets))
            axes.append(Axis("target", targets))
        if any("ELR" in cells[0] for cells in chart.table.rows):
            inputs.append(Input("elr", "integer", "ELR", minimum=0, maximum=_HIGHEST_ELR))
            axes.append(Axis("elr", (None, *range(_HIGHEST_ELR + 1))))
        self.inputs, self.axes = (*inputs, DRM), tuple(axes)

    def _column(self, situation: Values) -> int:
        return self._columns.get(situation.get("target", ""), self._results.columns[0])

    def explain(self, situation: Values) -> tuple[tuple[Step, ...], tuple[Cell, ...]]:
        text = f"The Final DR is compared with morale {situation['morale']}"
        text += f". The unit: {situation['target']}." if "target" in situation else ""
        return (Step(text, self.entry),), (Cell(self._chart.key, None, self._column(situation)),)

    def read(self, situation: Values, case: Case) -> Reading:
        original = case.totals[0]
        numbers = {"morale": situation["morale"], "elr": situation.get("elr")}
        final = original + situation["drm"]
        return self._results.read(original, final, numbers, self._column(situation))


class HeatOfBattle(Plain):
    """A plain table, after which each exception that is switched on may change the result."""

    keys = (*Plain.keys, "exceptions")

    def __init__(self, declaration: Declaration) -> None:
        super().__init__(declaration)
        chart = declaration.chart("exceptions")
        results, becomes = chart.column("Result"), chart.column("Becomes")
        self._exceptions = []
        for row, cells in enumerate(chart.table.rows):
            name, when = name_of(cells[0]).replace("-", "_"), chart.cell(row, "When")
            step = Step(f"It becomes {cells[becomes]} instead. {when}", chart.rule(row))
            changed = Reading(name_of(cells[becomes]), cells[becomes], (step,))
            self._exceptions.append((name, set(map(name_of, cells[results].split(","))), changed))
            self.inputs += (Input(name, "flag", when.partition(". ")[0], default=False),)
            self.axes += (Axis(name, (False, True)),)

    def read(self, situation: Values, case: Case) -> Reading:
        reading = super().read(situation, case)
        for name, results, changed in self._exceptions:
            if situation[name] and reading.outcome in results:
                reading = changed._replace(steps=reading.steps + changed.steps, cells=reading.cells)
        return reading
