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

from asl_ref.importers.boxes import Box
from asl_ref.importers.lines import Advance, FigureArea, Picture
from asl_ref.importers.pages.model import Drawing, Page
from asl_ref.importers.readers.pdf.drawings import PageObject, Walker
from asl_ref.importers.readers.pdf.opening import opened

# Pixels to the point. A counter gets more, as its small print must be read.
_SCALE, _COUNTER_SCALE, _COUNTER = 2, 3, 80
_LONGEST_SIDE = 2400
_QUALITY = 70
# A scan is searched for ink in squares of so many points.
_SQUARE = 4
# A PDF shows its pages and all that they use anew when it is opened again, and so frees memory.
_PAGES_AT_ONCE = 50


def cut_pictures(
    data: bytes, name: str, pages: Sequence[Page], areas: Sequence[FigureArea], advance: Advance
) -> list[Picture | None]:
    """The picture of each area as WebP, without watermarks. The areas are in the pages' order."""
    pictures: list[Picture | None] = []
    groups = [(number, list(held)) for number, held in groupby(areas, lambda area: area.page)]
    for start in range(0, len(groups), _PAGES_AT_ONCE):
        with opened(data, name) as document:
            for number, held in groups[start : start + _PAGES_AT_ONCE]:
                with closing(document[number - 1]) as sheet:
                    _hide_furniture(sheet, pages[number - 1], held)
                    pictures += [_picture(sheet, pages[number - 1], area.box) for area in held]
                advance(len(pictures), len(areas))
    return pictures


def _hide_furniture(sheet: Any, page: Page, areas: Sequence[FigureArea]) -> None:
    """A watermark names the book's buyer, and must not travel in a picture."""
    walker = Walker(sheet, page.turn)
    ornaments = {place for drawing in page.ornaments for place in drawing.objects}
    phrases = [x.box for x in page.furniture if any(area.box.is_near(x.box, 2) for area in areas)]
    for place, found in enumerate(walker.objects()):
        if found.type != pdfium.FPDF_PAGEOBJ_TEXT:
            hidden = place in ornaments
        else:
            hidden = _is_watermark(found, walker, phrases)
        if hidden:
            pdfium.FPDFPageObj_SetIsActive(found.raw, False)


def _is_watermark(found: PageObject, walker: Walker, phrases: Sequence[Box]) -> bool:
    pdfium.FPDFPageObj_GetMatrix(found.raw, own := pdfium.FS_MATRIX())
    if not (phrases or found.matrix or own.b):
        return False
    box = walker.box(found)
    if any(box.covers(each) and each.grown(0.3 * each.height).covers(box) for each in phrases):
        return True
    # Long text on a slant is no label.
    return min(box.width, box.height) > 50 and max(box.width, box.height) > 100


def _picture(sheet: Any, page: Page, box: Box) -> Picture | None:
    box = box.grown(1.5).intersection(Box(0, 0, page.width, page.height))
    side = max(box.width, box.height)
    if not box.area:
        return None
    scale = _COUNTER_SCALE if side < _COUNTER else min(_SCALE, _LONGEST_SIDE / side)
    image = _rendered(sheet, page, box, scale)
    darkest, lightest = image.convert("L").getextrema()
    if lightest - darkest < 12:  # type: ignore[operator]
        return None
    image.save(file := io.BytesIO(), "WEBP", quality=_QUALITY, method=2)
    return Picture(file.getvalue(), *image.size)


def _rendered(sheet: Any, page: Page, box: Box, scale: float) -> Image.Image:
    size = math.ceil(box.width * scale), math.ceil(box.height * scale)
    place = (round(each * scale) for each in (-box.left, -box.top, page.width, page.height))
    turns = (page.turn - sheet.get_rotation() // 90) % 4
    with closing(pypdfium2.PdfBitmap.new_native(*size, pdfium.FPDFBitmap_BGR)) as bitmap:
        pdfium.FPDFBitmap_FillRect(bitmap, 0, 0, *size, 0xFFFFFFFF)
        pdfium.FPDF_RenderPageBitmap(bitmap, sheet, *place, turns, 0)
        image: Image.Image = bitmap.to_pil().convert("RGB")
    return image


def scanned_drawings(sheet: Any, page: Page) -> list[Drawing]:
    """The patches of ink on a scanned page that are not its recognised words."""
    scale = min(1, 1200 / max(page.width, page.height))
    whole = Box(0, 0, page.width, page.height)
    grey = ImageOps.grayscale(_rendered(sheet, page, whole, scale))
    shades = grey.histogram()
    paper = max(range(128, 256), key=shades.__getitem__)
    ink = grey.point(lambda shade: 255 * (shade < paper - 45))
    pen = ImageDraw.Draw(ink)
    for span in page.spans:
        pen.rectangle([side * scale for side in span.box.grown(0.25 * span.size)], fill=0)
    coarse = ink.reduce(_SQUARE)
    inked = {divmod(n, coarse.width) for n, share in enumerate(coarse.tobytes()) if share > 30}
    boxes = (Box(*(side * _SQUARE / scale for side in patch)) for patch in _patches(inked))
    # The shadow of the binding runs along an edge.
    inner = whole.grown(-2 * _SQUARE)
    return [
        Drawing(box, signature=page.number)
        for box in boxes
        if min(box.width, box.height) > 4 * _SQUARE and inner.intersection(box) == box
    ]


def _patches(inked: set[tuple[int, int]]) -> Iterator[Box]:
    """The box of each group of touching squares, which are given as row and column."""
    while inked:
        patch = [inked.pop()]
        for row, column in patch:
            near = {(row + down, column + across) for down in (-1, 0, 1) for across in (-1, 0, 1)}
            patch += near & inked
            inked -= near
        rows, columns = zip(*patch, strict=True)
        yield Box(min(columns), min(rows), max(columns) + 1, max(rows) + 1)
