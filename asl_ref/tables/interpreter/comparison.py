"""Vary one input of a question, and give the answers side by side."""

import math
import re
from collections.abc import Mapping
from fractions import Fraction

from asl_ref.tables.interpreter.calculation import calculate
from asl_ref.tables.interpreter.question import find_input
from asl_ref.tables.interpreter.refusals import Refusal
from asl_ref.tables.model import ComparedValue, Comparison, Given, GivenModifiers, Input, Odds
from asl_ref.tables.program import Program
from asl_ref.tables.words import number, tidy

MAX_VALUES, _NEARBY = 40, 3
_SPAN = re.compile(
    r"([+-]?[0-9]{1,6}) ?(?:\.\.|to) ?([+-]?[0-9]{1,6})(?: ?(?:by|:) ?([1-9][0-9]{0,5}))?"
)


def compare(
    program: Program, vary: str, inputs: Mapping[str, Given | None], modifiers: GivenModifiers = ()
) -> Comparison:
    """`range=1..3` answers the question at ranges 1, 2 and 3; `ammo` with each usual value.

    A value that is impossible has its reason in place of an answer, unless all are.
    """
    key, equals, written = vary.partition("=")
    asked = find_input(program, tidy(key))
    varied = [name for name in inputs if name.replace("-", "_") in (asked.name, *asked.aliases)]
    others = {name: value for name, value in inputs.items() if name not in varied}
    typed = inputs[varied[0]] if varied else None
    values = _listed_values(written) if equals else _usual_values(asked, typed)
    if not 1 <= len(values) <= MAX_VALUES:
        reason = f"List 1 to {MAX_VALUES} values of `{asked.name}`, as in 1..6 or 4,8,12"
        raise Refusal(reason).spelled(program)
    rows, refusals = [], []
    for value in values:
        try:
            rows.append(_compared(program, value, {**others, asked.name: value}, modifiers))
        except Refusal as refusal:
            refusals.append(refusal)
            rows.append(ComparedValue(value, refused=str(Refusal(refusal.reason, refusal.rule))))
    if len(refusals) == len(rows):
        raise refusals[0]
    labels = dict.fromkeys(row.answer.success.label for row in rows if row.answer)
    return Comparison(program.name, program.title, asked, " / ".join(labels), tuple(rows))


def _compared(
    program: Program, value: str, inputs: Mapping[str, Given | None], modifiers: GivenModifiers
) -> ComparedValue:
    answer = calculate(program, inputs, modifiers)
    odds = answer.odds
    if answer.outcome is not None and not odds:
        odds = (Odds(answer.outcome, answer.label or "", Fraction(1)),)
    return ComparedValue(value, answer, odds, answer.success.probability)


def _listed_values(written: str) -> list[str]:
    """`1..4,8` is 1, 2, 3, 4 and 8; `0..12 by 6` is 0, 6 and 12. Lists are parted by `;`."""
    values: list[str] = []
    for part in filter(None, map(tidy, written.split(";" if ";" in written else ","))):
        if span := _SPAN.fullmatch(part):
            numbers = range(int(span[1]), int(span[2]) + 1, int(span[3] or 1))
            values += map(str, numbers[: MAX_VALUES + 1])
        else:
            values.append(part)
    return values


def _usual_values(asked: Input, typed: Given | None) -> list[str]:
    """The values worth comparing when none are listed."""
    if asked.compare:
        return _listed_values(",".join(asked.compare))
    if asked.kind not in ("number", "integer"):
        return ["false", "true"] if asked.kind == "flag" else list(asked.choices)
    lowest = asked.minimum + asked.above_minimum
    given = number(str(asked.default if typed is None else typed))
    centre = max(0, lowest) if given is None else math.floor(given)
    return _listed_values(
        f"{max(lowest, centre - _NEARBY)}..{min(asked.maximum, centre + _NEARBY)}"
    )
