"""Score the entries that a pattern finds: the phrase first, then all the words, then some.

Within each of those tiers the score is BM25 over the frequencies that `documents` works out,
times the entry's prior.
"""

from collections import defaultdict
from enum import IntEnum
from math import log
from typing import NamedTuple

from asl_ref.library.entries import ATTACHED_KINDS
from asl_ref.search.documents import AIDS, title_term
from asl_ref.search.index import Index
from asl_ref.search.pattern import Pattern
from asl_ref.search.weights import WEIGHTS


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

    # The tier that the entry ranks in, which may be lower than its `match`.
    tier: Tier
    points: float
    match: Tier

    def __float__(self) -> float:
        return self.tier + self.points / (self.points + 10)


# A `Score` as a plain tuple: a query makes thousands, and shows ten.
Scores = dict[int, tuple[Tier, float, Tier]]


def rank(pattern: Pattern, index: Index) -> Scores:
    """The score of each document that holds any of the pattern's key words."""
    points: dict[int, float] = defaultdict(float)
    holders, counts = [], []
    saturation = WEIGHTS.saturation
    for word in pattern.key_words:
        frequencies, holding = _matches(pattern, word, index)
        holders.append(holding)
        counts.append(frequencies)
        rarity = log(1 + (index.size - len(holding) + 0.5) / (len(holding) + 0.5))
        most = rarity * (saturation + 1)
        for number, count in frequencies.items():
            points[number] += most * count / (count + saturation)
    name = title_term([pattern.words[word].stem for word in pattern.key_words])
    for number in index.postings(name).frequencies:
        points[number] *= WEIGHTS.whole_title
    priors, kinds = index.documents.priors, index.documents.kinds
    some, every, phrase = Tier.SOME, Tier.ALL, Tier.PHRASE
    scores: Scores = {n: (some, points[n] * priors[n], some) for n in set().union(*holders)}
    complete = set.intersection(*holders)
    strict = len(holders) <= WEIGHTS.strict_words
    for number in complete:
        # A long text, or one of a thousand rulings, holds several words by chance.
        lifted = kinds[number] not in ATTACHED_KINDS and (
            (strict and kinds[number] not in AIDS)
            or all(each[number] >= WEIGHTS.firm for each in counts)
        )
        scores[number] = every if lifted else some, scores[number][1], every
    phrases = pattern.holding(index.postings, complete) if complete else set()
    attached = [number for number in phrases if kinds[number] in ATTACHED_KINDS]
    attached.sort(key=lambda number: (-scores[number][1], index.documents.orders[number]))
    surplus = set(attached[WEIGHTS.attached_phrases :])
    for number in phrases:
        scores[number] = some if number in surplus else phrase, scores[number][1], phrase
    return scores


def _matches(pattern: Pattern, word: int, index: Index) -> tuple[dict[int, float], set[int]]:
    """One word's frequency in each document, over all its readings, and the ones that hold it."""
    weights: dict[str, float] = {}
    for reading in pattern.readings_of(word):
        weight = WEIGHTS.slang if reading.slang else 1.0
        weights[reading.term] = max(weight, weights.get(reading.term, 0))
    frequencies: dict[int, float] = {}
    holding: set[int] = set()
    for term, weight in weights.items():
        found = index.postings(term)
        holding.update(found.keys())
        if not frequencies and weight == 1:
            frequencies = dict(found.frequencies)
            continue
        for number, count in found.frequencies.items():
            frequencies[number] = frequencies.get(number, 0) + weight * count
    return frequencies, holding
