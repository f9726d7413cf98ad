"""Answer a question: the outcome of the rolls given, and the exact odds of what is still open."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from asl_ref.errors import AslRefError, Retry
from asl_ref.tables.interpreter import dice
from asl_ref.tables.interpreter.evaluator import Evaluator, Remark, Variables, WorkCounter
from asl_ref.tables.interpreter.functions import to_text
from asl_ref.tables.interpreter.modifiers import apply_modifiers
from asl_ref.tables.interpreter.odds import further_chances, needed_roll, outcome_odds, success_of
from asl_ref.tables.interpreter.paths import DicePath, RollLog, merge_paths
from asl_ref.tables.interpreter.question import modifier_texts, read_question
from asl_ref.tables.interpreter.refusals import Refusal
from asl_ref.tables.interpreter.stages import run_program
from asl_ref.tables.model import (
    Calculation,
    InputValue,
    ModifierValues,
    NextRoll,
    Step,
    Throw,
    as_typed,
)
from asl_ref.tables.program import TYPED, Program, Record

# Rolls the dice of a throw, and gives the face of each.
Roller = Callable[[Throw], tuple[int, ...]]


class _GivenRolls(NamedTuple):
    by_throw: dict[str, dice.Roll]
    # Totals that were listed in the order made, and are not yet matched with their throws.
    in_order: list[int]


class _FinishedRun(NamedTuple):
    paths: list[DicePath]
    remarks: list[Remark]
    rolls: RollLog


def calculate(
    program: Program,
    inputs: Mapping[str, InputValue | None],
    modifiers: ModifierValues = (),
    *,
    throw: bool = False,
    seed: int | None = None,
) -> Calculation:
    """Answer a question to a calculator.

    For Close Combat, `{"attack": 7, "defense": 4}` gives the odds of each outcome, and with
    `"roll": 5` it gives the outcome `eliminated`. Each throw's roll is an input of the throw's
    name, and `rolls` lists totals in the order made. `throw` rolls the dice that are still missing.
    """
    if seed is not None and not throw:
        raise AslRefError("A seed is for rolling the dice.", remedies=[Retry("roll them", "dice")])
    given = {key.replace("-", "_"): value for key, value in inputs.items() if value is not None}
    all_modifiers = [*modifier_texts(modifiers), as_typed(given.pop("with", ""))]
    try:
        rolls = _take_rolls(program, given, throw=throw)
        question = read_question(program, given, all_modifiers)
        variables, modifier_steps = apply_modifiers(program, question)
        finished = _run_with_rolls(program, variables, rolls, _roller(seed) if throw else None)
        return _build_answer(program, finished, modifier_steps)
    except Refusal as refusal:
        raise refusal.with_options_of(program) from None


def _take_rolls(program: Program, inputs: dict[str, InputValue], *, throw: bool) -> _GivenRolls:
    """Take the rolls out of the inputs."""
    ways_to_roll = sum(["roll" in inputs, "rolls" in inputs, throw])
    if ways_to_roll > 1:
        raise Refusal("Give only one of `roll`, `rolls` and `dice`")
    if ways_to_roll and not program.throws:
        raise Refusal(f"{program.name} has no dice. Leave the roll out")
    rolls = _GivenRolls({}, [])
    for declared in program.throws:
        if declared.name in inputs:
            numbers = dice.parse_numbers(as_typed(inputs.pop(declared.name)))
            rolls.by_throw[declared.name] = dice.read_roll(declared, numbers)
    for key in ("rolls", "roll"):
        if key in inputs:
            rolls.in_order.extend(dice.parse_numbers(as_typed(inputs.pop(key))))
    return rolls


def _roller(seed: int | None) -> Roller:
    """Fair dice. A seed gives the same rolls on every version of Python, as `randint` may not."""
    import random

    source = random.SystemRandom() if seed is None else random.Random(seed)
    return lambda throw: tuple(int(source.random() * throw.sides) + 1 for _ in range(throw.number))


def _run_with_rolls(
    program: Program, variables: Variables, given: _GivenRolls, roller: Roller | None
) -> _FinishedRun:
    """Run the stages, and again for as long as there is a roll for the throw that they lack."""
    throws = {throw.name: throw for throw in program.throws}
    while True:
        log = RollLog(given.by_throw)
        totals = {name: roll.total for name, roll in given.by_throw.items()}
        start = variables | {TYPED: Record(variables[TYPED] | totals)}
        paths, remarks = run_program(program, start, log)
        if log.missing and (given.in_order or roller):
            lacking = throws[log.missing]
            numbers = roller(lacking) if roller else (given.in_order.pop(0),)
            given.by_throw[lacking.name] = dice.read_roll(lacking, numbers)
        elif given.in_order and given.by_throw:
            last_made = throws[list(given.by_throw)[-1]]
            raise Refusal(f"These are too many rolls: none follows this {last_made.label}")
        else:
            return _FinishedRun(paths, remarks, log)


def _build_answer(program: Program, run: _FinishedRun, modifier_steps: list[Step]) -> Calculation:
    paths, remarks, rolls = run
    evaluator = Evaluator(program, WorkCounter())
    odds = outcome_odds(evaluator, paths)
    if not rolls.missing and len(merge_paths(paths, ("outcome", *program.report))) > 1:
        _refuse_totals(program, rolls)
    is_settled = len(odds) == 1 and bool(rolls.used or not rolls.missing)
    throws = {throw.name: throw for throw in program.throws}
    next_throw = throws[rolls.missing] if rolls.missing and not is_settled else None
    success = success_of(evaluator, paths, odds)
    # Once the roll that the odds speak of is made, it is too late to say what it needs.
    is_rolled = is_settled or bool(rolls.used and program.rolled)
    results = _certain_values(paths, program.report)
    numbers = _certain_numbers(program, paths, results)
    column = to_text(results.pop("column", None))
    chances = tuple(further_chances(evaluator, paths))
    effects = next((further for further in chances if further.name == "effects"), None)
    rolls_made = [str(rolls.given[name]) for name in throws if name in rolls.used]
    stage_steps = [remark for remark in remarks if isinstance(remark, Step)]
    return Calculation(
        table=program.name,
        title=program.title,
        steps=(*modifier_steps, *stage_steps, *_closing_steps(program, rolls, next_throw)),
        column=column or None,
        outcome=odds[0].outcome if is_settled else None,
        label=odds[0].label if is_settled else None,
        roll=" then ".join(rolls_made) or None,
        odds=odds if program.always_odds or not is_settled else (),
        rolled=program.rolled,
        needed="" if is_rolled else needed_roll(program, paths, success),
        effects=effects.odds if effects else (),
        target=effects.title if effects else "",
        values=numbers,
        results=results,
        chances=chances,
        needs=next_throw,
        success=success,
        next_rolls=tuple(remark for remark in remarks if isinstance(remark, NextRoll)),
    )


def _certain_values(paths: Sequence[DicePath], names: Iterable[str]) -> Variables:
    """Those of some variables that are set, and have one value on every path."""
    certain = {}
    for name in names:
        value = paths[0].variables.get(name)
        if value is not None and all(path.variables.get(name) == value for path in paths):
            certain[name] = value
    return certain


def _certain_numbers(
    program: Program, paths: Sequence[DicePath], reported: Iterable[str]
) -> dict[str, Fraction]:
    """The numbers of the question after all modifiers, and those that the calculator reports."""
    names = [*(spec.name for spec in program.inputs), *program.start, *reported]
    certain = _certain_values(paths, names).items()
    return {name: Fraction(value) for name, value in certain if type(value) in (int, Fraction)}


def _refuse_totals(program: Program, rolls: RollLog) -> None:
    """All was rolled and the answer is still open: refuse a total where the single dice matter."""
    for throw in program.throws:
        if throw.name not in rolls.used:
            continue
        possible = dice.possible_rolls(throw, rolls.given[throw.name])
        if len(possible) > 1:
            wanted = "both dice" if throw.number == 2 else "each die"
            raise Refusal(
                f"The dice of the {throw.label} matter here, so give {wanted} "
                f"({', '.join(throw.dice)}), as in {possible[0].roll}",
                throw.rule,
            )


def _closing_steps(program: Program, rolls: RollLog, next_throw: Throw | None) -> list[Step]:
    """Say which of the given rolls were not needed, and which roll comes next."""
    steps = []
    for throw in program.throws:
        if throw.name in rolls.given and throw.name not in rolls.used:
            steps.append(Step(f"The {throw.label} is not needed, and is left out", throw.rule))
    if next_throw and rolls.used:
        steps.append(Step(f"Now make the {next_throw.label}", next_throw.rule))
    return steps
