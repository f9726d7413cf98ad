"""A paragraph, a table or a figure as rows of text."""

from collections.abc import Iterator
from typing import assert_never

from asl_ref.api.library import Library
from asl_ref.cli import table_views
from asl_ref.cli.console import Row
from asl_ref.cli.explanation_views import Hints
from asl_ref.cli.text_views import marked as marked
from asl_ref.cli.text_views import with_citations
from asl_ref.library.entries import BUNDLED, Block, Figure, Paragraph, Snippet, Table
from asl_ref.library.linked import LinkedEntry

# The characters of a text that stand for all of it.
OPENING_LENGTH = 70


def opening(text: str) -> str:
    """The first words of a text, on one line."""
    words = " ".join(text[: 2 * OPENING_LENGTH].split())
    if len(words) <= OPENING_LENGTH:
        return words
    return words[:OPENING_LENGTH].rsplit(" ", 1)[0] + " …"


def block_rows(
    block: Block, entry: LinkedEntry, library: Library, width: int, hints: Hints
) -> Iterator[Row]:
    """One block of an entry. A snippet is data, and shows nothing."""
    if isinstance(block, Paragraph):
        chapter = None if entry.origin == BUNDLED else entry.chapter
        body = with_citations(block.text, library, entry.book, chapter)
        lead = f"  {block.marker} " if block.marker else "  "
        yield Row(body, lead, " " * len(lead))
    elif isinstance(block, Table):
        if (block.source or BUNDLED) != entry.origin and not entry.is_attached:
            whose = f"imported from {block.source}" if block.source else "bundled"
            yield Row([(f"This table is {whose}:", "imported" if block.source else "dim")], "  ")
        yield from table_views.table_rows(block, width)
    elif isinstance(block, Figure):
        number = entry.figures.index(block) + 1
        place = (f" on PDF page {block.pdf_page}", "")
        words = (f": {opening(block.words)}" if block.words else "", "")
        hint = (f"  {hints.figure.format(id=entry.id, number=number)}", "dim")
        yield Row([(f"Figure {number}", "imported"), place, words, hint], "  ", "    ")
    elif not isinstance(block, Snippet):
        assert_never(block)
