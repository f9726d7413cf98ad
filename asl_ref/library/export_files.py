"""Find the files of an export, in whatever shape it has come back.

It may be the zip file as it was written, the folder that it was unzipped to, that folder zipped
again, or a zip file that holds the first one.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from asl_ref.errors import AslRefError
from asl_ref.library.manifest import MANIFEST, SOURCES
from asl_ref.library.pictures import PICTURES

# What an export may unpack to: some eight whole rulebooks with their figures.
MAX_UNPACKED = 400_000_000
# These are the ways in which zipfile fails.
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
# In a zip file, the name of the first member follows a header of this length.
_HEADER = 30
_MAX_NESTING = 3
_MANIFEST_OPENING = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*"format"\s*:\s*\d+\s*,\s*"sources"')
_OPENING_SIZE = 100


class ExportFiles(NamedTuple):
    """`read("manifest.json")` gives a file's bytes, or raises `LookupError` if it is missing."""

    name: str
    read: Callable[[str], bytes]


def files_in_zip(data: bytes, name: str, nesting: int = 1) -> ExportFiles | None:
    """The export in a zip file. Any other file, such as a Word document, gives None."""
    if not data.startswith(b"PK\x03\x04"):
        return None
    try:
        return _search_zip(zipfile.ZipFile(io.BytesIO(data)), name, nesting)
    except ZIP_ERRORS as error:
        if data.startswith(MANIFEST.encode(), _HEADER) or _lists_a_source(data):
            raise damaged(name) from error
        return None


def _lists_a_source(data: bytes) -> bool:
    return re.search(rb"sources[/\\][a-z0-9-]+_[0-9a-f]{16}\.jsonl", data) is not None


def _search_zip(archive: zipfile.ZipFile, name: str, nesting: int) -> ExportFiles | None:
    members = _members(archive)

    def read(path: PurePosixPath, size: int = MAX_UNPACKED) -> bytes:
        return _unpacked(archive, members[path], size, name)

    roots = [
        path.parent
        for path in members
        if path.name == MANIFEST and _MANIFEST_OPENING.match(read(path, _OPENING_SIZE))
    ]
    holds_one_zip = [path.suffix.lower() for path in members] == [".zip"]
    if not roots and not (holds_one_zip and nesting < _MAX_NESTING):
        if any(_lists_a_source(str(path).encode()) for path in members):
            raise damaged(name)
        return None
    if sum(member.file_size for member in members.values()) > MAX_UNPACKED:
        raise too_large(name)
    if len(roots) > 1:
        raise AslRefError(f"{name} holds several exports. Unzip it, and import each one's folder.")
    if roots:
        return ExportFiles(name, lambda path: read(roots[0] / path))
    (inner_zip,) = members
    return files_in_zip(read(inner_zip), name, nesting + 1)


def _members(archive: zipfile.ZipFile) -> dict[PurePosixPath, zipfile.ZipInfo]:
    """The files in a zip file, by path."""
    members = {}
    for member in archive.infolist():
        # Windows' Compress-Archive writes backslashes, and macOS adds a folder of its own.
        path = PurePosixPath(member.filename.replace("\\", "/"))
        if not member.is_dir() and not _is_litter(path):
            members[path] = member
    return members


def _is_litter(path: PurePosixPath) -> bool:
    return "__MACOSX" in path.parts or path.name.startswith(("._", ".DS_Store"))


def _unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo, size: int, name: str) -> bytes:
    # Only these methods unpack no more than is asked for.
    is_plain = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    if not is_plain or member.flag_bits & 1:
        how = "with a password" if is_plain else "by an unusual method"
        raise AslRefError(f"{name} was zipped {how}. Unzip it, and import the folder.")
    with archive.open(member) as stream:
        return stream.read(min(size, member.file_size))


def export_folder(path: Path) -> Path | None:
    """The unzipped export that a path is, is a part of, or holds as its only one."""
    path = path.absolute()
    with suppress(OSError, ValueError):
        places = [path] if path.is_dir() else []
        if path.name in (MANIFEST, SOURCES, PICTURES):
            places.append(path.parent)
        elif path.suffix == ".jsonl" and path.parent.name == SOURCES:
            places.append(path.parent.parent)
        if found := next(filter(_holds_manifest, places), None):
            return found
        inner = list(filter(_holds_manifest, path.iterdir()))
        return inner[0] if len(inner) == 1 else None
    return None


def _holds_manifest(folder: Path) -> bool:
    with suppress(OSError):
        if (folder / MANIFEST).is_file():
            with (folder / MANIFEST).open("rb") as file:
                return _MANIFEST_OPENING.match(file.read(_OPENING_SIZE)) is not None
    return False


def files_in_folder(folder: Path) -> ExportFiles:
    """The export that was unzipped to a folder. A copy of a data folder is one too."""
    room = MAX_UNPACKED

    def read(path: str) -> bytes:
        nonlocal room
        if not (folder / path).is_file():
            raise LookupError(path)
        room -= (folder / path).stat().st_size
        if room < 0:
            raise too_large(str(folder))
        return (folder / path).read_bytes()

    return ExportFiles(str(folder), read)


def damaged(name: str) -> AslRefError:
    """The error for an export that cannot be read whole."""
    return AslRefError(
        f"{name} is an export that is damaged or cut short. Nothing was changed. Copy it again, or "
        "use another export."
    )


def too_large(name: str) -> AslRefError:
    """The error for an export that is over the limit."""
    return AslRefError(
        f"{name} unpacks to over the limit of {MAX_UNPACKED // 1_000_000} MB. Check that it is the "
        "right file."
    )
