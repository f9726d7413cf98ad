"""Expand the words of a query with every other way to say them.

"CC phase" has the words (cc, phase). Its *alternatives* are the terms "cc" and "close combat" for
the first word, and "phase" for the second.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from asl_ref.search.index import Index
from asl_ref.search.thesaurus import CASE_MARK
from asl_ref.search.tokenizer import STOP_STEMS, Word, stems, words

# The thesaurus is asked about runs of up to so many words.
_MAX_TERM_WORDS = 6


class Alternative(NamedTuple):
    """A term that stands for the query's words from `start` up to, but without, `end`."""

    start: int
    end: int
    term: str
    # Slang counts for less, and makes no phrase.
    is_slang: bool = False

    @property
    def term_length(self) -> int:
        """The number of words that the term takes in a text."""
        return self.term.count(" ") + 1

    @property
    def stems(self) -> list[str]:
        """The stem of each word of the term."""
        parts = self.term.split(" ")
        return [stems(part)[0] if part.startswith(CASE_MARK) else part for part in parts]


@dataclass
class ExpandedText:
    """Some words of a query with their alternatives. A word's *number* is its place in `words`."""

    text: str
    words: list[Word]
    # Each word's own term.
    terms: list[str]
    # In the order of their starts. Each word's own term is among them.
    alternatives: list[Alternative]

    @cached_property
    def alternatives_of_word(self) -> list[list[Alternative]]:
        """For each word, the alternatives that cover it."""
        covering: list[list[Alternative]] = [[] for _ in self.words]
        for alternative in self.alternatives:
            for number in range(alternative.start, alternative.end):
                covering[number].append(alternative)
        return covering

    @cached_property
    def key_word_numbers(self) -> list[int]:
        """The words that are no stop words, or all words if there are no others."""
        numbers = [number for number, term in enumerate(self.terms) if term not in STOP_STEMS]
        return numbers or list(range(len(self.terms)))

    @cached_property
    def stems(self) -> set[str]:
        """The stems of all words of all alternatives."""
        return set().union(*(alternative.stems for alternative in self.alternatives))


class Expander:
    """Expands the texts of one search. Several steps need each of them, so it remembers them."""

    def __init__(self, index: Index) -> None:
        self.index = index
        self._expanded: dict[str, ExpandedText] = {}

    def expand(self, text: str) -> ExpandedText:
        """A text with its alternatives: for "CC" their terms are "cc" and "close combat"."""
        if text not in self._expanded:
            text_words = words(text)
            terms = [self.index.thesaurus.term_of_word(word) for word in text_words]
            alternatives = []
            for start, term in enumerate(terms):
                alternatives.append(Alternative(start, start + 1, term))
                alternatives += self._other_alternatives(text, text_words, start)
            distinct = list(dict.fromkeys(alternatives))
            self._expanded[text] = ExpandedText(text, text_words, terms, distinct)
        return self._expanded[text]

    def _other_alternatives(
        self, text: str, text_words: list[Word], start: int
    ) -> Iterator[Alternative]:
        """The alternatives that start at a word, besides its own term."""
        word = text_words[start]
        if text.startswith("*", word.end):
            for term in self._completions(text[word.start : word.end].lower()):
                yield Alternative(start, start + 1, term)
        for synonym in self.index.thesaurus.synonyms(text_words[start : start + _MAX_TERM_WORDS]):
            yield Alternative(start, start + synonym.word_count, synonym.term, synonym.is_slang)
        if start + 1 < len(text_words):
            compound = _compound_term(word, text_words[start + 1])
            if compound:
                yield Alternative(start, start + 2, compound, is_slang=True)
        if word.form[0].isdigit():
            for term in self._number_terms(word.form, is_whole_text=len(text_words) == 1):
                yield Alternative(start, start + 1, term, is_slang=True)

    def _completions(self, prefix: str) -> Iterator[str]:
        """The terms of the library's words that start with some letters."""
        for spelling in self.index.spellings:
            if spelling.startswith(prefix):
                yield " ".join(stems(spelling))

    def _number_terms(self, form: str, *, is_whole_text: bool) -> list[str]:
        """467 may be 4-6-7. On its own, it also finds what the vocabulary gives for 0-0-0."""
        if re.fullmatch(r"[1-9]{3}", form):
            form = "-".join(form)
        if not re.fullmatch(r"[0-9]+(?:-[0-9]+)+", form):
            return []
        if not is_whole_text:
            return [form]
        shape = re.sub(r"[0-9]+", "0", form)
        return [form, *self.index.thesaurus.slang.get(shape, [])]


def _compound_term(first: Word, second: Word) -> str | None:
    """The term of two words written as one, by which "star shell" finds "starshell"."""
    joined = (first.form + second.form).lower()
    if not joined.isalpha() or first.stem in STOP_STEMS or second.stem in STOP_STEMS:
        return None
    return " ".join(stems(joined))
