"""`check`."""

import click

from asl_ref.api.checking import check
from asl_ref.cli import console
from asl_ref.cli.common import counted, finish, json_option


@click.command("check")
@click.argument("corpus", required=False)
@json_option
def check_command(corpus: str | None, as_json: bool) -> None:
    """Check the bundled corpus, or the one in the folder CORPUS.

    It reports duplicate ids, malformed entries, citations that lead nowhere and snippets that fail,
    with file and line.

    \b
    Example:
      asl-ref check
    """
    problems = check(corpus)
    if as_json:
        console.print_json(list(map(vars, problems)))
    else:
        console.print_text("".join(console.harmless(f"{problem}\n") for problem in problems))
        console.note(f"Found {counted(len(problems), 'problem')}.")
    finish(found=not problems)
