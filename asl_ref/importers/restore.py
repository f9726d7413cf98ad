"""Restore the sources of an export."""

import heapq
from collections.abc import Sequence
from dataclasses import replace

from asl_ref.importers.reports import ImportReport, Status, plain_report
from asl_ref.library.archive import Export
from asl_ref.library.backups import lost_picture_warnings
from asl_ref.library.layers import Layer
from asl_ref.library.manifest import Source
from asl_ref.library.notes import merge_notes
from asl_ref.library.transaction import Transaction

# So much of a name is sure to stay when a number is added to make it unique.
_STEM_OF_NAME = 40


def restore(transaction: Transaction, export: Export) -> list[ImportReport]:
    """Add the sources of an export to those that there are, and replace none that is sound.

    An export of the source "rules" is restored as "rules-2" if another source has that name.
    """
    sources_before = list(transaction.sources)
    transaction.add_pictures(export.pictures)
    reports = [_restore_source(transaction, layer, export) for layer in export.layers]
    if transaction.sources != sources_before or transaction.files.sources:
        _order_sources(transaction, [report.source for report in reports])
    return reports


def _restore_source(transaction: Transaction, layer: Layer, export: Export) -> ImportReport:
    source = layer.source
    if source.is_notebook:
        restored, status = merge_notes(transaction, layer)
    else:
        restored, status = _put(transaction, layer)
    name = restored.source.name
    warnings = []
    if status == "new" and name != source.name:
        warnings.append(f"Another source is named {source.name}, so this one is {name}.")
    warnings += lost_picture_warnings(source, len(set(source.pictures) - export.pictures.keys()))
    report = plain_report(restored, status)
    return replace(report, restored=True, warnings=tuple(warnings), figures=len(source.pictures))


def _put(transaction: Transaction, layer: Layer) -> tuple[Layer, Status]:
    source, entries = layer
    stored = _stored_copy(source, transaction.sources)
    if not stored:
        source = replace(source, name=transaction.free_name(source.name))
        return Layer(transaction.put(source, entries), entries), "new"
    if transaction.entries(stored) is None:
        # Its file is damaged.
        return Layer(transaction.put(stored, entries), entries), "updated"
    return Layer(stored, entries), "unchanged"


def _stored_copy(source: Source, stored: Sequence[Source]) -> Source | None:
    """The same source in the library. It has another name if its own was taken last time."""
    copies = [other for other in stored if other.identity == source.identity]
    for copy in copies:
        if copy.name == source.name:
            return copy
    for copy in copies:
        has_same_stem = copy.name.startswith(source.name[:_STEM_OF_NAME])
        if has_same_stem and replace(copy, name=source.name) == source:
            return copy
    return None


def _order_sources(transaction: Transaction, restored_names: Sequence[str]) -> None:
    """Both lists keep their order, and of two printings the one imported later still shows."""
    others = {source.name: source for source in transaction.sources}
    restored = [others.pop(name) for name in dict.fromkeys(restored_names)]
    merged = heapq.merge(restored, others.values(), key=lambda source: source.imported)
    transaction.sources = list(merged)
