"""A worked table, and what a table takes, as rows of text."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from asl_ref.cli.console import BLANK, Row
from asl_ref.tables.interpreter.functions import to_text
from asl_ref.tables.model import Calculation, Calculator, ComparedValue, Comparison, Modifier, Odds
from asl_ref.tables.words import percent, to_label, to_option

_LONGEST_BAR = 20
_SHORTEST_BAR = 5
# The room for a chance such as "58.3% ", and between two columns.
_PERCENT_WIDTH = 7
_GAP = 2


class _ComparisonLayout(NamedTuple):
    """The widths of a comparison's columns. With no bar, its width is 0."""

    value_width: int
    bar_width: int
    widths_by_title: dict[str, int]
    titles_left_out: list[str]


def calculation_rows(answer: Calculation, width: int) -> Iterator[Row]:
    """The steps with their rules, and then the outcome or the odds."""
    example = answer.example
    subtitle = f": {example.title}" if example and example.title else ""
    yield Row([(answer.title, "title"), (subtitle, "")])
    if example:
        yield Row([(example.command, "dim")], "  ", "    ")
    if answer.steps:
        rule_width = max(len(step.rule) for step in answer.steps) + _GAP
        for step in answer.steps:
            spans = [(step.rule.ljust(rule_width), "cite"), (step.text, "")]
            yield Row(spans, "  ", " " * (rule_width + 2))
        yield BLANK
    yield from _result_rows(answer, width)
    for further in answer.chances:
        yield BLANK
        yield from _odds_rows(further.odds, further.title, "", width)
    yield from _next_rows(answer)
    for difference in answer.differences:
        yield Row([(f"Wrong: {difference}.", "error")], "  ")


def _result_rows(answer: Calculation, width: int) -> Iterator[Row]:
    """The outcome, or its odds, or failing both what the calculator reports."""
    if answer.outcome is not None:
        roll = f"  (rolled {answer.roll})" if answer.roll else ""
        yield Row([("Result: ", ""), (answer.label or "", "match"), (roll, "dim")], "  ")
    elif answer.odds:
        yield from _odds_rows(answer.odds, "Outcome", answer.rolled, width)
        if answer.needed:
            yield BLANK
            yield Row([(answer.needed, "match")], "  ")
    elif not answer.chances:
        results = [f"{to_label(name)}: {to_text(value)}" for name, value in answer.results.items()]
        yield Row([(", ".join(results), "match")], "  ")


def _next_rows(answer: Calculation) -> Iterator[Row]:
    """How to go on: with the throw that is still open, or with the calculator that comes next."""
    ways = [(next_roll.label, next_roll.command) for next_roll in answer.next_rolls]
    if answer.needs and answer.roll:
        ways.insert(0, (answer.needs.label, f"add {to_option(answer.needs.name)} N"))
    if ways:
        yield BLANK
    for label, command in ways:
        yield Row([(f"Next, {label}: ", ""), (command, "dim")], "  ", "    ")


def _odds_rows(all_odds: Sequence[Odds], title: str, rolled: str, width: int) -> Iterator[Row]:
    """A line for each outcome: its percentage, its fraction, a bar, and the rolls that give it."""
    label_width = max(len(title), *(len(odds.label) for odds in all_odds)) + _GAP
    fraction_width = max(len(str(odds.probability)) for odds in all_odds) + _GAP
    rolls_width = max(len(odds.rolls) for odds in all_odds)
    rolls_title = rolled if rolls_width else ""
    room = width - label_width - fraction_width - max(rolls_width, len(rolls_title)) - 12
    bar_width = max(_SHORTEST_BAR, min(_LONGEST_BAR, room))
    chance_title = "Chance".ljust(_PERCENT_WIDTH + fraction_width + bar_width + _GAP)
    yield Row([(f"{title.ljust(label_width)}{chance_title}{rolls_title}".rstrip(), "header")], "  ")
    for odds in all_odds:
        bar = "█" * max(1, round(odds.probability * bar_width))
        spans = [
            (odds.label.ljust(label_width), ""),
            (f"{percent(odds.probability):>6}  {odds.probability!s:<{fraction_width}}", ""),
            (bar.ljust(bar_width + 1), "cite"),
            (odds.rolls, ""),
        ]
        yield Row(spans, "  ", "    ")


