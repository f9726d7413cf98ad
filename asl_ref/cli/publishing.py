"""`site`, `serve` and `pack`."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import click

from asl_ref.cli import completion, console
from asl_ref.cli.common import counted, json_option, open_library

_public_option = click.option(
    "--public", is_flag=True, help="Leave out all that you imported or noted."
)
_open_option = click.option("--open", "show", is_flag=True, help="Open it in your browser.")


@click.command("site")
@click.argument("out", shell_complete=completion.files)
@_public_option
@_open_option
@json_option
def site_command(out: str, public: bool, show: bool, as_json: bool) -> None:
    """Write the library as a website that needs no server.

    OUT is a folder that is new, empty, or holds an earlier site.

    \b
    Examples:
      asl-ref site my-rules --open
      asl-ref site to-publish --public
    """
    from asl_ref.publish.site import build_site

    with open_library(warn=not public) as library:
        report = build_site(library, out, public=public)
    start = Path(report.path, "index.html")
    if as_json:
        console.print_json(vars(report))
    else:
        _say(f"Wrote {counted(report.pages, 'page')} ({_megabytes(report.size)}). Open {start}")
    _warn_if_private("site", report.private_sources, "For one to share, add --public.")
    if show:
        _browse(start.as_uri())


@click.command("serve")
@click.option("--host", default="127.0.0.1", help="Listen here. 0.0.0.0 lets your network in.")
@click.option("--port", type=click.IntRange(0, 65535), help="By default 8467, or any free one.")
@_public_option
@_open_option
@json_option
def serve_command(host: str, port: int | None, public: bool, show: bool, as_json: bool) -> None:
    """Build the site and serve it, to this computer alone unless told otherwise.

    \b
    Examples:
      asl-ref serve --open
      asl-ref serve --host 0.0.0.0 --port 8000
    """
    from asl_ref.publish.server import SiteServer

    with open_library(warn=not public) as library:
        server = SiteServer(library, host=host, port=port, public=public)
    with server, suppress(KeyboardInterrupt):
        sources = server.site.contents.sources
        reach = "Only this computer" if server.is_loopback else "Anyone on your network"
        _warn_if_private("site", sources, f"{reach} can read it; --public leaves that text out.")
        if as_json:
            console.print_json({"url": server.url, "private_sources": sources})
        else:
            _say(f"Serving the rules at {server.url}")
        console.note("Press Ctrl+C to stop.")
        if show:
            _browse(server.url)
        server.serve_forever()


@click.command("pack")
@click.argument("out", shell_complete=completion.files)
@click.option("--no-figures", is_flag=True, help="Leave out the diagrams, for a smaller file.")
@json_option
def pack_command(out: str, no_figures: bool, as_json: bool) -> None:
    """Write your own book as one file, for the public site on your phone.

    \b
    Example:
      asl-ref pack my-book.aslpack
    """
    from asl_ref.publish.pack import write_pack

    with open_library() as library:
        report = write_pack(library, out, figures=not no_figures)
    if as_json:
        console.print_json(vars(report))
    else:
        _say(f"Wrote {report.path} ({_megabytes(report.size)}).")
        console.note('Copy it to your phone, open the site there, and tap "Load my book".')
    _warn_if_private("file", report.private_sources, "It is for your own devices.")


def _say(text: str) -> None:
    # Unwrapped, so that a path or an address can be copied.
    console.print_text(console.harmless(text) + "\n")


def _warn_if_private(what: str, sources: Sequence[str], advice: str) -> None:
    if sources:
        held = f"This {what} holds private text, from {', '.join(sources)}: do not publish it."
        console.note(f"{held} {advice}", "warning")


def _megabytes(size: int) -> str:
    return f"{max(size / 1e6, 0.1):.1f} MB"


def _browse(url: str) -> None:
    import threading
    import webbrowser

    # Some browsers do not return until they are closed.
    threading.Thread(target=webbrowser.open, args=[url]).start()
