"""The other ways to say a word: abbreviations, their expansions, slang and compounds."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from asl_ref.search.tokenizer import Token, Word, words

# The term of an abbreviation whose letter case matters is this mark and its letters: "=DR".
CASE_MARK = "="


class Synonym(NamedTuple):
    """A term that means the same as some words."""

    term: str
    # How many words it stands for.
    word_count: int
    is_slang: bool


class Thesaurus:
    """Tables from a term to others. A term of several words has them joined by spaces.

    >>> thesaurus = Thesaurus(["DR"], {"=DR": ["dice roll"]}, {}, {})
    >>> list(thesaurus.synonyms(words("DR")))
    [Synonym(term='dice roll', word_count=1, is_slang=False)]
    """

    def __init__(
        self,
        case_sensitive: Iterable[str],
        equivalents: dict[str, list[str]],
        slang: dict[str, list[str]],
        expansions: dict[str, list[str]],
    ) -> None:
        # Abbreviations whose letter case tells them from a word or from each other: AT, DR, dr.
        self.case_sensitive = frozenset(case_sensitive)
        # From an abbreviation to what it stands for, and back.
        self.equivalents = equivalents
        # From a player's word to the book's. These count for less, and make no phrase.
        self.slang = slang
        # From an abbreviation to the single words of what it stands for.
        self.expansions = expansions

    def to_json(self) -> dict[str, Any]:
        """The arguments that make this thesaurus again."""
        return {
            "case_sensitive": sorted(self.case_sensitive),
            "equivalents": self.equivalents,
            "slang": self.slang,
            "expansions": self.expansions,
        }

    def term_of_word(self, word: Word) -> str:
        """The term that a word of a query looks for."""
        return CASE_MARK + word.form if word.form in self.case_sensitive else word.stem

    def term_of_text(self, text: str) -> str:
        """The one term that all the words of a text make."""
        return " ".join(map(self.term_of_word, words(text)))

    def synonyms(self, following: Sequence[Word]) -> Iterator[Synonym]:
        """The synonyms of the first of some words, then of the first two, and so on."""
        keys = self._keys_of(following[0])
        yield from self._look_up(keys[:1], word_count=1)
        for word_count, word in enumerate(following[1:], 2):
            if self._key_prefixes.isdisjoint(keys):
                return
            keys = [f"{key} {last}" for key, last in zip(keys, self._keys_of(word), strict=True)]
            yield from self._look_up(keys, word_count)

    def _keys_of(self, word: Word) -> list[str]:
        """A word's term as typed, in lower case, and in capitals.

        In a term of several words the case does not matter: "at gun", "HEAT OF BATTLE".
        """
        capitals = word.form.upper()
        in_capitals = CASE_MARK + capitals if capitals in self.case_sensitive else word.stem
        return [self.term_of_word(word), word.stem, in_capitals]

    def _look_up(self, keys: Sequence[str], word_count: int) -> Iterator[Synonym]:
        for key in keys:
            for term in self.equivalents.get(key, ()):
                yield Synonym(term, word_count, is_slang=False)
        for key in keys:
            for term in self.slang.get(key, ()):
                yield Synonym(term, word_count, is_slang=True)

    @cached_property
    def _key_prefixes(self) -> set[str]:
        """The starts of the keys of several words: "line" and "line of" for "line of sight"."""
        prefixes = set()
        for key in (*self.equivalents, *self.slang):
            prefix = key
            while " " in prefix:
                prefix = prefix.rpartition(" ")[0]
                prefixes.add(prefix)
        return prefixes

    def term_positions(self, tokens: Mapping[int, Token]) -> dict[str, list[int]]:
        """Where each term stands in a text. A term of several words stands at its first.

        >>> from asl_ref.search.tokenizer import tokens_by_position
        >>> thesaurus = Thesaurus([], {"cc": ["close combat"]}, {}, {})
        >>> thesaurus.term_positions(tokens_by_position("in close combat"))
        {'in': [0], 'close': [1], 'combat': [2], 'close combat': [1]}
        """
        positions: dict[str, list[int]] = {}
        case_sensitive = self.case_sensitive
        for position, (form, stem) in tokens.items():
            positions.setdefault(stem, []).append(position)
            if form in case_sensitive:
                positions.setdefault(CASE_MARK + form, []).append(position)
        return positions | self._multiword_positions(positions)

    def _multiword_positions(self, positions: Mapping[str, list[int]]) -> dict[str, list[int]]:
        """Where the terms of several words stand, given where the single words do."""
        multiword_positions = {}
        for first in positions.keys() & self._multiword_terms.keys():
            by_second_word = self._multiword_terms[first]
            for second in by_second_word.keys() & positions.keys():
                for parts in by_second_word[second]:
                    starts = _sequence_starts(parts, positions)
                    if starts:
                        multiword_positions[" ".join(parts)] = starts
        return multiword_positions

    @cached_property
    def _multiword_terms(self) -> dict[str, dict[str, set[tuple[str, ...]]]]:
        """The parts of each term of several words, by the first part and then the second."""
        by_first_word: dict[str, dict[str, set[tuple[str, ...]]]] = defaultdict(dict)
        for terms in (*self.equivalents.values(), *self.slang.values()):
            for term in terms:
                if " " in term:
                    parts = tuple(term.split(" "))
                    by_first_word[parts[0]].setdefault(parts[1], set()).add(parts)
        return dict(by_first_word)


def _sequence_starts(parts: Sequence[str], positions: Mapping[str, list[int]]) -> list[int]:
    """The positions from which some terms follow one another."""
    starts = positions[parts[0]]
    for offset in range(1, len(parts)):
        part_positions = set(positions.get(parts[offset], ()))
        starts = [start for start in starts if start + offset in part_positions]
    return starts
