"""Score the entries that a pattern finds: the phrase first, then all the words, then some.

Within each of those tiers the score is BM25F over the zones of an entry, plus a bonus for words
that stand together, times a prior that grows with the entry's citations.
"""

from collections import defaultdict
from collections.abc import Iterable
from enum import IntEnum
from itertools import pairwise
from math import log
from typing import NamedTuple

from asl_ref.search.documents import CONTEXT_START, ZONE_BITS, Document, Zone
from asl_ref.search.index import Index
from asl_ref.search.pattern import Pattern, occurrences


class Weights(NamedTuple):
    """The formula's constants."""

    saturation: float = 1.2
    length: float = 0.5
    title: float = 3.0
    imported: float = 0.8
    ids: float = 0.5
    context: float = 0.7
    slang: float = 0.7
    nearness: float = 0.3
    prior: float = 0.06


WEIGHTS = Weights()
_NEAR = 3


class Tier(IntEnum):
    """How much of a query an entry holds."""

    SOME = 0
    ALL = 1
    PHRASE = 2
    # The query is an id, and the entry cites it, or is it.
    CITES = 3
    NAMED = 4


class Score(NamedTuple):
    """Higher is better."""

    tier: Tier
    points: float

    def __float__(self) -> float:
        return self.tier + self.points / (self.points + 10)


# For one word of the query: in each document, the weight of its match at each position.
Matches = dict[int, dict[int, float]]


def rank(pattern: Pattern, index: Index) -> dict[int, Score]:
    """The score of each document that holds any of the pattern's key words."""
    weights = WEIGHTS
    matches = [_matches(pattern, number, index) for number in pattern.key_words]
    points: dict[int, float] = defaultdict(float)
    held: dict[int, int] = defaultdict(int)
    rarities = []
    for found in matches:
        own = [number for number, places in found.items() if min(places) < CONTEXT_START]
        rarity = log(1 + (len(index.documents) - len(own) + 0.5) / (len(own) + 0.5))
        rarities.append(rarity)
        for number in own:
            held[number] += 1
        for number, places in found.items():
            count = _frequency(places.items(), index.documents[number], index.average_lengths)
            points[number] += (
                rarity * count * (weights.saturation + 1) / (count + weights.saturation)
            )
    for (left, right), pair in zip(pairwise(matches), pairwise(rarities), strict=True):
        for number in left.keys() & right.keys():
            if _stand_near(left[number], right[number]):
                points[number] += weights.nearness * min(pair)
    complete = {number for number, count in held.items() if count == len(matches)}
    phrases = pattern.phrase_spans(index.postings) if complete else {}
    return {
        number: Score(
            Tier.PHRASE if number in phrases else Tier(number in complete),
            points[number] * (1 + weights.prior * log(1 + index.documents[number].cited)),
        )
        for number in held
    }


def _matches(pattern: Pattern, word: int, index: Index) -> Matches:
    found: Matches = defaultdict(dict)
    # Slang comes first, so that a true match at the same place overwrites it.
    for reading in sorted(pattern.readings_of(word), key=lambda each: not each.slang):
        weight = WEIGHTS.slang if reading.slang else 1.0
        for number, starts in occurrences(reading.terms, index.postings).items():
            found[number].update(dict.fromkeys(starts, weight))
    return found


def _frequency(
    places: Iterable[tuple[int, float]], document: Document, averages: list[float]
) -> float:
    weights, counts = WEIGHTS, [0.0] * len(Zone)
    for position, weight in places:
        counts[position >> ZONE_BITS] += weight
    title, summary, imported = (
        count and count / (1 - weights.length + weights.length * length / average)
        for count, length, average in zip(counts[:3], document.lengths, averages, strict=False)
    )
    return (
        weights.title * title
        # The better of the two, so that importing the long wording never lowers a rule's score.
        + max(summary, weights.imported * imported)
        + weights.ids * counts[Zone.IDS]
        + weights.context * min(counts[Zone.CONTEXT], 1)
    )


def _stand_near(left: Iterable[int], right: dict[int, float]) -> bool:
    return any(at + step in right for at in left for step in range(-1, _NEAR + 1))
