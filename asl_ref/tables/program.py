"""A compiled calculator: plain data, which the interpreters in Python and JavaScript both run.

`export.py` writes it as JSON under these field names, and packs store that JSON. So the fields,
and the class names of the actions, must keep their names. The page's view of the same layout is
`site/static/calculator/engine/programs.js`, and a test holds the two together.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from asl_ref.tables.model import Calculator, Input, Modifier, Step, Throw
from asl_ref.tables.words import Number

# An operation and its arguments: `a + 1` is ("+", ("get", "a"), ("value", 1)).
Formula = tuple[Any, ...]

# The variables that the interpreter sets. No declared name begins with `_`.
# For each modifier of the question, its count and what it added.
USES = "_uses"
# Each input before any modifier, and each roll that was given.
TYPED = "_typed"
# How a path's dice fell: the first total, whether it was doubles, and any second total.
ROLLS = "_rolls"
# While a table is read, the Final and the Original roll.
READ_ROLL = "_roll"
READ_ORIGINAL = "_original"

# The outcome of a cell that holds only `-`.
NO_EFFECT = "no-effect"
# What a player hopes for, unless the declaration says otherwise.
ANY_EFFECT = "Any effect"


class Record(dict[str, Any]):
    """A value with named fields, such as a counter. It is never changed once made."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


class Condition(NamedTuple):
    """A combination of modifiers and inputs, which is refused or which brings more with it.

    It holds when one of `any` and one of `beside` are there, and none of `without`. A refusal
    with `any` alone holds when two of those are there.
    """

    any: tuple[str, ...]
    beside: tuple[str, ...]
    without: tuple[str, ...]
    step: Step
    # The modifiers that it brings, and the variables that it sets.
    brings: tuple[str, ...]
    sets: Mapping[str, Any]


class NumberRange(NamedTuple):
    """The numbers that the title of a row or a column covers. None is no limit."""

    low: Number | None
    high: Number | None
    # Whether `low` itself falls short, as in `>10-1`.
    above: bool = False


class HeaderCell(NamedTuple):
    """The title of a row or a column, and the texts and numbers that find it."""

    title: str
    names: tuple[str, ...]
    spans: tuple[NumberRange, ...]


class Grid(NamedTuple):
    """A table as formulas read it. A cell is a number if it can be, or else text."""

    # The table's entry and caption: `A11.11#Close Combat Table`.
    key: str
    rows: tuple[HeaderCell, ...]
    columns: tuple[HeaderCell, ...]
    cells: tuple[tuple[Number | str, ...], ...]
    # The rule of each row, and the name of each column as a field.
    rules: tuple[str, ...]
    fields: tuple[str, ...]


class Result(NamedTuple):
    """A cell as an outcome, with the step that states it."""

    outcome: str
    label: str
    text: str
    rule: str


class ResultRow(NamedTuple):
    """A row that is read if `when` holds, or without one, if the roll is at most `highest`."""

    place: int
    when: Formula | None
    highest: int | None
    # What the step says before the result, such as "Row 3-5".
    why: Formula


class ThrowDice(NamedTuple):
    """Roll dice, and put their total with the `drm` into a variable."""

    throw: Throw
    drm: Formula | None
    into: str
    # Whether the player is never asked for this roll, so that it always stays open.
    chances_only: bool
    # What is said while its roll is not given.
    unrolled: Formula | None


class ReadTable(NamedTuple):
    """Find the result of a roll. With `across`, a "row" here is a column of the printed table."""

    key: str
    across: bool
    roll: Formula
    original: Formula
    column: Formula
    rows: tuple[ResultRow, ...]
    columns: tuple[HeaderCell, ...]
    # By the place of the row, and then of the column.
    results: tuple[tuple[Result | None, ...], ...]
    into: str


class CallCalculator(NamedTuple):
    """Run another calculator. `throws` has the caller's name for each of its throws."""

    calculator: str
    inputs: Mapping[str, Formula]
    throws: Mapping[str, str]
    # The variable that gets its results as one record. Without one, they become the caller's own.
    into: str
    # Whether its steps are left out, and whether its rolls are never asked for either.
    quiet: bool
    chances_only: bool
    # The inputs that can differ from path to path.
    varying: tuple[str, ...] = ()


