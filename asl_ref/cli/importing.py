"""The `import` command."""

import os
import sys
from dataclasses import asdict
from typing import Any, get_args

import click

from asl_ref.citations.ids import DEFAULT_BOOK
from asl_ref.cli import completion, console
from asl_ref.cli.common import json_option, open_library
from asl_ref.cli.file_names import expand_names
from asl_ref.cli.import_views import report_rows
from asl_ref.library.manifest import SourceKind

_MOST_WARNINGS = 20


@click.command("import")
@click.argument(
    "files", metavar="FILE...", nargs=-1, required=True, type=click.Path(readable=False)
)
@click.option(
    "--book",
    default=DEFAULT_BOOK,
    metavar="BOOK",
    shell_complete=completion.books,
    help="The book, if it is another game's.",
)
@click.option("--name", metavar="NAME", help="Name the source; several files become one.")
@click.option("--chapter", metavar="LETTER", help="The chapter of numbers that have no letter.")
@click.option(
    "--kind",
    type=click.Choice(get_args(SourceKind), case_sensitive=False),
    help="What the files hold. By default their content tells.",
)
@click.option("--override", is_flag=True, help="Show this excerpt even over a whole printing.")
@click.option(
    "--force",
    is_flag=True,
    help="Import it even if its titles are not the book's, or it drops what its source held.",
)
@click.option("--no-figures", is_flag=True, help="Leave out a PDF's diagrams and pictures.")
@click.option("--dry-run", is_flag=True, help="Report what would happen, and change nothing.")
@json_option
def import_command(files: tuple[str, ...], no_figures: bool, as_json: bool, **options: Any) -> None:
    """Import your own rulebook, a paste, Q&A, errata or an export.

    A FILE is a PDF, a Word, RTF or EPUB document, HTML, Markdown or plain text, or - for standard
    input. Its rules take the place of the summaries, and its rulings stand beside their rules. All
    stays on this computer.

    \b
    Examples:
      asl-ref import rulebook.pdf
      asl-ref import close-combat.txt --chapter A
      asl-ref import perry-sez.pdf --kind qa
      asl-ref import nevsky.html --book nevsky
    """
    if "-" in files and sys.stdin and sys.stdin.isatty():
        keys = "Ctrl+Z and Enter" if os.name == "nt" else "Ctrl+D"
        console.note(f"Paste the rules, then press {keys} on a new line.")
    with open_library(warn=False) as library:
        reports = library.import_files(expand_names(files), figures=not no_figures, **options)
    if as_json:
        console.print_json(list(map(asdict, reports)))
        return
    for number, report in enumerate(reports):
        gap = [console.BLANK] if number and not report.restored else []
        console.print_rows([*gap, *report_rows(report, dry_run=options["dry_run"])])
        for warning in report.warnings[:_MOST_WARNINGS]:
            console.warn(warning)
        unshown = len(report.warnings) - _MOST_WARNINGS
        if unshown > 0:
            console.note(f"There are {unshown:,} more warnings; --json lists them all.")
    if not reports:
        console.note("The export holds no sources and no notes. Nothing changed.")
