"""Work out what the index keeps of the entries besides their terms: columns, and rows' names."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from asl_ref.citations.ids import DEFAULT_BOOK, full_id, split_book
from asl_ref.library.books import Book
from asl_ref.library.entries import BUNDLED, Table
from asl_ref.library.linked import LinkedEntry
from asl_ref.search import english
from asl_ref.search.documents import title_text
from asl_ref.search.index_files import NO_DOCUMENT, DocumentColumns, Flag, RowAddress
from asl_ref.search.tokenizer import names_in

# A word that stands in the names of more rows than this identifies none of them.
_MAX_ROWS_PER_STEM = 40


def build_columns(
    ids: Sequence[str], entries: Mapping[str, LinkedEntry], books: Mapping[str, Book]
) -> DocumentColumns:
    """The columns, given each document's id ("" if it was removed) and the entries in order."""
    places = {entry_id: place for place, entry_id in enumerate(entries)}
    documents = {entry_id: document for document, entry_id in enumerate(ids) if entry_id}
    defined_terms = _defined_terms(books.values())
    columns = DocumentColumns()
    for entry_id in ids:
        if not entry_id:
            _append_removed(columns)
            continue
        entry = entries[entry_id]
        terms = defined_terms.get(entry_id, [])
        linked_ids = dict.fromkeys([*entry.cites, *(link.id for link in entry.links)])
        columns.ids.append(entry_id)
        columns.kinds.append(entry.kind)
        columns.chapters.append(entry.chapter or "")
        columns.places.append(places[entry_id])
        columns.parents.append(documents.get(entry.parent or "", NO_DOCUMENT))
        columns.sections.append(documents.get(_section_id(entry, entries), NO_DOCUMENT))
        columns.names.append(_names(entry, terms))
        columns.links.append([documents[target] for target in linked_ids if target in documents])
        columns.point_counts.append(len(entry.points))
        columns.flags.append(_flags(entry, books[entry.book], defines_term=bool(terms)))
    return columns


def _append_removed(columns: DocumentColumns) -> None:
    for texts in (columns.ids, columns.kinds, columns.chapters, columns.names):
        texts.append("")
    for numbers in (columns.places, columns.point_counts, columns.flags):
        numbers.append(0)
    columns.parents.append(NO_DOCUMENT)
    columns.sections.append(NO_DOCUMENT)
    columns.links.append([])


def _defined_terms(books: Iterable[Book]) -> dict[str, list[str]]:
    """For each rule, the abbreviations and expansions that the vocabulary says it defines."""
    terms: dict[str, list[str]] = defaultdict(list)
    for book in books:
        for definition in book.vocabulary:
            if definition.rule:
                terms[full_id(book.name, definition.rule)] += [
                    definition.term,
                    definition.expansion,
                ]
    return terms


def _names(entry: LinkedEntry, defined_terms: Sequence[str]) -> str:
    """All that an entry is called, in the form of `DocumentColumns.names`."""
    # The title of a ruling or a note is no name of it. That of an index entry is.
    title = title_text(entry) if not entry.is_attached or entry.kind == "index" else ""
    names = names_in("\n".join([title, *defined_terms, *_table_subjects(entry)]))
    return "|".join(dict.fromkeys(" ".join(name) for name in names))


def _table_subjects(entry: LinkedEntry) -> Iterator[str]:
    """The subject of each table whose caption names one: "Sniper" of "Sniper Table"."""
    for block in entry.blocks:
        if isinstance(block, Table):
            subject, _, last_word = block.caption.rpartition(" ")
            if last_word.lower() in english.TABLE_WORDS:
                yield subject


def _section_id(entry: LinkedEntry, entries: Mapping[str, LinkedEntry]) -> str:
    """The id of the section that an entry is, or stands in. It is "" if there is none."""
    ancestor: LinkedEntry | None = entry
    while ancestor and ancestor.kind != "section":
        ancestor = entries.get(ancestor.parent or "")
    return ancestor.id if ancestor else ""


def _flags(entry: LinkedEntry, book: Book, *, defines_term: bool) -> int:
    applies = {
        Flag.NO_TEXT: not entry.blocks,
        Flag.OTHER_GAME: entry.book != DEFAULT_BOOK and entry.origin == BUNDLED,
        Flag.SPECIAL: book.is_special(split_book(entry.id)[1]),
        Flag.OBSOLETE: entry.obsolete,
        Flag.DEFINES_TERM: defines_term,
    }
    return sum(flag for flag in applies if applies[flag])


def build_row_names(entries: Iterable[LinkedEntry]) -> dict[str, list[RowAddress]]:
    """For each stem, the table rows that have it in a name. A row's names are in its first cell."""
    rows_by_stem = defaultdict(list)
    for entry in entries:
        for address, first_cell in _first_cells(entry):
            for stem in set().union(*names_in(first_cell)):
                rows_by_stem[stem].append(address)
    return {stem: rows for stem, rows in rows_by_stem.items() if len(rows) <= _MAX_ROWS_PER_STEM}


def _first_cells(entry: LinkedEntry) -> Iterator[tuple[RowAddress, str]]:
    """The first cell of each row of those of an entry's tables that have a header."""
    for block_number, block in enumerate(entry.blocks):
        if isinstance(block, Table) and block.header:
            for row_number, cells in enumerate(block.rows):
                if cells:
                    yield RowAddress(entry.id, block_number, row_number), cells[0]
