"""One import from the page: it is read in a thread, previewed, and then confirmed or cancelled.

Its state goes from "reading" to "ready", and on confirmation from "saving" to "done". An error in
either step makes it "failed". The page asks for that state several times a second.
"""

import secrets
import threading
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, Literal

from asl_ref.api.importing import PendingImport
from asl_ref.api.library import Library, sibling_library
from asl_ref.app.messages import Json, message_json, messages_json
from asl_ref.citations.ids import DEFAULT_BOOK
from asl_ref.errors import Advice, AslRefError
from asl_ref.importers.incoming import Importable, NamedBytes
from asl_ref.importers.reports import ImportReport

JobState = Literal["reading", "ready", "saving", "done", "failed"]
# A report shows the text of this many doubtful rules, and this many characters of each.
_MAX_DOUBTFUL_TEXTS = 200
_MAX_TEXT_LENGTH = 4000
_UNEXPECTED = "The import met a fault in asl-ref itself. Its details are in the app's window."


class _Cancelled(BaseException):
    """Ends the reading. It is no `Exception`, which a reader may take for a damaged page."""


class ImportJob:
    """Starts reading at once. The library changes only on `confirm`."""

    def __init__(
        self,
        library: Library,
        files: Sequence[Importable],
        options: Mapping[str, Any],
        retry_of: "ImportJob | None" = None,
    ) -> None:
        self.id = secrets.token_hex(8)
        self.files = files
        self.options = dict(options)
        self.state: JobState = "reading"
        self._names = [_file_name(file) for file in files]
        self._library = sibling_library(library, progress=self._record_progress)
        self._progress: Json | None = None
        self._is_cancelled = False
        self._pending: PendingImport | None = None
        self._reports: list[Json] = []
        self._error: Advice | None = None
        self._retry_of = retry_of
        self._run_in_thread(self._read, next_state="ready")

    def confirm(self) -> None:
        """Start to save what was read as sources of the library."""
        if self.state != "ready":
            raise AslRefError("This import is not waiting to be confirmed.")
        self.state = "saving"
        self._retry_of = None
        self._run_in_thread(self._save, next_state="done")

    def cancel(self) -> None:
        """Stop the reading. An import that is being saved is waited for."""
        if self.state == "saving":
            self._thread.join()
        self._is_cancelled = True

    def to_json(self) -> Json:
        """The job in the layout of `ImportJob` in site/app/importing.js."""
        return {
            "id": self.id,
            "state": self.state,
            "names": self._names,
            "progress": self._progress,
            "reports": self._reports,
            "error": message_json(self._error) if self._error else None,
        }

    def _run_in_thread(self, step: Callable[[], None], *, next_state: JobState) -> None:
        def run() -> None:
            try:
                with self._library:
                    step()
            except _Cancelled:
                return
            except AslRefError as error:
                self._fail(error)
            except Exception:
                traceback.print_exc()
                self._error = Advice(_UNEXPECTED)
            self.state = "failed" if self._error else next_state

        self._progress = None
        self._thread = threading.Thread(target=run, daemon=True)
        self._thread.start()

    def _fail(self, error: AslRefError) -> None:
        earlier = self._retry_of
        if earlier and earlier._error and not error.remedies:
            # The remedy led nowhere, as when its value was mistyped. It is undone, and the same
            # remedies are offered again.
            self.options = earlier.options
            self._error = Advice(error.cause, earlier._error.remedies)
        else:
            self._error = error.advice

    def _read(self) -> None:
        pending = self._library.prepare_import(self.files, **self.options)
        self._pending = pending
        self._reports = [_report_json(report, pending) for report in pending.preview()]

    def _save(self) -> None:
        assert self._pending
        self._reports = [_report_json(report, self._pending) for report in self._pending.commit()]
        # The files may be large, and are no longer needed.
        self._pending = None
        self.files = []

    def _record_progress(self, task: str, done: int, total: int) -> None:
        if self._is_cancelled:
            raise _Cancelled
        self._progress = {"task": task, "done": done, "total": total} if done < total else None


def _file_name(file: Importable) -> str:
    return file.name if isinstance(file, NamedBytes) else Path(file).name


def _report_json(report: ImportReport, pending: PendingImport) -> Json:
    """The keys of `import --json`, but with warnings as messages, and each doubtful rule's text."""
    texts: dict[str, str] = {}
    for doubt in report.doubts:
        if doubt.id and doubt.id not in texts and len(texts) < _MAX_DOUBTFUL_TEXTS:
            texts[doubt.id] = pending.text(doubt.id)[:_MAX_TEXT_LENGTH]
    return {
        **asdict(report),
        "is_default_book": report.book == DEFAULT_BOOK,
        "warnings": messages_json(report.warnings),
        "texts": texts,
    }
