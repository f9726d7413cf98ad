"""Find what the TOML blocks of a library declare: calculators, snippets and gathered tables."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, cached_property

from asl_ref.errors import AslRefError, either
from asl_ref.library.entries import Block, Snippet, Table
from asl_ref.library.linked import LinkedEntry
from asl_ref.library.snapshot import Snapshot
from asl_ref.tables.compiler.calculators import compile_calculator, declared_name
from asl_ref.tables.compiler.declarations import Declaration, EntryLookup, TableError
from asl_ref.tables.compiler.signature import FindProgram
from asl_ref.tables.examples import read_example, run_example
from asl_ref.tables.model import Calculation, Calculator, EntryTable, Example
from asl_ref.tables.program import Program
from asl_ref.tables.remedies import RunToList
from asl_ref.tables.words import did_you_mean, quoted, to_name

MAX_CALL_DEPTH = 5
_LONGEST_NAME = 100


class Catalog:
    """The calculators of a library. A block is parsed and compiled only when it is needed.

    `entries` are the ids of the entries that hold TOML. Of two calculators with one name, a
    bundled one counts, or else the first.
    """

    def __init__(self, lookup: EntryLookup, entries: Iterable[str]) -> None:
        self.lookup = lookup
        self._entries = entries
        self._programs: dict[str, Program] = {}

    @cached_property
    def declarations(self) -> dict[str, Declaration]:
        """The declaration of each calculator, by name."""
        blocks = self._read_blocks(self._entries, containing="calculator")
        bundled_first = sorted(blocks, key=lambda declared: declared.block.source is not None)
        by_name: dict[str, Declaration] = {}
        for declaration in bundled_first:
            with suppress(TableError):
                by_name.setdefault(declared_name(declaration), declaration)
        return by_name

    @property
    def listed(self) -> list[str]:
        """The names of the calculators, without those that only serve others."""
        declarations = self.declarations.items()
        return [name for name, declared in declarations if not declared.data.get("helper")]

    def program(self, typed: str) -> Program:
        """The compiled calculator with a name or a title, in any letter case."""
        return self._compile(typed, callers=())

    def calculator(self, typed: str) -> Calculator:
        """What a calculator takes, with the command of the first snippet beside it."""
        program = self.program(typed)
        for example in self.examples(program.entry):
            if example.table == program.name:
                return program.calculator(example.command)
        return program.calculator()

    def examples(self, entry: str) -> list[Example]:
        """An entry's snippets."""
        blocks = self._read_blocks([entry], containing="expect")
        return [read_example(block) for block in blocks if block.role == "snippet"]

    def tables(self, entry: str) -> list[EntryTable]:
        """An entry's own tables, then those that it gathers from others."""
        blocks = self.lookup.blocks(entry)
        tables = [EntryTable(entry, block) for block in blocks if isinstance(block, Table)]
        for declaration in self._read_blocks([entry], containing="gather"):
            with suppress(TableError):
                tables += declaration.gathered_tables()
        return tables

    def names(self, entry: str) -> list[str]:
        """The calculators that an entry declares, asks in a snippet, or gathers the tables of."""
        entries = dict.fromkeys([entry, *(table.entry for table in self.tables(entry))])
        listed = self.listed
        names: list[str] = []
        for block in self._read_blocks(entries):
            name = block.data.get("calculator")
            if not name and block.entry == entry:
                name = block.data.get("table")
            if isinstance(name, str) and name in listed and name not in names:
                names.append(name)
        return names

    def evaluate_block(
        self, entry: str, block: Snippet
    ) -> Program | Calculation | list[EntryTable] | None:
        """A block's calculator, its worked snippet or its gathered tables. A faulty one is None."""
        with suppress(AslRefError):
            declaration = Declaration.read(entry, block, self.lookup)
            if declaration.role == "calculator":
                return self.program(declared_name(declaration))
            if declaration.role == "gather":
                return declaration.gathered_tables()
            example = read_example(declaration)
            return run_example(self.program(example.table), example)
        return None

    def find_declaration(self, typed: str) -> Declaration:
        """The declaration of the calculator with a name or a title, in any letter case."""
        # Most often the name is a bundled one as it stands, and the others need not be parsed.
        for declaration in self._read_blocks(self._entries, containing=f'calculator = "{typed}"'):
            if declaration.block.source is None and declaration.data.get("calculator") == typed:
                return declaration
        return self.declarations.get(typed) or self.declarations[self._resolve_name(typed)]

    def callee_finder(self, *callers: str) -> FindProgram:
        """A function that compiles the calculators which the last of a chain of callers names."""

        def find_callee(part: Declaration, key: str) -> Program:
            name = part.get(key, str)
            if name in callers:
                circle = " calls ".join([*callers[callers.index(name) :], name])
                raise part.error(f"a calculator cannot call itself: {circle}", key)
            if len(callers) <= MAX_CALL_DEPTH and self._is_exact_name(name, part, key):
                program = self._compile(name, callers)
                if _call_depth(program) < MAX_CALL_DEPTH:
                    return program
            advice = f"use its exact name, and let calls nest at most {MAX_CALL_DEPTH} deep"
            raise part.error(f"{quoted(name)} cannot be called: {advice}", key)

        return find_callee

    def _is_exact_name(self, name: str, part: Declaration, key: str) -> bool:
        """A name that finds no calculator at all is a fault of the part that has it."""
        if name in self._programs:
            return True
        try:
            return bool(self.find_declaration(name).data["calculator"] == name)
        except AslRefError as error:
            raise part.error(error.cause.rstrip(".?"), key) from None

    def _compile(self, typed: str, callers: tuple[str, ...]) -> Program:
        if typed in self._programs:
            return self._programs[typed]
        declaration = self.find_declaration(typed)
        name = declared_name(declaration)
        if name not in self._programs:
            compiled = compile_calculator(declaration, self.callee_finder(*callers, name))
            self._programs[name] = compiled.program
        return self._programs[name]

    def _resolve_name(self, typed: str) -> str:
        """The name that is meant by a title, or by a name in other letters."""
        by_title = {
            to_name(str(declaration.data.get("title", name))): name
            for name, declaration in self.declarations.items()
        }
        wanted = to_name(typed[:_LONGEST_NAME])
        if wanted in self.declarations:
            return wanted
        if wanted in by_title:
            return by_title[wanted]
        advice = did_you_mean(typed, self.listed)
        with_that_word = [name for title, name in by_title.items() if wanted in title.split("-")]
        if with_that_word and not advice:
            advice = f" Did you mean {either(with_that_word)}?"
        raise AslRefError(
            f"There is no table {quoted(typed)}.{advice}",
            remedies=[RunToList("list the tables", ("calc",))],
        )

    def _read_blocks(self, entries: Iterable[str], containing: str = "") -> Iterator[Declaration]:
        """The TOML blocks that hold a text. `check` reports those that cannot be parsed."""
        for entry in entries:
            for block in self.lookup.blocks(entry):
                if isinstance(block, Snippet) and containing in block.text:
                    with suppress(TableError):
                        yield Declaration.read(entry, block, self.lookup)


def _call_depth(program: Program) -> int:
    return max((1 + _call_depth(callee) for callee in program.calls.values()), default=0)


def catalog_of(snapshot: Snapshot) -> Catalog:
    """The catalog of a library."""
    with_toml = {entry.id: entry for entry in snapshot.with_snippets()}

    @cache
    def get_entry(entry_id: str) -> LinkedEntry | None:
        return with_toml.get(entry_id) or snapshot.get(entry_id)

    def has_entry(entry_id: str) -> bool:
        return get_entry(entry_id) is not None

    def blocks_of(entry_id: str) -> tuple[Block, ...]:
        entry = get_entry(entry_id)
        return entry.blocks if entry else ()

    return Catalog(EntryLookup(has_entry, blocks_of), list(with_toml))
