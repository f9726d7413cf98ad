"""Add, list and remove the user's sources."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import count
from pathlib import Path

from asl_ref.api.inputs import STANDARD_INPUT, read_input
from asl_ref.api.reading import Reading, read_source
from asl_ref.citations.ids import full_id, slug
from asl_ref.errors import AslRefError, NotFoundError
from asl_ref.library.books import MAX_NAME, checked_name
from asl_ref.library.compiler import Bundle, book_of, load_layers
from asl_ref.library.entries import BUNDLED, write_entries
from asl_ref.library.layers import Layer, printings, showing
from asl_ref.library.manifest import Origin, Source, sha256
from asl_ref.library.storage import Store


@dataclass(frozen=True)
class ImportReport:
    """What importing one source did, or would do."""

    source: str
    book: str
    # The entries made, in the file's order.
    ids: tuple[str, ...]
    warnings: tuple[str, ...]
    # "new", "updated" if it takes the place of a source of its name, or "unchanged".
    status: str
    # How many entries of each origin ("bundled", or a source's name) it hides.
    hides: dict[str, int]
    # How many of its own entries each other source hides.
    hidden_by: dict[str, int]
    # The lines above the first rule.
    skipped_lines: int


@dataclass(frozen=True)
class SourceInfo:
    """A source, and how much of it shows."""

    name: str
    book: str
    # "printing", "excerpt" or "damaged".
    role: str
    entries: int
    showing: int
    override: bool
    imported: str
    paths: tuple[str, ...]


def import_files(
    store: Store,
    bundle: Bundle,
    paths: Sequence[str | os.PathLike[str]],
    *,
    book: str,
    name: str | None,
    chapter: str | None,
    override: bool,
    dry_run: bool,
) -> list[ImportReport]:
    """Import all of the files or none. With a name they are one source, else one each."""
    book = checked_name(book, "book")
    if name is not None and (name := checked_name(name, "source")) == BUNDLED:
        raise AslRefError(f"The name {BUNDLED} is taken by the summaries. Give another --name.")
    settings, bundled = book_of(book, bundle, ()), bundle.entries.get(book, ())
    chapter = settings.outline(bundled).checked_chapter(chapter)
    groups = [paths] if name else [[path] for path in paths]
    readings = [
        read_source([*map(read_input, each)], settings, bundled, chapter) for each in groups
    ]

    def add_all() -> tuple[list[Source], dict[str, bytes], list[ImportReport]]:
        sources, files, reports = store.sources(), {}, []
        layers, _ = load_layers(store, sources)
        for reading in readings:
            data = write_entries(reading.entries)
            origins = tuple(Origin(each.path, sha256(each.data)) for each in reading.inputs)
            today, size = date.today().isoformat(), len(reading.entries)
            source = Source(
                name or "", book, "rules", origins, sha256(data), size, today, reading.scheme
            )
            source = replace(source, chapter=chapter, override=override)
            source = replace(source, name=name or _free_name(source, reading, sources, layers))
            report, changed = _add(Layer(source, reading.entries), reading, bundle, sources, layers)
            if changed != layers:
                files[source.file_name], layers = data, changed
                sources = [each for each in sources if each.name != source.name] + [source]
            reports.append(report)
        return sources, files, reports

    if dry_run:
        return add_all()[2]
    with store.locked():
        sources, files, reports = add_all()
        if files:
            store.commit(sources, files)
    return reports


def _free_name(new: Source, reading: Reading, sources: list[Source], layers: list[Layer]) -> str:
    """A name from the file's. It is that of an earlier source only if this is that source again."""
    path = new.origins[0].path
    stem = "paste" if path == STANDARD_INPUT else slug(Path(path).stem)[: MAX_NAME - 6].strip("-")
    ids = {entry.id for entry in reading.entries}
    held = {source.name: {entry.id for entry in entries} for source, entries in layers}
    for old in sources:
        same_file = path != STANDARD_INPUT and [each.path for each in old.origins] == [path]
        # A file that now holds other rules was reused for a new paste, and replaces nothing.
        edited = same_file and (
            old.name not in held or 2 * len(held[old.name] & ids) >= len(held[old.name])
        )
        repeated = old.sha256 == new.sha256 and (same_file or old.name.startswith(stem or "paste"))
        if old.book == new.book and (edited or repeated):
            return old.name
    taken = {BUNDLED, *(source.name for source in sources)}
    names = (f"{stem or 'paste'}{f'-{n}' if n > 1 else ''}" for n in count(1))
    return next(each for each in names if each not in taken)


