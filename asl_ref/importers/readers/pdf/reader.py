"""Read a PDF as a stream of lines, in reading order."""

import ctypes
import re
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from asl_ref.errors import AslRefError
from asl_ref.importers.house_style import HouseStyle
from asl_ref.importers.layout.model import PlacedPage
from asl_ref.importers.layout.pages import lay_out
from asl_ref.importers.lines import Advance, Document
from asl_ref.importers.readers.pdf.document import open_pdf
from asl_ref.importers.readers.pdf.drawings import read_drawings
from asl_ref.importers.readers.pdf.pictures import cut_pictures, scanned_drawings
from asl_ref.importers.readers.pdf.spans import LINE_END_HYPHEN, PageText

MAX_PAGES = 10_000
MAX_PAGE_CHARACTERS = 100_000
MAX_CHARACTERS = 50_000_000
MAX_SPANS = 3_000_000


def read_pdf(data: bytes, name: str, style: HouseStyle, advance: Advance) -> Document:
    """The text of a PDF, and the places of its figures. Each page is read, and then laid out."""
    pages, raw_text = _read_pages(data, name, lambda done, total: advance(done, 2 * total))
    _check_text(pages, name)
    document = lay_out(pages, style, lambda done, total: advance(total + done, 2 * total))
    pages_with_text = len({line.page for line in document.lines})
    characters = sum(len(line.text) for line in document.lines)
    if characters < 20 * len(pages) and 2 * pages_with_text < len(pages):
        raise _scanned_error(name)
    cut = partial(cut_pictures, data, name, pages, document.figures)
    return document._replace(raw_text=tuple(raw_text), cut_figures=cut)


def _read_pages(data: bytes, name: str, advance: Advance) -> tuple[list[PlacedPage], list[str]]:
    """Every page of a PDF, and its bare text. One that cannot be read is marked as damaged."""
    pages, texts = [], []
    characters = objects = 0
    with open_pdf(data, name) as document:
        total = len(document)
        if total > MAX_PAGES:
            raise AslRefError(f"{name} has over {MAX_PAGES:,} pages. Split it, and name the parts.")
        for index in range(total):
            try:
                page, text = _read_page(document, index, name)
            except pypdfium2.PdfiumError:
                page, text = PlacedPage(index + 1, damaged=True), ""
            pages.append(page)
            texts.append(text)
            characters += len(text)
            objects += len(page.spans) + len(page.drawings)
            if characters > MAX_CHARACTERS or objects > MAX_SPANS:
                raise AslRefError(f"{name} holds more than many whole rulebooks. Split it.")
            advance(index + 1, total)
    return pages, texts


def _read_page(document: Any, index: int, name: str) -> tuple[PlacedPage, str]:
    with closing(document[index]) as sheet, closing(sheet.get_textpage()) as characters:
        if characters.count_chars() > MAX_PAGE_CHARACTERS:
            raise AslRefError(
                f"{name} has over {MAX_PAGE_CHARACTERS:,} characters on page {index + 1}, which "
                "no rulebook has. Save a copy without that page."
            )
        text = PageText(characters, sheet.get_bbox())
        drawings, bars = read_drawings(sheet, text.turn)
        page = PlacedPage(
            index + 1,
            text.width,
            text.height,
            spans=text.spans(bars),
            folio=_page_label(document, index),
            drawings=drawings,
            turn=text.turn,
            turned_text=text.turned,
            unseen_text=text.unseen,
        )
        if text.is_ocr_layer and any(page.is_filled_by(drawing.box) for drawing in drawings):
            page.drawings = scanned_drawings(sheet, page)
    return page, LINE_END_HYPHEN.sub("-\n", text.text)


def _page_label(document: Any, index: int) -> str | None:
    """The folio that the PDF itself gives a page, if it is such as "17" or "C17"."""
    buffer = ctypes.create_string_buffer(64)
    length = pdfium.FPDF_GetPageLabel(document.raw, index, buffer, len(buffer))
    label = buffer.raw[: max(length - 2, 0)].decode("utf-16-le", "replace")
    match = re.fullmatch(r"([A-Z]?)[- ]?([0-9]{1,4})", label)
    return match[1] + match[2] if match else None


def _scanned_error(name: str) -> AslRefError:
    return AslRefError(
        f"{name} has no text to read: its pages are scanned pictures, or blank. Run it through "
        "text recognition (OCR), such as OCRmyPDF or Acrobat's, and import the result."
    )


def _check_text(pages: Sequence[PlacedPage], name: str) -> None:
    if all(page.damaged for page in pages):
        raise AslRefError(f"{name} is a damaged PDF: no page can be read. Download it again.")
    spans = [span for page in pages for span in page.spans]
    if not spans:
        raise _scanned_error(name)
    sample = "".join(span.text for span in spans[:: 1 + len(spans) // 2000])
    if len(re.findall("[\0-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]", sample)) > len(sample) / 5:
        raise AslRefError(
            f"{name} has fonts that do not say which letters they draw, so its text is garbled. "
            "Run it through text recognition (OCR), such as OCRmyPDF, and import the result."
        )
