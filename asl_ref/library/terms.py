"""Find the terms that each rule defines, and the other entries that use them.

A rule defines the abbreviations that the vocabulary gives it. It defines its title too, if the book
treats that as a term: the rules that use it often lead to this one, or mostly give it capitals.
So "Pin" and "Good Order" are terms, and "Types" and "Effects" are not.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Set
from functools import lru_cache

from asl_ref.library.books import Definition
from asl_ref.library.entries import Entry
from asl_ref.library.linked import Term

_WORD = re.compile(r"\w+#?")
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|(?<![su])s)$")
_SHORT = re.compile(r"[^aeiouy]+[aeiouy][^aeiouywx]")
# Without it, each would be another word.
_KEEPING_THEIR_E = ("route", "morale")
_PARENTHESIS = re.compile(r"\s*\(([^()]*)\)")
_ABBREVIATION = re.compile(r"(?![A-Z][a-z]$)\w[\w-]*[\w#]")
_LONGEST_TITLE = 4
# A title is a term if, of the entries that use it, this many and this share lead to its rule.
_FEWEST_VOTES = 2
_SHARE_LINKING = 0.08
# If this share gives it capitals, half as many need lead there; for a title of several words, none.
_SHARE_CAPITALIZED = 0.7


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    """The same for Pin, pins, pinned and pinning. An abbreviation keeps its capitals."""
    if any(map(str.isupper, word[1:])):
        return word.removesuffix("s")
    folded = word.lower()
    stem = _ENDING.sub("", folded)
    # The e of a short word tells "pine" and "pining" from "pin" and "pinning".
    if _SHORT.fullmatch(stem) and folded.endswith(("ing", "ed")) and stem != folded:
        return f"{stem}e"
    if stem.endswith("e") and (_SHORT.fullmatch(stem[:-1]) or stem in _KEEPING_THEIR_E):
        return stem
    stem = stem.removesuffix("e") if len(stem) > 3 else stem
    return stem[:-1] if len(stem) > 3 and stem[-1] == stem[-2] else stem


def _stems(text: str) -> list[str]:
    return list(map(_stem, _WORD.findall(text)))


def first_use(text: str, spellings: Iterable[str]) -> tuple[int, int] | None:
    """Where a text first has one of a term's spellings, in any of its forms.

    >>> first_use("A pinned unit", ["Pin"])
    (2, 8)
    """
    words, stems = list(_WORD.finditer(text)), _stems(text)
    wanted = list(map(_stems, spellings))
    for start in range(len(words)):
        for phrase in wanted:
            if stems[start : start + len(phrase)] == phrase:
                return words[start].start(), words[start + len(phrase) - 1].end()
    return None


class _Concordance:
    """Which texts hold a phrase, in any of its forms."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self._stemmed: dict[str, str] = {}
        self._holding: dict[str, list[str]] = defaultdict(list)
        for local, text in texts.items():
            stems = _stems(text)
            self._stemmed[local] = f" {' '.join(stems)} "
            for stem in set(stems):
                self._holding[stem].append(local)

    def holding(self, phrase: str) -> list[str]:
        stems = _stems(phrase)
        fewest: list[str] = min((self._holding[stem] for stem in stems), key=len, default=[])
        wanted = f" {' '.join(stems)} "
        return [local for local in fewest if len(stems) == 1 or wanted in self._stemmed[local]]


def defined_terms(
    entries: Iterable[Entry],
    texts: Mapping[str, str],
    linking: Mapping[str, Set[str]],
    vocabulary: Iterable[Definition],
) -> dict[str, list[Term]]:
    """For each rule that defines terms, those that other entries use.

    `texts` has all the words of each entry, and `linking` the entries that lead to it or into it.
    """
    concordance = _Concordance(texts)
    # For each rule, the names of its terms, each with its spellings.
    defined: dict[str, dict[str, tuple[str, ...]]] = defaultdict(dict)
    abbreviated: set[str] = set()
    for term, expansion, rule, slang in vocabulary:
        if rule and not slang and _ABBREVIATION.fullmatch(term):
            defined[rule][term] = term, expansion
            abbreviated |= {_key(term), _key(expansion)}
    for key, names in _namesakes(entries).items():
        if key not in abbreviated and (rule := _defining(names, concordance, texts, linking)):
            defined[rule][names[rule]] = names[rule], names[rule].upper()
    order = {local: number for number, local in enumerate(texts)}
    terms = defaultdict(list)
    for rule, spellings_by_name in defined.items():
        for name, spellings in spellings_by_name.items():
            using = {local for form in spellings for local in concordance.holding(form)} - {rule}
            if using:
                used_in = tuple(sorted(using, key=order.__getitem__))
                terms[rule].append(Term(name, spellings, used_in))
    return terms


def _namesakes(entries: Iterable[Entry]) -> dict[str, dict[str, str]]:
    """For each name in a title, stemmed, the rules that bear it and how each writes it."""
    namesakes: dict[str, dict[str, str]] = defaultdict(dict)
    for entry in entries:
        if entry.kind in ("section", "rule"):
            for name in _names_in(entry.title):
                namesakes[_key(name)][entry.id] = name
    return namesakes


def _key(name: str) -> str:
    return " ".join(_stems(name))


def _names_in(title: str) -> list[str]:
    """`Point Blank Fire (PBF)` has two names."""
    name = _PARENTHESIS.sub("", title)
    short = re.findall(r"\b[A-Z]{2,}\b", " ".join(_PARENTHESIS.findall(title)))
    return [name, *short] if 0 < len(_stems(name)) <= _LONGEST_TITLE else short


def _defining(
    names: Mapping[str, str],
    concordance: _Concordance,
    texts: Mapping[str, str],
    linking: Mapping[str, Set[str]],
) -> str | None:
    """Of the rules that share a name, the one that defines it, if it is a term at all."""
    name = next(iter(names.values()))
    using = set(concordance.holding(name)) - names.keys()
    votes = {local: len(using.intersection(linking.get(local, ()))) for local in names}
    best = max(votes, key=votes.__getitem__)
    if votes[best] >= max(_FEWEST_VOTES, _SHARE_LINKING * len(using)):
        return best
    # The end of a word may differ: Cowers, Cowering.
    stem = name[: max(len(name) - 3, 3)]
    capitalized = sum(stem in texts[local].partition("\n")[2] for local in using)
    is_name = len(names) == 1 and capitalized >= _SHARE_CAPITALIZED * len(using)
    is_linked = votes[best] >= _SHARE_LINKING / 2 * len(using)
    return best if is_name and (is_linked or " " in name) else None
