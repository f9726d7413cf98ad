"""Link a book's entries to each other: parents, labels, citations, links and terms."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from asl_ref.citations.ids import DEFAULT_BOOK, full_id, numbered_id, split_example
from asl_ref.citations.outline import Outline
from asl_ref.library import reasons
from asl_ref.library.books import Book
from asl_ref.library.entries import BUNDLED, Entry, prose
from asl_ref.library.labels import labels_of, openings_of, trail_of
from asl_ref.library.layers import Layer
from asl_ref.library.linked import LinkedEntry
from asl_ref.library.links import Link
from asl_ref.library.merging import MergedBook
from asl_ref.library.terms import defined_terms


class LinkedBook(NamedTuple):
    """A book as the library shows it."""

    book: Book
    outline: Outline
    entries: list[LinkedEntry]
    # Ids that are cited but not in the library, each with what cites it.
    unknown: dict[str, tuple[str, ...]]


def link_book(book: Book, bundled: Sequence[Entry], layers: Sequence[Layer]) -> LinkedBook:
    """The book's entries in its order, with the imported text that shows laid over them."""
    merged = MergedBook(book, bundled, layers)
    graph = _Graph(merged)
    unknown = {
        full_id(book.name, local): graph.full_ids(citing)
        for local, citing in graph.cited_by.items()
        if local not in merged.entries
    }
    return LinkedBook(book, merged.outline, list(map(graph.linked, merged.entries)), unknown)


class _Graph:
    """How the entries of a book bear on each other."""

    def __init__(self, merged: MergedBook) -> None:
        self._merged = merged
        entries, outline = merged.entries, merged.outline
        self._parents = {local: outline.parent(local) for local in entries}
        self._trails = {
            local: trail_of(local, entries, self._parents, merged.book.steps_title)
            for local in entries
        }
        self._labels = labels_of(self._trails, entries, self._parents)
        untitled_texts = {
            local: merged.summary(local) or prose(entry.blocks)
            for local, entry in entries.items()
            if not entry.title
        }
        self._openings = openings_of(untitled_texts, self._labels)
        self._outgoing = {
            local: reasons.outgoing(merged.bundled.get(local), merged.imported[local], outline)
            for local in entries
        }
        self._incoming = reasons.incoming(
            {local: outgoing.links for local, outgoing in self._outgoing.items()}
        )
        self._children: dict[str | None, list[str]] = defaultdict(list)
        self.cited_by: dict[str, list[str]] = defaultdict(list)
        for local, parent in self._parents.items():
            self._children[parent].append(local)
            for target in self._outgoing[local].cites:
                self.cited_by[target].append(local)
        words = {local: merged.all_words(local) for local in entries}
        self._terms = defined_terms(
            entries.values(), words, self._entries_leading_to(), merged.book.vocabulary
        )

    def _entries_leading_to(self) -> dict[str, set[str]]:
        """For each entry, those that cite or link to it or to anything under it."""
        leading = defaultdict(set)
        for local, (cites, links) in self._outgoing.items():
            for target in {*cites, *(link.id for link in links)}:
                above: str | None = target
                while above:
                    leading[above].add(local)
                    above = self._parents.get(above)
        return leading

    def full_ids(self, ids: Iterable[str]) -> tuple[str, ...]:
        """The ids with their book's prefix."""
        return tuple(full_id(self._merged.book.name, local) for local in ids)

    def _full_links(self, links: Iterable[Link]) -> tuple[Link, ...]:
        if self._merged.book.name == DEFAULT_BOOK:
            return tuple(links)
        return tuple(link._replace(id=full_id(self._merged.book.name, link.id)) for link in links)

    def linked(self, local: str) -> LinkedEntry:
        """An entry with its place in the graph."""
        merged = self._merged
        book, entry = merged.book, merged.entries[local]
        parent, trail = self._parents[local], self._trails[local]
        origin = merged.origins.get(local, BUNDLED)
        numbered = entry.kind in ("section", "rule", "example") and numbered_id(local)
        rules_page = merged.entries[parent].page if parent and entry.kind == "example" else None
        cites, links = self._outgoing[local]
        backlinks = self._incoming.get(local, [])
        changes = reasons.changes(local, links, backlinks, book, merged.entries)
        terms = self._terms.get(local, [])
        return LinkedEntry(
            id=full_id(book.name, local),
            book=book.name,
            kind=entry.kind,
            rule=full_id(book.name, split_example(local)[0]) if numbered else None,
            chapter=entry.chapter,
            title=trail[-1] if trail else "",
            untitled=not entry.title,
            label=self._labels[local],
            opening=self._openings.get(local, ""),
            breadcrumb=trail[:-1] if entry.title else trail,
            blocks=entry.blocks,
            origin=origin,
            edition=merged.editions[origin] or None,
            summary=merged.summary(local),
            page=entry.page or rules_page,
            pdf_page=entry.pdf_page,
            optional=entry.optional,
            parent=full_id(book.name, parent) if parent else None,
            sub_rules=self.full_ids(self._children[local]),
            cites=self.full_ids(cites),
            cited_by=self.full_ids(self.cited_by.get(local, [])),
            points=entry.points,
            also=entry.also,
            points_origin=merged.points_origins.get(local, BUNDLED),
            links=self._full_links(links),
            backlinks=self._full_links(backlinks),
            changed_by=self._full_links(changes),
            terms=tuple(term._replace(used_in=self.full_ids(term.used_in)) for term in terms),
            doubts=entry.doubts,
        )
