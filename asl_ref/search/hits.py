"""Find the hits of a whole query: retrieve each branch, apply the operators, and rank the rest."""

from collections.abc import Set
from dataclasses import dataclass, field
from functools import cached_property

from asl_ref.citations.ids import DEFAULT_BOOK
from asl_ref.library.snapshot import Snapshot
from asl_ref.search.expansion import Expander
from asl_ref.search.filters import citing_ids, filter_test
from asl_ref.search.index import Index
from asl_ref.search.named_rules import NamedRules, find_named_rules
from asl_ref.search.phrases import documents_with_phrase
from asl_ref.search.query import Query, QueryBranch
from asl_ref.search.ranking import Ranking, Tier, rank
from asl_ref.search.retrieval import Retrieval, retrieve
from asl_ref.search.tuning import TUNING

# With no limit given there are this many hits, or all that have the phrase if those are few.
DEFAULT_LIMIT = 10
FEW_HITS = 40


@dataclass
class Hits:
    """The documents that answer a query."""

    index: Index
    # One for each branch.
    rankings: list[Ranking] = field(default_factory=list)
    # The scores of hits that no word found: the query has their id, or nothing but filters.
    fixed_scores: dict[int, float] = field(default_factory=dict)
    # The ids in the query that the library lacks.
    unknown_ids: list[str] = field(default_factory=list)

    @cached_property
    def documents(self) -> set[int]:
        """All hits."""
        return set(self.fixed_scores).union(*(ranking.hits for ranking in self.rankings))

    @property
    def retrievals(self) -> list[Retrieval]:
        """What the index has for each branch."""
        return [ranking.retrieval for ranking in self.rankings]

    def score(self, document: int) -> float:
        """A hit's tier plus a fraction, in the branch that it answers best."""
        best = self.fixed_scores.get(document, 0)
        for ranking in self.rankings:
            if document in ranking.hits:
                best = max(best, ranking.score(document))
        return best

    def best(self, count: int) -> list[int]:
        """So many hits, best first. Equals keep the library's order."""
        documents = set(self.fixed_scores).union(*(ranking.features for ranking in self.rankings))
        # Candidates are the best of their tiers, so the other hits count only further down.
        if count > min(len(documents), TUNING.rule_candidates):
            documents = self.documents
        places = self.index.columns.places
        in_order = sorted(documents, key=lambda document: (-self.score(document), places[document]))
        return in_order[:count]

    def default_limit(self) -> int:
        """How many hits to show if the user gave no limit."""
        tiers = list(self.fixed_scores.items())
        for ranking in self.rankings:
            tiers += ranking.tiers.items()
        with_phrase = {document for document, tier in tiers if tier >= Tier.PHRASE}
        if len(with_phrase) > FEW_HITS:
            return DEFAULT_LIMIT
        return max(DEFAULT_LIMIT, len(with_phrase))

    def match(self, document: int) -> Tier:
        """How much of the query a hit has, which may be more than the tier that it ranks in."""
        tier = Tier(int(self.score(document)))
        retrievals = [ranking.retrieval for ranking in self.rankings if document in ranking.hits]
        has_phrase = any(document in retrieval.with_phrase for retrieval in retrievals)
        if has_phrase and tier <= Tier.REPEATS:
            return Tier.PHRASE
        if any(document in retrieval.with_all_words for retrieval in retrievals):
            return max(tier, Tier.ALL)
        return tier


def find_hits(
    query: Query,
    snapshot: Snapshot,
    expander: Expander,
    *,
    exact: bool = False,
    abstaining: Set[int] = frozenset(),
) -> Hits:
    """Every hit of a query. For "A7.9", the best is that rule, and the rest are what cites it.

    The `abstaining` rulings do not vote. Fitting the weights needs that, since it takes its
    questions from rulings.
    """
    index = expander.index
    passes_filters = filter_test(query, snapshot, index.columns)
    excluded: set[int] = set()
    for text in query.excluded:
        excluded |= documents_with_phrase(expander.expand(text), index)

    def allowed(documents: set[int]) -> set[int]:
        if excluded:
            documents = documents - excluded
        return set(filter(passes_filters, documents)) if query.has_filters else documents

    hits = Hits(index)
    fixed_scores: dict[int, float] = {}
    if not query.branches and (query.has_filters or query.excluded):
        fixed_scores = dict.fromkeys(index.documents_by_id.values(), Tier.ALL)
    # A filter may have no value at all, as in "book:?".
    books = query.filters.get("book") or [DEFAULT_BOOK]
    book = books[0].lower()
    rulings = index.rulings - abstaining
    for branch in query.branches:
        named = find_named_rules(branch.text, book, snapshot, among_words=not exact)
        retrieval = retrieve(expander.expand(branch.text), index)
        matching = allowed(_matching_documents(branch, retrieval, named, expander))
        ranking = rank(retrieval, matching, rulings, index, is_question=query.is_question)
        hits.rankings.append(ranking)
        hits.unknown_ids += named.unknown_ids
        for entry_id, score in _scores_of_named_rules(named, snapshot).items():
            document = index.documents_by_id[entry_id]
            fixed_scores[document] = max(score, fixed_scores.get(document, 0))
    for document in allowed(set(fixed_scores)):
        hits.fixed_scores[document] = fixed_scores[document]
    return hits


def _matching_documents(
    branch: QueryBranch, retrieval: Retrieval, named: NamedRules, expander: Expander
) -> set[int]:
    """The documents that have what a branch demands."""
    # An id is one thing, even where it is two words: "D7.22 EX" is not about every example.
    is_id = named.are_whole_text and any(map(str.isdigit, branch.text))
    needs_all_words = branch.needs_all_words or is_id
    documents = retrieval.with_all_words if needs_all_words else retrieval.with_any_word
    for phrase in branch.phrases:
        documents = documents_with_phrase(expander.expand(phrase), expander.index, documents)
    return documents


def _scores_of_named_rules(named: NamedRules, snapshot: Snapshot) -> dict[str, float]:
    """The rules named, in the order typed. If that is all the query says, then what cites them."""
    scores: dict[str, float] = {}
    if named.are_whole_text:
        for entry_id in (*named.ids, *named.unknown_ids):
            scores.update(dict.fromkeys(citing_ids(snapshot, entry_id), Tier.CITES))
    for place, entry_id in enumerate(named.ids, 1):
        scores[entry_id] = Tier.NAMED + 0.5 / place
    return scores
