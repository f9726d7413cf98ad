"""A book: its settings, its vocabulary, and the outline that its entries give."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from asl_ref.citations.ids import Scheme
from asl_ref.citations.outline import Outline
from asl_ref.errors import AslRefError
from asl_ref.library.entries import Entry

MAX_NAME = 60


class Definition(NamedTuple):
    """What an abbreviation or a slang word stands for, and the rule that explains it."""

    term: str
    expansion: str
    rule: str | None = None
    slang: bool = False


@dataclass(frozen=True)
class Book:
    """What `book.toml` and `vocabulary.md` say of a book."""

    name: str
    title: str
    edition: str = ""
    scheme: Scheme = "path"
    complete: tuple[str, ...] = ()
    campaigns: Mapping[str, str] = field(default_factory=dict)
    vocabulary: tuple[Definition, ...] = ()
    # The chapters and sections that only some games use, such as those on night and weather.
    special: tuple[str, ...] = ()
    # The chapter that holds each kind of numbered note, such as {"Vehicle Note": "H"}.
    note_chapters: Mapping[str, str] = field(default_factory=dict)
    # The book's own words that an import must know, in named lists. book.toml explains each.
    importing: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # The heading above the steps of the sequence of play.
    steps_title: str = "Sequence of Play"
    # Pairs of a word and one that a search for it also finds. They are no definitions.
    related: tuple[tuple[str, str], ...] = ()

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Book":
        """Read what `json.dumps(vars(book))` wrote."""
        vocabulary = tuple(Definition(*row) for row in data["vocabulary"])
        lists = {name: tuple(data[name]) for name in ("complete", "special")}
        related = tuple(map(tuple, data["related"]))
        return cls(**{**data, **lists, "vocabulary": vocabulary, "related": related})

    def is_special(self, local: str) -> bool:
        """Whether an id stands in a chapter or section that only some games use.

        >>> Book("asl", "ASL", special=("A25", "E")).is_special("E1.7")
        True
        """
        section = local.partition(".")[0]
        return section in self.special or section.rstrip("0123456789") in self.special

    def outline(self, entries: Collection[Entry]) -> Outline:
        """The outline of this book when it holds these entries."""
        names = {entry.id: entry.title for entry in entries if entry.kind == "section"}
        for term, _, rule, _ in self.vocabulary:
            section = (rule or "").partition(".")[0]
            if section in names and term.isupper():
                names[section] += f"|{term}"
        ids = [entry.id for entry in entries]
        return Outline(ids, self.scheme, self.complete, names, self.campaigns)


def checked_name(name: str, what: str) -> str:
    """The name of a book or source, in lower case. No such name can leave its folder."""
    if not re.fullmatch(rf"[A-Za-z0-9][A-Za-z0-9-]{{0,{MAX_NAME - 1}}}", name):
        raise AslRefError(
            f"{name!r} cannot name a {what}. Use up to {MAX_NAME} letters, digits and hyphens, "
            f"such as my-{what}."
        )
    return name.lower()
