"""Read a file that the user names."""

import os
import sys
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import BinaryIO

from asl_ref.errors import AslRefError
from asl_ref.importers.house_style import HouseStyle
from asl_ref.importers.lines import Document
from asl_ref.importers.readers.formats import read_document
from asl_ref.importers.text.decoding import MAX_BYTES, MAX_PDF_BYTES, decode, is_pdf
from asl_ref.library.cache import Progress

STANDARD_INPUT = "-"
_CHUNK = 1 << 20
# Nobody pastes into such a file, so an empty one is a download that failed.
_DOWNLOADS = (".pdf", ".docx", ".epub", ".rtf", ".zip", ".aslpack")


@dataclass
class InputFile:
    """A file's bytes, and what messages call it."""

    path: str
    name: str
    data: bytes = field(repr=False)
    _document: Document | None = field(default=None, repr=False, compare=False)

    def __post_init__(self) -> None:
        _check_size(len(self.data), self.name)

    def text(self) -> str:
        """The file as text, whatever its encoding."""
        return decode(self.data, self.name)

    def document(self, style: HouseStyle, progress: Progress) -> Document:
        """The file as lines, whatever its format. It is parsed only once."""
        if self._document is None:
            advance = partial(progress, f"Reading {Path(self.name).name}")
            self._document = read_document(self.data, self.name, style, advance)
        return self._document

    def nonempty_document(self, style: HouseStyle, progress: Progress, wanted: str) -> Document:
        """The same, but an empty file is an error that asks for what is `wanted` in it."""
        document = self.document(style, progress)
        if not self.data and self.name.lower().endswith(_DOWNLOADS):
            raise AslRefError(f"{self.name} is empty. Download or copy it again.")
        if not document.lines:
            raise AslRefError(f"{self.name} is empty. Paste {wanted} into it, and save it.")
        return document


def read_input(path: str | os.PathLike[str]) -> InputFile:
    """Read a file, or standard input for "-", but never more than is enough to refuse it."""
    if path == STANDARD_INPUT:
        data = _read_within_limit(sys.stdin.buffer, "Standard input") if sys.stdin else b""
        return InputFile(STANDARD_INPUT, "Standard input", data)
    file = Path(path)
    try:
        if file.is_dir():
            raise AslRefError(f"{file} is a folder. Name a file in it.")
        with file.open("rb") as stream:
            return InputFile(str(file.resolve()), str(file), _read_within_limit(stream, str(file)))
    except OSError as error:
        raise AslRefError(f"Cannot read {file}: {error.strerror}. Check its name.") from error


def _read_within_limit(stream: BinaryIO, name: str) -> bytes:
    """A file with pictures may be far larger than one of text, and its first bytes tell which."""
    start = stream.tell() if stream.seekable() else None
    head = stream.read(_CHUNK)
    if len(head) < _CHUNK:
        return head
    if not (is_pdf(head) or head.startswith((b"PK", b"{\\rtf"))):
        return head + stream.read(MAX_BYTES + 1 - len(head))
    if start is None:
        data = head + stream.read(MAX_PDF_BYTES + 1 - len(head))
        size = len(data)
    else:
        # In one piece, so that a large file is never in memory twice.
        size = stream.seek(0, os.SEEK_END) - start
        stream.seek(start)
        data = stream.read(size) if size <= MAX_PDF_BYTES else b""
    _check_size(size, name)
    return data


def _check_size(size: int, name: str) -> None:
    if size > MAX_PDF_BYTES:
        raise AslRefError(
            f"{name} is over the limit of {MAX_PDF_BYTES // 1_000_000} MB for a file with "
            "pictures. Save a smaller copy, or split it and import the parts together."
        )
