"""Find the citations in a text, and say where each one leads."""

from dataclasses import dataclass

from asl_ref.citations.ids import full_id
from asl_ref.citations.outline import Outline
from asl_ref.citations.scanner import scan
from asl_ref.library.addresses import address


@dataclass(frozen=True)
class Citation:
    """A citation as it is written in `text`, at the characters `start` up to `end`."""

    text: str
    start: int
    end: int
    id: str
    # The last id of a range.
    until: str | None
    # Whether the library has the id, or both ends of the range.
    known: bool
    url: str
    # For an id that is surely wrong, the one that was most likely meant.
    suggestion: str | None


def find_citations(
    text: str, book: str, outline: Outline, chapter: str | None, base_url: str
) -> list[Citation]:
    """The citations of one book's rules in a text, in order."""
    base = base_url.rstrip("/") + "/" if base_url else ""
    found = []
    for start, end, first, last in scan(text, outline, chapter):
        unknown = [local for local in (first, last) if local and local not in outline]
        meant = [
            each
            for local in unknown
            if outline.is_mistake(local)
            for each in outline.nearest(local)
        ]
        target = full_id(book, first)
        found.append(
            Citation(
                text=text[start:end],
                start=start,
                end=end,
                id=target,
                until=last and full_id(book, last),
                known=not unknown,
                url=base + address(target),
                suggestion=full_id(book, meant[0]) if meant else None,
            )
        )
    return found
