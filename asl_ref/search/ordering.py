"""From a query to its hits in order: retrieve each branch, apply its operators, and rank it."""

from dataclasses import dataclass
from functools import cached_property

from asl_ref.citations.ids import DEFAULT_BOOK
from asl_ref.library.snapshot import Snapshot
from asl_ref.search import filters
from asl_ref.search.index import Index
from asl_ref.search.named_rules import Named, named_rules
from asl_ref.search.pattern import Pattern
from asl_ref.search.query import Branch, Query
from asl_ref.search.ranking import Ranking, Tier, is_ruling, rank
from asl_ref.search.retrieval import Retrieved, retrieve
from asl_ref.search.tuning import TUNING


@dataclass
class Hits:
    """The documents that answer a query."""

    rankings: list[Ranking]
    # The worth of those that the query names, or that only its filters chose.
    chosen: dict[int, float]
    unknown_ids: list[str]

    @cached_property
    def documents(self) -> set[int]:
        """All of them."""
        return set(self.chosen).union(*(each.hits for each in self.rankings))

    def worth(self, number: int) -> float:
        """A hit's tier and a fraction, in the branch that it answers best."""
        ranked = (each.worth(number) for each in self.rankings if number in each.hits)
        return max([self.chosen.get(number, 0), *ranked])

    def best(self, count: int, index: Index) -> list[int]:
        """So many hits, best first. Equals stand in the book's order."""
        ranked = set(self.chosen).union(*(each.features for each in self.rankings))
        # Candidates are the best of their tiers, so the others count only further down.
        deep = count > min(len(ranked), TUNING.candidates)
        orders = index.documents.orders
        found = self.documents if deep else ranked
        return sorted(found, key=lambda number: (-self.worth(number), orders[number]))[:count]

    def match(self, number: int) -> Tier:
        """How much of the query a hit holds, which may be more than the tier that it ranks in."""
        tier = Tier(int(self.worth(number)))
        found = [each.found for each in self.rankings if number in each.hits]
        if any(number in each.holding_phrase for each in found) and tier <= Tier.REPEATS:
            return Tier.PHRASE
        return max(tier, Tier(any(number in each.holding_all for each in found)))


def find_hits(query: Query, snapshot: Snapshot, index: Index, *, exact: bool = False) -> Hits:
    """Every hit of a query."""
    admits = filters.admits(query, snapshot, index.documents)
    barred = set[int]().union(*(Pattern(x, index).holding(index.postings) for x in query.excluded))

    def admitted(documents: set[int]) -> set[int]:
        filtered = query.filters or query.excluding_filters
        passing = documents - barred if barred else documents
        return set(filter(admits, passing)) if filtered else passing

    hits = Hits([], {}, [])
    if not query.branches and (query.filters or query.excluding_filters or query.excluded):
        hits.chosen = dict.fromkeys(index.numbers.values(), Tier.ALL)
    book = query.filters.get("book", [DEFAULT_BOOK])[0].lower()
    for branch in query.branches:
        named = named_rules(branch.text, book, snapshot, among_words=not exact)
        found = retrieve(Pattern(branch.text, index), index)
        matching = admitted(_matching(branch, found, named, index))
        voters = {each for each in found.holding_some & index.items if is_ruling(each, index)}
        hits.rankings.append(rank(found, matching, voters, index, is_question=query.is_question))
        hits.unknown_ids += named.unknown
        for number, worth in _named_worths(named, snapshot, index).items():
            hits.chosen[number] = max(worth, hits.chosen.get(number, 0))
    hits.chosen = {number: hits.chosen[number] for number in admitted(set(hits.chosen))}
    return hits


def _matching(branch: Branch, found: Retrieved, named: Named, index: Index) -> set[int]:
    """The documents that hold what a branch demands."""
    # An id is one thing, even where it is two words: "D7.22 EX" is not about every example.
    is_id = named.alone and any(map(str.isdigit, branch.text))
    matching = found.holding_all if branch.strict or is_id else found.holding_some
    for phrase in branch.phrases:
        matching = set(Pattern(phrase, index).holding(index.postings, matching))
    return matching


def _named_worths(named: Named, snapshot: Snapshot, index: Index) -> dict[int, float]:
    """The rules named, in the order typed. If that is all the query says, then what cites them."""
    asked = [*named.ids, *named.unknown] if named.alone else []
    worths: dict[str, float] = {
        key: Tier.CITES for each in asked for key in filters.citing(snapshot, each)
    }
    worths |= {each: Tier.NAMED + 0.5 / place for place, each in enumerate(named.ids, 1)}
    return {index.numbers[key]: worth for key, worth in worths.items()}
