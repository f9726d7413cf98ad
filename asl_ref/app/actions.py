"""What the app's pages can ask of the library. Each action takes a JSON object and gives one."""

import threading
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from asl_ref.api.library import Library, sibling_library, workspace_of
from asl_ref.app.import_job import ImportJob
from asl_ref.app.messages import Json, messages_json
from asl_ref.app.request_body import MAX_UPLOAD_BYTES
from asl_ref.citations.ids import DEFAULT_BOOK, slug
from asl_ref.errors import AslRefError, Run, advice_of
from asl_ref.importers.incoming import Importable
from asl_ref.library.backups import Backup, read_backup
from asl_ref.library.cache import no_progress
from asl_ref.library.linked import LinkedEntry
from asl_ref.publish.pack import make_pack

_T = TypeVar("_T")
# The options of `Library.prepare_import` that a page may give.
_OPTION_TYPES = {
    "book": str,
    "name": str,
    "chapter": str,
    "kind": str,
    "override": bool,
    "force": bool,
    "figures": bool,
}


class Actions:
    """The library behind one run of the app, and its one import under way.

    `changes["notes/add"]({"entry": "A7.2", "text": "Mine."})` stores a note, and gives
    `{"id": "notes/1", "entry": "A7.2", "text": "Mine."}`.
    """

    def __init__(self, library: Library) -> None:
        self._library = library
        self._lock = threading.RLock()
        self._job: ImportJob | None = None
        # Both are keyed by the address below `app/`. A query is a GET, and a change a POST.
        self.queries: Mapping[str, Callable[[], Json]] = {
            "library": self._describe_library,
            "import": self._describe_import,
            "notes": self._list_notes,
            "upload-limit": lambda: {"limit": MAX_UPLOAD_BYTES},
        }
        self.changes: Mapping[str, Callable[[Json], Json]] = {
            "import/retry": self._retry_import,
            "import/confirm": self._confirm_import,
            "import/cancel": self._cancel_import,
            "import/left-behind": self._import_left_behind,
            "sources/remove": self._remove_source,
            "sources/recover": self._recover_sources,
            "notes/add": self._add_note,
            "notes/change": self._change_note,
            "notes/delete": self._delete_note,
        }

    def start_import(
        self, files: Sequence[Importable], options: Json, *, retry_of: ImportJob | None = None
    ) -> Json:
        """Begin to read files, in place of any import that was not confirmed."""
        for option, value in options.items():
            if type(value) is not _OPTION_TYPES.get(option):
                raise AslRefError("The import was given an option that it does not have.")
        with self._lock:
            self.close()
            self._job = ImportJob(self._library, files, _with_valid_names(options), retry_of)
            return self._describe_import()

    def backup(self) -> Backup:
        """An export of the library, and what had to be left out of it."""
        backup = read_backup(workspace_of(self._library).store)
        if not backup.files:
            raise AslRefError("You have imported and noted nothing, so there is nothing to save.")
        return backup

    def pack(self, *, figures: bool) -> bytes:
        """The file for the phone."""
        with self._open_library() as library:
            return make_pack(library, figures=figures).data

    def close(self) -> None:
        """Drop an import that was not confirmed, and finish one that was."""
        with self._lock:
            if self._job:
                self._job.cancel()
            self._job = None

    def _open_library(self) -> Library:
        """The library as it is now: a terminal or a second app may have changed it."""
        return sibling_library(self._library, progress=no_progress)

    def _describe_library(self) -> Json:
        """The layout is that of `LibraryState` in site/app/library.js."""
        try:
            with self._open_library() as library:
                sources = [vars(source) for source in library.sources()]
                notices = [*library.warnings, *library.data_left_behind()]
        except AslRefError as error:
            sources = None
            notices = [error.advice]
        return {
            "folder": str(workspace_of(self._library).store.folder),
            "default_book": DEFAULT_BOOK,
            "sources": sources,
            "notices": messages_json(notices),
        }

    def _describe_import(self) -> Json:
        job = self._job
        return {"job": job.to_json() if job else None}

    def _requested_job(self, request: Json) -> ImportJob:
        # Another tab may have started another import.
        if not self._job or self._job.id != _field(request, "job", str):
            raise AslRefError("That import is over, or another has taken its place.")
        return self._job

    def _retry_import(self, request: Json) -> Json:
        with self._lock:
            job = self._requested_job(request)
            options = job.options | _field(request, "options", dict)
            return self.start_import(job.files, options, retry_of=job)

    def _confirm_import(self, request: Json) -> Json:
        with self._lock:
            self._requested_job(request).confirm()
            return self._describe_import()

    def _cancel_import(self, request: Json) -> Json:
        with self._lock:
            self._requested_job(request)
            self.close()
            return self._describe_import()

    def _import_left_behind(self, request: Json) -> Json:
        """Import the data folders that earlier Store Pythons left behind.

        The page names no path. Each of the library's notices has the remedy `import FOLDER`.
        """
        folders = []
        for notice in self._library.data_left_behind():
            for remedy in advice_of(notice).remedies:
                if isinstance(remedy, Run):
                    folders.append(remedy.command[-1])
        return self.start_import(folders, {})

    def _remove_source(self, request: Json) -> Json:
        with self._open_library() as library:
            library.remove(_field(request, "name", str), force=request.get("force") is True)
        return {}

    def _recover_sources(self, request: Json) -> Json:
        with self._open_library() as library:
            return {"warnings": messages_json(library.recover_sources())}

    def _list_notes(self) -> Json:
        with self._open_library() as library:
            return {"notes": [_note_json(note) for note in library.notes()]}

    def _add_note(self, request: Json) -> Json:
        with self._open_library() as library:
            entry_id = _field(request, "entry", str)
            text = _field(request, "text", str)
            return _note_json(library.add_note(entry_id, text))

    def _change_note(self, request: Json) -> Json:
        with self._open_library() as library:
            note_id = _id_of_unchanged_note(library, request)
            return _note_json(library.change_note(note_id, _field(request, "text", str)))

    def _delete_note(self, request: Json) -> Json:
        with self._open_library() as library:
            return _note_json(library.delete_note(_id_of_unchanged_note(library, request)))


def _field(request: Json, name: str, kind: type[_T]) -> _T:
    value: Any = request.get(name)
    if not isinstance(value, kind):
        raise AslRefError(f"The request lacks its {name}. Reload the page, and try again.")
    return value


def _with_valid_names(options: Json) -> Json:
    """The options, with the names that a player typed in the form that the library takes.

    >>> _with_valid_names({"book": "Air Superiority", "chapter": "A"})
    {'book': 'air-superiority', 'chapter': 'A'}
    """
    valid_options = dict(options)
    for option in ("book", "name"):
        if option in options:
            # A name with no letter or digit stays as it is, for the import to refuse.
            valid_options[option] = slug(options[option]) or options[option]
    return valid_options


def _note_json(note: LinkedEntry) -> Json:
    return {"id": note.id, "entry": note.parent, "text": note.text}


def _id_of_unchanged_note(library: Library, request: Json) -> str:
    """The id of a note that still says what the page showed. Another window may have changed it."""
    note_id = _field(request, "id", str)
    shown_text = _field(request, "was", str)
    if not any(note.id == note_id and note.text == shown_text for note in library.notes()):
        raise AslRefError("This note was changed or deleted in another window. Reload the page.")
    return note_id
