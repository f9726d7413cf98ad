"""Which source's text shows for each entry, and what the sources add to it.

A source is one import. It is a printing if it holds most of a book, and otherwise an excerpt.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from asl_ref.library.entries import ATTACHED_KINDS, Entry, Figure, Paragraph
from asl_ref.library.manifest import Source


class Layer(NamedTuple):
    """A source with its entries."""

    source: Source
    entries: Sequence[Entry]


def printings(bundled: Collection[Entry], layers: Sequence[Layer]) -> list[str]:
    """The sources that hold half or more of a book's known rules, oldest first.

    The known rules of a book that is not bundled are those of its earlier sources.
    """
    known = {entry.id for entry in bundled if entry.kind == "rule"}
    names = []
    for source, entries in layers:
        rules = {entry.id for entry in entries if entry.kind == "rule" and not is_chart(entry)}
        if rules and 2 * len(rules & known) >= len(known):
            names.append(source.name)
        if not bundled:
            known |= rules
    return names


def in_force(bundled: Collection[Entry], layers: Sequence[Layer]) -> list[Layer]:
    """The sources of a book that show, weakest first.

    Only the latest printing shows, so that editions never mix. It outranks excerpts, unless they
    were imported to override. Of two excerpts the later shows.
    """
    printing_names = printings(bundled, layers)
    excerpts = [layer for layer in layers if layer.source.name not in printing_names]
    latest = [layer for layer in layers if layer.source.name in printing_names[-1:]]
    overriding = [layer for layer in excerpts if layer.source.override and latest]
    plain = [layer for layer in excerpts if not (layer.source.override and latest)]
    return plain + latest + overriding


def showing(bundled: Collection[Entry], layers: Sequence[Layer]) -> dict[str, tuple[str, Entry]]:
    """For each id whose text is imported, the name of the source that shows, and its entry.

    A chart or a bare heading leaves its rule's text alone, but makes the entry where there is none.
    """
    known = {entry.id for entry in bundled}
    imported = list(_entries_in_force(bundled, layers))
    new = {entry.id: (name, entry) for name, entry in imported if entry.id not in known}
    return new | {entry.id: (name, entry) for name, entry in imported if _has_text(entry)}


def additions(bundled: Collection[Entry], layers: Sequence[Layer]) -> list[tuple[str, Entry]]:
    """The charts, lone figures and bare headings that show, each with the name of its source."""
    return [
        (name, entry) for name, entry in _entries_in_force(bundled, layers) if not _has_text(entry)
    ]


def _entries_in_force(
    bundled: Collection[Entry], layers: Sequence[Layer]
) -> Iterator[tuple[str, Entry]]:
    for source, entries in in_force(bundled, layers):
        yield from ((source.name, entry) for entry in entries if entry.kind not in ATTACHED_KINDS)


def _has_text(entry: Entry) -> bool:
    return any(isinstance(block, Paragraph) for block in entry.blocks)


def is_chart(entry: Entry) -> bool:
    """Whether an entry has tables or snippets, and no text. A figure alone makes no chart."""
    return not _has_text(entry) and not all(isinstance(block, Figure) for block in entry.blocks)
