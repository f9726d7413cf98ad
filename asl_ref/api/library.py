"""The library: the one object through which a program reads, searches and imports."""

from __future__ import annotations

from typing import TYPE_CHECKING, get_args

from asl_ref.api import defining
from asl_ref.api.links import LinkMethods
from asl_ref.api.sources import SourceMethods
from asl_ref.api.tables import TableMethods
from asl_ref.errors import AslRefError, either
from asl_ref.library import lookup, trees
from asl_ref.library.entries import BUNDLED
from asl_ref.library.snapshot import Snapshot

if TYPE_CHECKING:
    from pathlib import Path

    from asl_ref.library.books import Definition
    from asl_ref.library.entries import Figure
    from asl_ref.library.linked import LinkedEntry
    from asl_ref.search.results import SearchResult


class Library(SourceMethods, TableMethods, LinkMethods):
    """The bundled books with the user's imports over them. Threads may share one.

    `home` is the folder for the user's data and the caches: by default ASL_REF_HOME, or the
    platform's own. `corpus` is a folder to read in place of the bundled one. With
    `bundled_only` it shows nothing that the user imported or noted. `progress` is told
    a task's name, its steps done and its steps in all, while a cache is being built.

    The library is read on first use. It sees its own imports at once, and what other processes
    changed after `close`, which may be called at any time.
    """

    def get(self, id: str) -> LinkedEntry:
        """The entry with an id, in any letter case. `NotFoundError` suggests the nearest."""
        return self._using(lambda snapshot: lookup.find(snapshot, id))

    def read(self, id: str) -> list[LinkedEntry]:
        """One entry; or, for a section or a range such as `A7.35-.353`, all that it holds."""
        return self._using(lambda snapshot: lookup.passage(snapshot, id))

    def figure_path(self, figure: Figure) -> Path:
        """The file that holds the picture of one of an entry's `figures`."""
        return self._using(lambda snapshot: snapshot.store.picture_path(figure.picture))

    def entries(self, *, book: str | None = None, source: str | None = None) -> list[LinkedEntry]:
        """All entries in the books' order, or those of one book, or those that a source holds."""

        def select(snapshot: Snapshot) -> list[LinkedEntry]:
            name = None if book is None else snapshot.book(book).name
            found = [entry for entry in snapshot if name in (None, entry.book)]
            if source is None or source == BUNDLED:
                return [entry for entry in found if source in (None, entry.origin)]
            from asl_ref.api.stored import held_ids

            held = held_ids(snapshot, source)
            return [entry for entry in found if entry.id in held]

        return self._using(select)

    def tree(
        self,
        id: str,
        *,
        relation: trees.Relation | None = None,
        depth: int | None = None,
        fit: bool = False,
    ) -> trees.Tree:
        """The tree of what an entry `cites`, is `cited_by` or `changed_by`, or has as `sub_rules`.

        `used_in` lists the rules that use the terms it defines. Each node says `why` it is there.
        With no relation it is the first of cites, sub_rules and cited_by that is not empty. The
        depth is 2 by default. With `fit` the tree is for a person to read: a flood is cut to one
        level unless a depth is given, an empty tree gives way to another, and `notes` says so.
        """
        if relation not in (None, *(known := get_args(trees.Relation))):
            raise AslRefError(f"There is no relation {relation!r}. Use {either(known)}.")
        if fit:
            return self._using(lambda now: trees.fit(now, lookup.find(now, id), relation, depth))
        levels = trees.DEFAULT_DEPTH if depth is None else depth
        return self._using(lambda now: trees.grow(now, lookup.find(now, id), relation, levels))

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
        """Answer a question in prose, or key words: for those, entries with the phrase come first.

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
