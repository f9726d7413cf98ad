"""The search index of a snapshot, opened for queries."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from asl_ref.library import cache
from asl_ref.library.snapshot import DamagedCacheError, Snapshot
from asl_ref.search import engine
from asl_ref.search.thesaurus import Thesaurus

WHOOSH = "whoosh"
DOCUMENTS, THESAURUS = "documents.json", "thesaurus.json"
SPELLINGS, ROWS = "spellings.json", "rows.json"
# For each word of a table row's name: the entry, the number of its block, and that of the row.
RowNames = dict[str, list[tuple[str, int, int]]]


class Documents(NamedTuple):
    """What ranking and filtering need of the entries, by whoosh's number of the document.

    It is kept in columns, which load several times faster than a record per entry.
    """

    # "" for a document that was removed.
    ids: list[str]
    kinds: list[str]
    chapters: list[str]
    # The entry's place in the library.
    orders: list[int]
    priors: list[float]
    removed: list[int]


class Index:
    """Built on first use. Threads may share it."""

    def __init__(self, snapshot: Snapshot) -> None:
        def build(folder: Path, previous: Path | None) -> None:
            from asl_ref.search.indexing import build_index

            build_index(snapshot, folder, previous)

        self._folder = cache.cached(snapshot.home.cache, "index", snapshot.key, build)
        self._lock = threading.Lock()
        self.documents = Documents(*self._json(DOCUMENTS))
        self.size = len(self.documents.ids) - len(self.documents.removed)
        self.thesaurus = Thesaurus(*self._json(THESAURUS))
        self.row_names: RowNames = self._json(ROWS)
        with self._guarded():
            self._reader = engine.Reader(self._folder / WHOOSH)
        self.postings = lru_cache(maxsize=256)(self._postings)

    def close(self) -> None:
        """Let go of the index's files."""
        self._reader.close()

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        # Damaged files make whoosh fail in every way that unpacking and unpickling can.
        except Exception as error:
            raise DamagedCacheError(self._folder) from error

    def _json(self, name: str) -> Any:
        with self._guarded():
            return json.loads((self._folder / name).read_bytes())

    def _postings(self, term: str) -> engine.Postings:
        with self._guarded():
            return self._reader.postings(term, self.documents.removed)

    def terms(self) -> list[str]:
        """Every term, in order. One that only removed entries had has no postings."""
        with self._guarded():
            return self._reader.terms()

    @cached_property
    def numbers(self) -> dict[str, int]:
        """The document of each entry."""
        return {entry_id: n for n, entry_id in enumerate(self.documents.ids) if entry_id}

    @cached_property
    def spellings(self) -> dict[str, int]:
        """Each word as it is spelled, in lower case, and about how many entries have it."""
        found: dict[str, int] = self._json(SPELLINGS)
        return found
