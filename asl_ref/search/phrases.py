"""Find where an expanded text stands as a phrase.

It stands wherever a chain of its alternatives, slang aside, leads from its first word to its last.
So "CC phase" also stands in "the close combat phase".
"""

from collections.abc import Callable, Sequence, Set
from typing import NamedTuple

from asl_ref.search.expansion import ExpandedText
from asl_ref.search.index import Index


class PositionSpan(NamedTuple):
    """The words of a text from one position up to, but without, another."""

    start: int
    end: int


def phrase_spans(
    expanded: ExpandedText, positions_of: Callable[[str], Sequence[int]]
) -> list[PositionSpan]:
    """Where the phrase stands in one text, given the positions of each term there."""
    # For each count of the phrase's words that was matched: from where a match ends to its start.
    matches: dict[int, dict[int, int]] = {}
    most_matched = 0
    for alternative in expanded.alternatives:
        if alternative.start > most_matched:
            break
        if alternative.is_slang:
            continue
        positions = positions_of(alternative.term)
        if not positions:
            continue
        if alternative.start == 0:
            starts = {position: position for position in positions}
        else:
            earlier = matches.get(alternative.start, {})
            starts = _continued(
                earlier, positions, _follows_sentence_end(expanded, alternative.start)
            )
        if starts:
            length = alternative.term_length
            longer = matches.setdefault(alternative.end, {})
            longer.update({position + length: start for position, start in starts.items()})
            most_matched = max(most_matched, alternative.end)
    whole = matches.get(len(expanded.words), {})
    return [PositionSpan(start, end) for end, start in whole.items()]


def _follows_sentence_end(expanded: ExpandedText, word_number: int) -> bool:
    return expanded.words[word_number].position > expanded.words[word_number - 1].position + 1


def _continued(
    earlier: dict[int, int], positions: Sequence[int], may_skip_sentence_end: bool
) -> dict[int, int]:
    """Those of a term's positions that continue an earlier match, each with that match's start.

    A sentence may end inside the phrase only where one ends in the query.
    """
    starts = {position: earlier[position] for position in positions if position in earlier}
    if may_skip_sentence_end:
        for position in positions:
            if position - 1 in earlier:
                starts[position] = earlier[position - 1]
    return starts


def documents_with_phrase(
    expanded: ExpandedText, index: Index, among: Set[int] | None = None
) -> set[int]:
    """The documents that have the phrase: all of them, or those `among` some."""
    if not expanded.words:
        return set()
    documents = _documents_with_every_word(expanded, index, among)
    if len(expanded.words) == 1:
        return documents

    def has_phrase(document: int) -> bool:
        return bool(phrase_spans(expanded, lambda term: index.postings(term).positions(document)))

    return set(filter(has_phrase, documents))


def _documents_with_every_word(
    expanded: ExpandedText, index: Index, among: Set[int] | None
) -> set[int]:
    """The documents that have an alternative for each word. Only these can have the phrase."""
    documents = among
    for alternatives in expanded.alternatives_of_word:
        with_word: set[int] = set()
        for alternative in alternatives:
            if not alternative.is_slang:
                with_term = index.postings(alternative.term).documents
                with_word.update(with_term if documents is None else with_term & documents)
        documents = with_word
        if not documents:
            break
    return set(documents or ())
