"""The manifest: the list of the user's sources, in a data folder or in an export."""

import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_args

from asl_ref.citations.ids import Scheme, full_id
from asl_ref.errors import AslRefError
from asl_ref.library.addresses import item_id
from asl_ref.library.books import MAX_NAME
from asl_ref.library.entries import ATTACHED_KINDS, BUNDLED, Entry, stated_fields
from asl_ref.library.pictures import PICTURE_NAME

# Raised by any change that an older asl-ref would misread. Every earlier format must still open.
# Format 2 added figures and their pictures, so data of format 1 is read as it is.
FORMAT = 2
MANIFEST, SOURCES = "manifest.json", "sources"

SourceKind = Literal["rules", "qa", "errata", "notes"]
_NAME = re.compile(rf"[a-z0-9][a-z0-9-]{{0,{MAX_NAME - 1}}}")


@dataclass(frozen=True)
class Origin:
    """A file that a source was read from.

    The path of standard input is "-", and that of a file which came as bytes is its bare name.
    """

    path: str
    sha256: str

    @property
    def copy_name(self) -> str:
        """The name of the copy that is kept of a PDF file which came as bytes."""
        return f"{self.sha256}.pdf"


@dataclass(frozen=True)
class Source:
    """One import, or the notes on one book. The manifest lists them oldest first."""

    name: str
    book: str
    kind: SourceKind
    origins: tuple[Origin, ...]
    # The hash of the stored entries, and how many they are.
    sha256: str
    entries: int
    # The time, in ISO 8601 and UTC.
    imported: str
    scheme: Scheme = "path"
    edition: str | None = None
    chapter: str | None = None
    override: bool = False
    # The file names of the pictures that its figures show.
    pictures: tuple[str, ...] = ()

    @property
    def file_name(self) -> str:
        """The name of the file that holds the entries."""
        # Windows keeps `con` and `aux` for its devices, whatever follows a dot.
        return f"{self.name}_{self.sha256[:16]}.jsonl"

    @property
    def identity(self) -> tuple[object, ...]:
        """What two imports share if the second changes nothing."""
        return self.book, self.kind, self.sha256, self.override, self.edition

    @property
    def is_notebook(self) -> bool:
        """Whether it holds notes that the user typed, of which there is no other copy."""
        return not self.origins


def library_id(source: Source, entry: Entry) -> str:
    """The id that an entry of a source has in the library."""
    attached = entry.kind in ATTACHED_KINDS
    return item_id(source.name, entry.id) if attached else full_id(source.book, entry.id)


def sha256(data: bytes) -> str:
    """The hash that the manifest records."""
    return hashlib.sha256(data).hexdigest()


def write_manifest(sources: Sequence[Source]) -> bytes:
    """The manifest of these sources."""
    manifest = {"format": FORMAT, "sources": sources}
    return (json.dumps(manifest, indent=1, default=stated_fields) + "\n").encode("ascii")


def read_manifest(data: bytes, place: object) -> list[Source]:
    """The inverse of `write_manifest`. A damaged manifest raises `ValueError`."""
    try:
        manifest = json.loads(data)
        if manifest["format"] > FORMAT:
            raise AslRefError(
                f"The data in {place} is of format {manifest['format']}, newer than this asl-ref "
                f"reads ({FORMAT}). It is untouched: upgrade asl-ref to open it."
            )
        sources = list(map(_source, manifest["sources"]))
    except (LookupError, TypeError, RecursionError) as error:
        raise ValueError("it is not a list of sources") from error
    if len({source.name for source in sources}) < len(sources):
        raise ValueError("it lists a source twice")
    return sources


def _source(record: dict[str, Any]) -> Source:
    origins = tuple(Origin(**origin) for origin in record["origins"])
    source = Source(**{**record, "origins": origins, "pictures": tuple(record.get("pictures", ()))})
    texts = [source.imported, *(origin.path for origin in source.origins)]
    texts += [text for text in (source.edition, source.chapter) if text is not None]
    sound = (
        all(map(_NAME.fullmatch, (source.name, source.book)))
        and source.name != BUNDLED
        and all(re.fullmatch("[0-9a-f]{64}", origin.sha256) for origin in origins)
        and re.fullmatch("[0-9a-f]{64}", source.sha256)
        and all(map(PICTURE_NAME.fullmatch, source.pictures))
        and source.kind in (get_args(SourceKind) if source.origins else ["notes"])
        and source.scheme in get_args(Scheme)
        and (type(source.entries), type(source.override)) == (int, bool)
        and all(isinstance(text, str) for text in texts)
    )
    if not sound:
        raise ValueError(f"the record of {str(source.name)[:MAX_NAME]!r} is malformed")
    return source
