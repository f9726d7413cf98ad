"""The words of a query, with every other way to say each run of them, and where they occur.

"CC phase" is the words (cc, phase), with the readings cc → "close combat" and so on. The phrase
occurs wherever some chain of readings leads from its first word to its last.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from functools import cached_property
from typing import NamedTuple

from asl_ref.search.index import Index
from asl_ref.search.tokenizer import SMALL_STEMS, stems, words

# Gives a term's positions in each document.
Lookup = Callable[[str], Mapping[int, Sequence[int]]]
Span = tuple[int, int]

_LONGEST_TERM = 6


class Reading(NamedTuple):
    """An index term that stands for the query's words `first` up to, but without, `last`."""

    first: int
    last: int
    term: str
    slang: bool = False

    @property
    def length(self) -> int:
        """The number of words that the term takes in a text."""
        return self.term.count(" ") + 1

    @property
    def stems(self) -> list[str]:
        """The stem of each word of the term."""
        return [stems(part)[0] if part[:1] == "=" else part for part in self.term.split(" ")]


class Pattern:
    """What one run of words looks for."""

    def __init__(self, text: str, index: Index) -> None:
        self.text, self.words = text, list(words(text))
        readings = [each for n in range(len(self.words)) for each in self._read(n, text, index)]
        self.readings = list(dict.fromkeys(readings))
        # For each word, the readings that cover it.
        self.readings_of: list[list[Reading]] = [[] for _ in self.words]
        for reading in self.readings:
            for number in range(reading.first, reading.last):
                self.readings_of[number].append(reading)
        self.terms = terms = list(map(index.thesaurus.term, self.words))
        # The numbers of the words that carry the meaning.
        self.key_words = [n for n, term in enumerate(terms) if term not in SMALL_STEMS]
        self.key_words = self.key_words or [*range(len(terms))]

    def _read(self, first: int, text: str, index: Index) -> Iterator[Reading]:
        word = self.words[first]
        yield Reading(first, first + 1, index.thesaurus.term(word))
        if text.startswith("*", word.end):
            prefix = text[word.start : word.end].lower()
            for spelling in index.spellings:
                if spelling.startswith(prefix):
                    yield Reading(first, first + 1, " ".join(stems(spelling)))
        for length, term, slang in index.thesaurus.others(
            self.words[first : first + _LONGEST_TERM]
        ):
            yield Reading(first, first + length, term, slang)
        pair = self.words[first : first + 2]
        joined = "".join(each.form for each in pair).lower()
        # "star shell" finds "starshell".
        if len(pair) == 2 and joined.isalpha() and not {each.stem for each in pair} & SMALL_STEMS:
            yield Reading(first, first + 2, " ".join(stems(joined)), slang=True)
        if word.form[0].isdigit():
            for term in _number_terms(word.form, index, alone=len(self.words) == 1):
                yield Reading(first, first + 1, term, slang=True)

    @cached_property
    def stems(self) -> set[str]:
        """The stems of all words of its readings."""
        return {stem for each in self.readings for stem in each.stems}

    def phrase_spans(self, lookup: Lookup, among: Set[int] | None = None) -> dict[int, set[Span]]:
        """Where the whole phrase stands in each document, or in those of `among`, slang aside."""
        # For each count of words read: in each document, where the spans so far end and start.
        reached: dict[int, dict[int, dict[int, int]]] = defaultdict(dict)
        for reading in self.readings:
            first, last, term, slang = reading
            if slang or (first and not reached[first]):
                continue
            found, length, before = lookup(term), reading.length, reached[first]
            # A sentence may end inside the phrase only where the query has one end.
            slack = first and self.words[first].position - self.words[first - 1].position - 1
            numbers = before.keys() if first else found.keys() if among is None else among
            for number in found.keys() & numbers:
                if first:
                    ends = before[number]
                    spans = {at + length: ends[at] for at in found[number] if at in ends}
                    if slack:
                        spans |= {
                            at + length: ends[at - 1] for at in found[number] if at - 1 in ends
                        }
                else:
                    spans = {at + length: at for at in found[number]}
                if spans:
                    reached[last].setdefault(number, {}).update(spans)
        whole = reached[len(self.words)]
        return {n: {(start, end) for end, start in spans.items()} for n, spans in whole.items()}

    def holding(self, lookup: Lookup, among: Set[int] | None = None) -> Set[int]:
        """The documents that hold the whole phrase."""
        if len(self.words) != 1:
            return self.phrase_spans(lookup, among).keys()
        found = set().union(*(lookup(each.term).keys() for each in self.readings if not each.slang))
        return found if among is None else found & among


def _number_terms(form: str, index: Index, *, alone: bool) -> list[str]:
    """467 may be 4-6-7. Asked for alone, that is also what the vocabulary's 0-0-0 stands for."""
    if re.fullmatch(r"[1-9]{3}", form):
        form = "-".join(form)
    if not re.fullmatch(r"[0-9]+(?:-[0-9]+)+", form):
        return []
    by_shape = index.thesaurus.slang.get(re.sub(r"[0-9]+", "0", form), [])
    return [form, *by_shape] if alone else [form]
