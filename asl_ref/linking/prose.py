"""A text as its reader sees it, with the way back to its source.

Citations are looked for in this, and not in the source, so markup never changes what counts as
one. That is also why linking twice equals linking once: a link leaves the prose as it was.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

# The kinds of piece. This one may get a link.
OPEN = "open"
# So may this, but it stands in Markdown's raw HTML, where only a link of HTML works.
RAW = "raw"
# This one is in a link already.
LINKED = "linked"
# This one must get no link: it is code, or markup.
SHUT = "shut"
# What stands in the prose for code or a picture, and for the gap between two blocks.
OBJECT = "\ufffc"
PARAGRAPH = "\n\n"


class Piece(NamedTuple):
    """What the source shows from `start` up to `end`."""

    start: int
    end: int
    shown: str
    kind: str
    # The id that a forced link names.
    target: str = ""


class Prose:
    """The pieces of a source, joined."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        self.pieces = list(_spaced(pieces))
        self.text = "".join(piece.shown for piece in self.pieces)
        self._starts = [0, *accumulate(len(piece.shown) for piece in self.pieces)]

    def locate(self, start: int, end: int) -> tuple[str, int, int, int]:
        """The longest beginning of a span that no markup cuts.

        It is given as its kind, its span in the source, and its end in the prose.
        """
        pieces, starts = self.pieces, self._starts
        first = last = bisect_right(starts, start) - 1
        kind = SHUT if pieces[first].target else pieces[first].kind
        while starts[last + 1] < end and _runs_on(pieces[last], pieces[last + 1]):
            last += 1
        end = min(end, starts[last + 1])
        source_end = pieces[last].end - (starts[last + 1] - end)
        return kind, pieces[first].start + start - starts[first], source_end, end


def _runs_on(piece: Piece, following: Piece) -> bool:
    return piece.end == following.start and piece.kind == following.kind and not following.target


def _spaced(pieces: Sequence[Piece]) -> Iterator[Piece]:
    """Keep apart two words that only markup parts, as in "<b>A7.2</b>Title"."""
    previous = Piece(0, 0, "", SHUT)
    for piece in pieces:
        if not piece.shown:
            continue
        parted = previous.end != piece.start or previous.target or piece.target
        if parted and piece.shown[0].isalpha() and previous.shown[-1:].isalnum():
            yield Piece(piece.start, piece.start, " ", SHUT)
        yield piece
        previous = piece
