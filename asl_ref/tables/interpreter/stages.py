"""Run a program's stages along every path that the dice leave open.

A run starts with one path. A throw that is not rolled splits a path into one for each possible
roll. After a stage, paths that no later stage can tell apart are merged, which keeps them few.
"""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from asl_ref.tables.interpreter.actions import NO_CHANGE, StageActions
from asl_ref.tables.interpreter.evaluator import Evaluator, Remark, Variables, WorkCounter
from asl_ref.tables.interpreter.functions import count_items
from asl_ref.tables.interpreter.modifiers import default_values
from asl_ref.tables.interpreter.paths import ActionBranch, DicePath, RollLog, RunResult, merge_paths
from asl_ref.tables.interpreter.refusals import FormulaError, Refusal
from asl_ref.tables.program import OfferRoll, Program, Record, Stage

# What a new path costs, in operations.
_PATH_WORK = 20


def run_program(program: Program, variables: Variables, rolls: RollLog) -> RunResult:
    """Every way that a program can end. The chances of those paths sum to one."""
    roll_names = {throw.name: throw.name for throw in program.throws}
    return _StageRunner(program, roll_names, _SharedState(rolls)).run(variables)


class _SharedState:
    """What a program shares with the calculators that it calls."""

    def __init__(self, rolls: RollLog) -> None:
        self.rolls = rolls
        self.work = WorkCounter()
        self._results: dict[tuple[Any, ...], RunResult] = {}

    def run_callee(
        self, callee: Program, inputs: Variables, roll_names: Mapping[str, str]
    ) -> RunResult:
        """Run a calculator, unless it was run before with the same inputs and rolls."""
        given = Record({name: value for name, value in inputs.items() if value is not None})
        # Two calls whose rolls are both open give the same, whatever those rolls are called.
        rolls_given = [
            (throw, name if name in self.rolls.given else None)
            for throw, name in roll_names.items()
        ]
        key = (callee.name, given, *rolls_given)
        if key not in self._results:
            runner = _StageRunner(callee, roll_names, self)
            self._results[key] = runner.run(default_values(callee) | given)
        return self._results[key]


class _StageRunner:
    """One run of one program. A remark is kept only if it holds on every path."""

    def __init__(
        self, program: Program, roll_names: Mapping[str, str], shared: _SharedState
    ) -> None:
        self._program = program
        self._roll_names = roll_names
        self._shared = shared
        self._work = shared.work
        self._evaluator = Evaluator(program, shared.work)
        self._evaluate = self._evaluator.evaluate
        self._remarks: list[Remark] = []

    def run(self, variables: Variables) -> RunResult:
        paths = self._run_stages(self._program.stages, [DicePath(variables, Fraction(1))])
        paths = self._run_stages(self._program.afterwards, paths)
        return RunResult(paths, self._remarks)

    def _run_stages(self, stages: Sequence[Stage], paths: list[DicePath]) -> list[DicePath]:
        ended: list[DicePath] = []
        for stage in stages:
            if not paths:
                break
            try:
                if not stage.guard or self._evaluate(stage.guard, paths[0].variables):
                    paths = self._merge(self._run_stage(stage, paths, ended), stage.distinct)
            except FormulaError as error:
                if error.program:
                    raise
                raise FormulaError(error.fault, self._program, stage.line) from None
        return ended + paths

    def _merge(self, paths: list[DicePath], distinct: Sequence[str] | None) -> list[DicePath]:
        if distinct is None or len(paths) < 2:
            return paths
        key_size = count_items(tuple(map(paths[0].variables.get, distinct)))
        self._work.spend(len(paths) * key_size // 10)
        return merge_paths(paths, distinct)

    def _run_stage(
        self, stage: Stage, paths: list[DicePath], ended: list[DicePath]
    ) -> list[DicePath]:
        """The paths that go on. Those that end here are added to `ended`."""
        shared = self._shared
        actions = StageActions(
            stage, self._evaluator, shared.rolls, self._roll_names, shared.run_callee
        )
        continuing: list[DicePath] = []
        destination = ended if stage.ends else continuing
        # The remarks of all paths so far. A path that has ended, or skips the stage, has none.
        common: list[Remark] | None = [] if ended else None
        for path in paths:
            self._work.spend(1)
            if stage.when and not self._evaluate(stage.when, path.variables):
                continuing.append(path)
                common = []
                continue
            for new_path, remarks in self._advance(stage, actions, path, is_silent=common == []):
                destination.append(new_path)
                if common is None:
                    common = remarks
                elif common:
                    common = [remark for remark in common if remark in remarks]
        self._remarks += common or []
        return continuing

    def _advance(
        self, stage: Stage, actions: StageActions, path: DicePath, *, is_silent: bool
    ) -> Iterator[tuple[DicePath, list[Remark]]]:
        """Each path that a stage makes of one, with its remarks.

        `is_silent` spares the work of wording remarks that would not be kept.
        """
        if stage.refuse:
            reason = self._evaluate(stage.refuse, path.variables)
            raise Refusal(reason, self._evaluate(stage.rule, path.variables))
        self._evaluator.remarks = []
        branches: Sequence[ActionBranch] = NO_CHANGE
        if stage.action and not (is_silent and isinstance(stage.action, OfferRoll)):
            branches = actions.perform(path.variables)
        action_remarks = self._evaluator.remarks
        for changes, chance in branches:
            self._work.spend(_PATH_WORK)
            self._evaluator.remarks = list(action_remarks)
            variables = {**path.variables, **changes}
            for name, formula in stage.let:
                variables[name] = self._evaluate(formula, variables)
            if stage.say and not is_silent:
                actions.add_step(self._evaluate(stage.say, variables), variables)
            new_chance = path.chance * chance if len(branches) > 1 else path.chance
            yield DicePath(variables, new_chance), self._evaluator.remarks
