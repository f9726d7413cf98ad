"""The whole library at one moment, read an entry at a time from its caches.

The rules are in one cache, and errata, Q&A and notes in a second, so that a note costs the same
however large the books are.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from asl_ref.citations.outline import Outline
from asl_ref.errors import AslRefError, either
from asl_ref.library import cache
from asl_ref.library.books import Book
from asl_ref.library.cache import Progress
from asl_ref.library.database import ITEM, PLAIN, RUNNABLE, DamagedCacheError, Database
from asl_ref.library.entries import ATTACHED_KINDS
from asl_ref.library.folders import PACKAGE, Home
from asl_ref.library.linked import LinkedEntry
from asl_ref.library.manifest import Source
from asl_ref.library.storage import Store

if TYPE_CHECKING:
    from asl_ref.library.compiler import Bundle
    from asl_ref.library.layers import Layer

__all__ = ["DamagedCacheError", "Snapshot"]


class Snapshot:
    """The library as it was when this was opened. Threads may share it.

    With `sources` it is the library as it will be once those are committed.
    """

    def __init__(
        self,
        corpus: Path,
        home: Home,
        progress: Progress,
        *,
        bundled_only: bool = False,
        sources: Sequence[Source] | None = None,
    ) -> None:
        self.home, self.progress, self._corpus = home, progress, corpus
        self.store = Store(home.data)
        # Another version of the code may read or rank the same files differently.
        code_key = cache.stamp(sys.version_info[:2], cache.folder_state(PACKAGE))
        self.corpus_key = cache.stamp(code_key, cache.folder_state(corpus))
        self._committed = [] if bundled_only else self.store.sources()
        self.sources = list(self._committed if sources is None else sources)
        self._rules = [source for source in self.sources if source.kind == "rules"]
        self._rulings = [source for source in self.sources if source.kind != "rules"]
        # It stays the same while only errata, Q&A and notes change.
        self.rules_key = self._stamp(self.corpus_key, self._rules)
        self.key = self._stamp(self.rules_key, self._rulings)
        folder = cache.cached(home.cache, "library", self.rules_key, self._build_rules)
        self._parts = [Database(folder)]
        try:
            if self._rulings:
                folder = cache.cached(home.cache, "rulings", self.key, self._build_rulings)
                self._parts.append(Database(folder))
        except BaseException:
            self.close()
            raise

    def _stamp(self, key: str, sources: Sequence[Source]) -> str:
        return cache.stamp(key, sources, list(map(self.store.state, sources)))

    def close(self) -> None:
        """Let go of the caches' files."""
        for part in self._parts:
            part.close()

    def bundle(self) -> "Bundle":
        """The corpus without the user's sources."""
        from asl_ref.library.compiler import load_bundle

        return load_bundle(self._corpus, self.home.cache, self.corpus_key, self.progress)

    def _build_rules(self, folder: Path, previous: Path | None) -> None:
        from asl_ref.library.compiler import compile_rules

        compile_rules(folder, self.bundle(), *self._load(self._rules, folder))

    def _build_rulings(self, folder: Path, previous: Path | None) -> None:
        from asl_ref.library.compiler import compile_rulings

        compile_rulings(folder, self._parts[0], *self._load(self._rulings, folder))

    def _load(self, sources: Sequence[Source], folder: Path) -> tuple[list["Layer"], list[str]]:
        from asl_ref.library.compiler import load_layers

        layers, warnings = load_layers(self.store, sources)
        # A file may be gone because another command has just removed or replaced its source.
        if warnings and self.store.sources() != self._committed:
            raise DamagedCacheError(folder)
        return layers, warnings

    @cached_property
    def warnings(self) -> tuple[str, ...]:
        """What had to be left out: a damaged source, a malformed entry."""
        return tuple(warning for part in self._parts for warning in part.fact("warnings"))

    @cached_property
    def books(self) -> dict[str, Book]:
        """The books by name, `asl` first."""
        return {name: book for part in self._parts for name, book in part.books.items()}

    def book(self, name: str) -> Book:
        """The book of that name, in any letter case."""
        if name.lower() not in self.books:
            raise AslRefError(f"There is no book {name!r}. Use {either(list(self.books))}.")
        return self.books[name.lower()]

    def outline(self, name: str) -> Outline:
        """The ids of a book. Attached items are none of them."""
        name = self.book(name).name
        return next(part for part in self._parts if name in part.books).outline(name)

    def get(self, entry_id: str) -> LinkedEntry | None:
        """The entry with exactly this id."""
        for part in self._parts:
            if entry := part.get(entry_id):
                return _with_attached(entry, self.attached(entry_id))
        return None

    def __getitem__(self, entry_id: str) -> LinkedEntry:
        entry = self.get(entry_id)
        if entry is None:
            raise KeyError(entry_id)
        return entry

    def __iter__(self) -> Iterator[LinkedEntry]:
        """Every book's entries in its order, and then the attached items."""
        attached = self._attached(None)
        for entry in self._parts[0].entries(PLAIN, RUNNABLE):
            yield _with_attached(entry, attached.get(entry.id, ()))
        yield from self.items()

    def items(self) -> Iterator[LinkedEntry]:
        """The attached items, source by source."""
        return (item for part in self._parts for item in part.entries(ITEM))

    def with_snippets(self) -> list[LinkedEntry]:
        """The entries that hold a snippet, in their order."""
        return list(self._with_snippets)

    @cached_property
    def _with_snippets(self) -> list[LinkedEntry]:
        entries = self._parts[0].entries(RUNNABLE)
        return [_with_attached(entry, self.attached(entry.id)) for entry in entries]

    def attached(self, entry_id: str) -> tuple[str, ...]:
        """The items on an id, whether or not the library has it: errata first, obsolete last."""
        return tuple(self._attached(entry_id).get(entry_id, ())) if self.sources else ()

    def count_attached(self, entry_id: str) -> Counter[str]:
        """How many items of each kind are on an id, the obsolete aside."""
        rows = (row for part in self._parts for row in part.attached(entry_id))
        kinds = dict(enumerate(ATTACHED_KINDS))
        return Counter(kinds[rank] for _, rank, _ in rows if rank in kinds)

    def _attached(self, entry_id: str | None) -> dict[str, list[str]]:
        rows = [row for part in self._parts for row in part.attached(entry_id)]
        found = defaultdict(list)
        for target, _, item in sorted(rows, key=lambda row: row[1]):
            found[target].append(item)
        return found

    def cited_by(self, entry_id: str) -> tuple[str, ...]:
        """What cites an id, whether or not the library has it."""
        entry = self.get(entry_id)
        return entry.cited_by if entry else self._parts[0].citing_unknown(entry_id)


def _with_attached(entry: LinkedEntry, attached: Sequence[str]) -> LinkedEntry:
    return replace(entry, attached=tuple(attached)) if attached else entry
