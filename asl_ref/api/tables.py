"""The methods of `Library` for tables."""

from __future__ import annotations

from typing import TYPE_CHECKING

from asl_ref.api.base import LibraryBase
from asl_ref.errors import AslRefError, NotFoundError
from asl_ref.library import lookup
from asl_ref.library.snapshot import Snapshot

if TYPE_CHECKING:
    from asl_ref.tables.model import (
        Calculation,
        Calculator,
        Comparison,
        EntryTable,
        Example,
        Given,
        GivenModifiers,
    )
    from asl_ref.tables.program import Program


class TableMethods(LibraryBase):
    """Work out tables."""

    def calculators(self, id: str | None = None) -> list[Calculator]:
        """Every table that can be worked out, or those that go with an entry or a section."""

        def select(now: Snapshot) -> list[Calculator]:
            catalog = self._catalog_of(now)
            entries = [] if id is None else _with_examples(now, id)
            names = dict.fromkeys(name for each in entries for name in catalog.names(each))
            wanted = catalog.listed if id is None else names
            return [self._compiled(name)[1] for name in wanted]

        return self._using(select)

    def calculator(self, table: str) -> Calculator:
        """The inputs and modifiers that a table takes."""
        return self._compiled(table)[1]

    def _compiled(self, table: str) -> tuple[Program, Calculator]:
        from asl_ref.tables.precompiled import compiled

        return self._using(lambda now: compiled(now, table, lambda: self._catalog_of(now)))

    def tables(self, id: str) -> list[EntryTable]:
        """An entry's own tables, and then those that it gathers from other entries."""
        return self._using(lambda now: self._catalog_of(now).tables(lookup.find(now, id).id))

    def calculate(
        self,
        table: str,
        /,
        *,
        modifiers: GivenModifiers = (),
        dice: bool = False,
        seed: int | None = None,
        **inputs: Given | None,
    ) -> Calculation:
        """Work out a table, step by step: `calculate("cc", attack=7, defense=4)`.

        With `roll` or `rolls` among the inputs it gives the outcome, with `dice` it rolls, and
        otherwise it gives the exact odds. `modifiers` are names such as "vs-cx", "leadership=-1".
        """
        from asl_ref.tables.interpreter.calculation import calculate

        program, _ = self._compiled(table)
        return calculate(program, inputs, modifiers, throw=dice, seed=seed)

    def compare(
        self, table: str, vary: str, /, *, modifiers: GivenModifiers = (), **inputs: Given | None
    ) -> Comparison:
        """Answer a question for several values of one input: `compare("ift", "drm=0..3", fp=8)`.

        `vary` lists the values, as in "ammo=ap,apcr", or is a name alone for its usual ones.
        """
        from asl_ref.tables.interpreter.comparison import compare

        program, _ = self._compiled(table)
        return compare(program, vary, inputs, modifiers)

    def run(
        self,
        id: str,
        /,
        *,
        modifiers: GivenModifiers = (),
        dice: bool = False,
        seed: int | None = None,
        **inputs: Given | None,
    ) -> list[Calculation]:
        """Work out the snippets of an entry or a section. Arguments override their inputs."""
        from asl_ref.tables.examples import overridden, run, takes

        asked = self._using(lambda now: self._examples(now, id))
        for key in inputs:
            if not any(takes(program, key) for program, _ in asked):
                raise AslRefError(f"No snippet of {id} takes {key}. Leave it out.")
        return [
            run(
                program,
                overridden(program, each, inputs, modifiers, throw=dice),
                throw=dice,
                seed=seed,
            )
            for program, each in asked
        ]

    def _examples(self, snapshot: Snapshot, id: str) -> list[tuple[Program, Example]]:
        catalog, entries = self._catalog_of(snapshot), _with_examples(snapshot, id)
        gathered = [table.entry for each in entries for table in catalog.tables(each)]
        if found := [
            x for each in dict.fromkeys(entries + gathered) for x in catalog.examples(each)
        ]:
            return [(catalog.program(each.table), each) for each in found]
        raise NotFoundError(
            f"{entries[0]} has no snippets. To see the rules that have a table, run: asl-ref calc"
        )


def _with_examples(snapshot: Snapshot, id: str) -> list[str]:
    """The ids of what `show` prints under an id, and of their examples."""
    entries = lookup.passage(snapshot, id)
    examples = [each for each in entries[0].sub_rules if snapshot[each].kind == "example"]
    return list(dict.fromkeys([*(entry.id for entry in entries), *examples]))