class SelectHighest(NamedTuple):
    """Roll a die for each item of a list, and keep the places of all that tie for highest."""

    among: Formula
    sides: int
    into: str


class OfferRoll(NamedTuple):
    """Name the calculator that comes next."""

    calculator: str
    label: Formula
    inputs: Mapping[str, Formula]
    modifiers: Mapping[str, Formula]


Action = ThrowDice | ReadTable | CallCalculator | SelectHighest | OfferRoll


class Stage(NamedTuple):
    """One stage. Its parts take effect in this order."""

    when: Formula | None = None
    refuse: Formula | None = None
    action: Action | None = None
    let: tuple[tuple[str, Formula], ...] = ()
    say: Formula | None = None
    # Whether the path goes straight on to the program's `afterwards`.
    ends: bool = False
    rule: Formula = ("value", "")
    # The variables that still tell paths apart after it. Paths that agree in them are merged.
    # It is None where no paths can have come to agree.
    distinct: tuple[str, ...] | None = ()
    # Its line in the declaration, for the report of a mistake.
    line: int = 0
    # The part of its condition that is the same on every path, and so is tested once.
    guard: Formula | None = None


class Tally(NamedTuple):
    """A further set of odds: those of the values of a variable."""

    name: str
    variable: str
    title: Formula
    labels: tuple[tuple[str, str], ...]


class Success(NamedTuple):
    """The outcomes that a player hopes for: those listed, or with `inverted` all others."""

    label: str
    outcomes: tuple[str, ...]
    inverted: bool
    when: Formula | None = None


class Program(NamedTuple):
    """All that it takes to answer a question, and to draw a form for it."""

    name: str
    title: str
    entry: str
    inputs: tuple[Input, ...]
    modifiers: tuple[Modifier, ...]
    # For each way to type a modifier, the names of those that it can mean.
    spellings: Mapping[str, tuple[str, ...]]
    # The conditions under `refuse` and under `implies`.
    refusals: tuple[Condition, ...]
    implications: tuple[Condition, ...]
    # Variables that are no inputs, each with its first value.
    start: Mapping[str, Any]
    tables: Mapping[str, Grid]
    stages: tuple[Stage, ...]
    # The stages that run last on every path, however it ended.
    afterwards: tuple[Stage, ...]
    throws: tuple[Throw, ...]
    # Each outcome's label, and the order of the outcomes if one is declared.
    labels: Mapping[str, str]
    order: tuple[str, ...]
    # The variables that stand at the top of the JSON, and all that a caller is given.
    report: tuple[str, ...]
    gives: tuple[str, ...]
    tallies: tuple[Tally, ...]
    # The heading over the rolls that give each outcome. It is empty if they are not listed.
    rolled: str
    # The usual success, and others that take its place when their condition holds.
    success: Success
    other_successes: tuple[Success, ...]
    # Whether an outcome that is certain is also given as odds.
    always_odds: bool
    # Whether it only serves other calculators, and is left out of lists.
    helper: bool
    # The calculators that it calls, by name.
    calls: Mapping[str, "Program"]

    def calculator(self, example: str = "") -> Calculator:
        """What the public API shows of it."""
        sure_throws = []
        for stage in self.stages:
            if isinstance(stage.action, ThrowDice) and not (stage.when or stage.guard):
                sure_throws.append(stage.action.throw)
        return Calculator(
            name=self.name,
            title=self.title,
            entry=self.entry,
            inputs=self.inputs,
            modifiers=self.modifiers,
            dice=", ".join(throw.notation for throw in sure_throws or self.throws[:1]),
            example=example,
            throws=self.throws,
        )

    def modifiers_by_name(self) -> dict[str, Modifier]:
        """The modifiers, and the names that stand for an input's number, such as `woods`."""
        named = [modifier for spec in self.inputs for modifier in spec.named]
        return {modifier.name: modifier for modifier in (*named, *self.modifiers)}
