"""What the list shows for a query: a worked answer, table rows, hits and sections."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from asl_ref.api.library import Library
from asl_ref.api.quick_answers import quick_answer
from asl_ref.api.typeahead import complete_last_word
from asl_ref.cli import entry_views, search_views
from asl_ref.cli.common import counted
from asl_ref.cli.console import BLANK, Row
from asl_ref.cli.quick_answer_views import offer_of, remembered_options
from asl_ref.cli.text_views import marked
from asl_ref.errors import AslRefError
from asl_ref.search.results import Hit, RowHit, SectionCount
from asl_ref.tables.shorthand.quick_answer import QuickAnswer

# The list grows by so many hits when its end is reached.
BATCH = 30
_CONTENTS = "kind:chapter,checklist,chart"
# A list this wide has room for each hit's passage.
_ROOMY = 40
# The sections of a broad query stand after so many hits, as they do in `search`.
_BEST = 10


@dataclass(frozen=True)
class ListItem:
    """One thing to choose, with what the search found there."""

    id: str
    label: str
    # The name of the group that starts with it.
    heading: str = ""
    match: Hit | RowHit | SectionCount | QuickAnswer | None = None


@dataclass(frozen=True)
class Listing:
    """The answer to a query."""

    title: str
    items: tuple[ListItem, ...] = ()
    # Whether there are hits beyond these.
    more: bool = False
    note: str = ""
    error: AslRefError | None = None


def listing(library: Library, query: str, limit: int) -> Listing:
    """The best hits of a query that is being typed; for none, the table of contents."""
    if not query.strip():
        return _contents(library)
    try:
        result = library.search(complete_last_word(library, query), limit=limit)
    except AslRefError as error:
        return Listing("No hits", error=error)
    dividers = {} if result.is_question else search_views.tier_dividers(result.hits)
    rows = [ListItem(row.entry.id, row.cells[0], match=row) for row in result.rows]
    sections = [
        ListItem(section.id, f"{section.title} ({section.count})", match=section)
        for section in result.sections
    ]
    hits = [
        ListItem(hit.entry.id, hit.entry.distinct_label, dividers.get(number, ""), hit)
        for number, hit in enumerate(result.hits)
    ]
    worked, note = _worked(library, query, search_views.suggestion(result))
    items = worked + _grouped("Table rows", rows)
    items += _grouped("Hits" if items else "", hits[:_BEST])
    items += _grouped("Most hits are in", sections)
    items += _grouped("More hits" if sections else "", hits[_BEST:])
    title = counted(result.total, "hit") if result.total else "No hits"
    return Listing(title, tuple(items), len(result.hits) < result.total, note)


def _worked(library: Library, query: str, suggestion: str) -> tuple[list[ListItem], str]:
    """The answer to shorthand as an item, and the note above the list, which may be an offer."""
    quick = quick_answer(library, query, remembered_options())
    if quick and quick.reading:
        return [ListItem(quick.entry, quick.title, "Worked out", quick)], ""
    return [], suggestion or (offer_of(quick) if quick else "")


def _contents(library: Library) -> Listing:
    entries = [hit.entry for hit in library.search(_CONTENTS, limit=0).hits]
    checklists = [ListItem(entry.id, entry.label) for entry in entries if entry.kind == "checklist"]
    charts = [ListItem(entry.id, entry.label) for entry in entries if entry.kind == "chart"]
    chapters = [ListItem(entry.id, entry.label) for entry in entries if entry.kind == "chapter"]
    aids = _grouped("Charts", charts) + _grouped("Checklists", checklists)
    return Listing("Contents", (*aids, *_grouped("Chapters", chapters)))


def _grouped(name: str, items: list[ListItem]) -> list[ListItem]:
    return [replace(first, heading=first.heading or name) for first in items[:1]] + items[1:]


def listing_rows(results: Listing, width: int) -> Iterator[tuple[Row, int | None]]:
    """Each row of the list, and the number of the item that it is part of."""
    if results.note:
        yield from [(Row([(results.note, "warning")]), None), (BLANK, None)]
    for number, item in enumerate(results.items):
        hit = item.match if isinstance(item.match, Hit) and width >= _ROOMY else None
        if item.heading:
            yield Row([(f"── {item.heading}", "dim")]), None
        # An id that is only the slug of a title would say it twice.
        is_slug = item.id.islower() and not set(item.id) & set(":/") and item.label
        name = "" if is_slug or isinstance(item.match, RowHit) else f"{item.id} "
        flag = (
            [(" Erratum", "warning")] if isinstance(item.match, Hit) and item.match.errata else []
        )
        yield Row([(name, "id"), (item.label, "title" if hit else ""), *flag], "", "  "), number
        if hit and hit.snippet:
            yield _passage(hit, width), number
        if hit:
            yield BLANK, None


def _passage(hit: Hit, width: int) -> Row:
    """About two lines of the snippet, around its first match, after the name of its layer."""
    layer, style = entry_views.layer(hit.entry, hit.origin)[0]
    room, text = max(width, 2 * width - len(layer) - 16), hit.snippet
    first = hit.highlights[0][0] if hit.highlights else 0
    start = text.rfind(" ", 0, max(0, min(first - room // 3, len(text) - room))) + 1
    end = len(text) if len(text) <= start + room else text.rfind(" ", start, start + room)
    end = end if end > start else start + room
    spans = [
        (max(match_start, start) - start, min(match_end, end) - start)
        for match_start, match_end in hit.highlights
        if match_start < end and match_end > start
    ]
    body = marked(text[start:end], spans, "match")
    opening = "…" if start else ""
    ending = "…" if end < len(text) else ""
    return Row([(f"{layer}: ", style), (opening, ""), *body, (ending, "")], "  ")
