"""Write all of the user's data to one file, and restore it from there."""

import heapq
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from asl_ref.api.notes import merge_notes
from asl_ref.api.reports import ImportReport, Status, plain_report
from asl_ref.errors import AslRefError
from asl_ref.importers.decoding import MAX_BYTES
from asl_ref.library.archive import MAX_UNPACKED, is_archive, write_archive
from asl_ref.library.draft import Draft
from asl_ref.library.layers import Layer
from asl_ref.library.manifest import Source
from asl_ref.library.storage import DamagedSourceError, Store, write_whole


@dataclass(frozen=True)
class ExportReport:
    """What an export holds."""

    path: str
    sources: tuple[str, ...]
    # A sentence for each damaged source, which is left out.
    warnings: tuple[str, ...]


def export(store: Store, out: str | os.PathLike[str]) -> ExportReport:
    """Write every source and note to a file, which is never left half written."""
    path = Path(out).absolute()
    files, warnings = store.read_consistently(lambda sources: _files(store, sources))
    data = write_archive(files)
    if len(data) > MAX_BYTES or sum(len(each) for _, each in files) > 0.99 * MAX_UNPACKED:
        raise AslRefError(
            f"Your data is more than an export can restore. Copy the folder {store.folder} instead."
        )
    try:
        _check_target(path, store, whole=bool(files) and not warnings)
        write_whole(path.resolve(), data)
    except OSError as error:
        raise AslRefError(
            f"Cannot write {out}: {error.strerror or error}. Check its folder, and the free space."
        ) from error
    return ExportReport(str(path), tuple(source.name for source, _ in files), tuple(warnings))


def _files(store: Store, sources: Sequence[Source]) -> tuple[list[tuple[Source, bytes]], list[str]]:
    files, warnings = [], []
    for source in sources:
        try:
            files.append((source, store.data(source)))
        except DamagedSourceError as error:
            warnings.append(str(error))
    return files, warnings


def _check_target(path: Path, store: Store, *, whole: bool) -> None:
    if path.name == "-" or (path.exists() and not path.is_file()):
        raise AslRefError(f"{path} is no file. Name one, such as {path.parent / 'my-rules.zip'}.")
    if path.resolve().is_relative_to(store.folder.resolve()):
        raise AslRefError(f"{path} is inside the data folder. Name a file elsewhere.")
    if not path.exists() or not path.stat().st_size:
        return
    with path.open("rb") as file:
        if not is_archive(file.read(100)):
            raise AslRefError(f"{path} exists, and is no export. Name another file.")
    if not whole:
        raise AslRefError(
            f"{path} is an export that may hold more than your library does now. Name another "
            f"file, or restore that one with: asl-ref import {path}"
        )


def restore(draft: Draft, layers: Sequence[Layer]) -> list[ImportReport]:
    """Add the sources of an export to those that there are, and replace none that is sound."""
    own, reports = list(draft.sources), []
    for layer in layers:
        restored, status = (
            merge_notes(draft, layer) if layer.source.is_notebook else _put(draft, layer)
        )
        report = replace(plain_report(restored, status), restored=True)
        if status == "new" and report.source != layer.source.name:
            taken = f"Another source is named {layer.source.name}, so this one is {report.source}."
            report = replace(report, warnings=(taken,))
        reports.append(report)
    if draft.sources != own or draft.files:
        # Both lists keep their order, and of two printings the one imported later still shows.
        now = {source.name: source for source in draft.sources}
        theirs = [now.pop(name) for name in dict.fromkeys(report.source for report in reports)]
        draft.sources = list(heapq.merge(theirs, now.values(), key=lambda each: each.imported))
    return reports


def _put(draft: Draft, layer: Layer) -> tuple[Layer, Status]:
    source, entries = layer
    same = [each for each in draft.sources if each.identity == source.identity]
    # It has another name if its own was taken when it was restored before.
    renamed = [
        each
        for each in same
        if each.name.startswith(source.name[:40]) and replace(each, name=source.name) == source
    ]
    if old := next((each for each in same if each.name == source.name), None) or next(
        iter(renamed), None
    ):
        if draft.entries(old) is not None:
            return Layer(old, entries), "unchanged"
        return Layer(draft.put(old, entries), entries), "updated"
    source = replace(source, name=draft.free_name(source.name))
    return Layer(draft.put(source, entries), entries), "new"
