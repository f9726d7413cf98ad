"""What the readers of HTML and Markdown share."""

from collections.abc import Sequence
from itertools import pairwise

from asl_ref.importers.lines import Document, Line, check_length, ends_sentence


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
