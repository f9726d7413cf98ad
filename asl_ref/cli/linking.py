"""`link`."""

from typing import Any

import click

from asl_ref.api.inputs import STANDARD_INPUT, read_input
from asl_ref.cli import console
from asl_ref.cli.common import finish, json_option, open_library


@click.command("link")
@click.argument("file", default=STANDARD_INPUT)
@click.option("--format", "form", type=click.Choice(["json"]), help="What to print.")
@click.option("--book", default="asl", metavar="BOOK", help="The book that the text cites.")
@click.option("--chapter", metavar="LETTER", help="The chapter that the text stands in.")
@click.option("--base-url", default="", metavar="URL", help="Put this before each address.")
@json_option
def link_command(file: str, form: str | None, as_json: bool, **how: Any) -> None:
    """Find the citations in a file, or in standard input.

    \b
    Example:
      asl-ref link article.txt --format json
    """
    if not form and not as_json:
        raise click.UsageError("Give --format json.")
    text = read_input(file).text()
    with open_library() as library:
        citations = library.citations(text, **how)
    console.print_json(list(map(vars, citations)))
    finish(found=bool(citations))
