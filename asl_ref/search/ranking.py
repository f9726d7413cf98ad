"""Put retrieved documents in order: by their tier, and within it by a weighted sum of features.

`python -m benchmarks.fit_ranking` fits the weights, and writes them to `weights.json`.
"""

import json
from collections.abc import Mapping, Set
from dataclasses import dataclass
from enum import IntEnum
from math import exp
from operator import mul
from pathlib import Path

from asl_ref.search import index_files as files
from asl_ref.search.features import Features, Measurer
from asl_ref.search.index import Index
from asl_ref.search.retrieval import Retrieved
from asl_ref.search.tuning import TUNING

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
WEIGHTS: dict[str, float] = json.loads(WEIGHTS_FILE.read_bytes())


class Tier(IntEnum):
    """How much of a query a document holds. A higher tier outranks any score."""

    SOME = 0
    ALL = 1
    PHRASE = 2
    # A ruling that all but repeats the query.
    REPEATS = 3
    # The query is an id, and the entry cites it, or is it.
    CITES = 4
    NAMED = 5


@dataclass
class Ranking:
    """The hits of one branch of a query."""

    found: Retrieved
    hits: set[int]
    # Of the hits that rank above `Tier.SOME`.
    tiers: dict[int, Tier]
    # Of the candidates. All other hits follow those, by their BM25 score.
    features: dict[int, Features]

    def worth(self, number: int) -> float:
        """A hit's tier, and a fraction for its place in it. A candidate's is over a half."""
        if features := self.features.get(number):
            score = sum(map(mul, map(WEIGHTS.get, features), features.values()))
            fraction = 0.5 + 0.49 / (1 + exp(-score / 20))
        else:
            score = self.found.scores[number]
            fraction = 0.5 * score / (score + 10)
        # Rounding keeps the last bits, in which Python and the page may differ, from deciding.
        return self.tiers.get(number, Tier.SOME) + int(fraction * 1e9) / 1e9


def rank(
    found: Retrieved, hits: set[int], voters: Set[int], index: Index, *, is_question: bool
) -> Ranking:
    """Rank some of the retrieved documents. `voters` are the rulings that may vote."""
    tiers = _tiers(found, hits, index, is_question=is_question)
    similar = _best(voters, TUNING.item_candidates, {}, found, index)
    voted = {rule for ruling in similar for rule in index.documents.links[ruling]}
    rules = hits - index.items
    candidates = _best(rules, TUNING.candidates, tiers, found, index)
    candidates += sorted((voted & rules) - {*candidates}, key=index.documents.orders.__getitem__)
    items = _best(hits & index.items, TUNING.item_candidates, tiers, found, index)
    if not candidates and not items:
        return Ranking(found, hits, tiers, {})
    measurer = Measurer(found, candidates + items, similar, index)
    repeating = (each for each in items if _repeats(each, found, measurer, index))
    if (ruling := next(repeating, None)) is not None:
        tiers[ruling] = Tier.REPEATS
    features = {number: measurer.features(number) for number in candidates + items}
    return Ranking(found, hits, tiers, features)


def _best(
    documents: Set[int], count: int, tiers: Mapping[int, Tier], found: Retrieved, index: Index
) -> list[int]:
    """So many documents, by their tier and their BM25 score. Equals go by the book's order."""
    scores, orders = found.scores, index.documents.orders
    least = min(sorted(map(scores.__getitem__, documents))[-count:], default=0)
    good = [each for each in documents if scores[each] >= least or each in tiers]
    return sorted(good, key=lambda n: (-tiers.get(n, 0), -scores[n], orders[n]))[:count]


def _tiers(found: Retrieved, hits: Set[int], index: Index, *, is_question: bool) -> dict[int, Tier]:
    """The phrase comes first. Of a few key words or of rare ones, all of them come next."""
    words, kinds = found.key_words, index.documents.kinds
    rare = all(len(word.holders) <= TUNING.rare * index.size for word in words)
    strict = not is_question and (rare or len(words) <= TUNING.strict_words)
    complete = (found.holding_all & hits) - index.items if strict else set()
    tiers = {each: Tier.ALL for each in complete if kinds[each] not in files.AIDS}
    phrases = {*found.holding_phrase} & hits
    # Where one word is slang, the rules on what it means say more than a ruling that mentions it.
    is_slang = len(found.pattern.words) == 1 and any(each.slang for each in found.pattern.readings)
    lifted = set() if is_slang and complete else phrases & index.items
    items = _best(lifted, TUNING.item_phrases, {}, found, index)
    return tiers | dict.fromkeys([*(phrases - index.items), *items], Tier.PHRASE)


def coverage(number: int, found: Retrieved) -> float:
    """The share of a query that a document holds, by the rarity of the words."""
    return sum(word.rarity for word in found.key_words if number in word.holders) / found.rarity


def is_ruling(number: int, index: Index) -> bool:
    """Whether a document is a Q&A item or an erratum that still holds."""
    documents = index.documents
    return (
        documents.kinds[number] in ("qa", "errata") and not documents.flags[number] & files.OBSOLETE
    )


def _repeats(number: int, found: Retrieved, measurer: Measurer, index: Index) -> bool:
    return (
        is_ruling(number, index)
        and len(found.key_words) >= TUNING.repeated_words
        and coverage(number, found) >= TUNING.repeated_coverage
        and measurer.share_of_pairs(number) >= TUNING.repeated_pairs
    )
