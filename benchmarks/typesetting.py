"""Set text in two justified, hyphenated columns, as the official PDF is, with reportlab.

Lengths are in points, and `y` grows up the page.
"""

import random
import re
from collections.abc import Callable
from functools import cache
from itertools import chain, repeat
from typing import NamedTuple

from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from benchmarks import artwork

ROMAN = "Times-Roman"
BOLD = "Times-Bold"
SANS = "Helvetica"
SANS_BOLD = "Helvetica-Bold"
# Stands in the place of a font, for a raised red footnote mark.
FOOTNOTE_MARK = "mark"
MARK_SIZE = 6

PORTRAIT = (612, 792)
LANDSCAPE = (792, 612)
COLUMN_LEFTS = (46, 313)
COLUMN_WIDTH = 252
TOP = 706
BOTTOM = 48
# From one baseline to the next, in multiples of the type's size.
LEADING = 1.13
# Text is drawn layer by layer: the two columns, and this one for all that is in neither.
WHOLE_PAGE = 2

_HYPHENATION_POINT = re.compile(
    r"(?i)(?<=[a-z]{2}[aeiou])(?=[^aeiou\W][aeiou][a-z]{2})|(?<=\w-)(?=\w)"
)


class Fragment(NamedTuple):
    """Text in one font. A word is a list of these, since a footnote mark may be glued to it."""

    text: str
    font: str


class SidePicture(NamedTuple):
    """A picture that the first lines of a paragraph run round."""

    draw: Callable | None = None
    width: int = 0
    lines: int = 0
    labels: tuple = ()
    on_right: bool = False


NO_PICTURE = SidePicture()


class PrintedAt(NamedTuple):
    """A page's number in the PDF, and the number that is printed on it."""

    pdf_page: int
    folio: str


def words(text, font=ROMAN):
    """A text as a list of words, which is what `Typesetter.paragraph` takes."""
    return [[Fragment(word, font)] for word in text.split()]


@cache
def _width(fragment, size):
    if fragment.font == FOOTNOTE_MARK:
        return stringWidth(fragment.text, ROMAN, MARK_SIZE)
    return stringWidth(fragment.text, fragment.font, size)


def _break_lines(paragraph, size, widths):
    """The words of each line, and the room that is left in it."""
    space = size / 4
    waiting = paragraph[::-1]
    line, room = [], next(widths)
    while waiting:
        word = waiting.pop()
        needed = sum(_width(fragment, size) for fragment in word)
        if needed <= room or not line:
            line.append(word)
            room = room - needed - space
            continue
        head, rest = _hyphenate(word, size, room)
        if head:
            line.append([head])
            room = room - _width(head, size) - space
        waiting.append(rest)
        yield line, room + space
        line, room = [], next(widths)
    yield line, 0


def _hyphenate(word, size, room):
    """The longest start of a word that fits with its hyphen, or None, and the rest of the word."""
    text, font = word[0]
    for cut in reversed([point.start() for point in _HYPHENATION_POINT.finditer(text)]):
        head = Fragment(text[:cut].removesuffix("-") + "-", font)
        if _width(head, size) <= room:
            return head, [Fragment(text[cut:], font), *word[1:]]
    return None, word


def _merge_fragments(line):
    """A line's words and spaces, with neighbours in one font joined."""
    merged = []
    for word in line:
        for fragment in (*word, Fragment(" ", ROMAN)):
            if merged and fragment.font == merged[-1].font:
                merged[-1] = Fragment(merged[-1].text + fragment.text, fragment.font)
            else:
                merged.append(fragment)
    return merged


