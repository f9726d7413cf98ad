"""Parse a query. Any text is a query: what is not an operator or a filter is words."""

import re
from dataclasses import dataclass, field

from asl_ref.errors import AslRefError
from asl_ref.search.words import words

MAX_LENGTH = 2000
_PART = re.compile(
    r"""
        (?P<filter>(?i:chapter|section|kind|book|cites)):[ ]?
        (?:"(?P<quoted_value>[^"]*)"|(?P<value>[^\s"]+))
      | "(?P<phrase>[^"]*)"
      | (?P<chunk>[^\s"]+)""",
    re.VERBOSE,
)


@dataclass
class Branch:
    """One side of an OR."""

    # All of its words, as typed.
    text: str = ""
    # The phrases that a hit must hold.
    phrases: list[str] = field(default_factory=list)
    # AND was typed: a hit must hold every word.
    strict: bool = False


@dataclass
class Query:
    """NOT and the filters apply to every branch."""

    branches: list[Branch] = field(default_factory=list)
    excluded: list[str] = field(default_factory=list)
    filters: dict[str, list[str]] = field(default_factory=dict)
    excluding_filters: dict[str, list[str]] = field(default_factory=dict)


def parse(text: str, *, exact: bool = False) -> Query:
    """Read a query. With `exact`, the words of each branch are one phrase."""
    if len(text) > MAX_LENGTH:
        raise AslRefError(f"The query is over {MAX_LENGTH:,} characters long. Use its key words.")
    text = text.encode(errors="replace").decode()
    # In quotes, "?" is the concealment counter and opens no phrase.
    text = re.sub(r"[“”„]", '"', text).replace('"?"', " ? ")
    query, branch, negated = Query(), Branch(), False
    branches = [branch]
    parts = list(_PART.finditer(text))
    operators_only = all(part["chunk"] in ("OR", "AND", "NOT") for part in parts)
    for part in parts:
        operator = None if operators_only else part["chunk"]
        if operator == "NOT":
            negated = True
            continue
        if operator == "OR":
            branches.append(branch := Branch())
        elif operator == "AND":
            branch.strict = True
        elif part["filter"]:
            filters = query.excluding_filters if negated else query.filters
            values = (part["value"] or part["quoted_value"] or "").strip("()").split(",")
            filters.setdefault(part["filter"].lower(), []).extend(filter(None, values))
        elif negated:
            query.excluded.append(part[0].strip('"'))
        else:
            branch.text += " " + part[0].strip('"')
            if part["phrase"] and any(words(part["phrase"])):
                branch.phrases.append(part["phrase"])
        negated = False
    for branch in branches:
        branch.text = branch.text.strip()
        if any(words(branch.text)):
            branch.phrases = [branch.text] if exact else branch.phrases
            query.branches.append(branch)
    return query
