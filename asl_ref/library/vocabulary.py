"""Look up an abbreviation, a slang word, or what either stands for."""

import re

from asl_ref.citations.ids import full_id
from asl_ref.errors import NotFoundError, Run, either
from asl_ref.library.books import Definition
from asl_ref.library.snapshot import Snapshot


def vocabulary(snapshot: Snapshot) -> list[Definition]:
    """The vocabulary of all books."""
    return [
        each._replace(rule=each.rule and full_id(book.name, each.rule))
        for book in snapshot.books.values()
        for each in book.vocabulary
    ]


def define(snapshot: Snapshot, term: str) -> list[Definition]:
    """The term in its own letter case if there is one (DR, dr), else in any, else in reverse."""
    term = " ".join(term.split())
    known = vocabulary(snapshot)
    bare = term.strip('"“”')
    for typed in dict.fromkeys([term, bare, re.sub("['’]?s$", "", bare)]):
        found = (
            [each for each in known if each.term == typed]
            or [each for each in known if _loosely(each.term) == _loosely(typed)]
            or [each for each in known if _loosely(each.expansion) == _loosely(typed)]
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

    terms = list(dict.fromkeys(each.term for each in known))
    close = process.extract(term, terms, scorer=fuzz.ratio, processor=str.lower, score_cutoff=66)
    return [each for each, _, _ in close[:3]]


def _loosely(text: str) -> str:
    return text.casefold().replace(".", "").replace("-", "").replace(" ", "") or text
