"""The methods of `Library` for the user's own data."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Any

from asl_ref.api.base import LibraryBase
from asl_ref.citations.ids import DEFAULT_BOOK
from asl_ref.errors import AslRefError
from asl_ref.library import lookup
from asl_ref.library.entries import Entry, plain_text
from asl_ref.library.snapshot import Snapshot
from asl_ref.library.storage import Store

if TYPE_CHECKING:
    from asl_ref.api.exporting import ExportReport
    from asl_ref.api.importing import Importable
    from asl_ref.api.stored import PdfPage, SourceInfo
    from asl_ref.importers.reports import ImportReport
    from asl_ref.library.draft import Draft
    from asl_ref.library.linked import LinkedEntry
    from asl_ref.library.manifest import Source, SourceKind


class PendingImport:
    """Files that have been read. The library is as it was until `commit`."""

    def __init__(
        self, apply: Callable[[bool], list[ImportReport]], entries: Mapping[str, Entry]
    ) -> None:
        self._apply, self._entries = apply, entries

    def text(self, id: str) -> str:
        """The text of a rule as it was read, or "" if the files hold no such rule."""
        return plain_text(self._entries[id].blocks) if id in self._entries else ""

    def preview(self) -> list[ImportReport]:
        """What a commit would do now."""
        return self._apply(True)

    def commit(self) -> list[ImportReport]:
        """Make the files sources: all of them, or none."""
        return self._apply(False)


class SourceMethods(LibraryBase):
    """Import, list, remove and export sources, and keep notes."""

    def import_files(
        self,
        paths: Sequence[Importable],
        *,
        book: str = DEFAULT_BOOK,
        name: str | None = None,
        chapter: str | None = None,
        kind: SourceKind | None = None,
        override: bool = False,
        force: bool = False,
        figures: bool = True,
        dry_run: bool = False,
    ) -> list[ImportReport]:
        """Import rules, rulings or an export: all of the files, or none.

        A file is a path, "-" for standard input, or `NamedBytes`. With a `name` the files are one
        source. `chapter` is that of the first bare numbers. `kind` is "rules", "qa", "errata" or
        "notes"; by default the content tells. An excerpt imported with `override` shows even over
        a whole printing. Only `force` imports rules whose titles are mostly not the book's, or
        drops what the source of that `name` held. Without `figures` a PDF's pictures are left out.
        """
        pending = self.prepare_import(
            paths,
            book=book,
            name=name,
            chapter=chapter,
            kind=kind,
            override=override,
            force=force,
            figures=figures,
        )
        return pending.preview() if dry_run else pending.commit()

    def prepare_import(self, files: Sequence[Importable], **how: Any) -> PendingImport:
        """Read files as `import_files` does, with its options, and leave the commit for later."""
        from asl_ref.api import importing

        options = importing.Options(**how).checked()
        if isinstance(files, str | os.PathLike | importing.NamedBytes):
            files = [files]
        # Standard input can be read only once, so the reading is not left to `_using` to repeat.
        bundle, outline = self._using(lambda now: importing.guides(now, options.book))
        read = importing.read_files(files, options, bundle, outline, self._progress)

        def apply(dry_run: bool) -> list[ImportReport]:
            with self._changing(index=True, dry_run=dry_run) as draft:
                reports = [report for each in read for report in importing.add(draft, bundle, each)]
            if not dry_run:
                importing.mark_restored_folders(read, self._home)
            return reports

        return PendingImport(apply, importing.rules_read(read))

    def sources(self) -> list[SourceInfo]:
        """The user's sources, oldest first."""
        from asl_ref.api.stored import list_sources
        from asl_ref.library.draft import Draft

        store, bundle = Store(self._home.data), self._using(Snapshot.bundle)
        return store.read_consistently(lambda sources: list_sources(Draft(store, sources), bundle))

    def recover_sources(self) -> list[str]:
        """Make the list of sources again if it is lost, and say what had to be guessed."""
        from asl_ref.library.recovery import recover

        self.close()
        return recover(Store(self._home.data))

    def data_left_behind(self) -> Sequence[str]:
        """Notices of data that an earlier release left in a folder of the Store's Python."""
        from asl_ref.api.stored import data_left_behind

        return data_left_behind(self._home)

    def remove(self, name: str, *, force: bool = False) -> None:
        """Remove a source, which brings back what it hid. Only `force` removes typed notes."""
        from asl_ref.api.stored import remove_source

        remove_source(Store(self._home.data), name, force=force)
        self.close()

    def export(self, path: str | os.PathLike[str], *, force: bool = False) -> ExportReport:
        """Write every source, note and picture to one file, which `import_files` restores.

        Only `force` replaces an earlier export that holds something which the library lacks.
        """
        from asl_ref.api.exporting import export

        return export(Store(self._home.data), path, force=force)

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

    def change_note(self, id: str, text: str) -> LinkedEntry:
        """Give the note with an id such as `notes/3` another text."""
        from asl_ref.api import notes

        note = self._using(lambda now: notes.find_note(now, id))
        rule = note.parent or next(iter(note.cites), id)
        _, new = self._using(lambda now: notes.written_note(now, rule, text))
        with self._changing(index=False) as draft:
            notes.change_note(draft, note, new)
        return self._using(lambda now: notes.find_note(now, note.id))

    def delete_note(self, id: str) -> LinkedEntry:
        """Delete the note with an id such as `notes/3`, and give what it was."""
        from asl_ref.api import notes

        note = self._using(lambda now: notes.find_note(now, id))
        with self._changing(index=False) as draft:
            notes.delete_note(draft, note)
        return note

    def picture(self, name: str) -> bytes | None:
        """The picture that a `Figure` names, or None if it is missing or damaged."""
        return None if self._bundled_only else Store(self._home.data).picture(name)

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
