"""`link`, `cite` and `lint`."""

import json
import sys
from typing import Any

import click

from asl_ref.api import link_files
from asl_ref.api.library import Library
from asl_ref.api.link_files import LinkedText
from asl_ref.cli import completion, console
from asl_ref.cli.common import counted, finish, json_if_missing, json_option, open_library
from asl_ref.cli.file_names import expand_names
from asl_ref.errors import Advice, AslRefError, Retry
from asl_ref.importers.inputs import STANDARD_INPUT
from asl_ref.library.folders import expand_home
from asl_ref.linking import text_files
from asl_ref.linking.base_url import NO_ADDRESS, VARIABLE, WAYS_TO_AN_ADDRESS
from asl_ref.linking.formats import FORMATS, LINK_FORMATS, Format
from asl_ref.linking.linting import Finding
from asl_ref.linking.text_files import TextFile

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
_output_option = click.option(
    "--output",
    "-o",
    metavar="FILE",
    shell_complete=completion.files,
    callback=lambda _context, _option, name: None if name == "-" else name,
    help="Write to a file. PowerShell's > may spoil quotation marks and accents.",
)


def _base(library: Library, base_url: str | None, local: bool) -> str | None:
    if local and base_url:
        raise click.UsageError("Give --base-url or --local, not both.")
    return link_files.local_address(library) if local else base_url


def _located(name: str, finding: Finding) -> str:
    return f"{name}:{finding.line}:{finding.column}: {finding.message}"


def _print_lines(text: str) -> None:
    console.print_text("".join(console.harmless(line) + "\n" for line in text.splitlines()))


def _write_lines(text: str, output: str | None) -> None:
    """Print a text, or save it as UTF-8."""
    if output:
        text_files.save_file(output, f"{text}\n".encode(errors="replace"))
    else:
        _print_lines(text)


@click.command("link")
@click.argument("files", metavar="[FILE]...", nargs=-1, shell_complete=completion.files)
@click.option(
    "--format",
    "form",
    type=click.Choice([*LINK_FORMATS, "bgg", "json"], case_sensitive=False),
    help="The format of the links. Default: that of the input, or Markdown.",
)
@_markup_option
@_book_option
@_chapter_option
@_base_option
@_local_option
@click.option(
    "--annotate",
    is_flag=True,
    help="Add each rule's title and page. It links too only with --base-url or --local.",
)
@click.option("--in-place", is_flag=True, help="Change the files instead of printing.")
@_output_option
@json_option
def link_command(
    files: tuple[str, ...],
    form: str | None,
    in_place: bool,
    output: str | None,
    as_json: bool,
    **how: Any,
) -> None:
    """Turn the citations in a file, or in standard input, into links.

    Nothing else changes. Write [[B7]] or [[B7|runways]] to force a link, and !A11.19 to have none.

    \b
    Examples:
      asl-ref link article.md --base-url https://example.org/asl/ --in-place
      asl-ref link post.txt --format bbcode --base-url https://example.org/asl/
      asl-ref link post.txt --annotate --output annotated.txt
      asl-ref link post.txt --format json
    """
    as_json, form = as_json or form == "json", "bbcode" if form == "bgg" else form
    names = expand_names(files or [STANDARD_INPUT])
    if in_place and (as_json or output or STANDARD_INPUT in names):
        raise click.UsageError(
            "--in-place needs a FILE, a format other than JSON, and no --output."
        )
    if len(names) > 1 and not in_place:
        raise click.UsageError("Give one FILE, or several with --in-place.")
    posts = list(map(link_files.read_text_file, names))
    with open_library() as library:
        how["base_url"] = _base(library, how["base_url"], how.pop("local"))
        if as_json:
            _write_citations(library, posts[0], output, **how)
        for file in [] if form or how["markup"] else posts:
            _check_format(file, rewritten=in_place or _is_same_file(file, output))
        results = [link_files.link_file(library, file, form=form, **how) for file in posts]
    for file, linked in zip(posts, results, strict=True):
        _deliver(file, linked, in_place=in_place, output=output, annotated=how["annotate"])


