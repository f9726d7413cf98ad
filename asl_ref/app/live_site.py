"""The site as the library now is, whichever program changed it last."""

import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from asl_ref.api.library import Library, workspace_of
from asl_ref.app.site_version import LIBRARY_PAGE, PDF_FOLDER, SiteVersion
from asl_ref.errors import AslRefError
from asl_ref.library.folders import shipped
from asl_ref.library.manifest import sha256
from asl_ref.publish.site import FIGURES, static_files

_DATA_PATH = re.compile(r"data/|api/|embed\.js\Z|objects\.inv\Z")
# The scripts of site/app/ that each page gets, in the order in which they run.
_LIBRARY_PAGE_SCRIPTS = ("client", "refresh", "dropping", "report", "importing", "library")
_OTHER_PAGE_SCRIPTS = ("client", "refresh", "dropping", "notes")
# After a change the search's files are made in the background, but the changed page comes first.
_SEARCH_FILES = ("data/catalog.js", "data/search.js")
_SEARCH_DELAY_SECONDS = 1.5


class LiveSite:
    """Gives the site's files, and starts a new `SiteVersion` whenever the library has changed."""

    def __init__(self, library: Library) -> None:
        # The path of the site's top. The server puts its secret there.
        self.base_path = "/"
        self._library = library
        self._lock = threading.Lock()
        self._version: SiteVersion | None = None
        self._search_timer: threading.Timer | None = None
        self._search_lock = threading.Lock()
        self._static_files = dict(static_files())
        for file in (shipped("site") / "app").iterdir():
            if file.suffix in (".js", ".css"):
                self._static_files[f"app/{file.name}"] = file.read_bytes()

    def file(self, path: str) -> bytes | Path | None:
        """What stands at a path such as "A11.html": its bytes, the path of a PDF, or None."""
        if path in self._static_files:
            return self._static_files[path]
        if path.startswith(FIGURES):
            return self._library.picture(path.removeprefix(FIGURES))
        with self._current_version() as version:
            if path.endswith(".html"):
                page = version.page(path)
                return self._with_app_scripts(page, path, version.key) if page else None
            if path.startswith(PDF_FOLDER):
                return version.pdf(path)
            return version.data_file(path) if _DATA_PATH.match(path) else None

    def key(self) -> str:
        """A short name for the library's state. Each page bears the one it was rendered under."""
        try:
            manifest = workspace_of(self._library).store.manifest.read_bytes()
        except OSError:
            return "empty"
        return sha256(manifest)[:16]

    def close(self) -> None:
        """Let go of the library's files."""
        with self._lock:
            self._replace_version(None)

    @contextmanager
    def _current_version(self) -> Iterator[SiteVersion]:
        """The version for the library's present state. It stays open for as long as it is used."""
        with self._lock:
            key = self.key()
            version = self._version
            if version is None or version.key != key:
                version = SiteVersion(self._library, self.base_path, key)
                self._replace_version(version)
            version.readers += 1
        try:
            yield version
        finally:
            with self._lock:
                version.readers -= 1
                if not version.readers and version is not self._version:
                    version.close()

    def _replace_version(self, version: SiteVersion | None) -> None:
        if self._search_timer:
            self._search_timer.cancel()
        if self._version and not self._version.readers:
            self._version.close()
        self._version = version
        if version:
            self._search_timer = threading.Timer(
                _SEARCH_DELAY_SECONDS, self._prepare_search, [version]
            )
            self._search_timer.daemon = True
            self._search_timer.start()

    def _prepare_search(self, version: SiteVersion) -> None:
        """Make a version's search files, unless it is out of date when its turn comes.

        Versions take turns, or several notes in a row would each start seconds of work at once.
        """
        # The page that asks for these files meets the same error, and says so.
        with self._search_lock, suppress(AslRefError):
            for path in _SEARCH_FILES:
                if version is self._version and version.key == self.key():
                    self.file(path)

    def _with_app_scripts(self, page: bytes, path: str, key: str) -> bytes:
        """A page of the static site, with the app's style and scripts, and the library's key."""
        scripts = _LIBRARY_PAGE_SCRIPTS if path == LIBRARY_PAGE else _OTHER_PAGE_SCRIPTS
        tags = f'<link rel="stylesheet" href="{self.base_path}app/app.css">\n'
        for name in scripts:
            tags += f'<script defer src="{self.base_path}app/{name}.js"></script>\n'
        page = page.replace(b"<html ", f'<html data-app="{key}" '.encode(), 1)
        return page.replace(b"</head>", tags.encode() + b"</head>", 1)
