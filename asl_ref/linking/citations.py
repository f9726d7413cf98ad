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


class Mention(NamedTuple):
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


class CitationFinder:
    """Finds the citations of one book, and looks each id up only once."""

    def __init__(self, snapshot: Snapshot, book: str, chapter: str | None) -> None:
        self._snapshot, self._book = snapshot, snapshot.book(book).name
        self._outline = snapshot.outline(book)
        self._chapter = self._outline.checked_chapter(chapter)
        self._targets: dict[str, Target] = {}

    def mentions(self, source: str, prose: Prose) -> list[Mention]:
        """The citations that the writer has not suppressed, in order, those in links too."""
        mentions = [*self._scanned(prose), *self._forced(prose)]
        # Before a link of Markdown, each of these marks would also change its meaning.
        return sorted(
            mention for mention in mentions if not source.endswith(("!", "\\"), 0, mention.start)
        )

    def _scanned(self, prose: Prose) -> Iterator[Mention]:
        for reference in scan(prose.text, self._outline, self._chapter):
            kind, start, end, reached = prose.locate(reference.start, reference.end)
            until = reference.until and full_id(self._book, reference.until)
            if reached < reference.end:
                kind, start, end, _ = prose.locate(
                    reference.start, _first_end(prose, reference, reached)
                )
                until = None
            if kind != SHUT and start < end:
                yield Mention(start, end, full_id(self._book, reference.id), until, kind)

    def _forced(self, prose: Prose) -> Iterator[Mention]:
        for piece in prose.pieces:
            if piece.target and piece.kind in (OPEN, RAW) and (ids := self._named(piece)):
                yield Mention(piece.start, piece.end, *ids, piece.kind, piece.shown)

    def _named(self, piece: Piece) -> tuple[str, str | None] | None:
        """The ids that a forced link names. Double brackets also serve wikis and programs."""
        text = f"rule {piece.target}"
        for reference in scan(text, self._outline, self._chapter):
            if text[reference.start : reference.end] == piece.target:
                until = reference.until and full_id(self._book, reference.until)
                return full_id(self._book, reference.id), until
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
            return Target(
                address(entry_id, entry.parent), entry.label, own_title=entry.title, page=entry.page
            )
        book, local = split_book(entry_id)
        outline = self._snapshot.outline(book)
        meant = outline.meant(local)
        suggestion = meant and full_id(book, meant)
        return Target(address(entry_id), None, outline.is_mistake(local), suggestion)

    def citation(self, source: str, mention: Mention, base: str) -> Citation:
        """A mention, with all that is known of it."""
        first, last = self.target(mention.id), self.target(mention.until or mention.id)
        return Citation(
            text=source[mention.start : mention.end],
            start=mention.start,
            end=mention.end,
            id=mention.id,
            until=mention.until,
            known=first.title is not None and last.title is not None,
            url=base + first.address,
            title=first.title,
            suggestion=first.suggestion or last.suggestion,
            label=mention.label,
        )


def _first_end(prose: Prose, reference: Reference, reached: int) -> int:
    """Where markup cuts a range, the end of its first id. An id that is cut gets no link."""
    first = SYNTAX.first_id.match(prose.text, reference.start, reached)
    ending = reference.id[max(reference.id.rfind("."), 0) :]
    whole = first and reference.until and first[0].upper().endswith(ending.upper())
    return first.end() if first and whole else reference.start
