"""What the site's builder reads of a library, beyond its public methods."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from asl_ref.api.library import Library, workspace_of
from asl_ref.api.workspace import Workspace
from asl_ref.citations.outline import Outline
from asl_ref.library.books import Book, Definition
from asl_ref.library.linked import LinkedEntry
from asl_ref.library.snapshot import Snapshot
from asl_ref.library.vocabulary import vocabulary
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
    workspace = workspace_of(library)
    return workspace.read(lambda snapshot: _read(workspace, snapshot))


def _read(workspace: Workspace, snapshot: Snapshot) -> Contents:
    entries, terms = list(snapshot), vocabulary(snapshot)
    spelled = [f"{definition.term} {definition.expansion}" for definition in terms]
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
        catalog=workspace.catalog(snapshot),
        search=lambda: workspace.read(
            lambda snapshot: export(workspace.index(snapshot), entries, spelled)
        ),
        key=snapshot.key,
    )
