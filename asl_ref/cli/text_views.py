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
    spans = marked(text, [(citation.start, citation.end) for citation in found], "cite")
    for number, citation in enumerate(found):
        written = Cited(text[citation.start : citation.end])
        written.target = (
            f"{citation.id}-{split_book(citation.until)[1]}" if citation.until else citation.id
        )
        spans[2 * number + 1] = (written, "cite")
    return spans
