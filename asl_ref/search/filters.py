"""The filters of a query: chapter, kind, book and cites."""

from collections.abc import Callable, Sequence

from asl_ref.citations.outline import Outline
from asl_ref.errors import AslRefError, either
from asl_ref.library import lookup
from asl_ref.library.entries import KINDS
from asl_ref.library.snapshot import Snapshot
from asl_ref.search.documents import Document
from asl_ref.search.query import Query

Test = Callable[[Document], bool]


def admits(query: Query, snapshot: Snapshot) -> Test:
    """Whether a document passes. Several values of one filter are alternatives."""
    wanted = [_test(name, values, snapshot) for name, values in query.filters.items() if values]
    barred = [_test(name, values, snapshot) for name, values in query.excluding_filters.items()]
    return lambda each: (
        all(test(each) for test in wanted) and not any(test(each) for test in barred)
    )


def _test(name: str, values: Sequence[str], snapshot: Snapshot) -> Test:
    if name == "book":
        books = {snapshot.book(value).name for value in values}
        return lambda each: each.book in books
    if name == "kind":
        kinds = set(map(_kind, values))
        return lambda each: each.kind in kinds
    if name == "chapter":
        letters = Outline(
            [each for book in snapshot.books for each in snapshot.outline(book).chapters]
        )
        chapters = set(map(letters.checked_chapter, values))
        return lambda each: each.chapter in chapters
    targets = [
        target
        for value in values
        for target in lookup.typed_range(snapshot, value) or [lookup.normalized(value)]
    ]
    citing = {entry_id for target in targets for entry_id in snapshot.cited_by(target)}
    return lambda each: each.id in citing


def _kind(value: str) -> str:
    for kind in (value.lower(), value.lower().removesuffix("s")):
        if kind in KINDS:
            return kind
    raise AslRefError(f"There is no kind {value!r}. Use {either(KINDS)}.")
