"""The rulings that stand under a hit: the Q&A that match the query, and every erratum."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from asl_ref.library.entries import Paragraph
from asl_ref.library.linked import LinkedEntry
from asl_ref.search.highlighter import Highlighter
from asl_ref.search.index import Index
from asl_ref.search.ranking import coverage, is_ruling
from asl_ref.search.results import Ruling
from asl_ref.search.retrieval import Retrieved
from asl_ref.search.tuning import TUNING

_ANSWER_MARKER = "A."


class Exchange(NamedTuple):
    """A question with its answer. An erratum is all answer."""

    question: str
    answer: str


def matching_rulings(branches: Sequence[Retrieved], index: Index) -> list[str]:
    """The ids of the Q&A items that match well enough to be shown, best first."""
    documents = index.documents
    scores: dict[int, float] = {}
    for found in branches:
        own = [each for each in found.holding_some & index.items if documents.kinds[each] == "qa"]
        own = [each for each in own if is_ruling(each, index)]
        least = TUNING.ruling_score * max(map(found.scores.__getitem__, own), default=0)
        for each in own:
            if found.scores[each] >= least and coverage(each, found) >= TUNING.ruling_coverage:
                scores[each] = max(found.scores[each], scores.get(each, 0))
    ranked = sorted(scores, key=lambda each: (-scores[each], documents.orders[each]))
    return [documents.ids[each] for each in ranked]


def exchanges(item: LinkedEntry) -> Iterator[Exchange]:
    """The questions of an item, each with the answer that follows it."""
    asked: list[str] = []
    for block in item.blocks:
        if isinstance(block, Paragraph) and block.marker == _ANSWER_MARKER:
            yield Exchange(" ".join(asked), block.text)
            asked = []
        elif isinstance(block, Paragraph):
            asked.append(f"{block.marker} {block.text}".strip())
    if asked:
        yield Exchange("", " ".join(asked))


def ruling_of(item: LinkedEntry, highlighter: Highlighter) -> Ruling:
    """The exchange of an item that matches the query best."""
    found = list(exchanges(item)) or [Exchange("", item.text)]
    marks = highlighter.marks([" ".join(each) for each in found])
    best = max(range(len(found)), key=lambda number: highlighter.worth(marks[number], set()))
    return Ruling(item.id, *found[best], item.origin, item.pdf_page)
