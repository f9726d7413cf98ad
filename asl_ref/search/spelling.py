"""Did you mean: put the nearest word of the library in place of one that it lacks."""

import re
from collections.abc import Iterable

from asl_ref.search.index import Index
from asl_ref.search.pattern import Pattern
from asl_ref.search.query import Query

_SHORTEST = 4
# A word this long may be two slips away from the right one.
_LONG = 7


def corrected(text: str, query: Query, index: Index) -> str | None:
    """The query's text with its misspellings mended, or None if it has none that can be."""
    mended = text
    for branch in query.branches:
        for typed in _unknown_words(branch.text, index):
            if better := _nearest(typed.lower(), index):
                mended = re.sub(rf"(?<![\w:]){re.escape(typed)}(?![\w:])", better, mended)
    return None if mended == text else mended


def _unknown_words(text: str, index: Index) -> Iterable[str]:
    pattern = Pattern(text, index)
    for number in pattern.key_words:
        word = pattern.words[number]
        plain = word.form.isalpha() and not text.startswith("*", word.end)
        if plain and len(word.form) >= _SHORTEST and not _occurs(pattern, number, index):
            yield word.form


def _occurs(pattern: Pattern, number: int, index: Index) -> bool:
    return any(index.postings(each.term) for each in pattern.readings_of(number))


def _nearest(word: str, index: Index) -> str | None:
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    slips = 2 if len(word) >= _LONG else 1
    spellings = index.spellings
    close = process.extract(word, [*spellings], scorer=OSA.distance, score_cutoff=slips, limit=None)
    ranked = sorted(
        (distance, other[0] != word[0], -spellings[other], other)
        for other, distance, _ in close
        if other.isalpha() and (distance == 1 or other[0] == word[0])
    )
    # The list of spellings keeps the words of entries that have since been removed.
    return next((other for *_, other in ranked if _occurs(Pattern(other, index), 0, index)), None)
