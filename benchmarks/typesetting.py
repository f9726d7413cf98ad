"""Set text in two justified, hyphenated columns, as the official PDF is, with reportlab."""

import random
import re
from functools import cache
from typing import NamedTuple

from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from benchmarks import artwork

ROMAN, BOLD, LABEL, MARK = "Times-Roman", "Times-Bold", "Helvetica-Bold", "mark"
LEFTS, WIDTH, TOP, BOTTOM = (46, 313), 252, 706, 48
_SYLLABLE = re.compile(r"(?i)(?<=[a-z]{2}[aeiou])(?=[^aeiou\W][aeiou][a-z]{2})|(?<=\w-)(?=\w)")


class Beside(NamedTuple):
    """A picture that the first lines of a paragraph run round."""

    draw: object
    width: int
    lines: int
    labels: list
    on_right: bool = False


NOTHING = Beside(None, 0, 0, [])


@cache
def _width(text, font, size):
    return stringWidth(text, ROMAN, 6) if font == MARK else stringWidth(text, font, size)


def words(text, font=ROMAN):
    """A word is a list of (text, font), as a footnote mark or a heading may be glued to it."""
    return [[(word, font)] for word in text.split()]


def _broken(paragraph, size, widths):
    """Lines of words, each with the room that is left in it."""
    line, waiting, room = [], paragraph[::-1], next(widths)
    while waiting:
        word = waiting.pop()
        needed = sum(_width(*piece, size) for piece in word)
        if needed <= room or not line:
            line, room = [*line, word], room - needed - size / 4
            continue
        text, font = word[0]
        for cut in reversed([each.start() for each in _SYLLABLE.finditer(text)]):
            head = text[:cut].removesuffix("-") + "-"
            if _width(head, font, size) <= room:
                line, room = [*line, [(head, font)]], room - _width(head, font, size) - size / 4
                word = [(text[cut:], font), *word[1:]]
                break
        waiting.append(word)
        yield line, room + size / 4
        line, room = [], next(widths)
    yield line, 0


