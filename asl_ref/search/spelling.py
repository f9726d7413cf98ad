"""Mend the words that the library lacks. An ordinary English word is never taken for a slip."""

import re
from dataclasses import replace
from typing import NamedTuple

from asl_ref.search.dictionary import is_english
from asl_ref.search.index import Index
from asl_ref.search.pattern import Pattern
from asl_ref.search.query import Query
from asl_ref.search.tokenizer import Word, stems

_SHORTEST, _LONGEST = 4, 40
# A word this long may be two slips away from the right one.
_LONG = 7
# Each look for the nearest word reads all spellings.
_MOST_MENDED = 12


class Mending(NamedTuple):
    """What to put in place of words, as they were typed."""

    # The same words, written apart: "machineguns" is "machine guns".
    compounds: dict[str, str]
    slips: dict[str, str]


def mending(query: Query, index: Index) -> Mending:
    """What would mend the words of a query."""
    found = Mending({}, {})
    unknown = [
        word for each in query.branches for word in _unknown(Pattern(each.text, index), index)
    ]
    for word in list({word.form: word for word in unknown}.values())[:_MOST_MENDED]:
        folded = word.form.lower()
        if apart := _written_apart(folded, index):
            found.compounds[word.form] = apart
        elif not is_english(word.stem, index.english) and (nearest := _nearest(folded, index)):
            found.slips[word.form] = nearest
    return found


def replaced(text: str, words: dict[str, str]) -> str:
    """A text with some of its words replaced."""
    return re.sub(r"(?<![\w:])[^\W\d_]+(?!\w)", lambda each: words.get(each[0], each[0]), text)


def with_words(query: Query, words: dict[str, str]) -> Query:
    """A query with some of its words replaced. A phrase is looked for as it was typed."""
    return replace(
        query,
        branches=[
            each if each.phrases else replace(each, text=replaced(each.text, words))
            for each in query.branches
        ],
    )


def _unknown(pattern: Pattern, index: Index) -> list[Word]:
    return [
        word
        for number in pattern.key_words
        if (word := pattern.words[number]).form.isalpha()
        if _SHORTEST <= len(word.form) <= _LONGEST and not pattern.text.startswith("*", word.end)
        if not any(index.postings(each.term) for each in pattern.readings_of[number])
    ]


def _written_apart(word: str, index: Index) -> str | None:
    """The two words of a closed compound, if the library has them side by side."""
    for cut in range(3, len(word) - 2):
        apart = f"{word[:cut]} {word[cut:]}"
        if all(map(index.postings, stems(apart))) and Pattern(apart, index).holding(index.postings):
            return apart
    return None


def _nearest(word: str, index: Index) -> str | None:
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    slips = 2 if len(word) >= _LONG else 1
    close = process.extract(
        word, index.spellings, scorer=OSA.distance, score_cutoff=slips, limit=None
    )
    ranked = [
        (distance, other[0] != word[0], -holders, other)
        for other, distance, _ in close
        if other.isalpha() and (distance == 1 or other[0] == word[0])
        if (holders := _holders(other, index))
    ]
    return min(ranked)[-1] if ranked else None


def _holders(word: str, index: Index) -> int:
    return max(len(index.postings(each.term)) for each in Pattern(word, index).readings)
