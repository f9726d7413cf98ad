"""What a calculator takes, and what it answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from asl_ref.library.entries import Table

# An input as a caller gives it. Text is read as a player would type it: "2½", "4+4+1", "3,4".
Given = bool | int | float | Fraction | str | Sequence[int]
# Names such as "vs-broken" and "leadership=-1", or a mapping of names to their numbers.
GivenModifiers = Sequence[str] | Mapping[str, int | bool]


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
    # When it applies, in a few words; then its catch, or how well it is confirmed.
    label: str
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


@dataclass(frozen=True)
class Input:
    """One thing that a calculator asks for. On the command line `_` in its name is `-`."""

    name: str
    kind: Literal["number", "integer", "flag", "choice"]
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

    @property
    def option(self) -> str:
        """`--attacker-drm` for `attacker_drm`."""
        return "--" + self.name.replace("_", "-")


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

    @property
    def command(self) -> str:
        """The command, with a placeholder for each input that it needs."""
        needed = [
            f"{each.option} {'NAME' if each.choices else 'N'}"
            for each in self.inputs
            if each.required
        ]
        more = ["[--with MODIFIER]"] if self.modifiers else []
        return " ".join(["asl-ref calc", self.name, *needed, *more])


class Odds(NamedTuple):
    """An outcome, its exact probability, and the Original rolls that give it."""

    outcome: str
    label: str
    probability: Fraction
    rolls: str = ""


@dataclass(frozen=True)
class Calculation:
    """A worked table. With a roll it has an `outcome`; without one, `odds`."""

    table: str
    title: str
    steps: tuple[Step, ...]
    # The column before any cowering; None for a table without columns of strength.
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

    @property
    def probabilities(self) -> dict[str, Fraction]:
        """The probability of each outcome that is possible."""
        return {each.outcome: each.probability for each in self.odds}

    def to_json(self) -> dict[str, Any]:
        """What `calc --json` prints. Fractions are text, such as "5/18"."""
        record: dict[str, Any] = {"table": self.table, "title": self.title, "column": self.column}
        if self.outcome is None:
            record["probabilities"] = {each.outcome: str(each.probability) for each in self.odds}
            record["rolls"] = {each.outcome: each.rolls for each in self.odds}
            record["needed"] = self.needed or None
        else:
            record |= {"outcome": self.outcome, "label": self.label, "roll": self.roll}
        if self.effects:
            record["effects"] = {each.outcome: str(each.probability) for each in self.effects}
        record["values"] = {name: str(value) for name, value in self.values.items()}
        if self.example:
            record |= {"snippet": self.example.title, "command": self.example.command}
            record["differences"] = list(self.differences)
        return {**record, "steps": [step._asdict() for step in self.steps]}


@dataclass(frozen=True)
class Example:
    """A snippet of a rule: a question to a table, and the answer that it must give."""

    title: str
    table: str
    # `roll` and `rolls` are among the inputs.
    inputs: Mapping[str, Given]
    modifiers: tuple[str, ...]
    expect: Mapping[str, Any]

    @property
    def command(self) -> str:
        """The command that asks the same."""
        words = ["asl-ref", "calc", self.table]
        for name, value in self.inputs.items():
            option = "--" + name.replace("_", "-")
            if isinstance(value, bool):
                words += [option] if value else []
            else:
                words += [option, _quoted(value)]
        return " ".join([*words, *(f"--with {_quoted(each)}" for each in self.modifiers)])


def _quoted(value: Given) -> str:
    """One word in any shell. What a shell could act on is no part of a valid input."""
    text = ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    text = "".join(each for each in text if each.isalnum() or each in " +-=,./_")
    return f'"{text}"' if " " in text or not text else text
