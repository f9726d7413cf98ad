"""The constants of search that are set, not fitted. The site's search gets them as data."""

from typing import NamedTuple


class ZoneWeight(NamedTuple):
    """What one occurrence of a word counts in a zone of an entry, by BM25F."""

    weight: float
    # The zone's usual number of words. It is fixed, so that no import shifts another entry's score.
    usual_length: float = 1
    # BM25's b, from 0 to 1: how much less a word counts in a zone that is longer than usual.
    length_penalty: float = 0


# `documents.zone_texts` says what each zone holds.
ZONE_WEIGHTS = {
    "title": ZoneWeight(2, usual_length=2.2, length_penalty=0.5),
    "summary": ZoneWeight(1, usual_length=27, length_penalty=0.5),
    "points": ZoneWeight(0.65, usual_length=40, length_penalty=0.4),
    "topics": ZoneWeight(1, usual_length=8, length_penalty=0.3),
    "reasons": ZoneWeight(0.5, usual_length=20, length_penalty=0.4),
    "tables": ZoneWeight(0.3, usual_length=27, length_penalty=0.5),
    "imported": ZoneWeight(0.25, usual_length=120, length_penalty=0.5),
    "item": ZoneWeight(0.8, usual_length=70, length_penalty=0.6),
    "ids": ZoneWeight(0.5),
    "titles_above": ZoneWeight(1.2),
    "parent": ZoneWeight(0.15),
    "backlink_reasons": ZoneWeight(0.5, usual_length=20, length_penalty=0.4),
}


class Tuning(NamedTuple):
    """`python -m benchmarks.ranking` measures a change to any of these."""

    # Retrieval.

    # Frequencies are multiplied by this and rounded, so that Python and the page add up the same.
    frequency_scale: int = 100
    # BM25's k1: the frequency at which a word earns half of its IDF.
    saturation: float = 1.2
    # What a match counts through slang, or through a word that is written together or apart.
    slang_weight: float = 0.7
    # Each word of a term of several counts this much, so "machine gun" is little more than "MG".
    multiword_weight: float = 0.7
    # What an abbreviation in a text counts for each word that it stands for.
    expansion_weight: float = 0.3

    # Ranking.

    # So many rules, and so many items, go on from retrieval to have their features measured.
    rule_candidates: int = 60
    item_candidates: int = 20
    # Two words are neighbours if their positions differ by at most this.
    neighbour_distance: int = 3
    # Having all key words outranks any score if there are at most so many, or if each is in at most
    # this share of the entries. Several common words meet in a long text by chance.
    few_words: int = 2
    rare_word_share: float = 0.04
    # So many items may rank first for having the phrase. The others go by their score.
    items_in_phrase_tier: int = 2

    # Rulings.

    # A ruling votes for its rules by how far its BM25 score passes this share of the best rule's.
    vote_threshold: float = 0.6
    # A ruling stands under its rule's hit if it has this share of the query's IDF, and this share
    # of the best ruling's score.
    ruling_min_coverage: float = 0.35
    ruling_min_score: float = 0.55
    rulings_per_hit: int = 2
    # A ruling repeats a query of at least so many key words if it has this share of their IDF, and
    # this share of their neighbouring pairs.
    repeat_min_words: int = 4
    repeat_min_coverage: float = 0.9
    repeat_min_pairs: float = 0.75

    # Passages.

    # A passage has whole sentences up to so many characters. A sentence is cut at twice that.
    passage_length: int = 240
    # What a word counts in a passage if the title, or an earlier passage, has shown it already.
    shown_word_weight: float = 0.3
    # So many hits show their opening words too, and for a question so many further passages.
    detailed_hits: int = 3
    further_passages: int = 2


TUNING = Tuning()
# Of two passages with the same words, a key point says more than a summary, and that than a link.
PASSAGE_WEIGHTS = {"text": 1, "point": 1.05, "summary": 0.99, "row": 0.6, "also": 0.8, "link": 0.7}
