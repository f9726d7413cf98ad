"""Snowball's English stemmer. `site/static/search/stemmer.js` gives the same stems."""

from collections.abc import Sequence

try:
    from Stemmer import Stemmer as new_stemmer
except ImportError:
    # The same algorithm in Python, which is slower.
    from snowballstemmer import stemmer as new_stemmer


def stem_all(lowercase_words: Sequence[str]) -> list[str]:
    """The stem of each word.

    >>> stem_all(["routing", "units"])
    ['rout', 'unit']
    """
    # A stemmer must not be shared between threads, and a new one costs little.
    stemmer = new_stemmer("english")
    # No caller asks for a word twice, so the stemmer's own cache would only cost time.
    stemmer.maxCacheSize = 0
    stems: list[str] = stemmer.stemWords(lowercase_words)
    return stems
