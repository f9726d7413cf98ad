"""Run a query through all the steps of search, from its text to a `SearchResult`."""

from collections import Counter
from collections.abc import Mapping

from asl_ref.library.snapshot import Snapshot
from asl_ref.search import table_rows
from asl_ref.search.expansion import Expander
from asl_ref.search.filters import filter_test
from asl_ref.search.hit_details import HitDescriber
from asl_ref.search.hits import FEW_HITS, Hits, find_hits
from asl_ref.search.index import Index
from asl_ref.search.named_rules import nearest_rules
from asl_ref.search.query import Query, parse_query
from asl_ref.search.results import RowHit, SearchResult, SectionCount
from asl_ref.search.spelling import Corrections, find_corrections, replace_words

_MAX_SECTIONS = 6


def search(
    snapshot: Snapshot,
    index: Index,
    text: str,
    *,
    exact: bool,
    options: Mapping[str, str | None],
    limit: int | None,
) -> SearchResult:
    """Answer a query: for "berzerk charge", the hits of "berserk charge", and that suggestion.

    `options` are filters that were given beside the query. A `limit` of 0 gives all hits.
    """
    query = parse_query(text, exact=exact)
    for name, value in options.items():
        if value is not None:
            query.filters.setdefault(name, []).append(value)
    expander = Expander(index)
    corrections = find_corrections(query, expander)
    query = corrections.apply(query)
    hits = find_hits(query, snapshot, expander, exact=exact)
    loose_query = None if exact or hits.documents else query.loosened()
    if loose_query:
        # What stood in quotes was not corrected before.
        query = corrections.apply(loose_query)
        hits = find_hits(query, snapshot, expander)

    total = len(hits.documents)
    if limit is None:
        limit = hits.default_limit()
    best = hits.best(limit or total)
    describer = HitDescriber(hits, snapshot, is_question=query.is_question)
    has_phrases = any(branch.phrases for branch in query.branches)
    return SearchResult(
        query=text,
        total=total,
        hits=tuple(describer.describe(document, place) for place, document in enumerate(best)),
        suggestions=_suggestions(text, corrections, hits, snapshot),
        corrected=bool(corrections.typos) and not has_phrases,
        rows=() if exact or query.excluded else _named_rows(query, hits, snapshot),
        sections=() if query.is_question else _sections_with_most_hits(hits, snapshot),
        is_question=query.is_question,
        loosened=bool(loose_query and total),
    )


def _suggestions(
    text: str, corrections: Corrections, hits: Hits, snapshot: Snapshot
) -> tuple[str, ...]:
    """The query without its typos, or else the ids that are nearest to its unknown ones."""
    if corrections.typos:
        return (replace_words(text, corrections.typos),)
    nearest: list[str] = []
    for unknown_id in hits.unknown_ids:
        nearest += nearest_rules(unknown_id, snapshot)
    return tuple(dict.fromkeys(nearest))


def _named_rows(query: Query, hits: Hits, snapshot: Snapshot) -> tuple[RowHit, ...]:
    passes_filters = filter_test(query, snapshot, hits.index.columns)
    rows = []
    for retrieval in hits.retrievals:
        rows += table_rows.find_named_rows(retrieval.expanded, snapshot, hits.index, passes_filters)
    if query.is_question:
        rows = list(filter(table_rows.answers_a_question, rows))
    return tuple(rows[: table_rows.MAX_ROWS])


def _sections_with_most_hits(hits: Hits, snapshot: Snapshot) -> tuple[SectionCount, ...]:
    """If many entries have all of the query's words, the sections with the most of them."""
    columns = hits.index.columns
    full_matches = set(hits.fixed_scores)
    for ranking in hits.rankings:
        full_matches |= ranking.hits & ranking.retrieval.with_all_words
    if len(full_matches) <= FEW_HITS:
        return ()
    counts: Counter[str] = Counter()
    for document in sorted(full_matches, key=columns.places.__getitem__):
        # "A7.9" and "A7 EX" both stand in A7.
        counts[columns.ids[document].partition(".")[0].partition(" ")[0]] += 1
    sections: list[SectionCount] = []
    for section_id, count in counts.most_common():
        if count == 1 or len(sections) == _MAX_SECTIONS:
            break
        section = snapshot.get(section_id)
        if section and section.kind == "section":
            sections.append(SectionCount(section.id, section.title, count))
    return tuple(sections)
