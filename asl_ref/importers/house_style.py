"""The words of a game that help to read its rulebook.

They come from the `[importing]` table of its `book.toml`, where each list is explained. The
patterns that hold them are built here, or by a cached function beside their one use.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from asl_ref.citations.ids import DEFAULT_BOOK, STEP_PREFIX
from asl_ref.library.books import Book

# The short name of the sequence of play, with which the ids of its steps begin.
STEPS_NAME = STEP_PREFIX.strip()


def any_of(words: Iterable[str]) -> str:
    """A pattern that matches one of some words. With no words it never matches.

    >>> any_of(["one", "two"]), any_of([])
    ('(?:one|two)', '(?:(?!))')
    """
    return f"(?:{'|'.join(map(re.escape, words)) or '(?!)'})"


# Compared by identity, so that it is a cheap key for caches.
@dataclass(frozen=True, eq=False)
class HouseStyle:
    """A game's lists of words, by their names in `book.toml`."""

    lists: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # The full name of the sequence of play.
    steps_title: str = ""

    @classmethod
    def of(cls, name: str, books: Mapping[str, Book]) -> "HouseStyle":
        """The style of a book. One that has none takes the default book's: wargames read alike."""
        for book in (books.get(name), books.get(DEFAULT_BOOK)):
            if book and book.importing:
                return cls(book.importing, book.steps_title)
        return NO_STYLE

    def words(self, name: str) -> Sequence[str]:
        """One of the lists."""
        return self.lists.get(name, ())

    def pattern(self, name: str) -> str:
        """A pattern that matches any word of one of the lists."""
        return any_of(self.words(name))

    @cached_property
    def steps_names(self) -> str:
        """A pattern that matches the short or the full name of the sequence of play."""
        return any_of(filter(None, [STEPS_NAME, self.steps_title]))

    def is_map_label(self, text: str) -> bool:
        """Whether a text is a hex ("K4"), a counter's numbers ("4-6-7") or a cost ("10 MP")."""
        return bool(self._map_label.fullmatch(text))

    @cached_property
    def _map_label(self) -> re.Pattern[str]:
        hex_name = r"[0-9]{0,2}[A-Z]{1,2}[0-9]{1,2}"
        counter = r"[0-9]-[0-9](?:-[0-9])?"
        cost = rf"[0-9.]+ ?{self.pattern('movement_units')}"
        return re.compile(f"{hex_name}|{counter}|{cost}")


NO_STYLE = HouseStyle()
