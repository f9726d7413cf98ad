"""Answer a query: find, filter and order the entries, and give each its passage."""

import heapq
import re
from collections import Counter
from collections.abc import Mapping
from itertools import islice

from asl_ref.citations.ids import DEFAULT_BOOK, numbered_id, split_book
from asl_ref.library import lookup
from asl_ref.library.snapshot import Snapshot
from asl_ref.search import filters, rows, spelling
from asl_ref.search.index import Index
from asl_ref.search.passages import best_passage
from asl_ref.search.pattern import Pattern
from asl_ref.search.query import Branch, Query, parse
from asl_ref.search.ranking import Score, Scores, Tier, rank
from asl_ref.search.results import Hit, SearchResult, SectionCount

# With no limit given there are this many hits, or all that hold the phrase if they are few.
_USUAL_LIMIT, _FEW = 10, 40
_MOST_SECTIONS = 6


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
    query = parse(text, exact=exact)
    mended = spelling.corrected(text, query, index)
    # A phrase is looked for as it was typed, or not at all.
    corrected = bool(mended) and not any(branch.phrases for branch in query.branches)
    if mended and corrected:
        query = parse(mended)
    for name, value in options.items():
        if value is not None:
            query.filters.setdefault(name, []).append(value)
    patterns = [Pattern(branch.text, index) for branch in query.branches]
    admits = filters.admits(query, snapshot, index.documents)
    scores = _scores(query, patterns, snapshot, index)
    if query.filters or query.excluding_filters:
        scores = {number: score for number, score in scores.items() if admits(number)}
    hits = []
    for number in _best(scores, index, limit):
        entry, score = snapshot[index.documents.ids[number]], Score(*scores[number])
        passage = best_passage(entry, [] if score.tier == Tier.NAMED else patterns, index)
        hits.append(Hit(entry, *passage, score.match.name.lower(), round(float(score), 4)))
    suggestions = tuple([mended] if mended else _nearest_ids(query, snapshot))
    loose = [] if exact or query.excluded else patterns
    named = [row for each in loose for row in rows.named_rows(each, snapshot, index, admits)]
    extras = tuple(named[: rows.MOST_ROWS]), _sections(scores, snapshot, index)
    return SearchResult(text, len(scores), tuple(hits), suggestions, corrected, *extras)


def _best(scores: Scores, index: Index, limit: int | None) -> list[int]:
    """The documents to show, best first. Equals stand in the book's order."""
    if limit is None:
        lowest = Tier.PHRASE
        phrases = sum(tier >= lowest for tier, _, _ in scores.values())
        limit = max(_USUAL_LIMIT, phrases if phrases <= _FEW else 0)
    in_order = sorted(scores, key=index.documents.orders.__getitem__)
    return heapq.nlargest(limit or len(scores), in_order, key=scores.__getitem__)


def _sections(scores: Scores, snapshot: Snapshot, index: Index) -> tuple[SectionCount, ...]:
    """For a query that many entries hold whole, the sections that have the most of them."""
    ids, orders = index.documents.ids, index.documents.orders
    whole = sorted((n for n, (_, _, match) in scores.items() if match), key=orders.__getitem__)
    if len(whole) <= _FEW:
        return ()
    counts = Counter(ids[number].partition(".")[0].partition(" ")[0] for number in whole)
    found = ((snapshot.get(key), count) for key, count in counts.most_common() if count > 1)
    heads = (SectionCount(e.id, e.title, n) for e, n in found if e and e.kind == "section")
    return tuple(islice(heads, _MOST_SECTIONS))


def _scores(query: Query, patterns: list[Pattern], snapshot: Snapshot, index: Index) -> Scores:
    scores: Scores = {}
    if not query.branches and (query.filters or query.excluding_filters or query.excluded):
        scores = dict.fromkeys(index.numbers.values(), (Tier.ALL, 0, Tier.ALL))
    for branch, pattern in zip(query.branches, patterns, strict=True):
        found = _word_scores(branch, pattern, index) | _id_scores(branch, query, snapshot, index)
        scores = found | {n: max(score, found.get(n, score)) for n, score in scores.items()}
    for text in query.excluded:
        for number in Pattern(text, index).holding(index.postings):
            scores.pop(number, None)
    return scores


def _word_scores(branch: Branch, pattern: Pattern, index: Index) -> Scores:
    scores = rank(pattern, index)
    for phrase in branch.phrases:
        holding = Pattern(phrase, index).holding(index.postings, scores.keys())
        scores = {number: scores[number] for number in holding}
    # An id is one thing, even where it is two words: "D7.22 EX" is not about every example.
    if branch.strict or numbered_id(branch.text):
        return {number: score for number, score in scores.items() if score[2] >= Tier.ALL}
    return scores


def _named(branch: Branch, query: Query, snapshot: Snapshot) -> list[str]:
    """The ids that a branch spells, known or not."""
    if re.fullmatch(r"[0-9]{1,3}(?:\.[0-9]+)+[A-Za-z]?", branch.text):
        return lookup.same_number(snapshot, branch.text)
    book = query.filters.get("book", [DEFAULT_BOOK])[0].lower()
    covered = lookup.typed_range(snapshot, branch.text, book)
    return covered or [lookup.normalized(branch.text, book)]


def _id_scores(branch: Branch, query: Query, snapshot: Snapshot, index: Index) -> Scores:
    named = _named(branch, query, snapshot)
    tiers = {key: Tier.CITES for each in named for key in filters.citing(snapshot, each)}
    tiers |= {each: Tier.NAMED for each in named if snapshot.get(each)}
    return {index.numbers[key]: (tier, 0, tier) for key, tier in tiers.items()}


def _nearest_ids(query: Query, snapshot: Snapshot) -> list[str]:
    if len(query.branches) != 1:
        return []
    typed = lookup.normalized(query.branches[0].text)
    local = split_book(typed)[1]
    is_rule = "." in local and local[0].isalpha() and numbered_id(local)
    return lookup.suggestions(snapshot, typed) if is_rule and not snapshot.get(typed) else []
