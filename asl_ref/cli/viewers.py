"""Open a page or a figure of the user's own book in the browser.

Few PDF viewers can be told a page, but every browser can. Windows and macOS drop the `#page=` of a
file's address when they hand it over, so there the browser is given a small page that forwards it.
"""

import html
import os
import sys
import webbrowser

from asl_ref.api.library import Library
from asl_ref.cli import console
from asl_ref.cli.common import counted
from asl_ref.errors import AslRefError
from asl_ref.library.folders import find_home
from asl_ref.library.linked import LinkedEntry
from asl_ref.library.pdf_pages import PdfPage


def open_page(page: PdfPage) -> None:
    """Open the page in a browser, or else say where it is."""
    if page.changed:
        console.warn(f"{page.path} has changed since you imported it, so the page may be wrong.")
    # A browser that the user chose is started with the address as it is.
    url = page.url if os.environ.get("BROWSER") or sys.platform == "linux" else _forwarding(page)
    if webbrowser.open(url):
        console.note(f"Opened page {page.page} of {page.path}.")
    else:
        console.warn(f"No browser could be started. Open this yourself: {page.url}")


def _forwarding(page: PdfPage) -> str:
    path, url = find_home().cache / "open-pdf.html", html.escape(page.url)
    text = (
        f'<!doctype html><meta http-equiv="refresh" content="0; url={url}"><a href="{url}">PDF</a>'
    )
    path.write_text(text, encoding="ascii")
    return path.as_uri()


def open_figure(library: Library, entry: LinkedEntry, number: int) -> str:
    """Open an entry's figure, counted from 1, and give a sentence that says what became of it."""
    if not entry.figures:
        raise AslRefError(f"{entry.id} has no figure. Figures come from a PDF that you import.")
    if number > len(entry.figures):
        raise AslRefError(f"{entry.id} has only {counted(len(entry.figures), 'figure')}.")
    path = library.figure_path(entry.figures[number - 1])
    if not path.is_file():
        raise AslRefError(f"The picture {path} is missing. Import its PDF again.")
    if webbrowser.open(path.absolute().as_uri()):
        return f"Opened figure {number} of {entry.id}."
    return f"No viewer could be started. Open this yourself: {path}"
