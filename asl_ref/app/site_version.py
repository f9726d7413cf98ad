"""The site for one state of the library. Each of its files is made when it is first asked for."""

import threading
import zipfile
from pathlib import Path

from asl_ref.api.library import Library, sibling_library, workspace_of
from asl_ref.errors import AslRefError
from asl_ref.library.cache import cached, no_progress
from asl_ref.library.folders import shipped
from asl_ref.publish.site import SiteBuilder

LIBRARY_PAGE = "library.html"
PDF_FOLDER = "pdf/"
# This group of data files takes seconds to make, so it is cached for the next start. The search's
# group is slower still, but `SiteBuilder` caches that itself.
_CACHED_GROUP = "records"
_CACHE_FILE = "files.zip"


class SiteVersion:
    """It has a library of its own, so that no change has to wait for a page to be rendered.

    `key` names the library's state, and `base_path` is the path of the site's top.
    """

    def __init__(self, library: Library, base_path: str, key: str) -> None:
        self.key = key
        # How many requests are using it. `LiveSite` counts them, and closes it after the last.
        self.readers = 0
        self._base_path = base_path
        try:
            self._open(library, bundled_only=False)
        except AslRefError:
            # The rules can still be read, and "My library" says what is wrong with the user's data.
            self.close()
            self._open(library, bundled_only=True)
        self._group_makers = self._builder.data_groups()
        self._group_locks = {group: threading.Lock() for group in self._group_makers}
        self._files_by_group: dict[str, dict[str, bytes]] = {}

    def _open(self, library: Library, *, bundled_only: bool) -> None:
        self._library = sibling_library(library, bundled_only=bundled_only, progress=no_progress)
        self._builder = SiteBuilder(self._library, pdf_url=self._pdf_url)

    def close(self) -> None:
        """Let go of the library's files."""
        self._library.close()

    def page(self, path: str) -> bytes | None:
        """The page at a path such as "A11.html", or None if there is none."""
        if path == LIBRARY_PAGE:
            return self._library_page()
        return self._builder.pages.file(path)

    def pdf(self, path: str) -> Path | None:
        """The user's file behind a path such as "pdf/my-book.pdf", if that source has one."""
        source_name = path.removeprefix(PDF_FOLDER).removesuffix(".pdf")
        return self._builder.contents.pdfs.get(source_name)

    def data_file(self, path: str) -> bytes | None:
        """A file such as "data/search.js". The whole group that holds it is made at once."""
        # A file is most often in the group that it is named after, so that one is tried first.
        groups = sorted(self._group_makers, key=lambda group: not path.startswith(f"data/{group}"))
        for group in groups:
            with self._group_locks[group]:
                if group not in self._files_by_group:
                    self._files_by_group[group] = self._make_group(group)
            if path in self._files_by_group[group]:
                return self._files_by_group[group][path]
        return None

    def _pdf_url(self, source_name: str, file: Path) -> str:
        return f"{self._base_path}{PDF_FOLDER}{source_name}.pdf"

    def _library_page(self) -> bytes:
        """The page "My library", in the frame that every page has."""
        body = (shipped("site") / "app" / LIBRARY_PAGE).read_text("utf-8")
        frame = self._builder.pages.shell("").replace("<title>", "<title>My library · ", 1)
        return frame.replace("</main>", f"{body}</main>", 1).encode()

    def _make_group(self, group: str) -> dict[str, bytes]:
        make_files = self._group_makers[group]
        if group != _CACHED_GROUP:
            return dict(make_files())

        def build(folder: Path, previous: Path | None) -> None:
            with zipfile.ZipFile(folder / _CACHE_FILE, "w") as archive:
                for path, content in make_files():
                    archive.writestr(path, content)

        cache_root = workspace_of(self._library).home.cache
        folder = cached(cache_root, f"site-{group}", self._builder.contents.key, build)
        with zipfile.ZipFile(folder / _CACHE_FILE) as archive:
            return {path: archive.read(path) for path in archive.namelist()}
