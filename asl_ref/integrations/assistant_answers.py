"""What an assistant is told of entries, hits and trees: JSON that says who wrote each text."""

import json
from dataclasses import asdict
from typing import Any

from asl_ref.api.library import Library
from asl_ref.library.entries import BUNDLED
from asl_ref.library.linked import LinkedEntry, is_exception
from asl_ref.library.trees import TreeNode
from asl_ref.search.results import Hit, RowHit
from asl_ref.tables.model import Calculator

# In characters.
MAX_ANSWER = 16_000
_NODE_FIELDS = ("id", "title", "label", "repeat", "known", "more")
# An answer is cut to each of these in turn, until it fits: the items of a list, and the characters.
_CUTS = ((999, MAX_ANSWER), (40, 6000), (20, 2500), (10, 1000), (4, 400), (1, 200))


def _source(origin: str) -> str:
    return "model-written summary" if origin == BUNDLED else f"imported from {origin}"


def _record(entry: LinkedEntry, *names: str) -> dict[str, Any]:
    return _without_empty({name: getattr(entry, name) for name in ("id", "label", *names)})


def _without_empty(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}


def _written_by(origin: str) -> str:
    return "model-written" if origin in (BUNDLED, "") else f"imported from {origin}"


def _explanations(entry: LinkedEntry) -> dict[str, Any]:
    """What stands under a rule's text, each part with who wrote it."""
    points = {
        "points": [point for point in entry.points if not is_exception(point)],
        "exceptions": [point for point in entry.points if is_exception(point)],
        "also_covers": entry.also,
    }
    points = _without_empty(points)
    parts = {
        "warning": entry.doubt,
        "key_points": points and {"source": _written_by(entry.points_origin), **points},
        "changed_by": [
            {
                "id": link.id,
                "why": link.why,
                "implied": link.implied,
                "source": _written_by(link.source),
            }
            for link in entry.changed_by
        ],
        "defines": [term.name for term in entry.terms],
        "figures": [
            {"pdf_page": figure.pdf_page, "words": figure.words} for figure in entry.figures
        ],
    }
    return _without_empty(parts)


def entry_json(entry: LinkedEntry, library: Library) -> dict[str, Any]:
    """An entry in full, with the items that are attached to it."""
    record = _record(entry, "kind", "page", "obsolete", "text", "sub_rules", "cites", "cited_by")
    attached = [entry_json(library.get(item), library) for item in entry.attached]
    return {"source": _source(entry.origin), **record, **_explanations(entry), "attached": attached}


def row_json(row: RowHit) -> dict[str, Any]:
    """A row of a table, each cell under its heading."""
    cells = dict(zip(row.header, row.cells, strict=False))
    return {"id": row.entry.id, "table": row.caption, **cells}


def calculator_json(calculator: Calculator) -> dict[str, list[str]]:
    """A line for each input and each modifier that a table takes."""
    return {
        "inputs": [
            f"{field.name}: {field.label} {' '.join(field.choices)}".strip()
            for field in calculator.inputs
        ],
        "modifiers": [
            f"{modifier.name} ({modifier.value}): {modifier.label}, {modifier.rule}"
            for modifier in calculator.modifiers
        ],
    }


def hit_json(hit: Hit) -> dict[str, Any]:
    """A hit's passages, with its errata and the rulings that match."""
    extras = {
        "more": [
            {"source": _source(passage.origin), "passage": passage.text} for passage in hit.more
        ],
        "errata": list(map(asdict, hit.errata)),
        "rulings": list(map(asdict, hit.rulings)),
    }
    passage = {"source": _source(hit.origin), "passage": hit.snippet}
    return _record(hit.entry, "page", "sub_rules") | passage | _without_empty(extras)


def node_json(node: TreeNode) -> dict[str, Any]:
    """A node of a tree, without what is empty of its link."""
    fields = {name: value for name, value in vars(node).items() if value or name in _NODE_FIELDS}
    if node.why_origin:
        fields["why_origin"] = _written_by(node.why_origin)
    return fields | {"children": list(map(node_json, node.children))}


def _cut(value: Any, items: int, characters: int) -> Any:
    if isinstance(value, str):
        return value if len(value) <= characters else value[:characters] + " [cut short]"
    if isinstance(value, dict):
        return {key: _cut(item, items, characters) for key, item in value.items()}
    if isinstance(value, list | tuple):
        more = [f"[{len(value) - items} more left out]"] if value[items:] else []
        return [_cut(item, items, characters) for item in value[:items]] + more
    return value


def bounded(value: object) -> str:
    """JSON that fits an answer, in which every cut is marked."""
    for items, characters in _CUTS:
        text = json.dumps(_cut(value, items, characters), ensure_ascii=False)
        if len(text) <= MAX_ANSWER:
            break
    return text[:MAX_ANSWER]
