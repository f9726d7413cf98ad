"""Merge a book's layers, and link its entries: parents, labels, citations, links and terms."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from asl_ref.citations.ids import DEFAULT_BOOK, entry_key, full_id, numbered_id, slug, split_example
from asl_ref.citations.outline import Outline
from asl_ref.library import reasons
from asl_ref.library.books import Book
from asl_ref.library.entries import BUNDLED, Entry, Paragraph, of_source, plain_text, prose
from asl_ref.library.labels import labels_of, openings_of, trail_of
from asl_ref.library.layers import Layer, additions, is_chart, showing
from asl_ref.library.linked import LinkedEntry
from asl_ref.library.links import Link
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
    merged = _MergedBook(book, bundled, layers)
    graph = _Graph(merged)
    unknown = {
        full_id(book.name, local): graph.full_ids(citing)
        for local, citing in graph.cited_by.items()
        if local not in merged.entries
    }
    return LinkedBook(book, merged.outline, list(map(graph.linked, merged.entries)), unknown)


class _MergedBook:
    """A book's entries by id and in its order, each with the layers that it is made of."""

    def __init__(self, book: Book, bundled: Sequence[Entry], layers: Sequence[Layer]) -> None:
        self.book = book
        self.bundled = {entry.id: entry for entry in bundled}
        self.editions = {each.name: each.edition for each, _ in layers} | {BUNDLED: book.edition}
        self.origins: dict[str, str] = {}
        self.points_origins: dict[str, str] = {}
        # For each id, what each source gives it to cite and to link.
        self.imported: dict[str, dict[str, Entry]] = defaultdict(dict)
        merged = dict(self.bundled)
        texts, added = showing(bundled, layers), additions(bundled, layers)
        for local, (name, entry) in texts.items():
            merged[local] = _laid_over(self.bundled.get(local), entry, name)
            self.origins[local], self.imported[local][name] = name, entry
        for name, entry in added:
            merged[entry.id] = _added_to(merged[entry.id], entry, name)
            self.imported[entry.id].setdefault(name, replace(entry, blocks=(), cites=()))
        for name, entry in (*texts.values(), *added):
            if entry.points or entry.also:
                merged[entry.id] = replace(merged[entry.id], points=entry.points, also=entry.also)
                self.points_origins[entry.id] = name
        order = sorted(merged, key=lambda local: entry_key(local, book.scheme))
        self.entries = {local: merged[local] for local in order}
        self.outline = book.outline(self.entries.values())

    def summary(self, local: str) -> str:
        """The bundled paragraphs of an entry."""
        return prose(self.bundled[local].blocks) if local in self.bundled else ""

    def all_words(self, local: str) -> str:
        """All that can be read of an entry, in either layer. The first line is its title."""
        entry, hidden = self.entries[local], self.summary(local) if local in self.origins else ""
        return "\n".join(
            [entry.title, plain_text(entry.blocks), hidden, *entry.points, *entry.also]
        )


class _Graph:
    """How the entries of a book bear on each other."""

    def __init__(self, merged: _MergedBook) -> None:
        self._merged = merged
        entries, outline = merged.entries, merged.outline
        self._parents = {local: outline.parent(local) for local in entries}
        self._trails = {local: trail_of(local, entries, self._parents) for local in entries}
        self._labels = labels_of(self._trails, entries, self._parents)
        untitled = [each for each in entries.values() if not each.title]
        texts = {each.id: merged.summary(each.id) or prose(each.blocks) for each in untitled}
        self._openings = openings_of(texts, self._labels)
        self._outgoing = {
            local: reasons.outgoing(merged.bundled.get(local), merged.imported[local], outline)
            for local in entries
        }
        self._incoming = reasons.incoming({key: x.links for key, x in self._outgoing.items()})
        self._children: dict[str | None, list[str]] = defaultdict(list)
        self.cited_by: dict[str, list[str]] = defaultdict(list)
        for local, parent in self._parents.items():
            self._children[parent].append(local)
            for target in self._outgoing[local].cites:
                self.cited_by[target].append(local)
        words = {local: merged.all_words(local) for local in entries}
        self._terms = defined_terms(
            entries.values(), words, self._linking(), merged.book.vocabulary
        )

    def _linking(self) -> dict[str, set[str]]:
        """For each entry, those that cite or link to it or to anything under it."""
        found = defaultdict(set)
        for local, (cites, links) in self._outgoing.items():
            for target in {*cites, *(link.id for link in links)}:
                above: str | None = target
                while above:
                    found[above].add(local)
                    above = self._parents.get(above)
        return found

    def full_ids(self, ids: Iterable[str]) -> tuple[str, ...]:
        """The ids with their book's prefix."""
        return tuple(full_id(self._merged.book.name, local) for local in ids)

    def _full_links(self, links: Iterable[Link]) -> tuple[Link, ...]:
        if self._merged.book.name == DEFAULT_BOOK:
            return tuple(links)
        return tuple(link._replace(id=full_id(self._merged.book.name, link.id)) for link in links)

    def linked(self, local: str) -> LinkedEntry:
        """An entry with its place in the graph."""
        merged, book, entry = self._merged, self._merged.book, self._merged.entries[local]
        parent, trail = self._parents[local], self._trails[local]
        origin = merged.origins.get(local, BUNDLED)
        numbered = entry.kind in ("section", "rule", "example") and numbered_id(local)
        rules_page = merged.entries[parent].page if parent and entry.kind == "example" else None
        (cites, links), backlinks = self._outgoing[local], self._incoming.get(local, [])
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


def _laid_over(summary: Entry | None, entry: Entry, source: str) -> Entry:
    """An import replaces a rule's text, and nothing else."""
    blocks = tuple(of_source(block, source) for block in entry.blocks)
    if summary is None:
        return entry if blocks == entry.blocks else replace(entry, blocks=blocks)
    # The book prints its titles in capitals; the outline's spelling reads better.
    same_title = slug(entry.title).replace("-", "") in ("", slug(summary.title).replace("-", ""))
    kept = tuple(block for block in summary.blocks if not isinstance(block, Paragraph))
    return replace(
        summary,
        title=summary.title if same_title else entry.title,
        blocks=blocks + kept,
        page=entry.page or summary.page,
        pdf_page=entry.pdf_page,
        optional=entry.optional or summary.optional,
        doubts=entry.doubts,
    )


def _added_to(entry: Entry, addition: Entry, source: str) -> Entry:
    """A chart adds its tables, a lone figure itself, and a bare heading its place in the PDF."""
    tables = (of_source(block, source) for block in addition.blocks)
    return replace(
        entry,
        title=entry.title or ("" if is_chart(addition) else addition.title),
        blocks=(*entry.blocks, *(table for table in tables if table not in entry.blocks)),
        page=entry.page or addition.page,
        pdf_page=entry.pdf_page or addition.pdf_page,
    )
