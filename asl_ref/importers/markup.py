"""What the readers of HTML and Markdown share."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

from asl_ref.errors import AslRefError
from asl_ref.importers.lines import MAX_LINES, Document, Line, ends_sentence


def document(lines: Sequence[Line], form: Literal["html", "markdown"], name: str) -> Document:
    """The lines as a document. One that was converted from a PDF has a paragraph per line."""
    if len(lines) > MAX_LINES:
        raise AslRefError(f"{name} has over {MAX_LINES:,} lines. Check the file, or split it.")
    inside = [
        line
        for before, line in pairwise(lines)
        if line.text[0].islower() and not ends_sentence(before.text)
    ]
    broken = sum(line.after_blank for line in inside)
    if broken < max(2, len(lines) / 6):
        return Document(list(lines), form, len(inside) > len(lines) / 6)
    joined = [
        line._replace(after_blank=bool(line.rank or before.rank or line.cells or before.cells))
        for before, line in pairwise(lines)
    ]
    return Document([lines[0], *joined], form, True)
