"""The library: the one object through which a program reads, searches and imports."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeVar

from asl_ref.api import defining
from asl_ref.citations.ids import DEFAULT_BOOK, full_id
from asl_ref.errors import AslRefError
from asl_ref.library import lookup, trees
from asl_ref.library.cache import Progress, no_progress
from asl_ref.library.entries import BUNDLED
from asl_ref.library.folders import find_home, shipped
from asl_ref.library.snapshot import DamagedCacheError, Snapshot

if TYPE_CHECKING:
    from asl_ref.api.importing import ImportReport, SourceInfo
    from asl_ref.library.books import Definition
    from asl_ref.library.linked import LinkedEntry
    from asl_ref.linking.citations import Citation
    from asl_ref.search.index import Index
    from asl_ref.search.results import SearchResult

_T = TypeVar("_T")
_ATTEMPTS = 3


class Library:
    """The bundled books with the user's imports over them. Threads may share one.

    `home` is the folder for the user's data and the caches: by default ASL_REF_HOME, or the
    platform's own. `corpus` is a folder to read in place of the bundled one. `progress` is told
    a task's name, its steps done and its steps in all, while a cache is being built.

    The library is read on first use. It sees its own imports at once, and what other processes
    changed after `close`, which may be called at any time.
    """

    def __init__(
        self,
        home: str | os.PathLike[str] | None = None,
        *,
        corpus: str | os.PathLike[str] | None = None,
        progress: Progress = no_progress,
    ) -> None:
        self._home = find_home(home)
        self._corpus = Path(corpus) if corpus else shipped("corpus")
        self._progress = progress
        self._lock = threading.RLock()
        self._snapshot: Snapshot | None = None
        self._index: Index | None = None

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
            self._snapshot = self._index = None

    def _using(self, action: Callable[[Snapshot], _T]) -> _T:
        """Run an action on the snapshot, and again if a cache under it had to be rebuilt."""
        with self._lock:
            attempts = _ATTEMPTS
            while True:
                try:
                    if not self._snapshot:
                        self._snapshot = Snapshot(self._corpus, self._home, self._progress)
                    return action(self._snapshot)
                except DamagedCacheError:
                    self.close()
                    if not (attempts := attempts - 1):
                        raise

    def _index_of(self, snapshot: Snapshot) -> Index:
        from asl_ref.search.index import Index

        self._index = self._index or Index(snapshot)
        return self._index

    @property
    def warnings(self) -> tuple[str, ...]:
        """What had to be left out of the library, such as a damaged source."""
        return self._using(lambda snapshot: snapshot.warnings)

    def get(self, id: str) -> LinkedEntry:
        """The entry with an id, in any letter case. `NotFoundError` suggests the nearest."""
        return self._using(lambda snapshot: lookup.find(snapshot, id))

    def read(self, id: str) -> list[LinkedEntry]:
        """One entry; or, for a section or a range such as `A7.35-.353`, all that it holds."""
        return self._using(lambda snapshot: lookup.passage(snapshot, id))

    def entries(self, *, book: str | None = None, source: str | None = None) -> list[LinkedEntry]:
        """All entries in the books' order, or those of one book, or those that a source holds."""

        def select(snapshot: Snapshot) -> list[LinkedEntry]:
            name = None if book is None else snapshot.book(book).name
            found = [entry for entry in snapshot if name in (None, entry.book)]
            if source is None or source == BUNDLED:
                return [entry for entry in found if source in (None, entry.origin)]
            from asl_ref.api.importing import find_source

            stored = find_source(snapshot.store, source)
            held = {full_id(stored.book, entry.id) for entry in snapshot.store.entries(stored)}
            return [entry for entry in found if entry.id in held]

        return self._using(select)

    def tree(
        self, id: str, *, relation: trees.Relation | None = None, depth: int = 2
    ) -> trees.Tree:
        """The tree of what an entry `cites`, is `cited_by`, or has as `sub_rules`.

        With no relation it is the first of cites, sub_rules and cited_by that is not empty.
        """
        if relation not in (None, "cites", "cited_by", "sub_rules"):
            raise AslRefError(
                f"There is no relation {relation!r}. Use cites, cited_by or sub_rules."
            )
        return self._using(lambda now: trees.grow(now, lookup.find(now, id), relation, depth))

    def search(
        self,
        query: str,
        *,
        exact: bool = False,
        book: str | None = None,
        chapter: str | None = None,
        kind: str | None = None,
        limit: int | None = None,
    ) -> SearchResult:
        """The entries that hold the phrase, then those with all of its words, then with some.

        `exact` gives the phrase alone. A `limit` of 0 gives all hits; none gives the best ten, or
        all that hold the phrase if those are up to forty.
        """
        from asl_ref.search.searching import search

        if limit and limit < 0:
            raise AslRefError("The limit cannot be negative. Use 0 for all hits.")
        options = {"book": book, "chapter": chapter, "kind": kind}
        return self._using(
            lambda now: search(
                now, self._index_of(now), query, exact=exact, options=options, limit=limit
            )
        )

    def define(self, term: str) -> list[Definition]:
        """What an abbreviation or slang word stands for. `NotFoundError` suggests others."""
        return self._using(lambda snapshot: defining.define(snapshot, term))

    def citations(
        self, text: str, *, book: str = DEFAULT_BOOK, chapter: str | None = None, base_url: str = ""
    ) -> list[Citation]:
        """The citations in a text. Bare numbers count if the text stands in a `chapter`."""
        from asl_ref.linking.citations import find_citations

        outline = self._using(lambda snapshot: snapshot.outline(book))
        return find_citations(
            text, book.lower(), outline, outline.checked_chapter(chapter), base_url
        )

    def import_files(
        self,
        paths: Sequence[str | os.PathLike[str]],
        *,
        book: str = DEFAULT_BOOK,
        name: str | None = None,
        chapter: str | None = None,
        override: bool = False,
        dry_run: bool = False,
    ) -> list[ImportReport]:
        """Import the rules in text files ("-" is standard input): all of the files, or none.

        With a `name` the files are one source. `chapter` is that of the first bare numbers. An
        excerpt imported with `override` shows even over a whole printing.
        """
        from asl_ref.api.importing import import_files

        reports = import_files(
            *self._using(lambda snapshot: (snapshot.store, snapshot.bundle())),
            [paths] if isinstance(paths, str | os.PathLike) else paths,
            book=book,
            name=name,
            chapter=chapter,
            override=override,
            dry_run=dry_run,
        )
        if not dry_run:
            self.close()
            self._using(self._index_of)
        return reports

    def sources(self) -> list[SourceInfo]:
        """The user's sources, oldest first."""
        from asl_ref.api.importing import list_sources

        return self._using(lambda snapshot: list_sources(snapshot.store, snapshot.bundle()))

    def remove(self, name: str) -> None:
        """Remove a source, which brings back what it hid."""
        from asl_ref.api.importing import remove_source
        from asl_ref.library.storage import Store

        remove_source(Store(self._home.data), name)
        self.close()
