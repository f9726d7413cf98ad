"""A page as a reader of placed text gives it: spans of text, and the boxes of its drawings."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from asl_ref.importers.geometry import Rect
from asl_ref.importers.house_style import HouseStyle

# A drawing that is at most so many points high is a line.
THICKEST_LINE = 2.5
EXAMPLE_LABEL = re.compile(r"(?i)EX(?:AMPLE)? ?[0-9]?:")

# The parts of a font's name that are not its family's, and those that say bold or italic.
_STYLE = re.compile(r"[-,0-9].*|(?:PS|MT|Bold|Italic|Regular|New|Roman| )+|(?<=\ACM).*")
_BOLD = re.compile(r"(?i)bold|black|heavy|demi|-medi(?!um)|(?:CM|SF|EC)(?:SS)?BX|[-,]Bd|TB$")
_ITALIC = re.compile(r"(?i)ital|oblique|-(?:Bold)?It$|CMTI")


class Font(NamedTuple):
    """A typeface, as far as it tells a heading or a label from the text."""

    family: str
    bold: bool
    italic: bool

    @classmethod
    def named(cls, name: str, *, bold: bool = False, italic: bool = False) -> "Font":
        """The font that a name stands for.

        >>> Font.named("ABCDEF+TimesNewRomanPS-BoldMT")
        Font(family='Times', bold=True, italic=False)
        """
        name = name.rpartition("+")[2]
        return cls(
            family=_STYLE.sub("", name),
            bold=bold or bool(_BOLD.search(name)),
            italic=italic or bool(_ITALIC.search(name)),
        )


def letters_box(left: float, right: float, baseline: float, size: float) -> Rect:
    """The room that letters of a size take on a baseline."""
    return Rect(left, baseline - 0.75 * size, right, baseline + 0.2 * size)


class TextSpan(NamedTuple):
    """Text in one font on one baseline. `y` grows down the page."""

    text: str
    left: float
    right: float
    y: float
    size: float
    font: Font
    # Struck-out words keep their room in the line, but are no part of its text.
    struck: bool = False

    @property
    def box(self) -> Rect:
        """The room that its letters take."""
        return letters_box(self.left, self.right, self.y, self.size)


class Drawing(NamedTuple):
    """An image, a path, or a few small paths that touch."""

    box: Rect
    # Whether it is only a line or a rectangle, as frames and the lines of tables are.
    plain: bool = False
    # The same for the same image or path on another page.
    signature: int = 0
    # Its indexes among the objects of the page, by which it can be hidden.
    objects: range = range(0)


class BodyType(NamedTuple):
    """The type that a book's text is set in."""

    size: float
    # The families of its long lines.
    families: frozenset[str]
    # From one baseline to the next, in ems.
    leading: float
    # The fewest characters of a line that plainly is text: fewer where the columns are narrow.
    long_line: int
    # The words of its game, which tell the labels of a map.
    style: HouseStyle

    def is_legible(self, size: float) -> bool:
        """Whether type is large enough to be text, and not only the small print of a figure."""
        return size >= 0.72 * self.size

    def is_type_of(self, span: TextSpan) -> bool:
        """Whether a span is set as the text is."""
        return span.font.family in self.families and abs(span.size - self.size) < 0.07 * self.size


@dataclass
class PlacedPage:
    """A page's upright text, in the order in which it is drawn."""

    number: int
    width: float = 0
    height: float = 0
    spans: list[TextSpan] = field(default_factory=list)
    folio: str | None = None
    drawings: list[Drawing] = field(default_factory=list)
    # False if the format does not say where they are, so that any short line may be a label.
    shows_drawings: bool = True
    # The quarter turns that make its text upright.
    turn: int = 0
    damaged: bool = False
    # Text that runs in another direction, and text that lies off the page.
    turned_text: list[str] = field(default_factory=list)
    unseen_text: list[str] = field(default_factory=list)
    # What the cleaning took out: running heads, folios, watermarks and ornaments.
    running_head: str = ""
    furniture: list[TextSpan] = field(default_factory=list)
    ornaments: list[Drawing] = field(default_factory=list)

    def is_filled_by(self, box: Rect) -> bool:
        """Whether a box takes up most of the page."""
        return box.area > 0.7 * self.width * self.height
