"""Test documents against the filters of a query: chapter, section, kind, book and cites."""

from collections.abc import Callable, Mapping, Sequence

from asl_ref.citations.ids import split_book
from asl_ref.citations.outline import Outline
from asl_ref.errors import AslRefError, either
from asl_ref.library import lookup
from asl_ref.library.entries import KINDS
from asl_ref.library.snapshot import Snapshot
from asl_ref.search.index_files import DocumentColumns
from asl_ref.search.query import Query

DocumentTest = Callable[[int], bool]


def filter_test(query: Query, snapshot: Snapshot, columns: DocumentColumns) -> DocumentTest:
    """A function that tells whether a document passes all of a query's filters.

    Several values of one filter are alternatives: `chapter:A,D NOT kind:example` lets through all
    of those two chapters but their examples. A value that names nothing raises `AslRefError`.
    """

    def tests_of(filters: Mapping[str, Sequence[str]]) -> list[DocumentTest]:
        names = [name for name in filters if filters[name]]
        return [_TESTS[name](filters[name], snapshot, columns) for name in names]

    required = tests_of(query.filters)
    forbidden = tests_of(query.negated_filters)

    def passes(document: int) -> bool:
        if any(test(document) for test in forbidden):
            return False
        return all(test(document) for test in required)

    return passes


def citing_ids(snapshot: Snapshot, entry_id: str) -> tuple[str, ...]:
    """The entries that cite an id, and the rulings and notes that are attached to it."""
    entry = snapshot.get(entry_id)
    return entry.cited_by + entry.attached if entry else snapshot.cited_by(entry_id)


def _book_test(values: Sequence[str], snapshot: Snapshot, columns: DocumentColumns) -> DocumentTest:
    books = {snapshot.book(value).name for value in values}
    return lambda document: split_book(columns.ids[document])[0] in books


def _kind_test(values: Sequence[str], snapshot: Snapshot, columns: DocumentColumns) -> DocumentTest:
    kinds = {_checked_kind(value) for value in values}
    return lambda document: columns.kinds[document] in kinds


def _checked_kind(value: str) -> str:
    """The kind that a value names, in the singular or the plural."""
    for kind in (value.lower(), value.lower().removesuffix("s")):
        if kind in KINDS:
            return kind
    raise AslRefError(f"There is no kind {value!r}. Use {either(KINDS)}.")


def _chapter_test(
    values: Sequence[str], snapshot: Snapshot, columns: DocumentColumns
) -> DocumentTest:
    all_chapters: list[str] = []
    for book in snapshot.books:
        all_chapters += snapshot.outline(book).chapters
    outline = Outline(all_chapters)
    chapters = {outline.checked_chapter(value) for value in values}
    return lambda document: columns.chapters[document] in chapters


def _section_test(
    values: Sequence[str], snapshot: Snapshot, columns: DocumentColumns
) -> DocumentTest:
    ids = set()
    for value in values:
        section = lookup.find(snapshot, value)
        ids.add(section.id)
        ids.update(entry.id for entry in lookup.descendants(snapshot, section))
    return lambda document: columns.ids[document] in ids


def _cites_test(
    values: Sequence[str], snapshot: Snapshot, columns: DocumentColumns
) -> DocumentTest:
    ids: set[str] = set()
    for value in values:
        for target in lookup.typed_range(snapshot, value) or [lookup.normalized(value)]:
            ids.update(citing_ids(snapshot, target))
    return lambda document: columns.ids[document] in ids


_TESTS = {
    "book": _book_test,
    "kind": _kind_test,
    "chapter": _chapter_test,
    "section": _section_test,
    "cites": _cites_test,
}
