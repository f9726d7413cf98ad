"""Read plain text as lines, without what a forum or a mail adds to it."""

import re
from collections.abc import Sequence

from asl_ref.importers.decoding import cleaned
from asl_ref.importers.lines import BULLETS, Document, Line, check_length
from asl_ref.importers.readers.markup import without_struck

_LONGEST_CELL = 40
_TAG_NAMES = (
    "b|i|u|s|strike|sub|sup|size|color|font|url|q|quote|center|left|right|justify|indent|list|code"
    "|spoiler|heading|h[1-6]|hr|floatleft|floatright|clear|bgcolor|geekurl|thing|table|tr|td|th"
)
_BBCODE = re.compile(rf"(?i)\[/(?:{_TAG_NAMES})\]")
_BB_HEADING = re.compile(rf"(?im)^[> ]*+(?:[A-Z]?[0-9.]++ )?\[(?:{_TAG_NAMES})[]=]")
_BB_STRUCK = re.compile(r"(?is)\[(?:s|strike|-)\](?P<text>[^\[]{0,5000})\[/(?:s|strike|-)\]")
_BB_UNSEEN = re.compile(
    r"(?i)\[(img|attach)[^\[\]]{0,200}\][^\[]{0,2000}\[/\1\]|\[sup\][0-9]{1,2}\[/sup\]"
)
_BB_TAG = re.compile(rf"(?i)\[/?(?:{_TAG_NAMES}|imageid)(?:=[^\[\]\n]{{0,500}})?\]")


def read_plain_text(text: str, name: str) -> Document:
    """The lines of a paste.

    >>> [line.text for line in read_plain_text("> [b]1.1[/b] Roll [s]two[/s] one.", "").lines]
    ['1.1 Roll one.']
    """
    text = cleaned(text, keep_spaces=True)
    check_length(text.count("\n"), name)
    raw = text
    struck: list[str] = []
    if _is_bbcode(text):
        raw = _BB_TAG.sub("", _BB_UNSEEN.sub("", text))
        text = without_struck(_BB_UNSEEN.sub("", text), struck, _BB_STRUCK)
        text = _BB_TAG.sub("", re.sub(r"(?i)\[/t[dh]\] ?", "\t", text))
        text = re.sub(r"(?m)(^ *)?\[\*\] ?", lambda item: "\n" * (item[1] is None) + "- ", text)
    lines = _lines(without_struck(text, struck))
    return Document(
        lines, True, raw_text=(raw.replace("\u0336", ""),), set_aside={"struck": struck}
    )


def _is_bbcode(text: str) -> bool:
    """A lone pair of tags in a sentence may be the very words of a rule about posting."""
    closed = len(_BBCODE.findall(text))
    return closed > 2 or bool((closed and _BB_HEADING.search(text)) or _BB_STRUCK.search(text))


def _lines(text: str) -> list[Line]:
    raw = text.split("\n")
    rows = [" ".join(row.split()) for row in raw]
    filled = len(rows) - rows.count("")
    if 2 * sum(row.startswith(">") for row in rows) > filled:
        rows = [row.lstrip("> ") for row in rows]
    lines = [Line(row, n + 1, n > 0 and not rows[n - 1]) for n, row in enumerate(rows) if row]
    if "\t" in text:
        lines = [each._replace(cells=_cells(raw, each.number - 1)) for each in lines]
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


def _cells(rows: Sequence[str], place: int) -> tuple[str, ...]:
    """The cells of a line that tabs divide as they do its neighbour, and that opens no rule."""
    cells = tuple(" ".join(cell.split()) for cell in rows[place].strip().split("\t"))
    near = [row.strip().count("\t") + 1 for row in rows[max(0, place - 1) : place + 2]]
    opens = re.search(r"[0-9A-Z]\.[0-9]|\A[0-9]+\.\Z", cells[0]) or cells[0] in BULLETS
    short = len(cells) > 1 and max(map(len, cells)) <= _LONGEST_CELL
    return cells if short and near.count(len(cells)) > 1 and not opens else ()
