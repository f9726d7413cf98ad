"""Import files: read them all, and then make them sources in one commit."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, get_args

from asl_ref.api.checking import check_tables
from asl_ref.api.exporting import restore
from asl_ref.api.rulings import read_rulings, recognized_kind
from asl_ref.citations.ids import DEFAULT_BOOK, full_id, slug
from asl_ref.citations.outline import Outline
from asl_ref.errors import AslRefError, either, listed
from asl_ref.importers import reports
from asl_ref.importers.inputs import STANDARD_INPUT, InputFile, read_input
from asl_ref.importers.reports import Changes, ImportReport, Status
from asl_ref.importers.results import ParsedSource
from asl_ref.importers.rulebook import read_source
from asl_ref.importers.titles import check_titles
from asl_ref.library.addresses import item_id
from asl_ref.library.archive import is_archive, read_archive
from asl_ref.library.books import checked_name
from asl_ref.library.cache import Progress
from asl_ref.library.compiler import Bundle, book_of
from asl_ref.library.draft import NOTES, Draft, new_source
from asl_ref.library.entries import BUNDLED, Entry, plain_text, write_entries
from asl_ref.library.layers import Layer, printings
from asl_ref.library.manifest import Origin, Source, SourceKind, sha256
from asl_ref.library.snapshot import Snapshot


@dataclass(frozen=True)
class Options:
    """How files are to be read. With no `kind`, their content tells."""

    book: str = DEFAULT_BOOK
    name: str | None = None
    chapter: str | None = None
    kind: SourceKind | None = None
    override: bool = False
    force: bool = False

    def checked(self) -> "Options":
        """These options with their names in lower case."""
        name = None if self.name is None else checked_name(self.name, "source")
        if name in (BUNDLED, NOTES):
            owner = "the summaries" if name == BUNDLED else "the notes that you type"
            raise AslRefError(f"The name {name} is kept for {owner}. Give another --name.")
        if self.kind not in (None, *get_args(SourceKind)):
            raise AslRefError(
                f"There is no kind {self.kind!r}. Use {either(get_args(SourceKind))}."
            )
        return replace(self, book=checked_name(self.book, "book"), name=name)


class Incoming(NamedTuple):
    """A source that has been read. Its name is empty unless the user gave one."""

    source: Source
    reading: ParsedSource


class Export(NamedTuple):
    """An export that has been read."""

    layers: list[Layer]


def guides(snapshot: Snapshot, book: str) -> tuple[Bundle, Outline | None]:
    """The corpus, and the outline that a book now has, if the library has the book."""
    return snapshot.bundle(), snapshot.outline(book) if book in snapshot.books else None


def read_files(
    paths: Sequence[str | os.PathLike[str]],
    options: Options,
    bundle: Bundle,
    outline: Outline | None,
    progress: Progress,
) -> list[Incoming | Export]:
    """Read every file, and change nothing. With a name the files are one source, else one each."""
    if not paths:
        raise AslRefError("Name a file to import.")
    groups = [paths] if options.name else [[path] for path in paths]
    return [_read([*map(read_input, each)], options, bundle, outline, progress) for each in groups]


def _read(
    inputs: Sequence[InputFile],
    options: Options,
    bundle: Bundle,
    known: Outline | None,
    progress: Progress,
) -> Incoming | Export:
    if export := next((each for each in inputs if is_archive(each.data)), None):
        if options != Options():
            raise AslRefError(
                f"{export.name} is an export, which names its own sources and books. Import it "
                "without those options."
            )
        return Export(read_archive(export.data, export.name))
    book, bundled = book_of(options.book, bundle, ()), bundle.entries.get(options.book, ())
    outline = known or book.outline(())
    chapter = outline.checked_chapter(options.chapter)
    kind = options.kind or recognized_kind(inputs, outline, chapter, progress)
    if kind == "rules":
        reading = read_source(inputs, book, bundled, chapter, progress)
        if not options.force:
            check_titles(inputs, reading.entries, bundled, book.name)
    elif known:
        reading = read_rulings(inputs, kind, outline, chapter, progress)
    else:
        raise AslRefError(
            f"{inputs[0].name} holds rulings, and there is no book {book.name} to attach them to. "
            "Import its rules first. If this file is its rules, add --kind rules."
        )
    origins = [Origin(each.path, sha256(each.data)) for each in inputs]
    source = replace(
        new_source(options.name or "", book.name, kind, origins),
        sha256=sha256(write_entries(reading.entries)),
        scheme=reading.scheme,
        edition=reading.edition or None,
        chapter=chapter,
        override=options.override and kind == "rules",
    )
    return Incoming(source, reading)


def add(draft: Draft, bundle: Bundle, read: Incoming | Export) -> list[ImportReport]:
    """Put what was read into a draft, and report on each of its sources."""
    if isinstance(read, Export):
        return restore(draft, read.layers)
    source, entries = read.source, read.reading.entries
    source = replace(source, name=source.name or _name(draft, source, entries))
    bundled = bundle.entries.get(source.book, ())
    before = draft.layers(source.book, source.kind)
    status = _put(draft, source, entries)
    if read.reading.places:
        check_tables(source, read.reading.places, bundle.entries, draft)
    new, layers = Layer(source, entries), draft.layers(source.book, source.kind)
    report = reports.with_findings(reports.plain_report(new, status), new, read.reading)
    warnings = read.reading.warnings
    if source.kind != "rules":
        return [replace(report, warnings=(*_repeats(new, before), *warnings))]
    earlier = None if status == "unchanged" else _predecessor(new, bundled, before, layers)
    changes = reports.changes(earlier, new) if earlier else None
    report = replace(
        report,
        warnings=(*(_affected_notes(draft, source.book, changes) if changes else ()), *warnings),
        printing=source.name in printings(bundled, layers),
        hides=reports.hides(source.name, bundled, layers),
        hidden_by=reports.hidden_by(new, bundled, layers),
        changes=changes,
    )
    return [report]


def _name(draft: Draft, new: Source, entries: Sequence[Entry]) -> str:
    """A name from the file's. It is that of an earlier source only if this is that source again."""
    path = new.origins[0].path
    stem = slug(Path(path).stem) or "paste"
    for old in (each for each in draft.sources if each.book == new.book and each.origins):
        same_file = path != STANDARD_INPUT and [each.path for each in old.origins] == [path]
        if same_file and (old.origins == new.origins or _is_edit(draft.entries(old), entries)):
            return old.name
        if old.sha256 == new.sha256 and (same_file or old.name.startswith(stem[:40])):
            return old.name
    return draft.free_name(stem)


