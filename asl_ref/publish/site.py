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
from asl_ref.library.cache import writable_root
from asl_ref.library.entries import Figure
from asl_ref.library.folders import shipped
from asl_ref.publish import embedding, offline, records
from asl_ref.publish import folder as folders
from asl_ref.publish.calculators import Calculators
from asl_ref.publish.data import data_file
from asl_ref.publish.pages import Renderer
from asl_ref.publish.plan import Plan
from asl_ref.publish.prose import Prose

# Gives the address of a source's PDF file.
PdfUrl = Callable[[str, Path], str]
# Each file's path in the site, and its bytes.
Files = Iterator[tuple[str, bytes]]
# The folder of the pictures, which only a private site has.
FIGURES = "figures/"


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
    # The user's sources whose text it holds. Only with none may it be published.
    private_sources: tuple[str, ...]


def build_site(
    library: Library, folder: str | os.PathLike[str], *, public: bool = False
) -> SiteReport:
    """Write the library as a static site, to a folder that is new, empty or an earlier site.

    `public` leaves out all that the user imported or noted.
    """
    if not os.fspath(folder):
        raise AslRefError(
            "The site needs a folder.", remedies=[Run("name one", ("site", "my-rules"))]
        )
    target = Path(folder).expanduser().absolute()
    with writing(target):
        cache = writable_root(workspace_of(library).home.cache)
        folders.own_files(target)
        site = render(library, public=public, pdf_url=lambda _, path: path.as_uri())
        with FileLock(cache / "site.lock"):
            folders.write(target, site.files)
            # The terminal makes its citations links to the site that was built last.
            with suppress(OSError):
                (cache / "site.json").write_text(json.dumps({"folder": str(target)}), "ascii")
    pages = sum(path.endswith(".html") for path in site.files)
    return SiteReport(str(target), pages, sum(map(len, site.files.values())), site.contents.sources)


def render(
    library: Library, *, public: bool = False, pdf_url: PdfUrl | None = None, figures: bool = True
) -> Site:
    """Every file of the site. The same library always gives the same bytes."""
    with sibling_library(library, bundled_only=True) if public else nullcontext(library) as shown:
        builder = SiteBuilder(shown, pdf_url=pdf_url, figures=figures)
        files = dict([*static_files(), *builder.pages.files(), *builder.pictures()])
        for group in builder.data_groups().values():
            files.update(group())
    shell = builder.pages.shell(offline.ROOT)
    files[offline.WORKER] = offline.worker(files, shell, private=bool(builder.contents.sources))
    return Site(files, builder.contents)


class SiteBuilder:
    """Makes each part of a site when it is asked for. The library must stay open meanwhile."""

    def __init__(
        self, library: Library, *, pdf_url: PdfUrl | None = None, figures: bool = True
    ) -> None:
        held = contents(library)
        self.contents = held if figures else _without_figures(held)
        self._library, self._plan = library, Plan(self.contents)
        self._prose, self._calculators = Prose(self._plan), Calculators(self.contents)
        urls = {name: pdf_url(name, path) for name, path in held.pdfs.items()} if pdf_url else {}
        self.pages = Renderer(self._plan, self._prose, self._calculators, urls)

    def data_groups(self) -> dict[str, Callable[[], Files]]:
        """The files that are neither pages, pictures nor static, in groups that are made whole."""
        return {
            "calculators": self._calculators.files,
            "records": lambda: records.files(self._plan, self._prose),
            "embedding": lambda: embedding.files(self._plan),
            "search": self._search_files,
        }

    def pictures(self) -> Files:
        """The pictures of the figures that show. One that is damaged is left out."""
        entries = self.contents.entries.values()
        for name in sorted({figure.picture for entry in entries for figure in entry.figures}):
            if data := self._library.picture(name):
                yield FIGURES + name, data

    def _search_files(self) -> Files:
        # The settings stand apart, so that a pack never carries them.
        search = dict(self.contents.search())
        yield data_file("search-settings", search.pop("settings", {}))
        yield data_file("search", search)


def _without_figures(held: Contents) -> Contents:
    entries = dict(held.entries)
    for entry in (each for each in held.entries.values() if each.figures):
        blocks = tuple(block for block in entry.blocks if not isinstance(block, Figure))
        entries[entry.id] = replace(entry, blocks=blocks)
    return replace(held, entries=entries)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn the system's refusal to write into a message."""
    try:
        yield
    except (OSError, UnicodeEncodeError) as error:
        raise AslRefError(
            f"Cannot write {path}: {getattr(error, 'strerror', None) or error}. Free some space, "
            "close any program that has it open, or name another place."
        ) from error


def static_files() -> Files:
    """The scripts, styles and icons, which are the same for every library."""
    sources = shipped("site")
    for path in sorted((sources / "static").rglob("*")):
        if path.suffix in (".css", ".js", ".json", ".png", ".svg"):
            yield path.relative_to(sources).as_posix(), path.read_bytes()
