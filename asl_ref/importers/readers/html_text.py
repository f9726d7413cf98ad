"""Read HTML as lines. Scripts are dropped, and nothing is fetched or run."""

import html
import re
from collections import Counter
from collections.abc import Sequence
from html.parser import HTMLParser
from typing import NamedTuple

from asl_ref.errors import AslRefError
from asl_ref.importers.decoding import cleaned
from asl_ref.importers.lines import Document, Line
from asl_ref.importers.mending import RAISED, fraction, takes_exponent
from asl_ref.importers.pages.layout import lay_out
from asl_ref.importers.readers import markup
from asl_ref.importers.readers.css import Style, StyleSheet
from asl_ref.importers.readers.positioned_html import PageCollector, Place
from asl_ref.importers.symbols import as_drawn, is_sign_font

MAX_TAGS = 1_500_000

_SIGNS = re.compile(r"(?i)<(?:!doctype html|html|body|head)[\s>]")
_TAGS = re.compile(r"(?i)</?(?:p|div|h[1-6]|br|b|strong|span|li|td)(?: [^<>]{0,500})?/?>")
# With Word's own conditions, and XML's declaration.
_UNSEEN = re.compile(
    r"(?is)<!--.*?(?:-->|\Z)|<!\[(?:if|endif)[^<>]{0,200}>|<\?[^<>]{0,200}>"
    r"|<(?:script|style|title)(?:\s[^<>]{0,500})?/>"
    r"|<(script|style|title|template|svg|xml)[\s>].*?(?:</\1\s*>|\Z)"
)
_FRACTION = re.compile(r"(?i)<sup>([0-9])</sup> ?(?:[/⁄]|&frasl;) ?(?:<sub>)?([0-9]{1,2})")
# The standard parser rescans the rest of the file for each "<" that opens no whole tag.
_STRAY = re.compile(r"""<(?![A-Za-z/!?](?!\[)(?:[^<>"']++|"[^"<]*+"|'[^'<]*+'|["'])*+>)""")
_BLOCKS = frozenset(
    """address article aside blockquote body caption center dd details div dl dt fieldset figcaption
    figure footer form h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section summary table tr
    ul""".split()
)
_LINE_ENDS = re.compile(rf"(?i)</?(?:{'|'.join([*_BLOCKS, 'br', 'td', 'th'])})\b[^<>]*+>")
_EMPTY = frozenset("area base br col embed hr img input link meta source track wbr".split())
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
    return head.startswith("<") and bool(_SIGNS.search(head) or _TAGS.search(head))


def read_html(text: str, name: str) -> Document:
    """The visible text of a page. One that places each line is cleaned as a PDF's pages are.

    >>> line = read_html("<p><b>1.1</b> Roll <del>two</del> one.<sup>3</sup>", "page").lines[0]
    >>> line.text, line.bold, line.marks
    ('1.1 Roll one.', 3, ('3',))
    """
    if text.count("<") > MAX_TAGS:
        raise AslRefError(f"{name} has over {MAX_TAGS:,} tags. Check the file, or split it.")
    # Line ends stay, so that messages can name a line.
    visible = _UNSEEN.sub(lambda unseen: "\n" * unseen[0].count("\n"), text)
    visible = _STRAY.sub("&lt;", _FRACTION.sub(lambda each: fraction(each[1], each[2]), visible))
    raw = html.unescape(re.sub(r"<[^<>]*+>", "", _LINE_ENDS.sub("\n", visible)))
    if not raw.strip():
        return Document([], False)
    reader = _Reader(StyleSheet(text))
    reader.feed(visible)
    reader.close()
    reader.end_line()
    if pages := reader.collector.pages():
        return lay_out(pages)._replace(raw_text=(raw,), figures=())
    document = markup.document(_with_ranks(reader.lines), name)
    return document._replace(raw_text=(raw,), set_aside=reader.set_aside)


def _with_ranks(lines: Sequence[Line]) -> Sequence[Line]:
    """A page without headings in its markup may still set them in bold, larger type."""
    if any(line.rank for line in lines) or not lines:
        return lines
    usual = Counter(x.size for x in lines if x.bold < len(x.text)).most_common(1) or [(999, 0)]
    return [
        line._replace(rank=line.size)
        if line.size > 1.12 * usual[0][0] and line.bold == len(line.text) and not line.cells
        else line
        for line in lines
    ]


def _tidied(text: str) -> str:
    return " ".join((text if text.isascii() and text.isprintable() else cleaned(text)).split())


class _Element(NamedTuple):
    tag: str
    style: Style
    place: Place
    # The depth of the nearest block or cell, which may be this.
    block: int = 0
    rank: int = 0


