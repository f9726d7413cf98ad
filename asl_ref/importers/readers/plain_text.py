"""Read plain text as lines, without what a forum or a mail adds to it."""

import re
from collections.abc import Sequence

from asl_ref.importers.lines import BULLETS, Document, Line, check_length
from asl_ref.importers.readers.markup import without_struck
from asl_ref.importers.text.decoding import cleaned

_LONGEST_CELL = 40
# The tags of BBCode, in which forums mark up their posts.
_TAG_NAMES = (
    "b|i|u|s|strike|sub|sup|size|color|font|url|q|quote|center|left|right|justify|indent|list|code"
    "|spoiler|heading|h[1-6]|hr|floatleft|floatright|clear|bgcolor|geekurl|thing|table|tr|td|th"
)
_BB_END_TAG = re.compile(rf"(?i)\[/(?:{_TAG_NAMES})\]")
_BB_AT_LINE_START = re.compile(rf"(?im)^[> ]*+(?:[A-Z]?[0-9.]++ )?\[(?:{_TAG_NAMES})[]=]")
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
        # Cells become tabs, and each item of a list gets a line.
        text = _BB_TAG.sub("", re.sub(r"(?i)\[/t[dh]\] ?", "\t", text))
        text = re.sub(r"(?m)^ *\[\*\] ?", "- ", text)
        text = re.sub(r"\[\*\] ?", "\n- ", text)
    lines = _lines(without_struck(text, struck))
    raw = raw.replace("\u0336", "")
    return Document(lines, wrapped=True, raw_text=(raw,), set_aside={"struck": struck})


def _is_bbcode(text: str) -> bool:
    """A lone pair of tags in a sentence may be the very words of a rule about posting."""
    end_tags = len(_BB_END_TAG.findall(text))
    if end_tags > 2 or _BB_STRUCK.search(text):
        return True
    return bool(end_tags and _BB_AT_LINE_START.search(text))


def _lines(text: str) -> list[Line]:
    raw_rows = text.split("\n")
    rows = [" ".join(row.split()) for row in raw_rows]
    is_quoted_mail = 2 * sum(row.startswith(">") for row in rows) > len(rows) - rows.count("")
    if is_quoted_mail:
        rows = [row.lstrip("> ") for row in rows]
    # So many blank lines part two paragraphs.
    gap = 2 if _is_double_spaced(rows) else 1
    lines = []
    for index, row in enumerate(rows):
        if row:
            after_blank = index >= gap and not any(rows[index - gap : index])
            cells = _cells(raw_rows, index) if "\t" in raw_rows[index] else ()
            lines.append(Line(row, index + 1, after_blank, cells=cells))
    return lines


def _is_double_spaced(rows: Sequence[str]) -> bool:
    """Whether a blank line stands before most lines that go on with a sentence."""
    filled = [index for index, row in enumerate(rows) if row]
    in_mid_sentence = [index for index in filled[1:] if rows[index][0].islower()]
    after_blank = sum(not rows[index - 1] for index in in_mid_sentence)
    return len(in_mid_sentence) > 2 and 2 * after_blank > len(in_mid_sentence)


def _cells(rows: Sequence[str], index: int) -> tuple[str, ...]:
    """The cells of a line that tabs divide as they do its neighbour, and that opens no rule."""
    cells = tuple(" ".join(cell.split()) for cell in rows[index].strip().split("\t"))
    if len(cells) < 2 or max(map(len, cells)) > _LONGEST_CELL:
        return ()
    opens_item = re.search(r"[0-9A-Z]\.[0-9]|\A[0-9]+\.\Z", cells[0]) or cells[0] in BULLETS
    widths = [row.strip().count("\t") + 1 for row in rows[max(0, index - 1) : index + 2]]
    return cells if widths.count(len(cells)) > 1 and not opens_item else ()
