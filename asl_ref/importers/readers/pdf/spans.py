"""Read the text of a PDF's page as spans: runs of text in one font, with their places."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import groupby, pairwise
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from asl_ref.importers.boxes import Box
from asl_ref.importers.pages.model import Font, Span
from asl_ref.importers.readers.pdf.opening import Bounds, upright_point
from asl_ref.importers.symbols import as_drawn

# A hyphen that ends a line arrives as one of these.
HYPHENS = str.maketrans("\ufffe\x02", "--")
_WORD = re.compile(r"\S+")
# This is called for every character, and a plain address is far cheaper than a typed pointer.
_object_at = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int)(
    ctypes.cast(pdfium.FPDFText_GetTextObject, ctypes.c_void_p).value or 0
)


class _Piece(NamedTuple):
    """A span, with its direction in quarter turns and the place of its first character."""

    span: Span
    turn: int
    start: int
    invisible: bool


@cache
def _font(name: bytes, stroked: bool) -> Font:
    return Font.named(name.decode("latin-1"), bold=stroked)


class PageText:
    """The text of one page. Most runs in the direction `turn`: a chart may lie on its side."""

    def __init__(self, text: Any, bounds: Bounds) -> None:
        self._raw, self._bounds, count = text.raw, bounds, text.count_chars()
        self.text: str = text.get_text_range() if count > 0 else ""
        if len(self.text) != count:
            # Some characters were left out or paired, so places in the text are not pdfium's.
            codes = (pdfium.FPDFText_GetUnicode(self._raw, index) for index in range(count))
            self.text = "".join(chr(code) if 0 < code < 0x110000 else "\ufffd" for code in codes)
        self._matrix, self._rect = pdfium.FS_MATRIX(), pdfium.FS_RECTF()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._name = ctypes.create_string_buffer(128)
        # Text in another direction is a label or a watermark. Unseen text is off the page.
        self.turned: list[str] = []
        self.unseen: list[str] = []
        pieces = [piece for each in self._objects() for piece in self._pieces(*each)]
        weights: Counter[int] = Counter()
        for piece in pieces:
            weights[piece.turn] += len(piece.span.text)
        self.turn = max(weights, key=weights.__getitem__, default=0)
        self.width, self.height = self._size(self.turn)
        self._upright = [piece for piece in pieces if piece.turn == self.turn]
        self.turned += [piece.span.text for piece in pieces if piece.turn != self.turn]

    @property
    def is_recognised(self) -> bool:
        """Whether the text is an invisible layer over a scan."""
        return 2 * sum(piece.invisible for piece in self._upright) > len(self._upright)

    def spans(self, bars: Sequence[Box] = ()) -> list[Span]:
        """The upright spans. Those that one of the `bars` runs through are marked as struck."""
        rules = [bar for bar in bars if bar.width > 80][:200]
        if rules[2:]:
            self._upright = [cell for piece in self._upright for cell in self._cells(piece, rules)]
        struck = {index for bar in bars[:2000] for index in self._struck_by(bar)}
        if not struck:
            return [piece.span for piece in self._upright]
        return [span for piece in self._upright for span in self._split(piece, struck)]

    def _cells(self, piece: _Piece, rules: Sequence[Box]) -> list[_Piece]:
        """Between two rules, one object may be a whole row of a table."""
        span, turn, start, _ = piece
        over = [
            x.top - span.y for x in rules if x.left - 2 < span.left and span.right < x.right + 2
        ]
        if not (any(-200 < each < 0 for each in over) and any(0 < each < 200 for each in over)):
            return [piece]
        parts = self._cut_at_gaps(start, start + len(span.text), turn, span.size)
        cells = (
            (
                first,
                span._replace(text=span.text[first - start : end - start], left=left, right=right),
            )
            for first, end, left, right in parts
        )
        return [piece._replace(span=x, start=first) for first, x in cells] if parts[1:] else [piece]

    def _struck_by(self, bar: Box) -> list[int]:
        middle, found, length, size = (bar.top + bar.bottom) / 2, [], 0.0, 0.0
        for span, turn, start, _ in self._upright:
            level = 0.15 * span.size < span.y - middle < 0.55 * span.size
            if not level or span.right < bar.left or span.left > bar.right:
                continue
            size = span.size
            length += min(span.right, bar.right) - max(span.left, bar.left)
            for index in range(start, start + len(span.text)):
                centre = (self._origin(index, turn)[0] + self._right(index, turn)) / 2
                found += [index] * (bar.left < centre < bar.right)
        # The line of a diagram or a table goes on past the words that it meets.
        return found if length > 0.8 * bar.width - 0.5 * size else []

    def _split(self, piece: _Piece, struck: set[int]) -> Iterator[Span]:
        span, turn, start, _ = piece
        for is_struck, group in groupby(range(start, start + len(span.text)), struck.__contains__):
            places = list(group)
            text = span.text[places[0] - start : places[-1] - start + 1]
            if text == span.text:
                yield span._replace(struck=is_struck)
            elif text.strip():
                left, right = self._origin(places[0], turn)[0], self._right(places[-1], turn)
                yield span._replace(text=text, left=left, right=right, struck=is_struck)

    def _size(self, turn: int) -> tuple[float, float]:
        left, bottom, right, top = self._bounds
        return (top - bottom, right - left) if turn % 2 else (right - left, top - bottom)

    def _objects(self) -> list[list[int]]:
        """The address of each text object, and the start and end of its characters."""
        address = ctypes.cast(self._raw, ctypes.c_void_p).value
        owners = list(map(partial(_object_at, address), range(len(self.text))))
        # pdfium makes up a space, with no object, where an object leaves a gap.
        found: list[list[int]] = []
        end = 0
        for owner, run in groupby(owners):
            start, end = end, end + len(list(run))
            if owner and found and found[-1][0] == owner:
                found[-1][2] = end
            elif owner:
                found.append([owner, start, end])
        return found

    def _pieces(self, owner: int, start: int, end: int) -> Iterator[_Piece]:
        text = self.text[start:end]
        first, last = end - len(text.lstrip()), start + len(text.rstrip()) - 1
        if first > last:
            return
        turn, size = self._direction(first)
        if turn is None:
            self.turned.append(text)
            return
        self._name.value = b""
        pdfium.FPDFText_GetFontInfo(self._raw, first, self._name, len(self._name), None)
        mode = pdfium.FPDFTextObj_GetTextRenderMode(ctypes.cast(owner, pdfium.FPDF_PAGEOBJECT))
        font = _font(self._name.value, mode == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE)
        (left, y), right = self._origin(first, turn), self._right(last, turn)
        width, height = self._size(turn)
        parts = [(start, end, left, right)]
        if right - left > min(width / 2, 0.65 * size * (last - first + 2)):
            parts = self._cut_at_gaps(start, end, turn, size)
        for start, end, left, right in parts:
            text = as_drawn(self.text[start:end].translate(HYPHENS), font.family, mapped=True)
            if math.isfinite(left + right) and 0 < y < height + size and right > 0 and left < width:
                span = Span(text, left, right, y, round(size, 1), font)
                yield _Piece(span, turn, start, mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE)
            else:
                self.unseen.append(text)

    def _direction(self, index: int) -> tuple[int | None, float]:
        """A character's quarter turns, or None on a slant, and its size."""
        matrix = self._matrix
        pdfium.FPDFText_GetMatrix(self._raw, index, matrix)
        signed = pdfium.FPDFText_GetFontSize(self._raw, index)
        # A negative size turns the letters about.
        quarters = math.atan2(matrix.b, matrix.a) / (math.pi / 2) + 2 * (signed < 0)
        size = abs(signed) * math.hypot(matrix.c, matrix.d)
        square = 0.5 < size < 1000 and abs(quarters - round(quarters)) < 0.03
        return round(quarters) % 4 if square else None, size

    def _cut_at_gaps(
        self, start: int, end: int, turn: int, size: float
    ) -> list[tuple[int, int, float, float]]:
        """Cut an object at its wide gaps: it may run over two columns, or a table's row."""
        words = [
            (*word.span(), self._origin(word.start(), turn)[0], self._right(word.end() - 1, turn))
            for word in _WORD.finditer(self.text, start, end)
        ]
        parts = words[:1]
        for before, word in pairwise(words):
            if word[2] - before[3] > 0.9 * size:
                parts.append(word)
            else:
                parts[-1] = parts[-1][0], word[1], parts[-1][2], word[3]
        return parts

    def _origin(self, index: int, turn: int) -> tuple[float, float]:
        pdfium.FPDFText_GetCharOrigin(self._raw, index, self._x, self._y)
        return upright_point(self._x.value, self._y.value, self._bounds, turn)

    def _right(self, index: int, turn: int) -> float:
        rect = self._rect
        pdfium.FPDFText_GetLooseCharBox(self._raw, index, rect)
        corner = (rect.right, rect.top) if turn < 2 else (rect.left, rect.bottom)
        return upright_point(*corner, self._bounds, turn)[0]
