"""The entries as data, for previews, trees and the passages of search hits."""

from collections.abc import Iterator
from typing import Any

from asl_ref.library.entries import BUNDLED, Paragraph, Table
from asl_ref.library.linked import LinkedEntry
from asl_ref.publish.data import data_file
from asl_ref.publish.plan import Plan
from asl_ref.publish.prose import Prose


def files(plan: Plan, prose: Prose) -> Iterator[tuple[str, bytes]]:
    """The catalog of all entries, the glossary, and a file of texts for each page."""
    numbers = {path: number for number, path in enumerate(plan.pages)}
    rows = []
    texts: dict[str, list[tuple[str, dict[str, Any]]]] = {path: [] for path in plan.pages}
    for entry in plan.contents.entries.values():
        path, _, anchor = plan.addresses[entry.id].partition("#")
        place = [numbers[path]] if anchor == entry.id else [numbers[path], anchor]
        rows.append([entry.id, entry.label, entry.kind, entry.chapter, *place])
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
    blocks: list[object] = []
    for block in entry.blocks:
        if isinstance(block, Paragraph):
            marker = [f"{block.marker} "] if block.marker else []
            runs = prose.runs(block.text, entry)
            blocks.append(marker + [run[:2] if run.target else run.text for run in runs])
        elif isinstance(block, Table):
            rows = [block.header, *block.rows]
            blocks.append({"caption": block.caption, "rows": rows, "source": block.source})
    imported = entry.origin != BUNDLED
    record = {
        "blocks": blocks,
        "source": entry.origin if imported else None,
        "summary": entry.summary if imported else None,
        "page": entry.page,
        "cites": entry.cites,
        "citedBy": entry.cited_by,
        "subRules": entry.sub_rules,
        "attached": entry.attached,
    }
    return {name: value for name, value in record.items() if value}
