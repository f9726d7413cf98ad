"""Draw rows on a terminal, with rich. Nothing loads this module for a pipe."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import click
from rich.console import Console
from rich.style import Style
from rich.text import Text

from asl_ref.citations.ids import full_id, numbered_id, split_book
from asl_ref.cli.rows import WIDEST, Row, harmless
from asl_ref.library.addresses import address
from asl_ref.library.folders import find_home
from asl_ref.linking.base_url import built_site

STYLES = {
    "": "",
    "id": "bold cyan",
    "cite": "cyan",
    "title": "bold",
    "header": "underline",
    "dim": "dim",
    "match": "bold yellow",
    "summary": "italic magenta",
    "imported": "green",
    "warning": "yellow",
    "error": "red",
}


def _console(*, stderr: bool = False) -> Console:
    # With NO_COLOR rich would still send bold and dim.
    return Console(stderr=stderr, color_system=None if os.environ.get("NO_COLOR") else "auto")


def _lines(rows: Iterable[Row], console: Console) -> list[Text]:
    width = min(console.width, WIDEST)
    site = built_site(find_home())
    lines: list[Text] = []
    for body, lead, hang in rows:
        text = Text()
        for part, style in body:
            start = len(text)
            text.append(harmless(part), STYLES[style])
            if site and style in ("id", "cite") and (url := _url(part, site)):
                text.stylize(Style(link=url), start, start + len(part.rstrip()))
        hang = lead if hang is None else hang
        lines += wrapped(text, lead, hang, width, console)
    return lines


def _url(citation: str, site: Path) -> str | None:
    """Where an id or a citation is on the site that was last built."""
    book, local = split_book(getattr(citation, "target", citation).strip())
    first = numbered_id(local.partition("-")[0])
    path = address(full_id(book, first)) if first else ""
    return f"{site.as_uri()}/{path}" if (site / path.partition("#")[0]).is_file() else None


def wrapped(text: Text, lead: str, hang: str, width: int, console: Console) -> Iterator[Text]:
    """The lines of a row. What stands left of a hanging indent takes none of their room."""
    outdented, rest = text.divide([min(len(text), max(0, len(hang) - len(lead)))])
    room = max(10, width - max(len(lead), len(hang)))
    for further, line in enumerate(rest.wrap(console, room, overflow="fold")):
        line.rstrip()
        start = Text.assemble((hang if further else lead, "dim"), "" if further else outdented)
        yield start.append_text(line)


def show(rows: Iterable[Row]) -> None:
    """Print rows to stdout, through a pager if they do not fit the window."""
    console = _console()
    lines = _lines(rows, console)
    text = Text("\n").join(lines)
    pager = os.environ.get("PAGER", "less" if shutil.which("less") else None)
    # Windows' own `more` garbles both colours and UTF-8, so there the window just scrolls.
    if len(lines) < console.height or not pager or not sys.stdin or not sys.stdin.isatty():
        console.print(text, soft_wrap=True)
        return
    with console.capture() as capture:
        console.print(text, soft_wrap=True, end="")
    # Keep the colours, and leave the text on the screen afterward.
    os.environ.setdefault("LESS", "-RX")
    # Left to itself, click takes `more` on Windows even where there is `less`.
    os.environ["PAGER"] = pager
    click.echo_via_pager(capture.get())


def tell(row: Row) -> None:
    """Print a row to stderr."""
    console = _console(stderr=True)
    console.print(
        Text.assemble(*((harmless(part), STYLES[style]) for part, style in row.body)),
        soft_wrap=True,
    )


class ProgressBar:
    """A bar on stderr that leaves no trace."""

    def __init__(self) -> None:
        from rich.progress import BarColumn, Progress, TaskProgressColumn

        columns = "{task.description}", BarColumn(), TaskProgressColumn()
        self._bar = Progress(*columns, console=_console(stderr=True), transient=True)
        self._task = self._bar.add_task("")
        self._bar.start()

    def update(self, task: str, done: int, total: int) -> None:
        """Show how far a task is."""
        self._bar.update(self._task, description=task, completed=done, total=total)

    def close(self) -> None:
        """Take the bar away."""
        self._bar.stop()
