"""What stands on a page in place of each TOML block, and the data of the calculators."""

from collections.abc import Iterator

from asl_ref.api.contents import Contents
from asl_ref.library.entries import Snippet
from asl_ref.library.linked import LinkedEntry
from asl_ref.publish.data import data_file
from asl_ref.tables.export import export
from asl_ref.tables.model import Calculation, Calculator
from asl_ref.tables.program import Program


class Calculators:
    """The calculators of one site."""

    def __init__(self, contents: Contents) -> None:
        self._catalog = contents.catalog
        self.by_entry: dict[str, list[Calculator]] = {}
        self.exported: dict[str, Program] = {}
        for declared in self._catalog.declarations.values():
            program = self._catalog.meaning(declared.entry, declared.block)
            if isinstance(program, Program) and not program.helper:
                self.by_entry.setdefault(declared.entry, []).append(program.calculator())
                self.exported[program.name] = program

    def meaning(self, entry: LinkedEntry, block: Snippet) -> tuple[str, object]:
        """A "calculator", a "worked" snippet, or the ids of the entries that are "gathered"."""
        found = self._catalog.meaning(entry.id, block)
        if isinstance(found, Program):
            return ("gathered", []) if found.helper else ("calculator", found.calculator())
        if isinstance(found, Calculation):
            return "worked", found
        return "gathered", list({each.entry: 0 for each in found or () if each.entry != entry.id})

    def files(self) -> Iterator[tuple[str, bytes]]:
        """A data file for each calculator with its program."""
        return (data_file(f"calculators/{name}", export(x)) for name, x in self.exported.items())
