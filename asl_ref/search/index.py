"""The search index of a snapshot, opened for queries."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from asl_ref.library import cache
from asl_ref.library.snapshot import DamagedCacheError, Snapshot
from asl_ref.search import engine
from asl_ref.search.documents import Document, Zone
from asl_ref.search.thesaurus import Thesaurus

WHOOSH = "whoosh"
DOCUMENTS, THESAURUS, SPELLINGS = "documents.json", "thesaurus.json", "spellings.json"


class Index:
    """Built on first use. Threads may share it."""

    def __init__(self, snapshot: Snapshot) -> None:
        def build(folder: Path, previous: Path | None) -> None:
            from asl_ref.search.indexing import build_index

            build_index(snapshot, folder, previous)

        self._folder = cache.cached(snapshot.home.cache, "index", snapshot.key, build)
        self._lock = threading.Lock()
        # Keyed by whoosh's number of the document.
        self.documents = {n: Document(*row) for n, row in enumerate(self._json(DOCUMENTS)) if row}
        self.thesaurus = Thesaurus.from_json(self._json(THESAURUS))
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

    def _postings(self, term: str) -> dict[int, list[int]]:
        with self._guarded():
            return self._reader.postings(term)

    @cached_property
    def spellings(self) -> dict[str, int]:
        """Each word as it is spelled, in lower case, and about how many entries have it."""
        found: dict[str, int] = self._json(SPELLINGS)
        return found

    @cached_property
    def average_lengths(self) -> list[float]:
        """The mean number of words in each zone, over the entries that have any there."""
        columns = list(zip(*(each.lengths for each in self.documents.values()), strict=True))
        means = [sum(each) / max(1, len(each) - each.count(0)) or 1.0 for each in columns]
        return means or [1.0] * len(Zone)
