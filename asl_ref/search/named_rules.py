"""The rules that a query names by their ids, alone or among words."""

import re
from typing import NamedTuple

from asl_ref.citations.ids import split_book
from asl_ref.library import lookup
from asl_ref.library.snapshot import Snapshot
from asl_ref.search.tokenizer import SMALL_STEMS, stems

_DOTTED = r"[a-z](?:[0-9]{1,2}\.[0-9]+|\.[0-9]{1,2})[a-z]?"
# Both languages read these. B7 may be a hex and 1.5 a quantity, unless a word says otherwise.
PATTERNS = {
    "among_words": (
        r"(?<![\w.:])"
        r"(?:(?:rules?|section|see) +([a-z][0-9]{1,2}|[0-9]{1,3}\.[0-9]+)(?!\.[0-9])"
        rf"|(?:see +)?({_DOTTED}(?: ?- ?[a-z]?[0-9]*\.[0-9]+| EX[0-9]?)?"
        r"|[a-z][a-z0-9-]*:[0-9][0-9.]*[0-9][a-z]?|ASOP [0-9](?:\.[0-9]+)?[a-z]?))(?!\w)"
    ),
    # Any number is a rule's if the words around it say nothing: "what does 10.5 say".
    "lone_number": r"(?<![\w.:])(?:[a-z] )?[0-9]{1,3}\.[0-9]+[a-z]?(?![\w]|\.[0-9])",
    "bare_number": r"[0-9]{1,3}(?:\.[0-9]+)+[a-z]?",
}
_MOST_IDS, _MOST_SUGGESTIONS = 20, 3


class Named(NamedTuple):
    """What the ids in a text come to."""

    # The entries that they name, in the order typed.
    ids: list[str]
    # The ids that the library lacks.
    unknown: list[str]
    # Whether the text says nothing else.
    alone: bool


def named_rules(text: str, book: str, snapshot: Snapshot, *, among_words: bool) -> Named:
    """The rules that a text names: "what does A7.7 say" names A7.7, and says nothing else."""
    if whole := _entries(text, book, snapshot):
        return Named(whole, [], alone=True)
    if not any(map(str.isdigit, text)):
        return Named([], [], alone=False)
    pattern = re.compile(PATTERNS["among_words"], re.IGNORECASE)
    typed = [each[1] or each[2] for each in pattern.finditer(text)][:_MOST_IDS]
    lone = re.search(PATTERNS["lone_number"], text, re.IGNORECASE)
    if lone and _says_nothing(text.replace(lone[0], " ")):
        typed, pattern = [lone[0]], re.compile(re.escape(lone[0]))
    if typed != [text] and not among_words:
        return Named([], [], alone=False)
    found = {each: _entries(each, book, snapshot) for each in typed}
    return Named(
        ids=list(dict.fromkeys(entry_id for ids in found.values() for entry_id in ids)),
        unknown=[lookup.normalized(each, book) for each, ids in found.items() if not ids],
        alone=bool(typed) and _says_nothing(pattern.sub(" ", text)),
    )


def _says_nothing(text: str) -> bool:
    return SMALL_STEMS.issuperset(stems(text))


def _entries(typed: str, book: str, snapshot: Snapshot) -> list[str]:
    if typed[:1].isdigit() and re.fullmatch(PATTERNS["bare_number"], typed, re.IGNORECASE):
        return lookup.same_number(snapshot, typed)
    ids = lookup.typed_range(snapshot, typed, book) or [lookup.normalized(typed, book)]
    return [each for each in ids if snapshot.get(each)]


def nearest_rules(entry_id: str, snapshot: Snapshot) -> list[str]:
    """The rules that an unknown id may have been meant for: 11.99 gives A11.9, or else A11."""
    number = split_book(entry_id)[1]
    if not number[:1].isdigit():
        return lookup.suggestions(snapshot, entry_id)
    while number := number[:-1].rstrip("."):
        if found := lookup.same_number(snapshot, number):
            return found[:_MOST_SUGGESTIONS]
        if "." not in number:
            break
    return []
