"""An entry as one corpus file or one source gives it, and its form in JSON."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, assert_never

from asl_ref.library.links import Link

BUNDLED = "bundled"
# Items of these kinds stand beside the rules that they cite, in this order.
ATTACHED_KINDS = ("errata", "qa", "note", "footnote", "index")
KINDS = ("chapter", "section", "rule", "example", "step", "chart", "checklist", *ATTACHED_KINDS)
# What a reader calls an item of each kind.
ITEM_NAMES = dict(zip(ATTACHED_KINDS, ("Erratum", "Q&A", "Note", "Footnote", "Index"), strict=True))


@dataclass(frozen=True)
class Paragraph:
    """Plain text. An item of a list has a `marker`, such as "-" or "3."."""

    text: str
    marker: str = ""


@dataclass(frozen=True)
class Table:
    """Rows of plain text under a header."""

    caption: str
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    # In the library, the name of the user's source that gave it. A bundled table has none.
    source: str | None = None


@dataclass(frozen=True)
class Snippet:
    """A fenced block of TOML. It is data, and no part of the entry's text."""

    text: str
    # As a table's.
    source: str | None = None


@dataclass(frozen=True)
class Figure:
    """A picture that was cut from the user's PDF. It is no part of the entry's text."""

    # The name of the stored file: its hash and its extension.
    picture: str
    pdf_page: int
    # In pixels.
    width: int
    height: int
    # Its labels, or the words of a table that is kept as a picture. They can be searched.
    words: str = ""
    # As a table's.
    source: str | None = None


Block = Paragraph | Table | Snippet | Figure


@dataclass(frozen=True)
class Entry:
    """A rule, example, step, chart or attached item. Its ids carry no book prefix.

    An attached item's `id` is a slug that is unique in its source, and `cites` are its rules.
    """

    id: str
    kind: str
    title: str = ""
    blocks: tuple[Block, ...] = ()
    # The chapter whose letter a bare number in the text takes.
    chapter: str | None = None
    page: str | None = None
    pdf_page: int | None = None
    optional: bool = False
    # Ids and ranges (A7.35-A7.353) that the entry cites, besides those in its text.
    cites: tuple[str, ...] = ()
    # In a source of several files, the one that it is from, counted from 0.
    file: int = 0
    # A ruling that its own compilation has withdrawn.
    obsolete: bool = False
    # Key points, and the topics that the rule also covers. Neither is part of its text.
    points: tuple[str, ...] = ()
    also: tuple[str, ...] = ()
    # The links that start here, as they are written: an `id` may be a range.
    links: tuple[Link, ...] = ()
    # Why the import may have misread it, in sentences for the reader.
    doubts: tuple[str, ...] = ()


def of_source(block: Block, source: str) -> Block:
    """A block as the library holds it: all but a paragraph name the source that gave it."""
    return block if isinstance(block, Paragraph) else replace(block, source=source)


def plain_text(blocks: Iterable[Block]) -> str:
    """The body as a reader sees it, with a blank line between blocks."""
    return "\n\n".join(filter(None, map(_block_text, blocks)))


def prose(blocks: Iterable[Block]) -> str:
    """The text of the paragraphs alone, without the tables."""
    return plain_text(block for block in blocks if isinstance(block, Paragraph))


def _block_text(block: Block) -> str:
    if isinstance(block, Paragraph):
        return f"{block.marker} {block.text}" if block.marker else block.text
    if isinstance(block, Table):
        rows = [" | ".join(row) for row in (block.header, *block.rows) if row]
        return "\n".join(filter(None, [block.caption, *rows]))
    if isinstance(block, Snippet | Figure):
        return ""
    assert_never(block)


def block_to_json(block: Block) -> dict[str, Any]:
    """A block as a JSON object that names its type."""
    return {"type": type(block).__name__.lower(), **stated_fields(block)}


def block_from_json(data: dict[str, Any]) -> Block:
    """The inverse of `block_to_json`."""
    match data["type"]:
        case "paragraph":
            return Paragraph(data["text"], data.get("marker", ""))
        case "table":
            rows = tuple(map(tuple, data["rows"]))
            return Table(data["caption"], tuple(data["header"]), rows, data.get("source"))
        case "snippet":
            return Snippet(data["text"], data.get("source"))
        case "figure":
            return Figure(**{key: value for key, value in data.items() if key != "type"})
    raise ValueError(f"unknown type of block: {data['type']!r}")


def stated_fields(record: object) -> dict[str, Any]:
    """The fields of a dataclass that differ from their defaults.

    Only these are stored, so a field that is added later changes no source's hash.
    """
    defaults = vars(type(record))
    return {key: value for key, value in vars(record).items() if value != defaults.get(key, ...)}


def write_entries(entries: Iterable[Entry]) -> bytes:
    """JSON Lines, in ASCII, so that no character of the text can end a line."""
    encode = json.JSONEncoder(separators=(",", ":"), default=block_to_json).encode
    return b"".join(encode(stated_fields(entry)).encode("ascii") + b"\n" for entry in entries)


def read_entries(data: bytes) -> list[Entry]:
    """The inverse of `write_entries`."""
    entries = []
    for line in data.splitlines():
        record = json.loads(line)
        record["blocks"] = tuple(map(block_from_json, record.get("blocks", ())))
        for name in ("cites", "points", "also", "doubts"):
            record[name] = tuple(record.get(name, ()))
        record["links"] = tuple(Link(*link) for link in record.get("links", ()))
        entries.append(Entry(**record))
    return entries
