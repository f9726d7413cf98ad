"""Check every declaration and run every snippet, and place each fault in its file."""

from collections.abc import Iterator, Mapping, Sequence

from asl_ref.library.entries import Block, Snippet
from asl_ref.library.problems import Problem
from asl_ref.tables.catalog import Catalog
from asl_ref.tables.compiler.declarations import EntryLookup

# The file and first line of a block, by the block and the full id of its entry.
Places = Mapping[tuple[str, Block], tuple[str, int]]


def table_problems(entries: Mapping[str, Sequence[Block]], places: Places) -> Iterator[Problem]:
    """The faults of the TOML blocks that have a place, among entries given by full id."""
    lookup = EntryLookup(entries.__contains__, lambda entry: entries.get(entry, ()))
    toml = {entry: place for (entry, block), place in places.items() if isinstance(block, Snippet)}
    # A name that is declared twice is the fault of the entry that is being checked.
    catalog = Catalog(lookup, sorted(entries, key=toml.__contains__))
    for entry, own in toml.items():
        for error in catalog.faults(entry):
            if place := places.get((error.entry, error.block)):
                yield Problem(place[0], place[1] + error.line, error.fault)
            else:
                yield Problem(*own, error.fault)
