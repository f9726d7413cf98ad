"""What the list shows for a query: table rows, hits and sections."""

from collections.abc import Iterator
from dataclasses import dataclass

from asl_ref.api.library import Library
from asl_ref.api.unfinished import finished
from asl_ref.cli import entry_views
from asl_ref.cli.common import counted
from asl_ref.cli.console import BLANK, Row
from asl_ref.errors import AslRefError, either
from asl_ref.search.results import Hit

# The list grows by so many hits when its end is reached.
BATCH = 30
_CONTENTS = "kind:chapter,checklist"
# A list this wide has room for each hit's passage.
_ROOMY = 40
_TIERS = {"cites": "Cited by", "all": "All of the words", "some": "Some of the words"}


@dataclass(frozen=True)
class Item:
    """One thing to choose. `group` is said once, above the first item that has it."""

    id: str
    label: str
    group: str = ""
    hit: Hit | None = None


@dataclass(frozen=True)
class Listing:
    """The answer to a query."""

    title: str
    items: tuple[Item, ...] = ()
    # Whether there are hits beyond these.
    more: bool = False
    note: str = ""
    error: AslRefError | None = None


def listing(library: Library, query: str, limit: int) -> Listing:
    """The best hits of a query that is being typed; for none, the table of contents."""
    if not query.strip():
        return _contents(library)
    try:
        result = library.search(finished(library, query), limit=limit)
    except AslRefError as error:
        return Listing("No hits", error=error)
    items = [
        Item(hit.entry.id, hit.entry.label, _TIERS.get(hit.match, ""), hit) for hit in result.hits
    ]
    note = f"Did you mean: {either(result.suggestions)}?" if result.suggestions else ""
    note += " These are its hits." if result.corrected and result.hits else ""
    title = counted(result.total, "hit") if result.total else "No hits"
    return Listing(title, tuple(items), len(result.hits) < result.total, note)


def _contents(library: Library) -> Listing:
    entries = [hit.entry for hit in library.search(_CONTENTS, limit=0).hits]
    items = [Item(e.id, e.label, "Checklists") for e in entries if e.kind == "checklist"]
    items += [Item(e.id, e.label, "Chapters") for e in entries if e.kind == "chapter"]
    return Listing("Contents", tuple(items))


def listing_rows(found: Listing, width: int) -> Iterator[tuple[Row, int | None]]:
    """Each row of the list, and the number of the item that it is part of."""
    if found.note:
        yield from [(Row([(found.note, "warning")]), None), (BLANK, None)]
    group, roomy = "", width >= _ROOMY
    for number, item in enumerate(found.items):
        if item.group and item.group != group:
            yield Row([(f"── {item.group} ──", "dim")]), None
        group = item.group
        # An id that is only the slug of a title would say it twice.
        name = "" if item.id.islower() and ":" not in item.id and item.label else f"{item.id} "
        title = "title" if roomy and item.hit else ""
        yield Row([(name, "id"), (item.label, title)], "", "  "), number
        if roomy and item.hit and item.hit.snippet:
            yield _passage(item.hit, width), number
        if roomy and item.hit:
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
        (max(a, start) - start, min(b, end) - start)
        for a, b in hit.highlights
        if a < end and b > start
    ]
    body = entry_views.marked(text[start:end], spans, "match")
    return Row(
        [(f"{layer}: ", style), ("…" * bool(start), ""), *body, ("…" * (end < len(text)), "")], "  "
    )
