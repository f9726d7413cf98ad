"""Which source's text shows for each entry."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from asl_ref.library.entries import Entry
from asl_ref.library.storage import Source


class Layer(NamedTuple):
    """A source with its entries."""

    source: Source
    entries: Sequence[Entry]


def printings(bundled: Collection[Entry], layers: Sequence[Layer]) -> list[str]:
    """The sources that hold half or more of a book's known rules, oldest first.

    The known rules of a book that is not bundled are those of its earlier sources.
    """
    known = _rules(bundled)
    found = []
    for source, entries in layers:
        rules = _rules(entries)
        if rules and 2 * len(rules & known) >= len(known):
            found.append(source.name)
        if not bundled:
            known |= rules
    return found


def showing(bundled: Collection[Entry], layers: Sequence[Layer]) -> dict[str, tuple[str, Entry]]:
    """For each imported id of a book, the name of the source that shows, and its entry.

    Only the latest printing shows, so that editions never mix. It outranks excerpts, unless they
    were imported to override. Of two excerpts the later shows.
    """
    whole = printings(bundled, layers)
    excerpts = [layer for layer in layers if layer.source.name not in whole]
    latest = [layer for layer in layers if layer.source.name in whole[-1:]]
    overriding = [layer for layer in excerpts if layer.source.override and latest]
    weakest_first = excerpts + latest + overriding
    return {entry.id: (source.name, entry) for source, held in weakest_first for entry in held}


def _rules(entries: Collection[Entry]) -> set[str]:
    return {entry.id for entry in entries if entry.kind == "rule"}
