"""`search`."""

import re
from typing import Any

import click

from asl_ref.cli import completion, console, search_views
from asl_ref.cli.common import finish, json_option, open_library


# "-1 DRM" is a query, so an unknown option is an error only if it starts with two hyphens.
@click.command(
    "search", context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]}
)
@click.argument(
    "words", metavar="QUERY...", nargs=-1, required=True, shell_complete=completion.query
)
@click.option("--exact", is_flag=True, help="Find the phrase alone.")
@click.option("--book", metavar="BOOK", shell_complete=completion.books, help="Search one book.")
@click.option(
    "--chapter", metavar="LETTER", shell_complete=completion.chapters, help="Search one chapter."
)
@click.option(
    "--kind",
    metavar="KIND",
    shell_complete=completion.kinds,
    help="Search one kind of entry, such as rule or example.",
)
@click.option("--limit", type=click.IntRange(0), metavar="N", help="Show N hits; 0 shows all.")
@click.option("--tree", is_flag=True, help="Show what each hit cites.")
@click.option(
    "--depth", type=click.IntRange(1), default=1, metavar="N", help="The depth of --tree."
)
@json_option
@click.pass_context
def search_command(
    ctx: click.Context, /, words: tuple[str, ...], tree: bool, depth: int, as_json: bool, **how: Any
) -> None:
    """Find rules by a question, by key words, or by their id.

    Ask in a whole sentence, or paste a paragraph. Among key words the phrase ranks first, and you
    may use "a phrase", OR, NOT and a trailing *. Abbreviations match what they stand for. The
    filters are chapter:, section:, kind:, book: and cites:.

    \b
    Examples:
      asl-ref search can a pinned MG keep its rate of fire
      asl-ref search CC counter --exact --tree
      asl-ref search smoke NOT vehicle chapter:A
      asl-ref search A11.19
    """
    if words == ("-h",):
        click.echo(ctx.get_help())
        return
    for word in words:
        if re.fullmatch(r"--[a-z][\w-]*(=.*)?", word):
            from difflib import get_close_matches

            options = [name for each in ctx.command.params for name in each.opts]
            raise click.NoSuchOption(word, possibilities=get_close_matches(word, options), ctx=ctx)
    with open_library() as library:
        result = library.search(" ".join(words), **how)
        ids = [hit.entry.id for hit in result.hits] if tree else []
        trees = {each: library.tree(each, depth=depth) for each in ids}
        rows = [] if as_json else list(search_views.result_rows(result, trees, library))
    if suggestion := search_views.suggestion(result):
        console.note(suggestion, "warning")
    if as_json:
        console.print_json(search_views.result_json(result, trees))
    elif result.hits:
        console.print_rows(rows)
    else:
        advice = "Try it without --exact." if how["exact"] else "Try fewer or other words."
        console.note(f"Nothing was found. {'' if result.suggestions else advice}".strip())
    finish(found=bool(result.hits))
