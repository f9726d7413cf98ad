"""Read HTML as lines. Scripts are dropped, and nothing is fetched or run."""

import html
import re
from collections import Counter
from collections.abc import Sequence
from html.parser import HTMLParser
from itertools import pairwise, takewhile
from typing import NamedTuple

from asl_ref.errors import AslRefError
from asl_ref.importers.house_style import NO_STYLE, HouseStyle
from asl_ref.importers.layout.pages import lay_out
from asl_ref.importers.lines import Document, Line
from asl_ref.importers.readers import markup
from asl_ref.importers.readers.css import StyleSheet, TextStyle
from asl_ref.importers.readers.positioned_html import ElementPosition, PageCollector
from asl_ref.importers.text.decoding import cleaned
from asl_ref.importers.text.sign_fonts import as_drawn
from asl_ref.importers.text.superscripts import TO_SUPERSCRIPT, fraction, takes_exponent

MAX_TAGS = 1_500_000

_PAGE_TAGS = re.compile(r"(?i)<(?:!doctype html|html|body|head)[\s>]")
_TEXT_TAGS = re.compile(r"(?i)</?(?:p|div|h[1-6]|br|b|strong|span|li|td)(?: [^<>]{0,500})?/?>")
# Comments, scripts and the like, with Word's own conditions and XML's declaration.
_UNSEEN = re.compile(
    r"(?is)<!--.*?(?:-->|\Z)|<!\[(?:if|endif)[^<>]{0,200}>|<\?[^<>]{0,200}>"
    r"|<(?:script|style|title)(?:\s[^<>]{0,500})?/>"
    r"|<(script|style|title|template|svg|xml)[\s>].*?(?:</\1\s*>|\Z)"
)
_FRACTION = re.compile(r"(?i)<sup>([0-9])</sup> ?(?:[/⁄]|&frasl;) ?(?:<sub>)?([0-9]{1,2})")
# The standard parser rescans the rest of the file for each "<" that opens no whole tag.
_STRAY_BRACKET = re.compile(r"""<(?![A-Za-z/!?](?!\[)(?:[^<>"']++|"[^"<]*+"|'[^'<]*+'|["'])*+>)""")
_BLOCKS = frozenset(
    """address article aside blockquote body caption center dd details div dl dt fieldset figcaption
    figure footer form h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section summary table tr
    ul""".split()
)
_LINE_ENDS = re.compile(rf"(?i)</?(?:{'|'.join([*_BLOCKS, 'br', 'td', 'th'])})\b[^<>]*+>")
_VOID_TAGS = frozenset("area base br col embed hr img input link meta source track wbr".split())
# These need no end tag: each is closed by the start of one of the others.
_CLOSED_BY = {
    **dict.fromkeys(["p", "h1", "h2", "h3", "h4", "h5", "h6"], _BLOCKS),
    **dict.fromkeys(["dt", "dd"], frozenset(["dt", "dd"])),
    **dict.fromkeys(["td", "th"], frozenset(["td", "th", "tr"])),
    "li": frozenset(["li"]),
    "tr": frozenset(["tr"]),
}
# A cell with more text than this lays a page out, and is no cell of a table.
_LONGEST_CELL = 400


def is_html(text: str) -> bool:
    """Whether a text is a page, or a part of one."""
    head = text[:20_000].lstrip()
    return head.startswith("<") and bool(_PAGE_TAGS.search(head) or _TEXT_TAGS.search(head))


