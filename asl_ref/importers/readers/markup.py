"""What the readers of marked-up text share."""

import re
from collections.abc import Sequence
from itertools import pairwise

from asl_ref.importers.lines import Document, Line, check_length, ends_sentence

# Some sites strike letters out with a combining stroke.
_STROKED = re.compile("(?P<text>(?:.[\u0335\u0336])+)")


def without_struck(text: str, struck: list[str], pattern: re.Pattern[str] = _STROKED) -> str:
    """A text without the words that a pattern finds struck out, which are added to `struck`."""

    def drop(match: re.Match[str]) -> str:
        struck.append(re.sub("[\u0335\u0336]", "", match["text"]))
        return "\n" * match[0].count("\n")

    if pattern is _STROKED and "\u0335" not in text and "\u0336" not in text:
        return text
    return pattern.sub(drop, text)


def starts_with_rule_number(text: str) -> bool:
    """Whether an item of a list is a rule, and so gets no bullet."""
    return bool(re.match(r"\W{0,2}[A-Z]?[0-9]*\.[0-9]", text))


def heading_rank(tag: str) -> int:
    """The rank of a line in an HTML tag: 6 for h1, 1 for h6, and 0 for any other."""
    return 7 - int(tag[1]) if re.fullmatch("h[1-6]", tag) else 0


def make_document(lines: Sequence[Line], name: str) -> Document:
    """The lines as a document.

    One that was converted from a PDF has a paragraph for each printed line, which is undone.
    """
    check_length(len(lines), name)
    in_mid_sentence = [
        line
        for previous, line in pairwise(lines)
        if line.text[0].islower() and not ends_sentence(previous.text)
    ]
    false_paragraphs = sum(line.after_blank for line in in_mid_sentence)
    if false_paragraphs < max(2, len(lines) / 6):
        return Document(list(lines), wrapped=len(in_mid_sentence) > len(lines) / 6)
    joined = [lines[0]]
    for previous, line in pairwise(lines):
        beside_heading_or_table = line.rank or previous.rank or line.cells or previous.cells
        joined.append(line._replace(after_blank=bool(beside_heading_or_table)))
    return Document(joined, wrapped=True)
