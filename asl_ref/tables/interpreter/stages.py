"""Run a program's stages along every path that the dice leave open."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from asl_ref.tables.interpreter import dice
from asl_ref.tables.interpreter.evaluator import Cell, Evaluator, Values, Work, find_heading
from asl_ref.tables.interpreter.functions import FUNCTIONS, as_list, as_number, size, text
from asl_ref.tables.interpreter.modifiers import default_values
from asl_ref.tables.interpreter.refusals import FormulaError, Refusal
from asl_ref.tables.model import NextRoll, Step
from asl_ref.tables.program import (
    READ_ORIGINAL,
    READ_ROLL,
    CallCalculator,
    OfferRoll,
    Program,
    ReadTable,
    Record,
    SelectHighest,
    Stage,
    ThrowDice,
)
from asl_ref.tables.words import quoted, shown, signed

MAX_SELECTED = 10
# What a new path costs, in operations.
_PATH_WORK = 20


class Path(NamedTuple):
    """One way that things can go."""

    values: Values
    chance: Fraction


# What an action can lead to: the variables that it sets, and the chance, or None if it is certain.
Branches = Sequence[tuple[Mapping[str, Any], Fraction | None]]


class Rolls:
    """The rolls that a player gave, by the name of their throw, and what became of them."""

    def __init__(self, given: Mapping[str, dice.Roll]) -> None:
        self.given = given
        self.used: set[str] = set()
        # The first throw that was reached and not given.
        self.missing: str | None = None
        # The paths and the remarks of each call that was made with these rolls.
        self.calls: dict[tuple[Any, ...], tuple[list[Path], list[Any]]] = {}


def merged(paths: Iterable[Path], distinct: Sequence[str]) -> list[Path]:
    """One path for all that agree in some variables."""
    found: dict[tuple[Any, ...], Path] = {}
    for path in paths:
        key = tuple(map(path.values.get, distinct))
        same = found.get(key)
        found[key] = Path(same.values, same.chance + path.chance) if same else path
    return list(found.values())


class Run:
    """One run of a program. `throws` has the name under which each throw's roll may be given.

    `remarks` are the steps, cells and next rolls that hold on every path: what has happened.
    """

    def __init__(
        self, program: Program, rolls: Rolls, throws: Mapping[str, str], work: Work
    ) -> None:
        self._program, self._rolls, self._throws, self._work = program, rolls, throws, work
        self._evaluator = Evaluator(program, work)
        self._value = self._evaluator.value
        self._called: dict[tuple[Any, ...], tuple[Branches, list[Any]]] = {}
        self.remarks: list[Any] = []

    def paths(self, values: Values) -> list[Path]:
        """Every way that the program can end. Their chances sum to one."""
        paths = self._stages(self._program.stages, [Path(values, Fraction(1))])
        return self._stages(self._program.afterwards, paths)

    def _stages(self, stages: Sequence[Stage], paths: list[Path]) -> list[Path]:
        ended: list[Path] = []
        for stage in stages:
            try:
                if paths and (not stage.guard or self._value(stage.guard, paths[0].values)):
                    paths = self._merged(self._stage(stage, paths, ended), stage.distinct)
            except FormulaError as error:
                if error.program:
                    raise
                raise FormulaError(error.fault, self._program, stage.line) from None
        return ended + paths

    def _merged(self, paths: list[Path], distinct: Sequence[str] | None) -> list[Path]:
        if distinct is None or len(paths) < 2:
            return paths
        self._work.spend(len(paths) * size(tuple(map(paths[0].values.get, distinct))) // 10)
        return merged(paths, distinct)

    def _stage(self, stage: Stage, paths: list[Path], ended: list[Path]) -> list[Path]:
        """The paths that go on. Those that end here are added to `ended`."""
        going: list[Path] = []
        common: list[Any] | None = [] if ended else None
        self._called = {}
        for path in paths:
            self._work.spend(1)
            if stage.when and not self._value(stage.when, path.values):
                going.append(path)
                common = []
                continue
            for after, remarks in self._follow(stage, path, telling=common != []):
                (ended if stage.ends else going).append(after)
                common = remarks if common is None else [x for x in common if x in remarks]
        self.remarks += common or []
        return going

    def _follow(self, stage: Stage, path: Path, *, telling: bool) -> list[tuple[Path, list[Any]]]:
        """Where a stage leads one path, and what it has to say of each."""
        if stage.refuse:
            raise Refusal(*self._step(stage, self._value(stage.refuse, path.values), path.values))
        shared = self._evaluator.remarks = []
        branches: Branches = [({}, None)]
        if stage.action and (telling or not isinstance(stage.action, OfferRoll)):
            branches = _ACTIONS[type(stage.action)](self, stage, stage.action, path.values)
        found = []
        for changes, chance in branches:
            self._work.spend(_PATH_WORK)
            remarks = self._evaluator.remarks = [*shared]
            values = {**path.values, **changes}
            for name, formula in stage.let:
                values[name] = self._value(formula, values)
            if stage.say and telling and (said := self._value(stage.say, values)):
                remarks.append(self._step(stage, said, values))
            found.append((Path(values, path.chance * chance if chance else path.chance), remarks))
        return found

    def _step(self, stage: Stage, said: str, values: Values) -> Step:
        return Step(said, self._value(stage.rule, values))

    def _throw(self, stage: Stage, action: ThrowDice, values: Values) -> Branches:
        throw, remarks = action.throw, self._evaluator.remarks
        name = None if action.chances_only else self._throws.get(throw.name)
        given = self._rolls.given.get(name or "")
        drm = as_number(self._value(action.drm, values)) if action.drm else 0
        if drm and not action.chances_only:
            remarks.append(self._step(stage, f"In all, {signed(drm)} on the {throw.label}", values))
        if name and given:
            self._rolls.used.add(name)
            faces = f" ({', '.join(map(str, given.faces))})" if given.faces else ""
            final = f", {signed(drm)}: Final {shown(given.total + drm)}" if drm else ""
            said = f"Original {throw.label} {given.total}{faces}{final}"
            remarks.append(self._step(stage, said, values))
        elif name:
            self._rolls.missing = self._rolls.missing or name
            if action.unrolled and (said := self._value(action.unrolled, values)):
                remarks.append(self._step(stage, said, values))
        self._work.spend(throw.sides ** len(throw.dice))
        branches = []
        for roll, chance in dice.falls(throw, given):
            changes = {throw.name: roll.total, **dict(zip(throw.dice, roll.faces, strict=False))}
            if action.into:
                changes[action.into] = FUNCTIONS["+"](roll.total, drm)
            branches.append((changes, chance))
        return branches

    def _read(self, _: Stage, action: ReadTable, values: Values) -> Branches:
        roll = as_number(self._value(action.roll, values))
        rolled = {**values, READ_ROLL: roll, READ_ORIGINAL: self._value(action.original, values)}
        wanted = self._value(action.column, values)
        column = find_heading(action.columns, wanted)
        self._work.spend(len(action.rows) // 10)
        for row in action.rows:
            if (
                self._value(row.when, rolled)
                if row.when
                else row.highest is None or roll <= row.highest
            ):
                break
        else:
            raise FormulaError(f"no row of {action.key} covers a roll of {shown(roll)}")
        if column is None or not (result := action.results[row.place][column]):
            raise FormulaError(f"{action.key} has no results under {quoted(text(wanted))}")
        cell = (column, row.place) if action.across else (row.place, column)
        # An open roll has no row yet, but its column is known.
        stripe = (column, None) if action.across else (None, column)
        self._evaluator.remarks += [Cell(action.key, *stripe), Cell(action.key, *cell)]
        if action.into:
            return [({action.into: result.outcome}, None)]
        why = self._value(row.why, rolled)
        self._evaluator.remarks.append(Step(f"{why}: {result.text}", result.rule))
        return [({"outcome": result.outcome, "label": result.label}, None)]

    def _call(self, _: Stage, action: CallCalculator, values: Values) -> Branches:
        key = tuple(self._value(action.inputs[name], values) for name in action.varying)
        if key not in self._called:
            inputs = {name: self._value(x, values) for name, x in action.inputs.items()}
            self._called[key] = self._run_callee(action, inputs)
        branches, remarks = self._called[key]
        self._evaluator.remarks += remarks
        return branches

    def _run_callee(self, action: CallCalculator, inputs: Values) -> tuple[Branches, list[Any]]:
        callee = self._program.calls[action.calculator]
        passed = () if action.chances_only else action.throws.items()
        throws = {theirs: self._throws[ours] for theirs, ours in passed if ours in self._throws}
        paths, told = self._paths_of(callee, inputs, throws)
        # Only a caller that takes the outcome for its own has use for the rolls that gave it.
        gives = [name for name in callee.gives if not (action.into and name.startswith("_"))]
        branches = []
        for values, chance in merged(paths, gives):
            results = Record({name: values.get(name) for name in gives})
            branches.append(({action.into: results} if action.into else results, chance))
        remarks = [x for x in told if not (action.into and isinstance(x, NextRoll))]
        return branches, [] if action.quiet or action.chances_only else remarks

    def _paths_of(
        self, callee: Program, inputs: Values, throws: Mapping[str, str]
    ) -> tuple[list[Path], list[Any]]:
        """Run a calculator, unless it was run before with the same inputs and rolls."""
        given = {name: value for name, value in inputs.items() if value is not None}
        rolled = [(theirs, ours in self._rolls.given and ours) for theirs, ours in throws.items()]
        key = (callee.name, Record(given), *rolled)
        if key not in self._rolls.calls:
            run = Run(callee, self._rolls, throws, self._work)
            self._rolls.calls[key] = run.paths(default_values(callee) | given), run.remarks
        return self._rolls.calls[key]

    def _select(self, _: Stage, action: SelectHighest, values: Values) -> Branches:
        number = len(as_list(self._value(action.among, values)))
        if number > MAX_SELECTED:
            raise Refusal(f"At most {MAX_SELECTED} can be selected among", self._program.entry)
        return [({action.into: x}, chance) for x, chance in dice.highest_of(number, action.sides)]

    def _offer(self, _: Stage, action: OfferRoll, values: Values) -> Branches:
        def filled(formulas: Mapping[str, Any]) -> list[tuple[str, Any]]:
            pairs = [(name, self._value(formula, values)) for name, formula in formulas.items()]
            stated = [(name, x) for name, x in pairs if x is not None and x is not False]
            return [(name, x if x is True else text(x)) for name, x in stated]

        inputs = tuple(filled(action.inputs))
        modifiers = tuple(
            name if x is True else f"{name}={x}" for name, x in filled(action.modifiers)
        )
        label = self._value(action.label, values)
        self._evaluator.remarks.append(NextRoll(action.calculator, label, inputs, modifiers))
        return [({}, None)]


_ACTIONS: dict[type, Callable[..., Branches]] = {
    ThrowDice: Run._throw,
    ReadTable: Run._read,
    CallCalculator: Run._call,
    SelectHighest: Run._select,
    OfferRoll: Run._offer,
}
