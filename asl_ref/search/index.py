"""The search index of a snapshot, opened for queries."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from asl_ref.library import cache
from asl_ref.library.entries import ATTACHED_KINDS
from asl_ref.library.snapshot import DamagedCacheError, Snapshot
from asl_ref.search import dictionary, postings
from asl_ref.search import index_files as files
from asl_ref.search.thesaurus import Thesaurus


class Index:
    """Built on first use. Threads may share it."""

    def __init__(self, snapshot: Snapshot) -> None:
        def build(folder: Path, previous: Path | None) -> None:
            from asl_ref.search.indexing import build_index

            build_index(snapshot, folder, previous)

        self._snapshot = snapshot
        self._folder = cache.cached(snapshot.home.cache, "index", snapshot.key, build)
        self._lock = threading.Lock()
        self.documents = files.Documents(**self._json(files.DOCUMENTS))
        kinds = self.documents.kinds
        self._removed = {number for number, kind in enumerate(kinds) if not kind}
        # The documents of rulings, notes and all else that stands beside a rule.
        self.items = {number for number, kind in enumerate(kinds) if kind in ATTACHED_KINDS}
        self.size = len(kinds) - len(self._removed)
        self.thesaurus = Thesaurus(**self._json(files.THESAURUS))
        classes = files.WordClasses(**self._json(files.WORD_CLASSES))
        self.game_terms, self.special_terms = map(frozenset, classes)
        self.row_names: files.RowNames = self._json(files.ROWS)
        with self._guarded():
            self._reader = postings.Reader(self._folder / files.WHOOSH)
        self.postings = lru_cache(maxsize=1024)(self._postings)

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

    def _postings(self, term: str) -> postings.Postings:
        with self._guarded():
            return self._reader.postings(term, self._removed)

    def terms(self) -> list[str]:
        """Every term, in order. One that only removed entries had has no postings."""
        with self._guarded():
            return self._reader.terms()

    @cached_property
    def numbers(self) -> dict[str, int]:
        """The document of each entry."""
        return {entry_id: n for n, entry_id in enumerate(self.documents.ids) if entry_id}

    @cached_property
    def spellings(self) -> list[str]:
        """Each word as it is spelled, in lower case. Removed entries leave theirs behind."""
        return list(self._json(files.SPELLINGS))

    @cached_property
    def english(self) -> bytes:
        """The filter that `dictionary.is_english` reads."""
        return dictionary.english_filter(self._snapshot.home.cache, self._snapshot.corpus_key)
