"""The user's data folder: a file per source, and a manifest that lists them.

Replacing the manifest, under a lock, is the only commit point. A source's file is named after its
contents, so writing one never touches what the manifest in force points to.
"""

import hashlib
import json
import os
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from asl_ref.citations.ids import Scheme
from asl_ref.errors import AslRefError
from asl_ref.library.books import checked_name
from asl_ref.library.entries import Entry, read_entries

FORMAT = 1
_T = TypeVar("_T")


@dataclass(frozen=True)
class Origin:
    """A file that a source was read from. The path of standard input is "-"."""

    path: str
    sha256: str


@dataclass(frozen=True)
class Source:
    """One import. The manifest lists them in their order, oldest first."""

    name: str
    book: str
    origins: tuple[Origin, ...]
    # The hash of the stored entries, and how many they are.
    sha256: str
    entries: int
    imported: str
    scheme: Scheme = "path"
    edition: str | None = None
    chapter: str | None = None
    override: bool = False

    @property
    def file_name(self) -> str:
        """The name of the file that holds the entries."""
        return f"{self.name}.{self.sha256[:16]}.jsonl"


class DamagedSourceError(AslRefError):
    """A source's file is missing, or is not what was stored."""


def sha256(data: bytes) -> str:
    """The hash that the manifest records."""
    return hashlib.sha256(data).hexdigest()


class Store:
    """Reads and changes one data folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.manifest = folder / "manifest.json"
        self.files = folder / "sources"

    def sources(self) -> list[Source]:
        """The sources, oldest first."""
        try:
            manifest = json.loads(_patiently(self.manifest.read_bytes))
            if manifest["format"] > FORMAT:
                raise AslRefError(
                    f"The data in {self.folder} is of format {manifest['format']}, newer than this "
                    f"asl-ref reads ({FORMAT}). It is untouched: upgrade asl-ref to open it."
                )
            return [_source(**record) for record in manifest["sources"]]
        except (FileNotFoundError, NotADirectoryError):
            return []
        except (OSError, ValueError, LookupError, TypeError, RecursionError) as error:
            raise AslRefError(
                f"Cannot read {self.manifest} ({error}). Nothing was changed. Restore it from a "
                "backup, or move it away and import your files again."
            ) from error

    def entries(self, source: Source) -> list[Entry]:
        """A source's entries, in the order of its file."""
        path = self.files / source.file_name
        with suppress(OSError):
            if sha256(data := path.read_bytes()) == source.sha256:
                return read_entries(data)
        raise DamagedSourceError(
            f"The source {source.name} is skipped: {path} is damaged or missing. Import "
            f"{source.origins[0].path} again, or run: asl-ref remove {source.name}"
        )

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other writers out between reading the sources and committing new ones."""
        from filelock import FileLock

        try:
            self.files.mkdir(parents=True, exist_ok=True)
            with FileLock(self.folder / "manifest.lock"):
                yield
        except OSError as error:
            raise AslRefError(
                f"Cannot write to {self.folder}: {error.strerror or error}. Nothing was changed. "
                "Free some space, or set ASL_REF_HOME to a folder that you can write to."
            ) from error

    def commit(self, sources: Sequence[Source], new_files: Mapping[str, bytes]) -> None:
        """Make `sources` the library, all at once. Call it inside `locked`."""
        before = {source.file_name for source in self.sources()}
        records = [{**vars(each), "origins": list(map(vars, each.origins))} for each in sources]
        manifest = json.dumps({"format": FORMAT, "sources": records}, indent=1) + "\n"
        try:
            for name, data in new_files.items():
                _replace(self.files / name, data)
            _replace(self.manifest, manifest.encode("ascii"))
        finally:
            # The manifest on disk says which of the two states holds.
            after = {source.file_name for source in self.sources()}
            for name in (before | set(new_files)) - after:
                with suppress(OSError):
                    (self.files / name).unlink()


def _source(name: str, book: str, origins: list[dict[str, str]], **rest: object) -> Source:
    names = checked_name(name, "source"), checked_name(book, "book")
    source = Source(*names, tuple(Origin(**each) for each in origins), **rest)  # type: ignore[arg-type]
    if not source.origins or not bytes.fromhex(source.sha256):
        raise ValueError(f"the record of {name} is incomplete")
    return source


def _replace(path: Path, data: bytes) -> None:
    # Only the holder of the lock writes, so one name serves, and reuses what a killed run left.
    partial = path.with_name("writing.tmp")
    try:
        with partial.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _patiently(lambda: partial.replace(path))
    finally:
        with suppress(OSError):
            partial.unlink()


def _patiently(action: Callable[[], _T]) -> _T:
    """Windows refuses to replace a file that is open, or to open one that is being replaced."""
    for attempt in range(8):
        with suppress(PermissionError):
            return action()
        time.sleep(0.005 * 2**attempt)
    return action()
