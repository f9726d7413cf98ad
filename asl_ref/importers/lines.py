"""The stream of lines that every importer gives the segmenter, and the reader of plain text."""

import re
from typing import NamedTuple

from asl_ref.errors import AslRefError
from asl_ref.importers.decoding import cleaned

MAX_LINES = 1_000_000

_SENTENCE_END = re.compile(r"[.!?…][\"”’')\]]*(?:\s?[0-9]{1,2}|[¹²³⁰-⁹]+)?\Z|\]\Z")
_ABBREVIATION_END = re.compile(r"\b(?:e\.g|i\.e|vs|cf|viz|pg?)\.\Z")
_DECIMAL_END = re.compile(r"(?:[0-9]|(?:^|[\s(\[-])[A-Z]?)\.[0-9]+\Z")


class Line(NamedTuple):
    """One line that is not blank."""

    text: str
    # Its number in the file, for messages.
    number: int
    after_blank: bool = False


def text_lines(text: str, name: str) -> list[Line]:
    """The lines of plain text, without the marks that quoting it in a forum or a mail adds."""
    text = cleaned(text)
    if text.count("\n") > MAX_LINES:
        raise AslRefError(f"{name} has over {MAX_LINES:,} lines. Check the file, or split it.")
    rows = [row.strip() for row in text.split("\n")]
    filled = len(rows) - rows.count("")
    if 2 * sum(row.startswith(">") for row in rows) > filled:
        rows = [row.lstrip("> ") for row in rows]
    lines = [Line(row, n + 1, n > 0 and not rows[n - 1]) for n, row in enumerate(rows) if row]
    # Blank lines inside many sentences are double spacing, and part no paragraphs.
    inside = [each for each in lines[1:] if each.text[0].islower()]
    if len(inside) > 2 and 2 * sum(each.after_blank for each in inside) > len(inside):
        return [
            each._replace(
                after_blank=each.number > 2 and not any(rows[each.number - 3 : each.number - 1])
            )
            for each in lines
        ]
    return lines


def ends_sentence(text: str) -> bool:
    """Whether a line ends a sentence, perhaps with a footnote mark after it."""
    end = text[-16:]
    unfinished = _DECIMAL_END.search(end) or _ABBREVIATION_END.search(end)
    return bool(_SENTENCE_END.search(end)) and not unfinished
