"""The words of a query, with every other way to say each run of them, and where they occur.

"CC phase" is the words (cc, phase), with the readings cc → "close combat" and so on. The phrase
occurs wherever some chain of readings leads from its first word to its last.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from asl_ref.search.documents import CONTEXT_START
from asl_ref.search.index import Index
from asl_ref.search.thesaurus import Terms
from asl_ref.search.words import Word, stems, words

# Gives a term's positions in each document.
Postings = Callable[[str], Mapping[int, Sequence[int]]]
Span = tuple[int, int]

_LONGEST_TERM = 6
# These count in a phrase, but a question's answer need not hold them.
SMALL_WORDS = frozenset(
    stems(
        """a an the and or of to in on at by for from with as is are was be been do does did can
        could may might must should will would have has had i my me we our you your he his it its
        they their them this that these there if how what when where which who why vs get work
        happen mean"""
    )
)


class Reading(NamedTuple):
    """Terms that stand for the query's words `first` up to, but without, `last`."""

    first: int
    last: int
    terms: Terms
    slang: bool = False


class Pattern:
    """What one run of words looks for."""

    def __init__(self, text: str, index: Index) -> None:
        self.words = list(words(text))
        readings = [each for n in range(len(self.words)) for each in self._read(n, text, index)]
        self.readings = list(dict.fromkeys(readings))
        numbers = range(len(self.words))
        # The numbers of the words that carry the meaning.
        self.key_words = [n for n in numbers if not _is_small(self.words[n], index)] or [*numbers]

    def _read(self, first: int, text: str, index: Index) -> Iterator[Reading]:
        word = self.words[first]
        yield Reading(first, first + 1, (index.thesaurus.term(word),))
        if text.startswith("*", word.end):
            prefix = text[word.start : word.end].lower()
            for spelling in index.spellings:
                if spelling.startswith(prefix):
                    yield Reading(first, first + 1, stems(spelling))
        for last in range(first + 1, min(first + _LONGEST_TERM, len(self.words)) + 1):
            same, meant = index.thesaurus.others(self.words[first:last])
            yield from (Reading(first, last, terms) for terms in same)
            yield from (Reading(first, last, terms, slang=True) for terms in meant)

    def readings_of(self, number: int) -> list[Reading]:
        """The readings that cover one word."""
        return [each for each in self.readings if each.first <= number < each.last]

    def phrase_spans(self, postings: Postings) -> dict[int, set[Span]]:
        """Where the whole phrase stands in each document, slang aside."""
        # For each count of words read, the spans that have got that far.
        reached: dict[int, dict[int, set[Span]]] = defaultdict(lambda: defaultdict(set))
        for reading in self.readings:
            first, last, terms, slang = reading
            if slang or (first and not reached[first]):
                continue
            # A sentence may end inside the phrase only where the query has one end.
            slack = first and self.words[first].position - self.words[first - 1].position - 1
            for number, starts in occurrences(terms, postings).items():
                if not first:
                    spans = {(at, at + len(terms)) for at in starts if at < CONTEXT_START}
                elif number in reached[first]:
                    here = set(starts)
                    spans = {
                        (start, at + len(terms))
                        for start, end in reached[first][number]
                        for at in range(end, end + slack + 1)
                        if at in here
                    }
                else:
                    continue
                if spans:
                    reached[last][number] |= spans
        return dict(reached[len(self.words)])


def occurrences(terms: Terms, postings: Postings) -> Mapping[int, Sequence[int]]:
    """The positions at which the terms start, one after another, in each document."""
    found = postings(terms[0]) if terms else {}
    for offset, term in enumerate(terms[1:], 1):
        following = postings(term) if found else {}
        joined = {}
        for number in found.keys() & following.keys():
            there = set(following[number])
            if starts := [at for at in found[number] if at + offset in there]:
                joined[number] = starts
        found = joined
    return found


def _is_small(word: Word, index: Index) -> bool:
    return index.thesaurus.term(word) in SMALL_WORDS
