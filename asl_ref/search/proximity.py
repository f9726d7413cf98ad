"""Measure how close together a document has the key words of a query."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import pairwise

from asl_ref.search.index import Index
from asl_ref.search.index_files import SENTENCE_START
from asl_ref.search.retrieval import Retrieval
from asl_ref.search.tuning import TUNING

# A position in a document, and the number of the key word that stands there.
Occurrence = tuple[int, int]
# The numbers of two key words, the lower first.
WordPair = tuple[int, int]


class Proximity:
    """Compares documents with one query. A key word's number is its place in `key_words`."""

    def __init__(self, retrieval: Retrieval, index: Index) -> None:
        self._key_words = retrieval.key_words
        self._idfs = [word.idf for word in self._key_words]
        self._sentence_starts = index.postings(SENTENCE_START)
        key_word_at = {}
        for key_word, word in enumerate(self._key_words):
            key_word_at.update(dict.fromkeys(word.word_numbers, key_word))
        # For each key word, those that stand next to it in the query, stop words aside.
        self._query_neighbours: list[set[int]] = [set() for _ in self._key_words]
        for one, other in pairwise(key_word_at[number] for number in sorted(key_word_at)):
            if one != other:
                self._query_neighbours[one].add(other)
                self._query_neighbours[other].add(one)

    def occurrences(self, document: int, key_words: Iterable[int]) -> list[Occurrence]:
        """Where some key words stand in a document, in order."""
        occurrences = []
        for key_word in key_words:
            for postings in self._key_words[key_word].postings:
                if document in postings.documents:
                    for position in postings.positions(document):
                        occurrences.append((position, key_word))
        occurrences.sort()
        return occurrences

    def neighbour_pairs(self, occurrences: list[Occurrence]) -> set[WordPair]:
        """The neighbours of the query that are neighbours in the document too."""
        pairs = set()
        max_distance = TUNING.neighbour_distance
        last_positions: dict[int, int] = {}
        for position, key_word in occurrences:
            for other in self._query_neighbours[key_word]:
                if other in last_positions and position - last_positions[other] <= max_distance:
                    pairs.add((key_word, other) if key_word < other else (other, key_word))
            last_positions[key_word] = position
        return pairs

    def pairs_idf(self, occurrences: list[Occurrence]) -> float:
        """The sum over the `neighbour_pairs`, each of which counts as its commoner word."""
        pairs = sorted(self.neighbour_pairs(occurrences))
        return sum(min(self._idfs[one], self._idfs[other]) for one, other in pairs)

    def share_of_pairs(self, document: int) -> float:
        """How many of the query's neighbours are neighbours in a document, from 0 to 1."""
        occurrences = self.occurrences(document, range(len(self._key_words)))
        query_pair_count = sum(map(len, self._query_neighbours)) // 2
        return len(self.neighbour_pairs(occurrences)) / (query_pair_count or 1)

    def best_sentence_idf(self, document: int, occurrences: list[Occurrence]) -> float:
        """The most IDF that the key words of any one sentence add up to."""
        starts = self._sentence_starts.positions(document)
        idf_of_sentences = [0.0] * (len(starts) + 1)
        last_sentences = [-1] * len(self._key_words)
        for position, key_word in occurrences:
            sentence = bisect_right(starts, position)
            if last_sentences[key_word] != sentence:
                last_sentences[key_word] = sentence
                idf_of_sentences[sentence] += self._idfs[key_word]
        return max(idf_of_sentences)
