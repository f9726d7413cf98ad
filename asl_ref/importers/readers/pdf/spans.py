"""Read the text of a PDF's page as spans: runs of text in one font, with their places."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import groupby
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from asl_ref.importers.geometry import Rect
from asl_ref.importers.layout.model import Font, TextSpan
from asl_ref.importers.readers.pdf.document import Bounds, upright_point
from asl_ref.importers.text.sign_fonts import as_drawn

# A hyphen that ends a line arrives as one of these.
LINE_END_HYPHEN = re.compile("[\ufffe\x02]")
_WORD = re.compile(r"\S+")
# This is called for every character, and a plain address is far cheaper than a typed pointer.
_object_at = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int)(
    ctypes.cast(pdfium.FPDFText_GetTextObject, ctypes.c_void_p).value or 0
)


class _TextObject(NamedTuple):
    """The address of one of the PDF's text objects, and the indexes of its characters."""

    address: int
    start: int
    end: int


class _CharacterRange(NamedTuple):
    """Characters of the page's text by their indexes, and the x at which they start and end."""

    start: int
    end: int
    left: float
    right: float


class _SourcedSpan(NamedTuple):
    """A span, with what the PDF says of it."""

    span: TextSpan
    turn: int
    # The index of its first character in the page's text.
    start: int
    invisible: bool

    @property
    def end(self) -> int:
        return self.start + len(self.span.text)

    def part(self, characters: _CharacterRange) -> "_SourcedSpan":
        text = self.span.text[characters.start - self.start : characters.end - self.start]
        span = self.span._replace(text=text, left=characters.left, right=characters.right)
        return self._replace(span=span, start=characters.start)


@cache
def _font(name: bytes, stroked: bool) -> Font:
    return Font.named(name.decode("latin-1"), bold=stroked)


def _all_characters(text_page: Any) -> str:
    """A page's text, with each character at the index that PDFium knows it by."""
    count = text_page.count_chars()
    text: str = text_page.get_text_range() if count > 0 else ""
    if len(text) == count:
        return text
    # Some characters were left out or paired.
    codes = (pdfium.FPDFText_GetUnicode(text_page.raw, index) for index in range(count))
    return "".join(chr(code) if 0 < code < 0x110000 else "\ufffd" for code in codes)


