"""Check that an entry from outside, as in an export, is one that an importer could have made."""

import re
from typing import assert_never

from asl_ref.citations.ids import numbered_id
from asl_ref.library.entries import (
    ATTACHED_KINDS,
    KINDS,
    Block,
    Entry,
    Figure,
    Paragraph,
    Snippet,
    Table,
)
from asl_ref.library.links import RELATIONS, Link
from asl_ref.library.manifest import Source
from asl_ref.library.pictures import PICTURE_NAME

CONTROL_CODE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_SLUG = re.compile(r"[a-z0-9][a-z0-9.-]*", re.IGNORECASE)
_CITED = re.compile(r"\w[\w .-]*")


def is_sound(entry: Entry, source: Source) -> bool:
    """Whether a source could hold the entry. A field of the wrong type may also raise."""
    attached = entry.kind in ATTACHED_KINDS
    return (
        not CONTROL_CODE.search(" ".join(_texts(entry)))
        and entry.kind in KINDS
        and (attached or source.kind == "rules")
        and bool(_SLUG.fullmatch(entry.id) or (numbered_id(entry.id) == entry.id and not attached))
        and all(map(_CITED.fullmatch, entry.cites))
        and all(map(_is_written_link, entry.links))
        and all(_is_sound_figure(block) for block in entry.blocks if isinstance(block, Figure))
        and re.fullmatch("[A-Z]?", entry.chapter or "") is not None
        and entry.file in range(max(1, len(source.origins)))
        and type(entry.file) is int
        and type(entry.pdf_page) in (int, type(None))
        and type(entry.optional) is type(entry.obsolete) is bool
    )


def _is_written_link(link: Link) -> bool:
    return (
        bool(_CITED.fullmatch(link.id)) and link.relation in RELATIONS and link == Link(*link[:3])
    )


def _is_sound_figure(figure: Figure) -> bool:
    numbers = figure.pdf_page, figure.width, figure.height
    return bool(PICTURE_NAME.fullmatch(figure.picture)) and all(
        type(number) is int for number in numbers
    )


def _texts(entry: Entry) -> list[str]:
    texts = [entry.id, entry.title, *entry.cites, *entry.points, *entry.also, *entry.doubts]
    texts += [text for text in (entry.chapter, entry.page) if text is not None]
    texts += [link.why for link in entry.links]
    return texts + [text for block in entry.blocks for text in _block_texts(block)]


def _block_texts(block: Block) -> list[str]:
    if isinstance(block, Paragraph):
        return [block.text, block.marker]
    if block.source is not None:
        raise ValueError("only the library names a block's source")
    if isinstance(block, Table):
        return [block.caption, *block.header, *(cell for row in block.rows for cell in row)]
    if isinstance(block, Snippet):
        return [block.text]
    if isinstance(block, Figure):
        return [block.words]
    assert_never(block)
