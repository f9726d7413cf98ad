"""The filters of a query: chapter, section, kind, book and cites."""

from collections.abc import Callable, Sequence

from asl_ref.citations.ids import split_book
from asl_ref.citations.outline import Outline
from asl_ref.errors import AslRefError, either
from asl_ref.library import lookup
from asl_ref.library.entries import KINDS
from asl_ref.library.snapshot import Snapshot
from asl_ref.search.index_files import Documents
from asl_ref.search.query import Query

# Whether the document of a number passes.
Test = Callable[[int], bool]


def admits(query: Query, snapshot: Snapshot, documents: Documents) -> Test:
    """The test of all of a query's filters. Several values of one filter are alternatives."""
    wanted, barred = (
        [_test(name, values, snapshot, documents) for name, values in given.items() if values]
        for given in (query.filters, query.excluding_filters)
    )
    return lambda n: all(test(n) for test in wanted) and not any(test(n) for test in barred)


def _test(name: str, values: Sequence[str], snapshot: Snapshot, documents: Documents) -> Test:
    if name == "book":
        books = {snapshot.book(value).name for value in values}
        return lambda n: split_book(documents.ids[n])[0] in books
    if name == "kind":
        kinds = set(map(_kind, values))
        return lambda n: documents.kinds[n] in kinds
    if name == "chapter":
        letters = Outline(
            [each for book in snapshot.books for each in snapshot.outline(book).chapters]
        )
        chapters = set(map(letters.checked_chapter, values))
        return lambda n: documents.chapters[n] in chapters
    if name == "section":
        heads = [lookup.find(snapshot, value) for value in values]
        ids = {each.id for head in heads for each in (head, *lookup.descendants(snapshot, head))}
    else:
        targets = [
            target
            for value in values
            for target in lookup.typed_range(snapshot, value) or [lookup.normalized(value)]
        ]
        ids = {entry_id for target in targets for entry_id in citing(snapshot, target)}
    return lambda n: documents.ids[n] in ids


def citing(snapshot: Snapshot, entry_id: str) -> tuple[str, ...]:
    """The entries that cite an id, and the rulings and notes that are attached to it."""
    entry = snapshot.get(entry_id)
    return entry.cited_by + entry.attached if entry else snapshot.cited_by(entry_id)


def _kind(value: str) -> str:
    for kind in (value.lower(), value.lower().removesuffix("s")):
        if kind in KINDS:
            return kind
    raise AslRefError(f"There is no kind {value!r}. Use {either(KINDS)}.")
