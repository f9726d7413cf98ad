"""All that the TOML blocks of a library declare: calculators, snippets and gathered tables."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from asl_ref.errors import AslRefError, either
from asl_ref.library.entries import Block, Snippet, Table
from asl_ref.library.linked import LinkedEntry
from asl_ref.library.snapshot import Snapshot
from asl_ref.tables.binding import Bound, bind, declared_name
from asl_ref.tables.declarations import Declaration, Shelf, TableError
from asl_ref.tables.examples import read_example, run
from asl_ref.tables.model import Calculation, EntryTable, Example
from asl_ref.tables.words import did_you_mean, name_of, quoted


class Catalog:
    """Reads each block only when it is needed. `entries` are the ids of those with TOML in them.

    Of two calculators with one name a bundled one counts, or else the first.
    """

    def __init__(self, shelf: Shelf, entries: Iterable[str]) -> None:
        self._shelf, self._entries = shelf, entries
        self._bound: dict[str, Bound] = {}

    def _blocks(self, entry: str, word: str = "") -> Iterator[Declaration]:
        """An entry's blocks that hold a word. `check` reports those that cannot be read."""
        for block in self._shelf.blocks(entry):
            if isinstance(block, Snippet) and word in block.text:
                with suppress(TableError):
                    yield Declaration.read(entry, block, self._shelf)

    @cached_property
    def declarations(self) -> dict[str, Declaration]:
        """The declaration of each calculator, by name."""
        found: dict[str, Declaration] = {}
        blocks = [each for entry in self._entries for each in self._blocks(entry, "calculator")]
        for each in sorted(blocks, key=lambda each: each.block.source is not None):
            with suppress(TableError):
                found.setdefault(declared_name(each), each)
        return found

    def bound(self, typed: str) -> Bound:
        """The calculator with a name or a title, in any letter case."""
        if typed in self._bound:
            return self._bound[typed]
        name, declaration = self._declared(typed)
        if name not in self._bound:
            bound = bind(declaration)
            examples = self.examples(bound.calculator.entry)
            first = next((each.command for each in examples if each.table == name), "")
            self._bound[name] = replace(bound, calculator=replace(bound.calculator, example=first))
        return self._bound[name]

    def _declared(self, typed: str) -> tuple[str, Declaration]:
        # Most often the name is a bundled one as it stands, and the others need not be parsed.
        line = f'calculator = "{typed}"'
        for each in (block for entry in self._entries for block in self._blocks(entry, line)):
            if each.block.source is None and each.data.get("calculator") == typed:
                return typed, each
        name = typed if typed in self.declarations else self._meant(typed)
        return name, self.declarations[name]

    def _meant(self, typed: str) -> str:
        known = self.declarations
        titles = {name_of(str(each.data.get("title", name))): name for name, each in known.items()}
        if found := (titles | {name: name for name in known}).get(name_of(typed[:100])):
            return found
        close = [name for title, name in titles.items() if name_of(typed) in title.split("-")]
        advice = did_you_mean(typed, known) or (close and f" Did you mean {either(close)}?") or ""
        raise AslRefError(f"There is no table {quoted(typed)}.{advice} `asl-ref calc` lists them.")

    def examples(self, entry: str) -> list[Example]:
        """An entry's snippets."""
        blocks = self._blocks(entry, "expect")
        return [read_example(each) for each in blocks if _role(each) == "snippet"]

    def tables(self, entry: str) -> list[EntryTable]:
        """An entry's own tables, then those that it gathers from others."""
        blocks = self._shelf.blocks(entry)
        found = [EntryTable(entry, block) for block in blocks if isinstance(block, Table)]
        for each in self._blocks(entry, "gather"):
            with suppress(TableError):
                found += _gathered(each)
        return found

    def names(self, entry: str) -> list[str]:
        """The calculators that an entry declares, asks in a snippet, or gathers the tables of."""
        entries = dict.fromkeys([entry, *(each.entry for each in self.tables(entry))])
        names = [
            block.data.get("calculator") or (block.data.get("table") if each == entry else None)
            for each in entries
            for block in self._blocks(each)
        ]
        named = dict.fromkeys(name for name in names if isinstance(name, str))
        return [name for name in named if name in self.declarations]

    def meaning(self, entry: str, block: Snippet) -> Bound | Calculation | list[EntryTable] | None:
        """A block's calculator, its worked snippet or its gathered tables, if it is sound."""
        with suppress(AslRefError):
            read = Declaration.read(entry, block, self._shelf)
            if _role(read) == "calculator":
                return self.bound(declared_name(read))
            if _role(read) == "gather":
                return _gathered(read)
            example = read_example(read)
            return run(self.bound(example.table), example)
        return None

    def faults(self, entry: str) -> Iterator[TableError]:
        """What is wrong in an entry's blocks, or in the tables that they refer to."""
        for block in self._shelf.blocks(entry):
            if isinstance(block, Snippet):
                try:
                    yield from self._check(Declaration.read(entry, block, self._shelf))
                except TableError as error:
                    yield error

    def _check(self, block: Declaration) -> Iterator[TableError]:
        role = _role(block)
        if role == "gather":
            block.allow(["gather"])
            _gathered(block)
        elif role == "calculator":
            name = bind(block).calculator.name
            first = self.declarations[name]
            if (first.entry, first.block) != (block.entry, block.block):
                raise block.error(f"{first.entry} already has a calculator {name}", "calculator")
        else:
            yield from self._check_example(block)

    def _check_example(self, block: Declaration) -> Iterator[TableError]:
        example = read_example(block)
        try:
            answer = run(self.bound(example.table), example)
        except TableError:
            raise
        except AslRefError as error:
            raise block.error(f"the snippet fails: {str(error).rstrip('.')}") from None
        yield from (block.error(each, "expect") for each in answer.differences)
        for step in answer.steps:
            if not self._shelf.has(step.rule):
                yield block.error(f"a step cites {step.rule}, which is no known rule")


def catalog_of(snapshot: Snapshot) -> Catalog:
    """The catalog of a library."""
    entries: dict[str, LinkedEntry | None] = {each.id: each for each in snapshot.with_snippets()}

    def get(entry: str) -> LinkedEntry | None:
        return (
            entries[entry] if entry in entries else entries.setdefault(entry, snapshot.get(entry))
        )

    def blocks(entry: str) -> tuple[Block, ...]:
        return found.blocks if (found := get(entry)) else ()

    return Catalog(Shelf(lambda entry: get(entry) is not None, blocks), list(entries))


def _role(block: Declaration) -> str:
    """What a block is. One with dice but no name is a declaration that lacks its name."""
    if "calculator" in block.data or "dice" in block.data:
        return "calculator"
    return "gather" if "gather" in block.data else "snippet"


def _gathered(block: Declaration) -> list[EntryTable]:
    references = (each if "#" in each else f"{each}#" for each in block.texts("gather"))
    return [table for each in references for table in block.tables(each, "gather")]
