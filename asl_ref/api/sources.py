"""The methods of `Library` for the user's own data."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from asl_ref.api.base import LibraryBase
from asl_ref.citations.ids import DEFAULT_BOOK

if TYPE_CHECKING:
    from asl_ref.api.importing import ImportReport, SourceInfo


class SourceMethods(LibraryBase):
    """Import, list and remove sources."""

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
