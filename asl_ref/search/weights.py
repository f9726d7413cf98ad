"""The constants of the ranking formula. The site's search gets them as data."""

from typing import NamedTuple


class Weights(NamedTuple):
    """`python -m benchmarks.ranking` measures a change to any of them."""

    # BM25's k1 and b.
    saturation: float = 1.2
    length: float = 0.5
    # What one occurrence of a word counts in each zone, at the zone's usual number of words.
    # Fixed lengths keep an entry's frequencies the same whatever else is imported.
    title: float = 3.0
    title_words: float = 2.2
    # A checklist's question is part of its title, and must not thin it out.
    longest_title: int = 4
    summary_words: float = 27
    tables: float = 0.3
    imported: float = 0.25
    imported_words: float = 120
    ids: float = 0.5
    # Hints add to a score but make no hit: a word of a title above the entry, of its parent's
    # summary, or of what one of its abbreviations stands for.
    context: float = 1.5
    parent: float = 0.15
    expansion: float = 0.3
    # A match through slang, or through a word that is written together or apart.
    slang: float = 0.7
    # The factor for an entry whose title is the whole query.
    whole_title: float = 1.5
    # The score grows by this share with the logarithm of the rules that cite the entry.
    prior: float = 0.08
    # Factors for what is no rule: a section's overview, a checklist or chart, a ruling or note.
    # Nothing cites an aid, so its factor stands in for the prior.
    section: float = 0.7
    aid: float = 1.2
    attached: float = 0.5
    obsolete: float = 0.2
    # A bundled rule of another game, which the user never asked for.
    other_game: float = 0.5
    # Holding all key words outranks any score if they are so few, or if each has this frequency,
    # which a single mention in a long text does not reach.
    strict_words: int = 2
    firm: float = 0.45
    # So many rulings or notes may rank first for holding the phrase. The others go by their score.
    attached_phrases: int = 2


WEIGHTS = Weights()