class Pages:
    """A book that is being set."""

    def __init__(self, path, seed=0):
        self.canvas = Canvas(
            str(path), (612, 792), encrypt=StandardEncryption("", "owner"), invariant=1
        )
        self.chance = random.Random(seed)
        self.letter, self.folio, self.head, self.count = "", 1, "", 1
        self.column, self.y, self.bottom, self._drawn = 0, TOP, BOTTOM, ([], [], [])
        # A wide example or figure, which waits for the top of the next page.
        self.floating, self.top = None, TOP
        self._pictures = []

    def put(self, x, y, pieces, size, spacing=0, column=None):
        """Draw pieces of text on one baseline."""
        self._drawn[self.column if column is None else column].append((x, y, pieces, size, spacing))

    def need(self, height):
        """Go to the next column unless this one has the room."""
        if self.y - height < self.bottom:
            if self.column:
                self.turn()
            else:
                self.column, self.y = 1, self.top

    def flow(self, paragraph, size=9, beside=NOTHING, wide=False, inset=None):
        """Set a paragraph. `inset` is called in its middle, under any picture `beside` it."""
        full = LEFTS[1] - LEFTS[0] + WIDTH if wide else WIDTH
        widths = (full - (beside.width + 6) * (number < beside.lines) for number in range(10**6))
        self.need(beside.lines * size * 1.13)
        if beside.draw:
            self._put_beside(beside, beside.lines * size * 1.13 - 4)
        start = None
        for number, (line, room) in enumerate(_broken(paragraph, size, widths)):
            if number == max(3, beside.lines) and inset:
                inset()
            self.need(0)
            start = start or (self.count, f"{self.letter}{self.folio}")
            pieces = []
            for text, font in (piece for word in line for piece in (*word, (" ", ROMAN))):
                if pieces and (font == pieces[-1][1] or (text == " " and pieces[-1][1] == ROMAN)):
                    pieces[-1] = pieces[-1][0] + text, pieces[-1][1]
                else:
                    pieces.append((text, font))
            indented = number < beside.lines and not beside.on_right
            x = LEFTS[self.column] + (beside.width + 6) * indented
            self.put(x, self.y, pieces, size, room / max(1, len(line) - 1), 2 if wide else None)
            self.y -= size * 1.13
        self.y -= 5 + size * 1.13 * max(0, beside.lines - number - 1)
        return start

    def _put_beside(self, beside, height):
        x = LEFTS[self.column] + (WIDTH - beside.width) * beside.on_right
        self._pictures.append((beside.draw, x, self.y + 6 - height, beside.width, height))
        for number, label in enumerate(beside.labels):
            self.put(x + 3, self.y - 10 - 7 * number, [(label, "Helvetica")], 6)

    def line(self, text, size, font=BOLD):
        """Set a heading."""
        self.need(size + 30)
        self.y -= size - 7
        self.put(LEFTS[self.column], self.y, [(text, font)], size)
        self.y -= 16

    def figure(self, labels, height):
        """Draw a diagram, and scatter its labels."""
        self.need(height)
        draw = artwork.hex_map if height % 2 else artwork.scanned_map
        self._pictures.append((draw, LEFTS[self.column], self.y + 8 - height, WIDTH, height - 4))
        for number, label in enumerate(labels):
            x = LEFTS[self.column] + self.chance.choice([0, 40, 90, 150, 200])
            y = self.y - 8 - number * (height - 16) / len(labels)
            self.put(x, y, [(label, self.chance.choice([LABEL, BOLD]))], self.chance.choice([7, 9]))
        self.y -= height + 4

    def table(self, heading, rows):
        """Set a table under its heading."""
        self.need(30 + 11 * len(rows))
        self.line(heading, 9)
        for row in rows:
            for number, cell in enumerate(row):
                self.put(LEFTS[self.column] + 20 + 90 * number, self.y, [(cell, ROMAN)], 9)
            self.y -= 11
        self.y -= 8

    def turn(self, size=(612, 792)):
        """Finish the page."""
        canvas, order = self.canvas, [0, 1, 2]
        canvas.setPageSize(size)
        if self.count % 5 == 0:
            self.chance.shuffle(order)
        if any(self._drawn):
            canvas.addPageLabel(self.count - 1, "ARABIC", self.folio, self.letter or None)
            self.put(520 if self.count % 2 else 46, size[1] - 52, [(self.head, BOLD)], 14, column=2)
            self.put(298, 24, [(f"{self.letter}{self.folio}", BOLD)], 9, column=2)
            self.put(46, 10, [("Licensed to a buyer, order 100234", "Helvetica")], 7, column=2)
        for draw, *place in self._pictures:
            canvas.saveState()
            draw(canvas, *place)
            canvas.restoreState()
        self._pictures = []
        # An ornament, which is no figure.
        canvas.circle(306, size[1] - 48, 14)
        for drawn in (each for column in order for each in self._drawn[column]):
            self._draw(*drawn)
        canvas.saveState()
        canvas.rotate(40)
        canvas.drawString(300, 100, "This copy belongs to its buyer")
        canvas.restoreState()
        canvas.showPage()
        self.count, self.folio = self.count + 1, self.folio + 1
        self.column, self.y, self._drawn = 0, TOP, ([], [], [])
        floating, self.floating = self.floating, None
        if floating:
            floating()
        self.top = self.y

    def _draw(self, x, y, pieces, size, spacing):
        text = self.canvas.beginText(x, y)
        text.setWordSpace(spacing)
        for piece, font in pieces:
            if font == MARK:
                text.setFillColorRGB(1, 0, 0)
                text.setRise(3)
            text.setFont(*((ROMAN, 6) if font == MARK else (font, size)))
            text.textOut(piece)
            if font == MARK:
                text.setFillColorRGB(0, 0, 0)
                text.setRise(0)
        self.canvas.drawText(text)
