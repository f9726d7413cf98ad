"""The entries as data, for previews, trees and the passages of search hits.

The typedefs in site/static/catalog.js document each layout. Players' packs hold these files, so a
field may be added, but none may change its place or its meaning.
"""

from collections import Counter
from collections.abc import Iterable
from typing import Any, assert_never

from asl_ref.library.entries import BUNDLED, Block, Figure, Paragraph, Snippet, Table
from asl_ref.library.linked import LinkedEntry
from asl_ref.library.links import Link
from asl_ref.publish.data import Files, data_file
from asl_ref.publish.sitemap import Sitemap
from asl_ref.publish.text_runs import TextRun, TextSplitter


def files(sitemap: Sitemap, splitter: TextSplitter) -> Files:
    """The catalog of all entries, the glossary, and a file of records for each page."""
    records_by_page: dict[str, list[object]] = {path: [] for path in sitemap.pages}
    for entry in sitemap.contents.entries.values():
        if record := _entry_record(entry, sitemap, splitter):
            path = sitemap.addresses[entry.id].partition("#")[0]
            records_by_page[path].append([entry.id, record])

    yield data_file("catalog", _catalog(sitemap, records_by_page))
    yield data_file("glossary", _glossary(sitemap))
    for path, records in records_by_page.items():
        if records:
            yield data_file(f"texts/{path.removesuffix('.html')}", records)


def _catalog(sitemap: Sitemap, records_by_page: dict[str, list[object]]) -> dict[str, object]:
    """A `CatalogFile`."""
    page_numbers = {path: number for number, path in enumerate(sitemap.pages)}
    entry_rows = []
    for entry in sitemap.contents.entries.values():
        path, _, anchor = sitemap.addresses[entry.id].partition("#")
        row = [entry.id, entry.distinct_label, entry.kind, entry.chapter, page_numbers[path]]
        if anchor != entry.id:
            row.append(anchor)
        entry_rows.append(row)
    pages = sitemap.pages.values()
    return {
        "books": [[book.name, book.title] for book in sitemap.contents.books.values()],
        "pages": [[page.path, page.book, bool(records_by_page[page.path])] for page in pages],
        "entries": entry_rows,
    }


def _glossary(sitemap: Sitemap) -> list[object]:
    """A `GlossaryFile`."""
    return [
        [definition.term, definition.expansion, definition.rule]
        for definition in sitemap.contents.vocabulary
        if not definition.slang
    ]


def _entry_record(entry: LinkedEntry, sitemap: Sitemap, splitter: TextSplitter) -> dict[str, Any]:
    """An `EntryRecord`, without its empty fields."""
    is_imported = entry.origin != BUNDLED
    has_bundled_points = entry.points_origin == BUNDLED
    blocks = [_block(block, entry, splitter) for block in entry.blocks]
    points = [splitter.split(point, entry, bundled=has_bundled_points) for point in entry.points]
    items = [sitemap.contents.entries[item_id] for item_id in entry.attached]
    item_counts = Counter(item.kind for item in items if not item.obsolete)
    record = {
        "blocks": [block for block in blocks if block],
        "source": entry.origin if is_imported else None,
        "summary": entry.summary if is_imported else None,
        "points": [_text_runs(point) for point in points],
        "also": entry.also,
        "pointsSource": None if has_bundled_points else entry.points_origin,
        "figures": [_figure(figure) for figure in entry.figures],
        "doubt": entry.doubt,
        "page": entry.page,
        "cites": entry.cites,
        "citedBy": entry.cited_by,
        "subRules": entry.sub_rules,
        "links": [_rule_link(link) for link in entry.links],
        # An implied link shows in no tree but that of `changedBy`.
        "backlinks": [_rule_link(link) for link in entry.backlinks if not link.implied],
        "changedBy": [_rule_link(link) for link in entry.changed_by],
        "terms": [{"term": term.name, "usedIn": term.used_in} for term in entry.terms],
        "attached": entry.attached,
        "rulings": item_counts["qa"],
        "errata": item_counts["errata"],
    }
    return _without_empty_fields(record)


def _block(block: Block, entry: LinkedEntry, splitter: TextSplitter) -> object:
    """A paragraph's runs, or a `RecordTable`. Other blocks show only on the entry's own page."""
    if isinstance(block, Paragraph):
        runs = _text_runs(splitter.split(block.text, entry))
        return [f"{block.marker} ", *runs] if block.marker else runs
    if isinstance(block, Table):
        rows = [block.header, *block.rows]
        return {"caption": block.caption, "rows": rows, "source": block.source}
    if isinstance(block, Snippet | Figure):
        return None
    assert_never(block)


def _text_runs(runs: Iterable[TextRun]) -> list[object]:
    """Plain strings, and for each citation a pair of its text and its id.

    >>> _text_runs([TextRun("See "), TextRun("7.9", "A7.9")])
    ['See ', ['7.9', 'A7.9']]
    """
    return [[run.text, run.target] if run.target else run.text for run in runs]


def _figure(figure: Figure) -> dict[str, object]:
    return {
        "picture": figure.picture,
        "words": figure.words,
        "width": figure.width,
        "height": figure.height,
    }


def _rule_link(link: Link) -> dict[str, Any]:
    """A `RuleLink`."""
    fields = {
        "id": link.id,
        "relation": link.relation,
        "why": link.why,
        "implied": link.implied,
        "quoted": link.quoted,
        "source": link.source,
    }
    return _without_empty_fields(fields)


def _without_empty_fields(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}