class _Reader(HTMLParser):
    def __init__(self, sheet: StyleSheet) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self.set_aside: dict[str, list[str]] = {"furniture": [], "struck": []}
        self.collector, self._sheet = PageCollector(), sheet
        self._open = [_Element("", Style(), Place())]
        self._depths: Counter[str] = Counter()
        self._number, self._apart, self._bullet = 1, False, False
        # The line under way, and the first line of each cell in the open row.
        self._pieces: list[tuple[str, Style]] = []
        self._marks: list[str] = []
        self._cells: list[int] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        is_block = tag in _BLOCKS or tag in ("td", "th")
        if is_block or tag == "br":
            self._start_line(tag)
        if tag in _EMPTY:
            return
        above, given = self._open[-1], dict(attrs)
        own = self._sheet.of(tag, given)
        placed = tag == "div" or "position" in own
        place = self.collector.place(above.place, tag, given, own) if placed else above.place
        rank = 7 - int(tag[1]) if is_block and tag[1:].isdigit() else above.rank * (not is_block)
        style = above.style.with_declarations(own)
        self._open.append(
            _Element(tag, style, place, len(self._open) if is_block else above.block, rank)
        )
        self._depths[tag] += 1

    def _start_line(self, tag: str) -> None:
        self.end_line()
        if tag == "br":
            self.collector.break_line(self._open[-1].style, self._open[-1].place)
            return
        while tag in _CLOSED_BY.get(self._open[self._open[-1].block].tag, ()):
            self._close_to(self._open[-1].block)
        self._apart = True
        if tag in ("tr", "table"):
            self._end_row()
        if tag in ("td", "th"):
            self._cells.append(len(self.lines))
        else:
            self._bullet = tag == "li" or (self._bullet and tag == "p")

    def _close_to(self, depth: int) -> None:
        while len(self._open) > depth:
            self._depths[self._open.pop().tag] -= 1

    def handle_endtag(self, tag: str) -> None:
        if tag in _BLOCKS:
            self.end_line()
            self._apart = True
        if tag in ("tr", "table"):
            self._end_row()
        if self._depths[tag]:
            while self._open[-1].tag != tag:
                self._close_to(len(self._open) - 1)
            self._close_to(len(self._open) - 1)

    def handle_data(self, data: str) -> None:
        _, style, place, _, _ = self._open[-1]
        if self._depths["nav"] or self._depths["footer"]:
            self.set_aside["furniture"].append(data)
            return
        data = (
            as_drawn(data, style.family)
            if is_sign_font(style.family) or not data.isascii()
            else data
        )
        self.collector.add(data, style._replace(bold=style.bold or self._open[-1].rank > 0), place)
        if style.struck:
            self.set_aside["struck"].append(data)
            return
        if style.raised and re.fullmatch(r"\s*\[?[0-9]{1,2}[A-Z]?\]?\s*", data):
            if not takes_exponent("".join(text for text, _ in self._pieces[-2:]), "-"):
                self._marks.append(data.strip().strip("[]"))
                return
            data = data.translate(RAISED)
        for number, piece in enumerate(data.split("\n") if self._depths["pre"] else [data]):
            if number:
                self._apart = self._apart or not any(text.strip() for text, _ in self._pieces)
                self.end_line()
            if not self._pieces:
                self._number = self.getpos()[0]
            self._pieces.append((piece, style))

    def end_line(self) -> None:
        """Make a line of the text since the last one."""
        pieces, marks = self._pieces, tuple(self._marks)
        self._pieces, self._marks = [], []
        if not (text := _tidied("".join(text for text, _ in pieces))):
            return
        plain = [
            n for n, (x, style) in enumerate(pieces) if not style.bold and any(map(str.isalnum, x))
        ]
        bold = len(_tidied("".join(x for x, _ in pieces[: plain[0]]))) if plain else len(text)
        bold *= any(
            style.bold and x.strip() != "" for x, style in pieces[: plain[0] if plain else None]
        )
        if self._bullet and not re.match(r"\W{0,2}[A-Z]?[0-9]*\.[0-9]", text):
            text, bold = f"- {text}", 0
        main, rank = max(pieces, key=lambda each: len(each[0]))[1], self._open[-1].rank
        italic = all(pieces[n][1].italic for n in plain or range(len(pieces)))
        face = f"{main.size:.1f}{' italic' * italic}{' quoted' * bool(self._depths['blockquote'])}"
        line = Line(text, self._number, self._apart, marks=marks, face=face, size=main.size)
        self.lines.append(line._replace(rank=rank, bold=0 if rank else bold))
        self._apart = self._bullet = False

    def _end_row(self) -> None:
        starts, self._cells = self._cells, []
        if len(starts) < 2 or starts[0] == len(self.lines):
            return
        held = [self.lines[a:b] for a, b in zip(starts, [*starts[1:], None], strict=True)]
        cells = tuple(" ".join(line.text for line in cell) for cell in held)
        heads = any(line.rank for cell in held for line in cell)
        if not heads and max(map(len, cells)) <= _LONGEST_CELL:
            row = self.lines[starts[0]]._replace(text=" ".join(filter(None, cells)), cells=cells)
            self.lines[starts[0] :] = [row]
