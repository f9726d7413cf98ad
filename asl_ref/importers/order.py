"""Use the book's order to tell its headings from contents, labels and the headings of tables.

The heaviest run of headings in rising order is the book. That is a guide and no filter: a heading
off the run stays if it is plainly a rule, and a rule that the outline lacks counts like any other.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal

from asl_ref.citations.ids import Scheme, detect_scheme
from asl_ref.citations.outline import Outline
from asl_ref.importers import headings
from asl_ref.importers.segments import Segment

# What a line is that only looked like a heading.
Verdict = Literal["label", "listed", "text", "table", "namesake"]
# Fewer headings than this, with no type to confirm them, may be a paste in any order.
_BOOK = 50


def verdicts(segments: Sequence[Segment], outline: Outline, *, typeset: bool) -> dict[int, Verdict]:
    """The places of the lines that open no entry after all."""
    numbered = [x for x in segments if x.rule and x.heading.kind in ("section", "rule")]
    if not typeset and len(numbered) < _BOOK:
        return {}
    scheme = (
        outline.scheme if outline.chapters else detect_scheme(x.rule for x in numbered if x.rule)
    )
    chapters = defaultdict(list)
    for segment in numbered:
        chapters[segment.chapter].append(segment)
    run = {x.id: x for each in chapters.values() for x in _heaviest_run(each, outline, scheme)}
    ordered = len(run) >= 0.6 * len({segment.id for segment in numbered})
    if not (ordered or typeset):
        return {}
    last = {segment.id: segment for segment in numbered}
    found: dict[int, Verdict | None] = {}
    for segment in numbered:
        if outline.chapters and not segment.chapter and len(chapters) > 1:
            found[segment.place] = "listed"
        elif run.get(segment.id) is segment:
            found[segment.place] = _on_run(segment, outline, typeset=typeset)
        else:
            found[segment.place] = _off_run(segment, run.get(segment.id), last, ordered=ordered)
    return {place: verdict for place, verdict in found.items() if verdict}


def _on_run(segment: Segment, outline: Outline, *, typeset: bool) -> Verdict | None:
    heading = segment.heading
    if heading.title or heading.text or not typeset:
        return None
    # A number alone heads the sentence under it, if there is one.
    below = segment.lines[0].text if segment.lines else ""
    if segment.line.page and (below[:1].islower() or not below or outline.is_mistake(segment.id)):
        return "label"
    return None


def _off_run(
    segment: Segment, namesake: Segment | None, last: dict[str, Segment], *, ordered: bool
) -> Verdict | None:
    heading = segment.heading
    if not (heading.title or heading.text):
        return "label"
    if not heading.text:
        if heading.kind == "rule" and namesake and segment.lines:
            tabular = headings.names_chart(heading.title) or segment.lines[0].cells
            return "table" if tabular else "listed" if len(segment.lines) < 3 else "namesake"
        alone = not namesake and last[segment.id] is segment
        if heading.kind == "section":
            return None if alone and (segment.line.rank or not segment.lines) else "listed"
        return None if alone else "listed"
    if heading.kind == "section":
        return "text"
    if namesake and heading.title:
        return None if heading.title == namesake.heading.title else "namesake"
    if heading.title or not ordered:
        return None
    same = namesake and namesake.heading.text == heading.text
    return None if same or (headings.stands_out(segment.line) and not namesake) else "text"


def _weight(segment: Segment, outline: Outline) -> int:
    heading = segment.heading
    signs = (heading.title, heading.text, segment.id in outline, headings.stands_out(segment.line))
    lesser: tuple[object, ...] = (segment.line.rank, segment.lines, heading.title.isupper())
    # A table may repeat the number and the title of its rule.
    lesser += (not headings.names_chart(heading.title),)
    return 1 + 2 * sum(map(bool, signs)) + sum(map(bool, lesser))


def _heaviest_run(segments: Sequence[Segment], outline: Outline, scheme: Scheme) -> list[Segment]:
    """Of equal runs, the later: contents come first. A Fenwick tree keeps it near linear."""
    keys = [segment.rule.sort_key(scheme) for segment in segments if segment.rule]
    ranks = {key: rank for rank, key in enumerate(sorted(set(keys)), 1)}
    # The weight of the best run that ends at or under a rank, and the number of its last segment.
    tree = [(0, -1)] * (len(ranks) + 1)

    def best(rank: int) -> tuple[int, int]:
        found = tree[0]
        while rank:
            found, rank = max(found, tree[rank]), rank & (rank - 1)
        return found

    before = []
    for number, (segment, key) in enumerate(zip(segments, keys, strict=True)):
        rank = ranks[key]
        weight, previous = best(rank - 1)
        before.append(previous)
        ending = weight + _weight(segment, outline), number
        while rank < len(tree):
            tree[rank], rank = max(tree[rank], ending), rank + (rank & -rank)
    run, number = [], best(len(ranks))[1]
    while number >= 0:
        run.append(segments[number])
        number = before[number]
    return run
