"""What every procedure has in common.

A procedure sees only its `axes`: the few values that the result depends on, once all modifiers
are applied. That is what lets the site hold every answer in advance.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from types import MappingProxyType
from typing import Any, ClassVar, NamedTuple

from asl_ref.tables import dice
from asl_ref.tables.declarations import Declaration
from asl_ref.tables.dice import Case, Throw
from asl_ref.tables.model import Input, Odds, Step
from asl_ref.tables.words import shown

# The value of each input and other quantity, by name.
Values = Mapping[str, Any]
NO_EFFECT = "no-effect"
DRM = Input("drm", "integer", "Other DRM, as one net number", default=0)


class Cell(NamedTuple):
    """A place in a table. Its rows count from 0, under the header."""

    table: str
    row: int | None
    column: int | None


class Reading(NamedTuple):
    """What one roll does."""

    outcome: str
    label: str
    steps: tuple[Step, ...]
    cells: tuple[Cell, ...] = ()
    # Part of the DRM that does not count for this roll.
    lost_drm: int = 0


@dataclass(frozen=True)
class Axis:
    """A quantity that is taken as it is, with the values that are worth working out ahead."""

    name: str
    values: tuple[int | bool | str | None, ...]

    def of(self, values: Values) -> Any:
        """Its value."""
        value = values[self.name]
        return int(value) if isinstance(value, Fraction) else value


@dataclass(frozen=True)
class ColumnAxis:
    """The column that a strength, or the ratio of two, rounds down to."""

    strengths: tuple[str, ...]
    # Each column after the first: its least value, and whether that value itself falls short.
    bounds: tuple[tuple[Fraction, bool], ...]
    values: tuple[str, ...]
    # With {0} and {1} for the strengths, and {column}.
    step: Step
    name: str = "column"

    def of(self, values: Values) -> str:
        """The column's title."""
        top, *under = (values[name] for name in self.strengths)
        size = Fraction(top) / under[0] if under else top
        return self.values[
            sum(size > low or (size == low and not open) for low, open in self.bounds)
        ]

    def explain(self, values: Values) -> Step:
        """The step that finds the column."""
        text = self.step.text
        for place, name in enumerate(self.strengths):
            text = text.replace(f"{{{place}}}", shown(values[name]))
        return Step(text.replace("{column}", self.of(values)), self.step.rule)


class Limit(NamedTuple):
    """A bound on a quantity after its modifiers. A ceiling is applied; under a floor is refused."""

    name: str
    bound: int
    is_ceiling: bool
    step: Step


class Effects(NamedTuple):
    """What becomes of a target, for each outcome of the table."""

    target: str
    step: Step
    fates: Mapping[str, str]
    by_outcome: Mapping[str, Mapping[str, Fraction]]


class Procedure:
    """A way to read tables. Making one reads and checks all that it will need."""

    # The keys of a declaration that name its tables and settings.
    keys: ClassVar[tuple[str, ...]] = ("table",)

    inputs: tuple[Input, ...] = ()
    # Quantities that only modifiers change, each with its first value.
    hidden: Values = MappingProxyType({})
    throws: tuple[Throw, ...] = ()
    doubles_count = False
    axes: tuple[Axis | ColumnAxis, ...] = ()
    limits: tuple[Limit, ...] = ()
    # The inputs that describe a target, for `effects`.
    target_axes: tuple[Axis, ...] = ()

    def __init__(self, declaration: Declaration) -> None:
        self.entry = declaration.entry

    def situation(self, values: Values) -> Values:
        """The value of each axis, and the net `drm`: a second throw's counts against the first."""
        sums = [int(sum(values[name] for name in throw.drm)) for throw in self.throws] or [0]
        return {
            "drm": sums[0] - sum(sums[1:]),
            **{each.name: each.of(values) for each in self.axes},
        }

    def named(self, names: Sequence[str]) -> Sequence[str]:
        """The modifiers that a list of names stands for."""
        return names

    def explain(self, situation: Values) -> tuple[tuple[Step, ...], tuple[Cell, ...]]:
        """The steps that come before the roll, and the cells that they read."""
        return (), ()

    def read(self, situation: Values, case: Case) -> Reading:
        """What a roll does."""
        raise NotImplementedError

    def work_out(self, values: Values) -> tuple[Reading, Mapping[str, Fraction]]:
        """The answer of a procedure without dice, and its totals."""
        raise NotImplementedError

    def effects(self, target: Values) -> Effects | None:
        """What each outcome does to the target, if there is one."""
        return None

    @property
    def rolled(self) -> str:
        """The heading over the rolls that `describe` gives."""
        return f"Original {self.throws[0].name}"

    def position(self, case: Case) -> tuple[int, ...]:
        """What orders the cases, and with them the outcomes."""
        return (*case.totals, case.doubles)

    def describe(self, some: Sequence[Case], every: Sequence[Case]) -> str:
        """The rolls that give an outcome."""
        return dice.described(some, every)


def fates_of(effects: Effects, chances: Mapping[str, Fraction]) -> tuple[Odds, ...]:
    """The odds of each fate of the target, given those of the table's outcomes."""
    totals = {
        fate: sum((p * effects.by_outcome[each].get(fate, 0) for each, p in chances.items()), 0)
        for fate in effects.fates
    }
    return tuple(Odds(fate, effects.fates[fate], Fraction(p)) for fate, p in totals.items() if p)
