"""Choose the excerpts that answer a query best, and mark the words in them that match."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from typing import NamedTuple

from asl_ref.search.index import Index
from asl_ref.search.passages import SECONDARY_PARTS, Excerpt
from asl_ref.search.phrases import PositionSpan, phrase_spans
from asl_ref.search.results import Passage
from asl_ref.search.retrieval import Retrieval
from asl_ref.search.tokenizer import spans_by_position, tokens_by_position
from asl_ref.search.tuning import PASSAGE_WEIGHTS, TUNING


class TextMatches(NamedTuple):
    """What one text has of a query."""

    # The numbers of its key words, counted through all branches.
    key_words: set[int]
    # The positions of each term that stands for a key word.
    term_positions: dict[str, list[int]]
    phrases: list[PositionSpan]


class _ExcerptMerit(NamedTuple):
    """What decides between excerpts, the weightiest first."""

    # A rule whose title is the query says best what it is in its own opening words.
    opens_named_rule: bool
    has_phrase: bool
    relevance: float


class Highlighter:
    """Finds the words of one query in texts."""

    def __init__(self, retrievals: Sequence[Retrieval], index: Index) -> None:
        self._retrievals = retrievals
        self._thesaurus = index.thesaurus
        self._idfs: list[float] = []
        self._key_words_by_term: dict[str, set[int]] = defaultdict(set)
        self._key_word_stems: set[str] = set()
        for retrieval in retrievals:
            for word in retrieval.key_words:
                for alternative in word.alternatives:
                    self._key_words_by_term[alternative.term].add(len(self._idfs))
                    self._key_word_stems.update(alternative.stems)
                self._idfs.append(word.idf)

    def matches(self, text: str) -> TextMatches:
        """The key words and the phrases that a text has."""
        positions = self._term_positions(text, self._key_word_stems)
        matches = TextMatches(key_words=set(), term_positions={}, phrases=[])
        for term in positions.keys() & self._key_words_by_term.keys():
            matches.key_words.update(self._key_words_by_term[term])
            matches.term_positions[term] = positions[term]
        for retrieval in self._retrievals:
            # Looking for a phrase takes its stop words too, and most texts are not worth that.
            if len(matches.key_words) >= len(retrieval.key_words):
                matches.phrases.extend(self._phrases(text, retrieval))
        return matches

    def _term_positions(self, text: str, stems: Set[str]) -> dict[str, list[int]]:
        tokens = tokens_by_position(text, only_stems=stems)
        return self._thesaurus.term_positions(tokens) if tokens else {}

    def _phrases(self, text: str, retrieval: Retrieval) -> list[PositionSpan]:
        positions = self._term_positions(text, retrieval.expanded.stems)
        return phrase_spans(retrieval.expanded, lambda term: positions.get(term, ()))

    def relevance(self, matches: TextMatches, shown: Set[int] = frozenset()) -> float:
        """The IDF of a text's key words. Those that the reader was `shown` already count little."""
        total = 0.0
        for key_word in sorted(matches.key_words):
            weight = TUNING.shown_word_weight if key_word in shown else 1
            total += self._idfs[key_word] * weight
        return total

    def best_passages(self, title: str, excerpts: Sequence[Excerpt]) -> Iterator[Passage]:
        """The excerpts that match, best first, each chosen for what it adds. Or else the first."""
        in_title = self.matches(title)
        matches = [self.matches(excerpt.text) for excerpt in excerpts]
        shown = set(in_title.key_words)
        remaining = [number for number in range(len(excerpts)) if matches[number].key_words]
        if excerpts and 0 not in remaining and (in_title.phrases or not remaining):
            remaining.insert(0, 0)

        def merit(number: int) -> _ExcerptMerit:
            opens_named_rule = number == 0 and bool(in_title.phrases)
            relevance = self.relevance(matches[number], shown)
            relevance *= PASSAGE_WEIGHTS[excerpts[number].part]
            return _ExcerptMerit(opens_named_rule, bool(matches[number].phrases), relevance)

        def adds_something(number: int) -> bool:
            is_secondary = excerpts[number].part in SECONDARY_PARTS
            return not is_secondary or not matches[number].key_words <= shown

        while remaining:
            best = max(remaining, key=merit)
            remaining.remove(best)
            shown.update(matches[best].key_words)
            yield _passage(excerpts[best], matches[best])
            remaining = list(filter(adds_something, remaining))

    def highlight(self, excerpt: Excerpt) -> Passage:
        """An excerpt with its marks: for "cower", "It cowers" has the highlights ((3, 9),)."""
        return _passage(excerpt, self.matches(excerpt.text))


def _passage(excerpt: Excerpt, matches: TextMatches) -> Passage:
    """Where the phrase stands, its single words are not worth marking."""
    spans = list(matches.phrases)
    if not spans:
        for term, positions in matches.term_positions.items():
            length = term.count(" ") + 1
            spans += [PositionSpan(position, position + length) for position in positions]
    word_spans = spans_by_position(excerpt.text)
    character_spans = []
    for span in spans:
        start, _ = word_spans[span.start]
        _, end = word_spans[span.end - 1]
        character_spans.append((start, end))
    return Passage(excerpt.text, excerpt.origin, _merge_spans(character_spans), excerpt.part)


def _merge_spans(spans: Iterable[tuple[int, int]]) -> tuple[tuple[int, int], ...]:
    """Spans in order, with those that touch or overlap made one.

    >>> _merge_spans([(9, 12), (0, 5), (3, 7)])
    ((0, 7), (9, 12))
    """
    merged: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            last_start, last_end = merged.pop()
            merged.append((last_start, max(end, last_end)))
        else:
            merged.append((start, end))
    return tuple(merged)
