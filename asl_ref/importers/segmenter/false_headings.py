"""Use the book's order to tell its headings from contents, labels and the headings of tables.

Each heading gets a weight for how much it looks like one. The heaviest sequence of headings in
rising order is the book's *main sequence*. That is a guide and no filter: a heading outside it
stays if it is plainly a rule, and a rule that the outline lacks counts like any other.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple

from asl_ref.citations.ids import Scheme, detect_scheme
from asl_ref.citations.outline import Outline
from asl_ref.importers.headings import forms
from asl_ref.importers.segmenter.segments import Segment

# What a line is that only looked like a heading: the label of a figure, a line of a list of
# contents, ordinary text, the heading of a rule's table, or a second text under a rule's number.
FalseHeading = Literal["label", "contents", "text", "table", "duplicate"]
# Fewer headings than this, with no type to confirm them, may be a paste in any order.
_FEWEST_IN_BOOK = 50
# A file is in order if this share of its headings form one rising sequence.
_SHARE_IN_ORDER = 0.6


def find_false_headings(
    segments: Sequence[Segment], outline: Outline, *, typeset: bool
) -> dict[int, FalseHeading]:
    """The indexes of the lines that open no entry after all, and what each is instead.

    Of the headings "2. FIRE", "1. MOVING", "1.1 …", "2. FIRE" and "2.1 …", the first is "contents".
    """
    numbered = [one for one in segments if one.rule and one.heading.kind in ("section", "rule")]
    if not typeset and len(numbered) < _FEWEST_IN_BOOK:
        return {}
    main_sequence = _main_sequence(numbered, outline)
    last_by_id = {segment.id: segment for segment in numbered}
    is_ordered = len(main_sequence) >= _SHARE_IN_ORDER * len(last_by_id)
    if not (is_ordered or typeset):
        return {}
    has_letters = outline.chapters and len({segment.chapter for segment in numbered}) > 1
    false_headings: dict[int, FalseHeading] = {}
    for segment in numbered:
        original = main_sequence.get(segment.id)
        verdict: FalseHeading | None
        if has_letters and not segment.chapter:
            verdict = "contents"
        elif original is segment:
            verdict = "label" if typeset and _is_label(segment, outline) else None
        elif segment.heading.text:
            verdict = _judge_run_in(segment, original, is_ordered=is_ordered)
        else:
            verdict = _judge_alone(segment, original, is_last=last_by_id[segment.id] is segment)
        if verdict:
            false_headings[segment.index] = verdict
    return false_headings


def _is_label(segment: Segment, outline: Outline) -> bool:
    """Whether a number alone on its line has no sentence under it that it could head."""
    if segment.heading.title or segment.heading.text or not segment.line.page:
        return False
    if not segment.lines:
        return True
    return segment.lines[0].text[:1].islower() or outline.is_mistake(segment.id)


def _judge_alone(
    segment: Segment, original: Segment | None, *, is_last: bool
) -> FalseHeading | None:
    """Judge a heading that is out of order, and that has no text in its own line.

    `original` is the segment of the main sequence that has its id. `is_last` says that no later
    segment has.
    """
    heading = segment.heading
    if not heading.title:
        return "label"
    if heading.kind == "rule" and original and segment.lines:
        if forms.names_chart(heading.title) or segment.lines[0].cells:
            return "table"
        return "contents" if len(segment.lines) < 3 else "duplicate"
    if original or not is_last:
        return "contents"
    if heading.kind == "section" and segment.lines and not segment.line.rank:
        return "contents"
    return None


def _judge_run_in(
    segment: Segment, original: Segment | None, *, is_ordered: bool
) -> FalseHeading | None:
    """Judge a heading that is out of order, and whose text starts in its own line."""
    heading = segment.heading
    if heading.kind == "section":
        return "text"
    if original and heading.title:
        return None if heading.title == original.heading.title else "duplicate"
    if heading.title or not is_ordered:
        return None
    if original:
        return None if original.heading.text == heading.text else "text"
    return None if forms.has_emphasized_number(segment.line) else "text"


def _main_sequence(segments: Sequence[Segment], outline: Outline) -> dict[str, Segment]:
    """The segments of each chapter's main sequence, by their ids."""
    scheme = outline.scheme
    if not outline.chapters:
        scheme = detect_scheme(segment.rule for segment in segments if segment.rule)
    chapters = defaultdict(list)
    for segment in segments:
        chapters[segment.chapter].append(segment)
    sequence = []
    for chapter in chapters.values():
        sequence += _heaviest_rising_sequence(chapter, outline, scheme)
    return {segment.id: segment for segment in sequence}


def _weight(segment: Segment, outline: Outline) -> int:
    heading, line = segment.heading, segment.line
    strong_signs = [
        heading.title,
        heading.text,
        segment.id in outline,
        forms.has_emphasized_number(line),
    ]
    # A table may repeat the number and the title of its rule.
    is_no_chart = not forms.names_chart(heading.title)
    weak_signs = [line.rank, segment.lines, heading.title.isupper(), is_no_chart]
    return 1 + 2 * sum(map(bool, strong_signs)) + sum(map(bool, weak_signs))


class _SequenceEnd(NamedTuple):
    """The weight of a rising sequence, and the index of its last segment."""

    weight: int = 0
    last: int = -1


class _BestByPosition:
    """A Fenwick tree of the best sequence that ends at each position in the book's order.

    Positions count from 1.
    """

    def __init__(self, positions: int) -> None:
        self._tree = [_SequenceEnd()] * (positions + 1)

    def add(self, position: int, end: _SequenceEnd) -> None:
        while position < len(self._tree):
            self._tree[position] = max(self._tree[position], end)
            position += position & -position

    def best_up_to(self, position: int) -> _SequenceEnd:
        best = _SequenceEnd()
        while position:
            best = max(best, self._tree[position])
            position &= position - 1
        return best


def _heaviest_rising_sequence(
    segments: Sequence[Segment], outline: Outline, scheme: Scheme
) -> list[Segment]:
    """Its segments, last first. Of equal sequences the later wins, since contents come first."""
    keys = [segment.rule.sort_key(scheme) for segment in segments if segment.rule]
    positions = {key: position for position, key in enumerate(sorted(set(keys)), 1)}
    tree = _BestByPosition(len(positions))
    predecessors = []
    for index, (segment, key) in enumerate(zip(segments, keys, strict=True)):
        best = tree.best_up_to(positions[key] - 1)
        predecessors.append(best.last)
        tree.add(positions[key], _SequenceEnd(best.weight + _weight(segment, outline), index))
    sequence = []
    index = tree.best_up_to(len(positions)).last
    while index >= 0:
        sequence.append(segments[index])
        index = predecessors[index]
    return sequence
