"""An export: the data folder's manifest, sources and pictures, in one zip file."""

import io
import zipfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from asl_ref.library.entries import ATTACHED_KINDS, read_entries
from asl_ref.library.entry_validation import CONTROL_CODE, is_sound
from asl_ref.library.export_files import ZIP_ERRORS, ExportFiles, damaged
from asl_ref.library.layers import Layer
from asl_ref.library.manifest import (
    MANIFEST,
    SOURCES,
    Source,
    read_manifest,
    sha256,
    write_manifest,
)
from asl_ref.library.pictures import PICTURES, is_picture


class Export(NamedTuple):
    """An export that has been read. A picture that it has lost is not among its `pictures`."""

    name: str
    layers: list[Layer]
    pictures: dict[str, bytes]


def write_archive(files: Sequence[tuple[Source, bytes]], pictures: Mapping[str, bytes]) -> bytes:
    """The export of these sources. The same sources always give the same bytes."""
    members = {MANIFEST: write_manifest([source for source, _ in files])}
    members |= {f"{SOURCES}/{source.file_name}": data for source, data in files}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
        for name in sorted(pictures):
            archive.writestr(zipfile.ZipInfo(f"{PICTURES}/{name}"), pictures[name])
    return packed.getvalue()


def read_export(files: ExportFiles) -> Export:
    """The sources of an export. It may come from anywhere, so all of it is checked."""
    try:
        sources = read_manifest(files.read(MANIFEST), files.name)
        layers = [_layer(source, files.read(f"{SOURCES}/{source.file_name}")) for source in sources]
    # A record of another shape raises the last three.
    except (*ZIP_ERRORS, LookupError, TypeError, AttributeError) as error:
        raise damaged(files.name) from error
    pictures = {}
    for name in sorted({name for source in sources for name in source.pictures}):
        with suppress(*ZIP_ERRORS, LookupError):
            if is_picture(name, data := files.read(f"{PICTURES}/{name}")):
                pictures[name] = data
    return Export(files.name, layers, pictures)


def _layer(source: Source, data: bytes) -> Layer:
    # A source's file has no carriage return, unless a tool for text put it there.
    data = data.replace(b"\r\n", b"\n")
    entries = read_entries(data) if sha256(data) == source.sha256 else []
    distinct = {(entry.id, entry.kind in ATTACHED_KINDS) for entry in entries}
    are_sound = all(is_sound(entry, source) for entry in entries)
    if not entries or len(distinct) < len(entries) or not are_sound:
        raise ValueError(f"the source {source.name} is malformed")
    if CONTROL_CODE.search(source.edition or ""):
        raise ValueError("the edition has control codes")
    return Layer(source, entries)