def _is_same_file(file: TextFile, output: str | None) -> bool:
    try:
        return bool(output and file.path and file.path.samefile(expand_home(output)))
    except OSError:
        return False


def _check_format(file: TextFile, *, rewritten: bool) -> None:
    if rewritten:
        text_files.check_rewritable(file)
    elif file.foreign_extension:
        console.warn(f"{file.name} is read as Markdown. To name its format, add --from.")


def _deliver(
    file: TextFile, linked: LinkedText, *, in_place: bool, output: str | None, annotated: bool
) -> None:
    """Warn of wrong numbers, and save or print the new text in the file's own encoding."""
    for mistake in linked.mistakes:
        console.warn(_located(file.name, mistake))
    gains = [counted(linked.links, "new link")] if linked.links or not annotated else []
    gains += [counted(linked.annotations, "new title")] if annotated else []
    if in_place:
        text_files.rewrite(file, linked.text)
    elif output:
        text_files.save_file(output, file.encoded(linked.text))
    else:
        return _print_file(file, linked.text)
    return console.note(f"{output or file.name}: {', '.join(gains)}.")


def _print_file(file: TextFile, text: str) -> None:
    if sys.stdout.isatty():
        _print_lines(text.expandtabs())
    elif hasattr(sys.stdout, "buffer"):
        sys.stdout.buffer.write(file.encoded(text))
        sys.stdout.buffer.flush()
    else:
        remedy = Retry("write to a file", "output", ask="FILE")
        raise AslRefError("Standard output is closed.", remedies=[remedy])


def _write_citations(
    library: Library,
    file: TextFile,
    output: str | None,
    markup: Format | None,
    base_url: str | None,
    annotate: bool,
    **how: Any,
) -> None:
    if annotate:
        raise click.UsageError("--annotate changes the text, so it cannot go with JSON.")
    if _is_same_file(file, output):
        raise click.UsageError("The JSON would replace your text. Give --output another FILE.")
    base = link_files.site_address(library, base_url, file) or ""
    found = library.citations(
        file.text, markup=markup or file.markup or "text", base_url=base, **how
    )
    _write_lines(json.dumps(list(map(vars, found)), indent=2), output)
    finish(found=bool(found))


@click.command("cite")
@click.argument(
    "ids", metavar="ID...", nargs=-1, required=True, shell_complete=completion.entry_ids
)
@click.option(
    "--format",
    "form",
    type=click.Choice([*FORMATS, "bgg"], case_sensitive=False),
    default="text",
    help="Default: text. bgg is BoardGameGeek's BBCode.",
)
@click.option("--quote", is_flag=True, help="Add the text. A summary is marked as one.")
@_base_option
@_local_option
@_output_option
@json_option
def cite_command(
    ids: tuple[str, ...],
    form: Format,
    quote: bool,
    base_url: str | None,
    local: bool,
    output: str | None,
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
        cited = [library.cite(typed, form, quote=quote, base_url=base) for typed in ids]
        firsts = [library.read(typed)[0].id for typed in ids]
    if as_json:
        records = [{"id": a, "citation": b} for a, b in zip(firsts, cited, strict=True)]
        _write_lines(json.dumps(records, indent=2), output)
    else:
        _write_lines(("\n\n" if quote else "\n").join(cited), output)
    if not base and form != "text":
        console.note(Advice(f"This has no link. {NO_ADDRESS}", WAYS_TO_AN_ADDRESS))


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
        for name in expand_names(files):
            try:
                file = link_files.read_text_file(name)
            except AslRefError as error:
                console.complain(str(error))
                unread = True
                continue
            own = markup or file.markup or "text"
            found += [
                (file.name, finding) for finding in library.lint(file.text, markup=own, **how)
            ]
    if as_json:
        console.print_json([{"file": name, **vars(f), "message": f.message} for name, f in found])
    else:
        console.print_text("".join(console.harmless(_located(*pair)) + "\n" for pair in found))
    if unread:
        click.get_current_context().exit(AslRefError.exit_status)
    finish(found=not any(finding.mistake for _, finding in found))
