"""Draw parts of a PDF's pages: the pictures of its figures, and the ink of a scanned page."""

import io
import math
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import groupby
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium
from PIL import Image, ImageDraw, ImageOps

from asl_ref.importers.geometry import Rect
from asl_ref.importers.layout.model import Drawing, PlacedPage
from asl_ref.importers.lines import Advance, FigureArea, Picture
from asl_ref.importers.readers.pdf.document import open_pdf
from asl_ref.importers.readers.pdf.drawings import PageObject, PageObjects

# Pixels to the point. A counter gets more, as its small print must be read.
_SCALE = 2
_COUNTER_SCALE = 3
# In points.
_LARGEST_COUNTER = 80
# In pixels.
_LONGEST_SIDE = 2400
_QUALITY = 70
# A scan is searched for ink in squares of so many points.
_INK_SQUARE = 4
# PDFium keeps all that it has drawn until the PDF is closed, so it is opened anew after so many.
_PAGES_AT_ONCE = 50


def cut_pictures(
    data: bytes,
    name: str,
    pages: Sequence[PlacedPage],
    areas: Sequence[FigureArea],
    advance: Advance,
) -> list[Picture | None]:
    """The picture of each area as WebP, without watermarks. The areas are in the pages' order."""
    pictures: list[Picture | None] = []
    groups = [
        (number, list(page_areas)) for number, page_areas in groupby(areas, lambda area: area.page)
    ]
    for start in range(0, len(groups), _PAGES_AT_ONCE):
        with open_pdf(data, name) as document:
            for number, page_areas in groups[start : start + _PAGES_AT_ONCE]:
                with closing(document[number - 1]) as sheet:
                    _hide_furniture(sheet, pages[number - 1], page_areas)
                    pictures += [
                        _picture(sheet, pages[number - 1], area.box) for area in page_areas
                    ]
                advance(len(pictures), len(areas))
    return pictures


def _hide_furniture(sheet: Any, page: PlacedPage, areas: Sequence[FigureArea]) -> None:
    """A watermark names the book's buyer, and must not travel in a picture."""
    objects = PageObjects(sheet, page.turn)
    ornaments = {index for drawing in page.ornaments for index in drawing.objects}
    furniture = [span.box for span in page.furniture]
    phrases = [box for box in furniture if any(area.box.is_near(box, 2) for area in areas)]
    for index, page_object in enumerate(objects):
        if page_object.type != pdfium.FPDF_PAGEOBJ_TEXT:
            hidden = index in ornaments
        else:
            hidden = _is_watermark(page_object, objects, phrases)
        if hidden:
            pdfium.FPDFPageObj_SetIsActive(page_object.raw, False)


def _is_watermark(page_object: PageObject, objects: PageObjects, phrases: Sequence[Rect]) -> bool:
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFPageObj_GetMatrix(page_object.raw, matrix)
    may_be_slanted = page_object.matrix or matrix.b
    if not (phrases or may_be_slanted):
        return False
    box = objects.visible_box(page_object)
    for phrase in phrases:
        if box.covers(phrase) and phrase.grown(0.3 * phrase.height).covers(box):
            return True
    # Long text on a slant is no label.
    return box.shorter_side > 50 and box.longer_side > 100


def _picture(sheet: Any, page: PlacedPage, box: Rect) -> Picture | None:
    box = box.grown(1.5).intersection(Rect(0, 0, page.width, page.height))
    side = box.longer_side
    if not box.area:
        return None
    scale = _COUNTER_SCALE if side < _LARGEST_COUNTER else min(_SCALE, _LONGEST_SIDE / side)
    image = _render(sheet, page, box, scale)
    darkest, lightest = image.convert("L").getextrema()
    if lightest - darkest < 12:  # type: ignore[operator]
        # The area is blank.
        return None
    file = io.BytesIO()
    image.save(file, "WEBP", quality=_QUALITY, method=2)
    return Picture(file.getvalue(), *image.size)


def _render(sheet: Any, page: PlacedPage, box: Rect, scale: float) -> Image.Image:
    size = math.ceil(box.width * scale), math.ceil(box.height * scale)
    # Where the whole page would lie on the bitmap.
    page_place = (
        round(length * scale) for length in (-box.left, -box.top, page.width, page.height)
    )
    turns = (page.turn - sheet.get_rotation() // 90) % 4
    with closing(pypdfium2.PdfBitmap.new_native(*size, pdfium.FPDFBitmap_BGR)) as bitmap:
        pdfium.FPDFBitmap_FillRect(bitmap, 0, 0, *size, 0xFFFFFFFF)
        pdfium.FPDF_RenderPageBitmap(bitmap, sheet, *page_place, turns, 0)
        image: Image.Image = bitmap.to_pil().convert("RGB")
    return image


def scanned_drawings(sheet: Any, page: PlacedPage) -> list[Drawing]:
    """The patches of ink on a scanned page that are not its recognised words."""
    scale = min(1, 1200 / max(page.width, page.height))
    whole = Rect(0, 0, page.width, page.height)
    grey = ImageOps.grayscale(_render(sheet, page, whole, scale))
    shades = grey.histogram()
    paper = max(range(128, 256), key=shades.__getitem__)
    ink = grey.point(lambda shade: 255 if shade < paper - 45 else 0)
    pen = ImageDraw.Draw(ink)
    for span in page.spans:
        pen.rectangle([side * scale for side in span.box.grown(0.25 * span.size)], fill=0)
    coarse = ink.reduce(_INK_SQUARE)
    inked = {
        divmod(index, coarse.width) for index, share in enumerate(coarse.tobytes()) if share > 30
    }
    boxes = (Rect(*(side * _INK_SQUARE / scale for side in patch)) for patch in _patches(inked))
    # The shadow of the binding runs along an edge.
    inner = whole.grown(-2 * _INK_SQUARE)
    return [
        Drawing(box, signature=page.number)
        for box in boxes
        if box.shorter_side > 4 * _INK_SQUARE and inner.intersection(box) == box
    ]


def _patches(inked: set[tuple[int, int]]) -> Iterator[Rect]:
    """The box of each group of touching squares, which are given as row and column."""
    while inked:
        patch = [inked.pop()]
        for row, column in patch:
            near = {(row + down, column + across) for down in (-1, 0, 1) for across in (-1, 0, 1)}
            patch += near & inked
            inked -= near
        rows, columns = zip(*patch, strict=True)
        yield Rect(min(columns), min(rows), max(columns) + 1, max(rows) + 1)
