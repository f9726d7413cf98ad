"""The whole library at one moment, read an entry at a time from its cache."""

import json
import sqlite3
import sys
import threading
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from asl_ref.citations.outline import Outline
from asl_ref.errors import AslRefError, either
from asl_ref.library import cache
from asl_ref.library.books import Book
from asl_ref.library.cache import Progress
from asl_ref.library.folders import PACKAGE, Home
from asl_ref.library.linked import LinkedEntry, linked_from_json
from asl_ref.library.storage import Store

if TYPE_CHECKING:
    from asl_ref.library.compiler import Bundle

_DATABASE = "library.sqlite"


class DamagedCacheError(AslRefError):
    """A cache failed in use. It is discarded by now, so a second try builds it again."""

    def __init__(self, folder: Path) -> None:
        super().__init__(f"The cache {folder} was damaged. Run the command again.")
        cache.discard(folder)


class Snapshot:
    """The library as it was when this was opened. Threads may share it."""

    def __init__(
        self, corpus: Path, home: Home, progress: Progress, *, bundled_only: bool = False
    ) -> None:
        self.home, self.progress, self._corpus = home, progress, corpus
        self.store = Store(home.data)
        # Another version of the code may read or rank the same files differently.
        code_key = cache.stamp(sys.version_info[:2], cache.folder_state(PACKAGE))
        self.corpus_key = cache.stamp(code_key, cache.folder_state(corpus))
        self.sources = [] if bundled_only else self.store.sources()
        stored = cache.folder_state(self.store.files) if self.sources else []
        self.key = cache.stamp(self.corpus_key, self.sources, stored)
        self._folder = cache.cached(home.cache, "library", self.key, self._build)
        self._lock = threading.Lock()
        self._outlines: dict[str, Outline] = {}
        try:
            self._database = sqlite3.connect(self._folder / _DATABASE, check_same_thread=False)
        except sqlite3.DatabaseError as error:
            raise DamagedCacheError(self._folder) from error

    def close(self) -> None:
        """Let go of the cache's file."""
        self._database.close()

    def bundle(self) -> "Bundle":
        """The corpus without the user's sources."""
        from asl_ref.library.compiler import load_bundle

        return load_bundle(self._corpus, self.home.cache, self.corpus_key, self.progress)

    def _build(self, folder: Path, previous: Path | None) -> None:
        from asl_ref.library.compiler import link_library, load_layers, write_library

        bundle = self.bundle()
        layers, warnings = load_layers(self.store, self.sources)
        # A file may be gone because another command has just removed or replaced its source.
        if warnings and self.store.sources() != self.sources:
            raise DamagedCacheError(folder)
        books = link_library(bundle, layers)
        write_library(folder / _DATABASE, books, [*bundle.warnings, *warnings])

    def _select(self, query: str, *values: str) -> list[Any]:
        """The JSON values that a query of one column gives."""
        safe = [value.encode(errors="replace").decode() for value in values]
        try:
            with self._lock:
                rows = self._database.execute(query, safe).fetchall()
            return [json.loads(value) for (value,) in rows]
        except (sqlite3.DatabaseError, ValueError) as error:
            raise DamagedCacheError(self._folder) from error

    def _fact(self, key: str) -> Any:
        return self._select("SELECT value FROM facts WHERE key = ?", key)[0]

    @cached_property
    def warnings(self) -> tuple[str, ...]:
        """What had to be left out: a damaged source, a malformed entry."""
        return tuple(self._fact("warnings"))

    @cached_property
    def books(self) -> dict[str, Book]:
        """The books by name, `asl` first."""
        return {record["name"]: Book.from_json(record) for record in self._fact("books")}

    def book(self, name: str) -> Book:
        """The book of that name, in any letter case."""
        if name.lower() not in self.books:
            raise AslRefError(f"There is no book {name!r}. Use {either(list(self.books))}.")
        return self.books[name.lower()]

    def outline(self, name: str) -> Outline:
        """The ids of a book."""
        book = self.book(name)
        if book.name not in self._outlines:
            ids, names = self._fact(f"outline {book.name}")
            outline = Outline(ids, book.scheme, book.complete, names, book.campaigns)
            self._outlines[book.name] = outline
        return self._outlines[book.name]

    def get(self, entry_id: str) -> LinkedEntry | None:
        """The entry with exactly this id."""
        records = self._select("SELECT record FROM entries WHERE id = ?", entry_id)
        return linked_from_json(records[0]) if records else None

    def __getitem__(self, entry_id: str) -> LinkedEntry:
        entry = self.get(entry_id)
        if entry is None:
            raise KeyError(entry_id)
        return entry

    def __iter__(self) -> Iterator[LinkedEntry]:
        return map(linked_from_json, self._select("SELECT record FROM entries ORDER BY rowid"))

    def cited_by(self, entry_id: str) -> tuple[str, ...]:
        """What cites an id, whether or not the library has it."""
        if entry := self.get(entry_id):
            return entry.cited_by
        found = self._select("SELECT cited_by FROM unknown WHERE id = ?", entry_id)
        return tuple(found[0]) if found else ()