def comparison_rows(comparison: Comparison, width: int) -> Iterator[Row]:
    """A line for each value: the chance of success as a bar, then as many outcomes as fit."""
    yield Row([(comparison.title, "title"), (f", by {comparison.input.label}", "")])
    layout = _lay_out(comparison, width)
    header = comparison.input.name.ljust(layout.value_width)
    if layout.bar_width:
        header += comparison.success.ljust(layout.bar_width)
    header += "".join(title.rjust(size) for title, size in layout.widths_by_title.items())
    yield Row([(header, "header")], "  ")
    for compared in comparison.rows:
        yield _compared_row(compared, layout)
    if layout.titles_left_out:
        notice = f"Not shown, but in --json: {', '.join(layout.titles_left_out)}"
        yield Row([(notice, "dim")], "  ", "  ")


def _lay_out(comparison: Comparison, width: int) -> _ComparisonLayout:
    values = [comparison.input.name, *(row.value for row in comparison.rows)]
    value_width = max(map(len, values)) + _GAP
    bar_width = 0
    # With no outcome to fail by, the bar would always be full.
    if any(row.odds and row.success < 1 for row in comparison.rows):
        usual_width = _PERCENT_WIDTH + min(_LONGEST_BAR, width // 6)
        bar_width = max(len(comparison.success), usual_width) + _GAP
    # The fullest row sets the order of the columns.
    widths: dict[str, int] = {}
    for cells in sorted(map(_compared_cells, comparison.rows), key=len, reverse=True):
        for title, cell in cells.items():
            widths[title] = max(widths.get(title, 0), len(title) + _GAP, len(cell) + _GAP)
    room = width - value_width - bar_width - 2
    fitting = sum(right_edge <= room for right_edge in accumulate(widths.values()))
    shown = dict(list(widths.items())[:fitting])
    return _ComparisonLayout(value_width, bar_width, shown, list(widths)[fitting:])


def _compared_row(row: ComparedValue, layout: _ComparisonLayout) -> Row:
    spans = [(row.value.ljust(layout.value_width), "title"), (row.refused, "dim")]
    if row.answer and layout.bar_width:
        room = layout.bar_width - _PERCENT_WIDTH
        bar = "█" * ceil(row.success * (room - _GAP))
        spans += [(f"{_percent_or_zero(row.success):>6} ", "match"), (bar.ljust(room), "cite")]
    if row.answer:
        cells = _compared_cells(row)
        columns = layout.widths_by_title.items()
        spans.append(("".join(cells.get(title, "-").rjust(size) for title, size in columns), ""))
    return Row(spans, "  ", " " * (layout.value_width + 2))


def _percent_or_zero(chance: Fraction) -> str:
    return percent(chance) if chance else "0%"


def _compared_cells(row: ComparedValue) -> dict[str, str]:
    """What an answer reports and the chance of each outcome, by their headings."""
    if not row.answer:
        return {}
    results = {"column": row.answer.column, **row.answer.results}
    cells = {to_label(name): to_text(value) for name, value in results.items() if value is not None}
    for further in row.answer.chances:
        whose = f"{to_label(further.name)} " if len(row.answer.chances) > 1 else ""
        cells |= {whose + odds.label: percent(odds.probability) for odds in further.odds}
    return cells | {odds.label: percent(odds.probability) for odds in row.odds}


def listing_rows(calculators: Sequence[Calculator]) -> Iterator[Row]:
    """What `calc` alone prints."""
    name_width = max(len(calculator.name) for calculator in calculators) + _GAP
    rule_width = max(len(calculator.entry) for calculator in calculators) + _GAP
    for calculator in calculators:
        spans = [
            (calculator.name.ljust(name_width), "title"),
            (calculator.entry.ljust(rule_width), "cite"),
            (calculator.title, ""),
        ]
        yield Row(spans, "", " " * (name_width + rule_width))
    yield BLANK
    yield Row([("For a table's inputs and modifiers: asl-ref calc cc --help", "dim")])


def modifier_help(modifier: Modifier) -> tuple[str, str]:
    """A modifier's name as it is typed, and what it does by which rule."""
    typed = modifier.name
    if modifier.effect == "given":
        typed += "=N"
    elif modifier.most > 1:
        typed += "[=N]"
    value = "" if modifier.effect in ("given", "none") else f"{modifier.value}: "
    about = f"{value}{modifier.heading} ({modifier.rule}). {modifier.note}"
    return typed, about.strip()
