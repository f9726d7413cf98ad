"""Make the manifest again when it is lost, from its spare copy or from the sources' own files."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from asl_ref.citations.ids import DEFAULT_BOOK, RuleId, detect_scheme
from asl_ref.library.entries import Entry, Figure, read_entries
from asl_ref.library.layers import Layer
from asl_ref.library.manifest import Origin, Source, SourceKind, read_manifest, sha256
from asl_ref.library.storage import DamagedManifestError, Store
from asl_ref.library.transaction import NOTES, Transaction

_FILE_NAME = re.compile(r"([a-z0-9][a-z0-9-]*)_([0-9a-f]{16})\.jsonl")
_KINDS: dict[str, SourceKind] = {"qa": "qa", "errata": "errata", "note": "notes"}
_NOTEBOOK = re.compile(rf"{NOTES}(?:-\d+|-(?P<book>.+))?")


def recover(store: Store) -> list[str]:
    """Mend the manifest if it needs it, and say in sentences what had to be guessed or left."""
    with suppress(DamagedManifestError):
        store.sources()
        return []
    with store.locked(recovering=True):
        with suppress(DamagedManifestError):
            store.sources()
            return []
        warnings: list[str] = []
        try:
            sources = read_manifest(store.spare.read_bytes(), store.folder)
        except (OSError, ValueError):
            sources, warnings = _from_files(store)
        if store.manifest.is_file():
            store.set_aside(store.manifest)
        store.write_manifests(sources)
        return warnings


def _from_files(store: Store) -> tuple[list[Source], list[str]]:
    layers, warnings = [], []
    for path in sorted(store.files.glob("*.jsonl"), key=lambda file: file.stat().st_mtime_ns):
        try:
            layers.append(_layer(path))
        except (ValueError, LookupError, TypeError, AttributeError):
            warnings.append(f"{path} is damaged, and is left where it is.")
    transaction = Transaction(store, [])
    # Of two files with one name, the newer is the one that showed.
    for source, entries in {layer.source.name: layer for layer in layers}.values():
        book = _book(source, entries, layers)
        transaction.sources.append(replace(source, book=book))
        if book != DEFAULT_BOOK and not source.is_notebook:
            warnings.append(f"The name of the book of {source.name} was lost. It is now {book}.")
    warnings.append("The sources no longer know their files. Import a PDF again to open its pages.")
    return sorted(transaction.sources, key=lambda source: source.imported), warnings


def _layer(path: Path) -> Layer:
    named, data = _FILE_NAME.fullmatch(path.name), path.read_bytes()
    if not named or not sha256(data).startswith(named[2]):
        raise ValueError("it is not what was stored")
    entries = read_entries(data)
    kind = _KINDS.get(entries[0].kind, "rules")
    is_typed = kind == "notes" and _NOTEBOOK.fullmatch(named[1])
    files = 0 if is_typed else 1 + max(entry.file for entry in entries)
    figures = [block for entry in entries for block in entry.blocks if isinstance(block, Figure)]
    source = Source(
        name=named[1],
        book=DEFAULT_BOOK,
        kind=kind,
        origins=(Origin(path.name, sha256(data)),) * files,
        sha256=sha256(data),
        entries=len(entries),
        imported=datetime.fromtimestamp(path.stat().st_mtime, UTC).isoformat()[:19] + "Z",
        scheme=detect_scheme(filter(None, map(RuleId.parse, _rule_ids(kind, entries)))),
        pictures=tuple(sorted({figure.picture for figure in figures})),
    )
    return Layer(source, entries)


def _rule_ids(kind: SourceKind, entries: Sequence[Entry]) -> set[str]:
    """The ids that a source holds, or that its items stand beside."""
    if kind == "rules":
        return {entry.id for entry in entries}
    return {cited for entry in entries for cited in entry.cites}


def _book(source: Source, entries: Sequence[Entry], others: Sequence[Layer]) -> str:
    """Ids with a chapter's letter are of the default book. Other rules make a book of their own."""
    ids = _rule_ids(source.kind, entries)
    is_lettered = any(rule and rule.chapter for rule in map(RuleId.parse, ids))
    if is_lettered or (source.is_notebook and source.name == NOTES):
        return DEFAULT_BOOK
    if source.kind == "rules":
        return source.name
    books = [layer for layer in others if layer.source.kind == "rules"]
    shared = {layer.source.name: len(ids & _rule_ids("rules", layer.entries)) for layer in books}
    if any(shared.values()):
        return max(shared, key=shared.__getitem__)
    return source.name.removeprefix(f"{NOTES}-")
