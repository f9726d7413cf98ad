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
class Draft:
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
    """A draft's new text, how many links it gained, and the ids in it that surely are wrong."""

    text: str
    links: int
    mistakes: list[Finding]


def read_draft(file: str) -> Draft:
    """Read a file, or standard input for "-"."""
    read = read_input(file)
    path = None if file == STANDARD_INPUT else Path(read.path)
    markup = _EXTENSIONS.get(Path(file).suffix.lower())
    text, mark, codec = _losslessly(read.data, read.text())
    return Draft(path, read.name if path else "<stdin>", text, markup, mark, codec)


def _losslessly(data: bytes, text: str) -> tuple[str, bytes, str]:
    """A text, a byte-order mark and a codec that give exactly these bytes."""
    for codec in _CODECS:
        mark = "\ufeff".encode(codec, "ignore")
        mark = mark if data.startswith(mark) else b""
        if mark + text.encode(codec, "replace") == data:
            return text, mark, codec
    # Two encodings in one file: the bytes that are not UTF-8 pass through unread.
    return data.decode("utf-8", "surrogateescape"), b"", "utf-8"


def site_address(library: Library, given: str | None, draft: Draft | None = None) -> str | None:
    """The base URL that an option, the environment or a config file near a draft gives."""
    return find_base(given, library._home, draft.path.parent if draft and draft.path else None)


def local_address(library: Library) -> str:
    """The base URL of the site on this disk."""
    if folder := built_site(library._home):
        return folder.as_uri()
    raise AslRefError("No site has been built here. Build one with: asl-ref site my-site")


def link_draft(
    library: Library,
    draft: Draft,
    *,
    form: str | None,
    markup: str | None,
    book: str,
    chapter: str | None,
    base_url: str | None,
) -> Linked:
    """Link a draft. Where only one of its format and the links' is told, both are that one."""
    base = site_address(library, base_url, draft)
    if not base:
        raise AslRefError(f"{HOW_TO_HOST} To link to the site on your own disk, add --local.")
    own = markup or draft.markup or form or "markdown"
    output = form or ("markdown" if own == "text" else own)

    def write(places: list[Place], finder: Finder) -> Linked:
        mistakes = [each for each in findings(draft.text, places, finder) if each.mistake]
        return Linked(*write_links(draft.text, places, finder, output, base), mistakes)

    return library._with_places(write, draft.text, own, output, book, chapter)


def save_draft(draft: Draft, text: str) -> None:
    """Replace a draft's file in one step, keeping its permissions and any link to it."""
    if not draft.path or text == draft.text:
        return
    try:
        if not os.access(draft.path, os.W_OK):
            raise PermissionError(0, "It is read-only")
        handle, partial = tempfile.mkstemp(".tmp", ".asl-ref-", draft.path.parent)
        os.close(handle)
        with suppress(OSError):
            shutil.copymode(draft.path, partial)
        write_whole(draft.path, draft.encoded(text), Path(partial))
    except OSError as error:
        raise AslRefError(
            f"Cannot write {draft.name}: {error.strerror or error}. It is unchanged. Leave out "
            "--in-place to print the result."
        ) from error
