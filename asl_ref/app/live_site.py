"""The site as the library now is. Each file is made when it is first asked for."""

import re
import threading
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from asl_ref.api.library import Library, sibling_library, workspace_of
from asl_ref.errors import AslRefError
from asl_ref.library.cache import cached, no_progress
from asl_ref.library.folders import shipped
from asl_ref.library.manifest import sha256
from asl_ref.publish.site import FIGURES, SiteBuilder, static_files

LIBRARY_PAGE = "library.html"
_PDFS = "pdf/"
# These groups of data files take seconds, so they are kept for the next start.
_SLOW_GROUPS = ("records", "search")
_DATA_PATH = re.compile(r"data/|api/|embed\.js\Z|objects\.inv\Z")
# Seconds from a change until the search is made ready. The changed page comes first.
_QUIET = 1.5


class LiveSite:
    """Follows the library, whichever program changes it. `base` is the path of the site's top."""

    def __init__(self, library: Library, base: str) -> None:
        self._library, self._base = library, base
        self._lock = threading.Lock()
        self._version: _Version | None = None
        self._timer: threading.Timer | None = None
        self._fixed = dict(static_files())
        for path in (shipped("site") / "app").iterdir():
            if path.suffix in (".js", ".css"):
                self._fixed[f"app/{path.name}"] = path.read_bytes()

    def file(self, path: str) -> bytes | Path | None:
        """What stands at a path such as "A11.html". One of the user's PDF files is not read."""
        if path in self._fixed:
            return self._fixed[path]
        if path.startswith(FIGURES):
            return self._library.picture(path.removeprefix(FIGURES))
        with self._current() as version:
            if path.endswith(".html"):
                page = _library_page(version) if path == LIBRARY_PAGE else version.page(path)
                return page and self._with_app(page, path, version.key)
            if path.startswith(_PDFS):
                return version.builder.contents.pdfs.get(path[len(_PDFS) :].removesuffix(".pdf"))
            return version.data_file(path) if _DATA_PATH.match(path) else None

    def key(self) -> str:
        """What changes with the library. Each page bears the one that it was rendered under."""
        with suppress(OSError):
            return sha256(workspace_of(self._library).store.manifest.read_bytes())[:16]
        return "empty"

    def close(self) -> None:
        """Let go of the library's files."""
        with self._lock:
            self._replace(None)

    @contextmanager
    def _current(self) -> Iterator["_Version"]:
        with self._lock:
            key = self.key()
            if not (version := self._version) or version.key != key:
                self._replace(version := _Version(self._library, self._base, key))
            version.readers += 1
        try:
            yield version
        finally:
            with self._lock:
                version.readers -= 1
                if not version.readers and version is not self._version:
                    version.close()

    def _replace(self, version: "_Version | None") -> None:
        if self._timer:
            self._timer.cancel()
        if self._version and not self._version.readers:
            self._version.close()
        self._version = version
        if version:
            self._timer = threading.Timer(_QUIET, self._prepare_search)
            self._timer.daemon = True
            self._timer.start()

    def _prepare_search(self) -> None:
        # The page that asks for these files meets the same error, and says so.
        with suppress(AslRefError):
            for path in ("data/catalog.js", "data/search.js"):
                if self._version:
                    self.file(path)

    def _with_app(self, page: bytes, path: str, key: str) -> bytes:
        """A page of the static site, with the app's own style and scripts added."""
        scripts = ["report", "importing", "library"] if path == LIBRARY_PAGE else ["notes"]
        tags = f'<link rel="stylesheet" href="{self._base}app/app.css">\n'
        for name in ("client", "refresh", *scripts):
            tags += f'<script defer src="{self._base}app/{name}.js"></script>\n'
        page = page.replace(b"<html ", f'<html data-app="{key}" '.encode(), 1)
        return page.replace(b"</head>", tags.encode() + b"</head>", 1)


class _Version:
    """The site for one state of the manifest, on a library of its own so that no change waits."""

    def __init__(self, library: Library, base: str, key: str) -> None:
        self.key, self.readers = key, 0
        try:
            self._open(sibling_library(library, progress=no_progress), base)
        except AslRefError:
            # The rules can still be read, and "My library" says what is wrong with the user's data.
            self.close()
            self._open(sibling_library(library, bundled_only=True, progress=no_progress), base)
        self._makers = self.builder.data_groups()
        self._groups: dict[str, dict[str, bytes]] = {}
        self._locks = {name: threading.Lock() for name in self._makers}

    def _open(self, library: Library, base: str) -> None:
        self._library = library
        self.builder = SiteBuilder(library, pdf_url=lambda name, _: f"{base}{_PDFS}{name}.pdf")

    def close(self) -> None:
        self._library.close()

    def page(self, path: str) -> bytes | None:
        return self.builder.pages.file(path)

    def data_file(self, path: str) -> bytes | None:
        # A file is most often in the group that it is named after.
        for name in sorted(self._makers, key=lambda name: not path.startswith(f"data/{name}")):
            with self._locks[name]:
                if name not in self._groups:
                    self._groups[name] = self._make(name)
            if path in self._groups[name]:
                return self._groups[name][path]
        return None

    def _make(self, group: str) -> dict[str, bytes]:
        if group not in _SLOW_GROUPS:
            return dict(self._makers[group]())

        def build(folder: Path, previous: Path | None) -> None:
            with zipfile.ZipFile(folder / "files.zip", "w") as archive:
                for path, content in self._makers[group]():
                    archive.writestr(path, content)

        root, key = workspace_of(self._library).home.cache, self.builder.contents.key
        with zipfile.ZipFile(cached(root, f"site-{group}", key, build) / "files.zip") as archive:
            return {path: archive.read(path) for path in archive.namelist()}


def _library_page(version: _Version) -> bytes:
    """The page "My library", in the frame that every page has."""
    body = (shipped("site") / "app" / LIBRARY_PAGE).read_text("utf-8")
    frame = version.builder.pages.shell("").replace("<title>", "<title>My library · ", 1)
    return frame.replace("</main>", f"{body}</main>", 1).encode()
