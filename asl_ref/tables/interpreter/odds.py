"""Add up the paths of a run: the odds of each outcome, and the rolls that give it."""

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction

from asl_ref.tables.interpreter.dice import RollSummary, describe_rolls
from asl_ref.tables.interpreter.evaluator import Evaluator
from asl_ref.tables.interpreter.functions import to_text
from asl_ref.tables.interpreter.paths import DicePath
from asl_ref.tables.interpreter.refusals import FormulaError
from asl_ref.tables.model import Chances, Goal, Odds
from asl_ref.tables.program import ANY_EFFECT, ROLLS, Program
from asl_ref.tables.words import percent, to_label


def outcome_odds(evaluator: Evaluator, paths: Sequence[DicePath]) -> tuple[Odds, ...]:
    """The odds of each outcome, in the declared order or else with those of low rolls first."""
    program = evaluator.program
    groups = _group_by(paths, "outcome")
    paths_with_outcome = sum(map(len, groups.values()))
    answers_nothing = not (groups or program.tallies or program.report)
    if 0 < paths_with_outcome < len(paths) or answers_nothing:
        raise FormulaError("some rolls end with no outcome", program)

    def sort_key(outcome: str) -> tuple[int, Fraction]:
        declared_place = [*program.order, outcome].index(outcome)
        return declared_place, _mean_roll(groups[outcome])

    odds = []
    for outcome in sorted(groups, key=sort_key):
        group = groups[outcome]
        label = to_text(group[0].variables.get("label")) or evaluator.label(outcome)
        rolls = _rolls_that_give(program, paths, [outcome])
        odds.append(Odds(outcome, label, _total_chance(group), rolls))
    return tuple(odds)


def success_of(evaluator: Evaluator, paths: Sequence[DicePath], all_odds: Sequence[Odds]) -> Goal:
    """What the player hopes for in this question, and its chance."""
    success = evaluator.program.success
    for other in evaluator.program.other_successes:
        if other.when and evaluator.evaluate(other.when, paths[0].variables):
            success = other
            break
    hoped_for = [
        odds for odds in all_odds if (odds.outcome in success.outcomes) != success.inverted
    ]
    chance = sum((odds.probability for odds in hoped_for), Fraction(0))
    return Goal(success.label, tuple(odds.outcome for odds in hoped_for), chance)


def needed_roll(program: Program, paths: Sequence[DicePath], goal: Goal) -> str:
    """A sentence such as `Any effect needs an Original DR of 2-8: 72.2%.`, if a roll can fail."""
    if goal.probability == 1 or paths[0].variables.get("outcome") is None:
        return ""
    if not goal.probability:
        if goal.label == ANY_EFFECT:
            return "No roll has any effect."
        return f"{goal.label} is impossible."
    rolls = _rolls_that_give(program, paths, goal.outcomes)
    needs = f" needs an {program.rolled} of {rolls}" if rolls else ""
    return f"{goal.label}{needs}: {percent(goal.probability)}."


def further_chances(evaluator: Evaluator, paths: Sequence[DicePath]) -> Iterator[Chances]:
    """The odds of each variable under `chances` that was set."""
    for tally in evaluator.program.tallies:
        groups = _group_by(paths, tally.variable)
        if not groups:
            continue
        labels = dict(tally.labels)
        declared_first = [name for name in {**labels, **groups} if name in groups]
        odds = tuple(
            Odds(name, labels.get(name) or to_label(name), _total_chance(groups[name]))
            for name in declared_first
        )
        yield Chances(tally.name, evaluator.evaluate(tally.title, paths[0].variables), odds)


def _group_by(paths: Sequence[DicePath], variable: str) -> dict[str, list[DicePath]]:
    """The paths on which a variable is set, by its value."""
    groups: dict[str, list[DicePath]] = {}
    for path in paths:
        value = path.variables.get(variable)
        if value is not None:
            groups.setdefault(to_text(value), []).append(path)
    return groups


def _total_chance(paths: Sequence[DicePath]) -> Fraction:
    return sum((path.chance for path in paths), Fraction(0))


def _roll_summaries(paths: Sequence[DicePath]) -> list[RollSummary]:
    """How the dice fell on each path that has thrown any."""
    summaries = []
    for path in paths:
        if noted := path.variables.get(ROLLS):
            summary = RollSummary(*noted)
            if type(summary.total) is int and type(summary.second_total or 0) is int:
                summaries.append(summary)
    return summaries


def _mean_roll(paths: Sequence[DicePath]) -> Fraction:
    """A measure of how high the rolls of some paths are. A second throw only breaks ties."""
    rolls = set(_roll_summaries(paths))
    total = sum(1000 * roll.total + (roll.second_total or 0) for roll in rolls)
    return Fraction(total, len(rolls) or 1)


def _rolls_that_give(program: Program, paths: Sequence[DicePath], outcomes: Collection[str]) -> str:
    """The rolls that give any of some outcomes, in words."""
    if not program.rolled:
        return ""
    wanted = []
    others = []
    for path in paths:
        if to_text(path.variables["outcome"]) in outcomes:
            wanted.append(path)
        else:
            others.append(path)
    return describe_rolls(_roll_summaries(wanted), _roll_summaries(others))
