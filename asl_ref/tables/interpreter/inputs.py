"""Read the value of one input as a player types it: a flag, a choice, a counter, a list, a sum."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from asl_ref.errors import either
from asl_ref.tables.interpreter.refusals import Refusal
from asl_ref.tables.model import Input, Modifier
from asl_ref.tables.program import Record
from asl_ref.tables.words import Number, did_you_mean, normalize, parse_number, quoted, to_name

MAX_LISTED = 40
FLAG_WORDS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


class TypedSum(NamedTuple):
    """What was typed for a number: `woods+1` has the term 1, and the named value `woods`."""

    terms: list[Number]
    named: list[Modifier]


def read_value(spec: Input, typed: str) -> Any:
    """The value of an input that is no number: `yes` is True for a flag."""
    if spec.kind == "flag":
        return _read_flag(spec, typed)
    if spec.kind == "list":
        return _read_list(spec, typed)
    if spec.kind == "counter":
        return _read_counter(spec, typed)
    return _read_choice(spec, typed)


def _cannot_be(spec: Input, typed: str, advice: str, names: Sequence[str] = ()) -> Refusal:
    reason = f"`{spec.name}` cannot be {quoted(typed)}. {advice}"
    return Refusal(reason, spec.rule, did_you_mean(to_name(typed), names))


def _read_flag(spec: Input, typed: str) -> bool:
    word = to_name(typed)
    if word not in FLAG_WORDS:
        raise _cannot_be(spec, typed, "Use true or false")
    return FLAG_WORDS[word]


def _read_choice(spec: Input, typed: str) -> Any:
    word = to_name(typed)
    if word in spec.choices:
        return word
    if spec.bare and word in FLAG_WORDS:
        return spec.bare if FLAG_WORDS[word] else spec.default
    raise _cannot_be(spec, typed, f"Use {either(spec.choices)}", spec.choices)


def _read_counter(spec: Input, typed: str) -> Record:
    """A counter such as `4-6-7` is a record of its kind, its text and its fields."""
    compact = normalize(typed).replace(" ", "")
    for form in spec.forms:
        match = re.fullmatch(form.pattern, compact)
        if not match:
            continue
        counter = Record(kind=form.kind, text=compact.upper())
        for (name, low, high), written in zip(form.fields, match.groups(), strict=True):
            counter[name] = parse_number(written)
            if not low <= counter[name] <= high:
                raise _cannot_be(spec, typed, f"Its {name} must be {low} to {high}")
        return counter
    example = spec.example or either([form.written for form in spec.forms])
    raise _cannot_be(spec, typed, f"Write it like {example}")


def _read_list(spec: Input, typed: str) -> tuple[Any, ...]:
    """Counters may be separated by spaces as well as by commas."""
    parts = re.split("[,; ]" if spec.forms else "[,;]", normalize(typed))
    items = [part.strip() for part in parts if part.strip()]
    if len(items) > MAX_LISTED or (spec.required and not items):
        raise Refusal(f"`{spec.name}` must list 1 to {MAX_LISTED} items")
    return tuple(_read_item(spec, item) for item in items)


def _read_item(spec: Input, typed: str) -> Any:
    read_word = _read_counter if spec.forms else _read_choice
    if spec.joined_by:
        return tuple(read_word(spec, word) for word in typed.split(spec.joined_by))
    return read_word(spec, typed)


def read_sum(spec: Input, typed: str) -> TypedSum:
    """Read numbers and names that are added up, such as `4+4+1` or `woods+1`.

    >>> read_sum(Input("attack", "number", "Attacking FP"), "4+2½").terms
    [4, Fraction(5, 2)]
    """
    text = normalize(typed)
    if find_named(spec.named, text):
        parts = [text]
    else:
        # Only names are listed with commas: 2,5 may be meant as 2.5.
        separator = r"\+|,(?! ?[0-9])" if spec.named else r"\+"
        parts = re.split(separator, text.removeprefix("+"))
    typed_sum = TypedSum([], [])
    for part in parts:
        number = parse_number(part.removesuffix("%") if "percent" in spec.label else part)
        if number is not None:
            typed_sum.terms.append(number)
        elif modifier := find_named(spec.named, part):
            typed_sum.named.append(modifier)
        else:
            raise _not_a_number(spec, typed)
    check_range(spec, typed_sum.terms)
    return typed_sum


def _not_a_number(spec: Input, typed: str) -> Refusal:
    if spec.named:
        names = [modifier.name for modifier in spec.named]
        return _cannot_be(spec, typed, "Give a number, or one of its names", names)
    wanted = "a whole number" if spec.kind == "integer" else "a number, such as 7, 2.5 or 4+4+1"
    return Refusal(f"`{spec.name}` must be {either([wanted, *spec.choices])}, not {quoted(typed)}")


def check_range(spec: Input, terms: list[Number]) -> None:
    """Refuse terms whose sum the input cannot take."""
    total = sum(terms)
    if spec.kind == "integer" and total.denominator != 1:
        raise Refusal(f"`{spec.name}` must be a whole number")
    is_too_low = total <= spec.minimum if spec.above_minimum else total < spec.minimum
    if terms and (is_too_low or total > spec.maximum):
        low = f"above {spec.minimum} and at most" if spec.above_minimum else f"{spec.minimum} to"
        raise Refusal(f"`{spec.name}` must be {low} {spec.maximum}", spec.rule)


def find_named(modifiers: Sequence[Modifier], typed: str) -> Modifier | None:
    """A modifier by its name, whose words may be in any order and lack a plural's s.

    `dry stream` finds stream-dry, and `shellhole` finds shellholes.
    """
    name = to_name(typed)
    for modifier in modifiers:
        if modifier.name == name:
            return modifier
    stems = _stems(name)
    return next((modifier for modifier in modifiers if _stems(modifier.name) == stems), None)


def _stems(name: str) -> list[str]:
    return sorted(word.removesuffix("s") for word in name.split("-"))
