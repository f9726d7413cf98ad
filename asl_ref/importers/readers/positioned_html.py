"""Gather the pages of HTML that was made from a PDF, in which each line has its place."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from asl_ref.importers.pages.model import Font, Page, Span
from asl_ref.importers.readers.css import Declarations, Style, points

# HTML does not say where a line ends. These are the widths of a narrow text face, in ems.
_WIDTHS = {
    **dict.fromkeys(" .,:;'’‘ijlt!|/", 0.255),
    **dict.fromkeys("frI()[]-“”sJ", 0.34),
    **dict.fromkeys("acez?", 0.43),
    **dict.fromkeys("wABCDEGHKLNOQRTUVXYZ&", 0.67),
    **dict.fromkeys("mMW%—", 0.8),
}
_USUAL_WIDTH = 0.48
_SCALE = re.compile(r"(?:matrix|scale)\(([0-9]{0,3}\.?[0-9]{1,12})")
# The cleaning of pages is tuned to text of about this size.
_BODY_SIZE = 10


class Place(NamedTuple):
    """Where an element's text starts. Outside any placed element, `y` is None."""

    # The same for all elements on one page.
    page: int = 0
    x: float = 0
    y: float | None = None
    # Whether `y` is the foot of the line, and not its top.
    from_foot: bool = False
    scale: float = 1
    # Of the page, or of the placed element that holds this one.
    height: float = 0
    top: float = 0


class PageCollector:
    """Takes the text of a page as it is parsed."""

    def __init__(self) -> None:
        self._pages: dict[int, Page] = {}
        self._count = self._placed = self._loose = self._longest = 0
        self._line: Place | None = None
        self._x = self._drop = self._baseline = 0.0
        self._length = 0

    def place(
        self, above: Place, tag: str, attributes: Mapping[str, str | None], own: Declarations
    ) -> Place:
        """The place of an element within the one above it."""
        left, top, bottom, height = (
            points(own.get(x, "")) for x in ("left", "top", "bottom", "height")
        )
        if own.get("position") != "absolute" or left is None or (top is None and bottom is None):
            named = re.match(r"page|pf", f"{attributes.get('id') or attributes.get('class')}")
            if tag == "div" and above.y is None and (named or own.get("position") == "relative"):
                self._count += 1
                return Place(self._count, height=height or above.height)
            return above
        scale = _SCALE.match(own.get("transform", ""))
        y = above.top + (above.height - (bottom or 0) if top is None else top)
        own_top = y - (height or 0) if top is None else y
        scaled = above.scale * (float(scale[1]) or 1 if scale else 1)
        return Place(
            above.page, above.x + left, y, top is None, scaled, height or above.height, own_top
        )

    def add(self, text: str, style: Style, place: Place) -> None:
        """Put text after the last of its line."""
        if place.y is None:
            self._loose += len(text.strip())
            return
        if place is not self._line:
            self._line, self._x, self._drop, self._length = place, place.x, 0, 0
        size = style.size * place.scale
        # Converters justify a line with unbreakable spaces.
        text = re.sub(r"[ \t\r\n]+", " ", text).replace("\xa0", " ")
        shown = size * (0.7 if style.raised else 1)
        left, self._x = self._x, self._x + shown * sum(_WIDTHS.get(x, _USUAL_WIDTH) for x in text)
        if not text.strip():
            return
        self._placed, self._length = self._placed + len(text), self._length + len(text)
        self._longest += len(text) * (self._length > 250)
        page = self._pages.setdefault(place.page, Page(len(self._pages) + 1, shows_drawings=False))
        # All the text of a line stands on the baseline of its first words.
        if self._length == len(text):
            self._baseline = place.y + self._drop + (-0.2 if place.from_foot else 0.8) * size
        font = Font.named(style.family.title(), bold=style.bold, italic=style.italic)
        y = self._baseline - 0.3 * size * style.raised
        page.spans.append(Span(text, left, self._x, y, shown, font, style.struck))

    def break_line(self, style: Style, place: Place) -> None:
        """Go on under the line, as after `<br>`."""
        if place is self._line:
            self._x, self._length = place.x, 0
            self._drop += 1.2 * style.size * place.scale

    def pages(self) -> list[Page]:
        """The pages, or none if the text is not set line by line on pages."""
        pages = list(self._pages.values())
        if self._placed < 4 * (self._loose + self._longest) or not pages:
            return []
        sizes = Counter(span.size for page in pages for span in page.spans if span.text[20:])
        scale = _BODY_SIZE / (sizes.most_common(1)[0][0] if sizes else pages[0].spans[0].size)
        spans = [span for page in pages for span in page.spans]
        right, foot = max(span.right for span in spans), max(span.y for span in spans)
        margin = max(0, min(span.left for span in spans))
        # All the pages of a book may be in one element, one under the other.
        if foot * scale > 2000:
            return []
        stretch = _stretch(spans)
        for page in pages:
            page.spans = list(_stretched(page.spans, stretch))
            page.width = (right + margin) * scale
            page.height = max((foot + min(margin, 0.06 * foot)) * scale, page.width)
            page.spans = [_scaled(span, scale) for span in _closed_up(page.spans)]
        return pages


def _stretch(spans: Sequence[Span]) -> float:
    """How much wider the book's type is than was assumed, where lines show it."""
    ratios = [
        (after.left - span.left) / (span.right - span.left)
        for span, after in pairwise(spans)
        if span.text[10:] and span.y == after.y and after.left != span.right
    ]
    likely = sorted(ratio for ratio in ratios if 0.8 < ratio < 1.6)
    # Justified lines are wider still, and a column's last words must not reach into the next.
    return likely[len(likely) // 4] if len(likely) > max(20, len(ratios) / 2) else 1


def _stretched(spans: Sequence[Span], stretch: float) -> Iterator[Span]:
    start = 0.0
    for before, span in zip([None, *spans], spans, strict=False):
        start = start if before and before.right == span.left else span.left
        left, right = (start + (side - start) * stretch for side in (span.left, span.right))
        yield span._replace(left=left, right=right)


def _closed_up(spans: Sequence[Span]) -> Iterator[Span]:
    """Where a line goes on in a new element, as at a link, that shows where the last one ended."""
    starts = Counter(round(span.left) for span in spans)
    line_start = 0.0
    for before, span, after in zip([None, *spans], spans, [*spans[1:], None], strict=False):
        line_start = line_start if before and before.right == span.left else span.left
        level = after and after.y == span.y and starts[round(after.left)] < 6
        # A space at the end of an element says that its line goes on, however loosely.
        slack = max(0.45 * (span.right - line_start), 5 * span.size * span.text.endswith(" "))
        if after and level and abs(after.left - span.right) < slack:
            span = span._replace(right=max(after.left, span.left))
        yield span


def _scaled(span: Span, scale: float) -> Span:
    left, right, y = (each * scale for each in (span.left, span.right, span.y))
    return span._replace(left=left, right=right, y=y, size=round(span.size * scale, 1))
