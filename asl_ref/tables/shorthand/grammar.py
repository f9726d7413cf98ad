"""Compile a calculator's shorthand, with the names of its modifiers and flags, to patterns."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from asl_ref.tables.model import Input, Modifier
from asl_ref.tables.program import Program
from asl_ref.tables.shorthand.phrases import (
    SLOT,
    Shorthand,
    ShorthandError,
    any_of,
    pattern_of,
    split_at_slots,
    without_settings,
)
from asl_ref.tables.words import format_signed

BETWEEN_ITEMS = r", ?| \+ | and | "
# The group of a phrase that is not needed.
NO_GROUP = -1
_WHOLE = "[0-9]{1,3}"
_SIGNED = "[+-][0-9]{1,2}"
_ROLL = "[0-9]{1,2}(?:,[0-9]{1,2})?"


class PhraseSlot(NamedTuple):
    """What a phrase fills in: an input, a roll or a modifier."""

    name: str
    is_modifier: bool = False
    # Its value is the next group of the pattern, after `prefix`; or else this `setting`.
    setting: str | None = None
    prefix: str = ""
    is_list: bool = False


class PhraseRule(NamedTuple):
    """Some words of a query, and what they say."""

    pattern: str
    slots: tuple[PhraseSlot, ...]
    # The place of its group under `needs`.
    group: int = NO_GROUP
    # The letters that it starts with, which spare trying most patterns.
    opening: str = ""


class ShorthandGrammar(NamedTuple):
    """All that a calculator understands."""

    phrases: tuple[PhraseRule, ...]
    # How many groups of phrases it needs.
    groups: int
    # A pattern for what is not to be taken for a needed phrase.
    never: str


def compile_grammar(shorthand: Shorthand, program: Program) -> ShorthandGrammar:
    """All that a calculator understands: `{fp} fp` becomes a pattern for `8 fp`, with a slot."""
    rules = []
    for group, phrases in enumerate(shorthand.needs):
        rules += [_compile_phrase(phrase, program, group) for phrase in phrases]
    rules += [_compile_phrase(phrase, program, NO_GROUP) for phrase in shorthand.may]
    rules += _name_rules(program)
    return ShorthandGrammar(tuple(rules), len(shorthand.needs), any_of(shorthand.never))


def _compile_phrase(phrase: str, program: Program, group: int) -> PhraseRule:
    opening, written_slots = split_at_slots(without_settings(phrase))
    pattern = pattern_of(opening)
    slots = []
    for written in written_slots:
        slot, values = _find_slot(program, written.name)
        if written.sign == "+":
            values = _SIGNED
        elif written.sign == "-":
            values = _WHOLE
            slot = slot._replace(prefix="-")
        pattern += f"({values}){pattern_of(written.text_after)}"
        slots.append(slot)
    for _, name, setting in SLOT.findall(phrase):
        if setting:
            slot, _ = _find_slot(program, name)
            slots.append(slot._replace(setting=setting))
    return PhraseRule(pattern, tuple(slots), group)


def _find_slot(program: Program, name: str) -> tuple[PhraseSlot, str]:
    """The slot with a name, and the pattern of its values."""
    for spec in program.inputs:
        if spec.name == name:
            return PhraseSlot(name, is_list=spec.kind == "list"), _values_pattern(spec)
    if any(throw.name == name for throw in program.throws):
        return PhraseSlot(name), _ROLL
    if any(modifier.name == name for modifier in program.modifiers):
        return PhraseSlot(name, is_modifier=True), _WHOLE
    raise ShorthandError(f"`shorthand` speaks of {name!r}, which is no input, roll or modifier")


def _values_pattern(spec: Input) -> str:
    is_list = spec.kind == "list"
    # A counter's own groups would be taken for slots.
    values = [re.sub(r"(?<!\\)\((?!\?)", "(?:", form.pattern) for form in spec.forms]
    values += map(pattern_of if is_list else _name_pattern, _longest_first(spec.choices))
    if spec.kind == "integer":
        values.append(_WHOLE)
    elif spec.kind == "number":
        values.append(_WHOLE + r"(?:\.5|½)?")
    item = f"(?:{'|'.join(values) or '(?!)'})"
    if spec.joined_by:
        item += f"(?:{pattern_of(spec.joined_by)}{item})*"
    return f"{item}(?:(?:{BETWEEN_ITEMS}){item})*" if is_list else item


def _longest_first(names: Iterable[str]) -> list[str]:
    return sorted(names, key=len, reverse=True)


def _name_pattern(name: str) -> str:
    """A name may be typed with spaces, and without the s of a plural."""
    return re.sub("[-_]", "[- ]", name) + ("?" if re.search("[a-z]{4}[^s]s$", name) else "")


def _name_rules(program: Program) -> Iterator[PhraseRule]:
    """Each flag, modifier and named value is a phrase by its name alone."""

    def phrase(name: str, after: str, slot: PhraseSlot) -> PhraseRule:
        return PhraseRule(
            _name_pattern(name) + after, (slot,), opening=re.split("[-_]", name)[0][:4]
        )

    for spec in program.inputs:
        if spec.kind == "flag":
            for name in (spec.name, *spec.aliases):
                yield phrase(name, "", PhraseSlot(spec.name, setting="true"))
    known = program.modifiers_by_name()
    for name, meant in program.spellings.items():
        is_usable = len(meant) == 1 and known[meant[0]].effect != "barred"
        if is_usable and re.fullmatch("[a-z0-9-]+", name):
            for after, slot in _ways_to_give(program, known[meant[0]]):
                yield phrase(name, after, slot)


def _ways_to_give(program: Program, modifier: Modifier) -> Iterator[tuple[str, PhraseSlot]]:
    """What may follow a modifier's name.

    In `woods +1` the number may be the woods' own or a further one. Both are read, and the query
    is then given up as ambiguous.
    """
    slot = PhraseSlot(modifier.name, is_modifier=True)
    if modifier.effect == "given":
        yield "[ =]([+-]?[0-9])", slot
        return
    if modifier.most > 1:
        yield r"(?:=| x| \+?)([0-9])", slot
    if any(spec.name == modifier.changes and modifier in spec.named for spec in program.inputs):
        by_name_alone = PhraseSlot(modifier.changes, setting=modifier.name)
    else:
        by_name_alone = slot._replace(setting="")
    yield "", by_name_alone
    if modifier.effect == "add" and (modifier.most == 1 or modifier.amount != 1):
        yield f" {pattern_of(format_signed(modifier.amount))}", by_name_alone
