"""An entry as every view shows it: both layers merged, with its place in the graph."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from asl_ref.library.entries import (
    ATTACHED_KINDS,
    BUNDLED,
    Block,
    Figure,
    Paragraph,
    Table,
    block_from_json,
    block_to_json,
    plain_text,
)
from asl_ref.library.links import Link

# A key point that starts so is an exception to its rule.
EXCEPTION = "Except:"


class Term(NamedTuple):
    """A term that a rule defines, and the other entries that use it."""

    name: str
    # The name, and what it is short for or its form in capitals.
    spellings: tuple[str, ...]
    used_in: tuple[str, ...]


@dataclass(frozen=True)
class LinkedEntry:
    """One entry of the library. Every id in it is a full id, such as `A11.19` or `caos:1.3`.

    An attached item (an erratum, Q&A, note, footnote or index entry) has an id such as
    `perry-sez/412`. It `cites` its rules, `rule` is the first of them, and `parent` is the entry
    that it stands beside. It is in no entry's `sub_rules` or `cited_by`.
    """

    id: str
    book: str
    kind: str
    # The numbered rule that it belongs to: D7.22 for D7.22 EX.
    rule: str | None
    chapter: str | None
    # An untitled entry has its parent's title.
    title: str
    untitled: bool
    # The title, with enough context to tell it from its namesakes: "Buildings › TEM".
    label: str
    # The titles above it, from the chapter down.
    breadcrumb: tuple[str, ...]
    blocks: tuple[Block, ...]
    # "bundled", or the name of the source that the text comes from.
    origin: str
    edition: str | None
    # The bundled paragraphs, without tables, even where an import's text has taken their place.
    summary: str
    page: str | None
    pdf_page: int | None
    optional: bool
    parent: str | None
    sub_rules: tuple[str, ...]
    cites: tuple[str, ...]
    cited_by: tuple[str, ...]
    # The errata, Q&A, notes and other items that stand beside it, errata first.
    attached: tuple[str, ...] = ()
    # A ruling that its own compilation has withdrawn.
    obsolete: bool = False
    # Key points, and the topics that the rule also covers. Neither is part of `text` or `summary`.
    points: tuple[str, ...] = ()
    also: tuple[str, ...] = ()
    # Who wrote those: "bundled" if they are model-written, or else the name of a source.
    points_origin: str = BUNDLED
    # The links that start here, and those that end here. They add nothing to `cites` or `cited_by`.
    links: tuple[Link, ...] = ()
    backlinks: tuple[Link, ...] = ()
    # The rules that make an exception to it or add to it, each once, the basic ones first.
    changed_by: tuple[Link, ...] = ()
    terms: tuple[Term, ...] = ()
    # The first words of an untitled entry.
    opening: str = ""
    # Why the import may have misread it, in sentences for the reader.
    doubts: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        """The plain body, without the heading."""
        return plain_text(self.blocks)

    @property
    def is_summary(self) -> bool:
        """Whether `text` is a model-written summary, which may leave out exceptions."""
        added = len(self.added_tables) + len(self.figures)
        return self.origin == BUNDLED and len(self.blocks) > added

    @property
    def is_attached(self) -> bool:
        """Whether this is an item that stands beside rules, and no part of a book's outline."""
        return self.kind in ATTACHED_KINDS

    @property
    def added_tables(self) -> tuple[Table, ...]:
        """The tables that come from another of the user's sources than the text does."""
        tables = (block for block in self.blocks if isinstance(block, Table))
        return tuple(table for table in tables if table.source not in (None, self.origin))

    @property
    def figures(self) -> tuple[Figure, ...]:
        """Its pictures, in reading order."""
        return tuple(block for block in self.blocks if isinstance(block, Figure))

    @property
    def has_folded_points(self) -> bool:
        """Whether its key points give way to an imported text, which says the same and more."""
        return self.origin not in (BUNDLED, self.points_origin)

    @property
    def points_place(self) -> int:
        """How many blocks stand before the key points: a summary's opening paragraphs, or all."""
        if not self.has_folded_points:
            for number, block in enumerate(self.blocks):
                if not isinstance(block, Paragraph):
                    return number
        return len(self.blocks)

    @property
    def doubt(self) -> str:
        """What the reader is told of a text that the import may have misread, or nothing."""
        if not self.doubts:
            return ""
        place = ""
        if self.page:
            place = f", page {self.page}"
        elif self.pdf_page:
            place = f", PDF page {self.pdf_page}"
        return f"Check this against your book{place}: {' '.join(self.doubts)}"

    @property
    def distinct_label(self) -> str:
        """The label, with an untitled rule's first words: "Pillboxes: Units inside go under…"."""
        return ": ".join(filter(None, [self.label, self.opening]))

    @property
    def used_in(self) -> tuple[str, ...]:
        """The other entries that use any of the terms that it defines."""
        return tuple(dict.fromkeys(user for term in self.terms for user in term.used_in))


def is_exception(point: str) -> bool:
    """Whether a key point is an exception to its rule, as is "Except: heroes never Cower."."""
    return point.startswith(EXCEPTION)


def breadcrumb_under(entry: LinkedEntry | None) -> tuple[str, ...]:
    """The breadcrumb of what stands under an entry, or beside it."""
    if not entry:
        return ()
    return entry.breadcrumb if entry.untitled else (*entry.breadcrumb, entry.title)


def linked_to_json(entry: LinkedEntry) -> dict[str, Any]:
    """The entry as the cache keeps it."""
    return {**vars(entry), "blocks": list(map(block_to_json, entry.blocks))}


def linked_from_json(data: dict[str, Any]) -> LinkedEntry:
    """The inverse of `linked_to_json`."""
    data["blocks"] = list(map(block_from_json, data["blocks"]))
    for name in ("links", "backlinks", "changed_by"):
        data[name] = [Link(*link) for link in data[name]]
    data["terms"] = [Term(name, tuple(forms), tuple(ids)) for name, forms, ids in data["terms"]]
    fields: dict[str, Any] = {
        key: tuple(value) if isinstance(value, list) else value for key, value in data.items()
    }
    return LinkedEntry(**fields)
