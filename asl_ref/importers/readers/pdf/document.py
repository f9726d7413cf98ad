"""Open a PDF with PDFium, which may be called from only one thread at a time."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

import pypdfium2

from asl_ref.errors import AslRefError
from asl_ref.importers.geometry import Rect

_PDFIUM = threading.RLock()
# Left, bottom, right and top, in the PDF's own space, where y grows up the page.
Bounds = tuple[float, float, float, float]


@contextmanager
def open_pdf(data: bytes, name: str) -> Iterator[Any]:
    """A document, which no other thread can disturb. Close each of its pages within the block."""
    with _PDFIUM:
        try:
            document = pypdfium2.PdfDocument(data)
        except pypdfium2.PdfiumError as error:
            raise AslRefError(f"{name} {_refusal(str(error).lower())}") from error
        with closing(document):
            yield document


def _refusal(reason: str) -> str:
    if "password" in reason:
        return (
            "is protected by a password. Open it in your PDF reader, save a copy without the "
            "password, and import that."
        )
    if "security" in reason:
        return (
            "is locked by DRM, which only its seller's reader opens. Ask the seller for a PDF "
            "without it, or paste the rules that you need."
        )
    return (
        "is a damaged PDF, perhaps cut short. Download it again, or open it in your PDF reader "
        "and save a new copy."
    )


def upright_point(x: float, y: float, page: Bounds, turn: int) -> tuple[float, float]:
    """A point as seen from the top left, once the page is turned by quarters to be read."""
    left, bottom, right, top = page
    # The distances from the left, bottom, right and top edges. Each turn makes the next the left.
    distances = (x - left, y - bottom, right - x, top - y)
    return distances[turn], distances[turn - 1]


def upright_box(bounds: Bounds, page: Bounds, turn: int) -> Rect:
    """The same for a rectangle."""
    left, bottom, right, top = bounds
    x1, y1 = upright_point(left, bottom, page, turn)
    x2, y2 = upright_point(right, top, page, turn)
    return Rect(min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2))
