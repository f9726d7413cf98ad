"""Dice: the rolls that a player types, every way that dice can fall, and rolls in words."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import groupby, product
from typing import Any, NamedTuple

from asl_ref.tables.interpreter.refusals import Refusal
from asl_ref.tables.model import Throw
from asl_ref.tables.words import quoted, tidy


class Roll(NamedTuple):
    """A throw's total, and its dice if they are known."""

    total: int
    faces: tuple[int, ...] = ()

    def __str__(self) -> str:
        return ",".join(map(str, self.faces or [self.total]))


def typed_numbers(typed: str) -> tuple[int, ...]:
    """`3,4`, `3+4` and `3 4` are all (3, 4)."""
    parts = re.split(r" ?[,+ ] ?", tidy(typed))
    if not all(re.fullmatch(r"-?[0-9]{1,6}", part) for part in parts):
        raise Refusal(f"{quoted(typed)} is no roll. Give whole numbers, such as 7 or 3,4")
    return tuple(map(int, parts))


def read_roll(throw: Throw, numbers: tuple[int, ...]) -> Roll:
    """A throw's total, or each of its dice."""
    lowest, highest = throw.number, throw.number * throw.sides
    if not numbers[1:] and lowest <= numbers[0] <= highest:
        return Roll(numbers[0])
    if len(numbers) == throw.number and all(1 <= each <= throw.sides for each in numbers):
        return Roll(sum(numbers), numbers)
    dice = ",".join(str(n % throw.sides + 1) for n in range(2, throw.number + 2))
    raise Refusal(
        f"{throw.notation} cannot roll {','.join(map(str, numbers[:12]))}. "
        f"Give the Original {throw.label}, {lowest} to {highest}"
        + (f", or each die, as in {dice}" if throw.number > 1 else ""),
        throw.rule,
    )


@cache
def _ways(number: int, sides: int) -> dict[int, int]:
    if not number:
        return {0: 1}
    ways: Counter[int] = Counter()
    for total, so_far in _ways(number - 1, sides).items():
        for face in range(1, sides + 1):
            ways[total + face] += so_far
    return dict(sorted(ways.items()))


def falls(throw: Throw, given: Roll | None) -> list[tuple[Roll, Fraction]]:
    """Each way in which a throw can fall that agrees with what is given, and its chance."""
    if given and (given.faces or not throw.dice):
        return [(given, Fraction(1))]
    if not throw.dice:
        whole = throw.sides**throw.number
        ways = _ways(throw.number, throw.sides).items()
        return [(Roll(total), Fraction(count, whole)) for total, count in ways]
    every = product(range(1, throw.sides + 1), repeat=throw.number)
    rolls = [Roll(sum(faces), faces) for faces in every if not given or sum(faces) == given.total]
    chance = Fraction(1, len(rolls))
    return [(roll, chance) for roll in rolls]


def highest_of(number: int, sides: int) -> Iterator[tuple[tuple[int, ...], Fraction]]:
    """Each set of dice that can tie for highest, by their places, with its chance."""
    if not number:
        yield (), Fraction(1)
    for chosen in range(1, 2**number):
        places = tuple(place for place in range(number) if chosen >> place & 1)
        ways = sum(lower ** (number - len(places)) for lower in range(sides))
        yield places, Fraction(ways, sides**number)


# How a path's dice fell: the first total, whether it was doubles, and any second total.
Fall = tuple[Any, ...]


def _runs(numbers: Sequence[int]) -> list[tuple[int, str]]:
    """Numbers in runs, each with its first: 2, 3, 4, 7 gives `2-4` and `7`."""
    found = []
    for _, pairs in groupby(enumerate(sorted(set(numbers))), lambda pair: pair[1] - pair[0]):
        low, *rest = (number for _, number in pairs)
        between = " to " if low < 0 else "-"
        found.append((low, f"{low}{between}{rest[-1]}" if rest else str(low)))
    return found


def described(some: Sequence[Fall], others: Sequence[Fall]) -> str:
    """What sets some falls apart from the others: `5-7, 8 (doubles)`, or `2 then 4-6`."""
    if set(some) == set(others):
        return ""
    whole, partly, parts = [], [], []
    for total in sorted({fall[0] for fall in some}):
        own = {fall for fall in some if fall[0] == total}
        rest = {fall for fall in others if fall[0] == total}
        later = [fall[2] for fall in own if fall[2] is not None]
        if not rest:
            whole.append(total)
        elif own & rest:
            partly.append(total)
        elif later:
            parts.append((total, f"{total} then {'/'.join(text for _, text in _runs(later))}"))
        else:
            parts.append((total, f"{total} ({'' if own.pop()[1] else 'not '}doubles)"))
    parts += [(low, f"{text} (some)") for low, text in _runs(partly)]
    return ", ".join(text for _, text in sorted(_runs(whole) + parts))
