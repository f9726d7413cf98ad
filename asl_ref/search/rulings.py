"""Choose the Q&A that match a query, to stand under the hits of their rules."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from asl_ref.library.entries import Paragraph
from asl_ref.library.linked import LinkedEntry
from asl_ref.search.highlighter import Highlighter
from asl_ref.search.index import Index
from asl_ref.search.results import Ruling
from asl_ref.search.retrieval import Retrieval
from asl_ref.search.tuning import TUNING

ANSWER_MARKER = "A."


class Exchange(NamedTuple):
    """A question with its answer. An item may have several. An erratum is all answer."""

    question: str
    answer: str


def matching_rulings(retrievals: Sequence[Retrieval], index: Index) -> list[str]:
    """The ids of the Q&A items that match well enough to be shown, best first."""
    columns = index.columns
    best_scores: dict[int, float] = {}
    for retrieval in retrievals:
        rulings = retrieval.with_any_word & index.rulings
        scores = {item: retrieval.scores[item] for item in rulings if columns.kinds[item] == "qa"}
        min_score = TUNING.ruling_min_score * max(scores.values(), default=0)
        for item, score in scores.items():
            if score >= min_score and retrieval.coverage(item) >= TUNING.ruling_min_coverage:
                best_scores[item] = max(score, best_scores.get(item, 0))
    in_order = sorted(best_scores, key=lambda item: (-best_scores[item], columns.places[item]))
    return [columns.ids[item] for item in in_order]


def _exchanges(item: LinkedEntry) -> Iterator[Exchange]:
    """The questions of an item, each with the answer that follows it."""
    unanswered: list[str] = []
    for block in item.blocks:
        if not isinstance(block, Paragraph):
            continue
        if block.marker == ANSWER_MARKER:
            yield Exchange(" ".join(unanswered), block.text)
            unanswered = []
        else:
            unanswered.append(f"{block.marker} {block.text}".strip())
    if unanswered:
        yield Exchange("", " ".join(unanswered))


def best_exchange(item: LinkedEntry, highlighter: Highlighter) -> Ruling:
    """The question of an item that matches the query best, with its answer."""

    def relevance(exchange: Exchange) -> float:
        return highlighter.relevance(highlighter.matches(f"{exchange.question} {exchange.answer}"))

    exchanges = list(_exchanges(item)) or [Exchange("", item.text)]
    best = max(exchanges, key=relevance) if len(exchanges) > 1 else exchanges[0]
    return Ruling(item.id, best.question, best.answer, item.origin, item.pdf_page)
