"""Build the site: all of its files, and the folder that holds them."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from asl_ref.api.contents import Contents, contents
from asl_ref.api.library import Library, sibling_library, workspace_of
from asl_ref.errors import AslRefError, Run
from asl_ref.library.cache import cached, writable_root
from asl_ref.library.entries import Figure
from asl_ref.library.folders import shipped
from asl_ref.publish import embedding, offline, records
from asl_ref.publish import folder as site_folder
from asl_ref.publish.calculators import Calculators
from asl_ref.publish.data import Files, data_file
from asl_ref.publish.pages import PageRenderer
from asl_ref.publish.sitemap import Sitemap
from asl_ref.publish.text_runs import TextSplitter

# Gives the address of a source's PDF file, from the source's name and the file's path.
PdfUrl = Callable[[str, Path], str]
# The folder of the pictures, which only a private site has.
FIGURES = "figures/"
# The data file of search's settings. It stands apart from the index, so that no pack carries it.
SEARCH_SETTINGS = "search-settings"
_STATIC_SUFFIXES = (".css", ".js", ".json", ".png", ".svg")


class Site(NamedTuple):
    """A site in memory, and what it was made from."""

    files: dict[str, bytes]
    contents: Contents


@dataclass(frozen=True)
class SiteReport:
    """What was written, and where."""

    path: str
    pages: int
    # In bytes.
    size: int
    # The user's sources whose text it holds. A site may be published only if there are none.
    private_sources: tuple[str, ...]


def build_site(
    library: Library, folder: str | os.PathLike[str], *, public: bool = False
) -> SiteReport:
    """Write the library as a static site, to a folder that is new, empty or an earlier site.

    `public` leaves out all that the user imported or noted. After
    `build_site(library, "my-rules")`, my-rules/index.html opens in any browser.
    """
    if not os.fspath(folder):
        raise AslRefError(
            "The site needs a folder.", remedies=[Run("name one", ("site", "my-rules"))]
        )
    target = Path(folder).expanduser().absolute()
    with explain_write_errors(target):
        cache = writable_root(workspace_of(library).home.cache)
        # A folder that cannot take the site is refused before the slow work.
        site_folder.earlier_site_files(target)
        site = render(library, public=public, pdf_url=lambda _, path: path.as_uri())
        with FileLock(cache / "site.lock"):
            site_folder.write(target, site.files)
            # The terminal makes its citations links to the site that was built last.
            with suppress(OSError):
                (cache / "site.json").write_text(json.dumps({"folder": str(target)}), "ascii")
    pages = sum(path.endswith(".html") for path in site.files)
    size = sum(map(len, site.files.values()))
    return SiteReport(str(target), pages, size, site.contents.sources)


def render(library: Library, *, public: bool = False, pdf_url: PdfUrl | None = None) -> Site:
    """Every file of the site, in memory. The same library always gives the same bytes."""
    opened = sibling_library(library, bundled_only=True) if public else nullcontext(library)
    with opened as published:
        builder = SiteBuilder(published, pdf_url=pdf_url)
        files = dict(static_files())
        files.update(builder.library_files())
    shell = builder.pages.shell(offline.ROOT_PLACEHOLDER)
    is_private = bool(builder.contents.sources)
    files[offline.WORKER_PATH] = offline.service_worker(files, shell, private=is_private)
    return Site(files, builder.contents)


class SiteBuilder:
    """Makes each part of a site when it is asked for. The library must stay open meanwhile."""

    def __init__(
        self, library: Library, *, pdf_url: PdfUrl | None = None, figures: bool = True
    ) -> None:
        self._library = library
        self.contents = contents(library)
        if not figures:
            self.contents = _without_figures(self.contents)
        self._sitemap = Sitemap(self.contents)
        self._splitter = TextSplitter(self._sitemap)
        self._calculators = Calculators(self.contents)
        pdf_urls = {}
        if pdf_url:
            pdf_urls = {name: pdf_url(name, path) for name, path in self.contents.pdfs.items()}
        self.pages = PageRenderer(self._sitemap, self._splitter, self._calculators, pdf_urls)

    def library_files(self, *, search: bool = True) -> Files:
        """All files that depend on the library: its pages, its pictures and its data."""
        yield from self.pages.files()
        yield from self.pictures()
        for name, make_group in self.data_groups().items():
            if search or name != "search":
                yield from make_group()

    def data_groups(self) -> dict[str, Callable[[], Files]]:
        """The files that are neither pages, pictures nor static, in groups that are made whole."""
        return {
            "calculators": self._calculators.files,
            "records": lambda: records.files(self._sitemap, self._splitter),
            "embedding": lambda: embedding.files(self._sitemap),
            "search": self._search_files,
        }

    def pictures(self) -> Files:
        """The pictures of the figures that show. One that is damaged is left out."""
        names: set[str] = set()
        for entry in self.contents.entries.values():
            names.update(figure.picture for figure in entry.figures)
        for name in sorted(names):
            if picture := self._library.picture(name):
                yield FIGURES + name, picture

    def _search_files(self) -> Files:
        """The index takes a third of a build, so it is kept until the library changes."""

        def export_index(folder: Path, previous: Path | None) -> None:
            search = dict(self.contents.search())
            settings = search.pop("settings", {})
            (folder / "data").mkdir()
            for path, content in data_file(SEARCH_SETTINGS, settings), data_file("search", search):
                (folder / path).write_bytes(content)

        caches = workspace_of(self._library).home.cache
        folder = cached(caches, "exported-index", self.contents.key, export_index)
        for path in sorted(folder.glob("data/*.js")):
            yield f"data/{path.name}", path.read_bytes()


def _without_figures(library_contents: Contents) -> Contents:
    entries = dict(library_contents.entries)
    for entry in library_contents.entries.values():
        if entry.figures:
            blocks = tuple(block for block in entry.blocks if not isinstance(block, Figure))
            entries[entry.id] = replace(entry, blocks=blocks)
    return replace(library_contents, entries=entries)


@contextmanager
def explain_write_errors(path: Path) -> Iterator[None]:
    """Turn the system's refusal to write to a path into an error that says what to do."""
    try:
        yield
    except (OSError, UnicodeEncodeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise AslRefError(
            f"Cannot write {path}: {reason}. Free some space, "
            "close any program that has it open, or name another place."
        ) from error


def static_files() -> Files:
    """The scripts, styles and icons, which are the same for every library."""
    sources = shipped("site")
    for path in sorted((sources / "static").rglob("*")):
        if path.suffix in _STATIC_SUFFIXES:
            yield path.relative_to(sources).as_posix(), path.read_bytes()
