"""Tables as rows of text."""

from collections.abc import Iterator

from asl_ref.api.library import Library
from asl_ref.cli.console import Row
from asl_ref.library.entries import Table
from asl_ref.library.linked import LinkedEntry


def table_rows(table: Table) -> Iterator[Row]:
    """A table, a row a line."""
    for cells in (table.header, *table.rows):
        yield Row([(" | ".join(cells), "")], "  ")


def calculator_rows(entry: LinkedEntry, library: Library) -> Iterator[Row]:
    """What follows an entry's text."""
    yield from ()
