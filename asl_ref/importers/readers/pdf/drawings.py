"""Find where a page of a PDF draws: its images and paths, as far as they can be seen."""

import ctypes
import math
from collections.abc import Iterator
from contextlib import closing
from itertools import islice, pairwise
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from asl_ref.importers.boxes import Box, around
from asl_ref.importers.pages.model import Drawing
from asl_ref.importers.readers.pdf.opening import Bounds, upright_box

MAX_OBJECTS = 100_000
_DEEPEST = 12
# Small paths that touch are joined at once, up to this size in points: a map has thousands.
_PATCH = 90
# A frame with round corners has this many segments.
_FRAME = 18
_BAR = 2.5


class PageObject(NamedTuple):
    """An object of a page, or of a form on it."""

    raw: Any
    type: int
    # From its form's space to the page's, and what its forms leave visible of the page.
    matrix: Any
    visible: Box


class Walker:
    """Goes through the objects of one page, always in the same order."""

    def __init__(self, page: Any, turn: int) -> None:
        self.page, self.bounds, self.turn = page, page.get_bbox(), turn
        self._floats = [ctypes.c_float() for _ in range(4)]
        self._clips: dict[tuple[int, int | None], Bounds] = {}

    def objects(self) -> Iterator[PageObject]:
        """Each object that is no form."""
        count = pdfium.FPDFPage_CountObjects(self.page)
        top = (pdfium.FPDFPage_GetObject(self.page, index) for index in range(count))
        sheet = upright_box(self.bounds, self.bounds, self.turn)
        return islice(self._walk(top, None, sheet, 0), MAX_OBJECTS)

    def _walk(self, raws: Iterator[Any], matrix: Any, visible: Box, depth: int) -> Iterator[Any]:
        for raw in raws:
            found = PageObject(raw, pdfium.FPDFPageObj_GetType(raw), matrix, visible)
            if found.type != pdfium.FPDF_PAGEOBJ_FORM:
                yield found
            elif depth < _DEEPEST:
                pdfium.FPDFPageObj_GetMatrix(raw, own := pdfium.FS_MATRIX())
                inner = pypdfium2.PdfMatrix.from_raw(own)
                count = pdfium.FPDFFormObj_CountObjects(raw)
                held = (pdfium.FPDFFormObj_GetObject(raw, index) for index in range(count))
                inner = inner.multiply(matrix) if matrix else inner
                yield from self._walk(held, inner, self.box(found), depth + 1)

    def box(self, found: PageObject) -> Box:
        """What can be seen of an object."""
        pdfium.FPDFPageObj_GetBounds(found.raw, *self._floats)
        left, bottom, right, top = (each.value for each in self._floats)
        box = found.visible
        for bounds in ((left, bottom, right, top), *self._clip(found.raw)):
            placed = found.matrix.on_rect(*bounds) if found.matrix else bounds
            box = box.intersection(upright_box(placed, self.bounds, self.turn))
        return box

    def _clip(self, raw: Any) -> Iterator[Bounds]:
        clip = pdfium.FPDFPageObj_GetClipPath(raw)
        for path in range(min(pdfium.FPDFClipPath_CountPaths(clip), 8) if clip else 0):
            count = pdfium.FPDFClipPath_CountPathSegments(clip, path)
            if count < 3:
                continue
            # Many objects share one clip, and so the address of its first point.
            first = pdfium.FPDFClipPath_GetPathSegment(clip, path, 0)
            key = count, ctypes.cast(first, ctypes.c_void_p).value
            if key not in self._clips:
                xs, ys = zip(*(self._point(clip, path, n) for n in range(count)), strict=True)
                self._clips[key] = min(xs), min(ys), max(xs), max(ys)
            yield self._clips[key]

    def _point(self, clip: Any, path: int, index: int) -> tuple[float, float]:
        x, y = self._floats[:2]
        pdfium.FPDFPathSegment_GetPoint(pdfium.FPDFClipPath_GetPathSegment(clip, path, index), x, y)
        return x.value, y.value


