"""Check a corpus, and the tables of a source before it is stored."""

import os
from collections.abc import Iterable, Mapping, Sequence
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
    written = {
        full_id(each.book.name, entry.entry.id): (str(path), entry)
        for each in books
        for path, entry in each.entries
    }
    places = {
        (key, block): (path, line)
        for key, (path, each) in written.items()
        for block, line in zip(each.entry.blocks, each.block_lines, strict=True)
    }
    problems += table_problems({key: x.entry.blocks for key, (_, x) in written.items()}, places)
    return sorted({*problems, *(each for book in books for each in dead_citations(book))})


def check_tables(
    source: Source, places: Places, bundled: Mapping[str, Sequence[Entry]], transaction: Transaction
) -> None:
    """Raise if a declaration or a snippet of a new source is at fault. `places` are its own."""
    blocks: dict[str, list[Block]] = {
        full_id(book, entry.id): [*entry.blocks] for book in bundled for entry in bundled[book]
    }
    for each in (each for each in transaction.sources if each.kind == "rules"):
        for entry in transaction.entries(each) or ():
            own = (of_source(block, each.name) for block in entry.blocks)
            blocks.setdefault(full_id(each.book, entry.id), []).extend(own)
    placed = {
        (full_id(source.book, local), of_source(block, source.name)): place
        for (local, block), place in places.items()
    }
    refuse(table_problems(blocks, placed))


def refuse(problems: Iterable[Problem]) -> None:
    """Stop an import at the first of its problems."""
    for problem in problems:
        raise AslRefError(f"{problem}. Nothing was imported: correct the file, and try again.")
