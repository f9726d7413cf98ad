"""`show`, `tree`, `list` and `define`."""

import click

from asl_ref.cli import completion, console, entry_views, tree_views
from asl_ref.cli.common import finish, json_if_missing, json_option, open_library
from asl_ref.cli.console import Row
from asl_ref.library.entries import BUNDLED
from asl_ref.library.trees import Relation


@click.command("show")
@click.argument("words", metavar="ID", nargs=-1, required=True, shell_complete=completion.entry_id)
@click.option("--all", "everything", is_flag=True, help="Print every ruling in full.")
@click.option("--open", "open_pdf", is_flag=True, help="Open your imported PDF at its page too.")
@json_option
def show_command(words: tuple[str, ...], everything: bool, open_pdf: bool, as_json: bool) -> None:
    """Read a rule, a whole section or a range.

    \b
    Examples:
      asl-ref show A11.19
      asl-ref show A7.35-.353
      asl-ref show D7.22 EX
      asl-ref show A11.19 --open
    """
    with open_library() as library, json_if_missing(as_json):
        entries = library.read(" ".join(words))
        if open_pdf:
            from asl_ref.cli.opening import open_page

            open_page(library.pdf_page(entries[0].id))
        if as_json:
            records = [entry_views.entry_json(entry, library) for entry in entries]
            console.print_json(records[0] | ({"entries": records} if records[1:] else {}))
        elif entries[1:]:
            console.print_rows(
                entry_views.passage_rows(entries, library, console.width(), everything=everything)
            )
        else:
            console.print_rows(
                entry_views.entry_rows(entries[0], library, console.width(), everything=everything)
            )


@click.command("tree")
@click.argument("words", metavar="ID", nargs=-1, required=True, shell_complete=completion.entry_id)
@click.option(
    "--depth", type=click.IntRange(0), metavar="N", help="Go N levels deep; 2 by default."
)
@click.option("--cited-by", is_flag=True, help="Follow what cites it.")
@click.option("--sub-rules", is_flag=True, help="Follow its sub-rules.")
@click.option(
    "--format", "form", type=click.Choice(["text", "json", "dot", "mermaid"]), default="text"
)
@json_option
def tree_command(
    words: tuple[str, ...],
    depth: int | None,
    cited_by: bool,
    sub_rules: bool,
    form: str,
    as_json: bool,
) -> None:
    """Show the tree of what a rule cites.

    If it cites nothing, the tree shows its sub-rules, or else what cites it.

    \b
    Examples:
      asl-ref tree D7.21
      asl-ref tree A11.19 --cited-by --depth 1
      asl-ref tree A11 --sub-rules --format mermaid
    """
    if cited_by and sub_rules:
        raise click.UsageError("Give either --cited-by or --sub-rules.")
    relation: Relation | None = "cited_by" if cited_by else "sub_rules" if sub_rules else None
    form, typed = "json" if as_json else form, " ".join(words)
    with open_library() as library, json_if_missing(form == "json"):
        tree = library.tree(typed, relation=relation, depth=depth, fit=form == "text")
    if form == "text":
        root = tree.root
        head = [(root.id, "id"), (f"  {root.label}", "title")]
        head += [(f" {tree_views.RELATIONS[tree.relation]}:", "dim")] if root.children else []
        console.print_rows([Row(head), *tree_views.branch_rows(root)])
    elif form == "json":
        console.print_json(tree_views.tree_json(tree))
    else:
        console.print_text(tree_views.dot(tree) if form == "dot" else tree_views.mermaid(tree))
    for each in tree.notes:
        console.note(each)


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
        console.print_rows(
            Row(
                [
                    (f"{entry.id:<10} ", "cite"),
                    (entry.label, "title" if entry.kind in ("chapter", "section") else ""),
                    (
                        ""
                        if entry.origin == BUNDLED or entry.is_attached
                        else f" ({entry.origin})",
                        "imported",
                    ),
                ]
            )
            for entry in entries
        )
    finish(found=bool(entries))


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
        console.print_json([each._asdict() for each in definitions])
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
