"""`completion`, and what the commands give click as `shell_complete`."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import PurePath
from typing import TYPE_CHECKING

import click

from asl_ref.api.library import Library
from asl_ref.cli import console
from asl_ref.errors import AslRefError
from asl_ref.library.entries import ATTACHED_KINDS, KINDS

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

    Completer = Callable[[click.Context, click.Parameter, str], list[CompletionItem]]

# A word to offer, and what the shell may show beside it.
Offer = tuple[str, str]
# Of more ids than this, only the top level is offered.
_MANY = 60
# Each shell's start-up file, and the line that it needs.
_INSTALL = {
    "bash": ("~/.bashrc", 'eval "$(asl-ref completion bash)"'),
    "zsh": ("~/.zshrc, after compinit", 'eval "$(asl-ref completion zsh)"'),
    "fish": ("~/.config/fish/config.fish", "asl-ref completion fish | source"),
    "powershell": (
        "the file that $PROFILE names",
        "asl-ref completion powershell | Out-String | Invoke-Expression",
    ),
}


@click.command("completion")
@click.argument("shell", type=click.Choice(list(_INSTALL), case_sensitive=False), required=False)
@click.pass_context
def completion_command(ctx: click.Context, shell: str | None) -> None:
    """Let Tab complete commands, rule ids and modifiers.

    It prints the script for your shell, and under it the line that installs it.

    \b
    Example:
      asl-ref completion bash
    """
    from click.shell_completion import get_completion_class

    shell = shell or _own_shell()
    script = get_completion_class(shell)
    if script is None:
        raise AslRefError(f"The installed click cannot complete in {shell}. Upgrade click.")
    source = script(ctx.find_root().command, {}, "asl-ref", "_ASL_REF_COMPLETE").source()
    file, line = _INSTALL[shell]
    advice = f"# To install this, add the next line to {file}, without the #.\n#   {line}\n"
    # As bytes, so that Git Bash on Windows gets no carriage returns.
    click.echo(f"{source}\n{advice}".encode(), nl=False)


def _own_shell() -> str:
    name = PurePath(os.environ.get("SHELL") or ("pwsh" if os.name == "nt" else "")).stem.lower()
    shell = "powershell" if name == "pwsh" else name
    if shell not in _INSTALL:
        raise AslRefError(f"Name your shell: asl-ref completion {'|'.join(_INSTALL)}")
    return shell


def completer(
    offers: Callable[[Library, click.Context, click.Parameter, str], Iterable[Offer]],
) -> Completer:
    """Make a `shell_complete` of a function that lists offers. Case does not count in a match."""

    @wraps(offers)
    def complete(ctx: click.Context, param: click.Parameter, typed: str) -> list[CompletionItem]:
        from click.shell_completion import CompletionItem

        try:
            with Library() as library:
                found = dict(offers(library, ctx, param, typed))
        # A message would land in the middle of the line being typed. The command will give it.
        except (AslRefError, OSError):
            return []
        # Bash makes a word of a colon.
        start = typed.lower().removeprefix(":")
        return [
            CompletionItem(word, help=" ".join(console.harmless(about).split()))
            for word, about in found.items()
            if word.lower().startswith(start)
        ]

    return complete


def _earlier_words(ctx: click.Context, param: click.Parameter) -> list[str]:
    given = ctx.params.get(param.name or "")
    return list(given) if isinstance(given, tuple) else []


def _next_words(library: Library, earlier: list[str], typed: str) -> list[Offer]:
    """The next word of each id that starts as the words do: `3.41A` after `ASOP`."""
    if typed == ":":
        earlier, typed = [*earlier, ":"], ""
    before = re.sub(" : ", ":", "".join(f"{word} " for word in earlier)).lower()
    start = before + typed.lower()
    entries = [
        entry
        for entry in library.entries()
        if entry.id.lower().startswith(start) and entry.kind not in ATTACHED_KINDS
    ]
    if len(entries) > _MANY:
        unfinished = {entry.id for entry in entries if len(entry.id) > len(start)}
        entries = [entry for entry in entries if entry.parent not in unfinished]
    offers: dict[str, str] = {}
    for entry in entries:
        word, more, _ = entry.id[len(before) :].partition(" ")
        offers.setdefault(word, "" if more else entry.label)
    return list(offers.items())


@completer
def entry_id(
    library: Library, ctx: click.Context, param: click.Parameter, typed: str
) -> list[Offer]:
    """One id, which may take several words."""
    return _next_words(library, _earlier_words(ctx, param), typed)


@completer
def entry_ids(
    library: Library, ctx: click.Context, param: click.Parameter, typed: str
) -> list[Offer]:
    """Any number of ids."""
    earlier = _earlier_words(ctx, param)
    book = earlier[-1:] if typed == ":" else earlier[-2:] if earlier[-1:] == [":"] else []
    return _next_words(library, book, typed)


@completer
def query(library: Library, ctx: click.Context, param: click.Parameter, typed: str) -> list[Offer]:
    """A word of a query, once it looks like the start of an id."""
    return _next_words(library, [], typed) if re.match(r"[A-Za-z][0-9.]", typed) else []


@completer
def books(library: Library, *_: object) -> list[Offer]:
    """The name of a book."""
    return [(entry.book, "") for entry in library.entries()]


@completer
def chapters(library: Library, *_: object) -> list[Offer]:
    """The letter of a chapter."""
    return [(e.chapter, e.title) for e in library.entries() if e.kind == "chapter" and e.chapter]


@completer
def sources(library: Library, *_: object) -> list[Offer]:
    """The name of one of the user's sources."""
    return [(source.name, "") for source in library.sources()]


def kinds(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    """A kind of entry."""
    return [kind for kind in KINDS if kind.startswith(typed.lower())]


def files(ctx: click.Context, param: click.Parameter, typed: str) -> list[CompletionItem]:
    """A path. Once our script is installed, a shell completes none unless it is asked to."""
    from click.shell_completion import CompletionItem

    return [CompletionItem(typed, type="file")]
