"""Choose the passages that answer a query best, and mark the words that match."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from itertools import accumulate
from typing import NamedTuple

from asl_ref.search.index import Index
from asl_ref.search.passages import Excerpt
from asl_ref.search.pattern import Span
from asl_ref.search.results import Passage
from asl_ref.search.retrieval import Retrieved
from asl_ref.search.tokenizer import words
from asl_ref.search.tuning import PASSAGE_WEIGHTS, TUNING

# It ends a sentence, so that no phrase runs from one text into the next.
_BETWEEN = "\n\n"
ASIDES = ("row", "link")


class Marks(NamedTuple):
    """What one text has of a query."""

    # The numbers of the key words.
    words: set[int]
    loose: list[Span]
    phrases: list[Span]


class Highlighter:
    """Finds the words of one query in texts."""

    def __init__(self, branches: Sequence[Retrieved], index: Index) -> None:
        self._patterns, self._thesaurus = [each.pattern for each in branches], index.thesaurus
        self._stems = {stem for pattern in self._patterns for stem in pattern.stems}
        key_words = [word for each in branches for word in each.key_words]
        self._rarities = [word.rarity for word in key_words]
        # For each index term, the key words that it stands for.
        self._standing_for: dict[str, set[int]] = defaultdict(set)
        for number, word in enumerate(key_words):
            for reading in word.readings:
                self._standing_for[reading.term].add(number)

    def marks(self, texts: Sequence[str]) -> list[Marks]:
        """The marks of each text. They are read as one, which is much faster."""
        starts = [0, *accumulate(len(text) + len(_BETWEEN) for text in texts)]
        found = {word.position: word for word in words(_BETWEEN.join(texts), self._stems)}
        places = self._thesaurus.places(found.values())
        marks = [Marks(set(), [], []) for _ in texts]

        def located(first: int, last: int) -> tuple[Marks, Span]:
            number = bisect_right(starts, found[first].start) - 1
            span = found[first].start - starts[number], found[last - 1].end - starts[number]
            return marks[number], span

        for term in places.keys() & self._standing_for.keys():
            for at in places[term]:
                own, span = located(at, at + term.count(" ") + 1)
                own.words.update(self._standing_for[term])
                own.loose.append(span)
        for pattern in self._patterns:
            whole = pattern.phrase_spans(lambda term: {0: places[term]} if term in places else {})
            for own, span in (located(*each) for each in whole.get(0, ())):
                own.phrases.append(span)
        return marks

    def worth(self, marks: Marks, shown: Set[int]) -> float:
        """The rarity of a text's key words. Those that the reader has seen already count little."""
        rarities = self._rarities
        return sum(
            rarities[n] * (TUNING.shown_word if n in shown else 1) for n in sorted(marks.words)
        )

    def best_passages(self, title: str, excerpts: Sequence[Excerpt]) -> Iterator[Passage]:
        """The passages that match, best first, each chosen for what it adds. Or else the first."""
        titled, *marks = self.marks([title, *(each.text for each in excerpts)])
        shown = set(titled.words)
        left = [number for number, each in enumerate(marks) if each.words]

        def merit(number: int) -> tuple[bool, bool, float]:
            own, part = marks[number], excerpts[number].part
            # A rule that the query names says best what it is in its own opening words.
            opens = not number and bool(titled.phrases)
            return bool(own.phrases or opens), opens, self.worth(own, shown) * PASSAGE_WEIGHTS[part]

        if excerpts and 0 not in left and (titled.phrases or not left):
            left.insert(0, 0)
        while left:
            left.remove(best := max(left, key=merit))
            shown |= marks[best].words
            yield passage(excerpts[best], marks[best])
            # A row or a link's reason mostly repeats the rule, unless it has a further word.
            left = [n for n in left if excerpts[n].part not in ASIDES or marks[n].words - shown]


def passage(excerpt: Excerpt, marks: Marks) -> Passage:
    """An excerpt with its marks. Where the phrase stands, its loose words are not worth marking."""
    merged: list[Span] = []
    for start, end in sorted(marks.phrases or marks.loose):
        end = min(end, len(excerpt.text))
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return Passage(excerpt.text, excerpt.origin, tuple(merged), excerpt.part)