def _add(
    new: Layer, reading: Reading, bundle: Bundle, sources: list[Source], layers: list[Layer]
) -> tuple[ImportReport, list[Layer]]:
    """The report of one source, and the layers with it."""
    name, book = new.source.name, new.source.book
    old = next((layer for layer in layers if layer.source.name == name), None)
    others = [layer for layer in layers if layer is not old]
    status = "updated" if any(source.name == name for source in sources) else "new"
    if old and _identity(old.source) == _identity(new.source):
        status = "unchanged"
    else:
        layers = [*others, new]
    warnings = list(reading.warnings)
    ids = dict.fromkeys(entry.id for entry in new.entries)
    if gone := [entry.id for entry in (old.entries if old else ()) if entry.id not in ids]:
        listed = ", ".join(gone[:10]) + (", …" if len(gone) > 10 else "")
        warnings.append(f"The earlier {name} also held {listed}; this one does not.")
    before, after = _origins(bundle, book, others), _origins(bundle, book, layers)
    hides = Counter(origin for local, origin in before.items() if after.get(local) != origin)
    hidden_by = Counter(after.get(local, "a later printing") for local in ids)
    del hidden_by[name]
    full = tuple(full_id(book, local) for local in ids)
    counts = dict(hides), dict(hidden_by), reading.skipped_lines
    return ImportReport(name, book, full, tuple(warnings), status, *counts), layers


def _identity(source: Source) -> tuple[str, str, bool]:
    return source.book, source.sha256, source.override


def _origins(bundle: Bundle, book: str, layers: Sequence[Layer]) -> dict[str, str]:
    """The origin of the text that shows for each id of a book."""
    bundled = bundle.entries.get(book, ())
    shown = showing(bundled, [layer for layer in layers if layer.source.book == book])
    return {entry.id: BUNDLED for entry in bundled} | {
        key: name for key, (name, _) in shown.items()
    }


def list_sources(store: Store, bundle: Bundle) -> list[SourceInfo]:
    """The sources, oldest first."""
    sources = store.sources()
    layers, _ = load_layers(store, sources)
    roles = {source.name: "excerpt" for source, _ in layers}
    shown: Counter[str] = Counter()
    for book in {source.book for source in sources}:
        own = [layer for layer in layers if layer.source.book == book]
        roles |= dict.fromkeys(printings(bundle.entries.get(book, ()), own), "printing")
        shown.update(_origins(bundle, book, own).values())
    return [
        SourceInfo(
            name=source.name,
            book=source.book,
            role=roles.get(source.name, "damaged"),
            entries=source.entries,
            showing=shown[source.name],
            override=source.override,
            imported=source.imported,
            paths=tuple(origin.path for origin in source.origins),
        )
        for source in sources
    ]


def find_source(store: Store, name: str) -> Source:
    """The source of a name, in any letter case."""
    sources = {source.name: source for source in store.sources()}
    if name.lower() not in sources:
        known = f"Your sources are: {', '.join(sources)}." if sources else "You have imported none."
        raise NotFoundError(f"There is no source {name!r}. {known}", list(sources))
    return sources[name.lower()]


def remove_source(store: Store, name: str) -> None:
    """Forget a source, which brings back what it hid."""
    find_source(store, name)
    with store.locked():
        store.commit([each for each in store.sources() if each.name != name.lower()], {})
