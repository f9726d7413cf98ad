"""Check a corpus, and the tables of a source before it is stored."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from asl_ref.citations.ids import full_id
from asl_ref.errors import AslRefError
from asl_ref.library.entries import Block, Entry, of_source
from asl_ref.library.folders import shipped
from asl_ref.library.manifest import Source
from asl_ref.library.problems import Problem
from asl_ref.library.transaction import Transaction
from asl_ref.tables.checking import Places, table_problems


def check(corpus: str | os.PathLike[str] | None = None) -> list[Problem]:
    """The duplicate ids, malformed entries, dead citations and failing snippets in a corpus.

    `corpus` is a folder with a folder per book; the bundled one by default.
    """
    from asl_ref.library.corpus import dead_citations, read_corpus

    books, problems = read_corpus(Path(corpus) if corpus else shipped("corpus"))
    blocks: dict[str, Sequence[Block]] = {}
    places: dict[tuple[str, Block], tuple[str, int]] = {}
    for book in books:
        problems += dead_citations(book)
        for path, written in book.entries:
            entry_id = full_id(book.book.name, written.entry.id)
            blocks[entry_id] = written.entry.blocks
            for block, line in zip(written.entry.blocks, written.block_lines, strict=True):
                places[entry_id, block] = str(path), line
    return sorted({*problems, *table_problems(blocks, places)})


def check_tables(
    source: Source, places: Places, bundled: Mapping[str, Sequence[Entry]], transaction: Transaction
) -> None:
    """Raise if a declaration or a snippet of a new source is at fault. `places` are its own."""
    blocks: dict[str, list[Block]] = {
        full_id(book, entry.id): [*entry.blocks] for book in bundled for entry in bundled[book]
    }
    rule_sources = [stored for stored in transaction.sources if stored.kind == "rules"]
    for rules in rule_sources:
        for entry in transaction.entries(rules) or ():
            own = (of_source(block, rules.name) for block in entry.blocks)
            blocks.setdefault(full_id(rules.book, entry.id), []).extend(own)
    placed = {
        (full_id(source.book, local), of_source(block, source.name)): place
        for (local, block), place in places.items()
    }
    # The first problem stops the import.
    for problem in table_problems(blocks, placed):
        raise AslRefError(f"{problem}. Nothing was imported: correct the file, and try again.")
