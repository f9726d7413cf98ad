"""`sources` and `remove`."""

from collections.abc import Iterator

import click

from asl_ref.api.importing import SourceInfo
from asl_ref.cli import console
from asl_ref.cli.common import counted, finish, json_if_missing, json_option, open_library
from asl_ref.cli.console import Row


@click.command("sources")
@json_option
def sources_command(as_json: bool) -> None:
    """List what you have imported, oldest first.

    \b
    Example:
      asl-ref sources
    """
    with open_library() as library:
        sources = library.sources()
    if as_json:
        console.print_json(list(map(vars, sources)))
    elif sources:
        console.print_rows(row for source in sources for row in _source_rows(source))
    else:
        console.note("You have imported nothing yet. Try: asl-ref import my-paste.txt")
    finish(found=bool(sources))


def _source_rows(source: SourceInfo) -> Iterator[Row]:
    role = f"{'overriding ' if source.override else ''}{source.role} of {source.book}"
    size = f"{counted(source.entries, 'entry')}, {source.showing:,} showing"
    yield Row([(source.name, "imported"), (f"  {role}: {size}", "")])
    paths = ", ".join("standard input" if path == "-" else path for path in source.paths)
    yield Row([(f"imported {source.imported} from {paths}", "dim")], "  ")


@click.command("remove")
@click.argument("name")
@json_option
def remove_command(name: str, as_json: bool) -> None:
    """Remove a source, and bring back what it hid.

    The file that you imported is not touched.

    \b
    Example:
      asl-ref remove my-paste
    """
    with open_library(warn=False) as library, json_if_missing(as_json):
        library.remove(name)
    if as_json:
        console.print_json({"removed": name.lower()})
    else:
        console.print_rows([Row([(f"Removed {name.lower()}. What it hid shows again.", "")])])
