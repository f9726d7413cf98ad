"""Cut an entry into the excerpts that a hit may show: sentences, key points, rows and reasons."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from asl_ref.library import clauses
from asl_ref.library.entries import BUNDLED, Paragraph, Table
from asl_ref.library.linked import LinkedEntry
from asl_ref.search.tuning import TUNING

# The site's search uses these too.
PATTERNS = {
    "between_sentences": r"(?:(?<=[.!?])|(?<=[.!?][\"”')\]]))\s+(?=[\"“(\[]?[A-Z])",
    "calculator_mark": f" ?{clauses.CALCULATOR_MARK.pattern}",
    # The name by which a calculator knows a row, such as "stone-building".
    "row_key": r"^[a-z][a-z0-9]*(?:-[a-z0-9]+)+$",
}
CALCULATOR_MARK = re.compile(PATTERNS["calculator_mark"])
_BETWEEN_SENTENCES = re.compile(PATTERNS["between_sentences"])
_ROW_KEY = re.compile(PATTERNS["row_key"])
# The parts that mostly repeat what the rule says: a table's rows, and the reasons of links.
SECONDARY_PARTS = ("row", "link")


class Excerpt(NamedTuple):
    """A piece of an entry. With its matching words marked, it becomes a `Passage`."""

    text: str
    # "bundled", or the name of the source that it is from.
    origin: str
    # One of the keys of `PASSAGE_WEIGHTS`.
    part: str


def excerpts_of(entry: LinkedEntry) -> list[Excerpt]:
    """All excerpts of an entry. The first is the opening of the text that its page shows."""
    excerpts = []
    for block in entry.blocks:
        if isinstance(block, Paragraph):
            text = f"{block.marker} {block.text}" if block.marker else block.text
            excerpts += _cut(text, entry.origin, "text")
        elif isinstance(block, Table):
            excerpts += _table_excerpts(block, entry)
    for figure in entry.figures:
        excerpts += _cut(figure.words, entry.origin, "row")
    if entry.origin != BUNDLED:
        for paragraph in entry.summary.split("\n\n"):
            excerpts += _cut(paragraph, BUNDLED, "summary")
    excerpts += [Excerpt(point, entry.points_origin, "point") for point in entry.points]
    if entry.also:
        excerpts.append(Excerpt("; ".join(entry.also), entry.points_origin, "also"))
    return excerpts + _link_excerpts(entry)


def _cut(paragraph: str, origin: str, part: str) -> list[Excerpt]:
    return [Excerpt(piece, origin, part) for piece in split_paragraph(paragraph)]


def _table_excerpts(table: Table, entry: LinkedEntry) -> list[Excerpt]:
    origin = entry.origin if entry.is_attached else table.source or BUNDLED
    excerpts = _cut(table.caption, origin, "row")
    for cells in table.rows:
        excerpts += _cut(_row_text(cells), origin, "row")
    return excerpts


def _row_text(cells: Sequence[str]) -> str:
    """A row as one line.

    >>> _row_text(["stone-building", "-", "+3"])
    'stone building · +3'
    """
    readable = [cell.replace("-", " ") if _ROW_KEY.match(cell) else cell for cell in cells]
    return " · ".join(cell for cell in readable if cell not in ("", "-"))


def _link_excerpts(entry: LinkedEntry) -> list[Excerpt]:
    """Each reason once, with the id of the rule at the link's other end."""
    ids_by_reason: dict[str, str] = {}
    for link in (*entry.links, *entry.changed_by):
        if link.why and not link.quoted:
            ids_by_reason.setdefault(link.why, link.id)
    return [Excerpt(f"{why} ({rule})", BUNDLED, "link") for why, rule in ids_by_reason.items()]


def split_paragraph(paragraph: str) -> list[str]:
    """A paragraph as runs of whole sentences, each of about a passage's length at most.

    >>> [len(piece) for piece in split_paragraph("It may fire at once. " * 12)]
    [230, 20]
    """
    text = " ".join(CALCULATOR_MARK.sub("", paragraph).split())
    if len(text) <= TUNING.passage_length:
        return [text] if text else []
    pieces: list[str] = []
    for sentence in _BETWEEN_SENTENCES.split(text):
        if pieces and len(pieces[-1]) + len(sentence) < TUNING.passage_length:
            pieces[-1] += f" {sentence}"
        else:
            pieces += _split_long_sentence(sentence)
    return pieces


def _split_long_sentence(sentence: str) -> Iterator[str]:
    """A sentence of over twice a passage's length is cut after a clause, or else after a word."""
    length = TUNING.passage_length
    rest = sentence
    ellipsis = ""
    while len(rest) > 2 * length:
        window = rest[length : 2 * length]
        gap = re.search(r"[,;:] ", window) or re.search(r"\S ", window)
        end = length + gap.start() + 1 if gap else length
        yield f"{ellipsis}{rest[:end]} …"
        rest = rest[end + 1 :] if gap else rest[end:]
        ellipsis = "… "
    yield ellipsis + rest
