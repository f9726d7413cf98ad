"""`search`."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import click

from asl_ref.cli import console, entry_views, tree_views
from asl_ref.cli.common import counted, finish, json_option, open_library
from asl_ref.cli.console import BLANK, Row
from asl_ref.errors import either
from asl_ref.library.entries import BUNDLED
from asl_ref.library.trees import Tree
from asl_ref.search.results import Hit, SearchResult

# Said once, above the first hit that holds less of the query than those before it.
_TIERS = {"cites": "Cited by", "all": "With all of the words", "some": "With some of the words"}
_MOST_BRANCHES = 15


# "-1 DRM" is a query, so an unknown option is an error only if it starts with two hyphens.
@click.command(
    "search", context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]}
)
@click.argument("words", metavar="QUERY...", nargs=-1, required=True)
@click.option("--exact", is_flag=True, help="Find the phrase alone.")
@click.option("--book", metavar="BOOK", help="Search one book.")
@click.option("--chapter", metavar="LETTER", help="Search one chapter.")
@click.option("--kind", metavar="KIND", help="Search one kind of entry, such as rule or example.")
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
    """Find rules by their words or their id.

    The phrase ranks first, then all of its words, then some. Abbreviations match what they stand
    for. A query may hold "a phrase", OR, NOT, a trailing *, and the filters chapter:, kind:, book:
    and cites:.

    \b
    Examples:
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
    if result.suggestions:
        shown = " These are its hits." if result.corrected and result.hits else ""
        console.note(f"Did you mean: {either(result.suggestions)}?{shown}", "warning")
    if as_json:
        console.print_json(_as_json(result, trees))
    elif result.hits:
        console.print_rows(_rows(result, trees))
    else:
        advice = "Try it without --exact." if how["exact"] else "Try fewer or other words."
        console.note(f"Nothing was found. {'' if result.suggestions else advice}".strip())
    finish(found=bool(result.hits))


def _as_json(result: SearchResult, trees: Mapping[str, Tree]) -> dict[str, Any]:
    def hit_json(hit: Hit) -> dict[str, Any]:
        names = ("id", "rule", "book", "kind", "title", "label", "breadcrumb", "page")
        fields = {name: getattr(hit.entry, name) for name in names}
        fields |= {name: value for name, value in vars(hit).items() if name != "entry"}
        return fields | ({"tree": tree_views.tree_json(trees[hit.entry.id])} if trees else {})

    return {**vars(result), "hits": list(map(hit_json, result.hits))}


def _rows(result: SearchResult, trees: Mapping[str, Tree]) -> Iterator[Row]:
    match = "phrase"
    for number, hit in enumerate(result.hits):
        if hit.match != match and hit.match in _TIERS and (number or hit.match != "all"):
            yield from [Row([(f"── {_TIERS[hit.match]} ──", "dim")]), BLANK]
        match, entry = hit.match, hit.entry
        yield Row(entry_views.heading(entry))
        place = [(" › ".join(entry.breadcrumb) + " · ", "dim")] if entry.breadcrumb else []
        yield Row(place + entry_views.layer(entry, hit.origin), "  ")
        if hit.snippet:
            yield Row(entry_views.marked(hit.snippet, hit.highlights, "match"), "  ")
        if (tree := trees.get(entry.id)) and tree.root.children:
            if tree.relation != "cites":
                yield Row(
                    [(f"It cites nothing, and {tree_views.RELATIONS[tree.relation]}:", "dim")], "  "
                )
            yield from tree_views.branch_rows(tree.root, "  ", _MOST_BRANCHES)
        yield BLANK
    count = counted(result.total, "hit") + "."
    if len(result.hits) < result.total:
        count = f"{len(result.hits)} of {counted(result.total, 'hit')}; --limit 0 shows all."
    summaries = any(hit.origin == BUNDLED and hit.snippet for hit in result.hits)
    yield Row([(f"{count} {entry_views.SUMMARY_NOTICE if summaries else ''}", "dim")])
