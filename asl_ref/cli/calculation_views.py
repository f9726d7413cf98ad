"""A worked table, and what a table takes, as rows of text."""

from collections.abc import Iterator, Sequence

from asl_ref.cli.console import BLANK, Row
from asl_ref.tables.applying import heading
from asl_ref.tables.model import Calculation, Calculator, Modifier, Odds
from asl_ref.tables.words import percent

_BAR = 20


def calculation_rows(answer: Calculation, width: int) -> Iterator[Row]:
    """The steps with their rules, and then the outcome or the odds."""
    example = answer.example
    yield Row(
        [(answer.title, "title"), (f": {example.title}" if example and example.title else "", "")]
    )
    if example:
        yield Row([(example.command, "dim")], "  ", "    ")
    rules = max(len(step.rule) for step in answer.steps) + 2 if answer.steps else 0
    for text, rule in answer.steps:
        yield Row([(rule.ljust(rules), "cite"), (text, "")], "  ", " " * (rules + 2))
    yield from [BLANK] if answer.steps else []
    if answer.outcome is not None:
        roll = f"  (rolled {answer.roll})" if answer.roll else ""
        yield Row([("Result: ", ""), (answer.label or "", "match"), (roll, "dim")], "  ")
    else:
        yield from _chart(answer.odds, "Outcome", answer.rolled, width)
        yield from [BLANK, Row([(answer.needed, "match")], "  ")] if answer.needed else []
    if answer.effects:
        yield from [BLANK, *_chart(answer.effects, answer.target, "", width)]
    for difference in answer.differences:
        yield Row([(f"Wrong: {difference}.", "error")], "  ")


def _chart(odds: Sequence[Odds], title: str, rolled: str, width: int) -> Iterator[Row]:
    labels = max(len(title), *(len(each.label) for each in odds)) + 2
    fractions = max(len(str(each.probability)) for each in odds) + 2
    rolls = max(len(each.rolls) for each in odds)
    length = max(5, min(_BAR, width - labels - fractions - max(rolls, len(rolled)) - 12))
    chance = "Chance".ljust(fractions + length + 9)
    yield Row([(f"{title.ljust(labels)}{chance}{rolled}".rstrip(), "header")], "  ")
    for each in odds:
        bar = "█" * max(1, round(each.probability * length))
        numbers = f"{percent(each.probability):>6}  {each.probability!s:<{fractions}}"
        spans = [(each.label.ljust(labels), ""), (numbers, ""), (bar.ljust(length + 1), "cite")]
        yield Row([*spans, (each.rolls, "")], "  ", "    ")


def listing_rows(calculators: Sequence[Calculator]) -> Iterator[Row]:
    """What `calc` alone prints."""
    names = max(len(each.name) for each in calculators) + 2
    rules = max(len(each.entry) for each in calculators) + 2
    for each in calculators:
        spans = [(each.name.ljust(names), "title"), (each.entry.ljust(rules), "cite")]
        yield Row([*spans, (each.title, "")], "", " " * (names + rules))
    yield from [BLANK, Row([("For a table's inputs and modifiers: asl-ref calc cc --help", "dim")])]


def modifier_help(modifier: Modifier) -> tuple[str, str]:
    """A modifier's name as it is typed, and what it does by which rule."""
    count = "=N" if modifier.effect == "given" else "[=N]" if modifier.most > 1 else ""
    value = "" if modifier.effect in ("given", "none") else f"{modifier.value}: "
    text = f"{value}{heading(modifier)} ({modifier.rule}). {modifier.note}"
    return modifier.name + count, text.strip()
