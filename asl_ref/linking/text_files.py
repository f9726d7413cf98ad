"""Read and rewrite a writer's file. Every byte that is no citation stays as it is."""

import os
import shutil
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from asl_ref.errors import AslRefError, Retry
from asl_ref.library.atomic_files import write_whole
from asl_ref.library.folders import expand_home
from asl_ref.linking.formats import Format

_EXTENSIONS: dict[str, Format] = {
    **dict.fromkeys([".md", ".markdown", ".mdown", ".mkd", ".mdx", ".qmd", ".rmd"], "markdown"),
    **dict.fromkeys([".html", ".htm", ".xhtml", ".shtml", ".php"], "html"),
    **dict.fromkeys([".bbcode", ".bbc", ".bb"], "bbcode"),
}


# A post in one of these may take links of any format.
_PLAIN_EXTENSIONS = ("", ".txt", ".text")


_CODECS = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be", "cp1252", "mac-roman")


@dataclass(frozen=True)
class TextFile:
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


def text_file(name: str, path: Path | None, data: bytes, text: str) -> TextFile:
    """A file from its bytes and their decoded text. Standard input has no `path`."""
    markup = _EXTENSIONS.get(Path(name).suffix.lower())
    text, mark, codec = _losslessly(data, text)
    return TextFile(path, name, text, markup, mark, codec)


def _losslessly(data: bytes, text: str) -> tuple[str, bytes, str]:
    """A text, a byte-order mark and a codec that give exactly these bytes."""
    for codec in _CODECS:
        mark = "\ufeff".encode(codec, "ignore")
        mark = mark if data.startswith(mark) else b""
        if mark + text.encode(codec, "replace") == data:
            return text, mark, codec
    # Two encodings in one file: the bytes that are not UTF-8 pass through unread.
    return data.decode("utf-8", "surrogateescape"), b"", "utf-8"


def check_rewritable(file: TextFile) -> None:
    """Refuse to rewrite a file of a format that Markdown's links would spoil."""
    if extension := file.foreign_extension:
        raise AslRefError(
            f"{file.name} is a {extension} file, and only Markdown, HTML, BBCode and plain "
            "text can be rewritten. Nothing was changed.",
            remedies=[Retry("treat it as one of those", "from", ask="FORMAT")],
        )


def rewrite(file: TextFile, text: str) -> None:
    """Give a file a new text."""
    if file.path and text != file.text:
        save_file(str(file.path), file.encoded(text))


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
