"""What an import found in its files, and what it does to the library."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from asl_ref.citations.ids import full_id, slug
from asl_ref.importers.results import Doubt, ParsedSource
from asl_ref.library.entries import ATTACHED_KINDS, BUNDLED, Entry, plain_text
from asl_ref.library.layers import Layer, in_force, printings, showing
from asl_ref.library.manifest import SourceKind, library_id

Status = Literal["new", "updated", "unchanged"]


@dataclass(frozen=True)
class Changes:
    """How a source differs from the earlier printing, or from its own earlier import."""

    since: str
    added: tuple[str, ...]
    changed: tuple[str, ...]
    removed: tuple[str, ...]


@dataclass(frozen=True)
class ImportReport:
    """What importing one source did, or would do."""

    source: str
    book: str
    kind: SourceKind
    # "updated" if it takes the place of a source of its name.
    status: Status
    # The entries made, in the file's order, and how many of them are of each kind.
    ids: tuple[str, ...]
    counts: dict[str, int]
    # A sentence for all that looks wrong, the findings below among them.
    warnings: tuple[str, ...] = ()
    # Whether it came from an export.
    restored: bool = False
    # Whether it holds half or more of its book's known rules.
    printing: bool = False
    edition: str | None = None
    # How many of its items are marked obsolete.
    obsolete: int = 0
    # How many entries of each origin ("bundled", or a source's name) it hides.
    hides: dict[str, int] = field(default_factory=dict)
    # How many of its own entries each other source hides.
    hidden_by: dict[str, int] = field(default_factory=dict)
    changes: Changes | None = None
    # How many rules, or rulings, each chapter has.
    chapters: dict[str, int] = field(default_factory=dict)
    # Rules that the outline expects and the file lacks, and those that the file has twice.
    missing: tuple[str, ...] = ()
    duplicates: tuple[str, ...] = ()
    empty_pages: tuple[int, ...] = ()
    # Each citing entry, with the id that leads nowhere.
    dead_citations: tuple[tuple[str, str], ...] = ()
    # The lines that belong to no entry, such as those above the first.
    skipped_lines: int = 0
    # Where they are, such as "page 1, 6".
    skipped_at: str = ""
    figures: int = 0
    # The entries that may not read as the book does, each with its page and the reason.
    doubts: tuple[Doubt, ...] = ()
    # The checks that could be made, and why each of the others could not.
    checks_made: tuple[str, ...] = ()
    checks_not_made: dict[str, str] = field(default_factory=dict)
    # How many of the files' words were "kept", "furniture", "struck" or "left out".
    words: dict[str, int] = field(default_factory=dict)


def plain_report(layer: Layer, status: Status) -> ImportReport:
    """What a source holds."""
    source, entries = layer
    return ImportReport(
        source.name,
        source.book,
        source.kind,
        status,
        ids=tuple(library_id(source, entry) for entry in entries),
        counts=dict(Counter(entry.kind for entry in entries)),
        edition=source.edition,
        obsolete=sum(entry.obsolete for entry in entries),
    )


def with_findings(report: ImportReport, layer: Layer, reading: ParsedSource) -> ImportReport:
    """A report that also says what looked wrong in the files."""
    book = layer.source.book
    ids = {entry.id: library_id(layer.source, entry) for entry in layer.entries}
    dead = [(ids.get(by, by), full_id(book, cited)) for by, cited in reading.dead_citations]
    return replace(
        report,
        chapters=reading.chapters,
        missing=tuple(full_id(book, local) for local in reading.missing),
        duplicates=tuple(full_id(book, local) for local in reading.duplicates),
        empty_pages=reading.empty_pages,
        dead_citations=tuple(dead),
        skipped_lines=reading.skipped_lines,
        skipped_at=reading.skipped_at,
        figures=len(reading.pictures),
        doubts=tuple(replace(each, id=ids.get(each.id, each.id)) for each in reading.doubts),
        checks_made=reading.checks_made,
        checks_not_made=reading.checks_not_made,
        words=reading.words,
    )


def origins(bundled: Sequence[Entry], layers: Sequence[Layer]) -> dict[str, str]:
    """The origin of the text that shows for each id of a book."""
    imported = {local: name for local, (name, _) in showing(bundled, layers).items()}
    return {entry.id: BUNDLED for entry in bundled} | imported


def hides(name: str, bundled: Sequence[Entry], layers: Sequence[Layer]) -> dict[str, int]:
    """How many entries of each origin would show but for the source of that name."""
    others = [layer for layer in layers if layer.source.name != name]
    without, now = origins(bundled, others), origins(bundled, layers)
    return dict(Counter(origin for local, origin in without.items() if now.get(local) != origin))


def hidden_by(layer: Layer, bundled: Sequence[Entry], layers: Sequence[Layer]) -> dict[str, int]:
    """How many of a source's entries each other source hides."""
    name = layer.source.name
    if name not in [source.name for source, _ in in_force(bundled, layers)]:
        return {printings(bundled, layers)[-1]: len(layer.entries)}
    now, alone = origins(bundled, layers), showing(bundled, [layer])
    return dict(Counter(now[local] for local in alone if now[local] != name))


def changes(old: Layer, new: Layer) -> Changes:
    """The rules, examples and steps that differ in their words, however the lines were set."""
    before, after = _wordings(old), _wordings(new)
    return Changes(
        old.source.name,
        added=tuple(each for each in after if each not in before),
        changed=tuple(each for each, words in after.items() if before.get(each, words) != words),
        removed=tuple(each for each in before if each not in after),
    )


_TYPOGRAPHY = str.maketrans("“”‘’–—−", "\"\"''---")


def _wordings(layer: Layer) -> dict[str, tuple[str, str, bool]]:
    def wording(entry: Entry) -> tuple[str, str, bool]:
        text = "".join(plain_text(entry.blocks).split()).translate(_TYPOGRAPHY)
        return slug(entry.title), text, entry.optional

    own = (entry for entry in layer.entries if entry.kind not in ATTACHED_KINDS)
    return {library_id(layer.source, entry): wording(entry) for entry in own}
