"""What a stage can do: throw dice, read a table, call a calculator, select, or offer a roll."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from asl_ref.tables.interpreter import dice
from asl_ref.tables.interpreter.evaluator import CellRead, Evaluator, Remark, Variables, find_header
from asl_ref.tables.interpreter.functions import FUNCTIONS, as_list, as_number, to_text
from asl_ref.tables.interpreter.paths import ActionBranch, RollLog, RunResult, merge_paths
from asl_ref.tables.interpreter.refusals import FormulaError, Refusal
from asl_ref.tables.model import NextRoll, Step, Throw
from asl_ref.tables.program import (
    READ_ORIGINAL,
    READ_ROLL,
    CallCalculator,
    Formula,
    OfferRoll,
    Program,
    ReadTable,
    Record,
    ResultRow,
    SelectHighest,
    Stage,
    ThrowDice,
)
from asl_ref.tables.words import Number, format_number, format_signed, quoted

MAX_SELECTED = 10
NO_CHANGE = (ActionBranch({}),)

# Runs a calculator with some inputs, and with the name under which each of its rolls is given.
RunCallee = Callable[[Program, Variables, Mapping[str, str]], RunResult]


class _CallResult(NamedTuple):
    branches: list[ActionBranch]
    remarks: list[Remark]


class StageActions:
    """Performs the action of one stage, on one path after another.

    What an action has to say goes to the evaluator's `remarks`. `roll_names` has, for each throw of
    the program, the name under which the player may give its roll.
    """

    def __init__(
        self,
        stage: Stage,
        evaluator: Evaluator,
        rolls: RollLog,
        roll_names: Mapping[str, str],
        run_callee: RunCallee,
    ) -> None:
        self._stage = stage
        self._evaluator = evaluator
        self._evaluate = evaluator.evaluate
        self._rolls = rolls
        self._roll_names = roll_names
        self._run_callee = run_callee
        # What a call gave, by the values of those of its inputs that differ from path to path.
        self._calls: dict[tuple[Any, ...], _CallResult] = {}

    def perform(self, variables: Variables) -> Sequence[ActionBranch]:
        """All that the action can lead to on one path. A throw of one die has six branches."""
        action = self._stage.action
        match action:
            case ThrowDice():
                return self._throw_dice(action, variables)
            case ReadTable():
                return self._read_table(action, variables)
            case CallCalculator():
                return self._call_calculator(action, variables)
            case SelectHighest():
                return self._select_highest(action, variables)
            case OfferRoll():
                self._offer_roll(action, variables)
        return NO_CHANGE

    def add_step(self, text: str, variables: Variables) -> None:
        """Add a step that cites the stage's rule. An empty text adds none."""
        if text:
            self._evaluator.remarks.append(Step(text, self._evaluate(self._stage.rule, variables)))

    def _throw_dice(self, action: ThrowDice, variables: Variables) -> list[ActionBranch]:
        throw = action.throw
        drm = as_number(self._evaluate(action.drm, variables)) if action.drm else 0
        given = None if action.chances_only else self._ask_for_roll(action, drm, variables)
        self._evaluator.work.spend(throw.sides ** len(throw.dice))
        branches = []
        for roll, chance in dice.possible_rolls(throw, given):
            changes: Variables = {throw.name: roll.total}
            changes.update(zip(throw.dice, roll.faces, strict=False))
            if action.into:
                changes[action.into] = FUNCTIONS["+"](roll.total, drm)
            branches.append(ActionBranch(changes, chance))
        return branches

    def _ask_for_roll(
        self, action: ThrowDice, drm: Number, variables: Variables
    ) -> dice.Roll | None:
        """The player's roll for a throw, if it was given. The steps and the log say so."""
        if drm:
            self.add_step(f"In all, {format_signed(drm)} on the {action.throw.label}", variables)
        name = self._roll_names.get(action.throw.name)
        if not name:
            return None
        given = self._rolls.given.get(name)
        if given:
            self._rolls.used.add(name)
            self.add_step(_describe_roll(action.throw, given, drm), variables)
        else:
            self._rolls.missing = self._rolls.missing or name
            if action.unrolled:
                self.add_step(self._evaluate(action.unrolled, variables), variables)
        return given

    def _read_table(self, action: ReadTable, variables: Variables) -> list[ActionBranch]:
        roll = as_number(self._evaluate(action.roll, variables))
        original = self._evaluate(action.original, variables)
        with_roll = {**variables, READ_ROLL: roll, READ_ORIGINAL: original}
        wanted_column = self._evaluate(action.column, variables)
        column = find_header(action.columns, wanted_column)
        row = self._find_row(action, roll, with_roll)
        result = None if column is None else action.results[row.place][column]
        if not result:
            raise FormulaError(
                f"{action.key} has no results under {quoted(to_text(wanted_column))}"
            )
        # While the roll is open, the paths share no row, but they do share the column.
        for row_place in (None, row.place):
            if action.across:
                self._evaluator.remarks.append(CellRead(action.key, column, row_place))
            else:
                self._evaluator.remarks.append(CellRead(action.key, row_place, column))
        if action.into:
            return [ActionBranch({action.into: result.outcome})]
        why = self._evaluate(row.why, with_roll)
        self._evaluator.remarks.append(Step(f"{why}: {result.text}", result.rule))
        return [ActionBranch({"outcome": result.outcome, "label": result.label})]

    def _find_row(self, action: ReadTable, roll: Number, variables: Variables) -> ResultRow:
        self._evaluator.work.spend(len(action.rows) // 10)
        for row in action.rows:
            if row.when:
                if self._evaluate(row.when, variables):
                    return row
            elif row.highest is None or roll <= row.highest:
                return row
        raise FormulaError(f"no row of {action.key} covers a roll of {format_number(roll)}")

    def _call_calculator(self, action: CallCalculator, variables: Variables) -> list[ActionBranch]:
        key = tuple(self._evaluate(action.inputs[name], variables) for name in action.varying)
        if key not in self._calls:
            self._calls[key] = self._make_call(action, variables)
        self._evaluator.remarks += self._calls[key].remarks
        return self._calls[key].branches

    def _make_call(self, action: CallCalculator, variables: Variables) -> _CallResult:
        callee = self._evaluator.program.calls[action.calculator]
        inputs = self._evaluate_all(action.inputs, variables)
        roll_names = {}
        for callee_name, caller_name in action.throws.items():
            if caller_name in self._roll_names and not action.chances_only:
                roll_names[callee_name] = self._roll_names[caller_name]
        paths, remarks = self._run_callee(callee, inputs, roll_names)
        returned = callee.gives
        if action.into:
            # Only a caller that takes the outcome for its own has use for its rolls and offers.
            returned = tuple(name for name in returned if not name.startswith("_"))
            remarks = [remark for remark in remarks if not isinstance(remark, NextRoll)]
        branches = []
        for path in merge_paths(paths, returned):
            results = Record({name: path.variables.get(name) for name in returned})
            branches.append(
                ActionBranch({action.into: results} if action.into else results, path.chance)
            )
        return _CallResult(branches, [] if action.quiet or action.chances_only else remarks)

    def _select_highest(self, action: SelectHighest, variables: Variables) -> list[ActionBranch]:
        candidates = len(as_list(self._evaluate(action.among, variables)))
        if candidates > MAX_SELECTED:
            rule = self._evaluator.program.entry
            raise Refusal(f"At most {MAX_SELECTED} can be selected among", rule)
        ties = dice.ties_for_highest(candidates, action.sides)
        return [ActionBranch({action.into: places}, chance) for places, chance in ties]

    def _offer_roll(self, action: OfferRoll, variables: Variables) -> None:
        inputs = _as_typed(self._evaluate_all(action.inputs, variables))
        modifiers = _as_typed(self._evaluate_all(action.modifiers, variables))
        texts = tuple(name if value is True else f"{name}={value}" for name, value in modifiers)
        label = self._evaluate(action.label, variables)
        self._evaluator.remarks.append(NextRoll(action.calculator, label, inputs, texts))

    def _evaluate_all(self, formulas: Mapping[str, Formula], variables: Variables) -> Variables:
        return {name: self._evaluate(formula, variables) for name, formula in formulas.items()}


def _describe_roll(throw: Throw, roll: dice.Roll, drm: Number) -> str:
    """A step such as `Original DR 7 (3, 4), +2: Final 9`."""
    text = f"Original {throw.label} {roll.total}"
    if roll.faces:
        text += f" ({', '.join(map(str, roll.faces))})"
    if drm:
        text += f", {format_signed(drm)}: Final {format_number(roll.total + drm)}"
    return text


def _as_typed(values: Variables) -> tuple[tuple[str, str | bool], ...]:
    """Values as a player would give them. Those that are none or false are left out."""
    return tuple(
        (name, True if value is True else to_text(value))
        for name, value in values.items()
        if value is not None and value is not False
    )
