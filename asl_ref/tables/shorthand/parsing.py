"""Find every way in which a calculator's phrases make up a whole query.

`site/static/shorthand/reading.js` does the same.
"""

import re
from typing import NamedTuple

from asl_ref.tables.shorthand.phrases import BETWEEN_ITEMS, Grammar, Phrase

# A query that has more partial readings than this is too ambiguous to answer.
MAX_PARTIAL = 200
AFTER_PHRASE = "(?:, ?| |$)"


class Filled(NamedTuple):
    """An input, a roll or a modifier, with its value as typed."""

    name: str
    is_modifier: bool
    value: str


class _Partial(NamedTuple):
    place: int
    filled: tuple[Filled, ...]
    groups_met: frozenset[int]


def readings(grammar: Grammar, text: str) -> list[tuple[Filled, ...]]:
    """What a query can mean: for `8+2`, only that `fp` is 8 and `drm` is +2."""
    partials = [_Partial(0, (), frozenset())]
    complete: dict[frozenset[Filled], tuple[Filled, ...]] = {}
    for partial in partials:
        if partial.place < len(text):
            further = (_extended(partial, each, grammar, text) for each in grammar.phrases)
            partials += [x for x in dict.fromkeys(further) if x and x not in partials]
        elif len(partial.groups_met - {-1}) == grammar.groups:
            complete.setdefault(frozenset(partial.filled), partial.filled)
        if len(partials) > MAX_PARTIAL:
            return []
    return list(complete.values())


def _extended(partial: _Partial, phrase: Phrase, grammar: Grammar, text: str) -> _Partial | None:
    """A partial reading with one more phrase, if that comes next and says nothing twice."""
    if not text.startswith(phrase.opening, partial.place):
        return None
    match = re.compile(f"({phrase.pattern}){AFTER_PHRASE}").match(text, partial.place)
    if not match or (phrase.group >= 0 and re.fullmatch(grammar.never, match[1])):
        return None
    typed, filled = iter(match.groups()[1:]), list(partial.filled)
    for slot in phrase.slots:
        value = slot.prefix + next(typed) if slot.setting is None else slot.setting
        value = re.sub(BETWEEN_ITEMS, ",", value) if slot.is_list else value
        if any(each[:2] == (slot.name, slot.is_modifier) for each in filled):
            return None
        filled.append(Filled(slot.name, slot.is_modifier, value))
    return _Partial(match.end(), tuple(filled), partial.groups_met | {phrase.group})
