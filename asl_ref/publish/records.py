"""The entries as data, for previews, trees and the passages of search hits."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, assert_never

from asl_ref.library.entries import BUNDLED, Block, Figure, Paragraph, Snippet, Table
from asl_ref.library.linked import LinkedEntry
from asl_ref.library.links import Link
from asl_ref.publish.data import data_file
from asl_ref.publish.plan import Plan
from asl_ref.publish.prose import Prose, Run


def files(plan: Plan, prose: Prose) -> Iterator[tuple[str, bytes]]:
    """The catalog of all entries, the glossary, and a file of texts for each page."""
    numbers = {path: number for number, path in enumerate(plan.pages)}
    rows = []
    texts: dict[str, list[tuple[str, dict[str, Any]]]] = {path: [] for path in plan.pages}
    for entry in plan.contents.entries.values():
        path, _, anchor = plan.addresses[entry.id].partition("#")
        place = [numbers[path]] if anchor == entry.id else [numbers[path], anchor]
        rows.append([entry.id, entry.distinct_label, entry.kind, entry.chapter, *place])
        if record := _record(entry, prose):
            texts[path].append((entry.id, record))
    pages = [[path, plan.pages[path].book, bool(records)] for path, records in texts.items()]
    books = [[book.name, book.title] for book in plan.contents.books.values()]
    yield data_file("catalog", {"books": books, "pages": pages, "entries": rows})
    yield data_file("glossary", [each[:3] for each in plan.contents.vocabulary if not each.slang])
    for path, records in texts.items():
        if records:
            yield data_file(f"texts/{path.removesuffix('.html')}", records)


def _record(entry: LinkedEntry, prose: Prose) -> dict[str, Any]:
    """An entry's fields, without the empty ones. A text is a list of runs, as `_runs` gives."""
    imported, entries = entry.origin != BUNDLED, prose.plan.contents.entries
    items = Counter(entries[each].kind for each in entry.attached if not entries[each].obsolete)
    bundled_points = entry.points_origin == BUNDLED
    record = {
        "blocks": [data for block in entry.blocks if (data := _block(block, entry, prose))],
        "source": entry.origin if imported else None,
        "summary": entry.summary if imported else None,
        "points": [_runs(prose.runs(each, entry, bundled=bundled_points)) for each in entry.points],
        "also": entry.also,
        "pointsSource": None if bundled_points else entry.points_origin,
        "figures": [
            {name: getattr(each, name) for name in ("picture", "words", "width", "height")}
            for each in entry.figures
        ],
        "doubt": entry.doubt,
        "page": entry.page,
        "cites": entry.cites,
        "citedBy": entry.cited_by,
        "subRules": entry.sub_rules,
        "links": list(map(_link, entry.links)),
        # The implied ones are in no tree but that of `changedBy`.
        "backlinks": [_link(each) for each in entry.backlinks if not each.implied],
        "changedBy": list(map(_link, entry.changed_by)),
        "terms": [{"term": each.name, "usedIn": each.used_in} for each in entry.terms],
        "attached": entry.attached,
        "rulings": items["qa"],
        "errata": items["errata"],
    }
    return {name: value for name, value in record.items() if value}


def _block(block: Block, entry: LinkedEntry, prose: Prose) -> object:
    if isinstance(block, Paragraph):
        marker = [f"{block.marker} "] if block.marker else []
        return [*marker, *_runs(prose.runs(block.text, entry))]
    if isinstance(block, Table):
        rows = [block.header, *block.rows]
        return {"caption": block.caption, "rows": rows, "source": block.source}
    if isinstance(block, Snippet | Figure):
        return None
    assert_never(block)


def _runs(runs: Iterable[Run]) -> list[object]:
    """Plain strings, and for each citation a pair of its text and its id."""
    return [run[:2] if run.target else run.text for run in runs]


def _link(link: Link) -> dict[str, Any]:
    names = ("id", "relation", "why", "implied", "quoted", "source")
    return {name: value for name in names if (value := getattr(link, name))}
