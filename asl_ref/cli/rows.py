"""Lines of output, before a terminal or a pipe gets them."""

import re
from typing import NamedTuple

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f]")

# Text and its style, which is a key of `terminal.STYLES`.
Span = tuple[str, str]


class Row(NamedTuple):
    """One line of output. A terminal wraps its body, and starts the further lines with `hang`.

    `lead` starts the first line. `Row([("Key points", "title")], "  ")` is an indented heading.
    """

    body: list[Span]
    lead: str = ""
    hang: str | None = None


BLANK = Row([])
# Longer lines are hard to read, however wide the window is.
WIDEST = 110


def harmless(text: str) -> str:
    r"""Text that cannot steer a terminal.

    >>> harmless("red\x1b[31m")
    'red [31m'
    """
    return _CONTROL.sub(" ", text)
