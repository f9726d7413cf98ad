"""Pictures for the generated book: counters, drawn hex maps, and scanned ones."""

import io
import math
import random

from PIL import Image, ImageFilter
from reportlab.lib.utils import ImageReader

# From a hex's centre to its corners, in points.
_HEX_RADIUS = 22


def _scan(number):
    """A mottled map with the grain of a scan, which is what makes a picture costly to store."""
    chance = random.Random(number)
    patches = Image.frombytes("RGB", (24, 24), chance.randbytes(24 * 24 * 3))
    grain = Image.frombytes("L", (500, 500), chance.randbytes(500 * 500)).convert("RGB")
    image = Image.blend(patches.resize((500, 500)).filter(ImageFilter.GaussianBlur(3)), grain, 0.12)
    file = io.BytesIO()
    image.save(file, "JPEG", quality=80)
    return ImageReader(file)


def counter(canvas, x, y, width, height):
    """A square with round corners, and a unit's sign."""
    canvas.setFillColorRGB(0.7, 0.8, 0.95)
    canvas.roundRect(x, y, width, height, 2, fill=1)
    canvas.circle(x + width / 2, y + 0.75 * height, 3)


def hex_map(canvas, x, y, width, height):
    """Hexes that run past the frame that clips them, each a path of its own."""
    frame = canvas.beginPath()
    frame.rect(x, y, width, height)
    canvas.clipPath(frame, stroke=1)
    for column in range(int(width / (1.5 * _HEX_RADIUS)) + 2):
        for row in range(int(height / (math.sqrt(3) * _HEX_RADIUS)) + 2):
            across = x + 1.5 * _HEX_RADIUS * column
            up = y + math.sqrt(3) * _HEX_RADIUS * (row + column % 2 / 2)
            canvas.setFillColorRGB(0.6 + column * row % 4 / 10, 0.85, 0.5)
            canvas.drawPath(_hexagon(canvas, across, up), fill=1)


def _hexagon(canvas, x, y):
    path = canvas.beginPath()
    path.moveTo(x + _HEX_RADIUS, y)
    for corner in range(1, 6):
        angle = corner * math.pi / 3
        path.lineTo(x + _HEX_RADIUS * math.cos(angle), y + _HEX_RADIUS * math.sin(angle))
    path.close()
    return path


def scanned_map(canvas, x, y, width, height):
    """An image, in a form as layout programs place them."""
    number = round(height) % 8
    if not canvas.hasForm(f"scan{number}"):
        canvas.beginForm(f"scan{number}", 0, 0, 1, 1)
        canvas.drawImage(_scan(number), 0, 0, 1, 1)
        canvas.endForm()
    canvas.transform(width, 0, 0, height, x, y)
    canvas.doForm(f"scan{number}")
