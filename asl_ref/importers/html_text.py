"""Read HTML as lines. Scripts and styles are dropped, and nothing is fetched or run."""

import re
from collections import Counter
from html.parser import HTMLParser

from asl_ref.importers import markup
from asl_ref.importers.decoding import cleaned
from asl_ref.importers.lines import Document, Line
from asl_ref.importers.mending import RAISED, fraction, takes_exponent

_SIGNS = re.compile(r"(?i)<(?:!doctype html|html|body|head)[\s>]")
_TAGS = re.compile(r"(?i)</?(?:p|div|h[1-6]|br|b|strong|span|li|td)(?: [^<>]{0,500})?/?>")
_UNSEEN = re.compile(
    r"(?is)<!--.*?(?:-->|\Z)|<(script|style|title|template|svg|nav|footer|del|s|strike)[\s>].*?(?:</\1\s*>|\Z)"
)
_FRACTION = re.compile(r"(?i)<sup>([0-9])</sup> ?(?:[/⁄]|&frasl;) ?(?:<sub>)?([0-9]{1,2})")
_BOLD_STYLE = r"font(?:-weight|-family)?\s*:[^;{}]{0,80}?(?:bold|\b[6-9]00\b(?!%))"
_BOLD_CLASS = re.compile(rf"(?i)\.([\w-]{{1,60}})\s*\{{[^{{}}]{{0,500}}?{_BOLD_STYLE}")
# The standard parser rescans the rest of the file for each "<" that opens no whole tag.
_STRAY = re.compile(r"""<(?![A-Za-z/!?](?!\[)(?:[^<>"']++|"[^"<]*+"|'[^'<]*+'|["'])*+>)""")
_BLOCKS = frozenset(
    """address article aside blockquote body caption center dd details div dl dt fieldset figcaption
    figure footer form h1 h2 h3 h4 h5 h6 header hr li main ol p pre section summary table tr
    ul""".split()
)
# A cell with more text than this lays a page out, and is no cell of a table.
_LONGEST_CELL = 400


def is_html(text: str) -> bool:
    """Whether a text is a page, or a part of one."""
    head = text[:20_000].lstrip()
    return head.startswith("<") and bool(_SIGNS.search(head) or _TAGS.search(head))


def read_html(text: str, name: str) -> Document:
    """The visible text of a page."""
    reader = _Reader(set(_BOLD_CLASS.findall(text[:500_000])))
    # Line ends stay, so that messages can name a line.
    visible = _UNSEEN.sub(lambda unseen: "\n" * unseen[0].count("\n"), text)
    visible = _FRACTION.sub(lambda each: fraction(each[1], each[2]), visible)
    reader.feed(_STRAY.sub("&lt;", visible))
    reader.close()
    reader.end_line()
    return markup.document(reader.lines, name)


def _tidied(text: str) -> str:
    return " ".join(cleaned(text).split())


class _Reader(HTMLParser):
    def __init__(self, bold_classes: set[str]) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self._bold_classes = bold_classes
        # How many elements of each name are open, and the depths of those that are bold.
        self._depths: Counter[str] = Counter()
        self._bold: set[tuple[str, int]] = set()
        self._rank, self._number, self._apart, self._bullet = 0, 1, False, False
        self._pieces: list[str] = []
        self._marks: list[str] = []
        # How many pieces open the line in bold; None while all of them do.
        self._opening: int | None = None
        # The first line of each cell in the open row.
        self._cells: list[int] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _BLOCKS or tag in ("br", "td", "th"):
            self.end_line()
            self._apart = self._apart or tag != "br"
        if tag in ("tr", "table"):
            self._end_row()
        elif tag in ("td", "th"):
            self._cells.append(len(self.lines))
        if tag in _BLOCKS:
            self._rank = 7 - int(tag[1]) if re.fullmatch("h[1-6]", tag) else 0
            self._bullet = tag == "li" or (self._bullet and tag == "p")
            # These need no end tag.
            self._bold = {each for each in self._bold if each[0] not in ("dt", "p", "li")}
        self._depths[tag] += 1
        given = dict(attrs)
        styled = re.search(_BOLD_STYLE, given.get("style") or "", re.IGNORECASE)
        classed = self._bold_classes.intersection((given.get("class") or "").split())
        if (tag in ("b", "strong", "dt") or styled or classed) and len(self._bold) < 20:
            self._bold.add((tag, self._depths[tag]))

    def handle_endtag(self, tag: str) -> None:
        if tag in _BLOCKS:
            self.end_line()
            self._apart, self._rank = True, 0
        if tag in ("tr", "table"):
            self._end_row()
        self._bold.discard((tag, self._depths[tag]))
        self._depths[tag] = max(0, self._depths[tag] - 1)

    def handle_data(self, data: str) -> None:
        if self._depths["sup"] and re.fullmatch(r"\s*\[?[0-9]{1,2}[A-Z]?\]?\s*", data):
            if not takes_exponent("".join(self._pieces[-2:]), "-"):
                self._marks.append(data.strip().strip("[]"))
                return
            data = data.translate(RAISED)
        for number, piece in enumerate(data.split("\n") if self._depths["pre"] else [data]):
            if number:
                self._apart = self._apart or not "".join(self._pieces).strip()
                self.end_line()
            if not self._pieces:
                self._number = self.getpos()[0]
            if self._opening is None and not self._bold and any(map(str.isalnum, piece)):
                self._opening = len(self._pieces)
            self._pieces.append(piece)

    def end_line(self) -> None:
        """Make a line of the text since the last one."""
        if text := _tidied("".join(self._pieces)):
            bold = len(_tidied("".join(self._pieces[: self._opening])))
            if self._bullet and not re.match(r"\W{0,2}[A-Z]?[0-9]*\.[0-9]", text):
                text, bold = f"- {text}", 0
            line = Line(text, self._number, self._apart, bold=bold, marks=(*self._marks,))
            self.lines.append(line._replace(rank=self._rank, bold=0) if self._rank else line)
            self._apart = self._bullet = False
        self._pieces, self._marks, self._opening = [], [], None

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
