"""`import`."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from asl_ref.api.importing import ImportReport
from asl_ref.cli import console
from asl_ref.cli.common import counted, json_option, open_library
from asl_ref.cli.console import Row
from asl_ref.library.entries import BUNDLED

_MOST_WARNINGS, _MOST_IDS = 20, 40


@click.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--book", default="asl", metavar="BOOK", help="The book, if it is another game's.")
@click.option("--name", metavar="NAME", help="Name the source; several files become one.")
@click.option("--chapter", metavar="LETTER", help="The chapter of numbers that have no letter.")
@click.option("--override", is_flag=True, help="Show this excerpt even over a whole printing.")
@click.option("--dry-run", is_flag=True, help="Report what would happen, and change nothing.")
@json_option
def import_command(files: tuple[str, ...], as_json: bool, **how: Any) -> None:
    """Import rules that you pasted from your own rulebook.

    Their text takes the place of the summaries, and stays on this computer. A FILE of - is
    standard input.

    \b
    Examples:
      asl-ref import my-paste.txt
      asl-ref import close-combat.txt --chapter A
    """
    if "-" in files and sys.stdin and sys.stdin.isatty():
        keys = "Ctrl+Z and Enter" if os.name == "nt" else "Ctrl+D"
        console.note(f"Paste the rules, then press {keys} on a new line.")
    with open_library(warn=False) as library:
        reports = library.import_files([path for each in files for path in _expanded(each)], **how)
    if as_json:
        console.print_json(list(map(vars, reports)))
        return
    for report in reports:
        console.print_rows(_report_rows(report, dry_run=how["dry_run"]))
        for warning in report.warnings[:_MOST_WARNINGS]:
            console.warn(warning)
        if more := report.warnings[_MOST_WARNINGS:]:
            console.note(f"There are {len(more):,} more warnings; --json lists them all.")


def _expanded(name: str) -> list[str]:
    """Windows' shells leave `*.txt` to the program."""
    path = Path(name)
    if os.name != "nt" or "*" not in path.name:
        return [name]
    return sorted(map(str, path.parent.glob(path.name))) or [name]


def _report_rows(report: ImportReport, *, dry_run: bool) -> Iterator[Row]:
    entries, name = counted(len(report.ids), "entry"), (report.source, "imported")
    if report.status == "unchanged":
        yield Row([name, (f" already holds these {entries}. Nothing changed.", "")])
        return
    verb = "Would import" if dry_run else "Imported"
    again = ", in place of the earlier source of that name" if report.status == "updated" else ""
    yield Row([(f"{verb} {entries} as ", ""), name, (f"{again}.", "")])
    more = [f"and {len(report.ids) - _MOST_IDS:,} more"] if report.ids[_MOST_IDS:] else []
    yield Row([(", ".join([*report.ids[:_MOST_IDS], *more]), "cite")], "  ")
    if report.skipped_lines:
        yield Row([(f"Skipped {counted(report.skipped_lines, 'line')} above the first rule.", "")])
    replaced = [
        f"{counted(number, 'rule')} of {'the bundled summaries' if origin == BUNDLED else origin}"
        for origin, number in report.hides.items()
    ]
    yield Row([(f"It replaces the text of {' and '.join(replaced) or '0 rules'}.", "")])
    for origin, number in report.hidden_by.items():
        advice = "import it with --override to show them"
        yield Row([(f"{origin} outranks {number:,} of its entries: {advice}.", "warning")])
    if not dry_run:
        yield Row([(f"To undo it, run: asl-ref remove {report.source}", "dim")])
