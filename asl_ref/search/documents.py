"""What the index holds of an entry: for each term, how much it weighs there, and where it stands.

All of an entry's words stand in one whoosh field. The high bits of a position tell the zone that
a word is in, so one look-up per term serves titles, text and tables alike.
"""

from collections import defaultdict
from collections.abc import Sequence
from enum import IntEnum
from math import log
from typing import NamedTuple

from asl_ref.citations.ids import DEFAULT_BOOK, split_book
from asl_ref.library.entries import BUNDLED, Paragraph, Table, plain_text
from asl_ref.library.linked import LinkedEntry
from asl_ref.search.thesaurus import Thesaurus
from asl_ref.search.weights import WEIGHTS
from asl_ref.search.words import Word, names, words

ZONE_BITS = 24
AIDS = ("checklist", "chart")
# So much of a parent's summary says what it is about.
_PARENT_LENGTH = 250


class Zone(IntEnum):
    """The parts of an entry. The last two are only hints, and have no positions."""

    TITLE = 0
    SUMMARY = 1
    TABLES = 2
    IMPORTED = 3
    # The entry's id, and those that it cites.
    IDS = 4
    CONTEXT = 5
    PARENT = 6


class Posting(NamedTuple):
    """One term in one entry. A mere hint has no positions."""

    frequency: float
    positions: list[int]


def zone_texts(entry: LinkedEntry, parent: LinkedEntry | None) -> tuple[str, ...]:
    """The text of each zone."""
    prose = plain_text(block for block in entry.blocks if isinstance(block, Paragraph))
    title = "" if entry.untitled else entry.title
    if entry.kind == "checklist":
        # Its subject is a name of its own, and so is the question that it opens with.
        title = title.replace(" Checklist", " (Checklist)") + "\n\n" + prose[: prose.find("?") + 1]
    book = [] if entry.book == DEFAULT_BOOK else [entry.book]
    ids = [split_book(each)[1] for each in (entry.id, *entry.cites)]
    return (
        title,
        prose if entry.origin == BUNDLED else entry.summary,
        plain_text(block for block in entry.blocks if isinstance(block, Table)),
        "" if entry.origin == BUNDLED else prose,
        # A chapter's letter, or a word of a named entry's id, would pass for a word of text.
        "\n\n".join(each for each in ids if "." in each or each[1:].isdigit()),
        "\n\n".join([*book, *(entry.breadcrumb[1:] if entry.chapter else entry.breadcrumb)]),
        parent.summary[:_PARENT_LENGTH] if parent and parent.kind == "rule" else "",
    )


def zone_words(texts: tuple[str, ...]) -> list[list[Word]]:
    """The words of each zone."""
    return [list(words(text)) if text else [] for text in texts]


def title_term(name: Sequence[str]) -> str:
    """The index term of a whole title, given the stems of its key words."""
    return "^" + " ".join(name)


def postings(title: str, zones: list[list[Word]], thesaurus: Thesaurus) -> dict[str, Posting]:
    """Each term of an entry, with its BM25F frequency and its positions."""
    positions: dict[str, list[int]] = defaultdict(list)
    # Of an entry's summary, tables and imported text the best counts, so that the same words in
    # more of them, as after an import, do not add up.
    body: dict[str, float] = defaultdict(float)
    rest: dict[str, float] = defaultdict(float)
    rest.update(dict.fromkeys(map(title_term, names(title)), 1))
    for zone, found in enumerate(zones):
        if not found:
            continue
        places = thesaurus.places(found)
        hint, base = zone >= Zone.CONTEXT, zone << ZONE_BITS
        counts: dict[str, float] = {term: 1 if hint else len(at) for term, at in places.items()}
        for term in places.keys() & thesaurus.expansions.keys():
            for word in thesaurus.expansions[term]:
                counts[word] = counts.get(word, 0) + WEIGHTS.expansion * counts[term]
        if not hint:
            for term, at in places.items():
                positions[term] += [base + each for each in at]
        weight = _weight(zone, len(found))
        if Zone.SUMMARY <= zone <= Zone.IMPORTED:
            for term, count in counts.items():
                body[term] = max(body[term], weight * count)
        else:
            for term, count in counts.items():
                rest[term] += weight * count
    return {term: Posting(body[term] + rest[term], positions[term]) for term in body | rest}


def _weight(zone: int, length: int) -> float:
    """What one occurrence counts in a zone of so many words."""
    weights = WEIGHTS
    length = min(length, weights.longest_title) if zone == Zone.TITLE else length
    weight, usual = (
        (weights.title, weights.title_words),
        (1, weights.summary_words),
        (weights.tables, weights.summary_words),
        (weights.imported, weights.imported_words),
        (weights.ids, length),
        (weights.context, length),
        (weights.parent, length),
    )[zone]
    return weight / (1 - weights.length + weights.length * length / usual)


def prior(entry: LinkedEntry, citing_rules: int) -> float:
    """The factor of an entry's score, whatever the query."""
    if entry.is_attached:
        return WEIGHTS.obsolete if entry.obsolete else WEIGHTS.attached
    if entry.kind in AIDS:
        return WEIGHTS.aid
    factor = WEIGHTS.section if entry.kind in ("chapter", "section") else 1
    if entry.book != DEFAULT_BOOK and entry.origin == BUNDLED:
        factor *= WEIGHTS.other_game
    return factor * (1 + WEIGHTS.prior * log(1 + citing_rules))
