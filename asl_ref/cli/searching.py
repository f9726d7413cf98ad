"""`search`."""

import re
from typing import Any

import click

from asl_ref.api.quick_answers import quick_answer
from asl_ref.cli import completion, console, search_views
from asl_ref.cli.common import finish, json_option, open_library
from asl_ref.cli.quick_answer_views import quick_answer_rows, remembered_options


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
    filters are chapter:, section:, kind:, book: and cites:. Shorthand such as 8+2 is worked out.

    \b
    Examples:
      asl-ref search can a pinned MG keep its rate of fire
      asl-ref search CC counter --exact --tree
      asl-ref search smoke NOT vehicle chapter:A
      asl-ref search A11.19
      asl-ref search 4-6-7 8-1 vs 4-4-7 cc
    """
    if words == ("-h",):
        click.echo(ctx.get_help())
        return
    _refuse_unknown_options(ctx, words)
    with open_library() as library:
        query = " ".join(words)
        result = library.search(query, **how)
        quick = None if how["exact"] else quick_answer(library, query, remembered_options())
        ids = [hit.entry.id for hit in result.hits] if tree else []
        trees = {each: library.tree(each, depth=depth) for each in ids}
        rows = [] if as_json else list(search_views.result_rows(result, trees, library))
    if not (quick and quick.reading) and (suggestion := search_views.suggestion(result)):
        console.note(suggestion, "warning")
    if as_json:
        worked = {"calculation": quick and quick.to_json(), "calculator": quick and quick.table}
        console.print_json(search_views.result_json(result, trees) | worked)
    elif quick:
        hits = [console.BLANK, *rows] if result.hits else []
        console.print_rows([*quick_answer_rows(quick, console.width()), *hits])
    elif result.hits:
        console.print_rows(rows)
    else:
        advice = "Try it without --exact." if how["exact"] else "Try fewer or other words."
        console.note(f"Nothing was found. {'' if result.suggestions else advice}".strip())
    finish(found=bool(result.hits or (quick and quick.calculation)))


def _refuse_unknown_options(ctx: click.Context, words: tuple[str, ...]) -> None:
    for word in words:
        if re.fullmatch(r"--[a-z][\w-]*(=.*)?", word):
            from difflib import get_close_matches

            options = [name for each in ctx.command.params for name in each.opts]
            raise click.NoSuchOption(word, possibilities=get_close_matches(word, options), ctx=ctx)
