"""Add up the paths of a run: the odds of each outcome, and the rolls that give it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from asl_ref.tables.interpreter import dice
from asl_ref.tables.interpreter.evaluator import Evaluator
from asl_ref.tables.interpreter.functions import text
from asl_ref.tables.interpreter.refusals import FormulaError
from asl_ref.tables.interpreter.stages import Path
from asl_ref.tables.model import Chances, Goal, Odds
from asl_ref.tables.program import ROLLS, Program
from asl_ref.tables.words import percent, spoken


def _grouped(paths: Sequence[Path], variable: str) -> dict[str, list[Path]]:
    groups: dict[str, list[Path]] = {}
    for path in paths:
        if path.values.get(variable) is not None:
            groups.setdefault(text(path.values[variable]), []).append(path)
    return groups


def _chance(paths: Sequence[Path]) -> Fraction:
    return sum((path.chance for path in paths), Fraction(0))


def _falls(paths: Sequence[Path]) -> list[dice.Fall]:
    falls = (path.values.get(ROLLS) for path in paths)
    return [fall for fall in falls if fall and type(fall[0]) is type(fall[2] or 0) is int]


def _rolls(program: Program, paths: Sequence[Path], outcomes: Sequence[str]) -> str:
    """The rolls that give any of some outcomes."""
    if not program.rolled:
        return ""
    some = [path for path in paths if text(path.values["outcome"]) in outcomes]
    others = [path for path in paths if text(path.values["outcome"]) not in outcomes]
    return dice.described(_falls(some), _falls(others))


def outcome_odds(evaluator: Evaluator, paths: Sequence[Path]) -> tuple[Odds, ...]:
    """The odds in their declared order, or else with the outcomes of low rolls first."""
    program, groups = evaluator.program, _grouped(paths, "outcome")
    if 0 < sum(map(len, groups.values())) < len(paths) or not (
        groups or program.tallies or program.report
    ):
        raise FormulaError("some rolls end with no outcome", program)

    def place(outcome: str) -> tuple[int, Fraction]:
        declared = program.order.index(outcome) if outcome in program.order else len(program.order)
        # A second throw only breaks ties.
        rolls = [1000 * fall[0] + (fall[2] or 0) for fall in set(_falls(groups[outcome]))]
        return declared, Fraction(sum(rolls), len(rolls) or 1)

    def odds(outcome: str) -> Odds:
        label = text(groups[outcome][0].values.get("label")) or evaluator.label(outcome)
        return Odds(outcome, label, _chance(groups[outcome]), _rolls(program, paths, [outcome]))

    return tuple(map(odds, sorted(groups, key=place)))


def success_of(evaluator: Evaluator, paths: Sequence[Path], odds: Sequence[Odds]) -> Goal:
    """What the player hopes for in this question, and its chance."""
    program, values = evaluator.program, paths[0].values
    fitting = (x for x in program.other_successes if x.when and evaluator.value(x.when, values))
    label, listed, inverted, _ = next(fitting, program.success)
    good = [each for each in odds if (each.outcome in listed) != inverted]
    chance = sum((each.probability for each in good), Fraction(0))
    return Goal(label, tuple(each.outcome for each in good), chance)


def needed_roll(program: Program, paths: Sequence[Path], success: Goal) -> str:
    """`Any effect needs an Original DR of 2-8: 72.2%.`, where a roll can fail."""
    label, outcomes, chance = success
    if chance == 1 or paths[0].values.get("outcome") is None:
        return ""
    if not chance:
        return "No roll has any effect." if label == "Any effect" else f"{label} is impossible."
    rolls = _rolls(program, paths, outcomes)
    needs = f" needs an {program.rolled} of {rolls}" if rolls else ""
    return f"{label}{needs}: {percent(chance)}."


def further_chances(evaluator: Evaluator, paths: Sequence[Path]) -> Iterator[Chances]:
    """The odds of each tallied variable that was set."""
    for tally in evaluator.program.tallies:
        groups, labels = _grouped(paths, tally.variable), dict(tally.labels)
        names = [name for name in {**labels, **groups} if name in groups]
        odds = [Odds(x, labels.get(x) or spoken(x), _chance(groups[x])) for x in names]
        if odds:
            yield Chances(tally.name, evaluator.value(tally.title, paths[0].values), tuple(odds))
