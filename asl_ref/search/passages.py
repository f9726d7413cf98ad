"""Cut an entry into the passages that a hit may show: sentences, key points, rows and reasons."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from asl_ref.library import clauses
from asl_ref.library.entries import BUNDLED, Figure, Paragraph, Table
from asl_ref.library.linked import LinkedEntry
from asl_ref.search.tuning import TUNING

# Both languages read these.
PATTERNS = {
    "sentence_end": r"(?:(?<=[.!?])|(?<=[.!?][\"”')\]]))\s+(?=[\"“(\[]?[A-Z])",
    "calculator_mark": f" ?{clauses.CALCULATOR_MARK.pattern}",
    # The name by which a calculator knows a row.
    "key": r"^[a-z][a-z0-9]*(?:-[a-z0-9]+)+$",
}
_SENTENCE_END, CALCULATOR_MARK, _KEY = map(re.compile, PATTERNS.values())


class Excerpt(NamedTuple):
    """A piece of an entry."""

    text: str
    # "bundled", or the name of the source that it is from.
    origin: str
    # One of the keys of `PASSAGE_WEIGHTS`.
    part: str


def excerpts(entry: LinkedEntry) -> list[Excerpt]:
    """All passages of an entry, the text that shows first."""
    found = [*_of_blocks(entry)]
    if entry.origin != BUNDLED:
        hidden = entry.summary.split("\n\n")
        found += [Excerpt(x, BUNDLED, "summary") for each in hidden for x in pieces(each)]
    found += [Excerpt(point, entry.points_origin, "point") for point in entry.points]
    found += [Excerpt("; ".join(entry.also), entry.points_origin, "also")] if entry.also else []
    reasons: dict[str, str] = {}
    for link in (*entry.links, *entry.changed_by):
        if not link.quoted and link.why:
            reasons.setdefault(link.why, link.id)
    return found + [Excerpt(f"{why} ({rule})", BUNDLED, "link") for why, rule in reasons.items()]


def _of_blocks(entry: LinkedEntry) -> Iterator[Excerpt]:
    for block in entry.blocks:
        if isinstance(block, Paragraph):
            text = f"{block.marker} {block.text}" if block.marker else block.text
            yield from (Excerpt(each, entry.origin, "text") for each in pieces(text))
        elif isinstance(block, Table):
            origin = entry.origin if entry.is_attached else block.source or BUNDLED
            rows = [block.caption, *map(_row_text, block.rows)]
            yield from (Excerpt(each, origin, "row") for row in rows for each in pieces(row))
    for block in entry.blocks:
        if isinstance(block, Figure):
            yield from (Excerpt(each, entry.origin, "row") for each in pieces(block.words))


def _row_text(cells: tuple[str, ...]) -> str:
    spoken = (x.replace("-", " ") if _KEY.match(x) else x for x in cells)
    return " · ".join(cell for cell in spoken if cell not in ("", "-"))


def pieces(text: str) -> list[str]:
    """A paragraph as runs of whole sentences, each of about a passage's length at most."""
    text = " ".join(CALCULATOR_MARK.sub("", text).split())
    if len(text) <= TUNING.passage_length:
        return [text] if text else []
    found: list[str] = []
    for sentence in _SENTENCE_END.split(text):
        if found and len(found[-1]) + len(sentence) < TUNING.passage_length:
            found[-1] += f" {sentence}"
        else:
            found += _clauses(sentence)
    return found


def _clauses(sentence: str) -> Iterator[str]:
    """A sentence of over twice a passage's length is cut after a clause, or else after a word."""
    least, start = TUNING.passage_length, 0
    while len(sentence) - start > 2 * least:
        window = sentence[start + least : start + 2 * least]
        stop = re.search(r"[,;:] ", window) or re.search(r"\S ", window)
        end = start + least + (stop.start() + 1 if stop else 0)
        yield f"{'… ' if start else ''}{sentence[start:end]} …"
        start = end + bool(stop)
    yield f"{'… ' if start else ''}{sentence[start:]}"
