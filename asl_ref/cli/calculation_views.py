"""A worked table, and what a table takes, as rows of text."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate
from math import ceil

from asl_ref.cli.console import BLANK, Row
from asl_ref.tables.interpreter.functions import text
from asl_ref.tables.model import Calculation, Calculator, ComparedValue, Comparison, Modifier, Odds
from asl_ref.tables.words import percent, spoken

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
    for said, rule in answer.steps:
        yield Row([(rule.ljust(rules), "cite"), (said, "")], "  ", " " * (rules + 2))
    yield from [BLANK] if answer.steps else []
    if answer.outcome is not None:
        roll = f"  (rolled {answer.roll})" if answer.roll else ""
        yield Row([("Result: ", ""), (answer.label or "", "match"), (roll, "dim")], "  ")
    elif answer.odds:
        yield from _chart(answer.odds, "Outcome", answer.rolled, width)
        yield from [BLANK, Row([(answer.needed, "match")], "  ")] if answer.needed else []
    elif not answer.chances:
        results = (f"{spoken(name)}: {text(value)}" for name, value in answer.results.items())
        yield Row([(", ".join(results), "match")], "  ")
    for each in answer.chances:
        yield from [BLANK, *_chart(each.odds, each.title, "", width)]
    yield from _next_rows(answer)
    for difference in answer.differences:
        yield Row([(f"Wrong: {difference}.", "error")], "  ")


def _next_rows(answer: Calculation) -> Iterator[Row]:
    """How to go on: with the throw that is still open, or with the calculator that comes next."""
    ways = [(each.label, each.command) for each in answer.next_rolls]
    if answer.needs and answer.roll:
        ways.insert(0, (answer.needs.label, f"add --{answer.needs.name.replace('_', '-')} N"))
    yield from [BLANK] if ways else []
    for label, command in ways:
        yield Row([(f"Next, {label}: ", ""), (command, "dim")], "  ", "    ")


def _chart(odds: Sequence[Odds], title: str, rolled: str, width: int) -> Iterator[Row]:
    labels = max(len(title), *(len(each.label) for each in odds)) + 2
    fractions = max(len(str(each.probability)) for each in odds) + 2
    rolls = max(len(each.rolls) for each in odds)
    rolled = rolled if rolls else ""
    length = max(5, min(_BAR, width - labels - fractions - max(rolls, len(rolled)) - 12))
    chance = "Chance".ljust(fractions + length + 9)
    yield Row([(f"{title.ljust(labels)}{chance}{rolled}".rstrip(), "header")], "  ")
    for each in odds:
        bar = "█" * max(1, round(each.probability * length))
        numbers = f"{percent(each.probability):>6}  {each.probability!s:<{fractions}}"
        spans = [(each.label.ljust(labels), ""), (numbers, ""), (bar.ljust(length + 1), "cite")]
        yield Row([*spans, (each.rolls, "")], "  ", "    ")


def comparison_rows(comparison: Comparison, width: int) -> Iterator[Row]:
    """A line for each value: the chance of success as a bar, then as many outcomes as fit."""
    yield Row([(comparison.title, "title"), (f", by {comparison.input.label}", "")])
    name, success = comparison.input.name, comparison.success
    values = max(len(name), *(len(row.value) for row in comparison.rows)) + 2
    # With no outcome to fail by, the bar would always be full.
    has_bar = any(row.odds and row.success < 1 for row in comparison.rows)
    bars = max(len(success), 7 + min(_BAR, width // 6)) + 2 if has_bar else 0
    cells = [_compared_cells(row) for row in comparison.rows]
    titles = list(dict.fromkeys(t for row in sorted(cells, key=len, reverse=True) for t in row))
    sizes = [max(len(title), *(len(row.get(title, "")) for row in cells)) + 2 for title in titles]
    room = width - values - bars - 2
    shown = list(zip(titles, sizes, strict=True))[: sum(x <= room for x in accumulate(sizes))]
    header = name.ljust(values) + (success.ljust(bars) if bars else "")
    yield Row([(header + "".join(title.rjust(size) for title, size in shown), "header")], "  ")
    for row, own in zip(comparison.rows, cells, strict=True):
        spans = [(row.value.ljust(values), "title"), (row.refused, "dim")]
        if row.answer and bars:
            bar = "█" * ceil(row.success * (bars - 9))
            spans += [(f"{_share(row.success):>6} ", "match"), (bar.ljust(bars - 7), "cite")]
        if row.answer:
            spans.append(("".join(own.get(title, "-").rjust(size) for title, size in shown), ""))
        yield Row(spans, "  ", " " * (values + 2))
    if left_out := titles[len(shown) :]:
        yield Row([(f"Not shown, but in --json: {', '.join(left_out)}", "dim")], "  ", "  ")


def _share(chance: Fraction) -> str:
    return percent(chance) if chance else "0%"


def _compared_cells(row: ComparedValue) -> dict[str, str]:
    """What an answer reports and the chance of each outcome, by their headings."""
    if not row.answer:
        return {}
    results = {"column": row.answer.column, **row.answer.results}
    cells = {spoken(name): text(value) for name, value in results.items() if value is not None}
    for each in row.answer.chances:
        whose = f"{spoken(each.name)} " if row.answer.chances[1:] else ""
        cells |= {whose + odds.label: percent(odds.probability) for odds in each.odds}
    return cells | {each.label: percent(each.probability) for each in row.odds}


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
    about = f"{value}{modifier.heading} ({modifier.rule}). {modifier.note}"
    return modifier.name + count, about.strip()
