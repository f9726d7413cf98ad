"""The methods of `Library` for the user's own data."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

from asl_ref.api.base import LibraryBase
from asl_ref.citations.ids import DEFAULT_BOOK
from asl_ref.errors import AslRefError
from asl_ref.library import lookup
from asl_ref.library.snapshot import Snapshot
from asl_ref.library.storage import Store

if TYPE_CHECKING:
    from asl_ref.api.exporting import ExportReport
    from asl_ref.api.reports import ImportReport
    from asl_ref.api.stored import PdfPage, SourceInfo
    from asl_ref.library.draft import Draft
    from asl_ref.library.linked import LinkedEntry
    from asl_ref.library.manifest import Source, SourceKind


class SourceMethods(LibraryBase):
    """Import, list, remove and export sources, and keep notes."""

    def import_files(
        self,
        paths: Sequence[str | os.PathLike[str]],
        *,
        book: str = DEFAULT_BOOK,
        name: str | None = None,
        chapter: str | None = None,
        kind: SourceKind | None = None,
        override: bool = False,
        force: bool = False,
        dry_run: bool = False,
    ) -> list[ImportReport]:
        """Import rules, rulings or an export ("-" is standard input): all of the files, or none.

        With a `name` the files are one source. `chapter` is that of the first bare numbers. `kind`
        is "rules", "qa", "errata" or "notes"; by default the content tells. An excerpt imported
        with `override` shows even over a whole printing. Only `force` imports rules whose titles
        are mostly not the book's.
        """
        from asl_ref.api import importing

        options = importing.Options(book, name, chapter, kind, override, force).checked()
        files = [paths] if isinstance(paths, str | os.PathLike) else paths
        # Standard input can be read only once, so the reading is not left to `_using` to repeat.
        bundle, outline = self._using(lambda now: importing.guides(now, options.book))
        read = importing.read_files(files, options, bundle, outline, self._progress)
        with self._changing(index=True, dry_run=dry_run) as draft:
            return [report for each in read for report in importing.add(draft, bundle, each)]

    def sources(self) -> list[SourceInfo]:
        """The user's sources, oldest first."""
        from asl_ref.api.stored import list_sources
        from asl_ref.library.draft import Draft

        store, bundle = Store(self._home.data), self._using(Snapshot.bundle)
        return store.read_consistently(lambda sources: list_sources(Draft(store, sources), bundle))

    def remove(self, name: str, *, force: bool = False) -> None:
        """Remove a source, which brings back what it hid. Only `force` removes typed notes."""
        from asl_ref.api.stored import remove_source

        remove_source(Store(self._home.data), name, force=force)
        self.close()

    def export(self, path: str | os.PathLike[str]) -> ExportReport:
        """Write every source and note to one file, which `import_files` restores."""
        from asl_ref.api.exporting import export

        return export(Store(self._home.data), path)

    def add_note(self, id: str, text: str) -> LinkedEntry:
        """Attach a note to an entry, and to the rules that its text cites."""
        from asl_ref.api import notes

        if self._bundled_only:
            raise AslRefError("A library that is `bundled_only` keeps no notes. Open it without.")
        book, note = self._using(lambda now: notes.written_note(now, id, text))
        with self._changing(index=False) as draft:
            note_id = notes.add_note(draft, book, note)
        return self._using(lambda now: notes.find_note(now, note_id))

    def notes(self, id: str | None = None) -> list[LinkedEntry]:
        """The user's notes: all, or those on an entry and on what stands under it."""
        from asl_ref.api.notes import notes_on

        return self._using(lambda now: notes_on(now, id))

    def delete_note(self, id: str) -> LinkedEntry:
        """Delete the note with an id such as `notes/3`, and give what it was."""
        from asl_ref.api import notes

        note = self._using(lambda now: notes.find_note(now, id))
        with self._changing(index=False) as draft:
            notes.delete_note(draft, note)
        return note

    def pdf_page(self, id: str) -> PdfPage:
        """The page of the user's own PDF that an entry, a section or a range starts on."""
        from asl_ref.api.stored import pdf_page

        return self._using(lambda now: pdf_page(now, lookup.passage(now, id)[0]))

    @contextmanager
    def _changing(self, *, index: bool, dry_run: bool = False) -> Iterator[Draft]:
        """A draft whose caches are built before it is committed.

        So searches go on meanwhile, and a full disk leaves the old library, ready for use.
        """
        from asl_ref.library.draft import changing

        def prepare(sources: Sequence[Source]) -> None:
            with closing(
                Snapshot(self._corpus, self._home, self._progress, sources=sources)
            ) as new:
                if index:
                    from asl_ref.search.index import Index

                    Index(new).close()

        with changing(Store(self._home.data), prepare, dry_run=dry_run) as draft:
            yield draft
        self.close()
