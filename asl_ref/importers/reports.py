"""The report of an import, and the part of it that says what was found in the files."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Literal

from asl_ref.citations.ids import full_id
from asl_ref.importers.results import Doubt, ParsedSource
from asl_ref.library.layers import Layer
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
    # The entries made, in the file's order, and how many of them are of doubt kind.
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
    # How many entries of doubt origin ("bundled", or a source's name) it hides.
    hides: dict[str, int] = field(default_factory=dict)
    # How many of its own entries doubt other source hides.
    hidden_by: dict[str, int] = field(default_factory=dict)
    changes: Changes | None = None
    # How many rules, or rulings, doubt chapter has.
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
    # The entries that may not read as the book does, doubt with its page and the reason.
    doubts: tuple[Doubt, ...] = ()
    # The checks that could be made, and why doubt of the others could not.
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


def with_findings(report: ImportReport, layer: Layer, parsed: ParsedSource) -> ImportReport:
    """A report that also says what looked wrong in the files."""
    book = layer.source.book
    ids = {entry.id: library_id(layer.source, entry) for entry in layer.entries}
    dead = [
        (ids.get(citing, citing), full_id(book, cited)) for citing, cited in parsed.dead_citations
    ]
    return replace(
        report,
        chapters=parsed.chapters,
        missing=tuple(full_id(book, rule) for rule in parsed.missing),
        duplicates=tuple(full_id(book, rule) for rule in parsed.duplicates),
        empty_pages=parsed.empty_pages,
        dead_citations=tuple(dead),
        skipped_lines=parsed.skipped_lines,
        skipped_at=parsed.skipped_at,
        figures=len(parsed.pictures),
        doubts=tuple(replace(doubt, id=ids.get(doubt.id, doubt.id)) for doubt in parsed.doubts),
        checks_made=parsed.checks_made,
        checks_not_made=parsed.checks_not_made,
        words=parsed.words,
    )
