"""What the site's builder reads of a library, beyond its public methods."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from asl_ref.api.defining import vocabulary
from asl_ref.api.library import Library
from asl_ref.citations.outline import Outline
from asl_ref.library.books import Book, Definition
from asl_ref.library.cache import Progress
from asl_ref.library.linked import LinkedEntry
from asl_ref.library.snapshot import Snapshot
from asl_ref.library.storage import Store
from asl_ref.search.export import export
from asl_ref.tables.catalog import Catalog


@dataclass(frozen=True)
class Contents:
    """A whole library, in memory."""

    books: Mapping[str, Book]
    outlines: Mapping[str, Outline]
    # By id, in the books' order.
    entries: Mapping[str, LinkedEntry]
    vocabulary: list[Definition]
    # The names of the user's sources, notes included.
    sources: tuple[str, ...]
    # For each source that was read from one PDF file which is still there, that file.
    pdfs: Mapping[str, Path]
    catalog: Catalog
    # Gives the search index as data, which takes longer than all the rest.
    search: Callable[[], Mapping[str, Any]]
    # It changes whenever anything above does, but for `pdfs`.
    key: str


def contents(library: Library) -> Contents:
    """Read all of a library, which must stay open while this is in use."""
    return library._using(lambda snapshot: _read(library, snapshot))


def twin(library: Library, *, bundled_only: bool, progress: Progress | None = None) -> Library:
    """Another library on the same corpus and home, which opens and closes by itself."""
    other = Library(
        corpus=library._corpus, bundled_only=bundled_only, progress=progress or library._progress
    )
    other._home = library._home
    return other


def bundled_twin(library: Library) -> Library:
    """The same corpus and home, without anything that the user imported or noted."""
    return twin(library, bundled_only=True)


def data_store(library: Library) -> Store:
    """The user's data folder."""
    return Store(library._home.data)


def cache_folder(library: Library) -> Path:
    """Where the library keeps what can be made again."""
    return library._home.cache


def _read(library: Library, snapshot: Snapshot) -> Contents:
    entries, terms = list(snapshot), vocabulary(snapshot)
    spelled = [f"{each.term} {each.expansion}" for each in terms]
    pdfs = {}
    for source in snapshot.sources:
        paths = list(filter(None, map(snapshot.store.original_path, source.origins)))
        if len(paths) == 1:
            pdfs[source.name] = paths[0]
    return Contents(
        books=snapshot.books,
        outlines={name: snapshot.outline(name) for name in snapshot.books},
        entries={entry.id: entry for entry in entries},
        vocabulary=terms,
        sources=tuple(source.name for source in snapshot.sources),
        pdfs=pdfs,
        catalog=library._catalog_of(snapshot),
        search=lambda: library._using(lambda now: export(library._index_of(now), entries, spelled)),
        key=snapshot.key,
    )
