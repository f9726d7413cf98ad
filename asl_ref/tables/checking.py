"""Check every declaration and run every snippet, and place each fault in its file."""

from collections.abc import Iterator, Mapping, Sequence

from asl_ref.errors import AslRefError
from asl_ref.library.entries import Block, Snippet
from asl_ref.library.problems import Problem
from asl_ref.tables.catalog import Catalog
from asl_ref.tables.compiler.calculators import compile_calculator, declared_name
from asl_ref.tables.compiler.declarations import Declaration, EntryLookup, TableError
from asl_ref.tables.examples import read_example, run_example
from asl_ref.tables.interpreter.question import find_input, find_modifier
from asl_ref.tables.interpreter.refusals import FormulaError, Refusal
from asl_ref.tables.program import Program
from asl_ref.tables.shorthand.grammar import compile_grammar
from asl_ref.tables.shorthand.phrases import ShorthandError, read_shorthand

# The file and first line of a block, by the block and the full id of its entry.
Places = Mapping[tuple[str, Block], tuple[str, int]]


def table_problems(entries: Mapping[str, Sequence[Block]], places: Places) -> Iterator[Problem]:
    """The faults of the TOML blocks that have a place, among entries given by full id.

    A misspelled key gives `soup.md:12: unknown key 'dise'. Did you mean dice`.
    """
    lookup = EntryLookup(entries.__contains__, lambda entry: entries.get(entry, ()))
    to_check = {
        entry: place for (entry, block), place in places.items() if isinstance(block, Snippet)
    }
    # These go last, so that a name which is declared twice is the fault of the checked entry.
    catalog = Catalog(lookup, sorted(entries, key=to_check.__contains__))
    for entry, place_of_entry in to_check.items():
        for error in _entry_faults(catalog, entry):
            if (error.entry, error.block) in places:
                file, first_line = places[error.entry, error.block]
                yield Problem(file, first_line + error.line, error.fault)
            else:
                yield Problem(*place_of_entry, error.fault)


def _entry_faults(catalog: Catalog, entry: str) -> Iterator[TableError]:
    """What is wrong in an entry's blocks, or in the tables that they refer to."""
    for block in catalog.lookup.blocks(entry):
        if not isinstance(block, Snippet):
            continue
        try:
            declaration = Declaration.read(entry, block, catalog.lookup)
            if declaration.role == "gather":
                declaration.allow(["gather"])
                declaration.gathered_tables()
            elif declaration.role == "calculator":
                _check_calculator(catalog, declaration)
            else:
                yield from _snippet_faults(catalog, declaration)
        except TableError as error:
            yield error


def _check_calculator(catalog: Catalog, declaration: Declaration) -> None:
    name = declared_name(declaration)
    compiled = compile_calculator(declaration, catalog.callee_finder(name))
    if "shorthand" in declaration.data:
        _check_shorthand(declaration, compiled.program)
    first = catalog.declarations[name]
    if (first.entry, first.block) != (declaration.entry, declaration.block):
        raise declaration.error(f"{first.entry} already has a calculator {name}", "calculator")
    for stage in compiled.offering_stages:
        _check_offer(catalog, stage)


def _check_shorthand(declaration: Declaration, program: Program) -> None:
    try:
        shorthand = read_shorthand(declaration.block.text)
        if not shorthand:
            raise ShorthandError("write it as a table, under the line [shorthand]")
        compile_grammar(shorthand, program)
    except ShorthandError as error:
        raise declaration.error(str(error).rstrip("."), "shorthand") from None


def _check_offer(catalog: Catalog, stage: Declaration) -> None:
    """The calculator that a stage offers must have the inputs and modifiers that it fills in."""
    offered = catalog.callee_finder()(stage, "offer")
    try:
        for name in stage.part("inputs").data:
            find_input(offered, name)
        for name in stage.part("with").data:
            find_modifier(offered, name)
    except Refusal as refusal:
        raise stage.error(refusal.reason, "offer") from None


def _snippet_faults(catalog: Catalog, snippet: Declaration) -> Iterator[TableError]:
    example = read_example(snippet)
    try:
        answer = run_example(catalog.program(example.table), example)
    except TableError:
        raise
    except AslRefError as error:
        if isinstance(error, FormulaError) and error.program:
            faulty = catalog.find_declaration(error.program.name)
            raise TableError(faulty.entry, faulty.block, error.fault, error.line) from None
        raise snippet.error(f"the snippet fails: {str(error).rstrip('.')}") from None
    for difference in answer.differences:
        yield snippet.error(difference, "expect")
    for step in answer.steps:
        if not catalog.lookup.has(step.rule):
            yield snippet.error(f"a step cites {step.rule}, which is no known rule")
