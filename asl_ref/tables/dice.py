"""Dice: every way that they can fall, and the rolls that a player types."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import groupby
from typing import NamedTuple

from asl_ref.errors import AslRefError
from asl_ref.tables.model import Given
from asl_ref.tables.words import quoted, tidy

MAX_DICE, MAX_SIDES = 10, 100


@dataclass(frozen=True)
class Throw:
    """Dice that are rolled together and added."""

    # Its name in a step: "DR", or "ATTACKER's dr".
    name: str
    count: int
    sides: int = 6
    # The quantities that are added to it.
    drm: tuple[str, ...] = ()
    # It is rolled only if the first throw has this total.
    after: int | None = None

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}"

    @property
    def totals(self) -> range:
        """Every total that it can give."""
        return range(self.count, self.count * self.sides + 1)


class Case(NamedTuple):
    """One way that the dice can fall: the total of each throw made."""

    totals: tuple[int, ...]
    doubles: bool = False


class Roll(NamedTuple):
    """What a player rolled: totals, and the dice of the first throw if he gave them."""

    totals: tuple[int, ...]
    faces: tuple[int, ...] = ()

    def fits(self, case: Case, *, doubles_count: bool) -> bool:
        """Whether this roll could be that case."""
        if doubles_count and self.faces and case.doubles != (len(set(self.faces)) == 1):
            return False
        return case.totals[: len(self.totals)] == self.totals


@cache
def _ways(count: int, sides: int) -> dict[int, int]:
    if not count:
        return {0: 1}
    ways: Counter[int] = Counter()
    for total, so_far in _ways(count - 1, sides).items():
        for face in range(1, sides + 1):
            ways[total + face] += so_far
    return dict(sorted(ways.items()))


def cases(throws: Sequence[Throw], *, doubles_count: bool) -> dict[Case, Fraction]:
    """Every case, the lowest rolls first, with its probability."""
    if not throws:
        return {Case(()): Fraction(1)}
    first, *later = throws
    found = {}
    for total, ways in _ways(first.count, first.sides).items():
        doubles = int(doubles_count and total % 2 == 0)
        for case, count in ((Case((total,)), ways - doubles), (Case((total,), True), doubles)):
            if count:
                found[case] = Fraction(count, first.sides**first.count)
    for throw in later:
        found = dict(each for pair in found.items() for each in _followed(*pair, throw))
    return found


def _followed(case: Case, chance: Fraction, throw: Throw) -> Iterator[tuple[Case, Fraction]]:
    if throw.after not in (None, case.totals[0]):
        yield case, chance
        return
    for total, ways in _ways(throw.count, throw.sides).items():
        share = Fraction(ways, throw.sides**throw.count)
        yield Case((*case.totals, total), case.doubles), chance * share


def rolled(throws: Sequence[Throw], seed: int | None) -> Roll:
    """Roll the dice. A seed gives the same roll on every version of Python."""
    import random

    source = random.SystemRandom() if seed is None else random.Random(seed)
    made: list[tuple[int, ...]] = []
    for throw in throws:
        if throw.after is None or throw.after == sum(made[0]):
            made.append(tuple(int(source.random() * throw.sides) + 1 for _ in range(throw.count)))
    return Roll(tuple(map(sum, made)), made[0] if throws[0].count > 1 else ())


def typed_roll(throws: Sequence[Throw], roll: Given | None, rolls: Given | None) -> Roll:
    """`roll` is one throw's total or its dice; `rolls` is the total of each throw, in order."""
    first, always = throws[0], [throw for throw in throws if throw.after is None]
    numbers = _numbers(rolls if roll is None else roll)
    if roll is not None and not always[1:] and numbers[1:]:
        if len(numbers) != first.count or not all(1 <= n <= first.sides for n in numbers):
            raise AslRefError(f"{first} cannot roll {quoted(roll)}. {_advice(throws)}")
        return Roll((sum(numbers),), numbers)
    made = [throw for throw in throws if throw.after in (None, numbers[0])]
    if not len(always) <= len(numbers) <= len(made):
        count = "few" if len(numbers) < len(always) else "many"
        raise AslRefError(f"These are too {count} rolls. {_advice(throws)}")
    for throw, total in zip(made, numbers, strict=False):
        if total not in throw.totals:
            raise AslRefError(f"{throw} cannot roll {total}. {_advice(throws)}")
    return Roll(numbers)


def _numbers(typed: Given | None) -> tuple[int, ...]:
    text = ",".join(map(str, typed)) if isinstance(typed, list | tuple) else tidy(str(typed))
    parts = re.split(r" ?[,+ ] ?", text)
    if not all(re.fullmatch(r"-?[0-9]{1,6}", part) for part in parts):
        raise AslRefError(f"{quoted(typed)} is no roll. Give whole numbers, such as 7 or 3,4.")
    return tuple(map(int, parts))


def _advice(throws: Sequence[Throw]) -> str:
    first, last = throws[0], throws[-1]
    span = f"{first.totals[0]} to {first.totals[-1]}"
    if throws[1:] and last.after is None:
        return f"Give the {first.name} and the {last.name}, each {span}, as in --rolls 2,5."
    dice = ",".join(str(n % first.sides + 1) for n in range(2, first.count + 2))
    advice = f"Give the Original {first.name}, {span}"
    advice += f", or each die, as in --roll {dice}." if first.count > 1 else "."
    more = f" Only a {last.after} is followed by the {last.name}, as in --rolls {last.after},3."
    return advice + (more if throws[1:] else "")


def spans(numbers: Sequence[int]) -> list[tuple[int, str]]:
    """Ascending numbers in runs, each with its first: 2, 3, 4, 7 gives `2-4` and `7`."""
    found = []
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        low, *rest = (number for _, number in pairs)
        between = " to " if low < 0 else "-"
        found.append((low, f"{low}{between}{rest[-1]}" if rest else str(low)))
    return found


def described(some: Sequence[Case], every: Sequence[Case]) -> str:
    """Some of the cases in a few words: `5-7, 8 (doubles)`, or `2 then 4-6`."""
    counts = Counter(case.totals[0] for case in every)
    whole, parts = [], []
    for total, group in groupby(some, lambda case: case.totals[0]):
        held = list(group)
        if len(held) == counts[total]:
            whole.append(total)
        elif held[0].totals[1:]:
            later = spans([case.totals[1] for case in held])
            parts.append((total, f"{total} then {'/'.join(text for _, text in later)}"))
        else:
            parts.append((total, f"{total} ({'' if held[0].doubles else 'not '}doubles)"))
    return ", ".join(text for _, text in sorted(spans(whole) + parts))
