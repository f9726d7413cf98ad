"""Find the documents that hold a pattern's words, each with its BM25 score."""

import re
from collections import defaultdict
from collections.abc import Mapping, Set
from dataclasses import dataclass
from functools import cached_property
from math import log

from asl_ref.search.index import Index
from asl_ref.search.pattern import Pattern, Reading
from asl_ref.search.postings import Postings
from asl_ref.search.tuning import TUNING

_SATURATION = TUNING.saturation * TUNING.parts


@dataclass
class KeyWord:
    """A word of the query that carries meaning, however often it was typed."""

    # Its numbers among the query's words.
    places: list[int]
    readings: list[Reading]
    postings: list[Postings]
    # Its frequency in each document, over all its readings, hints included.
    frequencies: Mapping[int, float]
    holders: Set[int]
    # BM25's inverse document frequency.
    rarity: float

    def score(self, document: int) -> float:
        """What it adds to a document's score: up to its rarity."""
        frequency = self.frequencies.get(document, 0)
        return self.rarity * frequency / (frequency + _SATURATION)


@dataclass
class Retrieved:
    """What the index has for one pattern."""

    pattern: Pattern
    # Those that some document holds.
    key_words: list[KeyWord]
    # By the number of the document.
    scores: list[float]
    # The documents that hold some of the key words, all of them, and the whole phrase.
    holding_some: set[int]
    holding_all: set[int]
    holding_phrase: Set[int]

    @cached_property
    def rarity(self) -> float:
        """That of all key words together."""
        return sum(word.rarity for word in self.key_words)


def retrieve(pattern: Pattern, index: Index) -> Retrieved:
    """Score every document that holds any of a pattern's key words."""
    places = defaultdict(list)
    for number in pattern.key_words:
        places[pattern.terms[number]].append(number)
    typed = [_key_word(pattern, each, index) for each in places.values()]
    key_words = [word for word in typed if word.holders]
    scores = [0.0] * len(index.documents.ids)
    for word in key_words:
        rarity = word.rarity
        for number, frequency in word.frequencies.items():
            scores[number] += rarity * frequency / (frequency + _SATURATION)
    some: set[int] = set().union(*(word.holders for word in key_words))
    every = some.intersection(*sorted((word.holders for word in typed), key=len))
    phrase = pattern.holding(index.postings, every) if every else set()
    return Retrieved(pattern, key_words, scores, some, every, phrase)


def _key_word(pattern: Pattern, places: list[int], index: Index) -> KeyWord:
    readings = [reading for number in places for reading in pattern.readings_of[number]]
    weights: dict[str, float] = {}
    for reading in readings:
        weights[reading.term] = max(
            TUNING.slang if reading.slang else 1, weights.get(reading.term, 0)
        )
    found = [
        (each, weights[term]) for term in weights if (each := index.postings(term)).frequencies
    ]
    frequencies: Mapping[int, float]
    holders: Set[int]
    if len(found) == 1 and found[0][1] == 1:
        frequencies, holders = found[0][0].frequencies, found[0][0].keys()
    else:
        frequencies = _added_up(found)
        holders = set().union(*(postings.keys() for postings, _ in found))
    rarity = log(1 + (index.size - len(holders) + 0.5) / (len(holders) + 0.5))
    if any(each.last - each.first > 1 and index.postings(each.term) for each in readings):
        rarity *= TUNING.word_of_term
    return KeyWord(places, readings, [each for each, _ in found], frequencies, holders, rarity)


def _added_up(found: list[tuple[Postings, float]]) -> dict[int, float]:
    total: dict[int, float] = {}
    for postings, weight in found:
        own = postings.frequencies
        both = {
            number: total[number] + weight * own[number] for number in total.keys() & own.keys()
        }
        total |= own if weight == 1 else zip(own, map(weight.__mul__, own.values()), strict=True)
        total |= both
    return total


def asking_sentence_start(text: str) -> int:
    """Where the first sentence with a question mark starts, after those that set the scene."""
    before = text[: max(0, text.find("?"))]
    return max((each.end() for each in re.finditer(r"[.!]\s+(?=[A-Z])", before)), default=0)
