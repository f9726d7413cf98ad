"""The operators of formulas, and the functions that need nothing but their arguments.

A value is None, a bool, an exact number, a text, a list (as a tuple) or a `Record`.
"""

import math
import operator
import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any

from asl_ref.tables import words
from asl_ref.tables.interpreter.refusals import FormulaError
from asl_ref.tables.program import Record
from asl_ref.tables.words import Number

MAX_DIGITS = 60
MAX_ITEMS = 1000
MAX_TEXT = 2000
_NESTED = (tuple, Record)
_TOO_LARGE = 10**MAX_DIGITS


def to_text(value: Any) -> str:
    """A value as a step shows it.

    >>> to_text((Fraction(5, 2), Record(text="4-6-7"), True)), to_text(None)
    ('2½, 4-6-7, true', '')
    """
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, tuple):
        return ", ".join(map(to_text, value))
    if isinstance(value, Record):
        return to_text(value.get("text"))
    return words.format_number(value)


def _type_error(value: Any, wanted: str) -> FormulaError:
    shown = "none" if value is None else words.quoted(to_text(value))
    return FormulaError(f"{shown} is no {wanted}")


def as_number(value: Any) -> Number:
    """A value that must be a number. True counts 1, and false 0."""
    if isinstance(value, int):
        return int(value)
    if isinstance(value, Fraction):
        return value
    raise _type_error(value, "number")


def as_whole(value: Any) -> int:
    """A value that must be a whole number."""
    if isinstance(value, int):
        return int(value)
    raise _type_error(value, "whole number")


def as_list(value: Any) -> tuple[Any, ...]:
    """A value that must be a list."""
    if isinstance(value, tuple):
        return value
    raise _type_error(value, "list")


def count_items(value: Any) -> int:
    """How many items a value holds, those of its own lists and records included."""
    if not isinstance(value, _NESTED):
        return 0
    return len(value) + sum(map(count_items, _items_of(value)))


def nesting_depth(value: Any) -> int:
    """How deeply lists and records nest in a value."""
    if not isinstance(value, _NESTED):
        return 0
    return 1 + max(map(nesting_depth, _items_of(value)), default=0)


def _items_of(value: tuple[Any, ...] | Record) -> Iterable[Any]:
    return value.values() if isinstance(value, Record) else value


def _within_limits(value: Number) -> Number:
    if abs(value.numerator) >= _TOO_LARGE or value.denominator >= _TOO_LARGE:
        raise FormulaError(f"a number has over {MAX_DIGITS} digits")
    return words.simplify(value)


def _join(parts: Iterable[Any], between: Any = ", ") -> str:
    whole = to_text(between).join(map(to_text, parts))
    if len(whole) > MAX_TEXT:
        raise FormulaError(f"a text has over {MAX_TEXT} characters")
    return whole


def _add(left: Any, right: Any) -> Any:
    if isinstance(left, str) and isinstance(right, str):
        return _join((left, right), "")
    if isinstance(left, tuple):
        return left + as_list(right)
    return _within_limits(as_number(left) + as_number(right))


def _divide(left: Any, right: Any) -> Number:
    dividend = as_number(left)
    divisor = as_number(right)
    if not divisor:
        raise FormulaError("it divides by zero")
    return _within_limits(Fraction(dividend, divisor))


def _remainder(left: Any, right: Any) -> Number:
    quotient = math.floor(_divide(left, right))
    return _within_limits(as_number(left) - quotient * as_number(right))


def _numbers(values: tuple[Any, ...]) -> list[Number]:
    """The arguments of `min(a, b)` or of `min(list)`."""
    return list(map(as_number, values if len(values) > 1 else as_list(values[0])))


def _sum(values: Any) -> Number:
    total: Number = 0
    for value in as_list(values):
        total = _within_limits(total + as_number(value))
    return total


def _item(values: Any, place: Any) -> Any:
    if not -len(as_list(values)) <= as_whole(place) < len(values):
        raise FormulaError(f"a list of {len(values)} has no item {as_whole(place)}")
    return values[place]


def _field(record: Any, name: str) -> Any:
    if record is not None and not isinstance(record, Record):
        raise _type_error(record, "record")
    return record.get(name) if record else None


def _digits(value: Any) -> int:
    match = re.search(r"[0-9]{1,9}", to_text(value))
    return int(match[0]) if match else 0


def _comparison(holds: Callable[[Number, Number], bool]) -> Callable[[Any, Any], bool]:
    return lambda left, right: holds(as_number(left), as_number(right))


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "+": _add,
    "-": lambda left, right: _within_limits(as_number(left) - as_number(right)),
    "*": lambda left, right: _within_limits(as_number(left) * as_number(right)),
    "/": _divide,
    "//": lambda left, right: math.floor(_divide(left, right)),
    "%": _remainder,
    "<": _comparison(operator.lt),
    "<=": _comparison(operator.le),
    ">": _comparison(operator.gt),
    ">=": _comparison(operator.ge),
    "==": operator.eq,
    "!=": operator.ne,
    "in": lambda value, values: value in as_list(values),
    "not": operator.not_,
    "list": lambda *values: values,
    "record": lambda *pairs: Record(zip(pairs[::2], pairs[1::2], strict=True)),
    "item": _item,
    "field": _field,
    "sentence": lambda *parts: _join(parts, ""),
    "abs": lambda value: abs(as_number(value)),
    "floor": lambda value: math.floor(as_number(value)),
    "ceil": lambda value: math.ceil(as_number(value)),
    "min": lambda *values: min(_numbers(values), default=None),
    "max": lambda *values: max(_numbers(values), default=None),
    "sum": _sum,
    "len": lambda values: len(as_list(values)),
    "any": lambda values: any(as_list(values)),
    "all": lambda values: all(as_list(values)),
    "first": lambda values: next(iter(as_list(values)), None),
    "sorted": lambda values: tuple(sorted(_numbers((values,)))),
    "place": lambda values, value: values.index(value) if value in as_list(values) else None,
    "places": lambda values: tuple(range(len(as_list(values)))),
    "join": lambda values, between=", ": _join(as_list(values), between),
    "text": lambda value: _join((value,)),
    "signed": lambda value: words.format_signed(as_number(value)),
    "decimal": lambda value: words.format_decimal(as_number(value)),
    "name": lambda value: words.to_name(to_text(value)),
    "names": lambda value: tuple(map(words.to_name, to_text(value).split(","))),
    "digits": _digits,
    "is_number": lambda value: isinstance(value, int | Fraction),
}
