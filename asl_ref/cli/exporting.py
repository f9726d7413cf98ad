"""`export`."""

import click

from asl_ref.cli import console
from asl_ref.cli.common import counted, finish, json_option, open_library
from asl_ref.cli.console import Row
from asl_ref.errors import listed
from asl_ref.library.folders import expand_home


@click.command("export")
@click.argument("out", type=click.Path(readable=False))
@click.option("--force", is_flag=True, help="Replace an earlier export, even if it holds more.")
@json_option
def export_command(out: str, force: bool, as_json: bool) -> None:
    """Save all of your sources, notes and figures in one file, which `import` restores.

    The file holds the text that you imported, so keep it to yourself.

    \b
    Example:
      asl-ref export my-rules.zip
    """
    with open_library(warn=False) as library:
        report = library.export(expand_home(out), force=force)
    if as_json:
        console.print_json(vars(report))
    else:
        names = f": {listed(report.sources)}" if report.sources else ""
        saved = f"Saved {counted(len(report.sources), 'source')} in {out}{names}."
        undo = f"To restore them, run: asl-ref import {out}"
        console.print_rows([Row([(saved, "")]), Row([(undo, "dim")])])
        for warning in report.warnings:
            console.warn(warning)
    finish(found=not report.warnings)
