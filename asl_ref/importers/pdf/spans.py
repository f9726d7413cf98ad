"""Read a PDF's pages as spans: runs of text in one font, with their places."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import groupby, pairwise
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from asl_ref.errors import AslRefError

MAX_PAGES = 10_000
MAX_PAGE_CHARACTERS = 100_000
MAX_CHARACTERS = 50_000_000
MAX_SPANS = 3_000_000

_BOLD = re.compile(r"(?i)bold|black|heavy|demi|-medi(?!um)|(?:CM|SF|EC)(?:SS)?BX|[-,]Bd|TB$")
_ITALIC = re.compile(r"(?i)ital|oblique|-(?:Bold)?It$|CMTI")
_STYLE = re.compile(r"[-,0-9].*|(?:PS|MT|Bold|Italic|Regular|New|Roman| )+|(?<=\ACM).*")
_STROKED = pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE
# Symbol and Wingdings give their signs as private characters. A hyphen that ends a line arrives
# as one of the last two.
_SIGNS = str.maketrans("\uf0ab\uf0a3\uf0b3\uf0b4\uf0b7\uf0a7\uf044\uf020\ufffe\x02", "★≤≥×••Δ --")
_WORD = re.compile(r"\S+")
# This is called for every character, and a plain address is far cheaper than a typed pointer.
_object_at = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int)(
    ctypes.cast(pdfium.FPDFText_GetTextObject, ctypes.c_void_p).value or 0
)


class Font(NamedTuple):
    """A typeface, as far as it tells a heading or a label from the text."""

    family: str
    bold: bool
    italic: bool


class Span(NamedTuple):
    """Text on one baseline. `y` grows down the page."""

    text: str
    left: float
    right: float
    y: float
    size: float
    font: Font


@dataclass
class Page:
    """A page's upright text, in the order in which it is drawn."""

    number: int
    width: float = 0
    height: float = 0
    spans: list[Span] = field(default_factory=list)
    folio: str | None = None
    running_head: str = ""
    damaged: bool = False


def read_pages(data: bytes, name: str, advance: Callable[[int, int], None]) -> list[Page]:
    """Every page of a PDF. One that cannot be read is marked as damaged."""
    pages, characters, spans = [], 0, 0
    with closing(_opened(data, name)) as document:
        if (total := len(document)) > MAX_PAGES:
            raise AslRefError(f"{name} has over {MAX_PAGES:,} pages. Split it, and name the parts.")
        for index in range(total):
            try:
                page = _read_page(document, index, name)
            except pypdfium2.PdfiumError:
                page = Page(index + 1, damaged=True)
            pages.append(page)
            characters += sum(len(span.text) for span in page.spans)
            spans += len(page.spans)
            if characters > MAX_CHARACTERS or spans > MAX_SPANS:
                raise AslRefError(f"{name} holds more text than many whole rulebooks. Split it.")
            advance(index + 1, total)
    return pages


def _opened(data: bytes, name: str) -> Any:
    try:
        return pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if re.search("(?i)password|security", str(error)):
            raise AslRefError(
                f"{name} is protected by a password. Open it in your PDF reader, save a copy "
                "without the password, and import that."
            ) from error
        raise AslRefError(
            f"{name} is a damaged PDF, perhaps cut short. Download it again, or open it in your "
            "PDF reader and save a new copy."
        ) from error


def _read_page(document: Any, index: int, name: str) -> Page:
    with closing(document[index]) as page, closing(page.get_textpage()) as text:
        if text.count_chars() > MAX_PAGE_CHARACTERS:
            raise AslRefError(
                f"{name} has over {MAX_PAGE_CHARACTERS:,} characters on page {index + 1}, which "
                "no rulebook has. Save a copy without that page."
            )
        reader = _PageReader(text, page.get_bbox())
        turned = list(reader.spans())
    weights: Counter[int] = Counter()
    for turn, span in turned:
        weights[turn] += len(span.text)
    # A chart may lie on its side. Text in any other direction is a label or a watermark.
    upright = max(weights, key=weights.__getitem__, default=0)
    width, height = (reader.height, reader.width) if upright % 2 else (reader.width, reader.height)
    spans = [span for turn, span in turned if turn == upright]
    return Page(index + 1, width, height, spans, _label(document, index))


def _label(document: Any, index: int) -> str | None:
    buffer = ctypes.create_string_buffer(64)
    length = pdfium.FPDF_GetPageLabel(document.raw, index, buffer, len(buffer))
    label = buffer.raw[: max(length - 2, 0)].decode("utf-16-le", "replace")
    match = re.fullmatch(r"([A-Z]?)[- ]?([0-9]{1,4})", label)
    return match[1] + match[2] if match else None


