"""The errors that a user can act on. Each names its cause, and carries its remedies as data.

The terminal words a remedy as a flag or a command, and a page shows it as a button or a field.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self


class Retry(NamedTuple):
    """A remedy: do the same again, with an option.

    `goal` completes "To …". `option` is the keyword argument. With no `value` it is a switch,
    unless `ask` names the value that the user must choose.

    >>> str(Retry("import it as rules", "kind", "rules"))
    'To import it as rules, add --kind rules.'
    >>> str(Retry("name its chapter", "chapter", ask="LETTER"))
    'To name its chapter, add --chapter LETTER.'
    """

    goal: str
    option: str
    value: str = ""
    ask: str = ""

    def __str__(self) -> str:
        flag = f"--{self.option.replace('_', '-')} {self.ask or _word(self.value)}"
        return f"To {self.goal}, add {flag.strip()}."


class Run(NamedTuple):
    """A remedy: another command, as its words.

    >>> str(Run("forget it", ("remove", "my-paste")))
    'To forget it, run: asl-ref remove my-paste'
    """

    goal: str
    command: tuple[str, ...]

    def __str__(self) -> str:
        return f"To {self.goal}, run: asl-ref {' '.join(map(_word, self.command))}"


Remedy = Retry | Run


class Advice(str):
    """A message as the terminal words it, which still knows its `cause` and its `remedies`.

    It serves where a warning is a string.

    >>> Advice("It is a scan.", [Retry("import it anyway", "force")])
    'It is a scan. To import it anyway, add --force.'
    """

    cause: str
    remedies: tuple[Remedy, ...]

    def __new__(cls, cause: str, remedies: Sequence[Remedy] = ()) -> Self:
        # A command has no full stop, so that it can be copied: whatever follows takes a new line.
        text, separator = cause, " "
        for remedy in remedies:
            text += f"{separator}{remedy}"
            separator = "\n" if isinstance(remedy, Run) else " "
        advice = super().__new__(cls, text)
        advice.cause, advice.remedies = cause, tuple(remedies)
        return advice


def advice_of(message: str) -> Advice:
    """A warning's cause and remedies, whether or not it has any."""
    return message if isinstance(message, Advice) else Advice(message)


class AslRefError(Exception):
    """Bad input, or a library that cannot be used as it is.

    `cause` names no flag. The error's text is the cause, then the `remedies` as flags and commands.
    """

    exit_status = 2

    def __init__(self, *args: object, remedies: Sequence[Remedy] = ()) -> None:
        if remedies:
            args = (Advice(str(args[0]), remedies),)
        super().__init__(*args)

    @property
    def advice(self) -> Advice:
        """The message with its parts, to pass on as a warning."""
        first = self.args[0] if self.args else None
        return first if isinstance(first, Advice) else Advice(str(self))

    @property
    def cause(self) -> str:
        """What went wrong."""
        return self.advice.cause

    @property
    def remedies(self) -> tuple[Remedy, ...]:
        """What the user can do about it."""
        return self.advice.remedies


class NotFoundError(AslRefError, LookupError):
    """The library has no such entry or source. `suggestions` holds the nearest ones."""

    exit_status = 1

    def __init__(
        self, message: str, suggestions: Sequence[str] = (), *, remedies: Sequence[Remedy] = ()
    ) -> None:
        super().__init__(message, remedies=remedies)
        self.suggestions = tuple(suggestions)


def either(choices: Sequence[str]) -> str:
    """Join choices for a message: `a, b or c`."""
    return " or ".join(filter(None, [", ".join(choices[:-1]), choices[-1]]))


def listed(ids: Sequence[str], most: int = 10) -> str:
    """Join ids for a message, but not so many that they flood it: `a, b and 7 more`."""
    more = f" and {len(ids) - most:,} more" if len(ids) > most else ""
    return ", ".join(ids[:most]) + more


def _word(text: str) -> str:
    """One word of a command line. Double quotes serve in every shell."""
    return f'"{text}"' if " " in text else text
