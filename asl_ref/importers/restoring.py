"""Restore the sources of an export."""

import heapq
from dataclasses import replace

from asl_ref.importers.reports import ImportReport, Status, plain_report
from asl_ref.library.archive import Export
from asl_ref.library.backups import lost_picture_warnings
from asl_ref.library.layers import Layer
from asl_ref.library.notes import merge_notes
from asl_ref.library.transaction import Transaction


def restore(transaction: Transaction, export: Export) -> list[ImportReport]:
    """Add the sources of an export to those that there are, and replace none that is sound."""
    own, reports = list(transaction.sources), []
    transaction.add_pictures(export.pictures)
    for layer in export.layers:
        restored, status = (
            merge_notes(transaction, layer)
            if layer.source.is_notebook
            else _put(transaction, layer)
        )
        source, warnings = layer.source, []
        if status == "new" and restored.source.name != source.name:
            name = restored.source.name
            warnings.append(f"Another source is named {source.name}, so this one is {name}.")
        warnings += lost_picture_warnings(
            source, len(set(source.pictures) - export.pictures.keys())
        )
        report = plain_report(restored, status)
        figures = len(source.pictures)
        reports.append(replace(report, restored=True, warnings=tuple(warnings), figures=figures))
    if transaction.sources != own or transaction.files.sources:
        # Both lists keep their order, and of two printings the one imported later still shows.
        now = {source.name: source for source in transaction.sources}
        theirs = [now.pop(name) for name in dict.fromkeys(report.source for report in reports)]
        transaction.sources = list(
            heapq.merge(theirs, now.values(), key=lambda each: each.imported)
        )
    return reports


def _put(transaction: Transaction, layer: Layer) -> tuple[Layer, Status]:
    source, entries = layer
    same = [each for each in transaction.sources if each.identity == source.identity]
    # It has another name if its own was taken when it was restored before.
    renamed = [
        each
        for each in same
        if each.name.startswith(source.name[:40]) and replace(each, name=source.name) == source
    ]
    if old := next((each for each in same if each.name == source.name), None) or next(
        iter(renamed), None
    ):
        if transaction.entries(old) is not None:
            return Layer(old, entries), "unchanged"
        return Layer(transaction.put(old, entries), entries), "updated"
    source = replace(source, name=transaction.free_name(source.name))
    return Layer(transaction.put(source, entries), entries), "new"
