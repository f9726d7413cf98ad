"""Put the hits of one branch in order: by their tier, and within it by a weighted sum of features.

Only the *candidates*, the best hits by BM25, have their features measured. The other hits of a tier
follow them. `python -m benchmarks.fit_ranking` fits the weights, and writes `weights.json`.
"""

import json
from collections.abc import Mapping, Set
from dataclasses import dataclass
from enum import IntEnum
from math import exp
from pathlib import Path

from asl_ref.search.features import FeatureExtractor, Features
from asl_ref.search.index import Index
from asl_ref.search.proximity import Proximity
from asl_ref.search.retrieval import Retrieval
from asl_ref.search.tuning import TUNING

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
WEIGHTS: dict[str, float] = json.loads(WEIGHTS_FILE.read_bytes())


class Tier(IntEnum):
    """How much of a query a document has. A higher tier outranks any score."""

    SOME = 0
    ALL = 1
    PHRASE = 2
    # It is a ruling that nearly repeats the query.
    REPEATS = 3
    # The query is an id, and the entry cites it.
    CITES = 4
    # The query has the entry's id.
    NAMED = 5


@dataclass
class Ranking:
    """The hits of one branch of a query."""

    retrieval: Retrieval
    hits: set[int]
    # The tier of each hit that ranks above `Tier.SOME`.
    tiers: dict[int, Tier]
    # The features of each candidate.
    features: dict[int, Features]

    def score(self, document: int) -> float:
        """A hit's tier, plus a fraction for its place in it. A candidate's is over a half."""
        features = self.features.get(document)
        if features:
            weighted_sum = sum(WEIGHTS[name] * value for name, value in features.items())
            # A logistic curve squeezes any sum into 0.5 to 0.99. Its scale changes no order.
            fraction = 0.5 + 0.49 / (1 + exp(-weighted_sum / 20))
        else:
            bm25 = self.retrieval.scores[document]
            # This squeezes any score into 0 to 0.5, and keeps its order too.
            fraction = 0.5 * bm25 / (bm25 + 10)
        # Rounding keeps the last bits, in which Python and the page may differ, from deciding.
        return self.tiers.get(document, Tier.SOME) + int(fraction * 1e9) / 1e9


def rank(
    retrieval: Retrieval, hits: set[int], rulings: Set[int], index: Index, *, is_question: bool
) -> Ranking:
    """Rank the retrieved documents that passed the query's operators and filters.

    Those of `rulings` that are most like the query vote for the rules that they are on.
    """
    tiers = _assign_tiers(retrieval, hits, index, is_question=is_question)
    matching_rulings = retrieval.with_any_word & rulings
    voters = _best_by_bm25(matching_rulings, TUNING.item_candidates, retrieval, index, tiers={})
    rule_hits = hits - index.items
    rules = _best_by_bm25(rule_hits, TUNING.rule_candidates, retrieval, index, tiers)
    voted_for = set().union(*(index.columns.links[ruling] for ruling in voters)) & rule_hits
    rules += sorted(voted_for.difference(rules), key=index.columns.places.__getitem__)
    items = _best_by_bm25(hits & index.items, TUNING.item_candidates, retrieval, index, tiers)
    candidates = rules + items
    if not candidates:
        return Ranking(retrieval, hits, tiers, features={})
    extractor = FeatureExtractor(retrieval, candidates, voters, index)
    for item in items:
        if item in index.rulings and _repeats_query(item, retrieval, extractor.proximity):
            tiers[item] = Tier.REPEATS
            break
    features = {document: extractor.features(document) for document in candidates}
    return Ranking(retrieval, hits, tiers, features)


def _best_by_bm25(
    documents: Set[int], count: int, retrieval: Retrieval, index: Index, tiers: Mapping[int, Tier]
) -> list[int]:
    """The best few documents, by their tier and then BM25. Equals keep the library's order."""
    scores = retrieval.scores
    places = index.columns.places
    # Sorting bare scores is quick, and leaves few documents for the full comparison.
    best_scores = sorted(map(scores.__getitem__, documents))[-count:]
    cutoff = min(best_scores, default=0)
    best = [document for document in documents if scores[document] >= cutoff or document in tiers]
    best.sort(key=lambda document: (-tiers.get(document, 0), -scores[document], places[document]))
    return best[:count]


def _assign_tiers(
    retrieval: Retrieval, hits: Set[int], index: Index, *, is_question: bool
) -> dict[int, Tier]:
    """The phrase comes first. For a few key words or rare ones, having all of them comes next."""
    with_all_words: set[int] = set()
    if not is_question and _words_are_few_or_rare(retrieval, index):
        with_all_words = (retrieval.with_all_words & hits) - index.items
    tiers = {rule: Tier.ALL for rule in with_all_words if not index.is_play_aid(rule)}

    with_phrase = retrieval.with_phrase & hits
    for rule in with_phrase - index.items:
        tiers[rule] = Tier.PHRASE
    # For one word of slang, the rules on what it means say more than a ruling that mentions it.
    expanded = retrieval.expanded
    has_slang = any(alternative.is_slang for alternative in expanded.alternatives)
    if not (len(expanded.words) == 1 and has_slang and with_all_words):
        items = with_phrase & index.items
        for item in _best_by_bm25(items, TUNING.items_in_phrase_tier, retrieval, index, tiers={}):
            tiers[item] = Tier.PHRASE
    return tiers


def _words_are_few_or_rare(retrieval: Retrieval, index: Index) -> bool:
    max_documents = TUNING.rare_word_share * index.entry_count
    are_rare = all(len(word.documents) <= max_documents for word in retrieval.key_words)
    return are_rare or len(retrieval.key_words) <= TUNING.few_words


def _repeats_query(ruling: int, retrieval: Retrieval, proximity: Proximity) -> bool:
    return (
        len(retrieval.key_words) >= TUNING.repeat_min_words
        and retrieval.coverage(ruling) >= TUNING.repeat_min_coverage
        and proximity.share_of_pairs(ruling) >= TUNING.repeat_min_pairs
    )