def read_drawings(page: Any, turn: int) -> tuple[list[Drawing], list[Box]]:
    """A page's drawings, and the level bars that may strike words out."""
    walker = Walker(page, turn)
    drawings: list[Drawing] = []
    bars = list(_strike_annotations(page, walker))
    for place, found in enumerate(walker.objects()):
        if found.type == pdfium.FPDF_PAGEOBJ_TEXT:
            continue
        box = walker.box(found)
        if not math.isfinite(sum(box)) or min(box.width, box.height) < 0 or _is_blank(found, box):
            continue
        drawing = _drawing(found, box, place)
        if drawing.plain and box.height <= _BAR < box.width:
            bars.append(box)
        last = drawings[-1] if drawings else None
        both = around((last.box, box)) if last and last.box.is_near(box, 1) else None
        if last and both and max(both.width, both.height) < _PATCH:
            plain, signature = last.plain and drawing.plain, last.signature + drawing.signature
            drawings[-1] = Drawing(both, plain, signature, range(last.objects.start, place + 1))
        else:
            drawings.append(drawing)
    return drawings, bars


def _drawing(found: PageObject, box: Box, place: int) -> Drawing:
    own = range(place, place + 1)
    if found.type == pdfium.FPDF_PAGEOBJ_IMAGE:
        return Drawing(box, False, pdfium.FPDFImageObj_GetImageDataRaw(found.raw, None, 0), own)
    if found.type != pdfium.FPDF_PAGEOBJ_PATH:
        return Drawing(box, True, 0, own)
    segments = pdfium.FPDFPath_CountSegments(found.raw)
    thin, large = min(box.width, box.height) <= _BAR, box.width > _PATCH
    straight = thin or segments in (4, 5) or (large and _is_frame_or_grid(found.raw, segments))
    return Drawing(box, straight, segments, own)


def _is_frame_or_grid(raw: Any, segments: int) -> bool:
    """Whether a path goes along the page's axes, but for the corners of a frame."""
    x, y, points = ctypes.c_float(), ctypes.c_float(), []
    for index in range(min(segments, 200)):
        segment = pdfium.FPDFPath_GetPathSegment(raw, index)
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        points.append((x.value, y.value, pdfium.FPDFPathSegment_GetType(segment)))
    steps = (
        min(abs(x2 - x1), abs(y2 - y1))
        for (x1, y1, _), (x2, y2, kind) in pairwise(points)
        if kind != pdfium.FPDF_SEGMENT_MOVETO
    )
    return max(steps, default=0) < (8 if segments <= _FRAME else 0.5)


def _is_blank(found: PageObject, box: Box) -> bool:
    """Whether it is a white or clear patch, such as layout programs put behind everything."""
    if found.type != pdfium.FPDF_PAGEOBJ_PATH or box.width < 8:
        return False
    fill, stroke = ctypes.c_int(), ctypes.c_int()
    pdfium.FPDFPath_GetDrawMode(found.raw, fill, stroke)
    if stroke.value:
        return False
    red, green, blue, alpha = color = [ctypes.c_uint() for _ in range(4)]
    known = pdfium.FPDFPageObj_GetFillColor(found.raw, *color)
    white = min(red.value, green.value, blue.value) > 250 or not alpha.value
    return not fill.value or bool(known and white)


def _strike_annotations(page: Any, walker: Walker) -> Iterator[Box]:
    """Where somebody struck words out in a PDF reader."""
    for index in range(pdfium.FPDFPage_GetAnnotCount(page)):
        with closing(_Annotation(page, index)) as note:
            if pdfium.FPDFAnnot_GetSubtype(note.raw) != pdfium.FPDF_ANNOT_STRIKEOUT:
                continue
            for number in range(pdfium.FPDFAnnot_CountAttachmentPoints(note.raw)):
                pdfium.FPDFAnnot_GetAttachmentPoints(note.raw, number, q := pdfium.FS_QUADPOINTSF())
                xs, ys = (q.x1, q.x2, q.x3, q.x4), (q.y1, q.y2, q.y3, q.y4)
                box = upright_box((min(xs), min(ys), max(xs), max(ys)), walker.bounds, walker.turn)
                middle = (box.top + box.bottom) / 2
                yield box._replace(top=middle, bottom=middle)


class _Annotation:
    def __init__(self, page: Any, index: int) -> None:
        self.raw = pdfium.FPDFPage_GetAnnot(page, index)

    def close(self) -> None:
        pdfium.FPDFPage_CloseAnnot(self.raw)
