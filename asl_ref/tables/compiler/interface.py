"""Compile what a calculator asks for: its inputs and modifiers, its own and those it borrows."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any

from asl_ref.tables.compiler.declarations import Declaration
from asl_ref.tables.compiler.inputs import MAX_INPUTS, compile_input, unit_of
from asl_ref.tables.compiler.modifiers import (
    compile_conditions,
    compile_modifiers,
    spellings_of,
    with_form_settings,
)
from asl_ref.tables.model import Input, Modifier
from asl_ref.tables.program import Condition, Program, Record
from asl_ref.tables.words import quoted

# Gives another calculator by its name, or raises the fault at a key of the part that names it.
FindProgram = Callable[[Declaration, str], Program]


class Interface:
    """The inputs, first values, modifiers and conditions of one declaration."""

    def __init__(self, declaration: Declaration, find: FindProgram) -> None:
        self._declaration = declaration
        self.inputs: dict[str, Input] = {}
        self.start: dict[str, Any] = {}
        self.modifiers: dict[str, Modifier] = {}
        self.refusals: list[Condition] = []
        self.implications: list[Condition] = []
        # The variables that come from each calculator which is borrowed from.
        self.borrowed: dict[str, list[str]] = {}
        self._aliases: dict[str, str] = {}
        lenders = [
            (find(part, "from"), part) for part in declaration.parts("borrow", ("from", "except"))
        ]
        self._declare_variables(find, [(x, part.texts("except")) for x, part in lenders])
        for lender, part in lenders:
            self._borrow_modifiers(lender, part)
        self._declare_modifiers()
        names, variables = self.modifier_names(), [*self.inputs, *self.start]
        self.refusals += compile_conditions(declaration, "refuse", names, variables)
        self.implications += compile_conditions(declaration, "implies", names, variables)

    def modifier_names(self) -> set[str]:
        """The names of the modifiers, and those that stand for an input's number."""
        return {*self.modifiers, *(x.name for each in self.inputs.values() for x in each.named)}

    def _declare_variables(
        self, find: FindProgram, lenders: list[tuple[Program, Collection[str]]]
    ) -> None:
        inputs, start = self._declaration.part("inputs"), self._declaration.part("start")
        for name, written in inputs.data.items():
            if not isinstance(written, str):
                self.inputs[name] = compile_input(inputs, name)
            elif same := [each for each in find(inputs, name).inputs if each.name == name]:
                self.inputs[name] = same[0]
            else:
                raise inputs.error(f"{written} has no input {quoted(name)}", name)
        for name, value in start.data.items():
            if type(value) not in (int, bool, str, Record):
                raise start.error(f"`{name}` must start as a whole number, a flag or a text", name)
            self.start[start.checked_name(name, name)] = value
        for lender, left_out in lenders:
            inputs_lent = {each.name: each for each in lender.inputs if each.name not in left_out}
            start_lent = {name: x for name, x in lender.start.items() if name not in left_out}
            self.borrowed[lender.name] = [*inputs_lent, *start_lent]
            self.inputs |= {x: each for x, each in inputs_lent.items() if not self._has(x)}
            self.start |= {x: value for x, value in start_lent.items() if not self._has(x)}
        # Those that are required or usual come first, whoever declares them.
        if lenders:
            ordered = sorted(self.inputs.values(), key=lambda x: (not x.required, not x.usual))
            self.inputs = {each.name: each for each in ordered}
        if len(self.inputs) > MAX_INPUTS:
            raise inputs.error(f"a calculator has at most {MAX_INPUTS} inputs")

    def _has(self, name: str) -> bool:
        return name in self.inputs or name in self.start

    def _borrow_modifiers(self, lender: Program, part: Declaration) -> None:
        left_out = part.texts("except")
        lent = {*lender.start, *(each.name for each in lender.inputs)}
        lent.update(each.name for each in lender.modifiers)
        for name in (name for name in left_out if name not in lent):
            raise part.error(f"{lender.name} has no input or modifier {quoted(name)}", "except")
        for each in lender.modifiers:
            if each.name not in left_out and (self._has(each.changes) or each.effect == "none"):
                self.modifiers.setdefault(each.name, each)
        names = self.modifier_names()
        self._aliases |= {
            typed: meant[0]
            for typed, meant in lender.spellings.items()
            if not meant[1:] and meant[0] in names
        }
        self.refusals += lender.refusals
        self.implications += (x for x in lender.implications if names.issuperset(x.brings))

    def _declare_modifiers(self) -> None:
        numbers = {x.name: x.unit for x in self.inputs.values() if x.kind in ("number", "integer")}
        numbers |= {name: unit_of(name) for name, x in self.start.items() if type(x) is int}
        listed, named = compile_modifiers(self._declaration, numbers)
        self.modifiers |= {each.name: each for each in listed}
        for name, found in named.items():
            if name not in self.inputs:
                raise self._declaration.error(f"there is no input {quoted(name)}", "modifiers")
            self.inputs[name] = replace(self.inputs[name], named=tuple(found))
        known = self.modifier_names()
        shown = with_form_settings(self._declaration, list(self.modifiers.values()), known)
        self.modifiers = {each.name: each for each in shown}
        for name, each in self.inputs.items():
            if each.named:
                shown = with_form_settings(self._declaration, each.named, known)
                self.inputs[name] = replace(each, named=shown)

    def spellings(self) -> dict[str, tuple[str, ...]]:
        """Each way to type a modifier. A name that two inputs share is none."""
        named = [modifier for each in self.inputs.values() for modifier in each.named]
        counts = Counter(each.name for each in named)
        known = {each.name: each for each in named if counts[each.name] == 1} | self.modifiers
        own = self._declaration.get("aliases", dict, {})
        for alias, meant in own.items():
            if not isinstance(meant, str) or meant not in known:
                fault = f"the alias {quoted(alias)} stands for no modifier"
                raise self._declaration.error(fault, alias)
        aliases = {alias: known[x] for alias, x in (self._aliases | own).items() if x in known}
        return spellings_of(aliases | known)
