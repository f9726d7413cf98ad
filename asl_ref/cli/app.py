"""The `asl-ref` command: it finds the subcommand, and turns errors into messages."""

import gc
import os
import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

import click

from asl_ref import __version__
from asl_ref.cli import console
from asl_ref.errors import AslRefError

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

# A command's module is loaded only when it runs.
_COMMANDS = {
    "app": "local_app",
    "search": "search",
    "show": "reading",
    "tree": "reading",
    "list": "reading",
    "define": "reading",
    "browse": "browsing",
    "calc": "calculating",
    "run": "calculating",
    "import": "importing",
    "sources": "sources",
    "remove": "sources",
    "note": "notes",
    "export": "exporting",
    "site": "publishing",
    "serve": "publishing",
    "pack": "publishing",
    "link": "linking",
    "cite": "linking",
    "lint": "linking",
    "mcp": "assistants",
    "completion": "completion",
    "check": "checking",
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module = import_module(f"asl_ref.cli.{_COMMANDS[cmd_name]}")
        command: click.Command = getattr(module, f"{cmd_name}_command")
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args and args[0] not in (*_COMMANDS, "--help", "-h", "--version"):
            args = _intended_arguments(args, ctx)
        return super().parse_args(ctx, args)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list["CompletionItem"]:
        from asl_ref.cli import completion

        ids = completion.query(ctx, click.Argument(["words"]), incomplete)
        return ids or super().shell_complete(ctx, incomplete)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except AslRefError as error:
            console.complain(str(error))
            ctx.exit(error.exit_status)


def _intended_arguments(args: list[str], ctx: click.Context) -> list[str]:
    """The command line for words that do not start with a command, most often a search."""
    first, rest = args[0].lower(), args[1:]
    if first == "help" and (not rest or (len(rest) == 1 and rest[0].lower() in _COMMANDS)):
        return [*map(str.lower, rest), "--help"]
    if first == "--json" and rest and rest[0] in _COMMANDS:
        return [rest[0], first, *rest[1:]]
    # Only commands that read: "Remove concealment" is a question, and must change nothing.
    if first in ("search", "show", "tree", "define", "calc") and rest:
        return [first, *rest]
    if rest and not ctx.resilient_parsing:
        from difflib import get_close_matches

        for meant in get_close_matches(first, _COMMANDS, n=1, cutoff=0.75):
            console.note(f"Searching for these words. Or did you mean: asl-ref {meant} …?")
    return ["search", *args]


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["--help", "-h"]})
@click.version_option(__version__, prog_name="asl-ref")
def app() -> None:
    """Search, read and link the rules of Advanced Squad Leader.

    Words that are no command are a search. This is unofficial: until you import your own rulebook,
    each rule's text is a model-written summary.

    \b
    Examples:
      asl-ref "CC counter"
      asl-ref show A11.19
      asl-ref import my-paste.txt
    """


def main() -> None:
    """Run the command line."""
    # Nearly all that a command makes lives until its end, so collecting often only costs time.
    gc.set_threshold(100_000)
    console.prepare_streams()
    try:
        # On Windows click would expand `conceal*` to the names of files.
        # A command that has the process to itself may take short cuts in what it imports.
        app(prog_name="asl-ref", windows_expand_args=False, obj={"own_process": True})
    except OSError as error:
        # Windows reports a closed pipe as an invalid argument, which click does not expect.
        if not console.is_closed_pipe(error):
            console.complain(f"{error.filename or 'Cannot write'}: {error.strerror or error}.")
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(2)
    finally:
        gc.freeze()
