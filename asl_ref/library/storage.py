"""The user's data folder: a file per source, their pictures, and a manifest that lists them.

Replacing the manifest, under a lock, is the only commit point. Every other file is named after its
contents, so writing one never touches what the manifest in force points to.
"""

import os
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from asl_ref.errors import AslRefError, Run
from asl_ref.library.atomic_files import sync_folder, with_retries, write_whole
from asl_ref.library.entries import Entry, read_entries
from asl_ref.library.manifest import (
    MANIFEST,
    SOURCES,
    Origin,
    Source,
    read_manifest,
    sha256,
    write_manifest,
)
from asl_ref.library.pictures import PICTURE_NAME, PICTURES, is_picture

_T = TypeVar("_T")


class DamagedSourceError(AslRefError):
    """A source's file is missing, or is not what was stored."""


class DamagedManifestError(AslRefError):
    """The list of sources is missing or unreadable, though the sources may be sound."""


@dataclass
class NewFiles:
    """What a commit adds to the data folder, each by its file name."""

    sources: dict[str, bytes] = field(default_factory=dict)
    pictures: dict[str, bytes] = field(default_factory=dict)
    # Copies of PDF files that came as bytes, and so have no path of their own.
    originals: dict[str, bytes] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.sources or self.pictures or self.originals)

    def needed_by(self, sources: Sequence[Source]) -> "NewFiles":
        """Only the files that these sources name."""
        return NewFiles(
            sources=_only(self.sources, _source_files(sources)),
            pictures=_only(self.pictures, _picture_files(sources)),
            originals=_only(self.originals, _original_files(sources)),
        )


def _only(files: Mapping[str, bytes], names: Collection[str]) -> dict[str, bytes]:
    return {name: data for name, data in files.items() if name in names}


def _source_files(sources: Sequence[Source]) -> set[str]:
    return {source.file_name for source in sources}


def _picture_files(sources: Sequence[Source]) -> set[str]:
    return {name for source in sources for name in source.pictures}


def _original_files(sources: Sequence[Source]) -> set[str]:
    return {origin.copy_name for source in sources for origin in source.origins}


def _is_pdf_file(path: Path) -> bool:
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                return b"%PDF-" in file.read(1024)
    return False


