"""Fill the caches: the parsed corpus, and the library that all layers make together."""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from asl_ref.citations.ids import DEFAULT_BOOK
from asl_ref.library import cache
from asl_ref.library.books import Book
from asl_ref.library.cache import Progress
from asl_ref.library.entries import Entry, read_entries, write_entries
from asl_ref.library.graph import LinkedBook, link_book
from asl_ref.library.layers import Layer
from asl_ref.library.linked import linked_to_json
from asl_ref.library.storage import DamagedSourceError, Source, Store

_SCHEMA = """
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
CREATE TABLE entries (id TEXT UNIQUE, book TEXT, record TEXT);
CREATE TABLE unknown (id TEXT PRIMARY KEY, cited_by TEXT);
CREATE TABLE facts (key TEXT PRIMARY KEY, value TEXT);
"""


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
            entries = write_entries(each.entry for _, each in written.entries)
            (folder / f"{written.book.name}.jsonl").write_bytes(entries)
        warnings = [f"{problem}. `asl-ref check` lists every problem." for problem in problems[:1]]
        cache.write_json(folder / "books.json", [[vars(each.book) for each in books], warnings])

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


def link_library(bundle: Bundle, layers: Sequence[Layer]) -> list[LinkedBook]:
    """Every book, `asl` first."""
    names = {*bundle.books, *(source.book for source, _ in layers)}
    return [
        link_book(
            book_of(name, bundle, layers),
            bundle.entries.get(name, ()),
            [layer for layer in layers if layer.source.book == name],
        )
        for name in sorted(names, key=lambda name: (name != DEFAULT_BOOK, name))
    ]


def write_library(path: Path, books: Sequence[LinkedBook], warnings: Sequence[str]) -> None:
    """Write the database that `Snapshot` reads."""
    facts: dict[str, object] = {
        "warnings": warnings,
        "books": [vars(each.book) for each in books],
    }
    try:
        with closing(sqlite3.connect(path)) as database, database:
            database.executescript(_SCHEMA)
            for book, outline, entries, unknown in books:
                facts[f"outline {book.name}"] = [outline.ids, outline.section_names]
                rows = ((each.id, each.book, json.dumps(linked_to_json(each))) for each in entries)
                database.executemany("INSERT INTO entries VALUES (?, ?, ?)", rows)
                database.executemany("INSERT INTO unknown VALUES (?, ?)", _as_json(unknown))
            database.executemany("INSERT INTO facts VALUES (?, ?)", _as_json(facts))
    except sqlite3.OperationalError as error:
        # This is how SQLite reports a full disk.
        raise OSError(str(error)) from error


def _as_json(values: Mapping[str, object]) -> list[tuple[str, str]]:
    return [(key, json.dumps(value)) for key, value in values.items()]
