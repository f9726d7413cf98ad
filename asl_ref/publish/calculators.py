"""What stands on a page in place of each TOML block, and the data of the calculators."""

from collections.abc import Iterator
from typing import Any

from asl_ref.api.contents import Contents
from asl_ref.library.entries import Snippet
from asl_ref.library.linked import LinkedEntry
from asl_ref.publish.data import data_file
from asl_ref.tables.binding import Bound
from asl_ref.tables.export import export
from asl_ref.tables.model import Calculation, Calculator


class Calculators:
    """The calculators of one site."""

    def __init__(self, contents: Contents) -> None:
        self._catalog = contents.catalog
        self.by_entry: dict[str, list[Calculator]] = {}
        self.exported: dict[str, dict[str, Any]] = {}
        for declared in self._catalog.declarations.values():
            bound = self._catalog.meaning(declared.entry, declared.block)
            if isinstance(bound, Bound):
                self.by_entry.setdefault(declared.entry, []).append(bound.calculator)
                if data := export(bound):
                    self.exported[bound.calculator.name] = data

    def meaning(self, entry: LinkedEntry, block: Snippet) -> tuple[str, object]:
        """A "calculator", a "worked" snippet, or the ids of the entries that are "gathered"."""
        found = self._catalog.meaning(entry.id, block)
        if isinstance(found, Bound):
            return "calculator", found.calculator
        if isinstance(found, Calculation):
            return "worked", found
        return "gathered", list({each.entry: 0 for each in found or () if each.entry != entry.id})

    def files(self) -> Iterator[tuple[str, bytes]]:
        """A data file for each calculator whose results are worked out ahead."""
        return (data_file(f"calculators/{name}", data) for name, data in self.exported.items())
