"""Bind a declaration to its procedure, its tables and its modifiers."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from importlib import import_module

from asl_ref.errors import either
from asl_ref.tables import dice
from asl_ref.tables.declarations import Declaration
from asl_ref.tables.dice import Case
from asl_ref.tables.model import Calculator, Modifier, Step
from asl_ref.tables.modifiers import Condition, read_conditions, read_modifiers
from asl_ref.tables.procedures.base import Axis, Procedure
from asl_ref.tables.words import quoted

# Each is loaded only for a table that needs it.
_PROCEDURES = {
    "plain": "plain.Plain",
    "close-combat": "close_combat.CloseCombat",
    "vehicle-combat": "close_combat.VehicleCombat",
    "ambush": "close_combat.Ambush",
    "infantry-fire": "fire.InfantryFire",
    "vehicle-fire": "fire.VehicleFire",
    "morale-check": "morale.MoraleCheck",
    "heat-of-battle": "morale.HeatOfBattle",
    "caos": "caos.Caos",
}
_KEYS = ("calculator", "title", "procedure", "modifiers", "aliases", "refuse", "implies", "notes")


@dataclass(frozen=True)
class Bound:
    """A calculator that is ready to be asked."""

    calculator: Calculator
    procedure: Procedure
    # Other names that players use for a modifier.
    aliases: Mapping[str, str]
    refusals: tuple[Condition, ...]
    implications: tuple[Condition, ...]
    # What else happens on an Original roll.
    notes: tuple[tuple[int, Step], ...]

    @cached_property
    def cases(self) -> dict[Case, Fraction]:
        """Every way that the dice can fall, in order, with its probability."""
        found = dice.cases(self.procedure.throws, doubles_count=self.procedure.doubles_count)
        return {case: found[case] for case in sorted(found, key=self.procedure.position)}

    @cached_property
    def modifiers(self) -> dict[str, Modifier]:
        """The modifiers by name, with each name for an input's number that is not ambiguous."""
        return _by_name(self.calculator)

    def setting(self, written: str) -> tuple[str, object] | None:
        """What an implication such as `target=broken` sets, if its axis has that value."""
        name, _, value = written.partition("=")
        axes = [each for each in self.procedure.axes if isinstance(each, Axis)]
        values = (each for axis in axes if axis.name == name for each in axis.values)
        return next(((name, each) for each in values if str(each).lower() == value), None)


def _by_name(calculator: Calculator) -> dict[str, Modifier]:
    named: dict[str, list[Modifier]] = {}
    for modifier in (each for given in calculator.inputs for each in given.named):
        named.setdefault(modifier.name, []).append(modifier)
    unique = {name: found[0] for name, found in named.items() if not found[1:]}
    return unique | {each.name: each for each in calculator.modifiers}


def declared_name(declaration: Declaration) -> str:
    """The name that a declaration gives its calculator."""
    name = declaration.get("calculator", str)
    if not re.fullmatch(r"[a-z0-9][a-z0-9-]{0,59}", name):
        advice = "use up to 60 small letters, digits and hyphens"
        raise declaration.error(f"{quoted(name)} cannot name a calculator: {advice}", "calculator")
    return name


def bind(declaration: Declaration) -> Bound:
    """Read and check all that a declaration refers to."""
    name, procedure = declared_name(declaration), _procedure(declaration)
    numbers = [each.name for each in procedure.inputs if each.kind in ("number", "integer")]
    numbers += [name for name, value in procedure.hidden.items() if type(value) is int]
    modifiers, named = read_modifiers(declaration, numbers)
    inputs = tuple(
        replace(each, named=tuple(named.get(each.name, ()))) for each in procedure.inputs
    )
    rolled = ", ".join(str(each) for each in procedure.throws if each.after is None)
    title = declaration.get("title", str, name)
    calculator = Calculator(name, title, declaration.entry, inputs, tuple(modifiers), rolled)
    known = _by_name(calculator)
    aliases = declaration.get("aliases", dict, {})
    for alias, meant in aliases.items():
        if not isinstance(meant, str) or meant not in known:
            raise declaration.error(f"the alias {quoted(alias)} stands for no modifier", alias)
    names = {*known, *(each.name for each in inputs)}
    names.update(modifier.name for each in inputs for modifier in each.named)
    notes = tuple(
        (part.get("original", int), Step(part.get("text", str), part.rule()))
        for part in declaration.parts("notes", ("original", "text", "rule"))
    )
    refusals = read_conditions(declaration, "refuse", names)
    implications = read_conditions(declaration, "implies", names)
    bound = Bound(calculator, procedure, aliases, refusals, implications, notes)
    for written in (each for condition in implications for each in condition.then):
        if written not in known and not bound.setting(written):
            raise declaration.error(f"`then` names {quoted(written)}, no modifier or choice")
    return bound


def _procedure(declaration: Declaration) -> Procedure:
    name = declaration.get("procedure", str, "plain")
    if name not in _PROCEDURES:
        advice = f"leave it out for a plain table, or use {either(list(_PROCEDURES)[1:])}"
        raise declaration.error(f"there is no procedure {quoted(name)}: {advice}", "procedure")
    module, _, attribute = _PROCEDURES[name].partition(".")
    kind: type[Procedure] = getattr(import_module(f"asl_ref.tables.procedures.{module}"), attribute)
    declaration.allow((*_KEYS, *kind.keys))
    return kind(declaration)
