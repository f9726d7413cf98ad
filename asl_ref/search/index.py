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
from asl_ref.search import index_files as files
from asl_ref.search.dictionary import load_english_filter
from asl_ref.search.index_files import DocumentColumns, Flag, RowAddress, WordClasses
from asl_ref.search.postings import Postings, PostingsReader
from asl_ref.search.thesaurus import Thesaurus

_CACHED_TERMS = 1024


class Index:
    """An open index, which is built first if the cache lacks it. Threads may share it.

    `index.postings("cower").documents` are the documents that have that term, and
    `index.columns.ids[document]` is the id of one, such as "A7.9".
    """

    def __init__(self, snapshot: Snapshot) -> None:
        def build(folder: Path, previous: Path | None) -> None:
            from asl_ref.search.index_builder import build_index

            build_index(snapshot, folder, previous)

        self._snapshot = snapshot
        self._folder = cache.cached(snapshot.home.cache, "index", snapshot.key, build)
        self._lock = threading.Lock()
        self.columns = DocumentColumns(**self._read_json(files.COLUMNS_FILE))
        kinds = self.columns.kinds
        self._removed = {document for document, kind in enumerate(kinds) if not kind}
        self.entry_count = len(kinds) - len(self._removed)
        # The documents of rulings, notes and all else that is attached to a rule.
        self.items = {document for document, kind in enumerate(kinds) if kind in ATTACHED_KINDS}
        # Those of them that are a Q&A or an erratum, and were not withdrawn.
        self.rulings = {
            item
            for item in self.items
            if kinds[item] in files.RULING_KINDS and not self.has_flag(item, Flag.OBSOLETE)
        }
        self.thesaurus = Thesaurus(**self._read_json(files.THESAURUS_FILE))
        word_classes = WordClasses(**self._read_json(files.WORD_CLASSES_FILE))
        self.game_terms = frozenset(word_classes.game_terms)
        self.special_terms = frozenset(word_classes.special_terms)
        with self._reading_files():
            self._reader = PostingsReader(self._folder / files.WHOOSH_FOLDER)
        self.postings = lru_cache(maxsize=_CACHED_TERMS)(self._read_postings)

    def close(self) -> None:
        """Close the index's files."""
        self._reader.close()

    @contextmanager
    def _reading_files(self) -> Iterator[None]:
        """Let one thread read at a time, and take any failure for damage."""
        try:
            with self._lock:
                yield
        # Damaged files make whoosh fail in every way that unpacking and unpickling can.
        except Exception as error:
            raise DamagedCacheError(self._folder) from error

    def _read_json(self, name: str) -> Any:
        with self._reading_files():
            return json.loads((self._folder / name).read_bytes())

    def _read_postings(self, term: str) -> Postings:
        with self._reading_files():
            return self._reader.postings(term, self._removed)

    def terms(self) -> list[str]:
        """Every term, in order. One that only removed entries had has empty postings."""
        with self._reading_files():
            return self._reader.terms()

    def has_term(self, term: str) -> bool:
        """Whether any entry has a term in its own text."""
        return bool(self.postings(term).documents)

    def has_flag(self, document: int, flag: int) -> bool:
        """Whether a document has one of the bits of `Flag`."""
        return bool(self.columns.flags[document] & flag)

    def is_play_aid(self, document: int) -> bool:
        """Whether a document is a checklist or a chart."""
        return self.columns.kinds[document] in files.PLAY_AID_KINDS

    @cached_property
    def documents_by_id(self) -> dict[str, int]:
        """The document of each entry."""
        ids = self.columns.ids
        return {entry_id: document for document, entry_id in enumerate(ids) if entry_id}

    @cached_property
    def rows_by_stem(self) -> dict[str, list[RowAddress]]:
        """For each stem, the table rows that have it in their name."""
        stored = self._read_json(files.ROW_NAMES_FILE)
        return {stem: list(map(RowAddress._make, rows)) for stem, rows in stored.items()}

    @cached_property
    def spellings(self) -> list[str]:
        """Each word as it is spelled, in lower case. Removed entries leave theirs behind."""
        return list(self._read_json(files.SPELLINGS_FILE))

    @cached_property
    def english_filter(self) -> bytes:
        """The Bloom filter that `dictionary.is_english` reads."""
        return load_english_filter(self._snapshot.home.cache, self._snapshot.corpus_key)
