"""Snowball's English stemmer. `site/static/search/stemmer.js` gives the same stems."""

from collections.abc import Sequence

try:
    from Stemmer import Stemmer as new_stemmer
except ImportError:
    # The same algorithm in Python, which is slower.
    from snowballstemmer import stemmer as new_stemmer


def stem_all(folded_words: Sequence[str]) -> list[str]:
    """The stem of each word in lower case: ["routing", "units"] gives ["rout", "unit"]."""
    # A stemmer must not be shared between threads, and a new one costs little.
    found: list[str] = new_stemmer("english").stemWords(folded_words)
    return found
