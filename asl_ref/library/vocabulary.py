"""Look up an abbreviation, a slang word, or what either stands for."""

import re

from asl_ref.citations.ids import full_id
from asl_ref.errors import NotFoundError, Run, either
from asl_ref.library.books import Definition
from asl_ref.library.snapshot import Snapshot


def vocabulary(snapshot: Snapshot) -> list[Definition]:
    """The vocabulary of all books."""
    return [
        definition._replace(rule=definition.rule and full_id(book.name, definition.rule))
        for book in snapshot.books.values()
        for definition in book.vocabulary
    ]


def define(snapshot: Snapshot, term: str) -> list[Definition]:
    """The term in its own letter case if there is one (DR, dr), else in any, else in reverse."""
    term = " ".join(term.split())
    known = vocabulary(snapshot)
    bare = term.strip('"“”')
    for typed in dict.fromkeys([term, bare, re.sub("['’]?s$", "", bare)]):
        found = (
            [row for row in known if row.term == typed]
            or [row for row in known if _loosely(row.term) == _loosely(typed)]
            or [row for row in known if _loosely(row.expansion) == _loosely(typed)]
        )
        if found:
            return found
    similar = _similar(term, known)
    advice = f" Did you mean {either(similar)}?" if similar else ""
    raise NotFoundError(
        f"{term!r} is no abbreviation or slang word that is known.{advice}",
        similar,
        remedies=[Run("find it in the rules", ("search", term))],
    )


def _similar(term: str, known: list[Definition]) -> list[str]:
    from rapidfuzz import fuzz, process

    terms = list(dict.fromkeys(definition.term for definition in known))
    close = process.extract(term, terms, scorer=fuzz.ratio, processor=str.lower, score_cutoff=66)
    return [similar for similar, _, _ in close[:3]]


def _loosely(text: str) -> str:
    return text.casefold().replace(".", "").replace("-", "").replace(" ", "") or text
