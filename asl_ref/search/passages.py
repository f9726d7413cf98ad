"""Pick the passage of an entry that answers a query best, and mark the words that match."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from asl_ref.library.entries import BUNDLED, Block, Paragraph, Table, plain_text
from asl_ref.library.linked import LinkedEntry
from asl_ref.search.index import Index
from asl_ref.search.pattern import Pattern, Span
from asl_ref.search.words import words

LENGTH = 240
_SENTENCE_START = re.compile(r"[.!?][\"”')\]]?\s+(?=[\"“(\[]?[A-Z])|\n+")


class Passage(NamedTuple):
    """Plain text, whose layer `origin` names, and the spans of it that match."""

    text: str
    origin: str
    highlights: tuple[Span, ...]


class _Mark(NamedTuple):
    start: int
    end: int
    # The words of the query that it matches, as (pattern, word).
    covers: frozenset[tuple[int, int]]
    phrase: bool


def best_passage(entry: LinkedEntry, patterns: Sequence[Pattern], index: Index) -> Passage:
    """The passage is from the text that shows, unless another layer of it matches better."""
    layers: dict[str, list[Block]] = {entry.origin: []}
    if entry.origin != BUNDLED and entry.summary:
        layers[BUNDLED] = [Paragraph(entry.summary)]
    for block in entry.blocks:
        apart = isinstance(block, Table) and not entry.is_attached and (block.source or BUNDLED)
        layers.setdefault(apart or entry.origin, []).append(block)
    options, most = [], sum(len(pattern.key_words) for pattern in patterns)
    for origin, blocks in layers.items():
        options.append(_best_window(plain_text(blocks), origin, patterns, index))
        if options[-1][0] >= (True, most):
            break
    return max(options, key=lambda option: option[0])[1]


def _best_window(
    text: str, origin: str, patterns: Sequence[Pattern], index: Index
) -> tuple[tuple[bool, int], Passage]:
    marks = _marks(text, patterns, index)
    best, anchor = (False, 0), (0, 0)
    for first, mark in enumerate(marks):
        near = [each for each in marks[first : first + 30] if each.end <= mark.start + LENGTH]
        near = near or [mark]
        worth = mark.phrase, _covered(near)
        if worth > best:
            needed = next(n for n in range(len(near)) if _covered(near[: n + 1]) == worth[1])
            best, anchor = worth, (mark.start, near[needed].end)
    start, end = _widened(text, *anchor)
    opening = "… " if start and not _opens_sentence(text, start) else ""
    closing = " …" if end < len(text) else ""
    shift = len(opening) - start
    spans = [(each.start + shift, each.end + shift) for each in marks if start <= each.start]
    highlights = _merged([span for span in spans if span[1] <= end + shift])
    shown = re.sub(r"\s", " ", text[start:end])
    return best, _tidied(opening + shown + closing, origin, highlights)


def _covered(marks: Sequence[_Mark]) -> int:
    return len(frozenset().union(*(each.covers for each in marks)))


def _marks(text: str, patterns: Sequence[Pattern], index: Index) -> list[_Mark]:
    wanted = {stem for pattern in patterns for stem in pattern.stems}
    found = {word.position: word for word in words(text, wanted)}
    places = {term: {0: at} for term, at in index.thesaurus.places(found.values()).items()}

    def lookup(term: str) -> dict[int, list[int]]:
        return places.get(term, {})

    marks = []
    for number, pattern in enumerate(patterns):
        phrases = pattern.phrase_spans(lookup).get(0, set())
        spans = [(span, pattern.key_words, True) for span in phrases]
        # Where the phrase stands, its loose words are not worth marking.
        for reading in [] if phrases else pattern.readings:
            if covers := [n for n in pattern.key_words if reading.first <= n < reading.last]:
                starts = lookup(reading.term).get(0, ())
                spans += [((at, at + reading.length), covers, False) for at in starts]
        for (start, end), covers, phrase in spans:
            keys = frozenset((number, word) for word in covers)
            marks.append(_Mark(found[start].start, found[end - 1].end, keys, phrase))
    return sorted(marks, key=lambda mark: mark[:2])


def _opens_sentence(text: str, start: int) -> bool:
    return any(
        each.end() == start for each in _SENTENCE_START.finditer(text, max(0, start - 6), start + 2)
    )


def _widened(text: str, start: int, end: int) -> Span:
    """Grow a span to a passage that starts with a sentence, or at least with a word."""
    earliest = max(0, min(start, end - LENGTH + 30))
    openings = [each.end() for each in _SENTENCE_START.finditer(text, earliest, start + 2)]
    openings = [at for at in openings if at <= start]
    if len(text) <= LENGTH:
        return 0, len(text)
    if openings:
        start = openings[-1]
    elif earliest:
        start = text.find(" ", (earliest + start) // 2, start) + 1 or start
    else:
        start = 0
    limit = max(end, start + LENGTH)
    if limit >= len(text):
        return start, len(text)
    endings = [each.start() for each in _SENTENCE_START.finditer(text, end, limit + 2)]
    if endings and endings[-1] - start > LENGTH // 2:
        return start, len(text[: endings[-1] + 1].rstrip())
    return start, max(end, text.rfind(" ", end, limit + 1))


def _merged(spans: Sequence[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in spans:
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged


def _tidied(text: str, origin: str, highlights: Sequence[Span]) -> Passage:
    """Close up the double spaces that paragraph breaks leave."""
    dropped = [match.start() for match in re.finditer(r"(?<= ) ", text)]

    def moved(at: int) -> int:
        return at - sum(gone < at for gone in dropped)

    spans = tuple((moved(start), moved(end)) for start, end in highlights)
    return Passage(re.sub(r"(?<= ) ", "", text), origin, spans)
