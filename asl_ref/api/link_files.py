"""Link and check a writer's files. Every byte that is no citation stays as it is."""

import glob
import os
import shutil
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from asl_ref.api.library import Library
from asl_ref.api.links import Format
from asl_ref.errors import AslRefError, Remedy, Retry, Run
from asl_ref.importers.inputs import STANDARD_INPUT, read_input
from asl_ref.library.storage import write_whole
from asl_ref.linking.annotating import annotation_edits, unbracketed
from asl_ref.linking.base_url import NO_ADDRESS, WAYS_TO_AN_ADDRESS, built_site, find_base
from asl_ref.linking.citations import Finder, Place
from asl_ref.linking.linting import Finding, findings
from asl_ref.linking.writing import apply_edits, link_edits

_EXTENSIONS: dict[str, Format] = {
    **dict.fromkeys([".md", ".markdown", ".mdown", ".mkd", ".mdx", ".qmd", ".rmd"], "markdown"),
    **dict.fromkeys([".html", ".htm", ".xhtml", ".shtml", ".php"], "html"),
    **dict.fromkeys([".bbcode", ".bbc", ".bb"], "bbcode"),
}
# A post in one of these may take links of any format.
_PLAIN_EXTENSIONS = ("", ".txt", ".text")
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
        # A rule's title may hold a sign that an old encoding lacks.
        errors = "surrogateescape" if self.codec == "utf-8" else "replace"
        return self.mark + text.encode(self.codec, errors)

    @property
    def foreign_extension(self) -> str | None:
        """Its extension, if that tells of a format that the linker cannot write, such as ".csv"."""
        extension = Path(self.name).suffix.lower()
        return None if self.markup or extension in _PLAIN_EXTENSIONS else extension


class Linked(NamedTuple):
    """A new text, how many links and titles it gained, and the ids in it that surely are wrong."""

    text: str
    links: int
    annotations: int
    mistakes: list[Finding]


def expand_home(name: str) -> str:
    """A name with the home folder for its `~`, unless a file bears that very name."""
    # Path.expanduser would raise on a name such as "~draft.md".
    return name if os.path.lexists(name) else os.path.expanduser(name)  # noqa: PTH111


def expand_names(names: Iterable[str]) -> list[str]:
    """The files that names such as `~/post.md` and `*.md` mean, since Windows' shells do not say.

    A name that is a file's own, or that matches none, stays as it is.
    """
    files: list[str] = []
    for name in names:
        path = expand_home(name)
        # Brackets are plain characters to a user of Windows.
        pattern = glob.escape(path) if os.path.lexists(path) else path.replace("[", "[[]")
        matches = glob.glob(pattern, recursive=True)  # noqa: PTH207 - Path.glob takes no root
        files += sorted(filter(os.path.isfile, matches)) or [path]
    return list(dict.fromkeys(files))


def read_manuscript(file: str) -> Manuscript:
    """Read a file, or standard input for "-"."""
    if ("*" in file or "?" in file) and not os.path.lexists(file):
        raise AslRefError(
            f"No file matches {file}. Check the name, and the folder that you are in."
        )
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
    raise AslRefError(
        "No site has been built here.", remedies=[Run("build one", ("site", "my-site"))]
    )


def link_manuscript(
    library: Library,
    manuscript: Manuscript,
    *,
    form: str | None,
    markup: str | None,
    book: str,
    chapter: str | None,
    base_url: str | None,
    annotate: bool = False,
) -> Linked:
    """Link a manuscript. Where only one of its format and the links' is told, both are that one.

    `annotate` adds titles and pages, and then only a `base_url` that is given makes links.
    """
    base = None if annotate and not base_url else _needed_address(library, base_url, manuscript)
    told = markup or manuscript.markup or form
    own, text = told or "markdown", manuscript.text
    output = form or ("markdown" if own == "text" else own)

    def write(places: list[Place], finder: Finder) -> Linked:
        links = list(link_edits(text, places, finder, output, base)) if base else []
        title_format = output if base else form or told or "text"
        titles = list(annotation_edits(text, places, finder, title_format)) if annotate else []
        edits = [*(links if base else unbracketed(places, finder)), *titles]
        mistakes = [each for each in findings(text, places, finder) if each.mistake]
        return Linked(apply_edits(text, edits), len(links), len(titles), mistakes)

    return library._with_places(write, text, own, output if base else form, book, chapter)


def _needed_address(library: Library, given: str | None, manuscript: Manuscript) -> str:
    if base := site_address(library, given, manuscript):
        return base
    remedies: list[Remedy] = [
        *WAYS_TO_AN_ADDRESS,
        Retry("link to the site on your own disk", "local"),
        Retry("write each rule's title and page instead, which needs no site", "annotate"),
    ]
    raise AslRefError(NO_ADDRESS, remedies=remedies)


def check_rewritable(manuscript: Manuscript) -> None:
    """Refuse to rewrite a file of a format that Markdown's links would spoil."""
    if extension := manuscript.foreign_extension:
        raise AslRefError(
            f"{manuscript.name} is a {extension} file, and only Markdown, HTML, BBCode and plain "
            "text can be rewritten. Nothing was changed.",
            remedies=[Retry("treat it as one of those", "from", ask="FORMAT")],
        )


def save_manuscript(manuscript: Manuscript, text: str) -> None:
    """Give a manuscript's file a new text."""
    if manuscript.path and text != manuscript.text:
        save_file(str(manuscript.path), manuscript.encoded(text))


def save_file(name: str, data: bytes) -> None:
    """Write a file in one step. One that exists keeps its permissions, and any link to it."""
    path = Path(os.path.realpath(expand_home(name)))
    try:
        if path.is_file():
            _replace_file(path, data)
        elif Path(name).exists():
            # A device or a pipe is written to, and never replaced.
            Path(name).write_bytes(data)
        else:
            write_whole(path, data)
    except OSError as error:
        raise AslRefError(
            f"Cannot write {name}: {error.strerror or error}. It is as it was. Close any program "
            "that has it open, or write to another place."
        ) from error


def _replace_file(path: Path, data: bytes) -> None:
    if not os.access(path, os.W_OK):
        raise PermissionError(0, "It is read-only")
    handle, partial = tempfile.mkstemp(".tmp", ".asl-ref-", path.parent)
    os.close(handle)
    with suppress(OSError):
        shutil.copymode(path, partial)
    write_whole(path, data, Path(partial))
