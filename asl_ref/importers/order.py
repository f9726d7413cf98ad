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
from asl_ref.importers.drafts import Draft

# What a line is that only looked like a heading.
Verdict = Literal["label", "listed", "text", "table", "namesake"]
# Fewer headings than this, with no type to confirm them, may be a paste in any order.
_BOOK = 50


def verdicts(drafts: Sequence[Draft], outline: Outline, *, typeset: bool) -> dict[int, Verdict]:
    """The places of the lines that open no entry after all."""
    numbered = [x for x in drafts if x.rule and x.heading.kind in ("section", "rule")]
    if not typeset and len(numbered) < _BOOK:
        return {}
    scheme = (
        outline.scheme if outline.chapters else detect_scheme(x.rule for x in numbered if x.rule)
    )
    chapters = defaultdict(list)
    for draft in numbered:
        chapters[draft.chapter].append(draft)
    run = {x.id: x for each in chapters.values() for x in _heaviest_run(each, outline, scheme)}
    ordered = len(run) >= 0.6 * len({draft.id for draft in numbered})
    if not (ordered or typeset):
        return {}
    last = {draft.id: draft for draft in numbered}
    found: dict[int, Verdict | None] = {}
    for draft in numbered:
        if outline.chapters and not draft.chapter and len(chapters) > 1:
            found[draft.place] = "listed"
        elif run.get(draft.id) is draft:
            found[draft.place] = _on_run(draft, outline, typeset=typeset)
        else:
            found[draft.place] = _off_run(draft, run.get(draft.id), last, ordered=ordered)
    return {place: verdict for place, verdict in found.items() if verdict}


def _on_run(draft: Draft, outline: Outline, *, typeset: bool) -> Verdict | None:
    heading = draft.heading
    if heading.title or heading.text or not typeset:
        return None
    # A number alone heads the sentence under it, if there is one.
    below = draft.lines[0].text if draft.lines else ""
    if draft.line.page and (below[:1].islower() or not below or outline.is_mistake(draft.id)):
        return "label"
    return None


def _off_run(
    draft: Draft, namesake: Draft | None, last: dict[str, Draft], *, ordered: bool
) -> Verdict | None:
    heading = draft.heading
    if not (heading.title or heading.text):
        return "label"
    if not heading.text:
        if heading.kind == "rule" and namesake and draft.lines:
            tabular = headings.names_chart(heading.title) or draft.lines[0].cells
            return "table" if tabular else "listed" if len(draft.lines) < 3 else "namesake"
        alone = not namesake and last[draft.id] is draft
        if heading.kind == "section":
            return None if alone and (draft.line.rank or not draft.lines) else "listed"
        return None if alone else "listed"
    if heading.kind == "section":
        return "text"
    if namesake and heading.title:
        return None if heading.title == namesake.heading.title else "namesake"
    if heading.title or not ordered:
        return None
    same = namesake and namesake.heading.text == heading.text
    return None if same or (headings.stands_out(draft.line) and not namesake) else "text"


def _weight(draft: Draft, outline: Outline) -> int:
    heading = draft.heading
    signs = (heading.title, heading.text, draft.id in outline, headings.stands_out(draft.line))
    lesser = (draft.line.rank, draft.lines, heading.title.isupper())
    return 1 + 2 * sum(map(bool, signs)) + sum(map(bool, lesser))


def _heaviest_run(drafts: Sequence[Draft], outline: Outline, scheme: Scheme) -> list[Draft]:
    """Of equal runs, the later: contents come first. A Fenwick tree keeps it near linear."""
    keys = [draft.rule.sort_key(scheme) for draft in drafts if draft.rule]
    ranks = {key: rank for rank, key in enumerate(sorted(set(keys)), 1)}
    # The weight of the best run that ends at or under a rank, and the number of its last draft.
    tree = [(0, -1)] * (len(ranks) + 1)

    def best(rank: int) -> tuple[int, int]:
        found = tree[0]
        while rank:
            found, rank = max(found, tree[rank]), rank & (rank - 1)
        return found

    before = []
    for number, (draft, key) in enumerate(zip(drafts, keys, strict=True)):
        rank = ranks[key]
        weight, previous = best(rank - 1)
        before.append(previous)
        ending = weight + _weight(draft, outline), number
        while rank < len(tree):
            tree[rank], rank = max(tree[rank], ending), rank + (rank & -rank)
    run, number = [], best(len(ranks))[1]
    while number >= 0:
        run.append(drafts[number])
        number = before[number]
    return run
