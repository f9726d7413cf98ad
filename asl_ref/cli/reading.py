"""`show`, `tree`, `list` and `define`."""

from typing import get_args

import click

from asl_ref.api.library import Library
from asl_ref.cli import completion, console, entry_views, graph_views, tree_views
from asl_ref.cli.common import finish, json_if_missing, json_option, open_library
from asl_ref.cli.console import Row
from asl_ref.cli.entry_json import entry_json
from asl_ref.errors import either
from asl_ref.library.addresses import address
from asl_ref.library.entries import BUNDLED
from asl_ref.library.folders import find_home
from asl_ref.library.linked import LinkedEntry
from asl_ref.library.trees import Relation

_FORMATS = ("text", "json", "dot", "mermaid", "svg")


@click.command("show")
@click.argument("words", metavar="ID", nargs=-1, required=True, shell_complete=completion.entry_id)
@click.option("--all", "everything", is_flag=True, help="Fold nothing, and print every ruling.")
@click.option("--open", "open_pdf", is_flag=True, help="Open your imported PDF at its page too.")
@click.option("--figure", type=click.IntRange(1), metavar="N", help="Open its figure N too.")
@json_option
def show_command(
    words: tuple[str, ...], everything: bool, open_pdf: bool, figure: int | None, as_json: bool
) -> None:
    """Read a rule, a whole section or a range.

    \b
    Examples:
      asl-ref show A11.19
      asl-ref show A7.35-.353
      asl-ref show D7.22 EX
      asl-ref show A11.19 --open
    """
    detail = entry_views.Detail(everything=everything, points=everything)
    with open_library() as library, json_if_missing(as_json):
        entries = library.read(" ".join(words))
        if open_pdf:
            from asl_ref.cli.viewers import open_page

            open_page(library.pdf_page(entries[0].id))
        if figure:
            from asl_ref.cli.viewers import open_figure

            console.note(open_figure(library, entries[0], figure))
        if as_json:
            records = [entry_json(entry, library) for entry in entries]
            console.print_json(records[0] | ({"entries": records} if len(records) > 1 else {}))
        elif len(entries) > 1:
            console.print_rows(entry_views.passage_rows(entries, library, console.width(), detail))
        else:
            console.print_rows(entry_views.entry_rows(entries[0], library, console.width(), detail))


@click.command("tree")
@click.argument("words", metavar="ID", nargs=-1, required=True, shell_complete=completion.entry_id)
@click.option(
    "--depth", type=click.IntRange(0), metavar="N", help="Go N levels deep; 2 by default."
)
@click.option("--cited-by", is_flag=True, help="Follow what cites it.")
@click.option("--sub-rules", is_flag=True, help="Follow its sub-rules.")
@click.option("--changed-by", is_flag=True, help="Follow what makes an exception to it.")
@click.option("--used-in", is_flag=True, help="List the rules that use the terms it defines.")
@click.option("--format", "form", type=click.Choice(_FORMATS), default="text")
@json_option
def tree_command(
    words: tuple[str, ...], depth: int | None, form: str, as_json: bool, **flags: bool
) -> None:
    """Show the tree of what a rule cites, and why.

    If it cites nothing, the tree shows its sub-rules, or else what cites it. The format svg is a
    map of one level, with both what the rule leans on and what changes it.

    \b
    Examples:
      asl-ref tree D7.21
      asl-ref tree A7.9 --changed-by --depth 1
      asl-ref tree A4.51 --used-in
      asl-ref tree A11 --sub-rules --format mermaid
      asl-ref tree A7.9 --format svg
    """
    asked: list[Relation] = [relation for relation in get_args(Relation) if flags.get(relation)]
    if len(asked) > 1:
        names = [f"--{relation.replace('_', '-')}" for relation in asked]
        raise click.UsageError(f"Give either {either(names)}.")
    form = "json" if as_json else form
    typed = " ".join(words)
    with open_library() as library, json_if_missing(form == "json"):
        if form == "svg":
            console.print_text(_map(library, typed))
            if asked or depth not in (None, 1):
                console.note("A map always has one level of citations, and one of changes.")
            return
        tree = library.tree(
            typed, relation=next(iter(asked), None), depth=depth, fit=form == "text"
        )
    if form == "text":
        console.print_rows(tree_views.tree_rows(tree))
    elif form == "json":
        console.print_json(tree_views.tree_json(tree))
    else:
        console.print_text(graph_views.dot(tree) if form == "dot" else graph_views.mermaid(tree))
    for note in tree.notes:
        console.note(note)


def _map(library: Library, typed: str) -> str:
    """A rule's map, whose links lead to the user's site if there is one."""
    from asl_ref.cli import map_views
    from asl_ref.linking.base_url import find_base

    root = library.tree(typed, relation="cites", depth=1).root
    changes = library.tree(typed, relation="changed_by", depth=1).root.children
    base = find_base(None, find_home()) or ""
    parent = library.get(typed).parent
    boxes = map_views.lay_out(root, root.children, changes)
    return map_views.svg(boxes, lambda to: base + address(to, parent if to == root.id else None))


@click.command("list")
@click.option("--book", metavar="BOOK", shell_complete=completion.books, help="List one book.")
@click.option(
    "--source",
    metavar="NAME",
    shell_complete=completion.sources,
    help="List what one of your sources holds.",
)
@json_option
def list_command(book: str | None, source: str | None, as_json: bool) -> None:
    """List the entries, in the book's order.

    \b
    Example:
      asl-ref list --source my-paste
    """
    with open_library() as library, json_if_missing(as_json, []):
        entries = library.entries(book=book, source=source)
    if as_json:
        names = ("id", "kind", "title", "label", "origin")
        console.print_json([{name: getattr(entry, name) for name in names} for entry in entries])
    else:
        console.print_rows(map(_listed_entry, entries))
    finish(found=bool(entries))


def _listed_entry(entry: LinkedEntry) -> Row:
    style = "title" if entry.kind in ("chapter", "section") else ""
    origin = "" if entry.origin == BUNDLED or entry.is_attached else f" ({entry.origin})"
    return Row([(f"{entry.id:<10} ", "cite"), (entry.distinct_label, style), (origin, "imported")])


@click.command("define")
@click.argument("words", metavar="TERM", nargs=-1, required=True)
@json_option
def define_command(words: tuple[str, ...], as_json: bool) -> None:
    """Say what an abbreviation or a slang word stands for.

    \b
    Examples:
      asl-ref define FFMO
      asl-ref define close combat
    """
    with open_library() as library, json_if_missing(as_json, []):
        definitions = library.define(" ".join(words))
    if as_json:
        console.print_json([definition._asdict() for definition in definitions])
        return
    console.print_rows(
        Row(
            [
                (term, "title"),
                ("  slang for " if slang else "  ", "dim"),
                (expansion, ""),
                (f"  {rule}" if rule else "", "cite"),
            ]
        )
        for term, expansion, rule, slang in definitions
    )
