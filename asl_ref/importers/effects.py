"""Report what a new source does to the library: what it hides, changes and repeats."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from asl_ref.citations.ids import full_id
from asl_ref.errors import Advice, Run, listed
from asl_ref.importers import reports
from asl_ref.importers.reports import Changes, ImportReport
from asl_ref.library.addresses import item_id
from asl_ref.library.entries import Entry, plain_text
from asl_ref.library.layers import Layer, printings
from asl_ref.library.transaction import Transaction


def with_effects(
    transaction: Transaction,
    new: Layer,
    before: Sequence[Layer],
    bundled: Sequence[Entry],
    report: ImportReport,
) -> ImportReport:
    """The report of a source that the transaction now holds, with its effects added.

    `before` are the earlier sources of its book and kind.
    """
    source = new.source
    if source.kind != "rules":
        return replace(report, warnings=(*_repeats(new, before), *report.warnings))
    after = transaction.layers(source.book, source.kind)
    earlier = None if report.status == "unchanged" else _predecessor(new, bundled, before, after)
    changes = reports.changes(earlier, new) if earlier else None
    on_notes = _affected_notes(transaction, source.book, changes) if changes else ()
    return replace(
        report,
        warnings=(*on_notes, *report.warnings),
        printing=source.name in printings(bundled, after),
        hides=reports.hides(source.name, bundled, after),
        hidden_by=reports.hidden_by(new, bundled, after),
        changes=changes,
    )


def _predecessor(
    new: Layer, bundled: Sequence[Entry], before: Sequence[Layer], after: Sequence[Layer]
) -> Layer | None:
    """The printing that a new one follows, or else the source whose name it takes."""
    by_name = {layer.source.name: layer for layer in before}
    is_printing = new.source.name in printings(bundled, after)
    names = [*(printings(bundled, before)[-1:] if is_printing else ()), new.source.name]
    return by_name.get(names[0])


def _affected_notes(transaction: Transaction, book: str, changes: Changes) -> Iterator[str]:
    for what, ids in (("changed", set(changes.changed)), ("no longer has", set(changes.removed))):
        notes = [
            f"{item_id(source.name, entry.id)} on {rule}"
            for source, entries in transaction.layers(book, "notes")
            for entry in entries
            for local in entry.cites
            if (rule := full_id(book, local)) in ids
        ]
        if notes:
            yield f"These notes are kept, but are on rules that this text {what}: {listed(notes)}."


def _repeats(new: Layer, others: Sequence[Layer]) -> Iterator[str]:
    """A newer version of a compilation would show most rulings twice."""

    def texts(layer: Layer) -> set[str]:
        return {" ".join(plain_text(entry.blocks).split()) for entry in layer.entries}

    own = texts(new)
    for other in (each for each in others if each.source.name != new.source.name):
        name, held = other.source.name, texts(other)
        if 2 * len(held & own) > len(held) and not other.source.is_notebook:
            yield Advice(
                f"It repeats {len(held & own):,} of the items of {name}, and both show.",
                [Run("keep only this newer version", ("remove", name))],
            )
