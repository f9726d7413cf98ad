"""The other ways to say a word: abbreviations, their expansions, slang and compounds."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

from asl_ref.library.books import Definition
from asl_ref.search.tokenizer import SMALL_STEMS, Word, stems, words


def cased(form: str) -> str:
    """The index term of an abbreviation in exactly this letter case."""
    return "=" + form


class Thesaurus:
    """Its keys and values are index terms. One of several words has them joined by spaces."""

    def __init__(
        self,
        case_sensitive: Iterable[str],
        equivalents: dict[str, list[str]],
        slang: dict[str, list[str]],
        expansions: dict[str, list[str]],
    ) -> None:
        # Abbreviations whose letter case tells them from a word or from each other: AT, DR, dr.
        self.case_sensitive = frozenset(case_sensitive)
        self.equivalents = equivalents
        self.slang = slang
        # The single words that an abbreviation stands for.
        self.expansions = expansions

    def to_json(self) -> dict[str, Any]:
        """The arguments that make this thesaurus again."""
        return {
            "case_sensitive": sorted(self.case_sensitive),
            "equivalents": self.equivalents,
            "slang": self.slang,
            "expansions": self.expansions,
        }

    def term(self, word: Word) -> str:
        """The index term that a word of a query looks for."""
        return cased(word.form) if word.form in self.case_sensitive else word.stem

    def key(self, text: str) -> str:
        """The index term of a text."""
        return " ".join(map(self.term, words(text)))

    def others(self, run: Sequence[Word]) -> Iterator[tuple[int, str, bool]]:
        """Other terms for the first words of a run: their count, the term, and if it is slang."""
        own = self.term(run[0])
        yield from self._looked_up([own], 1)
        # In company, case does not matter: "at gun", "HEAT OF BATTLE".
        keys = [own, run[0].stem, self._in_capitals(run[0])]
        for length, word in enumerate(run[1:], 2):
            if self._openings.isdisjoint(keys):
                return
            terms = self.term(word), word.stem, self._in_capitals(word)
            keys = [f"{key} {term}" for key, term in zip(keys, terms, strict=True)]
            yield from self._looked_up(keys, length)

    def _in_capitals(self, word: Word) -> str:
        upper = word.form.upper()
        return cased(upper) if upper in self.case_sensitive else word.stem

    def _looked_up(self, keys: list[str], length: int) -> list[tuple[int, str, bool]]:
        tables = (self.equivalents, False), (self.slang, True)
        return [
            (length, x, slang)
            for table, slang in tables
            for key in keys
            for x in table.get(key, ())
        ]

    @cached_property
    def _openings(self) -> set[str]:
        """Each run of words that a longer key starts with."""
        keys = (key.split(" ") for key in (*self.equivalents, *self.slang) if " " in key)
        return {" ".join(key[:length]) for key in keys for length in range(1, len(key))}

    @cached_property
    def _runs(self) -> dict[str, dict[str, list[list[str]]]]:
        """The terms of several words, by their first word and their second."""
        runs: dict[str, dict[str, list[list[str]]]] = {}
        tables = (*self.equivalents.values(), *self.slang.values())
        for term in dict.fromkeys(term for terms in tables for term in terms if " " in term):
            run = term.split(" ")
            runs.setdefault(run[0], {}).setdefault(run[1], []).append(run)
        return runs

    def places(self, found: Iterable[Word]) -> dict[str, list[int]]:
        """Where each index term stands in a text. A term of several words is at its first."""
        places: dict[str, list[int]] = defaultdict(list)
        standing: dict[int, tuple[str, ...]] = {}
        for form, stem, position, _, _ in found:
            places[stem].append(position)
            standing[position] = (stem,)
            if form in self.case_sensitive:
                places[cased(form)].append(position)
                standing[position] = (stem, cased(form))
        for first in sorted(places.keys() & self._runs.keys()):
            seconds = self._runs[first]
            for at in places[first]:
                for second in standing.get(at + 1, ()):
                    for run in seconds.get(second, ()):
                        if all(run[n] in standing.get(at + n, ()) for n in range(2, len(run))):
                            places[" ".join(run)].append(at)
        return dict(places)


def build_thesaurus(
    vocabulary: Collection[Definition],
    related: Iterable[tuple[str, str]],
    titles: Iterable[str],
    summaries: Iterable[str],
) -> Thesaurus:
    """The bundled titles and summaries tell which words are plain English, and which compound."""
    headings = [list(words(text)) for text in titles]
    texts = [*headings, *(list(words(text)) for text in summaries)]
    abbreviations = [each for each in vocabulary if not each.slang and _is_usable(each.term)]
    thesaurus = Thesaurus(_case_sensitive(abbreviations, texts), {}, {}, {})
    same: dict[str, set[str]] = defaultdict(set)
    slang: dict[str, set[str]] = defaultdict(set)
    for term, expansion, _, _ in abbreviations:
        same[thesaurus.key(expansion)].add(thesaurus.key(term))
        if len(spelled_out := stems(expansion)) > 1:
            parts = {*thesaurus.expansions.get(thesaurus.key(term), ()), *spelled_out}
            thesaurus.expansions[thesaurus.key(term)] = sorted(parts - SMALL_STEMS - {*stems(term)})
    found: dict[str, set[str]] = defaultdict(set)
    for long, short in same.items():
        for key in (long, *short):
            found[key] |= {long, *short} - {key}
    thesaurus.equivalents.update({key: sorted(found[key]) for key in sorted(found)})
    pairs = [*((each.term, each.expansion) for each in vocabulary if each.slang), *related]
    meanings = [(thesaurus.key(said), thesaurus.key(meant)) for said, meant in pairs]
    for term, meant in (*meanings, *_compounds(headings, texts)):
        # Slang for a term is slang for its abbreviation, and the other way round.
        for said in (term, *found.get(term, ())):
            slang[said] |= {meant, *found.get(meant, ())} - {said}
    thesaurus.slang.update({key: sorted(slang[key]) for key in sorted(slang)})
    return thesaurus


def _is_usable(abbreviation: str) -> bool:
    """Single letters mean too many things."""
    forms = [word.form for word in words(abbreviation)]
    return len("".join(forms)) > 1 or forms == ["?"]


def _case_sensitive(abbreviations: Collection[Definition], texts: list[list[Word]]) -> set[str]:
    spelled = [[*words(each.term)] for each in abbreviations]
    single = [found[0] for found in spelled if len(found) == 1]
    spellings = defaultdict(set)
    for word in (*single, *(word for text in texts for word in text)):
        spellings[word.stem].add(word.form)
    # SMOKE stands for "Smoke and WP": it is no other word than smoke.
    plain = {each.term for each in abbreviations if each.term.title() in each.expansion.split()}
    return {word.form for word in single if len(spellings[word.stem]) > 1} - plain


def _compounds(headings: list[list[Word]], texts: list[list[Word]]) -> list[tuple[str, str]]:
    """The joined form of two words, and the two: "hulldown" finds "Hull Down"."""

    def pairs(runs: list[list[Word]]) -> set[tuple[str, str]]:
        return {
            (stems((a.form + b.form).lower())[0], f"{a.stem} {b.stem}")
            for run in runs
            for a, b in pairwise(run)
            if b.position == a.position + 1 and (a.form + b.form).isalpha()
            if len(a.form) > 2 and len(b.form) > 1 and not {a.stem, b.stem} & SMALL_STEMS
        }

    used = {word.stem for text in texts for word in text}
    # A title of just two words, an abbreviation aside, is a name that players may write as one.
    names = [[word for word in run if not word.form.isupper()] for run in headings]
    written = {pair for pair in pairs(texts) if pair[0] in used}
    return sorted(written | pairs([run for run in names if len(run) == 2]))
