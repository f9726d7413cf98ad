"""`browse`. Textual is loaded only when it runs."""

import os
import sys

import click

from asl_ref.cli import completion
from asl_ref.cli.common import open_library
from asl_ref.errors import AslRefError


# "-1 DRM" is a query, as it is for `search`.
@click.command(
    "browse", context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]}
)
@click.argument("words", metavar="[QUERY]...", nargs=-1, shell_complete=completion.query)
def browse_command(words: tuple[str, ...]) -> None:
    """Search as you type, with the rule beside the hits.

    Tab picks a citation and Enter follows it. The keys are on the screen, and Ctrl+Q quits.

    \b
    Examples:
      asl-ref browse
      asl-ref browse CC counter
    """
    streams = (sys.stdin, sys.stdout, sys.stderr)
    if (
        not all(stream and stream.isatty() for stream in streams)
        or os.environ.get("TERM") == "dumb"
    ):
        raise AslRefError(
            "browse needs a terminal, with nothing piped or redirected. "
            "In a script, use asl-ref search or asl-ref show."
        )
    from asl_ref.cli.browsing.app import Browser
    from asl_ref.cli.browsing.session import Session

    with open_library() as library:
        # The first search may build the index, whose progress bar needs the plain terminal.
        browser = Browser(Session(library, " ".join(words)))
        browser.run()
    sys.exit(2 if browser.return_code else 0)
