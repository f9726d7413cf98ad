"""The standard streams: results go to stdout, and all else to stderr."""

import codecs
import errno
import io
import json
import os
import sys
from collections.abc import Iterable
from contextlib import suppress

from asl_ref.cli.rows import BLANK, WIDEST, Row, Span, harmless

__all__ = [
    "BLANK",
    "WIDEST",
    "Row",
    "Span",
    "complain",
    "harmless",
    "is_closed_pipe",
    "note",
    "prepare_streams",
    "print_json",
    "print_rows",
    "print_text",
    "warn",
    "width",
]

_ASCII = {
    **dict(zip("›·├└│─–—−“”‘’×÷⁄█•°", ">-|`|----\"\"''x//#*o", strict=True)),
    "≥": ">=",
    "≤": "<=",
    "→": "->",
    "±": "+/-",
    "∆": "(delta)",
    "®": "(R)",
    "½": " 1/2",
    "¼": " 1/4",
    "¾": " 3/4",
}


def prepare_streams() -> None:
    """Make both streams take any text, whatever their encoding."""
    codecs.register_error("asl-ref", _transliterate)
    for name in ("stdout", "stderr"):
        # A stream is None if it was closed before the start, as under pythonw.
        stream = getattr(sys, name) or io.StringIO()
        setattr(sys, name, stream)
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="asl-ref")


def _transliterate(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return "".join(map(_in_ascii, error.object[error.start : error.end])), error.end


def _in_ascii(character: str) -> str:
    from unicodedata import normalize

    parts = _ASCII.get(character) or normalize("NFKD", character).replace("⁄", "/")
    return parts.encode("ascii", "ignore").decode() or "?"


def is_closed_pipe(error: OSError) -> bool:
    """Whether the reader of stdout has gone."""
    return error.errno == errno.EPIPE or (os.name == "nt" and error.errno == errno.EINVAL)


def width() -> int:
    """The columns that a line of results may take."""
    try:
        return min(WIDEST, int(os.environ.get("COLUMNS") or os.get_terminal_size(1).columns or 80))
    except (OSError, ValueError):
        return WIDEST


def print_rows(rows: Iterable[Row]) -> None:
    """Print results: styled, wrapped and paged on a terminal, plain anywhere else."""
    if sys.stdout.isatty():
        from asl_ref.cli import terminal

        terminal.show(rows)
    else:
        lines = (row.lead + "".join(text for text, _ in row.body) for row in rows)
        print_text("".join(harmless(line).rstrip() + "\n" for line in lines))


def print_text(text: str) -> None:
    """Print results as they are."""
    sys.stdout.write(text)
    sys.stdout.flush()


def print_json(value: object) -> None:
    """Print JSON, in ASCII, which every console and pipe can take."""
    print_text(json.dumps(value, indent=2) + "\n")


def note(message: str, style: str = "dim") -> None:
    """Tell the user something that is no result."""
    if sys.stderr.isatty():
        from asl_ref.cli import terminal

        terminal.tell(Row([(message, style)]))
    else:
        with suppress(BrokenPipeError):
            print(harmless(message), file=sys.stderr)


def warn(message: str) -> None:
    """Tell the user of something that may be wrong."""
    note(f"Warning: {message}", "warning")


def complain(message: str) -> None:
    """Tell the user why the command failed."""
    note(message, "error")