def read_html(text: str, name: str, style: HouseStyle = NO_STYLE) -> Document:
    """The visible text of a page. One that places each line is cleaned as a PDF's pages are.

    >>> line = read_html("<p><b>1.1</b> Roll <del>two</del> one.<sup>3</sup>", "page").lines[0]
    >>> line.text, line.bold, line.marks
    ('1.1 Roll one.', 3, ('3',))
    """
    if text.count("<") > MAX_TAGS:
        raise AslRefError(f"{name} has over {MAX_TAGS:,} tags. Check the file, or split it.")
    # Line ends stay, so that messages can name a line.
    visible = _UNSEEN.sub(lambda unseen: "\n" * unseen[0].count("\n"), text)
    visible = _FRACTION.sub(lambda match: fraction(match[1], match[2]), visible)
    visible = _STRAY_BRACKET.sub("&lt;", visible)
    raw = html.unescape(re.sub(r"<[^<>]*+>", "", _LINE_ENDS.sub("\n", visible)))
    if not raw.strip():
        return Document([], wrapped=False)
    reader = _HtmlLineReader(StyleSheet(text))
    reader.feed(visible)
    reader.close()
    reader.end_line()
    if pages := reader.collector.pages():
        return lay_out(pages, style)._replace(raw_text=(raw,), figures=())
    document = markup.make_document(_with_ranks(reader.lines), name)
    return document._replace(raw_text=(raw,), set_aside=reader.set_aside)


def _with_ranks(lines: Sequence[Line]) -> Sequence[Line]:
    """A page without headings in its markup may still set them in bold, larger type."""
    plain_sizes = Counter(line.size for line in lines if line.bold < len(line.text))
    if not plain_sizes or any(line.rank for line in lines):
        return lines
    ((usual_size, _),) = plain_sizes.most_common(1)
    ranked = []
    for line in lines:
        is_heading = line.size > 1.12 * usual_size and line.is_all_bold and not line.cells
        ranked.append(line._replace(rank=line.size) if is_heading else line)
    return ranked


class _OpenElement(NamedTuple):
    tag: str
    style: TextStyle
    position: ElementPosition
    # The depth of the nearest block or cell, which may be this element itself.
    block_depth: int = 0
    rank: int = 0


class _StyledText(NamedTuple):
    text: str
    style: TextStyle

    @property
    def is_plain_word(self) -> bool:
        return not self.style.bold and any(map(str.isalnum, self.text))


def _joined_text(pieces: Sequence[_StyledText]) -> str:
    text = "".join(piece.text for piece in pieces)
    if not (text.isascii() and text.isprintable()):
        text = cleaned(text)
    return " ".join(text.split())


def _bold_length(pieces: Sequence[_StyledText]) -> int:
    """How many of a line's opening characters are bold."""
    opening = list(takewhile(lambda piece: not piece.is_plain_word, pieces))
    has_bold = any(piece.style.bold and piece.text.strip() for piece in opening)
    return len(_joined_text(opening)) if has_bold else 0


