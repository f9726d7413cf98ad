"""Compile a calculator's shorthand, with the names of its modifiers and flags, to patterns."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from asl_ref.tables.compiler.declarations import Declaration
from asl_ref.tables.interpreter.question import modifiers_by_name
from asl_ref.tables.model import Input, Modifier
from asl_ref.tables.program import Program
from asl_ref.tables.shorthand.screening import (
    SLOT,
    Shorthand,
    ShorthandError,
    any_of,
    pattern_of,
    read_shorthand,
    without_settings,
)
from asl_ref.tables.words import signed

BETWEEN_ITEMS = r", ?| \+ | and | "
_WHOLE, _SIGNED, _ROLL = "[0-9]{1,3}", "[+-][0-9]{1,2}", "[0-9]{1,2}(?:,[0-9]{1,2})?"


class Slot(NamedTuple):
    """What a phrase fills in: an input, a roll or a modifier."""

    name: str
    is_modifier: bool = False
    # Its value is the next group of the pattern, after `prefix`; or else this `setting`.
    setting: str | None = None
    prefix: str = ""
    is_list: bool = False


class Phrase(NamedTuple):
    """Some words of a query, and what they say."""

    pattern: str
    slots: tuple[Slot, ...]
    # The place of its group under `needs`, or -1.
    group: int = -1
    # The letters that it starts with, which spare trying most patterns.
    opening: str = ""


class Grammar(NamedTuple):
    """All that a calculator understands."""

    phrases: tuple[Phrase, ...]
    groups: int
    never: str


def compile_phrases(declaration: Declaration, program: Program) -> Grammar | None:
    """The grammar of a declaration that has a shorthand. A fault in it is a `TableError`."""
    if "shorthand" not in declaration.data:
        return None
    try:
        if not (shorthand := read_shorthand(declaration.block.text)):
            raise ShorthandError("write it as a table, under the line [shorthand]")
        return grammar_of(shorthand, program)
    except ShorthandError as error:
        raise declaration.error(str(error).rstrip("."), "shorthand") from None


def grammar_of(shorthand: Shorthand, program: Program) -> Grammar:
    """`{fp} fp` becomes a pattern for `8 fp`, with a slot for the input `fp`."""
    needed = [(x, place) for place, group in enumerate(shorthand.needs) for x in group]
    written = [*needed, *((each, -1) for each in shorthand.may)]
    phrases = [_compiled(text, program)._replace(group=group) for text, group in written]
    phrases += _names(program)
    return Grammar(tuple(phrases), len(shorthand.needs), any_of(shorthand.never))


def _compiled(phrase: str, program: Program) -> Phrase:
    pieces = SLOT.split(without_settings(phrase))
    pattern, slots = pattern_of(pieces[0]), []
    for sign, name, after in zip(pieces[1::4], pieces[2::4], pieces[4::4], strict=True):
        slot, value = _slot(program, name)
        value = {"+": _SIGNED, "-": _WHOLE}.get(sign, value)
        pattern += f"({value}){pattern_of(after)}"
        slots.append(slot._replace(prefix="-" if sign == "-" else ""))
    for _, name, setting in SLOT.findall(phrase):
        slots += [_slot(program, name)[0]._replace(setting=setting)] if setting else []
    return Phrase(pattern, tuple(slots))


def _slot(program: Program, name: str) -> tuple[Slot, str]:
    """The slot with a name, and the pattern of its values."""
    for each in program.inputs:
        if each.name == name:
            return Slot(name, is_list=each.kind == "list"), _values_of(each)
    if any(each.name == name for each in program.throws):
        return Slot(name), _ROLL
    if any(each.name == name for each in program.modifiers):
        return Slot(name, is_modifier=True), _WHOLE
    raise ShorthandError(f"`shorthand` speaks of {name!r}, which is no input, roll or modifier")


def _values_of(asked: Input) -> str:
    is_list = asked.kind == "list"
    # A counter's own groups would be taken for slots.
    values = [re.sub(r"(?<!\\)\((?!\?)", "(?:", form.pattern) for form in asked.forms]
    values += map(pattern_of if is_list else _spaced, _longest_first(asked.choices))
    values += {"integer": [_WHOLE], "number": [_WHOLE + r"(?:\.5|½)?"]}.get(asked.kind, [])
    item = f"(?:{'|'.join(values) or '(?!)'})"
    if asked.joined_by:
        item += f"(?:{pattern_of(asked.joined_by)}{item})*"
    return f"{item}(?:(?:{BETWEEN_ITEMS}){item})*" if is_list else item


def _longest_first(names: Iterable[str]) -> list[str]:
    return sorted(names, key=len, reverse=True)


def _spaced(name: str) -> str:
    """A name may be typed with spaces, and without the s of a plural."""
    return re.sub("[-_]", "[- ]", name) + ("?" if re.search("[a-z]{4}[^s]s$", name) else "")


def _names(program: Program) -> Iterator[Phrase]:
    """Each flag, modifier and named value is a phrase by its name alone."""

    def phrase(name: str, after: str, slot: Slot) -> Phrase:
        return Phrase(_spaced(name) + after, (slot,), opening=re.split("[-_]", name)[0][:4])

    for each in program.inputs:
        for name in (each.name, *each.aliases) if each.kind == "flag" else ():
            yield phrase(name, "", Slot(each.name, setting="true"))
    known = modifiers_by_name(program)
    for name, meant in program.spellings.items():
        is_usable = not meant[1:] and known[meant[0]].effect != "barred"
        if is_usable and re.fullmatch("[a-z0-9-]+", name):
            for after, slot in _ways_to_give(program, known[meant[0]]):
                yield phrase(name, after, slot)


def _ways_to_give(program: Program, modifier: Modifier) -> Iterator[tuple[str, Slot]]:
    """What may follow a modifier's name.

    In `woods +1` the number may be the woods' own or a further one. Both are read, and the query
    is then given up as ambiguous.
    """
    slot = Slot(modifier.name, is_modifier=True)
    if modifier.effect == "given":
        yield "[ =]([+-]?[0-9])", slot
        return
    if modifier.most > 1:
        yield r"(?:=| x| \+?)([0-9])", slot
    is_named = any(modifier in each.named for each in program.inputs)
    plain = Slot(modifier.changes, setting=modifier.name) if is_named else slot._replace(setting="")
    own = pattern_of(signed(modifier.amount))
    yield "", plain
    if modifier.effect == "add" and (modifier.most == 1 or modifier.amount != 1):
        yield f" {own}", plain
