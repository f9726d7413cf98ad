"""Compile what a calculator asks for: its inputs and modifiers, its own and those it borrows."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from asl_ref.tables.compiler.conditions import compile_conditions
from asl_ref.tables.compiler.declarations import Declaration
from asl_ref.tables.compiler.inputs import MAX_INPUTS, compile_input, unit_of
from asl_ref.tables.compiler.modifiers import (
    compile_modifiers,
    spellings_of,
    with_form_settings,
)
from asl_ref.tables.model import Input, Modifier
from asl_ref.tables.program import Condition, Program, Record
from asl_ref.tables.words import quoted

# Gives another calculator by its name, or raises the fault at a key of the part that names it.
FindProgram = Callable[[Declaration, str], Program]


class CalculatorSignature:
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
        borrows = declaration.parts("borrow", ("from", "except"))
        lenders = [(find(part, "from"), part) for part in borrows]
        self._declare_inputs(find)
        self._declare_start()
        for lender, part in lenders:
            self._borrow_variables(lender, part)
        if len(self.inputs) > MAX_INPUTS:
            raise declaration.error(f"a calculator has at most {MAX_INPUTS} inputs", "inputs")
        if lenders:
            # Those that are required or usual come first, whoever declares them.
            specs = sorted(self.inputs.values(), key=lambda spec: (-spec.required, -spec.usual))
            self.inputs = {spec.name: spec for spec in specs}
        for lender, part in lenders:
            self._borrow_modifiers(lender, part)
        self._declare_modifiers()
        names = self.modifier_names()
        variables = [*self.inputs, *self.start]
        self.refusals += compile_conditions(declaration, "refuse", names, variables)
        self.implications += compile_conditions(declaration, "implies", names, variables)

    def modifier_names(self) -> set[str]:
        """The names of the modifiers, and those that stand for an input's number."""
        return {*self.modifiers, *(modifier.name for modifier in self._named_values())}

    def spellings(self) -> dict[str, tuple[str, ...]]:
        """Each way to type a modifier. A named value that two inputs share is no modifier."""
        named = self._named_values()
        counts = Counter(modifier.name for modifier in named)
        known = {modifier.name: modifier for modifier in named if counts[modifier.name] == 1}
        known |= self.modifiers
        declared_aliases = self._declaration.get("aliases", dict, {})
        for alias, meant in declared_aliases.items():
            if not isinstance(meant, str) or meant not in known:
                fault = f"the alias {quoted(alias)} stands for no modifier"
                raise self._declaration.error(fault, alias)
        all_aliases = (self._aliases | declared_aliases).items()
        by_alias = {alias: known[meant] for alias, meant in all_aliases if meant in known}
        return spellings_of(by_alias | known)

    def _named_values(self) -> list[Modifier]:
        return [modifier for spec in self.inputs.values() for modifier in spec.named]

    def _has_variable(self, name: str) -> bool:
        return name in self.inputs or name in self.start

    def _declare_inputs(self, find: FindProgram) -> None:
        inputs = self._declaration.part("inputs")
        for name, written in inputs.data.items():
            if not isinstance(written, str):
                self.inputs[name] = compile_input(inputs, name)
                continue
            # `morale = "rally"` copies that calculator's input of the same name.
            originals = {spec.name: spec for spec in find(inputs, name).inputs}
            if name not in originals:
                raise inputs.error(f"{written} has no input {quoted(name)}", name)
            self.inputs[name] = originals[name]

    def _declare_start(self) -> None:
        start = self._declaration.part("start")
        for name, value in start.data.items():
            if type(value) not in (int, bool, str, Record):
                raise start.error(f"`{name}` must start as a whole number, a flag or a text", name)
            self.start[start.checked_name(name, name)] = value

    def _borrow_variables(self, lender: Program, part: Declaration) -> None:
        left_out = part.texts("except")
        names = [*(spec.name for spec in lender.inputs), *lender.start]
        self.borrowed[lender.name] = [name for name in names if name not in left_out]
        for spec in lender.inputs:
            if spec.name not in left_out and not self._has_variable(spec.name):
                self.inputs[spec.name] = spec
        for name, value in lender.start.items():
            if name not in left_out and not self._has_variable(name):
                self.start[name] = value

    def _borrow_modifiers(self, lender: Program, part: Declaration) -> None:
        left_out = part.texts("except")
        lent = {*lender.start, *(spec.name for spec in lender.inputs)}
        lent.update(modifier.name for modifier in lender.modifiers)
        for name in left_out:
            if name not in lent:
                raise part.error(f"{lender.name} has no input or modifier {quoted(name)}", "except")
        for modifier in lender.modifiers:
            can_apply = self._has_variable(modifier.changes) or modifier.effect == "none"
            if can_apply and modifier.name not in left_out:
                self.modifiers.setdefault(modifier.name, modifier)
        names = self.modifier_names()
        for typed, meant in lender.spellings.items():
            if len(meant) == 1 and meant[0] in names:
                self._aliases[typed] = meant[0]
        self.refusals += lender.refusals
        self.implications += [rule for rule in lender.implications if names.issuperset(rule.brings)]

    def _declare_modifiers(self) -> None:
        declaration = self._declaration
        numeric = [spec for spec in self.inputs.values() if spec.kind in ("number", "integer")]
        units = {spec.name: spec.unit for spec in numeric}
        units |= {name: unit_of(name) for name, value in self.start.items() if type(value) is int}
        modifiers, named_by_input = compile_modifiers(declaration, units)
        self.modifiers |= {modifier.name: modifier for modifier in modifiers}
        for name, named in named_by_input.items():
            if name not in self.inputs:
                raise declaration.error(f"there is no input {quoted(name)}", "modifiers")
            self.inputs[name] = replace(self.inputs[name], named=tuple(named))
        known = self.modifier_names()
        for modifier in with_form_settings(declaration, list(self.modifiers.values()), known):
            self.modifiers[modifier.name] = modifier
        for name, spec in self.inputs.items():
            if spec.named:
                titled = with_form_settings(declaration, spec.named, known)
                self.inputs[name] = replace(spec, named=titled)
