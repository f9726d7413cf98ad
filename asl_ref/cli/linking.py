"""`link`, `cite` and `lint`."""

import sys
from typing import Any

import click

from asl_ref.api import link_files
from asl_ref.api.inputs import STANDARD_INPUT
from asl_ref.api.library import Library
from asl_ref.api.link_files import Manuscript
from asl_ref.api.links import Format
from asl_ref.cli import completion, console
from asl_ref.cli.common import counted, finish, json_if_missing, json_option, open_library
from asl_ref.errors import AslRefError
from asl_ref.linking.base_url import HOW_TO_HOST, VARIABLE
from asl_ref.linking.linting import Finding
from asl_ref.linking.markup import FORMATS, LINK_FORMATS

_markup_option = click.option(
    "--from",
    "markup",
    type=click.Choice(FORMATS, case_sensitive=False),
    help="The format of the input, if its extension does not tell.",
)
_book_option = click.option(
    "--book",
    default="asl",
    metavar="BOOK",
    shell_complete=completion.books,
    help="The book that the text cites.",
)
_chapter_option = click.option(
    "--chapter",
    metavar="LETTER",
    shell_complete=completion.chapters,
    help="The chapter that the text stands in, so that bare numbers count.",
)
_base_option = click.option(
    "--base-url",
    metavar="URL",
    help=f"The site to link to. Default: {VARIABLE}, or base_url in asl-ref.toml.",
)
_local_option = click.option("--local", is_flag=True, help="Link to the site on your own disk.")


def _base(library: Library, base_url: str | None, local: bool) -> str | None:
    if local and base_url:
        raise click.UsageError("Give --base-url or --local, not both.")
    return link_files.local_address(library) if local else base_url


def _located(name: str, finding: Finding) -> str:
    return f"{name}:{finding.line}:{finding.column}: {finding.message}"


def _print_lines(text: str) -> None:
    console.print_text("".join(console.harmless(line) + "\n" for line in text.splitlines()))


@click.command("link")
@click.argument("files", metavar="[FILE]...", nargs=-1, shell_complete=completion.files)
@click.option(
    "--format",
    "form",
    type=click.Choice([*LINK_FORMATS, "json"], case_sensitive=False),
    help="The format of the links. Default: that of the input, or Markdown.",
)
@_markup_option
@_book_option
@_chapter_option
@_base_option
@_local_option
@click.option("--in-place", is_flag=True, help="Change the files instead of printing.")
@json_option
def link_command(
    files: tuple[str, ...], form: str | None, local: bool, in_place: bool, as_json: bool, **how: Any
) -> None:
    """Turn the citations in a file, or in standard input, into links.

    Nothing else changes. Write [[B7]] or [[B7|runways]] to force a link, and !A11.19 to have none.

    \b
    Examples:
      asl-ref link article.md --base-url https://example.org/asl/ --in-place
      asl-ref link post.txt --format bbcode --base-url https://example.org/asl/
      asl-ref link post.txt --format json
    """
    as_json, files = as_json or form == "json", files or (STANDARD_INPUT,)
    if in_place and (as_json or STANDARD_INPUT in files):
        raise click.UsageError("--in-place needs a FILE, and a format other than JSON.")
    if len(files) > 1 and not in_place:
        raise click.UsageError("Give one FILE, or several with --in-place.")
    manuscripts = list(map(link_files.read_manuscript, files))
    with open_library() as library:
        how["base_url"] = _base(library, how["base_url"], local)
        if as_json:
            _print_citations(library, manuscripts[0], **how)
        results = [
            link_files.link_manuscript(library, manuscript, form=form, **how)
            for manuscript in manuscripts
        ]
    for manuscript, linked in zip(manuscripts, results, strict=True):
        for mistake in linked.mistakes:
            console.warn(_located(manuscript.name, mistake))
        if in_place:
            link_files.save_manuscript(manuscript, linked.text)
            console.note(f"{manuscript.name}: {counted(linked.links, 'new link')}.")
        elif sys.stdout.isatty():
            _print_lines(linked.text.expandtabs())
        else:
            sys.stdout.buffer.write(manuscript.encoded(linked.text))
            sys.stdout.buffer.flush()


def _print_citations(
    library: Library,
    manuscript: Manuscript,
    markup: Format | None,
    base_url: str | None,
    **how: Any,
) -> None:
    base = link_files.site_address(library, base_url, manuscript) or ""
    found = library.citations(
        manuscript.text, markup=markup or manuscript.markup or "text", base_url=base, **how
    )
    console.print_json(list(map(vars, found)))
    finish(found=bool(found))


@click.command("cite")
@click.argument(
    "ids", metavar="ID...", nargs=-1, required=True, shell_complete=completion.entry_ids
)
@click.option(
    "--format",
    "form",
    type=click.Choice(FORMATS, case_sensitive=False),
    default="text",
    help="Default: text.",
)
@click.option("--quote", is_flag=True, help="Add the text. A summary is marked as one.")
@_base_option
@_local_option
@json_option
def cite_command(
    ids: tuple[str, ...],
    form: Format,
    quote: bool,
    base_url: str | None,
    local: bool,
    as_json: bool,
) -> None:
    """Print citations or quotations of rules, ready to paste.

    \b
    Examples:
      asl-ref cite A11.19 A7.35-.353
      asl-ref cite A11.19 --quote --format bbcode --base-url https://example.org/asl/
    """
    with open_library() as library, json_if_missing(as_json, []):
        base = link_files.site_address(library, _base(library, base_url, local))
        cited = [library.cite(each, form, quote=quote, base_url=base) for each in ids]
        firsts = [library.read(each)[0].id for each in ids]
    if as_json:
        console.print_json([{"id": a, "citation": b} for a, b in zip(firsts, cited, strict=True)])
    else:
        _print_lines(("\n\n" if quote else "\n").join(cited))
    if not base and form != "text":
        console.note(f"This has no link. {HOW_TO_HOST}")


@click.command("lint")
@click.argument(
    "files", metavar="FILE...", nargs=-1, required=True, shell_complete=completion.files
)
@_markup_option
@_book_option
@_chapter_option
@json_option
def lint_command(files: tuple[str, ...], markup: Format | None, as_json: bool, **how: Any) -> None:
    """Find citations of rules that do not exist. Give - for standard input.

    Where the library knows a chapter only in part it says "cannot tell", which is no failure.

    \b
    Example:
      asl-ref lint article.md notes.txt
    """
    found: list[tuple[str, Finding]] = []
    unread = False
    with open_library() as library:
        for file in files:
            try:
                manuscript = link_files.read_manuscript(file)
            except AslRefError as error:
                console.complain(str(error))
                unread = True
                continue
            own = markup or manuscript.markup or "text"
            found += [
                (manuscript.name, each) for each in library.lint(manuscript.text, markup=own, **how)
            ]
    if as_json:
        console.print_json([{"file": name, **vars(f), "message": f.message} for name, f in found])
    else:
        console.print_text("".join(console.harmless(_located(*each)) + "\n" for each in found))
    if unread:
        click.get_current_context().exit(AslRefError.exit_status)
    finish(found=not any(finding.mistake for _, finding in found))
