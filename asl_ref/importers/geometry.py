"""Rectangles on a page: the boxes of lines, drawings and figures."""

from collections.abc import Iterable
from typing import NamedTuple


class Rect(NamedTuple):
    """In points from the top left of the page, once that is turned to be read."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        """From left to right."""
        return self.right - self.left

    @property
    def height(self) -> float:
        """From top to bottom."""
        return self.bottom - self.top

    @property
    def area(self) -> float:
        """0 for the intersection of boxes that do not meet."""
        return max(self.width, 0) * max(self.height, 0)

    @property
    def shorter_side(self) -> float:
        """The lesser of its width and its height."""
        return min(self.width, self.height)

    @property
    def longer_side(self) -> float:
        """The greater of its width and its height."""
        return max(self.width, self.height)

    def grown(self, margin: float) -> "Rect":
        """The box with a margin all round."""
        return Rect(
            self.left - margin, self.top - margin, self.right + margin, self.bottom + margin
        )

    def intersection(self, other: "Rect") -> "Rect":
        """What both cover. Its width or height is negative by the gap between them, if any."""
        return Rect(
            max(self.left, other.left),
            max(self.top, other.top),
            min(self.right, other.right),
            min(self.bottom, other.bottom),
        )

    def is_near(self, other: "Rect", gap: float) -> bool:
        """Whether the boxes meet, or nearly."""
        return (
            other.top - gap <= self.bottom
            and self.top - gap <= other.bottom
            and other.left - gap <= self.right
            and self.left - gap <= other.right
        )

    def covers(self, other: "Rect") -> bool:
        """Whether most of another box lies in this one."""
        return self.is_near(other, 0) and self.intersection(other).area >= 0.5 * other.area


def bounding_box(boxes: Iterable[Rect]) -> Rect:
    """The smallest box that holds them all."""
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Rect(min(lefts), min(tops), max(rights), max(bottoms))
