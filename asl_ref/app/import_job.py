"""One import from the page: it is read in a thread, previewed, and then confirmed or cancelled."""

import secrets
import threading
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, Literal

from asl_ref.api.importing import PendingImport
from asl_ref.api.library import Library, sibling_library
from asl_ref.app.messages import Json, message_json
from asl_ref.errors import AslRefError
from asl_ref.importers.incoming import Importable, NamedBytes
from asl_ref.importers.reports import ImportReport

State = Literal["reading", "ready", "saving", "done", "failed"]
# So many doubtful rules come with their text, and so much of it.
_MOST_TEXTS, _TEXT_SIZE = 200, 4000
_UNEXPECTED = "The import met a fault in asl-ref itself. Its details are in the app's window."


class _Cancelled(BaseException):
    """Ends the reading. It is no `Exception`, which a reader may take for a damaged page."""


class ImportJob:
    """Starts reading at once. The library changes only on `confirm`."""

    def __init__(
        self, library: Library, files: Sequence[Importable], options: Mapping[str, Any]
    ) -> None:
        self.id, self.files, self.options = secrets.token_hex(8), files, dict(options)
        self.state: State = "reading"
        self._names = [x.name if isinstance(x, NamedBytes) else Path(x).name for x in files]
        self._library = sibling_library(library, progress=self._show_progress)
        self._progress: Json | None = None
        self._is_cancelled = False
        self._pending: PendingImport | None = None
        self._reports: list[Json] = []
        self._error: Json | None = None
        self._start(self._read, "ready")

    def confirm(self) -> None:
        """Make the files sources."""
        if self.state != "ready":
            raise AslRefError("This import is not waiting to be confirmed.")
        self.state = "saving"
        self._start(self._save, "done")

    def cancel(self) -> None:
        """Stop the reading. An import that is being saved is waited for."""
        if self.state == "saving":
            self._thread.join()
        self._is_cancelled = True

    def to_json(self) -> Json:
        """What the page shows of it."""
        return {
            "id": self.id,
            "state": self.state,
            "names": self._names,
            "progress": self._progress,
            "reports": self._reports,
            "error": self._error,
        }

    def _start(self, work: Callable[[], None], then: State) -> None:
        def run() -> None:
            try:
                with self._library:
                    work()
            except _Cancelled:
                return
            except AslRefError as error:
                self._error = message_json(error.advice)
            except Exception:
                traceback.print_exc()
                self._error = message_json(_UNEXPECTED)
            self.state = "failed" if self._error else then

        self._progress = None
        self._thread = threading.Thread(target=run, daemon=True)
        self._thread.start()

    def _read(self) -> None:
        self._pending = pending = self._library.prepare_import(self.files, **self.options)
        self._reports = [_report_json(report, pending) for report in pending.preview()]

    def _save(self) -> None:
        assert self._pending
        self._reports = [_report_json(report, self._pending) for report in self._pending.commit()]
        self._pending, self.files = None, []

    def _show_progress(self, task: str, done: int, total: int) -> None:
        if self._is_cancelled:
            raise _Cancelled
        self._progress = {"task": task, "done": done, "total": total} if done < total else None


def _report_json(report: ImportReport, pending: PendingImport) -> Json:
    """The keys of `import --json`, but with warnings as messages, and each doubtful rule's text."""
    doubted = list(dict.fromkeys(doubt.id for doubt in report.doubts if doubt.id))[:_MOST_TEXTS]
    return {
        **asdict(report),
        "warnings": list(map(message_json, report.warnings)),
        "texts": {each: pending.text(each)[:_TEXT_SIZE] for each in doubted},
    }
