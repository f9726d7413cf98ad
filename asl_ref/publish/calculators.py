"""What stands on a page in place of each TOML block, and the data of the calculators."""

from collections.abc import Iterator
from typing import NamedTuple

from asl_ref.api.contents import Contents
from asl_ref.citations.ids import DEFAULT_BOOK
from asl_ref.library.entries import Snippet
from asl_ref.library.linked import LinkedEntry
from asl_ref.publish.data import data_file
from asl_ref.publish.shorthand import shorthand_files
from asl_ref.tables.export import export
from asl_ref.tables.model import Calculation, Calculator
from asl_ref.tables.program import Program


class ListedCalculator(NamedTuple):
    """A calculator on the calculators page, which gets these fields by name."""

    name: str
    title: str
    # A word or two for its tab, and its button on the home page. Without one it has neither.
    short_title: str
    entry: str
    # What it is listed under: the chapter of its rule, or else its book.
    heading: str


class Calculators:
    """The calculators of one site."""

    def __init__(self, contents: Contents) -> None:
        self._catalog = contents.catalog
        self.by_entry: dict[str, list[Calculator]] = {}
        self.exported: dict[str, Program] = {}
        self.listed: list[ListedCalculator] = []
        for declared in self._catalog.declarations.values():
            program = self._catalog.evaluate_block(declared.entry, declared.block)
            if isinstance(program, Program) and not program.helper:
                self.by_entry.setdefault(declared.entry, []).append(program.calculator())
                self.exported[program.name] = program
                self.listed.append(_listed(contents, program, declared.data.get("short_title")))

    def meaning(self, entry: LinkedEntry, block: Snippet) -> tuple[str, object]:
        """A "calculator", a "worked" snippet, or the ids of the entries that are "gathered"."""
        result = self._catalog.evaluate_block(entry.id, block)
        if isinstance(result, Program):
            return ("gathered", []) if result.helper else ("calculator", result.calculator())
        if isinstance(result, Calculation):
            return "worked", result
        others = [table.entry for table in result or () if table.entry != entry.id]
        return "gathered", list(dict.fromkeys(others))

    def files(self) -> Iterator[tuple[str, bytes]]:
        """The list of the calculators, the program of each, and their shorthand."""
        yield data_file("calculator-list", [calculator._asdict() for calculator in self.listed])
        for name, program in self.exported.items():
            yield data_file(f"calculators/{name}", export(program))
        yield from shorthand_files(self._catalog, self.exported)


def _listed(contents: Contents, program: Program, short_title: object) -> ListedCalculator:
    entry = contents.entries[program.entry]
    is_in_chapter = entry.book == DEFAULT_BOOK and entry.breadcrumb
    heading = entry.breadcrumb[0] if is_in_chapter else contents.books[entry.book].title
    return ListedCalculator(program.name, program.title, str(short_title or ""), entry.id, heading)
