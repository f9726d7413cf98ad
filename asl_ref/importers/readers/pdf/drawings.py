"""Find where a page of a PDF draws: its images and paths, as far as they can be seen."""

import ctypes
import math
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from asl_ref.importers.geometry import Rect, bounding_box
from asl_ref.importers.layout.model import THICKEST_LINE, Drawing
from asl_ref.importers.readers.pdf.document import Bounds, upright_box

MAX_OBJECTS = 100_000
_DEEPEST_FORM = 12
# Small paths that touch are joined at once, up to this size in points: a map has thousands.
_LARGEST_PATCH = 90
# A frame with round corners has this many segments.
_FRAME_SEGMENTS = 18


class PageObject(NamedTuple):
    """An object of a page, or of a form on it. A form is a group of objects with its own space."""

    raw: Any
    type: int
    # From its form's space to the page's, and what its forms leave visible of the page.
    matrix: Any
    visible: Rect


class PageObjects:
    """Goes through the objects of one page, always in the same order."""

    def __init__(self, page: Any, turn: int) -> None:
        self._page = page
        self._bounds = page.get_bbox()
        self._turn = turn
        # PDFium writes its answers into these.
        self._floats = [ctypes.c_float() for _ in range(4)]
        self._clips: dict[tuple[int, int | None], Bounds] = {}

    def __iter__(self) -> Iterator[PageObject]:
        """Each object that is no form."""
        count = pdfium.FPDFPage_CountObjects(self._page)
        top = (pdfium.FPDFPage_GetObject(self._page, index) for index in range(count))
        sheet = self.upright(self._bounds)
        return islice(self._walk(top, None, sheet, 0), MAX_OBJECTS)

    def _walk(self, raws: Iterator[Any], matrix: Any, visible: Rect, depth: int) -> Iterator[Any]:
        for raw in raws:
            page_object = PageObject(raw, pdfium.FPDFPageObj_GetType(raw), matrix, visible)
            if page_object.type != pdfium.FPDF_PAGEOBJ_FORM:
                yield page_object
            elif depth < _DEEPEST_FORM:
                form_matrix = pdfium.FS_MATRIX()
                pdfium.FPDFPageObj_GetMatrix(raw, form_matrix)
                inner = pypdfium2.PdfMatrix.from_raw(form_matrix)
                count = pdfium.FPDFFormObj_CountObjects(raw)
                children = (pdfium.FPDFFormObj_GetObject(raw, index) for index in range(count))
                inner = inner.multiply(matrix) if matrix else inner
                yield from self._walk(children, inner, self.visible_box(page_object), depth + 1)

    def upright(self, bounds: Bounds) -> Rect:
        """A rectangle of the PDF's own space, as it lies on the page that is turned to be read."""
        return upright_box(bounds, self._bounds, self._turn)

    def visible_box(self, page_object: PageObject) -> Rect:
        """What can be seen of an object."""
        pdfium.FPDFPageObj_GetBounds(page_object.raw, *self._floats)
        left, bottom, right, top = (number.value for number in self._floats)
        box = page_object.visible
        for bounds in ((left, bottom, right, top), *self._clip_bounds(page_object.raw)):
            placed = page_object.matrix.on_rect(*bounds) if page_object.matrix else bounds
            box = box.intersection(self.upright(placed))
        return box

    def _clip_bounds(self, raw: Any) -> Iterator[Bounds]:
        clip = pdfium.FPDFPageObj_GetClipPath(raw)
        for path in range(min(pdfium.FPDFClipPath_CountPaths(clip), 8) if clip else 0):
            count = pdfium.FPDFClipPath_CountPathSegments(clip, path)
            if count < 3:
                continue
            # Many objects share one clip, and so the address of its first point.
            first = pdfium.FPDFClipPath_GetPathSegment(clip, path, 0)
            key = count, ctypes.cast(first, ctypes.c_void_p).value
            if key not in self._clips:
                points = [self._point(clip, path, index) for index in range(count)]
                xs, ys = zip(*points, strict=True)
                self._clips[key] = min(xs), min(ys), max(xs), max(ys)
            yield self._clips[key]

    def _point(self, clip: Any, path: int, index: int) -> tuple[float, float]:
        x, y = self._floats[:2]
        pdfium.FPDFPathSegment_GetPoint(pdfium.FPDFClipPath_GetPathSegment(clip, path, index), x, y)
        return x.value, y.value


