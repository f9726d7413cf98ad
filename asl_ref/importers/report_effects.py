"""Add to a report what a new source does to the library: what it hides, changes and repeats."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from asl_ref.citations.ids import full_id, slug
from asl_ref.errors import Advice, Run, listed
from asl_ref.importers.reports import Changes, ImportReport
from asl_ref.library.addresses import item_id
from asl_ref.library.entries import ATTACHED_KINDS, BUNDLED, Entry, plain_text
from asl_ref.library.layers import Layer, in_force, printings, showing
from asl_ref.library.manifest import library_id
from asl_ref.library.transaction import Transaction

_PLAIN_PUNCTUATION = str.maketrans("“”‘’–—−", "\"\"''---")


def with_effects(
    transaction: Transaction,
    new: Layer,
    before: Sequence[Layer],
    bundled: Sequence[Entry],
    report: ImportReport,
) -> ImportReport:
    """The report of a source that the transaction now holds, with its effects added.

    `before` are the earlier sources of its book and kind. A paste of two rules that have bundled
    summaries gets `hides={"bundled": 2}`, and a new printing gets its `changes`.
    """
    source = new.source
    if source.kind != "rules":
        return replace(report, warnings=(*_repeat_warnings(new, before), *report.warnings))
    after = transaction.layers(source.book, source.kind)
    is_printing = source.name in printings(bundled, after)
    earlier = _earlier_version(new, bundled, before, is_printing=is_printing)
    if earlier and report.status != "unchanged":
        changes = _changes(earlier, new)
        warnings = _note_warnings(transaction, source.book, changes)
        report = replace(report, changes=changes, warnings=(*warnings, *report.warnings))
    return replace(
        report,
        printing=is_printing,
        hides=_hides(new, bundled, after),
        hidden_by=_hidden_by(new, bundled, after),
    )


def _earlier_version(
    new: Layer, bundled: Sequence[Entry], before: Sequence[Layer], *, is_printing: bool
) -> Layer | None:
    """The printing that a new one follows, or else the source whose name it takes."""
    earlier_printings = printings(bundled, before) if is_printing else []
    name = earlier_printings[-1] if earlier_printings else new.source.name
    return next((layer for layer in before if layer.source.name == name), None)


def _origins(bundled: Sequence[Entry], layers: Sequence[Layer]) -> dict[str, str]:
    """For each id of a book, the origin of the text that shows."""
    imported = {entry_id: name for entry_id, (name, _) in showing(bundled, layers).items()}
    return {entry.id: BUNDLED for entry in bundled} | imported


def _hides(new: Layer, bundled: Sequence[Entry], layers: Sequence[Layer]) -> dict[str, int]:
    """How many entries of each origin would show but for the new source."""
    others = [layer for layer in layers if layer.source.name != new.source.name]
    with_it, without_it = _origins(bundled, layers), _origins(bundled, others)
    hidden = [origin for entry_id, origin in without_it.items() if with_it.get(entry_id) != origin]
    return dict(Counter(hidden))


def _hidden_by(new: Layer, bundled: Sequence[Entry], layers: Sequence[Layer]) -> dict[str, int]:
    """How many of the new source's entries each other source hides."""
    name = new.source.name
    if name not in [layer.source.name for layer in in_force(bundled, layers)]:
        return {printings(bundled, layers)[-1]: len(new.entries)}
    origins = _origins(bundled, layers)
    shown_from = [origins[entry_id] for entry_id in showing(bundled, [new])]
    return dict(Counter(origin for origin in shown_from if origin != name))


class _ComparableEntry(NamedTuple):
    """What an entry says, without the spaces, case of title and quotes that printings vary in."""

    title: str
    text: str
    optional: bool


def _comparable_entries(layer: Layer) -> dict[str, _ComparableEntry]:
    entries = {}
    for entry in layer.entries:
        if entry.kind not in ATTACHED_KINDS:
            text = "".join(plain_text(entry.blocks).split()).translate(_PLAIN_PUNCTUATION)
            comparable = _ComparableEntry(slug(entry.title), text, entry.optional)
            entries[library_id(layer.source, entry)] = comparable
    return entries


def _changes(old: Layer, new: Layer) -> Changes:
    """The rules, examples and steps that differ in their words, however the lines were set."""
    before, after = _comparable_entries(old), _comparable_entries(new)
    return Changes(
        old.source.name,
        added=tuple(rule for rule in after if rule not in before),
        changed=tuple(rule for rule in after if rule in before and before[rule] != after[rule]),
        removed=tuple(rule for rule in before if rule not in after),
    )


def _note_warnings(transaction: Transaction, book: str, changes: Changes) -> Iterator[str]:
    """The user's notes may be out of date where their rules changed."""
    notes_on_rules = []
    for source, entries in transaction.layers(book, "notes"):
        for entry in entries:
            note = item_id(source.name, entry.id)
            notes_on_rules += [(note, full_id(book, rule)) for rule in entry.cites]
    for verb, rules in (("changed", set(changes.changed)), ("no longer has", set(changes.removed))):
        notes = [f"{note} on {rule}" for note, rule in notes_on_rules if rule in rules]
        if notes:
            yield f"These notes are kept, but are on rules that this text {verb}: {listed(notes)}."


def _repeat_warnings(new: Layer, others: Sequence[Layer]) -> Iterator[str]:
    """A newer version of a compilation would show most rulings twice."""
    new_texts = _texts(new)
    for other in others:
        name = other.source.name
        if name == new.source.name or other.source.is_notebook:
            continue
        old_texts = _texts(other)
        repeated = len(old_texts & new_texts)
        if 2 * repeated > len(old_texts):
            yield Advice(
                f"It repeats {repeated:,} of the items of {name}, and both show.",
                [Run("keep only this newer version", ("remove", name))],
            )


def _texts(layer: Layer) -> set[str]:
    return {" ".join(plain_text(entry.blocks).split()) for entry in layer.entries}
