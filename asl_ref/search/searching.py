"""Answer a query: read it, find its hits in order, and give each its passages and rulings."""

from collections import Counter
from collections.abc import Mapping
from itertools import islice

from asl_ref.library.linked import LinkedEntry
from asl_ref.library.snapshot import Snapshot
from asl_ref.search import filters, rows, spelling
from asl_ref.search.highlighter import ASIDES, Highlighter, passage
from asl_ref.search.index import Index
from asl_ref.search.named_rules import nearest_rules
from asl_ref.search.ordering import Hits, find_hits
from asl_ref.search.passages import Excerpt, excerpts
from asl_ref.search.query import Query, read_query
from asl_ref.search.ranking import Tier
from asl_ref.search.results import Hit, Passage, RowHit, Ruling, SearchResult, SectionCount
from asl_ref.search.rulings import matching_rulings, ruling_of
from asl_ref.search.tuning import TUNING

# With no limit given there are this many hits, or all that hold the phrase if they are few.
USUAL_LIMIT, FEW = 10, 40
_MOST_SECTIONS = 6
_PROSE = ("text", "summary")


def search(
    snapshot: Snapshot,
    index: Index,
    text: str,
    *,
    exact: bool,
    options: Mapping[str, str | None],
    limit: int | None,
) -> SearchResult:
    """`options` are filters that were given beside the query. A limit of 0 is none."""
    typed = read_query(text, exact=exact)
    for name, value in options.items():
        if value is not None:
            typed.filters.setdefault(name, []).append(value)
    compounds, slips = spelling.mending(typed, index)
    query = spelling.with_words(typed, compounds | slips)
    hits = find_hits(query, snapshot, index, exact=exact)
    loose = None if exact or hits.documents else query.loosened()
    if loose:
        query = spelling.with_words(loose, compounds | slips)
        hits = find_hits(query, snapshot, index)
    near = (each for unknown in hits.unknown_ids for each in nearest_rules(unknown, snapshot))
    total = len(hits.documents)
    best = hits.best(_usual_limit(hits) if limit is None else limit or total, index)
    return SearchResult(
        query=text,
        total=total,
        hits=tuple(map(_Presenter(query, hits, best, snapshot, index).hit, best)),
        suggestions=(spelling.replaced(text, slips),) if slips else tuple(dict.fromkeys(near)),
        corrected=bool(slips) and not any(branch.phrases for branch in query.branches),
        rows=() if exact or query.excluded else _rows(query, hits, snapshot, index),
        sections=() if query.is_question else _sections(hits, snapshot, index),
        is_question=query.is_question,
        loosened=bool(loose and total),
    )


def _usual_limit(hits: Hits) -> int:
    lifted = [
        *hits.chosen.items(),
        *(pair for each in hits.rankings for pair in each.tiers.items()),
    ]
    phrases = len({number for number, tier in lifted if tier >= Tier.PHRASE})
    return max(USUAL_LIMIT, phrases if phrases <= FEW else 0)


class _Presenter:
    """Gives the best hits of one query their passages and rulings."""

    def __init__(
        self, query: Query, hits: Hits, best: list[int], snapshot: Snapshot, index: Index
    ) -> None:
        self._hits, self._snapshot, self._index = hits, snapshot, index
        branches = [each.found for each in hits.rankings]
        self._highlighter = Highlighter(branches, index)
        self._is_question, self._first = query.is_question, best[: TUNING.detailed_hits]
        self._rulings = matching_rulings(branches, index)

    def hit(self, number: int) -> Hit:
        entry = self._snapshot[self._index.documents.ids[number]]
        match = self._hits.match(number)
        if entry.kind == "qa":
            rulings = [ruling_of(entry, self._highlighter)]
            first, *more = [self._whole_exchange(rulings[0])]
        else:
            rulings = self._rulings_on(entry)
            first, *more = self._passages(entry, number, match)
        worth = round(self._hits.worth(number), 6)
        found = first.text, first.origin, first.highlights, match.name.lower(), worth, first.part
        return Hit(entry, *found, tuple(more), tuple(rulings), self._errata_on(entry))

    def _passages(self, entry: LinkedEntry, number: int, match: Tier) -> list[Passage]:
        options = excerpts(entry)
        if not options:
            return [Passage("", entry.origin, (), "text")]
        more = TUNING.more_passages * (self._is_question and number in self._first)
        chosen, (text, origin, part) = self._best(entry, options, 1 + more), options[0]
        if match == Tier.NAMED:
            # Whoever names a rule wants its own words first.
            others = [each for each in chosen if each.text != text and each.highlights]
            return [Passage(text, origin, (), part), *others[:more]]
        # A key point or a row is hard to follow without the rule that it adds to.
        if number in self._first and part == "text" and not any(x.part in _PROSE for x in chosen):
            chosen.append(passage(options[0], self._highlighter.marks([text])[0]))
        return chosen

    def _best(self, entry: LinkedEntry, options: list[Excerpt], count: int) -> list[Passage]:
        def best_of(some: list[Excerpt]) -> list[Passage]:
            return list(islice(self._highlighter.best_passages(entry.distinct_label, some), count))

        # Rows and reasons are much to read, so a question's later hits try without them first.
        if self._is_question and count == 1:
            chosen = best_of([each for each in options if each.part not in ASIDES])
            if chosen and chosen[0].highlights:
                return chosen
        return best_of(options)

    def _whole_exchange(self, ruling: Ruling) -> Passage:
        """A ruling's snippet never stops before its answer."""
        text = f"{ruling.question} A. {ruling.answer}" if ruling.question else ruling.answer
        return passage(Excerpt(text, ruling.origin, "text"), self._highlighter.marks([text])[0])

    def _rulings_on(self, entry: LinkedEntry) -> list[Ruling]:
        best = [each for each in self._rulings if each in entry.attached][: TUNING.rulings_per_hit]
        return [ruling_of(self._snapshot[each], self._highlighter) for each in best]

    def _errata_on(self, entry: LinkedEntry) -> tuple[Ruling, ...]:
        kinds = self._index.documents.kinds
        ids = [each for each in entry.attached if kinds[self._index.numbers[each]] == "errata"]
        items = [item for item in map(self._snapshot.__getitem__, ids) if not item.obsolete]
        return tuple(
            Ruling(x.id, "", " ".join(x.text.split()), x.origin, x.pdf_page) for x in items
        )


def _rows(query: Query, hits: Hits, snapshot: Snapshot, index: Index) -> tuple[RowHit, ...]:
    admits = filters.admits(query, snapshot, index.documents)
    patterns = [each.found.pattern for each in hits.rankings]
    named = [row for each in patterns for row in rows.named_rows(each, snapshot, index, admits)]
    wanted = [row for row in named if not query.is_question or rows.answers_a_question(row)]
    return tuple(wanted[: rows.MOST_ROWS])


def _sections(hits: Hits, snapshot: Snapshot, index: Index) -> tuple[SectionCount, ...]:
    """For a query that many entries hold whole, the sections that have the most of them."""
    ids, orders = index.documents.ids, index.documents.orders
    whole = set(hits.chosen).union(*(each.hits & each.found.holding_all for each in hits.rankings))
    if len(whole) <= FEW:
        return ()
    in_order = sorted(whole, key=orders.__getitem__)
    counts = Counter(ids[number].partition(".")[0].partition(" ")[0] for number in in_order)
    found = ((snapshot.get(key), count) for key, count in counts.most_common() if count > 1)
    heads = (SectionCount(e.id, e.title, n) for e, n in found if e and e.kind == "section")
    return tuple(islice(heads, _MOST_SECTIONS))
