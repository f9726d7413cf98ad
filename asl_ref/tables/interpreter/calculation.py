"""Answer a question: the outcome of the rolls given, and the exact odds of what is still open."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from asl_ref.errors import AslRefError, Retry
from asl_ref.tables.interpreter import dice
from asl_ref.tables.interpreter.evaluator import Evaluator, Values, Work
from asl_ref.tables.interpreter.functions import text
from asl_ref.tables.interpreter.modifiers import apply_modifiers
from asl_ref.tables.interpreter.odds import further_chances, needed_roll, outcome_odds, success_of
from asl_ref.tables.interpreter.question import as_typed, modifier_texts, read_question
from asl_ref.tables.interpreter.refusals import Refusal
from asl_ref.tables.interpreter.stages import Path, Rolls, Run, merged
from asl_ref.tables.model import Calculation, Given, GivenModifiers, NextRoll, Step, Throw
from asl_ref.tables.program import TYPED, Program, Record


class _Played(NamedTuple):
    paths: list[Path]
    remarks: list[Any]
    rolls: Rolls


def calculate(
    program: Program,
    inputs: Mapping[str, Given | None],
    modifiers: GivenModifiers = (),
    *,
    throw: bool = False,
    seed: int | None = None,
) -> Calculation:
    """`{"attack": 7, "defense": 4}` gives odds, and with `"roll": 5` the outcome `eliminated`.

    Each throw's roll is an input of its name, and `rolls` lists totals in the order made.
    `throw` rolls the dice that are still missing.
    """
    if seed is not None and not throw:
        raise AslRefError("A seed is for rolling the dice.", remedies=[Retry("roll them", "dice")])
    given = {key.replace("-", "_"): value for key, value in inputs.items() if value is not None}
    listed = [*modifier_texts(modifiers), as_typed(given.pop("with", ""))]
    try:
        rolled, in_order = _take_rolls(program, given, throw=throw)
        values, steps = apply_modifiers(program, read_question(program, given, listed))
        played = _play(program, values, rolled, in_order, _roller(seed) if throw else None)
        return _answer(program, played, steps)
    except Refusal as refusal:
        raise refusal.spelled(program) from None


def _take_rolls(
    program: Program, given: dict[str, Given], *, throw: bool
) -> tuple[dict[str, dice.Roll], list[int]]:
    """Take the rolls out of the inputs: those given by name, and the totals given in order."""
    ways = ("roll" in given) + ("rolls" in given) + throw
    if ways > 1:
        raise Refusal("Give only one of `roll`, `rolls` and `dice`")
    if ways and not program.throws:
        raise Refusal(f"{program.name} has no dice. Leave the roll out")
    rolled = {
        each.name: dice.read_roll(each, dice.typed_numbers(as_typed(given.pop(each.name))))
        for each in program.throws
        if each.name in given
    }
    in_order = given.pop("rolls", given.pop("roll", None))
    return rolled, [] if in_order is None else list(dice.typed_numbers(as_typed(in_order)))


def _roller(seed: int | None) -> Callable[[Throw], tuple[int, ...]]:
    """Rolls dice. A seed gives the same rolls on every version of Python."""
    import random

    source = random.SystemRandom() if seed is None else random.Random(seed)
    return lambda throw: tuple(int(source.random() * throw.sides) + 1 for _ in range(throw.number))


def _play(
    program: Program,
    values: Values,
    rolled: dict[str, dice.Roll],
    in_order: list[int],
    roller: Callable[[Throw], tuple[int, ...]] | None,
) -> _Played:
    """Run the stages, and again for as long as there is a roll for the throw that they lack."""
    throws = {each.name: each for each in program.throws}
    while True:
        rolls = Rolls(rolled)
        run = Run(program, rolls, {name: name for name in throws}, Work())
        typed = Record(values[TYPED] | {name: roll.total for name, roll in rolled.items()})
        played = _Played(run.paths(values | {TYPED: typed}), run.remarks, rolls)
        if rolls.missing and (in_order or roller):
            lacking = throws[rolls.missing]
            numbers = roller(lacking) if roller else (in_order.pop(0),)
            rolled[lacking.name] = dice.read_roll(lacking, numbers)
        elif in_order and rolled:
            made = throws[[*rolled][-1]].label
            raise Refusal(f"These are too many rolls: none follows this {made}")
        else:
            return played


def _shared(paths: Sequence[Path], names: Iterable[str]) -> Values:
    """Those of some variables that have one value on every path."""
    first = paths[0].values
    return {
        name: first[name]
        for name in names
        if first.get(name) is not None and all(x.values.get(name) == first[name] for x in paths)
    }


def _refuse_totals(program: Program, rolls: Rolls) -> None:
    """The answer is open though all was rolled, if a total was given where the dice matter."""
    for each in program.throws:
        if each.name in rolls.used and each.dice[1:] and not rolls.given[each.name].faces:
            dice_wanted = "both dice" if each.number == 2 else "each die"
            reason = f"The dice of the {each.label} matter here, so give {dice_wanted}"
            if (ways := dice.falls(each, rolls.given[each.name]))[1:]:
                raise Refusal(f"{reason} ({', '.join(each.dice)}), as in {ways[0][0]}", each.rule)


def _closing_steps(program: Program, rolls: Rolls, needs: Throw | None) -> list[Step]:
    unused = [x for x in program.throws if x.name in rolls.given and x.name not in rolls.used]
    steps = [Step(f"The {each.label} is not needed, and is left out", each.rule) for each in unused]
    return steps + (
        [Step(f"Now make the {needs.label}", needs.rule)] if needs and rolls.used else []
    )


def _answer(program: Program, played: _Played, steps: list[Step]) -> Calculation:
    paths, remarks, rolls = played
    evaluator = Evaluator(program, Work())
    odds = outcome_odds(evaluator, paths)
    if not rolls.missing and merged(paths, ("outcome", *program.report))[1:]:
        _refuse_totals(program, rolls)
    settled = odds[0] if len(odds) == 1 and (rolls.used or not rolls.missing) else None
    needs = next((x for x in program.throws if x.name == rolls.missing and not settled), None)
    success = success_of(evaluator, paths, odds)
    results = _shared(paths, program.report)
    numbers = _shared(paths, [*(each.name for each in program.inputs), *program.start, *results])
    chances = tuple(further_chances(evaluator, paths))
    effects = next((each for each in chances if each.name == "effects"), None)
    made = [str(rolls.given[each.name]) for each in program.throws if each.name in rolls.used]
    told = [each for each in remarks if isinstance(each, Step)]
    return Calculation(
        program.name,
        program.title,
        (*steps, *told, *_closing_steps(program, rolls, needs)),
        column=text(results.pop("column", None)) or None,
        outcome=settled.outcome if settled else None,
        label=settled.label if settled else None,
        roll=" then ".join(made) or None,
        odds=odds if program.always_odds or not settled else (),
        rolled=program.rolled,
        needed=""
        if settled or (rolls.used and program.rolled)
        else needed_roll(program, paths, success),
        effects=effects.odds if effects else (),
        target=effects.title if effects else "",
        values={name: Fraction(x) for name, x in numbers.items() if type(x) in (int, Fraction)},
        results=results,
        chances=chances,
        needs=needs,
        success=success,
        next_rolls=tuple(each for each in remarks if isinstance(each, NextRoll)),
    )
