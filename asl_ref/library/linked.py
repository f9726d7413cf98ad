"""An entry as every view shows it: both layers merged, with its place in the graph."""

from dataclasses import dataclass
from typing import Any

from asl_ref.library.entries import (
    BUNDLED,
    Block,
    block_from_json,
    block_to_json,
    plain_text,
)


@dataclass(frozen=True)
class LinkedEntry:
    """One entry of the library. Every id in it is a full id, such as `A11.19` or `caos:1.3`."""

    id: str
    book: str
    kind: str
    # The numbered rule that it belongs to: D7.22 for D7.22 EX.
    rule: str | None
    chapter: str | None
    # An untitled entry has its parent's title.
    title: str
    untitled: bool
    # The title, with enough context to tell it from its namesakes: "Buildings › TEM".
    label: str
    # The titles above it, from the chapter down.
    breadcrumb: tuple[str, ...]
    blocks: tuple[Block, ...]
    # "bundled", or the name of the source that the text comes from.
    origin: str
    edition: str | None
    # The bundled summary, even where an import's text has taken its place.
    summary: str
    page: str | None
    pdf_page: int | None
    optional: bool
    parent: str | None
    sub_rules: tuple[str, ...]
    cites: tuple[str, ...]
    cited_by: tuple[str, ...]
    # The errata, Q&A, notes and other items that stand beside it, errata first.
    attached: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        """The plain body, without the heading."""
        return plain_text(self.blocks)

    @property
    def is_summary(self) -> bool:
        """Whether `text` is a model-written summary, which may leave out exceptions."""
        return self.origin == BUNDLED and bool(self.blocks)


def linked_to_json(entry: LinkedEntry) -> dict[str, Any]:
    """The entry as the cache keeps it."""
    return {**vars(entry), "blocks": list(map(block_to_json, entry.blocks))}


def linked_from_json(data: dict[str, Any]) -> LinkedEntry:
    """The inverse of `linked_to_json`."""
    data["blocks"] = list(map(block_from_json, data["blocks"]))
    fields: dict[str, Any] = {
        key: tuple(value) if isinstance(value, list) else value for key, value in data.items()
    }
    return LinkedEntry(**fields)
