"""Open a figure of the user's own book."""

import webbrowser

from asl_ref.api.library import Library
from asl_ref.cli.common import counted
from asl_ref.errors import AslRefError
from asl_ref.library.linked import LinkedEntry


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
