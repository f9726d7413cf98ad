"""What a calculator takes (`Calculator`, `Input`, `Modifier`) and answers (`Calculation`)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from asl_ref.library.entries import Table
from asl_ref.tables.words import to_option

# An input as a caller gives it. Text is read as a player would type it: "2½", "4+4+1", "3,4".
InputValue = bool | int | float | Fraction | str | Sequence[int]
# Names such as "vs-broken" and "leadership=-1", or a mapping of names to their numbers.
ModifierValues = Sequence[str] | Mapping[str, int | bool]


class Step(NamedTuple):
    """One line of the working, with the full id of the rule that it comes from."""

    text: str
    rule: str


class EntryTable(NamedTuple):
    """A table, and the full id of the entry that it stands in."""

    entry: str
    table: Table

    @property
    def key(self) -> str:
        """How a declaration refers to it: `A11.11#Close Combat Table`."""
        return f"{self.entry}#{self.table.caption}"


@dataclass(frozen=True)
class Modifier:
    """A named row of a table of modifiers."""

    name: str
    # When it applies, in a few words.
    label: str
    # What to watch out for, or how well the value is confirmed.
    note: str
    # Its cell, such as "-2", "+1 each" or "×½".
    value: str
    rule: str
    # What it changes: "drm", or an input such as "attack".
    changes: str
    # "given" takes its value from the player; "barred" is listed only to be refused.
    effect: Literal["add", "multiply", "add-round-up", "given", "none", "barred"]
    amount: Fraction = Fraction(0)
    # How many times it can count.
    most: int = 1
    # The first name of its row. The names of one row count once between them.
    row: str = ""
    # The least and the greatest value that a player can give it.
    limits: tuple[int, int] = (-20, 20)
    # In the step "By a CX firer: DRM +1", the heading is "By a CX firer" and the unit "DRM".
    heading: str = ""
    unit: str = ""
    # For a form: its name among players, its group, and whether it is among the usual ones.
    title: str = ""
    group: str = ""
    usual: bool = False


class CounterForm(NamedTuple):
    """One way in which a counter is printed, such as `{fp}-{range}-{morale}`."""

    kind: str
    # The form as a message shows it, such as "FP-RANGE-MORALE".
    written: str
    # A regular expression, with a group for each field.
    pattern: str
    # The name, the least and the greatest value of each field.
    fields: tuple[tuple[str, int, int], ...]


class Throw(NamedTuple):
    """Dice that are rolled together. Its name is also the option that gives their roll."""

    name: str
    # Its name in a step: "DR", or "ATTACKER's dr".
    label: str
    number: int
    sides: int
    # The name of each die, where it matters which die shows what.
    dice: tuple[str, ...]
    rule: str

    @property
    def notation(self) -> str:
        """The dice as they are usually written, such as `2d6`."""
        return f"{self.number}d{self.sides}"


@dataclass(frozen=True)
class Input:
    """One thing that a calculator asks for. On the command line `_` in its name is `-`."""

    name: str
    kind: Literal["number", "integer", "flag", "choice", "counter", "list"]
    label: str
    required: bool = False
    default: int | bool | str | None = None
    minimum: int = -999
    maximum: int = 999
    # Whether the minimum itself is refused, as a strength of 0 is.
    above_minimum: bool = False
    choices: tuple[str, ...] = ()
    # What may be named in place of a number, as a terrain is for its TEM.
    named: tuple[Modifier, ...] = ()
    aliases: tuple[str, ...] = ()
    # The rule that sets its range, and what a step calls its number.
    rule: str = ""
    unit: str = ""
    # How its counters are printed, and a value to show as an example.
    forms: tuple[CounterForm, ...] = ()
    example: str = ""
    # What joins the words of one item of a list, which is then a list itself.
    joined_by: str = ""
    # The choice that the option means when it is given with no value.
    bare: str = ""
    # In a pair such as `squad+leader`, one of these names is not added as a number. It stands for
    # the modifier `second_counts_as`.
    second_names: tuple[str, ...] = ()
    second_counts_as: str = ""
    # For a form: each choice in words, and where and how the input is shown.
    choice_labels: tuple[str, ...] = ()
    group: str = ""
    usual: bool = False
    remembered: bool = False
    # The values that a comparison takes, if none are listed.
    compare: tuple[str, ...] = ()

    @property
    def option(self) -> str:
        """Its option in a command: `--attacker-drm` for `attacker_drm`."""
        return to_option(self.name)

    @property
    def placeholder(self) -> str:
        """What stands for its value in a command."""
        return {"number": "N", "integer": "N", "list": "LIST"}.get(self.kind, "NAME")


@dataclass(frozen=True)
class Calculator:
    """A table that can be worked out. `entry` is the full id of the rule that declares it."""

    name: str
    title: str
    entry: str
    inputs: tuple[Input, ...]
    modifiers: tuple[Modifier, ...]
    # What is rolled, such as "2d6". It is empty for a procedure without dice.
    dice: str
    # The command of the first snippet beside its declaration, if there is one.
    example: str = ""
    # Every throw that it can call for.
    throws: tuple[Throw, ...] = ()

    @property
    def command(self) -> str:
        """The command, with a placeholder for each input that it needs."""
        words = ["asl-ref", "calc", self.name]
        for spec in self.inputs:
            if spec.required:
                words += [spec.option, spec.placeholder]
        if self.modifiers:
            words.append("[--with MODIFIER]")
        return " ".join(words)


class Odds(NamedTuple):
    """An outcome, its exact probability, and the Original rolls that give it."""

    outcome: str
    label: str
    probability: Fraction
    rolls: str = ""


class Chances(NamedTuple):
    """A further set of odds, such as what becomes of one side. `name` is its key in JSON."""

    name: str
    title: str
    odds: tuple[Odds, ...]


class Goal(NamedTuple):
    """What a player hopes for, such as "A kill", with its possible outcomes and its chance."""

    label: str
    outcomes: tuple[str, ...]
    probability: Fraction


_NO_GOAL = Goal("", (), Fraction(0))


class NextRoll(NamedTuple):
    """A calculator that a result calls for, with its inputs filled in as they would be typed."""

    table: str
    label: str
    inputs: tuple[tuple[str, str | bool], ...]
    modifiers: tuple[str, ...]

    @property
    def command(self) -> str:
        """The command that asks it."""
        return calc_command(self.table, dict(self.inputs), self.modifiers)

    def to_json(self) -> dict[str, Any]:
        """As `calc --json` lists it under `next`."""
        return {
            "table": self.table,
            "label": self.label,
            "inputs": dict(self.inputs),
            "modifiers": list(self.modifiers),
        }


@dataclass(frozen=True)
class Calculation:
    """A worked table. With a roll it has an `outcome`; without one, `odds`."""

    table: str
    title: str
    steps: tuple[Step, ...]
    # The column before any shift by the dice. It is None for a table without columns of strength.
    column: str | None = None
    outcome: str | None = None
    # The outcome as the table words it.
    label: str | None = None
    # The dice that gave the outcome, in words.
    roll: str | None = None
    odds: tuple[Odds, ...] = ()
    # What the `rolls` of the odds are, such as "Original DR".
    rolled: str = ""
    # The roll that it takes to have any effect, in a sentence.
    needed: str = ""
    # What becomes of the target, if the inputs describe one, under the heading `target`.
    effects: tuple[Odds, ...] = ()
    target: str = ""
    # The numbers after all modifiers, such as "attack" and "drm".
    values: Mapping[str, Fraction] = field(default_factory=dict)
    # From `run`: the snippet as it was asked, and how the answer is not what it expects.
    example: "Example | None" = None
    differences: tuple[str, ...] = ()
    # What the calculator reports besides its outcome, such as "number".
    results: Mapping[str, Any] = field(default_factory=dict)
    # Every further set of odds. `effects` is the one of that name.
    chances: tuple[Chances, ...] = ()
    # The throw that comes next, while the outcome is open.
    needs: Throw | None = None
    next_rolls: tuple[NextRoll, ...] = ()
    success: Goal = _NO_GOAL

    @property
    def probabilities(self) -> dict[str, Fraction]:
        """The probability of each outcome that is possible."""
        return {odds.outcome: odds.probability for odds in self.odds}

    def to_json(self) -> dict[str, Any]:
        """What `calc --json` prints. Fractions are text, such as "5/18"."""
        record: dict[str, Any] = {"table": self.table, "title": self.title, "column": self.column}
        record |= {name: _value_json(value) for name, value in self.results.items()}
        if self.outcome is None or self.odds:
            record["probabilities"] = _chances_json(self.odds)
            record["rolls"] = {odds.outcome: odds.rolls for odds in self.odds}
            record["needed"] = self.needed or None
            record["success"] = str(self.success.probability)
        if self.outcome is not None:
            record |= {"outcome": self.outcome, "label": self.label, "roll": self.roll}
        for further in self.chances:
            record[further.name] = _chances_json(further.odds)
        record["needs"] = self.needs.name if self.needs else None
        record["next"] = [next_roll.to_json() for next_roll in self.next_rolls]
        record["values"] = {name: str(value) for name, value in self.values.items()}
        if self.example:
            record |= {"snippet": self.example.title, "command": self.example.command}
            record["differences"] = list(self.differences)
        return {**record, "steps": [step._asdict() for step in self.steps]}


class ComparedValue(NamedTuple):
    """One value of the input that is varied, with its answer or why it has none."""

    value: str
    answer: Calculation | None = None
    # The odds, also of an outcome that is certain, and the chance of the comparison's `success`.
    odds: tuple[Odds, ...] = ()
    success: Fraction = Fraction(0)
    refused: str = ""

    def to_json(self) -> dict[str, Any]:
        """Its `value`, and either the keys of its answer or `refused`."""
        if not self.answer:
            return {"value": self.value, "refused": self.refused}
        return {"value": self.value, "success": str(self.success), **self.answer.to_json()}


@dataclass(frozen=True)
class Comparison:
    """One question, answered for several values of one input."""

    table: str
    title: str
    input: Input
    # What a player hopes for, such as "A kill".
    success: str
    rows: tuple[ComparedValue, ...]

    def to_json(self) -> dict[str, Any]:
        """What `calc --vary --json` prints. A row has its `value` and the keys of an answer."""
        return {
            "table": self.table,
            "title": self.title,
            "vary": self.input.name,
            "success": self.success,
            "rows": [row.to_json() for row in self.rows],
        }


def _chances_json(all_odds: Sequence[Odds]) -> dict[str, str]:
    return {odds.outcome: str(odds.probability) for odds in all_odds}


def _value_json(value: Any) -> Any:
    """A formula's value as JSON has it."""
    if isinstance(value, tuple):
        return list(map(_value_json, value))
    if isinstance(value, dict):
        return {name: _value_json(item) for name, item in value.items()}
    return float(value) if isinstance(value, Fraction) else value


