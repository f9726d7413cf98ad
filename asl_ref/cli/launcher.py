"""What start.py and the download run: the `asl-ref` command, or the app for a double-click."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from asl_ref import cli


def is_double_click(arguments: list[str]) -> bool:
    """Whether these are what a double-click gives, or files dropped on the program.

    A drop gives whole paths, which no command or question is.

    >>> is_double_click([]), is_double_click([str(Path.home() / "rulebook.pdf")])
    (True, True)
    >>> is_double_click(["CC counter"])
    False
    """
    return all(Path(argument).is_absolute() for argument in arguments)


def main() -> None:
    """Start the app with any dropped files, or else run the command."""
    if is_double_click(sys.argv[1:]):
        sys.argv.insert(1, "app")
    cli.main()


def frozen_main() -> None:
    """Run `main` as the download's program, which PyInstaller has frozen."""
    _restore_library_path()
    has_own_window = os.name == "nt" and is_double_click(sys.argv[1:])
    try:
        main()
    except SystemExit as exit_request:
        # Windows closes the window at once, and the reason with it.
        if exit_request.code and has_own_window and sys.stdin and sys.stdin.isatty():
            with suppress(EOFError, KeyboardInterrupt):
                input("Press Enter to close this window.")
        raise


def _restore_library_path() -> None:
    """Keep the download's own libraries, which PyInstaller puts first, from a browser or pager."""
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        original_path = os.environ.pop("LD_LIBRARY_PATH_ORIG", None)
        if original_path:
            os.environ["LD_LIBRARY_PATH"] = original_path


if __name__ == "__main__":
    main()
