"""A calculator as data: its inputs, its modifiers, and its result for every roll in every case."""

from collections.abc import Hashable, Iterator
from fractions import Fraction
from itertools import product
from math import lcm, prod
from typing import Any

from asl_ref.tables.applying import ORDER, heading, unit
from asl_ref.tables.binding import Bound
from asl_ref.tables.engine import needed_roll, odds_of
from asl_ref.tables.model import Input, Modifier
from asl_ref.tables.modifiers import Condition
from asl_ref.tables.procedures.base import Axis, ColumnAxis, Procedure, Reading, Values

# A table that has more results than this is not worked out ahead.
_MOST_READINGS = 200_000
# A DRM beyond every row of any table.
_FAR = 10**7


class _Numbered(dict[Hashable, int]):
    """Gives equal values one number."""

    def __missing__(self, value: Hashable) -> int:
        return self.setdefault(value, len(self))


def export(bound: Bound) -> dict[str, Any] | None:
    """What `site/static/calculator/` needs, or None if the results cannot all be listed."""
    calculator, procedure = bound.calculator, bound.procedure
    if not procedure.throws or not (results := _results(bound)):
        return None
    whole = lcm(*(chance.denominator for chance in bound.cases.values()))
    return {
        "name": calculator.name,
        "entry": calculator.entry,
        "inputs": list(map(_input, calculator.inputs)),
        "modifiers": [_modifier(each) for each in calculator.modifiers if each.effect != "barred"],
        "hidden": dict(procedure.hidden),
        "refusals": [_condition(each, bound) for each in bound.refusals],
        "implications": [_condition(each, bound) for each in bound.implications],
        "limits": procedure.limits,
        "axes": list(map(_axis, procedure.axes)),
        "throws": list(map(vars, procedure.throws)),
        "rolled": procedure.rolled,
        "notes": bound.notes,
        "cases": [[*case, int(chance * whole)] for case, chance in bound.cases.items()],
        "targetAxes": [axis.name for axis in procedure.target_axes],
        "effects": dict(_effects(procedure)),
        **results,
    }


def _input(each: Input) -> dict[str, Any]:
    named = [_modifier(modifier) for modifier in each.named if modifier.effect != "barred"]
    return vars(each) | {"named": named}


def _modifier(each: Modifier) -> dict[str, Any]:
    more = {
        "heading": heading(each),
        "unit": unit(each.changes),
        "order": ORDER.get(each.effect, 0),
    }
    return vars(each) | more | {"amount": float(each.amount)}


def _condition(each: Condition, bound: Bound) -> dict[str, Any]:
    return vars(each) | {"settings": dict(filter(None, map(bound.setting, each.then)))}


def _axis(axis: Axis | ColumnAxis) -> dict[str, Any]:
    if isinstance(axis, Axis):
        return vars(axis)
    return vars(axis) | {"bounds": [(*low.as_integer_ratio(), open) for low, open in axis.bounds]}


def _results(bound: Bound) -> dict[str, Any] | None:
    """For each mix of the axes' values, a row of readings for each DRM that makes a difference."""
    procedure, cases = bound.procedure, list(bound.cases)
    readings, rows, situations = _Numbered(), _Numbered(), []
    left = _MOST_READINGS // len(cases) - 3 * prod(len(axis.values) for axis in procedure.axes)

    def row(situation: Values, drm: int) -> int:
        at = {**situation, "drm": drm}
        return rows[tuple([readings[procedure.read(at, case)] for case in cases])]

    for values in product(*(axis.values for axis in procedure.axes)):
        situation = dict(zip((axis.name for axis in procedure.axes), values, strict=True))
        sides = []
        for step in (-1, 1):
            last, side = row(situation, step * _FAR), [row(situation, 0)]
            while side[-1] != last and any(throw.drm for throw in procedure.throws) and left > 0:
                side.append(row(situation, step * len(side)))
                left -= 1
            sides.append(side)
        if left <= 0:
            return None
        lowest, by_drm = 1 - len(sides[0]), sides[0][:0:-1] + sides[1]
        situations.append([lowest, by_drm, *procedure.explain(situation)])
    return {"situations": situations, **_with_odds(bound, [*readings], [*rows])}


def _with_odds(bound: Bound, readings: list[Any], rows: list[Any]) -> dict[str, Any]:
    numbers, listed = _Numbered(), []
    odds: list[object] = []
    for row in rows:
        held: list[Reading] = [readings[each] for each in row]
        number = numbers[tuple(reading[:2] for reading in held)]
        if number == len(odds):
            by_case = dict(zip(bound.cases, held, strict=True))
            found = [
                (*x[:2], *x.probability.as_integer_ratio(), x.rolls)
                for x in odds_of(bound, by_case)
            ]
            odds.append([found, needed_roll(bound, by_case)])
        listed.append([number, *row])
    return {"readings": readings, "rows": listed, "odds": odds}


def _effects(procedure: Procedure) -> Iterator[tuple[str, object]]:
    names = [axis.name for axis in procedure.target_axes]
    for values in product(*(axis.values for axis in procedure.target_axes)):
        if effects := procedure.effects(dict(zip(names, values, strict=True))):
            by_outcome = effects.by_outcome.items()
            whole = lcm(*(p.denominator for _, fates in by_outcome for p in fates.values()))
            shares = {
                outcome: [int(fates.get(fate, Fraction()) * whole) for fate in effects.fates]
                for outcome, fates in by_outcome
            }
            record = [effects.target, effects.step, [*effects.fates.items()], whole, shares]
            yield ",".join(map(str, values)), record
