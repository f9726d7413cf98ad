"""Write all of the user's data to one file: an export."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from asl_ref.errors import AslRefError, Retry, Run, listed
from asl_ref.library.archive import Export, read_export, write_archive
from asl_ref.library.atomic_files import write_whole
from asl_ref.library.entries import read_entries
from asl_ref.library.export_files import MAX_UNPACKED, files_in_zip
from asl_ref.library.layers import Layer
from asl_ref.library.manifest import Source
from asl_ref.library.replacing import describe_entries, lost_entries
from asl_ref.library.storage import DamagedSourceError, Store


@dataclass(frozen=True)
class ExportReport:
    """What an export holds."""

    path: str
    sources: tuple[str, ...]
    # A sentence for each damaged source, which is left out, and for damaged pictures.
    warnings: tuple[str, ...]


class Backup(NamedTuple):
    """All of the user's data that is sound: each source with its file, and the pictures."""

    files: list[tuple[Source, bytes]]
    pictures: dict[str, bytes]
    warnings: list[str]

    def zipped(self) -> bytes:
        """The export's file."""
        return write_archive(self.files, self.pictures)


def read_backup(store: Store) -> Backup:
    """Read the data folder as it is at one moment."""
    backup = store.read_consistently(lambda sources: _backup(store, sources))
    parts = [*(data for _, data in backup.files), *backup.pictures.values()]
    if sum(map(len, parts)) > 0.99 * MAX_UNPACKED:
        raise AslRefError(
            f"Your data is more than an export can restore. Copy the folder {store.folder} instead."
        )
    return backup


def _backup(store: Store, sources: Sequence[Source]) -> Backup:
    backup = Backup([], {}, [])
    for source in sources:
        try:
            backup.files.append((source, store.data(source)))
        except DamagedSourceError as error:
            backup.warnings.append(error.advice)
            continue
        sound = {name: data for name in source.pictures if (data := store.picture(name))}
        backup.pictures.update(sound)
        backup.warnings.extend(lost_picture_warnings(source, len(source.pictures) - len(sound)))
    return backup


def lost_picture_warnings(source: Source, lost: int) -> list[str]:
    """The warning that so many of a source's pictures are gone, if any are."""
    advice = "Import its PDF again to get them back."
    return [f"{source.name} has lost {lost:,} of its pictures. {advice}"] if lost else []


def export(store: Store, out: str | os.PathLike[str], *, force: bool = False) -> ExportReport:
    """Write every source, note and picture to a file, which is never left half written.

    Only `force` replaces an earlier export that holds something which this one would not.
    """
    path, backup = Path(out).absolute(), read_backup(store)
    try:
        _check_target(path, store, backup, force=force)
        write_whole(path.resolve(), backup.zipped())
    except OSError as error:
        raise AslRefError(
            f"Cannot write {out}: {error.strerror or error}. Check its folder, and the free space."
        ) from error
    names = tuple(source.name for source, _ in backup.files)
    return ExportReport(str(path), names, tuple(backup.warnings))


def _check_target(path: Path, store: Store, backup: Backup, *, force: bool) -> None:
    if path.name == "-" or (path.exists() and not path.is_file()):
        raise AslRefError(f"{path} is no file. Name one, such as {path.parent / 'my-rules.zip'}.")
    if path.resolve().is_relative_to(store.folder.resolve()):
        raise AslRefError(f"{path} is inside the data folder. Name a file elsewhere.")
    if not path.exists() or not path.stat().st_size:
        return
    with path.open("rb") as file:
        data = file.read(MAX_UNPACKED)
    try:
        files = files_in_zip(data, str(path))
        lost = _lost_by_export(read_export(files), backup) if files else ""
    except AslRefError:
        lost = "data that this asl-ref cannot read"
    else:
        if not files:
            raise AslRefError(f"{path} exists, and is no export. Name another file.")
    if lost and not force:
        raise AslRefError(
            f"{path} is an earlier export, and holds more than your library does now: {lost}. "
            "Nothing was changed. Name another file.",
            remedies=[
                Retry("replace it all the same", "force"),
                Run("restore it", ("import", str(path))),
            ],
        )


def _lost_by_export(earlier: Export, backup: Backup) -> str:
    """What an earlier export holds and a new one would not, in words."""
    current = [Layer(source, read_entries(data)) for source, data in backup.files]
    losses = []
    for old in earlier.layers:
        is_held = any(layer.source.identity == old.source.identity for layer in current)
        if not is_held and (lost := lost_entries(old, current, rewording_counts=True)):
            whole = len(lost) == sum(bool(entry.blocks) for entry in old.entries)
            part = "" if whole else f", with {describe_entries(Layer(old.source, lost))}"
            losses.append(old.source.name + part)
    if not losses and (pictures := earlier.pictures.keys() - backup.pictures.keys()):
        losses.append(f"{len(pictures):,} of its pictures")
    return listed(losses)