class PageText:
    """The text of one page. Most runs in the direction `turn`: a chart may lie on its side."""

    def __init__(self, text_page: Any, bounds: Bounds) -> None:
        self._raw = text_page.raw
        self._bounds = bounds
        self.text = _all_characters(text_page)
        # PDFium writes its answers into these.
        self._matrix, self._rect = pdfium.FS_MATRIX(), pdfium.FS_RECTF()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._font_name = ctypes.create_string_buffer(128)
        # Text in another direction is a label or a watermark. Unseen text is off the page.
        self.turned: list[str] = []
        self.unseen: list[str] = []
        pieces = [piece for one in self._text_objects() for piece in self._read_object(one)]
        characters_by_turn: Counter[int] = Counter()
        for piece in pieces:
            characters_by_turn[piece.turn] += len(piece.span.text)
        self.turn = max(characters_by_turn, key=characters_by_turn.__getitem__, default=0)
        self.width, self.height = self._page_size(self.turn)
        self._upright = [piece for piece in pieces if piece.turn == self.turn]
        self.turned += [piece.span.text for piece in pieces if piece.turn != self.turn]

    @property
    def is_ocr_layer(self) -> bool:
        """Whether the text is an invisible layer over a scan."""
        return 2 * sum(piece.invisible for piece in self._upright) > len(self._upright)

    def spans(self, bars: Sequence[Rect]) -> list[TextSpan]:
        """The upright spans. Those that one of the horizontal `bars` runs through are struck."""
        pieces = self._upright
        table_lines = [bar for bar in bars if bar.width > 80][:200]
        if len(table_lines) > 2:
            pieces = [cell for piece in pieces for cell in self._split_cells(piece, table_lines)]
        struck = {index for bar in bars[:2000] for index in self._struck_by(bar, pieces)}
        if not struck:
            return [piece.span for piece in pieces]
        return [span for piece in pieces for span in self._split_struck(piece, struck)]

    def _split_cells(self, piece: _SourcedSpan, table_lines: Sequence[Rect]) -> list[_SourcedSpan]:
        """Between two lines of a table, one object may be a whole row."""
        span = piece.span
        distances = [
            line.top - span.y
            for line in table_lines
            if line.left - 2 < span.left and span.right < line.right + 2
        ]
        has_line_above = any(-200 < distance < 0 for distance in distances)
        has_line_below = any(0 < distance < 200 for distance in distances)
        if not (has_line_above and has_line_below):
            return [piece]
        cells = self._cut_at_gaps(piece.start, piece.end, piece.turn, span.size)
        return [piece.part(cell) for cell in cells] if len(cells) > 1 else [piece]

    def _struck_by(self, bar: Rect, pieces: Sequence[_SourcedSpan]) -> list[int]:
        """The indexes of the characters that a bar strikes out."""
        middle = (bar.top + bar.bottom) / 2
        struck = []
        covered_width = size = 0.0
        for piece in pieces:
            span = piece.span
            through_letters = 0.15 * span.size < span.y - middle < 0.55 * span.size
            if not through_letters or span.right < bar.left or span.left > bar.right:
                continue
            size = span.size
            covered_width += min(span.right, bar.right) - max(span.left, bar.left)
            for index in range(piece.start, piece.end):
                character = self._measure(index, index + 1, piece.turn)
                if bar.left < (character.left + character.right) / 2 < bar.right:
                    struck.append(index)
        # The line of a diagram or a table goes on past the words that it meets.
        return struck if covered_width > 0.8 * bar.width - 0.5 * size else []

    def _split_struck(self, piece: _SourcedSpan, struck: set[int]) -> Iterator[TextSpan]:
        for is_struck, group in groupby(range(piece.start, piece.end), struck.__contains__):
            indexes = list(group)
            span = piece.span
            if len(indexes) < len(span.text):
                span = piece.part(self._measure(indexes[0], indexes[-1] + 1, piece.turn)).span
            if span.text.strip():
                yield span._replace(struck=is_struck)

    def _page_size(self, turn: int) -> tuple[float, float]:
        left, bottom, right, top = self._bounds
        return (top - bottom, right - left) if turn % 2 else (right - left, top - bottom)

    def _text_objects(self) -> list[_TextObject]:
        page_address = ctypes.cast(self._raw, ctypes.c_void_p).value
        addresses = map(partial(_object_at, page_address), range(len(self.text)))
        objects: list[_TextObject] = []
        end = 0
        for address, characters in groupby(addresses):
            start = end
            end += len(list(characters))
            if not address:
                # PDFium makes up a space, with no object, where an object leaves a gap.
                continue
            if objects and objects[-1].address == address:
                start = objects.pop().start
            objects.append(_TextObject(address, start, end))
        return objects

    def _read_object(self, text_object: _TextObject) -> Iterator[_SourcedSpan]:
        address, start, end = text_object
        text = self.text[start:end]
        # The indexes of its first and last characters that are no spaces.
        first, last = end - len(text.lstrip()), start + len(text.rstrip()) - 1
        if first > last:
            return
        turn, size = self._direction(first)
        if turn is None:
            self.turned.append(text)
            return
        self._font_name.value = b""
        pdfium.FPDFText_GetFontInfo(self._raw, first, self._font_name, len(self._font_name), None)
        mode = pdfium.FPDFTextObj_GetTextRenderMode(ctypes.cast(address, pdfium.FPDF_PAGEOBJECT))
        font = _font(self._font_name.value, mode == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE)
        left, y = self._origin(first, turn)
        right = self._right(last, turn)
        width, height = self._page_size(turn)
        parts = [_CharacterRange(start, end, left, right)]
        may_have_gaps = right - left > min(width / 2, 0.65 * size * (last - first + 2))
        if may_have_gaps:
            parts = self._cut_at_gaps(start, end, turn, size)
        for part in parts:
            text = LINE_END_HYPHEN.sub("-", self.text[part.start : part.end])
            text = as_drawn(text, font.family, mapped=True)
            is_on_page = 0 < y < height + size and part.right > 0 and part.left < width
            if is_on_page and math.isfinite(part.left + part.right):
                span = TextSpan(text, part.left, part.right, y, round(size, 1), font)
                invisible = mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE
                yield _SourcedSpan(span, turn, part.start, invisible)
            else:
                self.unseen.append(text)

    def _direction(self, index: int) -> tuple[int | None, float]:
        """A character's quarter turns, or None on a slant, and its size."""
        matrix = self._matrix
        pdfium.FPDFText_GetMatrix(self._raw, index, matrix)
        size = pdfium.FPDFText_GetFontSize(self._raw, index)
        quarters = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
        if size < 0:
            # A negative size turns the letters about.
            quarters += 2
        size = abs(size) * math.hypot(matrix.c, matrix.d)
        is_square = 0.5 < size < 1000 and abs(quarters - round(quarters)) < 0.03
        return round(quarters) % 4 if is_square else None, size

    def _cut_at_gaps(self, start: int, end: int, turn: int, size: float) -> list[_CharacterRange]:
        """Cut an object at its wide gaps: it may run over two columns, or a table's row."""
        parts: list[_CharacterRange] = []
        for match in _WORD.finditer(self.text, start, end):
            word = self._measure(match.start(), match.end(), turn)
            if not parts or word.left - parts[-1].right > 0.9 * size:
                parts.append(word)
            else:
                parts[-1] = _CharacterRange(parts[-1].start, word.end, parts[-1].left, word.right)
        return parts

    def _measure(self, start: int, end: int, turn: int) -> _CharacterRange:
        left, _ = self._origin(start, turn)
        return _CharacterRange(start, end, left, self._right(end - 1, turn))

    def _origin(self, index: int, turn: int) -> tuple[float, float]:
        pdfium.FPDFText_GetCharOrigin(self._raw, index, self._x, self._y)
        return upright_point(self._x.value, self._y.value, self._bounds, turn)

    def _right(self, index: int, turn: int) -> float:
        rect = self._rect
        pdfium.FPDFText_GetLooseCharBox(self._raw, index, rect)
        corner = (rect.right, rect.top) if turn < 2 else (rect.left, rect.bottom)
        return upright_point(*corner, self._bounds, turn)[0]
