"""Fill the caches: the parsed corpus, and the library that all layers make together."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from asl_ref.citations.ids import DEFAULT_BOOK
from asl_ref.errors import Advice, Run
from asl_ref.library import cache
from asl_ref.library.attachments import attach
from asl_ref.library.books import Book
from asl_ref.library.cache import Progress
from asl_ref.library.database import Database, new_database
from asl_ref.library.entries import Entry, read_entries, write_entries
from asl_ref.library.layers import Layer, in_force
from asl_ref.library.manifest import Source
from asl_ref.library.storage import DamagedSourceError, Store

_CHECK = Run("list every problem", ("check",))


class Bundle(NamedTuple):
    """The parsed corpus."""

    books: Mapping[str, Book]
    entries: Mapping[str, Sequence[Entry]]
    warnings: Sequence[str]


def load_bundle(corpus: Path, root: Path, key: str, progress: Progress) -> Bundle:
    """The corpus, parsed only if no cache under `root` has it under this key."""

    def build(folder: Path, previous: Path | None) -> None:
        from asl_ref.library.corpus import read_corpus

        books, problems = read_corpus(corpus, lambda *steps: progress("Reading the rules", *steps))
        for written in books:
            entries = write_entries(item.entry for _, item in written.entries)
            (folder / f"{written.book.name}.jsonl").write_bytes(entries)
        warnings = [Advice(f"{problem}.", [_CHECK]) for problem in problems[:1]]
        cache.write_json(
            folder / "books.json", [[vars(written.book) for written in books], warnings]
        )

    folder = cache.cached(root, "corpus", key, build)
    records, warnings = json.loads((folder / "books.json").read_bytes())
    books = {record["name"]: Book.from_json(record) for record in records}
    entries = {name: read_entries((folder / f"{name}.jsonl").read_bytes()) for name in books}
    return Bundle(books, entries, warnings)


def load_layers(store: Store, sources: Sequence[Source]) -> tuple[list[Layer], list[str]]:
    """The sources that can be read, and a warning for each of the others."""
    layers, warnings = [], []
    for source in sources:
        try:
            layers.append(Layer(source, store.entries(source)))
        except DamagedSourceError as error:
            warnings.append(str(error))
    return layers, warnings


def book_of(name: str, bundle: Bundle, layers: Sequence[Layer]) -> Book:
    """A bundled book, or the one that the user's sources of that name make."""
    if name in bundle.books:
        return bundle.books[name]
    integer = any(source.scheme == "integer" for source, _ in layers if source.book == name)
    return Book(name, name, scheme="integer" if integer else "path")


def compile_rules(
    folder: Path, bundle: Bundle, layers: Sequence[Layer], warnings: Sequence[str]
) -> None:
    """Write the database of every book, `asl` first, with the footnotes and indexes that show."""
    from asl_ref.library.graph import link_book

    names = {*bundle.books, *(source.book for source, _ in layers)}
    with new_database(folder, [*bundle.warnings, *warnings]) as database:
        for name in sorted(names, key=lambda name: (name != DEFAULT_BOOK, name)):
            bundled = bundle.entries.get(name, ())
            own = [layer for layer in layers if layer.source.book == name]
            book, outline, entries, unknown = link_book(book_of(name, bundle, own), bundled, own)
            database.add_book(book, outline, entries, unknown)
            by_id = {entry.id: entry for entry in entries}
            for layer in in_force(bundled, own):
                database.add_items(attach(layer, outline, by_id.get))


def compile_rulings(
    folder: Path, rules: Database, layers: Sequence[Layer], warnings: Sequence[str]
) -> None:
    """Write the database of errata, Q&A and notes. It reads only the rules that they are on."""
    with new_database(folder, warnings) as database:
        for name in dict.fromkeys(source.book for source, _ in layers):
            if name in rules.books:
                outline = rules.outline(name)
            else:
                # Notes outlast the removal of their book.
                book = Book(name, name)
                database.add_book(book, outline := book.outline(()), (), {})
            for layer in layers:
                if layer.source.book == name:
                    database.add_items(attach(layer, outline, rules.get))
