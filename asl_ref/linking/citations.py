"""Find the citations in a text, and say where each one leads."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from asl_ref.citations.ids import RuleId, full_id, split_book
from asl_ref.citations.scanner import Reference, scan
from asl_ref.library.addresses import address
from asl_ref.library.lookup import normalized
from asl_ref.library.snapshot import Snapshot
from asl_ref.linking.prose import OPEN, RAW, SHUT, Piece, Prose
from asl_ref.linking.syntax import SYNTAX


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
    # The title of `id`, in context. None if the library lacks it.
    title: str | None
    # For an id that is surely wrong, the one that was most likely meant.
    suggestion: str | None
    # The words to show for a forced link: "runways" for [[B7|runways]].
    label: str | None = None


class Place(NamedTuple):
    """A citation in a source: its span, its full ids, and the kind of prose that it stands in."""

    start: int
    end: int
    id: str
    until: str | None
    kind: str
    # The words to show, if the writer forced the link.
    label: str | None = None


class Target(NamedTuple):
    """What the library knows of an id."""

    address: str
    title: str | None
    mistake: bool = False
    suggestion: str | None = None
    # The title without its context, and the printed page.
    own_title: str = ""
    page: str | None = None


class Finder:
    """Finds the citations of one book, and looks each id up only once."""

    def __init__(self, snapshot: Snapshot, book: str, chapter: str | None) -> None:
        self._snapshot, self._book = snapshot, snapshot.book(book).name
        self._outline = snapshot.outline(book)
        self._chapter = self._outline.checked_chapter(chapter)
        self._targets: dict[str, Target] = {}

    def places(self, source: str, prose: Prose) -> list[Place]:
        """The citations that the writer has not suppressed, in order, those in links too."""
        found = [*self._scanned(prose), *self._forced(prose)]
        # Before a link of Markdown, each of these marks would also change its meaning.
        return sorted(each for each in found if not source.endswith(("!", "\\"), 0, each.start))

    def _scanned(self, prose: Prose) -> Iterator[Place]:
        for found in scan(prose.text, self._outline, self._chapter):
            kind, start, end, reached = prose.locate(found.start, found.end)
            until = found.until and full_id(self._book, found.until)
            if reached < found.end:
                kind, start, end, _ = prose.locate(found.start, _first_end(prose, found, reached))
                until = None
            if kind != SHUT and start < end:
                yield Place(start, end, full_id(self._book, found.id), until, kind)

    def _forced(self, prose: Prose) -> Iterator[Place]:
        for piece in prose.pieces:
            if piece.target and piece.kind in (OPEN, RAW) and (ids := self._named(piece)):
                yield Place(piece.start, piece.end, *ids, piece.kind, piece.shown)

    def _named(self, piece: Piece) -> tuple[str, str | None] | None:
        """The ids that a forced link names. Double brackets also serve wikis and programs."""
        text = f"rule {piece.target}"
        for found in scan(text, self._outline, self._chapter):
            if text[found.start : found.end] == piece.target:
                until = found.until and full_id(self._book, found.until)
                return full_id(self._book, found.id), until
        entry_id = piece.target if "/" in piece.target else normalized(piece.target, self._book)
        book, local = split_book(entry_id)
        if book not in self._snapshot.books or (len(local) == 1 and piece.target.islower()):
            return None
        rule = RuleId.parse(local)
        numbered = rule and rule.parts and (rule.chapter or ":" in entry_id)
        return (entry_id, None) if numbered or self._snapshot.get(entry_id) else None

    def target(self, entry_id: str) -> Target:
        """What the library knows of a full id."""
        if entry_id not in self._targets:
            self._targets[entry_id] = self._look_up(entry_id)
        return self._targets[entry_id]

    def _look_up(self, entry_id: str) -> Target:
        if entry := self._snapshot.get(entry_id):
            place = address(entry_id, entry.parent)
            return Target(place, entry.label, own_title=entry.title, page=entry.page)
        book, local = split_book(entry_id)
        outline = self._snapshot.outline(book)
        meant = outline.meant(local)
        suggestion = meant and full_id(book, meant)
        return Target(address(entry_id), None, outline.is_mistake(local), suggestion)

    def citation(self, source: str, place: Place, base: str) -> Citation:
        """A place, with all that is known of it."""
        first, last = self.target(place.id), self.target(place.until or place.id)
        return Citation(
            text=source[place.start : place.end],
            start=place.start,
            end=place.end,
            id=place.id,
            until=place.until,
            known=first.title is not None and last.title is not None,
            url=base + first.address,
            title=first.title,
            suggestion=first.suggestion or last.suggestion,
            label=place.label,
        )


def _first_end(prose: Prose, found: Reference, reached: int) -> int:
    """Where markup cuts a range, the end of its first id. An id that is cut gets no link."""
    first = SYNTAX.first_id.match(prose.text, found.start, reached)
    ending = found.id[max(found.id.rfind("."), 0) :]
    whole = first and found.until and first[0].upper().endswith(ending.upper())
    return first.end() if first and whole else found.start
