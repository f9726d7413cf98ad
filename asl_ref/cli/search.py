"""The command `search`."""

import re
from typing import Any

import click

from asl_ref.api.quick_answers import quick_answer
from asl_ref.cli import completion, console, search_json, search_views
from asl_ref.cli.common import finish, json_option, open_library
from asl_ref.cli.quick_answer_views import quick_answer_rows, remembered_options
from asl_ref.cli.rows import BLANK, Row
from asl_ref.search.results import SearchResult
from asl_ref.search.whoosh_startup import import_whoosh_without_network_modules
from asl_ref.tables.shorthand.quick_answer import QuickAnswer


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
    ctx: click.Context,
    /,
    words: tuple[str, ...],
    tree: bool,
    depth: int,
    as_json: bool,
    **search_options: Any,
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
    if ctx.obj and ctx.obj.get("own_process"):
        import_whoosh_without_network_modules()
    query = " ".join(words)
    exact = search_options["exact"]
    with open_library() as library:
        result = library.search(query, **search_options)
        quick = None if exact else quick_answer(library, query, remembered_options())
        trees = {}
        if tree:
            trees = {hit.entry.id: library.tree(hit.entry.id, depth=depth) for hit in result.hits}
        rows = [] if as_json else list(search_views.result_rows(result, trees, library))
    suggestion = search_views.suggestion(result)
    # Shorthand that a calculator understood is no misspelled query.
    if suggestion and not (quick and quick.reading):
        console.note(suggestion, "warning")
    if as_json:
        console.print_json(search_json.result_json(result, trees, quick))
    else:
        _print_result(result, rows, quick, exact=exact)
    finish(found=bool(result.hits or (quick and quick.calculation)))


def _print_result(
    result: SearchResult, rows: list[Row], quick: QuickAnswer | None, *, exact: bool
) -> None:
    """Print a calculator's answer, if there is one, and then the rows of the hits."""
    if quick:
        hit_rows = [BLANK, *rows] if result.hits else []
        console.print_rows([*quick_answer_rows(quick, console.width()), *hit_rows])
    elif result.hits:
        console.print_rows(rows)
    elif result.suggestions:
        console.note("Nothing was found.")
    elif exact:
        console.note("Nothing was found. Try it without --exact.")
    else:
        console.note("Nothing was found. Try fewer or other words.")


def _refuse_unknown_options(ctx: click.Context, words: tuple[str, ...]) -> None:
    for word in words:
        if re.fullmatch(r"--[a-z][\w-]*(=.*)?", word):
            from difflib import get_close_matches

            options: list[str] = []
            for parameter in ctx.command.params:
                options += parameter.opts
            raise click.NoSuchOption(word, possibilities=get_close_matches(word, options), ctx=ctx)
