"""Errata, Q&A, notes, footnotes and index entries, as entries that stand beside their rules."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from asl_ref.citations.ids import RuleId, full_id, split_book, split_example
from asl_ref.citations.outline import Outline
from asl_ref.library.addresses import item_id
from asl_ref.library.entries import ATTACHED_KINDS, ITEM_NAMES, Block, Entry, Paragraph, plain_text
from asl_ref.library.layers import Layer
from asl_ref.library.linked import LinkedEntry, breadcrumb_under

_MOST_IN_LABEL = 4
_SECOND_OPTION = re.compile(r"(?:^|\s)B[.:)] ")


class Attachment(NamedTuple):
    """An item, the ids that it is listed under, and its rank there."""

    item: LinkedEntry
    targets: tuple[str, ...]
    rank: int


def attach(
    layer: Layer, outline: Outline, get: Callable[[str], LinkedEntry | None]
) -> Iterator[Attachment]:
    """The attached items of a source. `get` gives the entries of its book."""
    book = layer.source.book
    for entry in layer.entries:
        if entry.kind not in ATTACHED_KINDS:
            continue
        rules = list(dict.fromkeys(rule for ids in entry.cites for rule in covered(ids, outline)))
        place = _place_of(entry, rules, outline)
        beside = get(full_id(book, place)) if place else None
        item = _linked(entry, layer, tuple(full_id(book, rule) for rule in rules), beside)
        targets = dict.fromkeys([*item.cites, *filter(None, [item.parent])])
        rank = ATTACHED_KINDS.index(entry.kind)
        if entry.obsolete:
            rank += len(ATTACHED_KINDS)
        yield Attachment(item, tuple(targets), rank)


def _place_of(item: Entry, rules: Sequence[str], outline: Outline) -> str | None:
    """The id of the entry that an item on these rules stands beside."""
    # A ruling on no numbered rule, such as one on a vehicle note, stands at its chapter.
    if not rules and item.kind in ("qa", "errata", "note") and item.chapter in outline:
        return item.chapter
    known = [rule for rule in rules if rule in outline]
    # An item on rules that the library lacks stands at the nearest place that it has.
    return next(filter(None, known or map(outline.parent, rules)), None)


def covered(ids: str, outline: Outline) -> list[str]:
    """The ids that a citation names: itself, or both ends of a range and all between them."""
    first, dash, last = ids.partition("-")
    # The id of a named entry has hyphens too.
    if ids in outline or not (dash and RuleId.parse(first) and RuleId.parse(last)):
        return [ids]
    return [first, *outline.between(first, last), last]


def _linked(
    entry: Entry, layer: Layer, cites: tuple[str, ...], beside: LinkedEntry | None
) -> LinkedEntry:
    source = layer.source
    first = split_example(split_book(cites[0])[1])[0] if cites else None
    return LinkedEntry(
        id=item_id(source.name, entry.id),
        book=source.book,
        kind=entry.kind,
        rule=first and full_id(source.book, first),
        chapter=entry.chapter or (beside.chapter if beside else None),
        title=entry.title or (beside.title if beside else ""),
        untitled=not entry.title,
        label=_label(entry, cites),
        breadcrumb=breadcrumb_under(beside),
        blocks=_with_plain_options(entry.blocks),
        origin=source.name,
        edition=source.edition,
        summary="",
        page=entry.page,
        pdf_page=entry.pdf_page,
        optional=False,
        parent=beside.id if beside else None,
        sub_rules=(),
        cites=cites,
        cited_by=(),
        obsolete=entry.obsolete,
    )


def _with_plain_options(blocks: tuple[Block, ...]) -> tuple[Block, ...]:
    """An "A." with a "B." between it and the next "A." is an option of the question, no answer."""
    answers = [
        number
        for number, block in enumerate(blocks)
        if isinstance(block, Paragraph) and block.marker.startswith("A")
    ]
    plain = list(blocks)
    for first, after in pairwise(answers):
        if _SECOND_OPTION.search(plain_text(blocks[first:after][:2])):
            plain[first] = Paragraph(plain_text([blocks[first]]))
    return tuple(plain)


def _label(entry: Entry, cites: tuple[str, ...]) -> str:
    """`Q&A on A7.7 & A7.72`, `Note on A11.19`, `Index: Ambush`."""
    name = ITEM_NAMES[entry.kind]
    rules = ", ".join(cites[:_MOST_IN_LABEL]) + (", …" if len(cites) > _MOST_IN_LABEL else "")
    if entry.title and entry.kind in ("footnote", "index"):
        label = entry.title if entry.title.startswith(name) else f"{name}: {entry.title}"
    else:
        label = " on ".join(filter(None, [name, entry.title or rules]))
    return f"{label} (obsolete)" if entry.obsolete else label
