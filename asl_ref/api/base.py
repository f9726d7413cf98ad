"""What every family of `Library`'s methods shares: the open snapshot, its index and its tables."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeVar

from asl_ref.library.cache import Progress, no_progress
from asl_ref.library.folders import find_home, shipped
from asl_ref.library.snapshot import DamagedCacheError, Snapshot

if TYPE_CHECKING:
    from asl_ref.search.index import Index
    from asl_ref.tables.catalog import Catalog

_T = TypeVar("_T")
_ATTEMPTS = 3


class LibraryBase:
    """Opens the library on first use, and again after a change."""

    def __init__(
        self,
        home: str | os.PathLike[str] | None = None,
        *,
        corpus: str | os.PathLike[str] | None = None,
        bundled_only: bool = False,
        progress: Progress = no_progress,
    ) -> None:
        self._home = find_home(home)
        self._corpus = Path(corpus) if corpus else shipped("corpus")
        self._bundled_only = bundled_only
        self._progress = progress
        self._lock = threading.RLock()
        self._snapshot: Snapshot | None = None
        self._index: Index | None = None
        self._catalog: Catalog | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of all open files."""
        with self._lock:
            for opened in (self._index, self._snapshot):
                if opened:
                    opened.close()
            self._snapshot = self._index = self._catalog = None

    def _using(self, action: Callable[[Snapshot], _T]) -> _T:
        """Run an action on the snapshot, and again if a cache under it had to be rebuilt."""
        with self._lock:
            attempts = _ATTEMPTS
            while True:
                try:
                    if not self._snapshot:
                        self._snapshot = Snapshot(
                            self._corpus,
                            self._home,
                            self._progress,
                            bundled_only=self._bundled_only,
                        )
                    return action(self._snapshot)
                except DamagedCacheError:
                    self.close()
                    if not (attempts := attempts - 1):
                        raise

    def _index_of(self, snapshot: Snapshot) -> Index:
        from asl_ref.search.index import Index

        self._index = self._index or Index(snapshot)
        return self._index

    def _catalog_of(self, snapshot: Snapshot) -> Catalog:
        from asl_ref.tables.catalog import catalog_of

        self._catalog = self._catalog or catalog_of(snapshot)
        return self._catalog

    @property
    def warnings(self) -> tuple[str, ...]:
        """What had to be left out of the library, such as a damaged source."""
        return self._using(lambda snapshot: snapshot.warnings)
