"""Read a file that the user names."""

import os
import sys
from pathlib import Path
from typing import NamedTuple

from asl_ref.errors import AslRefError
from asl_ref.importers.decoding import MAX_BYTES, decode

STANDARD_INPUT = "-"


class Input(NamedTuple):
    """A file's bytes, and what messages call it."""

    path: str
    name: str
    data: bytes

    def text(self) -> str:
        """The file as text, whatever its encoding."""
        return decode(self.data, self.name)


def read_input(path: str | os.PathLike[str]) -> Input:
    """Read a file, or standard input for "-", but never more than is enough to refuse it."""
    if path == STANDARD_INPUT:
        data = sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
        return Input(STANDARD_INPUT, "Standard input", data)
    file = Path(path)
    try:
        if file.is_dir():
            raise AslRefError(f"{file} is a folder. Name a file in it.")
        with file.open("rb") as stream:
            return Input(str(file.resolve()), str(file), stream.read(MAX_BYTES + 1))
    except OSError as error:
        raise AslRefError(f"Cannot read {file}: {error.strerror}. Check its name.") from error
