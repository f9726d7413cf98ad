"""`mcp`."""

from importlib.util import find_spec

import click

from asl_ref.api.library import Library
from asl_ref.errors import AslRefError


@click.command("mcp")
@click.option("--public", is_flag=True, help="Offer only the bundled text, as a public bot must.")
def mcp_command(public: bool) -> None:
    """Let an assistant search, read and calculate, over the Model Context Protocol.

    The assistant's program starts this, and talks to it over standard input and output.

    \b
    Example:
      asl-ref mcp --public
    """
    if not find_spec("mcp"):
        raise AslRefError(
            'This needs an extra. In the project\'s folder, run: pip install ".[mcp]"'
        )
    from asl_ref.integrations.assistants import make_server

    with Library(bundled_only=public) as library:
        make_server(library).run()
