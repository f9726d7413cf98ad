"""Work out a question: the outcome of a roll, or the exact odds of every outcome."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction

from asl_ref.errors import AslRefError
from asl_ref.tables import dice
from asl_ref.tables.applying import apply
from asl_ref.tables.asking import read_question
from asl_ref.tables.binding import Bound
from asl_ref.tables.dice import Case, Roll
from asl_ref.tables.model import Calculation, Given, GivenModifiers, Odds, Step
from asl_ref.tables.procedures.base import NO_EFFECT, ColumnAxis, Reading, Values, fates_of
from asl_ref.tables.words import percent, signed


def calculate(
    bound: Bound,
    inputs: Mapping[str, Given | None],
    modifiers: GivenModifiers = (),
    *,
    throw: bool = False,
    seed: int | None = None,
) -> Calculation:
    """Answer a question. `roll` and `rolls` are among the inputs; `throw` rolls the dice."""
    calculator, procedure, given = bound.calculator, bound.procedure, dict(inputs)
    roll = _roll(bound, given.pop("roll", None), given.pop("rolls", None), throw, seed)
    values, steps = apply(bound, read_question(bound, given, modifiers))
    if not procedure.throws:
        (outcome, label, more, *_), totals = procedure.work_out(values)
        answer = Calculation(calculator.name, calculator.title, (*steps, *more), values=totals)
        return replace(answer, outcome=outcome, label=label)
    situation = procedure.situation(values)
    steps += [axis.explain(values) for axis in procedure.axes if isinstance(axis, ColumnAxis)]
    steps += [*procedure.explain(situation)[0], *_net_drm(bound, values)]
    numbers = {
        name: Fraction(each) for name, each in values.items() if type(each) in (int, Fraction)
    }
    numbers |= {"drm": Fraction(situation["drm"])} if "drm" in values else {}
    answer = Calculation(
        calculator.name, calculator.title, tuple(steps), situation.get("column"), values=numbers
    )
    readings = {case: procedure.read(situation, case) for case in _possible(bound, roll)}
    answer = _with_roll(answer, bound, values, roll, readings) if roll else answer
    if answer.outcome is None:
        odds, needed = odds_of(bound, readings), "" if roll else needed_roll(bound, readings)
        answer = replace(answer, odds=odds, needed=needed, rolled=procedure.rolled)
    if effects := procedure.effects({each.name: each.of(values) for each in procedure.target_axes}):
        chances = {answer.outcome: Fraction(1)} if answer.outcome else answer.probabilities
        answer = replace(answer, steps=(*answer.steps, effects.step), target=effects.target)
        answer = replace(answer, effects=fates_of(effects, chances))
    return answer


def _roll(
    bound: Bound, roll: Given | None, rolls: Given | None, throw: bool, seed: int | None
) -> Roll | None:
    ways = (roll is not None) + (rolls is not None) + throw
    if ways > 1:
        raise AslRefError("Give only one of --roll, --rolls and --dice.")
    if seed is not None and not throw:
        raise AslRefError("A seed is for rolling the dice. Add --dice.")
    if not ways:
        return None
    if not (throws := bound.procedure.throws):
        raise AslRefError(f"{bound.calculator.name} has no dice. Leave the roll out.")
    return dice.rolled(throws, seed) if throw else dice.typed_roll(throws, roll, rolls)


def _possible(bound: Bound, roll: Roll | None) -> Iterator[Case]:
    doubles_count = bound.procedure.doubles_count
    return (
        each for each in bound.cases if not roll or roll.fits(each, doubles_count=doubles_count)
    )


def _net_drm(bound: Bound, values: Values) -> Iterator[Step]:
    for throw in bound.procedure.throws:
        if net := sum(values[name] for name in throw.drm):
            yield Step(f"In all, {signed(net)} on the {throw.name}", bound.calculator.entry)


def _with_roll(
    answer: Calculation, bound: Bound, values: Values, roll: Roll, readings: Mapping[Case, Reading]
) -> Calculation:
    """The answer with its outcome, unless that waits for a further die."""
    throws, (reading, *others) = bound.procedure.throws, readings.values()
    if len({case.doubles for case in readings}) > 1 and any(each != reading for each in others):
        half = roll.totals[0] // 2
        raise AslRefError(
            f"Doubles matter here, so give both dice: --roll {half},{half} or such as "
            f"--roll {half - 1},{half + 1}."
        )
    steps = [*answer.steps, *_rolled_steps(bound, values, roll, reading.lost_drm)]
    notes = [step for original, step in bound.notes if original == roll.totals[0]]
    if any(each.outcome != reading.outcome for each in others):
        text = f"Now make the {throws[-1].name}, and give both: --rolls {roll.totals[0]},N"
        return replace(answer, steps=(*steps, Step(text, reading.steps[-1].rule), *notes))
    # A die that was not rolled, as it could change nothing, has no step.
    steps += [step for step in reading.steps if all(step in each.steps for each in others)]
    rolled = ",".join(map(str, roll.faces or roll.totals[:1]))
    rolled = " then ".join([rolled, *map(str, roll.totals[1:])])
    return replace(
        answer, steps=(*steps, *notes), outcome=reading.outcome, label=reading.label, roll=rolled
    )


def _rolled_steps(bound: Bound, values: Values, roll: Roll, lost_drm: int) -> Iterator[Step]:
    for throw, total in zip(bound.procedure.throws, roll.totals, strict=False):
        if throw.after is None:
            drm = sum(values[name] for name in throw.drm) - lost_drm
            faces = f" ({', '.join(map(str, roll.faces))})" if roll.faces else ""
            final = f", {signed(drm)}: Final {total + drm}" if drm else ""
            yield Step(f"Original {throw.name} {total}{faces}{final}", bound.calculator.entry)


def odds_of(bound: Bound, readings: Mapping[Case, Reading]) -> tuple[Odds, ...]:
    """The odds among some cases, ordered as the rolls that give them are on average."""
    every, places = list(bound.cases), {case: place for place, case in enumerate(readings)}
    groups: dict[tuple[str, str], list[Case]] = {}
    for case, reading in readings.items():
        groups.setdefault((reading.outcome, reading.label), []).append(case)
    whole = sum(map(bound.cases.__getitem__, readings))
    found = []
    for (outcome, label), some in groups.items():
        chance = sum(map(bound.cases.__getitem__, some), Fraction(0)) / whole
        odds = Odds(outcome, label, chance, bound.procedure.describe(some, every))
        found.append((sum(map(places.__getitem__, some)) / len(some), odds))
    return tuple(odds for _, odds in sorted(found, key=lambda pair: pair[0]))


def needed_roll(bound: Bound, readings: Mapping[Case, Reading]) -> str:
    """What it takes to have an effect, on a table where a roll can have none."""
    hits = [case for case, reading in readings.items() if reading.outcome != NO_EFFECT]
    if len(hits) in (0, len(readings)):
        return "" if hits else "No roll has any effect."
    rolls = bound.procedure.describe(hits, list(readings))
    chance = percent(sum(map(bound.cases.__getitem__, hits), Fraction(0)))
    return f"Any effect needs an {bound.procedure.rolled} of {rolls}: {chance}."
