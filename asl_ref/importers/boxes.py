"""A rectangle on a page."""

from collections.abc import Iterable
from typing import NamedTuple


class Box(NamedTuple):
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

    def grown(self, margin: float) -> "Box":
        """The box with a margin all round."""
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def intersection(self, other: "Box") -> "Box":
        """What both cover. Its width or height is negative by the gap between them, if any."""
        return Box(
            max(self.left, other.left),
            max(self.top, other.top),
            min(self.right, other.right),
            min(self.bottom, other.bottom),
        )

    def is_near(self, other: "Box", gap: float) -> bool:
        """Whether the boxes meet, or nearly."""
        return (
            other.top - gap <= self.bottom
            and self.top - gap <= other.bottom
            and other.left - gap <= self.right
            and self.left - gap <= other.right
        )

    def covers(self, other: "Box") -> bool:
        """Whether most of another box lies in this one."""
        return self.is_near(other, 0) and self.intersection(other).area >= 0.5 * other.area


def around(boxes: Iterable[Box]) -> Box:
    """The least box that holds them all."""
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))
