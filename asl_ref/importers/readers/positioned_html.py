"""Gather the pages of HTML that was made from a PDF, in which each line has its place."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from asl_ref.importers.layout.model import Font, PlacedPage, TextSpan
from asl_ref.importers.readers.css import Declarations, TextStyle, points

# HTML does not say where a line ends. These are the widths of a narrow text face, in ems.
_LETTER_WIDTHS = {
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
# An element with more characters than this wraps its own text, and so is no placed line.
_LONGEST_LINE = 250
# In points. A taller page is all the pages of a book in one element, one under the other.
_TALLEST_PAGE = 2000


class ElementPosition(NamedTuple):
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
    """Takes the text of an HTML file as it is parsed, and puts it on pages."""

    def __init__(self) -> None:
        self._pages: dict[int, PlacedPage] = {}
        self._page_elements = 0
        # How many characters are in placed elements, and how many do not fit such a layout.
        self._placed_characters = 0
        self._unplaced_characters = 0
        # The line under way: its element, where its next text starts, and its length so far.
        self._element: ElementPosition | None = None
        self._x = 0.0
        self._baseline = 0.0
        self._line_length = 0
        # How far `<br>` has moved it down in its element.
        self._drop = 0.0

    def position_of(
        self,
        tag: str,
        attributes: Mapping[str, str | None],
        declared: Declarations,
        parent: ElementPosition,
    ) -> ElementPosition:
        """The position of an element within its parent."""
        if placed := _absolute_position(declared, parent):
            return placed
        named_page = re.match(r"page|pf", attributes.get("id") or attributes.get("class") or "")
        is_page = named_page or declared.get("position") == "relative"
        if tag != "div" or parent.y is not None or not is_page:
            return parent
        self._page_elements += 1
        height = points(declared.get("height", "")) or parent.height
        return ElementPosition(self._page_elements, height=height)

    def add(self, text: str, style: TextStyle, position: ElementPosition) -> None:
        """Put text after the last of its line."""
        if position.y is None:
            self._unplaced_characters += len(text.strip())
            return
        if position is not self._element:
            self._element = position
            self._drop = 0
            self._start_line(position)
        size = style.size * position.scale
        letter_size = 0.7 * size if style.raised else size
        # Converters justify a line with unbreakable spaces.
        text = re.sub(r"[ \t\r\n]+", " ", text).replace("\xa0", " ")
        left = self._x
        self._x += letter_size * sum(_LETTER_WIDTHS.get(letter, _USUAL_WIDTH) for letter in text)
        if not text.strip():
            return
        if not self._line_length:
            # All the text of a line stands on the baseline of its first words.
            self._baseline = position.y + self._drop + (-0.2 if position.from_foot else 0.8) * size
        self._line_length += len(text)
        self._placed_characters += len(text)
        if self._line_length > _LONGEST_LINE:
            self._unplaced_characters += len(text)
        if position.page not in self._pages:
            self._pages[position.page] = PlacedPage(len(self._pages) + 1, shows_drawings=False)
        font = Font.named(style.family.title(), bold=style.bold, italic=style.italic)
        y = self._baseline - 0.3 * size if style.raised else self._baseline
        span = TextSpan(text, left, self._x, y, letter_size, font, style.struck)
        self._pages[position.page].spans.append(span)

    def _start_line(self, position: ElementPosition) -> None:
        self._x = position.x
        self._line_length = 0

    def break_line(self, style: TextStyle, position: ElementPosition) -> None:
        """Go on under the line, as after `<br>`."""
        if position is self._element:
            self._start_line(position)
            self._drop += 1.2 * style.size * position.scale

    def pages(self) -> list[PlacedPage]:
        """The pages, or none if the text is not set line by line on pages."""
        pages = list(self._pages.values())
        if self._placed_characters < 4 * self._unplaced_characters or not pages:
            return []
        spans = [span for page in pages for span in page.spans]
        sizes = Counter(span.size for span in spans if len(span.text) > 20)
        scale = _BODY_SIZE / (sizes.most_common(1)[0][0] if sizes else spans[0].size)
        right, foot = max(span.right for span in spans), max(span.y for span in spans)
        if foot * scale > _TALLEST_PAGE:
            return []
        margin = max(0, min(span.left for span in spans))
        stretch = _measure_stretch(spans)
        for page in pages:
            page.width = (right + margin) * scale
            page.height = max((foot + min(margin, 0.06 * foot)) * scale, page.width)
            page.spans = [
                _scaled(span, scale) for span in _closed_up(_stretched(page.spans, stretch))
            ]
        return pages


def _absolute_position(declared: Declarations, parent: ElementPosition) -> ElementPosition | None:
    left = points(declared.get("left", ""))
    if declared.get("position") != "absolute" or left is None:
        return None
    top, bottom = points(declared.get("top", "")), points(declared.get("bottom", ""))
    height = points(declared.get("height", "")) or 0
    if top is not None:
        y = element_top = parent.top + top
    elif bottom is not None:
        y = parent.top + (parent.height - bottom)
        element_top = y - height
    else:
        return None
    transform = _SCALE.match(declared.get("transform", ""))
    scale = float(transform[1]) if transform else 1
    return ElementPosition(
        page=parent.page,
        x=parent.x + left,
        y=y,
        from_foot=top is None,
        scale=parent.scale * (scale or 1),
        height=height or parent.height,
        top=element_top,
    )


def _measure_stretch(spans: Sequence[TextSpan]) -> float:
    """How much wider the book's type is than was assumed, where lines show it."""
    ratios = [
        (following.left - span.left) / (span.right - span.left)
        for span, following in pairwise(spans)
        if len(span.text) > 10 and span.y == following.y and following.left != span.right
    ]
    likely = sorted(ratio for ratio in ratios if 0.8 < ratio < 1.6)
    # Justified lines are wider still, and a column's last words must not reach into the next.
    return likely[len(likely) // 4] if len(likely) > max(20, len(ratios) / 2) else 1


def _with_element_starts(spans: Sequence[TextSpan]) -> Iterator[tuple[TextSpan, float]]:
    """Each span, with the x at which the text of its element starts."""
    start = 0.0
    for index, span in enumerate(spans):
        if index == 0 or spans[index - 1].right != span.left:
            start = span.left
        yield span, start


def _stretched(spans: Sequence[TextSpan], stretch: float) -> list[TextSpan]:
    stretched = []
    for span, start in _with_element_starts(spans):
        left = start + (span.left - start) * stretch
        right = start + (span.right - start) * stretch
        stretched.append(span._replace(left=left, right=right))
    return stretched


def _closed_up(spans: Sequence[TextSpan]) -> Iterator[TextSpan]:
    """Where a line goes on in a new element, as at a link, that shows where the last one ended."""
    lefts = Counter(round(span.left) for span in spans)
    for (span, start), following in zip(_with_element_starts(spans), spans[1:], strict=False):
        # Where many spans start, a column does.
        on_same_line = following.y == span.y and lefts[round(following.left)] < 6
        slack = 0.45 * (span.right - start)
        if span.text.endswith(" "):
            # A space at the end of an element says that its line goes on, however loosely.
            slack = max(slack, 5 * span.size)
        if on_same_line and abs(following.left - span.right) < slack:
            span = span._replace(right=max(following.left, span.left))
        yield span
    yield from spans[-1:]


def _scaled(span: TextSpan, scale: float) -> TextSpan:
    return span._replace(
        left=span.left * scale,
        right=span.right * scale,
        y=span.y * scale,
        size=round(span.size * scale, 1),
    )
