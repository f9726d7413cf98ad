"""Vary one input of a question, and give the answers side by side."""

import math
import re
from collections.abc import Mapping
from fractions import Fraction

from asl_ref.tables.interpreter.calculation import calculate
from asl_ref.tables.interpreter.question import find_input
from asl_ref.tables.interpreter.refusals import Refusal
from asl_ref.tables.model import (
    Calculation,
    ComparedValue,
    Comparison,
    Input,
    InputValue,
    ModifierValues,
    Odds,
)
from asl_ref.tables.program import Program
from asl_ref.tables.words import normalize, parse_number

MAX_VALUES = 40
# Without a list of values, a number is compared with this many on each side of it.
_NEIGHBOURS = 3
_RANGE = re.compile(
    r"(?P<low>[+-]?[0-9]{1,6}) ?(?:\.\.|to) ?(?P<high>[+-]?[0-9]{1,6})"
    r"(?: ?(?:by|:) ?(?P<step>[1-9][0-9]{0,5}))?"
)


def compare(
    program: Program,
    vary: str,
    inputs: Mapping[str, InputValue | None],
    modifiers: ModifierValues = (),
) -> Comparison:
    """Answer one question for several values of an input.

    `range=1..3` answers it at ranges 1, 2 and 3, and `ammo` with each usual value of that input.
    A value that is impossible has its reason in place of an answer, unless all are.
    """
    key, has_values, written = vary.partition("=")
    varied = find_input(program, normalize(key))
    names = (varied.name, *varied.aliases)
    varied_keys = [name for name in inputs if name.replace("-", "_") in names]
    other_inputs = {name: value for name, value in inputs.items() if name not in varied_keys}
    current = inputs[varied_keys[0]] if varied_keys else None
    values = _listed_values(written) if has_values else _usual_values(varied, current)
    if not 1 <= len(values) <= MAX_VALUES:
        reason = f"List 1 to {MAX_VALUES} values of `{varied.name}`, as in 1..6 or 4,8,12"
        raise Refusal(reason).with_options_of(program)
    rows = []
    refusals = []
    for value in values:
        try:
            answer = calculate(program, {**other_inputs, varied.name: value}, modifiers)
            rows.append(ComparedValue(value, answer, _odds_of(answer), answer.success.probability))
        except Refusal as refusal:
            refusals.append(refusal)
            rows.append(ComparedValue(value, refused=refusal.brief))
    if len(refusals) == len(rows):
        raise refusals[0]
    goals = dict.fromkeys(row.answer.success.label for row in rows if row.answer)
    return Comparison(program.name, program.title, varied, " / ".join(goals), tuple(rows))


def _odds_of(answer: Calculation) -> tuple[Odds, ...]:
    """An answer's odds. A settled outcome has a chance of 1."""
    if answer.outcome is None or answer.odds:
        return answer.odds
    return (Odds(answer.outcome, answer.label or "", Fraction(1)),)


def _listed_values(written: str) -> list[str]:
    """The values of a list. Values that hold commas themselves are separated by `;`.

    >>> _listed_values("1..3, 8"), _listed_values("0..12 by 6")
    (['1', '2', '3', '8'], ['0', '6', '12'])
    """
    separator = ";" if ";" in written else ","
    values: list[str] = []
    for part in map(normalize, written.split(separator)):
        if span := _RANGE.fullmatch(part):
            numbers = range(int(span["low"]), int(span["high"]) + 1, int(span["step"] or 1))
            values += map(str, numbers[: MAX_VALUES + 1])
        elif part:
            values.append(part)
    return values


def _usual_values(varied: Input, current: InputValue | None) -> list[str]:
    """The values worth comparing when none are listed."""
    if varied.compare:
        return _listed_values(",".join(varied.compare))
    if varied.kind == "flag":
        return ["false", "true"]
    if varied.kind not in ("number", "integer"):
        return list(varied.choices)
    lowest = varied.minimum + 1 if varied.above_minimum else varied.minimum
    number = parse_number(str(varied.default if current is None else current))
    centre = max(0, lowest) if number is None else math.floor(number)
    low = max(lowest, centre - _NEIGHBOURS)
    high = min(varied.maximum, centre + _NEIGHBOURS)
    return _listed_values(f"{low}..{high}")
