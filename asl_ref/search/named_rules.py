"""Find the rules that a query names by their ids, alone or among words."""

import re
from typing import NamedTuple

from asl_ref.citations.ids import STEP_PREFIX, split_book
from asl_ref.library import lookup
from asl_ref.library.snapshot import Snapshot
from asl_ref.search.tokenizer import STOP_STEMS, stems

_MAX_IDS = 20
_MAX_SUGGESTIONS = 3

# B7 may be a hex and 1.5 a quantity, so these are ids only after a word that says so.
_INTRODUCED_ID = r"(?:rules?|section|see) +([a-z][0-9]{1,2}|[0-9]{1,3}\.[0-9]+)(?!\.[0-9])"
# A7.7, A.15
_RULE_ID = r"[a-z](?:[0-9]{1,2}\.[0-9]+|\.[0-9]{1,2})[a-z]?"
# What may follow in A7.35-.353 and D7.22 EX
_RANGE_OR_EXAMPLE = r"(?: ?- ?[a-z]?[0-9]*\.[0-9]+| EX[0-9]?)"
# caos:1.3
_OTHER_BOOKS_ID = r"[a-z][a-z0-9-]*:[0-9][0-9.]*[0-9][a-z]?"
_STEP_ID = rf"{STEP_PREFIX}[0-9](?:\.[0-9]+)?[a-z]?"
_PLAIN_ID = rf"(?:see +)?({_RULE_ID}{_RANGE_OR_EXAMPLE}?|{_OTHER_BOOKS_ID}|{_STEP_ID})"
# The site's search uses these too. They ignore the letter case.
PATTERNS = {
    # One of its two groups is the id.
    "id_among_words": rf"(?<![\w.:])(?:{_INTRODUCED_ID}|{_PLAIN_ID})(?!\w)",
    # Any number is a rule's if there are only stop words around it: "what does 10.5 say".
    "lone_number": r"(?<![\w.:])(?:[a-z] )?[0-9]{1,3}\.[0-9]+[a-z]?(?![\w]|\.[0-9])",
    # An id without its chapter.
    "bare_number": r"[0-9]{1,3}(?:\.[0-9]+)+[a-z]?",
}


class NamedRules(NamedTuple):
    """What the ids in a text name."""

    # The entries, in the order typed.
    ids: list[str]
    # The ids that the library lacks.
    unknown_ids: list[str]
    # Whether the text has nothing else, stop words aside.
    are_whole_text: bool


def find_named_rules(text: str, book: str, snapshot: Snapshot, *, among_words: bool) -> NamedRules:
    """The rules that a text names: "what does A7.7 say" names A7.7, and has nothing else.

    Without `among_words`, an id counts only if it is all of the text.
    """
    ids_of_whole_text = _resolve(text, book, snapshot)
    if ids_of_whole_text:
        return NamedRules(ids_of_whole_text, [], are_whole_text=True)
    no_rules = NamedRules([], [], are_whole_text=False)
    if not any(map(str.isdigit, text)):
        return no_rules
    typed_ids, other_words = _split_off_ids(text)
    if typed_ids != [text] and not among_words:
        return no_rules
    ids: list[str] = []
    unknown_ids = []
    for typed_id in dict.fromkeys(typed_ids):
        resolved = _resolve(typed_id, book, snapshot)
        ids += resolved
        if not resolved:
            unknown_ids.append(lookup.normalized(typed_id, book))
    are_whole_text = bool(typed_ids) and _has_only_stop_words(other_words)
    return NamedRules(list(dict.fromkeys(ids)), unknown_ids, are_whole_text)


def _split_off_ids(text: str) -> tuple[list[str], str]:
    """The ids in a text as they were typed, and the text without them.

    >>> _split_off_ids("does A.15 hold in hex B7")
    (['A.15'], 'does   hold in hex B7')
    """
    lone_number = re.search(PATTERNS["lone_number"], text, re.IGNORECASE)
    if lone_number:
        other_words = text.replace(lone_number[0], " ")
        if _has_only_stop_words(other_words):
            return [lone_number[0]], other_words
    id_pattern = re.compile(PATTERNS["id_among_words"], re.IGNORECASE)
    typed_ids = [match[1] or match[2] for match in id_pattern.finditer(text)]
    return typed_ids[:_MAX_IDS], id_pattern.sub(" ", text)


def _has_only_stop_words(text: str) -> bool:
    return STOP_STEMS.issuperset(stems(text))


def _resolve(typed_id: str, book: str, snapshot: Snapshot) -> list[str]:
    """The entries of an id, of a range, or of a bare number in each chapter."""
    if typed_id[:1].isdigit() and re.fullmatch(PATTERNS["bare_number"], typed_id, re.IGNORECASE):
        return lookup.same_number(snapshot, typed_id)
    ids = lookup.typed_range(snapshot, typed_id, book) or [lookup.normalized(typed_id, book)]
    return [entry_id for entry_id in ids if snapshot.get(entry_id)]


def nearest_rules(unknown_id: str, snapshot: Snapshot) -> list[str]:
    """The rules that an unknown id may have been meant for: 11.99 gives A11.9, or else A11."""
    number = split_book(unknown_id)[1]
    if not number[:1].isdigit():
        return lookup.suggestions(snapshot, unknown_id)
    while shorter := number[:-1].rstrip("."):
        rules = lookup.same_number(snapshot, shorter)
        if rules or "." not in shorter:
            return rules[:_MAX_SUGGESTIONS]
        number = shorter
    return []
