"""The constants of search that are set, not fitted. The site's search gets them as data."""

from typing import NamedTuple


class ZoneWeight(NamedTuple):
    """What one occurrence of a word counts in a part of an entry, by BM25F."""

    weight: float
    # The part's usual number of words. It is fixed, so that no import shifts another entry's score.
    usual_length: float = 1
    # BM25's b: how far a longer part thins its words out.
    thinning: float = 0


ZONE_WEIGHTS = {
    "title": ZoneWeight(2, 2.2, 0.5),
    "summary": ZoneWeight(1, 27, 0.5),
    "points": ZoneWeight(0.65, 40, 0.4),
    "topics": ZoneWeight(1, 8, 0.3),
    "reasons": ZoneWeight(0.5, 20, 0.4),
    "tables": ZoneWeight(0.3, 27, 0.5),
    "imported": ZoneWeight(0.25, 120, 0.5),
    "item": ZoneWeight(0.8, 70, 0.6),
    "ids": ZoneWeight(0.5),
    "titles_above": ZoneWeight(1.2),
    "parent": ZoneWeight(0.15),
    "reasons_to": ZoneWeight(0.5, 20, 0.4),
}


class Tuning(NamedTuple):
    """`python -m benchmarks.ranking` measures a change to any of these."""

    # A frequency is a whole number of these parts, so that Python and the page add up the same.
    parts: int = 100
    # BM25's k1.
    saturation: float = 1.2
    # A match through slang, or through a word that is written together or apart.
    slang: float = 0.7
    # Each word of a term of several, so that "machine gun" weighs little more than "MG".
    word_of_term: float = 0.7
    # A word of what an abbreviation stands for.
    expansion: float = 0.3
    # So many rules, and so many rulings or notes, go from retrieval to ranking.
    candidates: int = 60
    item_candidates: int = 20
    # Two words are neighbours if they stand at most so far apart.
    neighbourhood: int = 3

    # Holding all key words outranks any score if they are so few, or if each is in at most this
    # share of the entries. Several common words meet in a long text by chance.
    strict_words: int = 2
    rare: float = 0.04
    # So many rulings or notes may rank first for holding the phrase. The others go by their score.
    item_phrases: int = 2

    # A ruling votes for its rules by how far its BM25 score passes this share of the best rule's.
    voting_share: float = 0.6
    # A ruling stands under its rule's hit if it has this share of the query, by the rarity of the
    # words, and this share of the best ruling's score.
    ruling_coverage: float = 0.35
    ruling_score: float = 0.55
    rulings_per_hit: int = 2
    # It repeats a query of so many key words if it has this share of them, and of their pairs.
    repeated_words: int = 4
    repeated_coverage: float = 0.9
    repeated_pairs: float = 0.75

    # A passage has whole sentences up to this length. A sentence is cut at twice that.
    passage_length: int = 240
    # What a word counts in a passage if the title, or an earlier passage, has shown it already.
    shown_word: float = 0.3
    # Under so many hits stand their own opening words, and for a question so many more passages.
    detailed_hits: int = 3
    more_passages: int = 2


TUNING = Tuning()
# Of two passages with the same words, a key point says more than a summary, and that than a link.
PASSAGE_WEIGHTS = {"text": 1, "point": 1.05, "summary": 0.99, "row": 0.6, "also": 0.8, "link": 0.7}