class _HtmlLineReader(HTMLParser):
    """Makes `lines` of a page, and also gives its text to the `collector` of positioned pages."""

    def __init__(self, sheet: StyleSheet) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self.set_aside: dict[str, list[str]] = {"furniture": [], "struck": []}
        self.collector = PageCollector()
        self._sheet = sheet
        self._open = [_OpenElement("", TextStyle(), ElementPosition())]
        # How many elements of each tag are open.
        self._open_tags: Counter[str] = Counter()
        # What is known of the line under way.
        self._pieces: list[_StyledText] = []
        self._marks: list[str] = []
        self._line_number = 1
        self._after_blank = False
        self._in_list_item = False
        # The index of the first line of each cell in the open row of a table.
        self._cell_starts: list[int] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        is_block = tag in _BLOCKS or tag in ("td", "th")
        if is_block:
            self._start_block(tag)
        elif tag == "br":
            self.end_line()
            self.collector.break_line(self._open[-1].style, self._open[-1].position)
        if tag in _VOID_TAGS:
            return
        parent, attributes = self._open[-1], dict(attrs)
        declared = self._sheet.declarations_of(tag, attributes)
        position = parent.position
        if tag == "div" or "position" in declared:
            position = self.collector.position_of(tag, attributes, declared, parent.position)
        element = _OpenElement(
            tag,
            parent.style.with_declarations(declared),
            position,
            block_depth=len(self._open) if is_block else parent.block_depth,
            rank=markup.heading_rank(tag) if is_block else parent.rank,
        )
        self._open.append(element)
        self._open_tags[tag] += 1

    def _start_block(self, tag: str) -> None:
        self.end_line()
        while tag in _CLOSED_BY.get(self._open[self._open[-1].block_depth].tag, ()):
            depth = self._open[-1].block_depth
            while len(self._open) > depth:
                self._close_innermost()
        self._after_blank = True
        if tag in ("tr", "table"):
            self._end_row()
        if tag in ("td", "th"):
            self._cell_starts.append(len(self.lines))
        else:
            self._in_list_item = tag == "li" or (self._in_list_item and tag == "p")

    def _close_innermost(self) -> None:
        self._open_tags[self._open.pop().tag] -= 1

    def handle_endtag(self, tag: str) -> None:
        if tag in _BLOCKS:
            self.end_line()
            self._after_blank = True
        if tag in ("tr", "table"):
            self._end_row()
        if self._open_tags[tag]:
            while self._open[-1].tag != tag:
                self._close_innermost()
            self._close_innermost()

    def handle_data(self, data: str) -> None:
        element = self._open[-1]
        style = element.style
        if self._open_tags["nav"] or self._open_tags["footer"]:
            self.set_aside["furniture"].append(data)
            return
        data = as_drawn(data, style.family)
        self.collector.add(
            data, style._replace(bold=True) if element.rank else style, element.position
        )
        if style.struck:
            self.set_aside["struck"].append(data)
        elif not style.raised or not re.fullmatch(r"\s*\[?[0-9]{1,2}[A-Z]?\]?\s*", data):
            self._add_text(data, style)
        elif takes_exponent("".join(piece.text for piece in self._pieces[-2:])):
            self._add_text(data.translate(TO_SUPERSCRIPT), style)
        else:
            self._marks.append(data.strip().strip("[]"))

    def _add_text(self, text: str, style: TextStyle) -> None:
        rows = text.split("\n") if self._open_tags["pre"] else [text]
        for index, row in enumerate(rows):
            if index:
                if not any(piece.text.strip() for piece in self._pieces):
                    self._after_blank = True
                self.end_line()
            if not self._pieces:
                self._line_number = self.getpos()[0]
            self._pieces.append(_StyledText(row, style))

    def end_line(self) -> None:
        """Make a line of the text since the last one."""
        pieces, marks = self._pieces, tuple(self._marks)
        self._pieces, self._marks = [], []
        text = _joined_text(pieces)
        if not text:
            return
        rank = self._open[-1].rank
        bold = 0 if rank else _bold_length(pieces)
        if self._in_list_item and not markup.starts_with_rule_number(text):
            text = f"- {text}"
            bold = 0
        size = max(pieces, key=lambda piece: len(piece.text)).style.size
        line = Line(text, self._line_number, self._after_blank, bold=bold, rank=rank, marks=marks)
        self.lines.append(line._replace(face=self._face(pieces, size), size=size))
        self._after_blank = self._in_list_item = False

    def _face(self, pieces: Sequence[_StyledText], size: float) -> str:
        """A name for the way in which a line is set. A bold label does not count."""
        plain = [piece for piece in pieces if piece.is_plain_word]
        face = f"{size:.1f}"
        if all(piece.style.italic for piece in plain or pieces):
            face += " italic"
        if self._open_tags["blockquote"]:
            face += " quoted"
        return face

    def _end_row(self) -> None:
        """Make one line, with cells, of the lines of a table's row."""
        starts, self._cell_starts = self._cell_starts, []
        if len(starts) < 2:
            return
        row_lines = self.lines[starts[0] :]
        if not row_lines or any(line.rank for line in row_lines):
            return
        cells = []
        for start, end in pairwise([*starts, len(self.lines)]):
            cells.append(" ".join(line.text for line in self.lines[start:end]))
        if max(map(len, cells)) <= _LONGEST_CELL:
            row = row_lines[0]._replace(text=" ".join(filter(None, cells)), cells=tuple(cells))
            self.lines[starts[0] :] = [row]