class Store:
    """Reads and changes one data folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.manifest = folder / MANIFEST
        # A second copy of the manifest.
        self.spare = folder / "manifest.spare"
        self.files = folder / SOURCES
        self.pictures = folder / PICTURES
        self.originals = folder / "originals"
        # The place of damaged files that no source needs.
        self._damaged = folder / "damaged"

    def sources(self) -> list[Source]:
        """The sources, oldest first."""
        try:
            try:
                return self._read_manifest()
            except (FileNotFoundError, NotADirectoryError):
                if not self.spare.exists() and not any(self.files.glob("*.jsonl")):
                    return []
                # The first import of all may have committed at this very moment.
                return self._read_manifest()
        except (OSError, ValueError) as error:
            file_count = len(list(self.files.glob("*.jsonl")))
            raise DamagedManifestError(
                f"Cannot read {self.manifest}, the list of your sources: "
                f"{getattr(error, 'strerror', error)}. Nothing was changed, and {self.files} holds "
                f"the files of {file_count:,} of them.",
                remedies=[Run("make the list again", ("sources", "--recover"))],
            ) from error

    def _read_manifest(self) -> list[Source]:
        return read_manifest(with_retries(self.manifest.read_bytes), self.folder)

    def read_consistently(self, read: Callable[[list[Source]], _T]) -> _T:
        """Read the sources without the lock, and again if a commit came in between."""
        while True:
            sources = self.sources()
            result = read(sources)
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
            data = with_retries((self.files / source.file_name).read_bytes)
            if sha256(data) == source.sha256:
                return data
        raise self._damage(source)

    def entries(self, source: Source) -> list[Entry]:
        """A source's entries, in the order of its file."""
        try:
            return read_entries(self.data(source))
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise self._damage(source) from error

    def picture_path(self, name: str) -> Path:
        """Where the picture of a figure is."""
        if not PICTURE_NAME.fullmatch(name):
            raise AslRefError(f"{name[:80]!r} names no picture.")
        return self.pictures / name

    def picture(self, name: str) -> bytes | None:
        """A picture, or None if it is missing or damaged."""
        with suppress(OSError, AslRefError):
            data = with_retries(self.picture_path(name).read_bytes)
            if is_picture(name, data):
                return data
        return None

    def original_path(self, origin: Origin) -> Path | None:
        """The PDF file that a source was read from, or the copy of it, if either is there."""
        path = Path(origin.path)
        # The path may come from an export, and nothing but a PDF is ever handed on.
        candidates = [self.originals / origin.copy_name]
        if path.is_absolute() and path.suffix.lower() in (".pdf", ""):
            candidates.append(path)
        return next(filter(_is_pdf_file, candidates), None)

    def _damage(self, source: Source) -> DamagedSourceError:
        paths = [origin.path for origin in source.origins if origin.path != "-"]
        again = f"Import {paths[0]} again" if paths else "Import an export that holds it"
        return DamagedSourceError(
            f"The source {source.name} is skipped: {self.files / source.file_name} is damaged or "
            f"missing. {again}.",
            remedies=[Run("do without it", ("remove", source.name))],
        )

    @contextmanager
    def locked(self, *, recovering: bool = False) -> Iterator[None]:
        """Keep other writers out between reading the sources and committing new ones."""
        from filelock import FileLock

        # A folder of a newer format must not even get a lock file.
        try:
            self.sources()
        except DamagedManifestError:
            if not recovering:
                raise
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
        new: NewFiles,
        prepare: Callable[[Sequence[Source]], None] = lambda sources: None,
    ) -> None:
        """Make `sources` the library, all at once. Call it inside `locked`.

        `prepare` runs when their files are in place. If it fails, the old library stays.
        """
        before = self.sources()
        try:
            if not self.manifest.exists():
                # So a source's file with no manifest beside it always means a lost manifest.
                self._write(self.manifest, write_manifest([]))
            for name, data in new.sources.items():
                self._set_aside_if_damaged(name)
                self._write(self.files / name, data)
            self._write_all(self.pictures, new.pictures)
            self._write_all(self.originals, new.originals)
            prepare(sources)
            self.write_manifests(sources)
        finally:
            self._delete_unused({*new.sources, *(source.file_name for source in before)})

    def write_manifests(self, sources: Sequence[Source]) -> None:
        """The commit point itself, and then the spare copy."""
        self._write(self.manifest, manifest := write_manifest(sources))
        with suppress(OSError):
            self._write(self.spare, manifest)

    def set_aside(self, path: Path) -> None:
        """A damaged file is never deleted or overwritten: most of it may still be readable."""
        self._damaged.mkdir(exist_ok=True)
        path.replace(self._damaged / f"{path.stem}_{os.urandom(3).hex()}{path.suffix}")

    def _delete_unused(self, source_files: set[str]) -> None:
        """The manifest on disk says which state holds. What a killed run left goes too."""
        sources = self.sources()
        for name in source_files - _source_files(sources):
            with suppress(OSError):
                self._set_aside_if_damaged(name)
                (self.files / name).unlink()
        needed = _picture_files(sources) | _original_files(sources)
        pictures = [path for path in self.pictures.glob("*") if PICTURE_NAME.fullmatch(path.name)]
        originals = self.originals.glob("?" * 64 + ".pdf")
        for path in (*pictures, *originals):
            if path.name not in needed:
                with suppress(OSError):
                    path.unlink()

    def _set_aside_if_damaged(self, name: str) -> None:
        path = self.files / name
        if path.is_file() and not path.stem.endswith(sha256(path.read_bytes())[:16]):
            self.set_aside(path)

    def _write(self, path: Path, data: bytes, *, sync_name: bool = True) -> None:
        # Only the holder of the lock writes, so one name serves, and reuses what a killed run left.
        write_whole(path, data, self.folder / "writing.tmp", sync_name=sync_name)

    def _write_all(self, folder: Path, files: Mapping[str, bytes]) -> None:
        if files:
            folder.mkdir(exist_ok=True)
            for name, data in files.items():
                self._write(folder / name, data, sync_name=False)
            sync_folder(folder)
