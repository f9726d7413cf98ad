"""The user's data folder: a file per source, and a manifest that lists them.

Replacing the manifest, under a lock, is the only commit point. A source's file is named after its
contents, so writing one never touches what the manifest in force points to.
"""

import os
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from asl_ref.errors import AslRefError
from asl_ref.library.entries import Entry, read_entries
from asl_ref.library.manifest import (
    MANIFEST,
    SOURCES,
    Source,
    read_manifest,
    sha256,
    write_manifest,
)

_T = TypeVar("_T")


class DamagedSourceError(AslRefError):
    """A source's file is missing, or is not what was stored."""


class Store:
    """Reads and changes one data folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.manifest = folder / MANIFEST
        self.files = folder / SOURCES
        # A second copy of the manifest, and the place of damaged files that no source needs.
        self._spare = folder / "manifest.spare"
        self._damaged = folder / "damaged"

    def sources(self) -> list[Source]:
        """The sources, oldest first."""
        try:
            # Asked first, as the first import of all may commit at this very moment.
            had_sources = self._spare.exists()
            try:
                return read_manifest(_patiently(self.manifest.read_bytes), self.folder)
            except (FileNotFoundError, NotADirectoryError):
                if had_sources:
                    raise
                return []
        except (OSError, ValueError) as error:
            raise AslRefError(
                f"Cannot read {self.manifest}: {getattr(error, 'strerror', error)}. Nothing was "
                f"changed. Copy {self._spare.name} over it, or move the whole folder away and "
                "import an export or your files again."
            ) from error

    def steadily(self, read: Callable[[list[Source]], _T]) -> _T:
        """Read the sources without the lock, and again if a commit came in between."""
        while True:
            result = read(sources := self.sources())
            if self.sources() == sources:
                return result

    def state(self, source: Source) -> tuple[int, ...]:
        """What changes when a source's file is damaged, or mended."""
        try:
            status = (self.files / source.file_name).stat()
        except OSError:
            return ()
        return status.st_size, status.st_mtime_ns, status.st_mode

    def data(self, source: Source) -> bytes:
        """A source's file, checked against its hash."""
        with suppress(OSError):
            data = _patiently((self.files / source.file_name).read_bytes)
            if sha256(data) == source.sha256:
                return data
        raise self._damage(source)

    def entries(self, source: Source) -> list[Entry]:
        """A source's entries, in the order of its file."""
        try:
            return read_entries(self.data(source))
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise self._damage(source) from error

    def _damage(self, source: Source) -> DamagedSourceError:
        paths = [each.path for each in source.origins if each.path != "-"]
        again = f"Import {paths[0]} again" if paths else "Import an export that holds it"
        return DamagedSourceError(
            f"The source {source.name} is skipped: {self.files / source.file_name} is damaged or "
            f"missing. {again}, or run: asl-ref remove {source.name}"
        )

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other writers out between reading the sources and committing new ones."""
        from filelock import FileLock

        # A folder of a newer format must not even get a lock file.
        self.sources()
        try:
            self.files.mkdir(parents=True, exist_ok=True)
            with FileLock(self.folder / "manifest.lock"):
                yield
        except OSError as error:
            raise AslRefError(
                f"Cannot write to {self.folder}: {error.strerror or error}. Nothing was changed. "
                "Free some space, or set ASL_REF_HOME to a folder that you can write to."
            ) from error

    def commit(
        self,
        sources: Sequence[Source],
        new_files: Mapping[str, bytes],
        prepare: Callable[[Sequence[Source]], None] = lambda sources: None,
    ) -> None:
        """Make `sources` the library, all at once. Call it inside `locked`.

        `prepare` runs when their files are in place. If it fails, the old library stays.
        """
        before, manifest = self.sources(), write_manifest(sources)
        try:
            for name, data in new_files.items():
                self._set_aside_if_damaged(name)
                self._write(self.files / name, data)
            prepare(sources)
            self._write(self.manifest, manifest)
            with suppress(OSError):
                self._write(self._spare, manifest)
        finally:
            # The manifest on disk says which of the two states holds.
            needed = {source.file_name for source in self.sources()}
            for name in {*new_files, *(source.file_name for source in before)} - needed:
                with suppress(OSError):
                    self._set_aside_if_damaged(name)
                    (self.files / name).unlink()

    def _set_aside_if_damaged(self, name: str) -> None:
        """A damaged file is never deleted or overwritten: most of it may still be readable."""
        path = self.files / name
        if path.is_file() and not path.stem.endswith(sha256(path.read_bytes())[:16]):
            self._damaged.mkdir(exist_ok=True)
            path.replace(self._damaged / f"{path.stem}_{os.urandom(3).hex()}{path.suffix}")

    def _write(self, path: Path, data: bytes) -> None:
        # Only the holder of the lock writes, so one name serves, and reuses what a killed run left.
        write_whole(path, data, self.folder / "writing.tmp")


def write_whole(path: Path, data: bytes, partial: Path | None = None) -> None:
    """Write a file by way of `partial`, so that it is never seen, or left, half written."""
    partial = partial or path.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        with partial.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _patiently(lambda: partial.replace(path))
    finally:
        with suppress(OSError):
            partial.unlink()
    # The new name must survive a power cut too. Windows cannot open a folder for that.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _patiently(action: Callable[[], _T]) -> _T:
    """Windows refuses to replace a file that is open, or to open one that is being replaced."""
    for attempt in range(8):
        with suppress(PermissionError):
            return action()
        time.sleep(0.005 * 2**attempt)
    return action()
