"""Measure how far a query spells out a document's names: its title, and the terms it defines."""

from collections import defaultdict
from collections.abc import Iterable

from asl_ref.search.index import Index
from asl_ref.search.index_files import NO_DOCUMENT
from asl_ref.search.retrieval import Retrieval


class NameMatcher:
    """Compares the names of documents with one query."""

    def __init__(self, retrieval: Retrieval, index: Index) -> None:
        self._retrieval = retrieval
        self._columns = index.columns
        # For each stem, the numbers of the key words that it can stand for.
        self._key_words_by_stem: dict[str, set[int]] = defaultdict(set)
        for key_word, word in enumerate(retrieval.key_words):
            for alternative in word.alternatives:
                for stem in alternative.stems:
                    self._key_words_by_stem[stem].add(key_word)
        self._query_stems = set(self._key_words_by_stem)
        # Many candidates share a section or a parent.
        self._known_name_idfs: dict[int, float] = {NO_DOCUMENT: 0}

    def name_idf(self, document: int) -> float:
        """The IDF of the key words that spell out a whole name of a document, or else 0.

        "Can a tank use bypass" spells out the title "Bypass", but not "Bypass Movement".
        """
        if document not in self._known_name_idfs:
            best = 0.0
            for name in self._columns.names[document].split("|"):
                stems = name.split()
                if self._query_stems.issuperset(stems):
                    best = max(best, self._idf_of_stems(stems))
            self._known_name_idfs[document] = best
        return self._known_name_idfs[document]

    def best_name_idf_above(self, document: int) -> float:
        """The best `name_idf` of the rules between a document and its section."""
        section = self._columns.sections[document]
        best = 0.0
        ancestor = self._columns.parents[document]
        while ancestor not in (section, NO_DOCUMENT):
            best = max(best, self.name_idf(ancestor))
            ancestor = self._columns.parents[ancestor]
        return best

    def share_in_names(self, document: int) -> float:
        """How much of the query stands anywhere in a document's names, from 0 to 1."""
        stems = self._columns.names[document].replace("|", " ").split()
        idf = self._idf_of_stems(self._query_stems.intersection(stems))
        return idf / self._retrieval.total_idf

    def _idf_of_stems(self, stems: Iterable[str]) -> float:
        """The IDF of the key words that some of the query's stems stand for, each once."""
        key_words: set[int] = set()
        for stem in stems:
            key_words |= self._key_words_by_stem[stem]
        return sum(self._retrieval.key_words[key_word].idf for key_word in sorted(key_words))
