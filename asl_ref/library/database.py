"""The SQLite file in which a cache keeps linked entries, to be read one at a time."""

import json
import sqlite3
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from asl_ref.citations.outline import Outline
from asl_ref.errors import AslRefError
from asl_ref.library import cache
from asl_ref.library.books import Book
from asl_ref.library.entries import Snippet
from asl_ref.library.linked import LinkedEntry, linked_from_json, linked_to_json

if TYPE_CHECKING:
    from asl_ref.library.attachments import Attachment

# An entry without snippets, one with some, and an attached item.
PLAIN, RUNNABLE, ITEM = "plain", "runnable", "item"

_FILE = "library.sqlite"
_SCHEMA = """
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
CREATE TABLE entries (id TEXT UNIQUE, role TEXT, record TEXT);
CREATE INDEX by_role ON entries (role);
CREATE TABLE attached (target TEXT, rank INTEGER, item TEXT);
CREATE INDEX by_target ON attached (target);
CREATE TABLE unknown (id TEXT PRIMARY KEY, cited_by TEXT);
CREATE TABLE books (record TEXT);
CREATE TABLE facts (key TEXT PRIMARY KEY, value TEXT);
"""


class DamagedCacheError(AslRefError):
    """A cache failed in use. It is discarded by now, so a second try builds it again."""

    def __init__(self, folder: Path) -> None:
        super().__init__(f"The cache {folder} was damaged. Run the command again.")
        cache.discard(folder)


class Database:
    """Reads the database in a cache's folder. Threads may share it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = threading.Lock()
        self._outlines: dict[str, Outline] = {}
        self.get = lru_cache(maxsize=256)(self._get)
        try:
            self._connection = sqlite3.connect(folder / _FILE, check_same_thread=False)
        except sqlite3.DatabaseError as error:
            raise DamagedCacheError(folder) from error

    def close(self) -> None:
        """Let go of the file."""
        self._connection.close()

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, ValueError, LookupError, TypeError) as error:
            raise DamagedCacheError(self._folder) from error

    def _rows(self, query: str, *values: str) -> list[Any]:
        safe = [value.encode(errors="replace").decode() for value in values]
        with self._lock:
            return self._connection.execute(query, safe).fetchall()

    def fact(self, key: str) -> Any:
        """A value that was stored under a key."""
        with self._guarded():
            return json.loads(self._rows("SELECT value FROM facts WHERE key = ?", key)[0][0])

    @cached_property
    def books(self) -> dict[str, Book]:
        """The books by name."""
        with self._guarded():
            rows = self._rows("SELECT record FROM books ORDER BY rowid")
            books = [Book.from_json(json.loads(record)) for (record,) in rows]
        return {book.name: book for book in books}

    def outline(self, name: str) -> Outline:
        """The ids of one of its books."""
        if name not in self._outlines:
            book = self.books[name]
            ids, names = self.fact(f"outline {name}")
            self._outlines[name] = Outline(ids, book.scheme, book.complete, names, book.campaigns)
        return self._outlines[name]

    def _get(self, entry_id: str) -> LinkedEntry | None:
        """The entry with exactly this id, without what is attached to it."""
        with self._guarded():
            rows = self._rows("SELECT record FROM entries WHERE id = ?", entry_id)
            return linked_from_json(json.loads(rows[0][0])) if rows else None

    def entries(self, *roles: str) -> Iterator[LinkedEntry]:
        """The entries that are any of `PLAIN`, `RUNNABLE` and `ITEM`, in their order."""
        wanted = ", ".join("?" * len(roles))
        query = f"SELECT record FROM entries WHERE role IN ({wanted}) ORDER BY rowid"
        with self._guarded():
            for (record,) in self._rows(query, *roles):
                yield linked_from_json(json.loads(record))

    def attached(self, target: str | None = None) -> list[tuple[str, int, str]]:
        """The target, rank and id of the items that are listed under an id, or under any."""
        where, values = ("", []) if target is None else ("WHERE target = ?", [target])
        with self._guarded():
            return self._rows(f"SELECT * FROM attached {where} ORDER BY rowid", *values)

    def citing_unknown(self, entry_id: str) -> tuple[str, ...]:
        """What cites an id that the library lacks."""
        with self._guarded():
            rows = self._rows("SELECT cited_by FROM unknown WHERE id = ?", entry_id)
            return tuple(json.loads(rows[0][0])) if rows else ()


class DatabaseWriter:
    """Fills a new database."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def add_book(
        self,
        book: Book,
        outline: Outline,
        entries: Iterable[LinkedEntry],
        unknown: Mapping[str, Sequence[str]],
    ) -> None:
        """Add a book with its entries, and the ids that they cite in vain."""
        self._connection.execute("INSERT INTO books VALUES (?)", [json.dumps(vars(book))])
        self.add_values("facts", {f"outline {book.name}": [outline.ids, outline.section_names]})
        self.add_values("unknown", unknown)
        self._add_entries(entries)

    def add_items(self, attachments: Iterable["Attachment"]) -> None:
        """Add attached items."""
        for item, targets, rank in attachments:
            self._add_entries([item])
            rows = [(target, rank, item.id) for target in targets]
            self._connection.executemany("INSERT INTO attached VALUES (?, ?, ?)", rows)

    def add_values(self, table: str, values: Mapping[str, object]) -> None:
        """Add to a table of keys and JSON."""
        rows = ((key, json.dumps(value)) for key, value in values.items())
        self._connection.executemany(f"INSERT INTO {table} VALUES (?, ?)", rows)

    def _add_entries(self, entries: Iterable[LinkedEntry]) -> None:
        rows = ((entry.id, _role(entry), json.dumps(linked_to_json(entry))) for entry in entries)
        self._connection.executemany("INSERT INTO entries VALUES (?, ?, ?)", rows)


def _role(entry: LinkedEntry) -> str:
    if entry.is_attached:
        return ITEM
    return RUNNABLE if any(isinstance(block, Snippet) for block in entry.blocks) else PLAIN


@contextmanager
def new_database(folder: Path, warnings: Sequence[str]) -> Iterator[DatabaseWriter]:
    """Make the database of a cache, with the warnings of what had to be left out of it."""
    try:
        with closing(sqlite3.connect(folder / _FILE)) as connection, connection:
            connection.executescript(_SCHEMA)
            writer = DatabaseWriter(connection)
            writer.add_values("facts", {"warnings": warnings})
            yield writer
    except sqlite3.OperationalError as error:
        # This is how SQLite reports a full disk.
        raise OSError(str(error)) from error
