"""All that the TOML blocks of a library declare: calculators, snippets and gathered tables."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property

from asl_ref.errors import AslRefError, either
from asl_ref.library.entries import Block, Snippet, Table
from asl_ref.library.linked import LinkedEntry
from asl_ref.library.snapshot import Snapshot
from asl_ref.tables.compiler.calculators import compile_calculator, declared_name
from asl_ref.tables.compiler.declarations import Declaration, EntryLookup, TableError
from asl_ref.tables.compiler.interface import FindProgram
from asl_ref.tables.examples import read_example, run
from asl_ref.tables.interpreter.question import find_input, find_modifier
from asl_ref.tables.interpreter.refusals import FormulaError, Refusal
from asl_ref.tables.model import Calculation, Calculator, EntryTable, Example
from asl_ref.tables.program import Program
from asl_ref.tables.shorthand.phrases import compile_phrases
from asl_ref.tables.words import did_you_mean, name_of, quoted

MAX_CALL_DEPTH = 5


class Catalog:
    """Reads each block only when it is needed. `entries` are the ids of those with TOML in them.

    Of two calculators with one name a bundled one counts, or else the first.
    """

    def __init__(self, lookup: EntryLookup, entries: Iterable[str]) -> None:
        self._lookup, self._entries = lookup, entries
        self._programs: dict[str, Program] = {}

    def _blocks(self, entry: str, word: str = "") -> Iterator[Declaration]:
        """An entry's blocks that hold a word. `check` reports those that cannot be read."""
        for block in self._lookup.blocks(entry):
            if isinstance(block, Snippet) and word in block.text:
                with suppress(TableError):
                    yield Declaration.read(entry, block, self._lookup)

    @cached_property
    def declarations(self) -> dict[str, Declaration]:
        """The declaration of each calculator, by name."""
        found: dict[str, Declaration] = {}
        blocks = [each for entry in self._entries for each in self._blocks(entry, "calculator")]
        for each in sorted(blocks, key=lambda each: each.block.source is not None):
            with suppress(TableError):
                found.setdefault(declared_name(each), each)
        return found

    @property
    def listed(self) -> list[str]:
        """The names of the calculators, without those that only serve others."""
        return [name for name, each in self.declarations.items() if not each.data.get("helper")]

    def program(self, typed: str) -> Program:
        """The compiled calculator with a name or a title, in any letter case."""
        return self._compiled(typed, ())

    def calculator(self, typed: str) -> Calculator:
        """What a calculator takes, with the command of the first snippet beside it."""
        program = self.program(typed)
        examples = (each for each in self.examples(program.entry) if each.table == program.name)
        return program.calculator(next((each.command for each in examples), ""))

    def _compiled(self, typed: str, callers: tuple[str, ...]) -> Program:
        if typed in self._programs:
            return self._programs[typed]
        name, declaration = self._declared(typed)
        if name not in self._programs:
            self._programs[name], _ = compile_calculator(declaration, self._finder(*callers, name))
        return self._programs[name]

    def _finder(self, *callers: str) -> FindProgram:
        """Finds the calculators that the last of a chain of callers names."""

        def find(part: Declaration, key: str) -> Program:
            name = part.get(key, str)
            if name in callers:
                circle = " calls ".join([*callers[callers.index(name) :], name])
                raise part.error(f"a calculator cannot call itself: {circle}", key)
            try:
                known = len(callers) <= MAX_CALL_DEPTH and self._declared(name)[0] == name
            except AslRefError as error:
                raise part.error(str(error).partition(" `")[0].rstrip(".?"), key) from None
            program = self._compiled(name, callers) if known else None
            if not program or _call_depth(program) >= MAX_CALL_DEPTH:
                fault = f"use its exact name, and let calls nest at most {MAX_CALL_DEPTH} deep"
                raise part.error(f"{quoted(name)} cannot be called: {fault}", key)
            return program

        return find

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
        advice = (
            did_you_mean(typed, self.listed) or (close and f" Did you mean {either(close)}?") or ""
        )
        raise AslRefError(f"There is no table {quoted(typed)}.{advice} `asl-ref calc` lists them.")

    def examples(self, entry: str) -> list[Example]:
        """An entry's snippets."""
        blocks = self._blocks(entry, "expect")
        return [read_example(each) for each in blocks if _role(each) == "snippet"]

    def tables(self, entry: str) -> list[EntryTable]:
        """An entry's own tables, then those that it gathers from others."""
        blocks = self._lookup.blocks(entry)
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
        return [name for name in named if name in self.listed]

    def meaning(
        self, entry: str, block: Snippet
    ) -> Program | Calculation | list[EntryTable] | None:
        """A block's calculator, its worked snippet or its gathered tables, if it is sound."""
        with suppress(AslRefError):
            read = Declaration.read(entry, block, self._lookup)
            if _role(read) == "calculator":
                return self.program(declared_name(read))
            if _role(read) == "gather":
                return _gathered(read)
            example = read_example(read)
            return run(self.program(example.table), example)
        return None

    def faults(self, entry: str) -> Iterator[TableError]:
        """What is wrong in an entry's blocks, or in the tables that they refer to."""
        for block in self._lookup.blocks(entry):
            if isinstance(block, Snippet):
                try:
                    yield from self._check(Declaration.read(entry, block, self._lookup))
                except TableError as error:
                    yield error

    def _check(self, block: Declaration) -> Iterator[TableError]:
        role = _role(block)
        if role == "gather":
            block.allow(["gather"])
            _gathered(block)
        elif role == "calculator":
            name = declared_name(block)
            program, offers = compile_calculator(block, self._finder(name))
            compile_phrases(block, program)
            first = self.declarations[name]
            if (first.entry, first.block) != (block.entry, block.block):
                raise block.error(f"{first.entry} already has a calculator {name}", "calculator")
            for each in offers:
                self._check_offer(each)
        else:
            yield from self._check_example(block)

    def _check_offer(self, stage: Declaration) -> None:
        offered = self._finder()(stage, "offer")
        try:
            for name in stage.part("inputs").data:
                find_input(offered, name)
            for name in stage.part("with").data:
                find_modifier(offered, name)
        except Refusal as refusal:
            raise stage.error(refusal.reason, "offer") from None

    def _check_example(self, block: Declaration) -> Iterator[TableError]:
        example = read_example(block)
        try:
            answer = run(self.program(example.table), example)
        except TableError:
            raise
        except AslRefError as error:
            if isinstance(error, FormulaError) and error.program:
                _, faulty = self._declared(error.program.name)
                raise TableError(faulty.entry, faulty.block, error.fault, error.line) from None
            raise block.error(f"the snippet fails: {str(error).rstrip('.')}") from None
        yield from (block.error(each, "expect") for each in answer.differences)
        for step in answer.steps:
            if not self._lookup.has(step.rule):
                yield block.error(f"a step cites {step.rule}, which is no known rule")


def _call_depth(program: Program) -> int:
    return max((1 + _call_depth(each) for each in program.calls.values()), default=0)


def catalog_of(snapshot: Snapshot) -> Catalog:
    """The catalog of a library."""
    entries: dict[str, LinkedEntry | None] = {each.id: each for each in snapshot.with_snippets()}

    def get(entry: str) -> LinkedEntry | None:
        return (
            entries[entry] if entry in entries else entries.setdefault(entry, snapshot.get(entry))
        )

    def blocks(entry: str) -> tuple[Block, ...]:
        return found.blocks if (found := get(entry)) else ()

    return Catalog(EntryLookup(lambda entry: get(entry) is not None, blocks), list(entries))


def _role(block: Declaration) -> str:
    """What a block is. One with dice or stages but no name is a declaration that lacks its name."""
    if block.data.keys() & {"calculator", "dice", "stage"}:
        return "calculator"
    return "gather" if "gather" in block.data else "snippet"


def _gathered(block: Declaration) -> list[EntryTable]:
    references = (each if "#" in each else f"{each}#" for each in block.texts("gather"))
    return [table for each in references for table in block.tables(each, "gather")]
