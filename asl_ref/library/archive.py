"""An export: the manifest and the sources' files of the data folder, in one zip file."""

import io
import re
import zipfile
import zlib
from collections.abc import Sequence

from asl_ref.citations.ids import numbered_id
from asl_ref.errors import AslRefError
from asl_ref.library.entries import (
    ATTACHED_KINDS,
    KINDS,
    Block,
    Entry,
    Paragraph,
    Table,
    read_entries,
)
from asl_ref.library.layers import Layer
from asl_ref.library.manifest import (
    MANIFEST,
    SOURCES,
    Source,
    read_manifest,
    sha256,
    write_manifest,
)

# What an export may unpack to: the text of some forty whole rulebooks.
MAX_UNPACKED = 200_000_000
# In a zip file, the name of the first member follows a header of this length.
_HEADER = 30
_SLUG = re.compile(r"[a-z0-9][a-z0-9.-]*", re.IGNORECASE)
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def write_archive(files: Sequence[tuple[Source, bytes]]) -> bytes:
    """The export of these sources. The same sources always give the same bytes."""
    members = {MANIFEST: write_manifest([source for source, _ in files])}
    members |= {f"{SOURCES}/{source.file_name}": data for source, data in files}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def is_archive(data: bytes) -> bool:
    """Whether a file starts as an export does, even if its end is lost."""
    return data.startswith(b"PK\x03\x04") and data.startswith(MANIFEST.encode(), _HEADER)


def read_archive(data: bytes, name: str) -> list[Layer]:
    """The sources of an export. It may come from anywhere, so all of it is checked."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
                raise AslRefError(
                    f"{name} unpacks to over the limit of {MAX_UNPACKED // 1_000_000} MB. Check "
                    "that it is the right file."
                )
            sources = read_manifest(_member(archive, MANIFEST), name)
            return [
                _layer(each, _member(archive, f"{SOURCES}/{each.file_name}")) for each in sources
            ]
    # These are the ways in which zipfile and json fail, and a record of another shape.
    except (
        *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError),
        *(ValueError, LookupError, TypeError, AttributeError),
    ) as error:
        raise AslRefError(
            f"{name} is an export that is damaged or cut short. Nothing was changed. Copy it "
            "again, or use another export."
        ) from error


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    member = archive.getinfo(name)
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("only these methods unpack no more than is asked for")
    with archive.open(member) as stream:
        return stream.read(member.file_size)


def _layer(source: Source, data: bytes) -> Layer:
    entries = read_entries(data) if sha256(data) == source.sha256 else []
    distinct = {(entry.id, entry.kind in ATTACHED_KINDS) for entry in entries}
    if (
        not entries
        or len(distinct) < len(entries)
        or not all(_is_sound(x, source) for x in entries)
    ):
        raise ValueError(f"the source {source.name} is malformed")
    if _CONTROL.search(source.edition or ""):
        raise ValueError("the edition has control codes")
    return Layer(source, entries)


def _is_sound(entry: Entry, source: Source) -> bool:
    """Whether an importer could have made the entry. A field of the wrong type may also raise."""
    texts = [entry.id, entry.title, *entry.cites]
    texts += [text for text in (entry.chapter, entry.page) if text is not None]
    texts += [text for block in entry.blocks for text in _texts(block)]
    attached = entry.kind in ATTACHED_KINDS
    return (
        not _CONTROL.search(" ".join(texts))
        and entry.kind in KINDS
        and (attached or source.kind == "rules")
        and bool(_SLUG.fullmatch(entry.id) or (numbered_id(entry.id) == entry.id and not attached))
        and all(re.fullmatch(r"\w[\w .-]*", ids) for ids in entry.cites)
        and re.fullmatch("[A-Z]?", entry.chapter or "") is not None
        and entry.file in range(max(1, len(source.origins)))
        and type(entry.file) is int
        and type(entry.pdf_page) in (int, type(None))
        and type(entry.optional) is type(entry.obsolete) is bool
    )


def _texts(block: Block) -> list[str]:
    if isinstance(block, Paragraph):
        return [block.text, block.marker]
    if block.source is not None:
        raise ValueError("only the library names a block's source")
    if isinstance(block, Table):
        return [block.caption, *block.header, *(cell for row in block.rows for cell in row)]
    return [block.text]
