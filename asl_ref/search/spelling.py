"""Correct the words that the library lacks. An ordinary English word is never taken for a typo."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from asl_ref.search.dictionary import is_english
from asl_ref.search.expansion import ExpandedText, Expander
from asl_ref.search.index import Index
from asl_ref.search.phrases import documents_with_phrase
from asl_ref.search.query import Query
from asl_ref.search.tokenizer import Word, stems

# Only words of so many letters are corrected.
_MIN_LENGTH = 4
_MAX_LENGTH = 40
# A word this long may be two edits away from the right one, and a shorter word one.
_MIN_LENGTH_FOR_TWO_EDITS = 7
_MIN_COMPOUND_PART = 3
# Each look for the nearest word reads all spellings, so a query gets only so many.
_MAX_CORRECTIONS = 12


@dataclass
class Corrections:
    """What to put in place of some words of a query, by the words as they were typed."""

    # "machineguns" is "machine guns". These are the same words, so the user is not told.
    compounds: dict[str, str] = field(default_factory=dict)
    # "berzerk" is "berserk".
    typos: dict[str, str] = field(default_factory=dict)

    def apply(self, query: Query) -> Query:
        """The corrected query. A branch with a phrase in quotes stays as it was typed."""
        replacements = self.compounds | self.typos
        branches = []
        for branch in query.branches:
            text = branch.text if branch.phrases else replace_words(branch.text, replacements)
            branches.append(replace(branch, text=text))
        return replace(query, branches=branches)


class _Spelling(NamedTuple):
    """A word that a typo may have been meant for. The likeliest sorts first."""

    edits: int
    first_letter_differs: bool
    negated_document_count: int
    word: str


def find_corrections(query: Query, expander: Expander) -> Corrections:
    """The corrections of a query. For "berzerk charge", `typos` is {"berzerk": "berserk"}."""
    index = expander.index
    unknown_words = {}
    for branch in query.branches:
        for word in _unknown_words(expander.expand(branch.text), index):
            if _MIN_LENGTH <= len(word.form) <= _MAX_LENGTH:
                unknown_words[word.form] = word
    corrections = Corrections()
    for word in list(unknown_words.values())[:_MAX_CORRECTIONS]:
        two_words = _split_compound(word.form.lower(), expander)
        if two_words:
            corrections.compounds[word.form] = two_words
        elif not is_english(word.stem, index.english_filter):
            nearest = _nearest_word(word.form.lower(), expander)
            if nearest:
                corrections.typos[word.form] = nearest
    return corrections


def replace_words(text: str, replacements: Mapping[str, str]) -> str:
    """A text with some of its whole words replaced. A filter's value is left alone.

    >>> replace_words("berzerk kind:berzerk", {"berzerk": "berserk"})
    'berserk kind:berzerk'
    """
    whole_word = r"(?<![\w:])[^\W\d_]+(?!\w)"
    return re.sub(whole_word, lambda match: replacements.get(match[0], match[0]), text)


def _unknown_words(expanded: ExpandedText, index: Index) -> Iterator[Word]:
    """The key words that are letters alone, and that no entry has in any form."""
    for number in expanded.key_word_numbers:
        word = expanded.words[number]
        if not word.form.isalpha() or expanded.text.startswith("*", word.end):
            continue
        alternatives = expanded.alternatives_of_word[number]
        if not any(index.has_term(alternative.term) for alternative in alternatives):
            yield word


def _split_compound(word: str, expander: Expander) -> str | None:
    """The two words of a compound, if the library has them side by side."""
    index = expander.index
    for cut in range(_MIN_COMPOUND_PART, len(word) - _MIN_COMPOUND_PART + 1):
        two_words = f"{word[:cut]} {word[cut:]}"
        has_both = all(index.has_term(stem) for stem in stems(two_words))
        if has_both and documents_with_phrase(expander.expand(two_words), index):
            return two_words
    return None


def _nearest_word(typo: str, expander: Expander) -> str | None:
    """The library's word that is the fewest edits away. Swapping two letters is one edit."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    max_edits = 2 if len(typo) >= _MIN_LENGTH_FOR_TWO_EDITS else 1
    close_words = process.extract(
        typo, expander.index.spellings, scorer=OSA.distance, score_cutoff=max_edits, limit=None
    )
    spellings = []
    for word, edits, _ in close_words:
        first_letter_differs = word[0] != typo[0]
        if not word.isalpha() or (first_letter_differs and edits != 1):
            continue
        document_count = _document_count(word, expander)
        if document_count:
            spellings.append(_Spelling(edits, first_letter_differs, -document_count, word))
    return min(spellings).word if spellings else None


def _document_count(word: str, expander: Expander) -> int:
    """How many documents have the commonest of a word's alternatives."""
    terms = [alternative.term for alternative in expander.expand(word).alternatives]
    return max(len(expander.index.postings(term).documents) for term in terms)