@cache
def _font(name: bytes, stroked: bool) -> Font:
    plain = name.decode("latin-1").rpartition("+")[2]
    bold = stroked or bool(_BOLD.search(plain))
    return Font(_STYLE.sub("", plain), bold, bool(_ITALIC.search(plain)))


class _PageReader:
    def __init__(self, text: Any, box: tuple[float, float, float, float]) -> None:
        self.raw, self.box, count = text.raw, box, text.count_chars()
        self.width, self.height = box[2] - box[0], box[3] - box[1]
        self.text: str = text.get_text_range() if count > 0 else ""
        if len(self.text) != count:
            # Some characters were left out or paired, so places in the text are not pdfium's.
            codes = (pdfium.FPDFText_GetUnicode(self.raw, index) for index in range(count))
            self.text = "".join(chr(code) if 0 < code < 0x110000 else "\ufffd" for code in codes)
        self.matrix, self.rect = pdfium.FS_MATRIX(), pdfium.FS_RECTF()
        self.x, self.y = ctypes.c_double(), ctypes.c_double()
        self.name = ctypes.create_string_buffer(128)

    def spans(self) -> Iterator[tuple[int, Span]]:
        """Each span, with the quarter turns of its direction."""
        address = ctypes.cast(self.raw, ctypes.c_void_p).value
        owners = list(map(partial(_object_at, address), range(len(self.text))))
        # pdfium makes up a space, with no object, where an object leaves a gap.
        runs: list[list[int]] = []
        end = 0
        for owner, run in groupby(owners):
            start, end = end, end + len(list(run))
            if owner and runs and runs[-1][0] == owner:
                runs[-1][2] = end
            elif owner:
                runs.append([owner, start, end])
        for owner, start, end in runs:
            yield from self._spans_of(owner, start, end)

    def _spans_of(self, owner: int, start: int, end: int) -> Iterator[tuple[int, Span]]:
        text = self.text[start:end]
        first, last = end - len(text.lstrip()), start + len(text.rstrip()) - 1
        if first > last:
            return
        matrix = self.matrix
        pdfium.FPDFText_GetMatrix(self.raw, first, matrix)
        quarters = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
        size = abs(pdfium.FPDFText_GetFontSize(self.raw, first)) * math.hypot(matrix.c, matrix.d)
        if not (0.5 < size < 1000 and abs(quarters - round(quarters)) < 0.03):
            return
        turn = round(quarters) % 4
        self.name.value = b""
        pdfium.FPDFText_GetFontInfo(self.raw, first, self.name, len(self.name), None)
        mode = pdfium.FPDFTextObj_GetTextRenderMode(ctypes.cast(owner, pdfium.FPDF_PAGEOBJECT))
        font = _font(self.name.value, mode == _STROKED)
        (left, y), right = self._origin(first, turn), self._right(last, turn)
        if not (math.isfinite(left + right + y) and -size < y < self.width + self.height):
            return
        pieces = [(start, end, left, right)]
        if right - left > min(self.width / 2, 0.65 * size * (last - first + 2)):
            pieces = self._pieces(start, end, turn, size)
        for start, end, left, right in pieces:
            text = self.text[start:end].translate(_SIGNS)
            if font.family.startswith("Wingdings"):
                text = text.replace("«", "★")
            yield turn, Span(text, left, right, y, round(size, 1), font)

    def _pieces(
        self, start: int, end: int, turn: int, size: float
    ) -> list[tuple[int, int, float, float]]:
        """Cut an object at its wide gaps: it may run over two columns, or a table's row."""
        words = [
            (*word.span(), self._origin(word.start(), turn)[0], self._right(word.end() - 1, turn))
            for word in _WORD.finditer(self.text, start, end)
        ]
        pieces = words[:1]
        for before, word in pairwise(words):
            if word[2] - before[3] > 0.9 * size:
                pieces.append(word)
            else:
                pieces[-1] = pieces[-1][0], word[1], pieces[-1][2], word[3]
        return pieces

    def _origin(self, index: int, turn: int) -> tuple[float, float]:
        pdfium.FPDFText_GetCharOrigin(self.raw, index, self.x, self.y)
        return self._upright(self.x.value, self.y.value, turn)

    def _right(self, index: int, turn: int) -> float:
        rect = self.rect
        pdfium.FPDFText_GetLooseCharBox(self.raw, index, rect)
        corner = (rect.right, rect.top) if turn < 2 else (rect.left, rect.bottom)
        return self._upright(*corner, turn)[0]

    def _upright(self, x: float, y: float, turn: int) -> tuple[float, float]:
        """A point as seen from the top left, once the page is turned to be read."""
        left, bottom, right, top = self.box
        across = (x - left, y - bottom, right - x, top - y)
        return across[turn], across[turn - 1]
