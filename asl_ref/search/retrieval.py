"""Find the documents that have the key words of an expanded text, and score them by BM25."""

from collections import defaultdict
from collections.abc import Mapping, Set
from dataclasses import dataclass
from functools import cached_property
from math import log

from asl_ref.search.expansion import Alternative, ExpandedText
from asl_ref.search.index import Index
from asl_ref.search.phrases import documents_with_phrase
from asl_ref.search.postings import Postings
from asl_ref.search.tuning import TUNING

_SATURATION = TUNING.saturation * TUNING.frequency_scale


@dataclass
class KeyWord:
    """A word of the query that carries meaning, with what the index has of all its alternatives."""

    # Its numbers among the query's words. There are several if it was typed more than once.
    word_numbers: list[int]
    alternatives: list[Alternative]
    postings: list[Postings]
    # Its frequency in each document, including those that only have it in their context.
    frequencies: Mapping[int, float]
    # The documents that have it in their own text.
    documents: Set[int]
    idf: float

    def score(self, document: int) -> float:
        """What it adds to a document's BM25 score: from 0 up to its IDF."""
        frequency = self.frequencies.get(document, 0)
        return self.idf * frequency / (frequency + _SATURATION)


@dataclass
class Retrieval:
    """What the index has for one branch of a query."""

    expanded: ExpandedText
    # Only those that some document has.
    key_words: list[KeyWord]
    # The BM25 score of each document.
    scores: list[float]
    with_any_word: set[int]
    with_all_words: set[int]
    with_phrase: set[int]

    @cached_property
    def total_idf(self) -> float:
        """The IDF of all key words together."""
        return sum(word.idf for word in self.key_words)

    def coverage(self, document: int) -> float:
        """The share of the query that a document has, from 0 to 1. Rare words count for more."""
        idf_in_document = sum(word.idf for word in self.key_words if document in word.documents)
        return idf_in_document / self.total_idf


def retrieve(expanded: ExpandedText, index: Index) -> Retrieval:
    """Score every document that has any key word.

    For "purple lantern", `with_any_word` has each entry with either word, `with_all_words` has
    "a lantern may be purple" too, and `with_phrase` only those like "the purple lantern".
    """
    numbers_by_term = defaultdict(list)
    for number in expanded.key_word_numbers:
        numbers_by_term[expanded.terms[number]].append(number)
    typed_words = [_key_word(expanded, numbers, index) for numbers in numbers_by_term.values()]
    key_words = [word for word in typed_words if word.documents]

    scores = [0.0] * len(index.columns.ids)
    with_any_word: set[int] = set()
    for word in key_words:
        with_any_word.update(word.documents)
        # This is `KeyWord.score`, written out because it runs for every posting.
        idf = word.idf
        for document, frequency in word.frequencies.items():
            scores[document] += idf * frequency / (frequency + _SATURATION)

    with_all_words = with_any_word
    for word in sorted(typed_words, key=lambda word: len(word.documents)):
        with_all_words = set(word.documents & with_all_words)
    with_phrase = documents_with_phrase(expanded, index, among=with_all_words)
    return Retrieval(expanded, key_words, scores, with_any_word, with_all_words, with_phrase)


def _key_word(expanded: ExpandedText, word_numbers: list[int], index: Index) -> KeyWord:
    alternatives = []
    for number in word_numbers:
        alternatives += expanded.alternatives_of_word[number]
    weights = _term_weights(alternatives, index)
    postings = [index.postings(term) for term in weights]
    frequencies: Mapping[int, float]
    documents: Set[int]
    if list(weights.values()) == [1]:
        # Most words have a single term, whose postings need no copying.
        frequencies = postings[0].frequencies
        documents = postings[0].documents
    else:
        frequencies = _weighted_frequencies(weights, index)
        documents = set().union(*(term_postings.documents for term_postings in postings))
    idf = log(1 + (index.entry_count - len(documents) + 0.5) / (len(documents) + 0.5))
    if _is_part_of_longer_term(alternatives, index):
        idf *= TUNING.multiword_weight
    return KeyWord(word_numbers, alternatives, postings, frequencies, documents, idf)


def _term_weights(alternatives: list[Alternative], index: Index) -> dict[str, float]:
    """What each term of some alternatives counts, if the index has it."""
    weights: dict[str, float] = {}
    for alternative in alternatives:
        if index.postings(alternative.term).frequencies:
            weight = TUNING.slang_weight if alternative.is_slang else 1
            weights[alternative.term] = max(weight, weights.get(alternative.term, 0))
    return weights


def _weighted_frequencies(weights: Mapping[str, float], index: Index) -> dict[int, float]:
    """In each document, the sum of some terms' frequencies times their weights."""
    totals: dict[int, float] = {}
    for term, weight in weights.items():
        frequencies = index.postings(term).frequencies
        if not totals and weight == 1:
            totals.update(frequencies)
            continue
        for document, frequency in frequencies.items():
            totals[document] = totals.get(document, 0) + weight * frequency
    return totals


def _is_part_of_longer_term(alternatives: list[Alternative], index: Index) -> bool:
    """Whether a word and its neighbours make a term of the library, as "machine gun" does."""
    return any(
        alternative.end - alternative.start > 1 and index.has_term(alternative.term)
        for alternative in alternatives
    )
