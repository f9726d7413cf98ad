"""Merge a book's layers, and link its entries: parents, labels and citations."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from asl_ref.citations.ids import entry_key, full_id, numbered_id, slug, split_example
from asl_ref.citations.outline import Outline
from asl_ref.citations.scanner import scan
from asl_ref.library.attachments import covered
from asl_ref.library.books import Book
from asl_ref.library.entries import BUNDLED, Entry, Paragraph, of_source, plain_text
from asl_ref.library.layers import Layer, additions, is_chart, showing
from asl_ref.library.linked import LinkedEntry
from asl_ref.library.links import Link
from asl_ref.library.reasons import one_per_rule

_STEP_TITLE = "Advanced Sequence of Play"


class LinkedBook(NamedTuple):
    """A book as the library shows it."""

    book: Book
    outline: Outline
    entries: list[LinkedEntry]
    # Ids that are cited but not in the library, each with what cites it.
    unknown: dict[str, tuple[str, ...]]


def link_book(book: Book, bundled: Sequence[Entry], layers: Sequence[Layer]) -> LinkedBook:
    """The book's entries in its order, with the imported text that shows laid over them."""
    summaries = {entry.id: entry for entry in bundled}
    imported = showing(bundled, layers)
    merged = summaries | {
        local: _laid_over(summaries.get(local), entry, name)
        for local, (name, entry) in imported.items()
    }
    for name, entry in additions(bundled, layers):
        merged[entry.id] = _added_to(merged[entry.id], entry, name)
    ordered = sorted(merged.values(), key=lambda entry: entry_key(entry.id, book.scheme))
    outline = book.outline(ordered)
    parents = {entry.id: outline.parent(entry.id) for entry in ordered}
    trails = {local: _trail(local, merged, parents) for local in parents}
    labels = _labels(trails, merged, parents)
    editions = {source.name: source.edition for source, _ in layers} | {BUNDLED: book.edition}

    cites: dict[str, list[str]] = {}
    children, cited_by = defaultdict(list), defaultdict(list)
    for local, parent in parents.items():
        found = [*_cited(summaries[local], outline, None)] if local in summaries else []
        if local in imported:
            entry = imported[local][1]
            found += _cited(entry, outline, entry.chapter)
        cites[local] = [target for target in dict.fromkeys(found) if target != local]
        children[parent].append(local)
        for target in cites[local]:
            cited_by[target].append(local)

    links: dict[str, list[Link]] = {}
    backlinks = defaultdict(list)
    for local in parents:
        found_links = one_per_rule(merged[local].links, outline, cites[local])
        links[local] = [link for link in found_links if link.id != local]
        for link in links[local]:
            backlinks[link.id].append(link._replace(id=local))

    def full_links(found: Sequence[Link]) -> tuple[Link, ...]:
        return tuple(link._replace(id=full_id(book.name, link.id)) for link in found)

    def full(ids: Sequence[str]) -> tuple[str, ...]:
        return tuple(full_id(book.name, local) for local in ids)

    def linked(entry: Entry) -> LinkedEntry:
        local, parent, trail = entry.id, parents[entry.id], trails[entry.id]
        origin = imported[local][0] if local in imported else BUNDLED
        numbered = entry.kind in ("section", "rule", "example") and numbered_id(local)
        return LinkedEntry(
            id=full_id(book.name, local),
            book=book.name,
            kind=entry.kind,
            rule=full_id(book.name, split_example(local)[0]) if numbered else None,
            chapter=entry.chapter,
            title=trail[-1] if trail else "",
            untitled=not entry.title,
            label=labels[local],
            breadcrumb=trail[:-1] if entry.title else trail,
            blocks=entry.blocks,
            origin=origin,
            edition=editions[origin] or None,
            summary=_prose(summaries[local]) if local in summaries else "",
            page=entry.page
            or (merged[parent].page if parent and entry.kind == "example" else None),
            pdf_page=entry.pdf_page,
            optional=entry.optional,
            parent=full_id(book.name, parent) if parent else None,
            sub_rules=full(children[local]),
            cites=full(cites[local]),
            cited_by=full(cited_by.get(local, [])),
            points=entry.points,
            also=entry.also,
            links=full_links(links[local]),
            backlinks=full_links(backlinks.get(local, [])),
            doubts=entry.doubts,
        )

    unknown = {
        full_id(book.name, key): full(by) for key, by in cited_by.items() if key not in merged
    }
    return LinkedBook(book, outline, list(map(linked, ordered)), unknown)


def _prose(entry: Entry) -> str:
    return plain_text(block for block in entry.blocks if isinstance(block, Paragraph))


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


def _cited(entry: Entry, outline: Outline, chapter: str | None) -> Iterator[str]:
    for ids in entry.cites:
        yield from covered(ids, outline)
    for found in scan(plain_text(entry.blocks), outline, chapter):
        yield from covered(found.ids, outline)


def _trail(
    local: str, entries: Mapping[str, Entry], parents: Mapping[str, str | None]
) -> tuple[str, ...]:
    """The titles from the chapter down to the entry's own."""
    titles = [_STEP_TITLE] if entries[local].kind == "step" else []
    above: str | None = local
    while above:
        titles.insert(entries[local].kind == "step", entries[above].title)
        above = parents[above]
    return tuple(filter(None, titles))


def _labels(
    trails: Mapping[str, tuple[str, ...]],
    entries: Mapping[str, Entry],
    parents: Mapping[str, str | None],
) -> dict[str, str]:
    """For each entry, the shortest end of its trail that no other titled entry shares."""
    ends = Counter(
        trail[start:]
        for local, trail in trails.items()
        if entries[local].title
        for start in range(len(trail))
    )
    labels: dict[str, str] = {}
    # Parents come before their children.
    for local, trail in trails.items():
        entry, parent = entries[local], parents[local]
        if not entry.title:
            above = labels.get(parent, "") if parent else " › ".join(trail)
            own = "Example" if entry.kind == "example" else ""
            labels[local] = " › ".join(filter(None, [above, own]))
            continue
        # A chapter's title says little, so only a section or an introductory rule takes it.
        longest = len(trail) - (len(trail) > 2 and bool(entry.chapter))
        length = next((n for n in range(1, longest) if ends[trail[-n:]] == 1), longest)
        labels[local] = " › ".join(trail[-length:])
    return labels
