"""The errors that a user can act on. Each message names the cause and the next step."""

from collections.abc import Sequence


class AslRefError(Exception):
    """Bad input, or a library that cannot be used as it is."""

    exit_status = 2


class NotFoundError(AslRefError, LookupError):
    """The library has no such entry or source. `suggestions` holds the nearest ones."""

    exit_status = 1

    def __init__(self, message: str, suggestions: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.suggestions = tuple(suggestions)


def either(choices: Sequence[str]) -> str:
    """Join choices for a message: `a, b or c`."""
    return " or ".join(filter(None, [", ".join(choices[:-1]), choices[-1]]))


def listed(ids: Sequence[str], most: int = 10) -> str:
    """Join ids for a message, but not so many that they flood it: `a, b and 7 more`."""
    more = f" and {len(ids) - most:,} more" if ids[most:] else ""
    return ", ".join(ids[:most]) + more
