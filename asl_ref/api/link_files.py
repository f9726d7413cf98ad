"""Link and check a writer's files. Every byte that is no citation stays as it is."""

import os
import shutil
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from asl_ref.api.inputs import STANDARD_INPUT, read_input
from asl_ref.api.library import Library
from asl_ref.api.links import Format
from asl_ref.errors import AslRefError
from asl_ref.library.storage import write_whole
from asl_ref.linking.base_url import HOW_TO_HOST, built_site, find_base
from asl_ref.linking.citations import Finder, Place
from asl_ref.linking.linting import Finding, findings
from asl_ref.linking.writing import write_links

_EXTENSIONS: dict[str, Format] = {
    **dict.fromkeys([".md", ".markdown", ".mdown", ".mkd", ".mdx", ".qmd", ".rmd"], "markdown"),
    **dict.fromkeys([".html", ".htm", ".xhtml", ".shtml", ".php"], "html"),
    **dict.fromkeys([".bbcode", ".bbc", ".bb"], "bbcode"),
}
_CODECS = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be", "cp1252", "mac-roman")


@dataclass(frozen=True)
class Manuscript:
    """A writer's file, and how to write its text as the same bytes again."""

    # None for standard input.
    path: Path | None
    name: str
    text: str
    # The format that its extension tells, if it tells any.
    markup: Format | None
    mark: bytes
    codec: str

    def encoded(self, text: str) -> bytes:
        """Text as this file would hold it."""
        return self.mark + text.encode(self.codec, "surrogateescape")


class Linked(NamedTuple):
    """A new text, how many links it gained, and the ids in it that surely are wrong."""

    text: str
    links: int
    mistakes: list[Finding]


def read_manuscript(file: str) -> Manuscript:
    """Read a file, or standard input for "-"."""
    read = read_input(file)
    path = None if file == STANDARD_INPUT else Path(read.path)
    markup = _EXTENSIONS.get(Path(file).suffix.lower())
    text, mark, codec = _losslessly(read.data, read.text())
    return Manuscript(path, read.name if path else "<stdin>", text, markup, mark, codec)


def _losslessly(data: bytes, text: str) -> tuple[str, bytes, str]:
    """A text, a byte-order mark and a codec that give exactly these bytes."""
    for codec in _CODECS:
        mark = "\ufeff".encode(codec, "ignore")
        mark = mark if data.startswith(mark) else b""
        if mark + text.encode(codec, "replace") == data:
            return text, mark, codec
    # Two encodings in one file: the bytes that are not UTF-8 pass through unread.
    return data.decode("utf-8", "surrogateescape"), b"", "utf-8"


def site_address(
    library: Library, given: str | None, manuscript: Manuscript | None = None
) -> str | None:
    """The base URL that an option, the environment or a config file near a manuscript gives."""
    return find_base(
        given, library._home, manuscript.path.parent if manuscript and manuscript.path else None
    )


def local_address(library: Library) -> str:
    """The base URL of the site on this disk."""
    if folder := built_site(library._home):
        return folder.as_uri()
    raise AslRefError("No site has been built here. Build one with: asl-ref site my-site")


def link_manuscript(
    library: Library,
    manuscript: Manuscript,
    *,
    form: str | None,
    markup: str | None,
    book: str,
    chapter: str | None,
    base_url: str | None,
) -> Linked:
    """Link a manuscript. Where only one of its format and the links' is told, both are that one."""
    base = site_address(library, base_url, manuscript)
    if not base:
        raise AslRefError(f"{HOW_TO_HOST} To link to the site on your own disk, add --local.")
    own = markup or manuscript.markup or form or "markdown"
    output = form or ("markdown" if own == "text" else own)

    def write(places: list[Place], finder: Finder) -> Linked:
        mistakes = [each for each in findings(manuscript.text, places, finder) if each.mistake]
        return Linked(*write_links(manuscript.text, places, finder, output, base), mistakes)

    return library._with_places(write, manuscript.text, own, output, book, chapter)


def save_manuscript(manuscript: Manuscript, text: str) -> None:
    """Replace a manuscript's file in one step, keeping its permissions and any link to it."""
    if not manuscript.path or text == manuscript.text:
        return
    try:
        if not os.access(manuscript.path, os.W_OK):
            raise PermissionError(0, "It is read-only")
        handle, partial = tempfile.mkstemp(".tmp", ".asl-ref-", manuscript.path.parent)
        os.close(handle)
        with suppress(OSError):
            shutil.copymode(manuscript.path, partial)
        write_whole(manuscript.path, manuscript.encoded(text), Path(partial))
    except OSError as error:
        raise AslRefError(
            f"Cannot write {manuscript.name}: {error.strerror or error}. It is unchanged. Leave "
            "out --in-place to print the result."
        ) from error
