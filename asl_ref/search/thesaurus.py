"""The other ways to say a word: abbreviations, their expansions, and slang."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

from asl_ref.library.books import Definition
from asl_ref.search.words import Word, words

Terms = tuple[str, ...]


def cased(form: str) -> str:
    """The index term of an abbreviation in exactly this letter case."""
    return "=" + form


def abbreviations(vocabulary: Iterable[Definition]) -> frozenset[str]:
    """The one-word abbreviations. Single letters are left out: they mean too many things."""
    spelled = ([*words(each.term)] for each in vocabulary if not each.slang)
    return frozenset(found[0].form for found in spelled if len(found) == 1 and _is_usable(found))


def _is_usable(term: list[Word]) -> bool:
    return bool(term) and not (len(term) == 1 and len(term[0].form) == 1 and term[0].form != "?")


@dataclass(frozen=True)
class Thesaurus:
    """Keys and values are runs of index terms, joined by spaces."""

    # Abbreviations whose letter case tells them from a word or from each other: AT, DR, dr.
    case_sensitive: frozenset[str]
    equivalents: dict[str, list[str]]
    slang: dict[str, list[str]]

    @classmethod
    def build(cls, vocabulary: Collection[Definition], used: Collection[Word]) -> "Thesaurus":
        """`used` holds the words of the bundled corpus, to tell which ones are plain English."""
        known = abbreviations(vocabulary)
        spellings = defaultdict(set)
        for word in (*used, *(word for form in known for word in words(form))):
            spellings[word.stem].add(word.form)
        sensitive = {
            word.form for form in known for word in words(form) if len(spellings[word.stem]) > 1
        }
        # SMOKE stands for "Smoke and WP": it is no other word than smoke.
        sensitive -= {
            each.term for each in vocabulary if each.term.title() in each.expansion.split()
        }
        thesaurus = cls(frozenset(sensitive), {}, {})
        same = defaultdict(set)
        for term, expansion, _, slang in vocabulary:
            if not slang and _is_usable([*words(term)]):
                same[thesaurus.key(expansion)].add(thesaurus.key(term))
        found: dict[str, set[str]] = defaultdict(set)
        for long, short in same.items():
            for key in (long, *short):
                found[key] |= {long, *short} - {key}
        thesaurus.equivalents.update({key: sorted(others) for key, others in found.items()})
        for term, means, _, slang in vocabulary:
            if slang:
                key = thesaurus.key(means)
                meanings = [key, *thesaurus.equivalents.get(key, [])]
                thesaurus.slang.setdefault(thesaurus.key(term), []).extend(meanings)
        return thesaurus

    def term(self, word: Word) -> str:
        """The index term that a word of a query looks for."""
        return cased(word.form) if word.form in self.case_sensitive else word.stem

    def key(self, text: str) -> str:
        """The index terms of a text, joined."""
        return " ".join(map(self.term, words(text)))

    def others(self, run: Collection[Word]) -> tuple[list[Terms], list[Terms]]:
        """What a run of a query's words is the same as, and what it is slang for."""
        keys = dict.fromkeys([" ".join(map(self.term, run))])
        if len(run) > 1:
            # In company, case does not matter: "at gun", "HEAT OF BATTLE".
            keys[" ".join(word.stem for word in run)] = None
            upper = (word._replace(form=word.form.upper()) for word in run)
            keys[" ".join(map(self.term, upper))] = None
        same, meant = (
            [tuple(other.split(" ")) for key in keys for other in table.get(key, ())]
            for table in (self.equivalents, self.slang)
        )
        return same, meant

    def to_json(self) -> list[Any]:
        """The thesaurus as the index keeps it."""
        return [sorted(self.case_sensitive), self.equivalents, self.slang]

    @classmethod
    def from_json(cls, data: list[Any]) -> "Thesaurus":
        """The inverse of `to_json`."""
        return cls(frozenset(data[0]), data[1], data[2])
