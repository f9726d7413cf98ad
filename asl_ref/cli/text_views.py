"""A text as spans, with its citations or its matches marked."""

from collections.abc import Iterable

from asl_ref.api.library import Library
from asl_ref.citations.ids import split_book
from asl_ref.cli.console import Span


class Cited(str):
    """A citation as it is written. `target` is the id or range that it leads to."""

    target: str


def marked(text: str, spans: Iterable[tuple[int, int]], style: str) -> list[Span]:
    """Text with some spans of it, given in order, in a style."""
    parts, place = [], 0
    for start, end in spans:
        parts += [(text[place:start], ""), (text[start:end], style)]
        place = end
    return [*parts, (text[place:], "")]


def with_citations(text: str, library: Library, book: str, chapter: str | None) -> list[Span]:
    """A text in which each citation knows its target. A bare number takes `chapter`."""
    found = library.citations(text, book=book, chapter=chapter)
    spans = marked(text, [(each.start, each.end) for each in found], "cite")
    for number, each in enumerate(found):
        written = Cited(text[each.start : each.end])
        written.target = f"{each.id}-{split_book(each.until)[1]}" if each.until else each.id
        spans[2 * number + 1] = (written, "cite")
    return spans