class Typesetter:
    """A book that is being set. A page is drawn only when it is finished."""

    def __init__(self, path, seed=0):
        encryption = StandardEncryption("", "owner")
        self.canvas = Canvas(str(path), PORTRAIT, encrypt=encryption, invariant=1)
        self.random = random.Random(seed)
        self.page_number = 1
        # The page is printed with a letter and a number, as "C17".
        self.folio_letter = ""
        self.folio_number = 1
        self.running_head = ""
        # Sets a wide example, which waits for the top of the next page.
        self.postponed = None
        self.column_top = TOP
        self._start_page()

    def _start_page(self):
        self.column = 0
        self.y = TOP
        self._layers = ([], [], [])
        self._pictures = []

    @property
    def folio(self):
        return f"{self.folio_letter}{self.folio_number}"

    @property
    def left(self):
        return COLUMN_LEFTS[self.column]

    def _put(self, x, y, fragments, size, word_spacing=0, layer=None):
        """Have text drawn on one baseline."""
        texts = self._layers[self.column if layer is None else layer]
        texts.append((x, y, fragments, size, word_spacing))

    def _make_room(self, height):
        """Go to the next column unless this one has the room."""
        if self.y - height >= BOTTOM:
            return
        if self.column:
            self.finish_page()
        else:
            self.column = 1
            self.y = self.column_top

    def paragraph(self, paragraph, size=9, picture=NO_PICTURE, wide=False, inset=None):
        """Set a paragraph, and say where it starts. `inset` is called after its first lines."""
        width = COLUMN_LEFTS[1] - COLUMN_LEFTS[0] + COLUMN_WIDTH if wide else COLUMN_WIDTH
        indent = picture.width + 6
        widths = chain(repeat(width - indent, picture.lines), repeat(width))
        self._make_room(picture.lines * size * LEADING)
        if picture.draw:
            self._put_side_picture(picture, picture.lines * size * LEADING - 4)
        start = None
        for index, (line, room) in enumerate(_break_lines(paragraph, size, widths)):
            if inset and index == max(3, picture.lines):
                inset()
            self._make_room(0)
            start = start or PrintedAt(self.page_number, self.folio)
            is_indented = index < picture.lines and not picture.on_right
            x = self.left + indent if is_indented else self.left
            spacing = room / max(1, len(line) - 1)
            self._put(
                x, self.y, _merge_fragments(line), size, spacing, WHOLE_PAGE if wide else None
            )
            self.y -= size * LEADING
        rest_of_picture = max(0, picture.lines - index - 1)
        self.y -= 5 + size * LEADING * rest_of_picture
        return start

    def _put_side_picture(self, picture, height):
        x = self.left + COLUMN_WIDTH - picture.width if picture.on_right else self.left
        self._pictures.append((picture.draw, (x, self.y + 6 - height, picture.width, height)))
        for index, label in enumerate(picture.labels):
            self._put(x + 3, self.y - 10 - 7 * index, [Fragment(label, SANS)], 6)

    def heading(self, text, size):
        """Set a line in bold."""
        self._make_room(size + 30)
        self.y -= size - 7
        self._put(self.left, self.y, [Fragment(text, BOLD)], size)
        self.y -= 16

    def figure(self, labels, height):
        """Draw a diagram, and scatter its labels over it."""
        self._make_room(height)
        draw = artwork.hex_map if height % 2 else artwork.scanned_map
        self._pictures.append((draw, (self.left, self.y + 8 - height, COLUMN_WIDTH, height - 4)))
        for index, label in enumerate(labels):
            x = self.left + self.random.choice([0, 40, 90, 150, 200])
            y = self.y - 8 - index * (height - 16) / len(labels)
            font = self.random.choice([SANS_BOLD, BOLD])
            self._put(x, y, [Fragment(label, font)], self.random.choice([7, 9]))
        self.y -= height + 4

    def table(self, title, rows):
        """Set a table under its title."""
        self._make_room(30 + 11 * len(rows))
        self.heading(title, 9)
        for row in rows:
            for index, cell in enumerate(row):
                self._put(self.left + 20 + 90 * index, self.y, [Fragment(cell, ROMAN)], 9)
            self.y -= 11
        self.y -= 8

    def finish_page(self, size=PORTRAIT):
        """Draw the page, and start the next."""
        canvas = self.canvas
        canvas.setPageSize(size)
        layers = list(self._layers)
        if self.page_number % 5 == 0:
            # A real PDF does not always draw its columns in the order of reading.
            self.random.shuffle(layers)
        if any(layers):
            self._put_furniture(height=size[1])
        for draw, box in self._pictures:
            canvas.saveState()
            draw(canvas, *box)
            canvas.restoreState()
        # An ornament, which is no figure.
        canvas.circle(306, size[1] - 48, 14)
        for text in chain(*layers):
            self._draw_text(*text)
        self._draw_watermark()
        canvas.showPage()
        self.page_number += 1
        self.folio_number += 1
        self._start_page()
        postponed, self.postponed = self.postponed, None
        if postponed:
            postponed()
        self.column_top = self.y

    def _put_furniture(self, height):
        letter = self.folio_letter or None
        self.canvas.addPageLabel(self.page_number - 1, "ARABIC", self.folio_number, letter)
        head_x = 520 if self.page_number % 2 else 46
        self._put(head_x, height - 52, [Fragment(self.running_head, BOLD)], 14, layer=WHOLE_PAGE)
        self._put(298, 24, [Fragment(self.folio, BOLD)], 9, layer=WHOLE_PAGE)
        licence = Fragment("Licensed to a buyer, order 100234", SANS)
        self._put(46, 10, [licence], 7, layer=WHOLE_PAGE)

    def _draw_watermark(self):
        self.canvas.saveState()
        self.canvas.rotate(40)
        self.canvas.drawString(300, 100, "This copy belongs to its buyer")
        self.canvas.restoreState()

    def _draw_text(self, x, y, fragments, size, word_spacing):
        line = self.canvas.beginText(x, y)
        line.setWordSpace(word_spacing)
        for text, font in fragments:
            if font == FOOTNOTE_MARK:
                line.setFillColorRGB(1, 0, 0)
                line.setRise(3)
                line.setFont(ROMAN, MARK_SIZE)
                line.textOut(text)
                line.setFillColorRGB(0, 0, 0)
                line.setRise(0)
            else:
                line.setFont(font, size)
                line.textOut(text)
        self.canvas.drawText(line)
