"""Measure the features of a candidate. Its score is their sum, each times its weight.

To add a feature, add it here and in `site/static/search/features.js`, give it a weight of 0 in
`weights.json`, and run `python -m benchmarks.fit_ranking`.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from math import log1p, sqrt
from typing import NamedTuple

from asl_ref.search.index import Index
from asl_ref.search.index_files import NO_DOCUMENT, RULING_KINDS, Flag
from asl_ref.search.name_matching import NameMatcher
from asl_ref.search.proximity import Proximity
from asl_ref.search.retrieval import KeyWord, Retrieval
from asl_ref.search.tuning import TUNING

# The value of each feature, by its name in `weights.json`. True counts as 1.
Features = dict[str, float]

_ROUNDING_ERROR = 1e-9


class _WordTraits(NamedTuple):
    """What tells how much a key word matters in its query."""

    # 1 for the query's first word, and nearly 0 for its last.
    earliness: float
    # Whether it stands in or after the sentence that asks.
    is_asked: bool
    is_game_term: bool
    # Whether it names the subject of special rules, such as "night".
    is_special: bool


def asking_sentence_start(text: str) -> int:
    """Where the first sentence with a question mark starts, after those that set the scene.

    >>> asking_sentence_start("I rolled doubles. Do I cower?")
    18
    """
    before_question_mark = text[: max(0, text.find("?"))]
    sentence_ends = re.finditer(r"[.!]\s+(?=[A-Z])", before_question_mark)
    return max((match.end() for match in sentence_ends), default=0)


class FeatureExtractor:
    """Measures the candidates of one query. `voters` are the rulings that are most like it."""

    def __init__(
        self, retrieval: Retrieval, candidates: Sequence[int], voters: Sequence[int], index: Index
    ) -> None:
        self._retrieval = retrieval
        self._index = index
        self._columns = index.columns
        self.proximity = Proximity(retrieval, index)
        self._names = NameMatcher(retrieval, index)
        asking_start = asking_sentence_start(retrieval.expanded.text)
        self._traits = [self._traits_of(word, asking_start) for word in retrieval.key_words]
        # Sums of IDF are divided by this, since a long question has more to match.
        self._query_scale = sqrt(retrieval.total_idf)
        rules = [document for document in candidates if document not in index.items]
        scores = [retrieval.scores[document] for document in rules or candidates]
        self._best_score = max(scores, default=0) or 1
        self._votes = self._count_votes(voters)
        self._best_sub_rules = self._find_best_sub_rules(rules)
        self._link_support = self._add_up_links(rules)

    def _traits_of(self, key_word: KeyWord, asking_start: int) -> _WordTraits:
        words = self._retrieval.expanded.words
        first_number = key_word.word_numbers[0]
        last_number = key_word.word_numbers[-1]
        stems = set().union(*(alternative.stems for alternative in key_word.alternatives))
        return _WordTraits(
            earliness=1 - first_number / len(words),
            is_asked=words[last_number].start >= asking_start,
            is_game_term=words[first_number].stem in self._index.game_terms,
            is_special=not stems.isdisjoint(self._index.special_terms),
        )

    def _relative_score(self, document: int) -> float:
        """A document's BM25 score, as a share of the best rule's."""
        if document == NO_DOCUMENT:
            return 0
        return self._retrieval.scores[document] / self._best_score

    def _count_votes(self, voters: Sequence[int]) -> dict[int, float]:
        """For each rule, how well the rulings on it match."""
        votes: dict[int, float] = defaultdict(float)
        for ruling in voters:
            # The power lets one close ruling outvote several loose ones.
            vote = max(0, self._relative_score(ruling) - TUNING.vote_threshold) ** 1.5
            for rule in self._columns.links[ruling]:
                votes[rule] += vote
        return votes

    def _find_best_sub_rules(self, rules: Sequence[int]) -> dict[int, float]:
        """For each parent of a candidate, the relative score of its best one."""
        best: dict[int, float] = defaultdict(float)
        for rule in rules:
            parent = self._columns.parents[rule]
            best[parent] = max(best[parent], self._relative_score(rule))
        return best

    def _add_up_links(self, rules: Sequence[int]) -> dict[int, float]:
        """For each document, how well the candidates match that link to it."""
        support: dict[int, float] = defaultdict(float)
        for rule in rules:
            # A play aid cites dozens of rules, which says little for any one of them.
            if not self._index.is_play_aid(rule):
                # Cubed, so that only the best candidates lend much support.
                rule_support = self._relative_score(rule) ** 3
                for target in self._columns.links[rule]:
                    support[target] += rule_support
        return support

    def features(self, document: int) -> Features:
        """All features of a document, as in {"words": 2.9, "all_words": True, ...}."""
        key_words = enumerate(self._retrieval.key_words)
        matched = [number for number, word in key_words if document in word.frequencies]
        features = self._word_features(document, matched)
        features |= self._proximity_features(document, matched)
        features |= self._name_features(document)
        features |= self._related_entry_features(document)
        features |= self._entry_features(document, matched)
        return features

    def _word_features(self, document: int, matched: list[int]) -> Features:
        """BM25 scores: of all the key words that match, and of the kinds that tell the most."""
        total = best = early = asked = game_terms = 0.0
        for number in matched:
            score = self._retrieval.key_words[number].score(document) / self._query_scale
            traits = self._traits[number]
            total += score
            early += score * traits.earliness
            if score > best:
                best = score
            if traits.is_asked:
                asked += score
            if traits.is_game_term:
                game_terms += score
        return {
            "words": total,
            "share_of_best": self._relative_score(document),
            "best_word": best,
            "early_words": early,
            "words_of_asking_sentence": asked,
            "game_terms": game_terms,
            "all_words": document in self._retrieval.with_all_words,
        }

    def _proximity_features(self, document: int, matched: list[int]) -> Features:
        """How close together it has the key words."""
        occurrences = self.proximity.occurrences(document, matched)
        best_sentence = self.proximity.best_sentence_idf(document, occurrences)
        return {
            "word_pairs": self.proximity.pairs_idf(occurrences) / self._query_scale,
            "words_in_one_sentence": best_sentence / self._query_scale,
        }

    def _name_features(self, document: int) -> Features:
        """Whether the query names the rule, a rule above it, or its section."""
        section = self._columns.sections[document]
        name_idf = self._names.name_idf(document)
        is_whole_query = name_idf >= self._retrieval.total_idf - _ROUNDING_ERROR
        defines_its_name = document == section or self._index.has_flag(document, Flag.DEFINES_TERM)
        return {
            "own_name": name_idf / self._query_scale,
            "name_is_whole_query": is_whole_query,
            "defines_whole_query": is_whole_query and defines_its_name,
            "name_of_rule_above": self._names.best_name_idf_above(document) / self._query_scale,
            "name_of_section": self._names.name_idf(section) / self._query_scale,
        }

    def _related_entry_features(self, document: int) -> Features:
        """How well its section, its sub-rules, the rules that link to it and its rulings match."""
        return {
            "section_summary": self._relative_score(self._columns.sections[document]),
            "best_sub_rule": self._best_sub_rules.get(document, 0),
            "links_from_hits": log1p(self._link_support.get(document, 0)),
            "votes_of_rulings": self._votes.get(document, 0),
        }

    def _entry_features(self, document: int, matched: list[int]) -> Features:
        """What kind of entry it is."""
        kind = self._columns.kinds[document]
        flags = self._columns.flags[document]
        links = self._columns.links[document]
        is_item = document in self._index.items
        is_aid = self._index.is_play_aid(document)
        # A ruling is shown under the hit of its rule. It needs a place of its own only if it has
        # all of the query.
        is_under_a_hit = kind in RULING_KINDS and not self._retrieval.with_any_word.isdisjoint(
            links
        )
        has_all_words = document in self._retrieval.with_all_words
        return {
            "key_points": log1p(self._columns.point_counts[document]),
            "links": 0 if is_item or is_aid else log1p(len(links)),
            "no_text": bool(flags & Flag.NO_TEXT),
            "section": kind in ("chapter", "section"),
            "aid": is_aid,
            "aid_on_the_subject": self._names.share_in_names(document) if is_aid else 0,
            "special_unasked": self._special_unasked(matched) if flags & Flag.SPECIAL else 0,
            "other_game": bool(flags & Flag.OTHER_GAME),
            "ruling_under_a_hit": is_under_a_hit,
            "partial_ruling_under_a_hit": is_under_a_hit and not has_all_words,
            "item": is_item,
            "obsolete": bool(flags & Flag.OBSOLETE),
        }

    def _special_unasked(self, matched: list[int]) -> float:
        """How surely the query does not mean a special rule, such as one on night."""
        if any(self._traits[number].is_special for number in matched):
            return 0
        # A long question may leave its setting unsaid.
        return 1 / sqrt(len(self._traits))
