"""A page as a reader of placed text gives it: spans of text, and the boxes of its drawings."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from asl_ref.importers.boxes import Box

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
        plain = name.rpartition("+")[2]
        bold, italic = bold or bool(_BOLD.search(plain)), italic or bool(_ITALIC.search(plain))
        return cls(_STYLE.sub("", plain), bold, italic)


class Span(NamedTuple):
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
    def box(self) -> Box:
        """The room that its letters take."""
        return Box(self.left, self.y - 0.75 * self.size, self.right, self.y + 0.2 * self.size)


class Drawing(NamedTuple):
    """An image, a path, or a few small paths that touch."""

    box: Box
    # Whether it is only a line or a rectangle, as frames and the rules of tables are.
    plain: bool = False
    # The same for the same image or path on another page.
    signature: int = 0
    # Its places among the objects of the page, by which it can be hidden.
    objects: range = range(0)


class Body(NamedTuple):
    """The type that a book's text is set in."""

    size: float
    # The families of its long lines.
    families: frozenset[str]
    # From one baseline to the next, in ems.
    leading: float
    # The fewest characters of a line that plainly is text: fewer where the columns are narrow.
    long_line: int = 25

    def is_type_of(self, span: Span) -> bool:
        """Whether a span is set as the text is."""
        return span.font.family in self.families and abs(span.size - self.size) < 0.07 * self.size


@dataclass
class Page:
    """A page's upright text, in the order in which it is drawn."""

    number: int
    width: float = 0
    height: float = 0
    spans: list[Span] = field(default_factory=list)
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
    furniture: list[Span] = field(default_factory=list)
    ornaments: list[Drawing] = field(default_factory=list)
