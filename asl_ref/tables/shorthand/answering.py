"""Work out a query that exactly one calculator understands, in exactly one way."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from asl_ref.errors import AslRefError
from asl_ref.tables.catalog import Catalog
from asl_ref.tables.interpreter.calculation import calculate
from asl_ref.tables.interpreter.question import modifiers_by_name
from asl_ref.tables.model import Example
from asl_ref.tables.program import Program
from asl_ref.tables.shorthand.parsing import Filled, readings
from asl_ref.tables.shorthand.phrases import grammar_of
from asl_ref.tables.shorthand.quick_answer import QuickAnswer
from asl_ref.tables.shorthand.screening import Shorthand
from asl_ref.tables.words import name_of, number


def answer_shorthand(
    catalog: Catalog, shorthands: Iterable[Shorthand], text: str, options: Mapping[str, str]
) -> QuickAnswer | None:
    """`8+2` is answered by `ift`. `options` are values for the inputs that are remembered."""
    found = list(_readings(catalog, shorthands, text))
    if len(found) != 1:
        return None
    program, filled = found[0]
    remembered = [x.name for x in program.inputs if x.remembered and x.name in options]
    typed = {each.name: each.value for each in filled if not each.is_modifier}
    typed |= {name: options[name] for name in remembered if name not in typed}
    inputs = {name: _plain(program, name, value) for name, value in typed.items()}
    modifiers = tuple(f"{x.name}={x.value}".rstrip("=") for x in filled if x.is_modifier)
    answer = QuickAnswer(
        program.name,
        program.title,
        Example("", program.name, inputs, modifiers, {}).command,
        inputs,
        modifiers,
        "; ".join(_in_words(program, typed, [each for each in filled if each.is_modifier])),
        entry=program.entry,
    )
    try:
        return answer._replace(calculation=calculate(program, inputs, modifiers))
    except AslRefError as error:
        return answer._replace(refusal=str(error))


def _readings(
    catalog: Catalog, shorthands: Iterable[Shorthand], text: str
) -> Iterator[tuple[Program, tuple[Filled, ...]]]:
    for shorthand in shorthands:
        # `check` reports a calculator that is faulty. A search goes on without it.
        with suppress(AslRefError):
            program = catalog.program(shorthand.calculator)
            yield from ((program, each) for each in readings(grammar_of(shorthand, program), text))


def _plain(program: Program, name: str, typed: str) -> bool | int | str:
    """A value as JSON would have it: `+2` is 2."""
    kind = next((each.kind for each in program.inputs if each.name == name), "")
    if kind == "flag" and name_of(typed) in ("true", "yes", "1"):
        return True
    if kind in ("number", "integer") and isinstance(value := number(typed), int):
        return value
    return typed.upper() if kind == "counter" else typed


def _in_words(program: Program, typed: Mapping[str, str], uses: list[Filled]) -> Iterator[str]:
    """`Total FP: 8`, `Woods`, `Leadership -1`."""
    known, inputs = modifiers_by_name(program), {each.name: each for each in program.inputs}
    for name, value in typed.items():
        asked, plain = inputs.get(name), _plain(program, name, value)
        if not asked:
            yield f"rolled {value}"
        elif named := [each.title for each in asked.named if each.name == value]:
            yield named[0]
        elif plain is True:
            yield asked.label
        else:
            shown = plain if asked.kind == "counter" else value
            yield f"{asked.label.partition(',')[0]} {shown}"
    yield from (f"{known[each.name].title} {each.value}".strip() for each in uses)
