"""Find every way in which a calculator's phrases make up a whole query."""

import re
from typing import NamedTuple

from asl_ref.tables.shorthand.grammar import BETWEEN_ITEMS, NO_GROUP, PhraseRule, ShorthandGrammar

# A query that has more partial readings than this is too ambiguous to answer.
MAX_PARTIAL = 200
AFTER_PHRASE = "(?:, ?| |$)"


class FilledSlot(NamedTuple):
    """An input, a roll or a modifier, with its value as typed."""

    name: str
    is_modifier: bool
    value: str


class _PartialReading(NamedTuple):
    """A reading of the query up to a position, with the needed groups that it has met."""

    position: int
    slots: tuple[FilledSlot, ...]
    groups_met: frozenset[int]


def parse_query(grammar: ShorthandGrammar, text: str) -> list[tuple[FilledSlot, ...]]:
    """All that a query can mean: for `8+2`, only that `fp` is 8 and `drm` is +2."""
    queue = [_PartialReading(0, (), frozenset())]
    complete: dict[frozenset[FilledSlot], tuple[FilledSlot, ...]] = {}
    # The queue grows while it is read.
    for partial in queue:
        if partial.position < len(text):
            for phrase in grammar.phrases:
                longer = _extend(partial, phrase, grammar, text)
                if longer and longer not in queue:
                    queue.append(longer)
        elif len(partial.groups_met - {NO_GROUP}) == grammar.groups:
            complete.setdefault(frozenset(partial.slots), partial.slots)
        if len(queue) > MAX_PARTIAL:
            return []
    return list(complete.values())


def _extend(
    partial: _PartialReading, phrase: PhraseRule, grammar: ShorthandGrammar, text: str
) -> _PartialReading | None:
    """A partial reading with one more phrase, if that comes next and says nothing twice."""
    if not text.startswith(phrase.opening, partial.position):
        return None
    match = re.compile(f"({phrase.pattern}){AFTER_PHRASE}").match(text, partial.position)
    if not match or (phrase.group != NO_GROUP and re.fullmatch(grammar.never, match[1])):
        return None
    typed_values = iter(match.groups()[1:])
    slots = list(partial.slots)
    for slot in phrase.slots:
        if any(old.name == slot.name and old.is_modifier == slot.is_modifier for old in slots):
            return None
        value = slot.prefix + next(typed_values) if slot.setting is None else slot.setting
        if slot.is_list:
            value = re.sub(BETWEEN_ITEMS, ",", value)
        slots.append(FilledSlot(slot.name, slot.is_modifier, value))
    return _PartialReading(match.end(), tuple(slots), partial.groups_met | {phrase.group})
