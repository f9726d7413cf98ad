"""What the readers of marked-up text share."""

import re
from collections.abc import Sequence
from itertools import pairwise

from asl_ref.importers.lines import Document, Line, check_length, ends_sentence

# Some sites strike letters out with a combining stroke.
_STROKED = re.compile("(?P<text>(?:.[\u0335\u0336])+)")


def without_struck(text: str, struck: list[str], pattern: re.Pattern[str] = _STROKED) -> str:
    """A text without the words that a pattern finds struck out, which are added to `struck`."""

    def dropped(match: re.Match[str]) -> str:
        struck.append(re.sub("[\u0335\u0336]", "", match["text"]))
        return "\n" * match[0].count("\n")

    unmarked = pattern is _STROKED and "\u0336" not in text and "\u0335" not in text
    return text if unmarked else pattern.sub(dropped, text)


def document(lines: Sequence[Line], name: str) -> Document:
    """The lines as a document. One that was converted from a PDF has a paragraph per line."""
    check_length(len(lines), name)
    inside = [
        line
        for before, line in pairwise(lines)
        if line.text[0].islower() and not ends_sentence(before.text)
    ]
    broken = sum(line.after_blank for line in inside)
    if broken < max(2, len(lines) / 6):
        return Document(list(lines), len(inside) > len(lines) / 6)
    joined = [
        line._replace(after_blank=bool(line.rank or before.rank or line.cells or before.cells))
        for before, line in pairwise(lines)
    ]
    return Document([lines[0], *joined], True)
