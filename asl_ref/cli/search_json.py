"""A search's result as `search --json` prints it."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from asl_ref.cli.tree_views import tree_json
from asl_ref.library.trees import Tree
from asl_ref.search.results import Hit, RowHit, SearchResult
from asl_ref.tables.shorthand.quick_answer import QuickAnswer

# The fields of its entry that a hit and a row have, before their own.
_ENTRY_FIELDS_OF_HIT = "id rule book kind title label breadcrumb page sub_rules".split()
_ENTRY_FIELDS_OF_ROW = ["id", "title"]


def result_json(
    result: SearchResult, trees: Mapping[str, Tree], quick: QuickAnswer | None
) -> dict[str, Any]:
    """The fields of the result, and a calculator's answer. `trees` is empty without `--tree`."""
    return {
        **vars(result),
        "hits": [_hit_json(hit, trees) for hit in result.hits],
        "rows": [_row_json(row) for row in result.rows],
        "sections": [asdict(section) for section in result.sections],
        "calculation": quick.to_json() if quick else None,
        "calculator": quick.table if quick else None,
    }


def _hit_json(hit: Hit, trees: Mapping[str, Tree]) -> dict[str, Any]:
    fields = _flat_fields(hit, _ENTRY_FIELDS_OF_HIT)
    fields["more"] = [asdict(passage) for passage in hit.more]
    fields["rulings"] = [asdict(ruling) for ruling in hit.rulings]
    fields["errata"] = [asdict(erratum) for erratum in hit.errata]
    if trees:
        fields["tree"] = tree_json(trees[hit.entry.id])
    return fields


def _row_json(row: RowHit) -> dict[str, Any]:
    fields = _flat_fields(row, _ENTRY_FIELDS_OF_ROW)
    fields["values"] = dict(zip(row.header, row.cells, strict=False))
    return fields


def _flat_fields(hit: Hit | RowHit, entry_fields: Sequence[str]) -> dict[str, Any]:
    """A hit's fields, with some of its entry's in place of the entry."""
    fields = {name: getattr(hit.entry, name) for name in entry_fields} | vars(hit)
    del fields["entry"]
    return fields