@dataclass(frozen=True)
class Example:
    """A snippet of a rule: a question to a table, and the answer that it must give."""

    title: str
    table: str
    # `roll` and `rolls` are among the inputs.
    inputs: Mapping[str, InputValue]
    modifiers: tuple[str, ...]
    expect: Mapping[str, Any]

    @property
    def command(self) -> str:
        """The command that asks the same."""
        return calc_command(self.table, self.inputs, self.modifiers)


def calc_command(table: str, inputs: Mapping[str, InputValue], modifiers: Sequence[str]) -> str:
    """The command that puts a question to a calculator.

    >>> calc_command("ift", {"fp": 8, "iift": True}, ["cx"])
    'asl-ref calc ift --fp 8 --iift --with cx'
    """
    words = ["asl-ref", "calc", table]
    for name, value in inputs.items():
        if value is True:
            words.append(to_option(name))
        elif value is not False:
            words += [to_option(name), _shell_word(value)]
    for modifier in modifiers:
        words += ["--with", _shell_word(modifier)]
    return " ".join(words)


def as_typed(value: InputValue) -> str:
    """A value of any type as the text that a player would type: `[3, 4]` is `3,4`."""
    return ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


def _shell_word(value: InputValue) -> str:
    """One word in any shell. What a shell could act on is no part of a valid input."""
    text = "".join(char for char in as_typed(value) if char.isalnum() or char in " +-=,./_*:")
    needs_quotes = " " in text or "*" in text or not text
    return f'"{text}"' if needs_quotes else text
