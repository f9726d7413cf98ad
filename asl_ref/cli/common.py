"""What all commands share: their options, and the way to the library."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NoReturn

import click

from asl_ref.api.library import Library
from asl_ref.cli import console
from asl_ref.errors import NotFoundError

if TYPE_CHECKING:
    from asl_ref.cli.terminal import ProgressBar

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


class _Progress:
    """A progress bar on a terminal, for as long as a task is under way."""

    def __init__(self) -> None:
        self._bar: ProgressBar | None = None

    def __call__(self, task: str, done: int, total: int) -> None:
        if done >= total:
            self.close()
        elif sys.stderr.isatty():
            from asl_ref.cli.terminal import ProgressBar

            self._bar = self._bar or ProgressBar()
            self._bar.update(task, done, total)

    def close(self) -> None:
        if self._bar:
            self._bar.close()
        self._bar = None


@contextmanager
def open_library(*, warn: bool = True) -> Iterator[Library]:
    """The user's library. With `warn`, it first says what had to be left out."""
    progress = _Progress()
    try:
        with Library(progress=progress) as library:
            for warning in library.warnings if warn else ():
                console.warn(warning)
            yield library
    finally:
        progress.close()


@contextmanager
def json_if_missing(as_json: bool, empty: list[object] | None = None) -> Iterator[None]:
    """With --json, print JSON even when there is no such thing: `empty`, or the error."""
    try:
        yield
    except NotFoundError as error:
        if as_json:
            missing = {"id": None, "error": str(error), "suggestions": error.suggestions}
            console.print_json(missing if empty is None else empty)
        raise


def finish(*, found: bool) -> NoReturn:
    """Exit as grep does."""
    click.get_current_context().exit(0 if found else 1)


def counted(number: int, noun: str) -> str:
    """`1 entry`, `17 entries`."""
    plural = noun[:-1] + "ies" if noun.endswith("y") else noun + "s"
    return f"{number:,} {noun if number == 1 else plural}"
