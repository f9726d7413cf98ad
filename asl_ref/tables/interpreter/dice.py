"""Dice: the rolls that a player types, every roll that a throw can give, and rolls in words."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from asl_ref.tables.interpreter.refusals import Refusal
from asl_ref.tables.model import Throw
from asl_ref.tables.words import normalize, quoted

_MOST_SHOWN = 12


class Roll(NamedTuple):
    """A throw's total, and its dice if they are known."""

    total: int
    faces: tuple[int, ...] = ()

    def __str__(self) -> str:
        return ",".join(map(str, self.faces or [self.total]))


class PossibleRoll(NamedTuple):
    """One way in which a throw can come out."""

    roll: Roll
    chance: Fraction


class RollSummary(NamedTuple):
    """What the odds say of a path's dice."""

    total: int
    is_doubles: bool
    # The total of the second throw, if there was one.
    second_total: int | None


def parse_numbers(typed: str) -> tuple[int, ...]:
    """The numbers of a typed roll.

    >>> parse_numbers("3,4"), parse_numbers("3 + 4")
    ((3, 4), (3, 4))
    """
    parts = re.split(r" ?[,+ ] ?", normalize(typed))
    if not all(re.fullmatch(r"-?[0-9]{1,6}", part) for part in parts):
        raise Refusal(f"{quoted(typed)} is no roll. Give whole numbers, such as 7 or 3,4")
    return tuple(map(int, parts))


def read_roll(throw: Throw, numbers: tuple[int, ...]) -> Roll:
    """Check that numbers are a throw's total, or each of its dice."""
    lowest = throw.number
    highest = throw.number * throw.sides
    if len(numbers) == 1 and lowest <= numbers[0] <= highest:
        return Roll(numbers[0])
    if len(numbers) == throw.number and all(1 <= face <= throw.sides for face in numbers):
        return Roll(sum(numbers), numbers)
    typed = ",".join(map(str, numbers[:_MOST_SHOWN]))
    advice = f"Give the Original {throw.label}, {lowest} to {highest}"
    if throw.number > 1:
        example = [(die + 2) % throw.sides + 1 for die in range(throw.number)]
        advice += f", or each die, as in {','.join(map(str, example))}"
    raise Refusal(f"{throw.notation} cannot roll {typed}. {advice}", throw.rule)


@cache
def _ways_by_total(number: int, sides: int) -> dict[int, int]:
    """In how many ways some dice can give each total."""
    if not number:
        return {0: 1}
    ways: Counter[int] = Counter()
    for total, ways_so_far in _ways_by_total(number - 1, sides).items():
        for face in range(1, sides + 1):
            ways[total + face] += ways_so_far
    return dict(sorted(ways.items()))


@lru_cache(maxsize=256)
def possible_rolls(throw: Throw, given: Roll | None) -> tuple[PossibleRoll, ...]:
    """Each roll of a throw that agrees with what the player gave, and its chance.

    Dice without names are told apart only by their total.

    >>> throw = Throw("roll", "DR", 2, 6, ("colored", "white"), "A.9")
    >>> [(str(roll), str(chance)) for roll, chance in possible_rolls(throw, Roll(3))]
    [('1,2', '1/2'), ('2,1', '1/2')]
    """
    if given and (given.faces or not throw.dice):
        return (PossibleRoll(given, Fraction(1)),)
    if not throw.dice:
        all_ways = throw.sides**throw.number
        by_total = _ways_by_total(throw.number, throw.sides).items()
        return tuple(
            PossibleRoll(Roll(total), Fraction(ways, all_ways)) for total, ways in by_total
        )
    all_faces = product(range(1, throw.sides + 1), repeat=throw.number)
    rolls = [Roll(sum(faces), faces) for faces in all_faces]
    if given:
        rolls = [roll for roll in rolls if roll.total == given.total]
    chance = Fraction(1, len(rolls))
    return tuple(PossibleRoll(roll, chance) for roll in rolls)


def ties_for_highest(number: int, sides: int) -> Iterator[tuple[tuple[int, ...], Fraction]]:
    """Each set of dice that can tie for highest, by their places, with its chance.

    >>> [(places, str(chance)) for places, chance in ties_for_highest(2, 6)]
    [((0,), '5/12'), ((1,), '5/12'), ((0, 1), '1/6')]
    """
    if not number:
        yield (), Fraction(1)
    for bits in range(1, 2**number):
        places = tuple(place for place in range(number) if bits >> place & 1)
        # For each face that the highest may show, every other die shows one of the lower faces.
        ways = sum(lower_faces ** (number - len(places)) for lower_faces in range(sides))
        yield places, Fraction(ways, sides**number)


def describe_rolls(wanted: Sequence[RollSummary], others: Sequence[RollSummary]) -> str:
    """What sets some rolls apart from the others: `5-7, 8 (doubles)`, or `2 then 4-6`."""
    if set(wanted) == set(others):
        return ""
    always: list[int] = []
    sometimes: list[int] = []
    # Each part of the description, with its lowest total to sort by.
    parts: list[tuple[int, str]] = []
    for total in sorted({roll.total for roll in wanted}):
        wanted_here = {roll for roll in wanted if roll.total == total}
        others_here = {roll for roll in others if roll.total == total}
        if not others_here:
            always.append(total)
        elif wanted_here & others_here:
            sometimes.append(total)
        else:
            parts.append((total, f"{total} {_what_else_it_takes(wanted_here)}"))
    parts += _as_ranges(always)
    parts += [(low, f"{text} (some)") for low, text in _as_ranges(sometimes)]
    return ", ".join(text for _, text in sorted(parts))


def _what_else_it_takes(rolls: set[RollSummary]) -> str:
    """What a total needs besides: `then 4-6`, `(doubles)` or `(not doubles)`."""
    second_totals = [roll.second_total for roll in rolls if roll.second_total is not None]
    if second_totals:
        return "then " + "/".join(text for _, text in _as_ranges(second_totals))
    return "(doubles)" if next(iter(rolls)).is_doubles else "(not doubles)"


def _as_ranges(numbers: Iterable[int]) -> list[tuple[int, str]]:
    """Numbers as ranges, each with its lowest.

    >>> _as_ranges([2, 3, 4, 7])
    [(2, '2-4'), (7, '7')]
    """
    highest_by_lowest: dict[int, int] = {}
    low = 0
    for number in sorted(set(numbers)):
        if highest_by_lowest.get(low) != number - 1:
            low = number
        highest_by_lowest[low] = number
    return [(low, _range_text(low, high)) for low, high in highest_by_lowest.items()]


def _range_text(low: int, high: int) -> str:
    if low == high:
        return str(low)
    return f"{low} to {high}" if low < 0 else f"{low}-{high}"