def _is_edit(old: Sequence[Entry] | None, new: Sequence[Entry]) -> bool:
    """A file that now holds other rules was reused for a new paste, and replaces nothing."""

    def subjects(entries: Sequence[Entry]) -> set[object]:
        return {each.cites if each.id.isdigit() and each.cites else each.id for each in entries}

    return old is None or 2 * len(subjects(old) & subjects(new)) >= len(subjects(old))


def _put(draft: Draft, source: Source, entries: Sequence[Entry]) -> Status:
    old = draft.get(source.name)
    if old and old.is_notebook:
        raise AslRefError(f"The source {old.name} holds notes that you typed. Give another --name.")
    if old and old.identity == source.identity and draft.entries(old) is not None:
        # The file may have moved, and `show --open` must find it.
        moved = (
            old
            if source.origins[0].path == STANDARD_INPUT
            else replace(old, origins=source.origins)
        )
        draft.sources[draft.sources.index(old)] = moved
        return "unchanged"
    draft.put(source, entries)
    return "updated" if old else "new"


def _predecessor(
    new: Layer, bundled: Sequence[Entry], before: Sequence[Layer], after: Sequence[Layer]
) -> Layer | None:
    """The printing that a new one follows, or else the source whose name it takes."""
    by_name = {layer.source.name: layer for layer in before}
    is_printing = new.source.name in printings(bundled, after)
    names = [*(printings(bundled, before)[-1:] if is_printing else ()), new.source.name]
    return by_name.get(names[0])


def _affected_notes(draft: Draft, book: str, changes: Changes) -> Iterator[str]:
    for what, ids in (("changed", set(changes.changed)), ("no longer has", set(changes.removed))):
        notes = [
            f"{item_id(source.name, entry.id)} on {rule}"
            for source, entries in draft.layers(book, "notes")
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
            yield (
                f"It repeats {len(held & own):,} of the items of {name}, and both show. If it is a "
                f"newer version of that, run: asl-ref remove {name}"
            )
