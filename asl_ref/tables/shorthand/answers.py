"""Work out a query that exactly one calculator understands, in exactly one way."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from weakref import WeakKeyDictionary

from asl_ref.errors import AslRefError
from asl_ref.tables.catalog import Catalog
from asl_ref.tables.interpreter.calculation import calculate
from asl_ref.tables.interpreter.inputs import FLAG_WORDS
from asl_ref.tables.model import Input, calc_command
from asl_ref.tables.program import Program
from asl_ref.tables.shorthand.grammar import ShorthandGrammar, compile_grammar
from asl_ref.tables.shorthand.parser import FilledSlot, parse_query
from asl_ref.tables.shorthand.phrases import Shorthand
from asl_ref.tables.shorthand.quick_answer import QuickAnswer
from asl_ref.tables.words import parse_number, to_name

# A browser or an assistant asks one catalog many times, so its grammars are kept.
_grammars: WeakKeyDictionary[Catalog, dict[str, ShorthandGrammar]] = WeakKeyDictionary()


def answer_shorthand(
    catalog: Catalog, shorthands: Iterable[Shorthand], text: str, options: Mapping[str, str]
) -> QuickAnswer | None:
    """`8+2` is answered by `ift`. `options` are values for the inputs that are remembered."""
    grammars = _grammars.setdefault(catalog, {})
    readings = []
    for shorthand in shorthands:
        # `check` reports a calculator that is faulty. A search goes on without it.
        with suppress(AslRefError):
            program = catalog.program(shorthand.calculator)
            if program.name not in grammars:
                grammars[program.name] = compile_grammar(shorthand, program)
            readings += [(program, slots) for slots in parse_query(grammars[program.name], text)]
    if len(readings) != 1:
        return None
    program, slots = readings[0]
    return _answer(program, slots, options)


def _answer(
    program: Program, slots: tuple[FilledSlot, ...], options: Mapping[str, str]
) -> QuickAnswer:
    specs = {spec.name: spec for spec in program.inputs}
    typed = {slot.name: slot.value for slot in slots if not slot.is_modifier}
    for name, spec in specs.items():
        if spec.remembered and name in options:
            typed.setdefault(name, options[name])
    inputs = {name: _json_value(specs.get(name), value) for name, value in typed.items()}
    uses = [slot for slot in slots if slot.is_modifier]
    modifiers = tuple(f"{use.name}={use.value}" if use.value else use.name for use in uses)
    known = program.modifiers_by_name()
    words = [_input_in_words(specs.get(name), value) for name, value in typed.items()]
    words += [f"{known[use.name].title} {use.value}".strip() for use in uses]
    answer = QuickAnswer(
        table=program.name,
        title=program.title,
        command=calc_command(program.name, inputs, modifiers),
        inputs=inputs,
        modifiers=modifiers,
        reading="; ".join(words),
        entry=program.entry,
    )
    try:
        return answer._replace(calculation=calculate(program, inputs, modifiers))
    except AslRefError as error:
        return answer._replace(refusal=str(error))


def _json_value(spec: Input | None, typed: str) -> bool | int | str:
    """A value as JSON would have it: `+2` is 2. A roll has no `spec`."""
    kind = spec.kind if spec else "roll"
    if kind == "flag" and FLAG_WORDS.get(to_name(typed)):
        return True
    number = parse_number(typed)
    if kind in ("number", "integer") and isinstance(number, int):
        return number
    return typed.upper() if kind == "counter" else typed


def _input_in_words(spec: Input | None, typed: str) -> str:
    """Words such as `Total FP 8`, `Woods` or `rolled 3,4`."""
    if not spec:
        return f"rolled {typed}"
    for named in spec.named:
        if named.name == typed:
            return named.title
    if _json_value(spec, typed) is True:
        return spec.label
    value = typed.upper() if spec.kind == "counter" else typed
    return f"{spec.label.partition(',')[0]} {value}"
