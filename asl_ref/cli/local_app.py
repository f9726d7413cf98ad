"""The command `app`, which starts the app's server and opens a browser on it."""

import signal
import sys
import threading
from contextlib import suppress

import click

from asl_ref.cli import console
from asl_ref.cli.common import open_library


@click.command("app")
@click.argument("files", metavar="[FILE]...", nargs=-1, type=click.Path(readable=False))
@click.option("--port", type=click.IntRange(0, 65535), help="By default 8468, or any free one.")
@click.option("--no-open", is_flag=True, help="Only print the address, and start no browser.")
def app_command(files: tuple[str, ...], port: int | None, no_open: bool) -> None:
    """Open the rules in your browser, with a page to import files, back up and write notes.

    Only you can reach it, on this computer. Each FILE is read, and the page asks whether to import
    it. The first line printed is the address.

    \b
    Examples:
      asl-ref app
      asl-ref app rulebook.pdf
    """
    from asl_ref.app.server import AppServer
    from asl_ref.app.site_version import LIBRARY_PAGE
    from asl_ref.cli.file_names import expand_names

    with open_library(warn=False) as library, AppServer(library, port=port) as server:
        _stop_in_order_when_closed()
        page = LIBRARY_PAGE if files else ""
        console.print_text(f"{server.url}{page}\n")
        sys.stdout.flush()
        console.note("Leave this window open while you use the rules. Press Ctrl+C to stop.")
        if files:
            server.actions.start_import(expand_names(files), {})
        if not no_open:
            # Linux shows every user the command line of a browser, so there it holds no secret.
            url = f"{server.ticket_url}?{page}" if sys.platform == "linux" else server.url + page
            # Some browsers do not return until they are closed.
            threading.Thread(target=_open_browser, args=[url], daemon=True).start()
        with suppress(KeyboardInterrupt):
            server.serve_forever()


def _stop_in_order_when_closed() -> None:
    """Treat a closed window as Ctrl+C, so that an import that is being saved is finished.

    Windows gives no time for that. There the library stays as it was before the import.
    """
    if sys.platform == "win32":
        return

    def stop(signal_number: int, frame: object) -> None:
        # A terminal and its shell may each send the signal, and the second must not cut in.
        signal.signal(signal_number, signal.SIG_IGN)
        raise KeyboardInterrupt

    for signal_number in (signal.SIGHUP, signal.SIGTERM):
        # Under `nohup` the signal is meant to be ignored.
        if signal.getsignal(signal_number) == signal.SIG_DFL:
            signal.signal(signal_number, stop)


def _open_browser(url: str) -> None:
    import webbrowser

    if not webbrowser.open(url):
        console.warn("No browser could be started. Open the address above yourself.")
