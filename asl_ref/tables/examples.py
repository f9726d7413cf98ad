"""The snippets of a rule: read them, ask them again with other inputs, and check their answers."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from asl_ref.tables.compiler.declarations import Declaration
from asl_ref.tables.interpreter.calculation import calculate
from asl_ref.tables.interpreter.question import find_input, find_modifier, modifier_texts
from asl_ref.tables.model import Calculation, Example, InputValue, ModifierValues
from asl_ref.tables.program import Program
from asl_ref.tables.words import parse_number, quoted

_LONGEST_SHOWN = 400


def read_example(snippet: Declaration) -> Example:
    """A snippet's question, and what it expects."""
    snippet.allow(("table", "title", "input", "with", "expect"))
    table = snippet.get("table", str)
    inputs = snippet.get("input", dict, {})
    expect = snippet.get("expect", dict, {})
    if not expect:
        raise snippet.error('a snippet states its result, as in expect = { outcome = "pinned" }')
    return Example(snippet.get("title", str, ""), table, inputs, snippet.texts("with"), expect)


def run_example(
    program: Program, example: Example, *, throw: bool = False, seed: int | None = None
) -> Calculation:
    """A snippet's answer. Its `differences` say where it is not what the snippet expects."""
    answer = calculate(program, example.inputs, example.modifiers, throw=throw, seed=seed)
    return replace(answer, example=example, differences=tuple(_differences(example, answer)))


def takes_input(program: Program, key: str) -> bool:
    """Whether a calculator has an input or a roll of that name."""
    name = key.replace("-", "_")
    if name in _roll_keys(program):
        return True
    return any(name == spec.name or name in spec.aliases for spec in program.inputs)


def with_overrides(
    program: Program,
    example: Example,
    inputs: Mapping[str, InputValue | None],
    modifiers: ModifierValues,
    *,
    throw: bool,
) -> Example:
    """A snippet with other inputs, which then expects nothing.

    A modifier replaces the snippet's own of that name, and a new roll replaces all of its rolls.
    """
    taken = {key: value for key, value in inputs.items() if takes_input(program, key)}
    new_inputs = _by_input_name(program, taken)
    new_modifiers = list(modifier_texts(modifiers))
    if not (new_inputs or new_modifiers or throw):
        return example
    old_inputs = _by_input_name(program, example.inputs)
    if throw or "roll" in new_inputs or "rolls" in new_inputs:
        for key in _roll_keys(program):
            old_inputs.pop(key, None)
    kept_modifiers = []
    for text in example.modifiers:
        name = _modifier_name(program, text)
        if not any(_modifier_name(program, new) == name for new in new_modifiers):
            kept_modifiers.append(text)
    all_modifiers = (*kept_modifiers, *new_modifiers)
    return replace(example, inputs=old_inputs | new_inputs, modifiers=all_modifiers, expect={})


def _roll_keys(program: Program) -> set[str]:
    """The keys that give rolls."""
    if not program.throws:
        return set()
    return {"roll", "rolls", *(throw.name for throw in program.throws)}


def _by_input_name(
    program: Program, inputs: Mapping[str, InputValue | None]
) -> dict[str, InputValue]:
    """The values that are given, each under its input's own name and not an alias."""
    renamed = {}
    for key, value in inputs.items():
        if value is not None:
            name = key.replace("-", "_")
            if name not in _roll_keys(program):
                name = find_input(program, name).name
            renamed[name] = value
    return renamed


def _modifier_name(program: Program, text: str) -> str:
    return find_modifier(program, text.partition("=")[0]).name


def _differences(example: Example, answer: Calculation) -> Iterator[str]:
    """Each way in which the answer is not what the snippet expects."""
    record = answer.to_json()
    for key, expected in example.expect.items():
        if key not in record:
            yield f"the snippet expects {quoted(key)}, but the answer has only {', '.join(record)}"
            continue
        actual = record[key]
        # Of these two, a snippet need only state the ones that it cares about.
        if key in ("rolls", "values") and isinstance(expected, dict) and actual:
            actual = {name: actual.get(name) for name in expected}
        if _comparable(expected) != _comparable(actual):
            yield f"the snippet expects {key} {_in_words(expected)}, but gets {_in_words(actual)}"


def _comparable(value: Any) -> Any:
    """A value in a form in which `2.5` equals `"5/2"`."""
    if isinstance(value, dict):
        return {key: _comparable(str(item)) for key, item in value.items()}
    number = parse_number(str(value))
    return str(value) if number is None else number


def _in_words(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} = {item}" for key, item in value.items())[:_LONGEST_SHOWN]
    return "none" if value is None else quoted(value)
