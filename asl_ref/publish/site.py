"""Build the site: all of its files, and the folder that holds them."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from asl_ref.api.contents import Contents, bundled_twin, cache_folder, contents
from asl_ref.api.library import Library
from asl_ref.errors import AslRefError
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
        raise AslRefError("Name a folder for the site, such as: asl-ref site my-rules")
    target, cache = Path(folder).expanduser().absolute(), cache_folder(library)
    with writing(target):
        folders.own_files(target)
        site = render(library, public=public, pdf_url=lambda _, path: path.as_uri())
        with FileLock(cache / "site.lock"):
            folders.write(target, site.files)
            # The terminal makes its citations links to the site that was built last.
            with suppress(OSError):
                (cache / "site.json").write_text(json.dumps({"folder": str(target)}), "ascii")
    pages = sum(path.endswith(".html") for path in site.files)
    return SiteReport(str(target), pages, sum(map(len, site.files.values())), site.contents.sources)


def render(library: Library, *, public: bool = False, pdf_url: PdfUrl | None = None) -> Site:
    """Every file of the site. The same library always gives the same bytes."""
    with bundled_twin(library) if public else nullcontext(library) as shown:
        held = contents(shown)
        plan = Plan(held)
        prose = Prose(plan)
        urls = {name: pdf_url(name, path) for name, path in held.pdfs.items()} if pdf_url else {}
        calculators = Calculators(held)
        renderer = Renderer(plan, prose, calculators, urls)
        files = dict([*_static_files(), *renderer.files(), *records.files(plan, prose)])
        files.update(
            [*calculators.files(), *embedding.files(plan), data_file("search", held.search)]
        )
    shell = renderer.shell(offline.ROOT)
    files[offline.WORKER] = offline.worker(files, shell, private=bool(held.sources))
    return Site(files, held)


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


def _static_files() -> Iterator[tuple[str, bytes]]:
    sources = shipped("site")
    for path in sorted((sources / "static").rglob("*")):
        if path.suffix in (".css", ".js", ".json", ".png", ".svg"):
            yield path.relative_to(sources).as_posix(), path.read_bytes()
