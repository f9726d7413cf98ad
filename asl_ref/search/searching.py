"""Answer a query: find, filter and order the entries, and give each its passage."""

import re
from collections.abc import Mapping

from asl_ref.citations.ids import DEFAULT_BOOK, numbered_id, split_book
from asl_ref.library import lookup
from asl_ref.library.snapshot import Snapshot
from asl_ref.search import filters, spelling
from asl_ref.search.index import Index
from asl_ref.search.passages import best_passage
from asl_ref.search.pattern import Pattern
from asl_ref.search.query import Branch, Query, parse
from asl_ref.search.ranking import Score, Tier, rank
from asl_ref.search.results import Hit, SearchResult

# With no limit given there are this many hits, or all that hold the phrase if they are few.
_USUAL_LIMIT, _FEW = 10, 40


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
    scores = _scores(query, patterns, snapshot, index)
    documents = index.documents
    ordered = sorted(scores, key=lambda n: (-scores[n].tier, -scores[n].points, documents[n].order))
    if limit is None:
        phrases = sum(score.tier >= Tier.PHRASE for score in scores.values())
        limit = max(_USUAL_LIMIT, phrases if phrases <= _FEW else 0)
    hits = []
    for number in ordered[: limit or None]:
        entry, score = snapshot[documents[number].id], scores[number]
        passage = best_passage(entry, [] if score.tier == Tier.NAMED else patterns, index)
        hits.append(Hit(entry, *passage, score.tier.name.lower(), round(float(score), 4)))
    suggestions = [mended] if mended else _nearest_ids(query, snapshot)
    return SearchResult(text, len(scores), tuple(hits), tuple(suggestions), corrected)


def _scores(
    query: Query, patterns: list[Pattern], snapshot: Snapshot, index: Index
) -> dict[int, Score]:
    admits = filters.admits(query, snapshot)
    scores: dict[int, Score] = {}
    if not query.branches and (query.filters or query.excluding_filters or query.excluded):
        scores = dict.fromkeys(index.documents, Score(Tier.ALL, 0))
    for branch, pattern in zip(query.branches, patterns, strict=True):
        found = _word_scores(branch, pattern, index) | _id_scores(branch, query, snapshot, index)
        scores |= {n: max(score, scores.get(n, score)) for n, score in found.items()}
    excluded = {
        n for text in query.excluded for n in Pattern(text, index).phrase_spans(index.postings)
    }
    return {
        n: each for n, each in scores.items() if n not in excluded and admits(index.documents[n])
    }


def _word_scores(branch: Branch, pattern: Pattern, index: Index) -> dict[int, Score]:
    scores = rank(pattern, index)
    for phrase in branch.phrases:
        holding = Pattern(phrase, index).phrase_spans(index.postings)
        scores = {number: score for number, score in scores.items() if number in holding}
    # An id is one thing, even where it is two words: "D7.22 EX" is not about every example.
    if branch.strict or numbered_id(branch.text):
        return {number: score for number, score in scores.items() if score.tier >= Tier.ALL}
    return scores


def _named(branch: Branch, query: Query, snapshot: Snapshot) -> list[str]:
    """The ids that a branch spells, known or not."""
    if re.fullmatch(r"[0-9]{1,3}(?:\.[0-9]+)+[A-Za-z]?", branch.text):
        return lookup.same_number(snapshot, branch.text)
    book = query.filters.get("book", [DEFAULT_BOOK])[0].lower()
    covered = lookup.typed_range(snapshot, branch.text, book)
    return covered or [lookup.normalized(branch.text, book)]


def _id_scores(branch: Branch, query: Query, snapshot: Snapshot, index: Index) -> dict[int, Score]:
    named = _named(branch, query, snapshot)
    tiers = {citing: Tier.CITES for each in named for citing in snapshot.cited_by(each)}
    tiers |= {each: Tier.NAMED for each in named if snapshot.get(each)}
    if not tiers:
        return {}
    return {n: Score(tiers[each.id], 0) for n, each in index.documents.items() if each.id in tiers}


def _nearest_ids(query: Query, snapshot: Snapshot) -> list[str]:
    if len(query.branches) != 1:
        return []
    typed = lookup.normalized(query.branches[0].text)
    local = split_book(typed)[1]
    is_rule = "." in local and local[0].isalpha() and numbered_id(local)
    return lookup.suggestions(snapshot, typed) if is_rule and not snapshot.get(typed) else []
