"""Choose how an entry's blocks and tables are laid out on a page. The templates call these."""

from collections.abc import Sequence
from itertools import groupby

from asl_ref.library.entries import Block, Paragraph, Table

# A column holds prose if its cells have more than this many characters on average.
_PROSE_CELL_LENGTH = 24
# A wide table is wordy if its cells have more than this many characters on average.
_WORDY_CELL_LENGTH = 8
# A phone has room for this many columns of short values, and for this many if one is prose.
_COLUMNS_THAT_FIT = 5
_PROSE_COLUMNS_THAT_FIT = 3


def group_blocks(blocks: Sequence[Block]) -> list[tuple[str, list[Block]]]:
    """Gather neighbouring blocks of one shape, so that three bullets become one list.

    >>> blocks = [Paragraph("Either"), Paragraph("this", "-"), Paragraph("that", "-")]
    >>> [(shape, len(group)) for shape, group in group_blocks(blocks)]
    [('text', 1), ('bullets', 2)]
    """
    return [(shape, list(group)) for shape, group in groupby(blocks, _block_shape)]


def _block_shape(block: Block) -> str:
    """One of "text", "bullets", "steps", "table", "figure" and "snippet"."""
    if not isinstance(block, Paragraph):
        return type(block).__name__.lower()
    if not block.marker:
        return "text"
    return "steps" if block.marker[0].isalnum() else "bullets"


def prose_columns(table: Table) -> list[int]:
    """The numbers of the columns, after the first, that are too long to stand beside the others."""
    numbers = []
    for number, column in enumerate(zip(*table.rows, strict=False)):
        mean_length = sum(map(len, column)) / len(column)
        if number > 0 and mean_length > _PROSE_CELL_LENGTH:
            numbers.append(number)
    return numbers


def table_shape(table: Table) -> str:
    """The class by which static/tables.css fits a table to a phone.

    A wide table is a "grid" of short values, or a "wordy" chart. A narrower one is "long" if it
    has a column of prose, and else "plain".
    """
    if len(table.header) > _COLUMNS_THAT_FIT:
        lengths = [len(cell) for row in table.rows for cell in row[1:]]
        return "wordy" if sum(lengths) > _WORDY_CELL_LENGTH * len(lengths) else "grid"
    if len(table.header) > _PROSE_COLUMNS_THAT_FIT and prose_columns(table):
        return "long"
    return "plain"
