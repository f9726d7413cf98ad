"""`sources` and `remove`."""

from collections.abc import Iterator

import click

from asl_ref.cli import completion, console
from asl_ref.cli.common import counted, finish, json_if_missing, json_option, open_library
from asl_ref.cli.console import Row
from asl_ref.library.sources import SourceInfo

_KINDS = {"qa": "Q&A", "errata": "errata", "notes": "notes"}


@click.command("sources")
@click.option("--recover", is_flag=True, help="Make the list again, if it is lost or damaged.")
@json_option
def sources_command(recover: bool, as_json: bool) -> None:
    """List what you have imported, oldest first.

    \b
    Example:
      asl-ref sources
    """
    if recover:
        with open_library(warn=False) as library:
            for warning in library.recover_sources():
                console.warn(warning)
    with open_library() as library:
        sources = library.sources()
        for notice in library.data_left_behind():
            console.warn(notice)
    if as_json:
        console.print_json(list(map(vars, sources)))
    elif sources:
        console.print_rows(row for source in sources for row in _source_rows(source))
    else:
        console.note("You have imported nothing yet. Try: asl-ref import my-paste.txt")
    finish(found=bool(sources))


def _source_rows(source: SourceInfo) -> Iterator[Row]:
    role = _KINDS[source.kind] if source.role == "attached" else source.role
    role = f"{'overriding ' if source.override else ''}{role} of {source.book}"
    role += f" ({source.edition})" if source.edition else ""
    size = f"{counted(source.entries, 'entry')}, {source.showing:,} showing"
    size += f", {counted(source.figures, 'figure')}" if source.figures else ""
    yield Row([(source.name, "imported"), (f"  {role}: {size}", "")])
    paths = ", ".join("standard input" if path == "-" else path for path in source.paths)
    day = source.imported[:10]
    yield Row([(f"imported {day} from {paths}" if paths else f"typed since {day}", "dim")], "  ")


@click.command("remove")
@click.argument("name", shell_complete=completion.sources)
@click.option("--force", is_flag=True, help="Remove even the notes that you typed.")
@json_option
def remove_command(name: str, force: bool, as_json: bool) -> None:
    """Remove a source, and bring back what it hid.

    The file that you imported is not touched.

    \b
    Example:
      asl-ref remove my-paste
    """
    with open_library(warn=False) as library, json_if_missing(as_json):
        library.remove(name, force=force)
    if as_json:
        console.print_json({"removed": name.lower()})
    else:
        console.print_rows([Row([(f"Removed {name.lower()}. What it hid shows again.", "")])])