def read_drawings(page: Any, turn: int) -> tuple[list[Drawing], list[Rect]]:
    """A page's drawings, and the horizontal bars that may strike words out."""
    objects = PageObjects(page, turn)
    drawings: list[Drawing] = []
    bars = _strike_annotations(page, objects)
    for index, page_object in enumerate(objects):
        if page_object.type == pdfium.FPDF_PAGEOBJ_TEXT:
            continue
        box = objects.visible_box(page_object)
        if not math.isfinite(sum(box)) or box.shorter_side < 0 or _is_blank(page_object, box):
            continue
        drawing = _drawing(page_object, box, index)
        if drawing.plain and box.height <= THICKEST_LINE < box.width:
            bars.append(box)
        if drawings and (patch := _joined_patch(drawings[-1], drawing)):
            drawings[-1] = patch
        else:
            drawings.append(drawing)
    return drawings, bars


def _joined_patch(first: Drawing, second: Drawing) -> Drawing | None:
    """Two drawings as one, if they touch and are small together."""
    if not first.box.is_near(second.box, 1):
        return None
    box = bounding_box((first.box, second.box))
    if box.longer_side >= _LARGEST_PATCH:
        return None
    objects = range(first.objects.start, second.objects.stop)
    return Drawing(box, first.plain and second.plain, first.signature + second.signature, objects)


def _drawing(page_object: PageObject, box: Rect, index: int) -> Drawing:
    raw, objects = page_object.raw, range(index, index + 1)
    if page_object.type == pdfium.FPDF_PAGEOBJ_IMAGE:
        byte_count = pdfium.FPDFImageObj_GetImageDataRaw(raw, None, 0)
        return Drawing(box, plain=False, signature=byte_count, objects=objects)
    if page_object.type != pdfium.FPDF_PAGEOBJ_PATH:
        return Drawing(box, plain=True, objects=objects)
    segments = pdfium.FPDFPath_CountSegments(raw)
    is_line_or_rectangle = box.shorter_side <= THICKEST_LINE or segments in (4, 5)
    plain = is_line_or_rectangle or (
        box.width > _LARGEST_PATCH and _is_frame_or_grid(raw, segments)
    )
    return Drawing(box, plain, signature=segments, objects=objects)


def _is_frame_or_grid(raw: Any, segments: int) -> bool:
    """Whether a path goes along the page's axes, but for the corners of a frame."""
    x, y = ctypes.c_float(), ctypes.c_float()
    previous = None
    # The furthest that any one segment strays from the horizontal or the vertical.
    slant = 0.0
    for index in range(min(segments, 200)):
        segment = pdfium.FPDFPath_GetPathSegment(raw, index)
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        if previous and pdfium.FPDFPathSegment_GetType(segment) != pdfium.FPDF_SEGMENT_MOVETO:
            previous_x, previous_y = previous
            slant = max(slant, min(abs(x.value - previous_x), abs(y.value - previous_y)))
        previous = x.value, y.value
    return slant < (8 if segments <= _FRAME_SEGMENTS else 0.5)


def _is_blank(page_object: PageObject, box: Rect) -> bool:
    """Whether it is a white or clear patch, such as layout programs put behind everything."""
    if page_object.type != pdfium.FPDF_PAGEOBJ_PATH or box.width < 8:
        return False
    fill, stroke = ctypes.c_int(), ctypes.c_int()
    pdfium.FPDFPath_GetDrawMode(page_object.raw, fill, stroke)
    if stroke.value:
        return False
    red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
    known = pdfium.FPDFPageObj_GetFillColor(page_object.raw, red, green, blue, alpha)
    white = min(red.value, green.value, blue.value) > 250 or not alpha.value
    return not fill.value or bool(known and white)


def _strike_annotations(page: Any, objects: PageObjects) -> list[Rect]:
    """The bars with which somebody struck words out in a PDF reader."""
    bars = []
    for index in range(pdfium.FPDFPage_GetAnnotCount(page)):
        annotation = pdfium.FPDFPage_GetAnnot(page, index)
        try:
            if pdfium.FPDFAnnot_GetSubtype(annotation) == pdfium.FPDF_ANNOT_STRIKEOUT:
                for box in map(objects.upright, _marked_areas(annotation)):
                    middle = (box.top + box.bottom) / 2
                    bars.append(box._replace(top=middle, bottom=middle))
        finally:
            pdfium.FPDFPage_CloseAnnot(annotation)
    return bars


def _marked_areas(annotation: Any) -> Iterator[Bounds]:
    for index in range(pdfium.FPDFAnnot_CountAttachmentPoints(annotation)):
        corners = pdfium.FS_QUADPOINTSF()
        pdfium.FPDFAnnot_GetAttachmentPoints(annotation, index, corners)
        xs = corners.x1, corners.x2, corners.x3, corners.x4
        ys = corners.y1, corners.y2, corners.y3, corners.y4
        yield min(xs), min(ys), max(xs), max(ys)
