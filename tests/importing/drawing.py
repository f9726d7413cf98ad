"""Small PDFs, drawn for one test."""

import io

from reportlab.pdfgen.canvas import Canvas

FILLER = "Each company moves in its own turn and then rests for the night."


class Sheets:
    """A PDF under way. `y` counts down from the top of a letter page."""

    def __init__(self, **options):
        self._file = io.BytesIO()
        self.canvas = Canvas(self._file, (612, 792), invariant=1, **options)

    def text(self, x, y, *rows, font="Times-Roman", size=10):
        """Lines under each other, and the `y` of the next. "1.1 TITLE:|text" opens in bold."""
        for row in rows:
            line = self.canvas.beginText(x, 792 - y)
            bold, _, plain = row.rpartition("|")
            if bold:
                line.setFont("Times-Bold", size)
                line.textOut(bold + " ")
            line.setFont(font, size)
            line.textOut(plain)
            self.canvas.drawText(line)
            y += 1.2 * abs(size)
        return y

    def disc(self, x, y, size, color=(0.2, 0.5, 0.2)):
        """A picture, with its top left corner at a place."""
        self.canvas.saveState()
        self.canvas.setFillColorRGB(*color)
        self.canvas.ellipse(x, 792 - y, x + size, 792 - y - size, fill=1)
        self.canvas.restoreState()

    def rule(self, left, y, right):
        """A horizontal line."""
        self.canvas.line(left, 792 - y, right, 792 - y)

    def turn(self):
        """Start a new page."""
        self.canvas.showPage()

    def data(self):
        self.canvas.save()
        return self._file.getvalue()
