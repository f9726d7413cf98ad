"""The folders of one library, and what is open in them: its snapshot, index and calculators."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from asl_ref.library.cache import Progress
from asl_ref.library.folders import Home
from asl_ref.library.snapshot import DamagedCacheError, Snapshot
from asl_ref.library.storage import Store

if TYPE_CHECKING:
    from asl_ref.library.manifest import Source
    from asl_ref.library.transaction import Transaction
    from asl_ref.search.index import Index
    from asl_ref.tables.catalog import Catalog

_T = TypeVar("_T")
_ATTEMPTS = 3


class Workspace:
    """Opens each cache on first use, and again after a change. Threads may share one."""

    def __init__(self, corpus: Path, home: Home, progress: Progress, *, bundled_only: bool) -> None:
        self.corpus = corpus
        self.home = home
        self.progress = progress
        self.bundled_only = bundled_only
        self._lock = threading.RLock()
        self._snapshot: Snapshot | None = None
        self._index: Index | None = None
        self._catalog: Catalog | None = None

    @property
    def store(self) -> Store:
        """The user's data folder."""
        return Store(self.home.data)

    def read(self, action: Callable[[Snapshot], _T]) -> _T:
        """Run an action on the snapshot, and again if a cache under it had to be rebuilt."""
        with self._lock:
            attempts = _ATTEMPTS
            while True:
                try:
                    self._snapshot = self._snapshot or Snapshot(
                        self.corpus, self.home, self.progress, bundled_only=self.bundled_only
                    )
                    return action(self._snapshot)
                except DamagedCacheError:
                    self.close()
                    attempts -= 1
                    if not attempts:
                        raise

    def index(self, snapshot: Snapshot) -> Index:
        """The search index of the snapshot that `read` gave."""
        from asl_ref.search.index import Index

        self._index = self._index or Index(snapshot)
        return self._index

    def catalog(self, snapshot: Snapshot) -> Catalog:
        """The calculators of the snapshot that `read` gave."""
        from asl_ref.tables.catalog import catalog_of

        self._catalog = self._catalog or catalog_of(snapshot)
        return self._catalog

    @contextmanager
    def transaction(self, *, index: bool, dry_run: bool = False) -> Iterator[Transaction]:
        """A change to the sources. Its caches, and with `index` that too, are built first.

        So searches go on meanwhile, and a full disk leaves the old library, ready for use.
        """
        from asl_ref.library.transaction import open_transaction

        def build_caches(sources: Sequence[Source]) -> None:
            with closing(Snapshot(self.corpus, self.home, self.progress, sources=sources)) as new:
                if index:
                    from asl_ref.search.index import Index

                    Index(new).close()

        with open_transaction(self.store, build_caches, dry_run=dry_run) as transaction:
            yield transaction
        self.close()

    def close(self) -> None:
        """Let go of all open files."""
        with self._lock:
            for opened in (self._index, self._snapshot):
                if opened:
                    opened.close()
            self._snapshot = self._index = self._catalog = None
