"""What the index holds of an entry.

All of an entry's words stand in one whoosh field. The high bits of a position tell the zone that
a word is in, so one look-up per term serves titles, text and context alike.
"""

from collections.abc import Collection, Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

from asl_ref.citations.ids import split_book
from asl_ref.library.entries import BUNDLED
from asl_ref.library.linked import LinkedEntry
from asl_ref.search.thesaurus import cased
from asl_ref.search.words import Word

ZONE_BITS = 24


class Zone(IntEnum):
    """The parts of an entry."""

    TITLE = 0
    SUMMARY = 1
    IMPORTED = 2
    # The entry's id, and those that it cites.
    IDS = 3
    # The titles above it. They add to a score, but make no hit alone.
    CONTEXT = 4


CONTEXT_START = Zone.CONTEXT << ZONE_BITS


class Document(NamedTuple):
    """What filtering and ranking need of an entry, without reading it."""

    id: str
    book: str
    kind: str
    chapter: str | None
    order: int
    cited: int
    # The number of words in each zone.
    lengths: list[int]


def zone_texts(entry: LinkedEntry) -> tuple[str, ...]:
    """The text of each zone."""
    ids = [split_book(each)[1] for each in (entry.id, *entry.cites)]
    return (
        "" if entry.untitled else entry.title,
        entry.summary,
        "" if entry.origin == BUNDLED else entry.text,
        # A chapter's letter, or a word of a named entry's id, would pass for a word of text.
        "\n\n".join(each for each in ids if "." in each or each[1:].isdigit()),
        "\n\n".join(entry.breadcrumb[1:] if entry.chapter else entry.breadcrumb),
    )


def terms(found: Iterable[Word], abbreviations: Collection[str]) -> Iterator[tuple[str, int]]:
    """Each term and its position. An abbreviation also stands in its own letter case."""
    for word in found:
        yield word.stem, word.position
        if word.form in abbreviations:
            yield cased(word.form), word.position
