"""Lay the user's imported text over a book's bundled entries."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from asl_ref.citations.ids import entry_key, slug
from asl_ref.library.books import Book
from asl_ref.library.entries import BUNDLED, Entry, Paragraph, of_source, plain_text, prose
from asl_ref.library.layers import Layer, additions, is_chart, showing


class MergedBook:
    """A book's entries by id and in its order, each with the layers that it is made of."""

    def __init__(self, book: Book, bundled: Sequence[Entry], layers: Sequence[Layer]) -> None:
        self.book = book
        self.bundled = {entry.id: entry for entry in bundled}
        self.editions = {layer.source.name: layer.source.edition for layer in layers}
        self.editions[BUNDLED] = book.edition
        # For each id, the source of its text and that of its key points, unless they are bundled.
        self.origins: dict[str, str] = {}
        self.points_origins: dict[str, str] = {}
        # For each id, what each source gives it to cite and to link.
        self.imported: dict[str, dict[str, Entry]] = defaultdict(dict)
        merged = self._merge(bundled, layers)
        order = sorted(merged, key=lambda local: entry_key(local, book.scheme))
        self.entries = {local: merged[local] for local in order}
        self.outline = book.outline(self.entries.values())

    def _merge(self, bundled: Sequence[Entry], layers: Sequence[Layer]) -> dict[str, Entry]:
        merged = dict(self.bundled)
        texts = showing(bundled, layers).values()
        for source, entry in texts:
            merged[entry.id] = _laid_over(self.bundled.get(entry.id), entry, source)
            self.origins[entry.id] = source
            self.imported[entry.id][source] = entry
        added = additions(bundled, layers)
        for source, entry in added:
            merged[entry.id] = _added_to(merged[entry.id], entry, source)
            self.imported[entry.id].setdefault(source, replace(entry, blocks=(), cites=()))
        for source, entry in (*texts, *added):
            if entry.points or entry.also:
                merged[entry.id] = replace(merged[entry.id], points=entry.points, also=entry.also)
                self.points_origins[entry.id] = source
        return merged

    def summary(self, local: str) -> str:
        """The bundled paragraphs of an entry."""
        return prose(self.bundled[local].blocks) if local in self.bundled else ""

    def all_words(self, local: str) -> str:
        """All that can be read of an entry, in either layer. The first line is its title."""
        entry = self.entries[local]
        hidden_summary = self.summary(local) if local in self.origins else ""
        text = plain_text(entry.blocks)
        return "\n".join([entry.title, text, hidden_summary, *entry.points, *entry.also])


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
