"""Paths: the ways that a question can go, while some of its dice are not rolled."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from asl_ref.tables.interpreter.dice import Roll
from asl_ref.tables.interpreter.evaluator import Remark, Variables


class DicePath(NamedTuple):
    """One way that the open dice can fall: the variables that it leads to, and its chance."""

    variables: Variables
    chance: Fraction


class ActionBranch(NamedTuple):
    """One thing that an action can lead to: the variables that it sets, and its chance."""

    changes: Mapping[str, Any]
    chance: Fraction | int = 1


class RunResult(NamedTuple):
    """Every way that a program can end, and the remarks that hold on all of them."""

    paths: list[DicePath]
    remarks: list[Remark]


class RollLog:
    """The rolls that a player gave, by the name of their throw, and what became of them."""

    def __init__(self, given: Mapping[str, Roll]) -> None:
        self.given = given
        self.used: set[str] = set()
        # The first throw that was reached and not given.
        self.missing: str | None = None


def merge_paths(paths: Iterable[DicePath], distinct: Sequence[str]) -> list[DicePath]:
    """One path for all that agree in some variables, with their chances added up.

    >>> half = Fraction(1, 2)
    >>> merge_paths([DicePath({"hit": 1}, half), DicePath({"hit": 1}, half)], ["hit"])
    [DicePath(variables={'hit': 1}, chance=Fraction(1, 1))]
    """
    merged: dict[tuple[Any, ...], DicePath] = {}
    for path in paths:
        key = tuple(map(path.variables.get, distinct))
        same = merged.get(key)
        merged[key] = DicePath(same.variables, same.chance + path.chance) if same else path
    return list(merged.values())
