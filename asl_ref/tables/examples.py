"""The snippets of a rule: read them, ask them again with other inputs, and check their answers."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from asl_ref.tables.compiler.declarations import Declaration
from asl_ref.tables.interpreter.calculation import calculate
from asl_ref.tables.interpreter.question import find_input, find_modifier, modifier_texts
from asl_ref.tables.model import Calculation, Example, Given, GivenModifiers
from asl_ref.tables.program import Program
from asl_ref.tables.words import number, quoted


def read_example(snippet: Declaration) -> Example:
    """A snippet's question, and what it expects."""
    snippet.allow(("table", "title", "input", "with", "expect"))
    table, inputs = snippet.get("table", str), snippet.get("input", dict, {})
    expect = snippet.get("expect", dict, {})
    if not expect:
        raise snippet.error('a snippet states its result, as in expect = { outcome = "pinned" }')
    return Example(snippet.get("title", str, ""), table, inputs, snippet.texts("with"), expect)


def takes(program: Program, key: str) -> bool:
    """Whether a calculator has an input."""
    name = key.replace("-", "_")
    return name in _rolls(program) or any(name in (x.name, *x.aliases) for x in program.inputs)


def _rolls(program: Program) -> set[str]:
    """The keys that give rolls."""
    return {"roll", "rolls", *(each.name for each in program.throws)} if program.throws else set()


def overridden(
    program: Program,
    example: Example,
    inputs: Mapping[str, Given | None],
    modifiers: GivenModifiers,
    *,
    throw: bool,
) -> Example:
    """A snippet with other inputs, which expects nothing. A modifier replaces its namesake."""

    rolls = _rolls(program)

    def names(given: Mapping[str, Given | None]) -> dict[str, Given]:
        stated = {key.replace("-", "_"): value for key, value in given.items() if value is not None}
        return {
            key if key in rolls else find_input(program, key).name: stated[key] for key in stated
        }

    def name(text: str) -> str:
        return find_modifier(program, text.partition("=")[0]).name

    new = names({key: value for key, value in inputs.items() if takes(program, key)})
    added = list(modifier_texts(modifiers))
    if not (new or added or throw):
        return example
    rolled = throw or any(key in new for key in ("roll", "rolls"))
    old = {k: v for k, v in names(example.inputs).items() if not (rolled and k in rolls)}
    kept = [each for each in example.modifiers if name(each) not in map(name, added)]
    return replace(example, inputs=old | new, modifiers=(*kept, *added), expect={})


def run(
    program: Program, example: Example, *, throw: bool = False, seed: int | None = None
) -> Calculation:
    """A snippet's answer, held against what it expects."""
    answer = calculate(program, example.inputs, example.modifiers, throw=throw, seed=seed)
    return replace(answer, example=example, differences=tuple(_differences(example, answer)))


def _differences(example: Example, answer: Calculation) -> Iterator[str]:
    """Each way in which the answer is not what the snippet expects."""
    found = answer.to_json()
    for key, expected in example.expect.items():
        actual = found.get(key)
        if key not in found:
            yield f"the snippet expects {quoted(key)}, but the answer has only {', '.join(found)}"
            continue
        if key in ("rolls", "values") and isinstance(expected, dict) and actual:
            actual = {name: actual.get(name) for name in expected}
        if _comparable(expected) != _comparable(actual):
            yield f"the snippet expects {key} {_shown(expected)}, but gets {_shown(actual)}"


def _comparable(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _comparable(str(each)) for key, each in value.items()}
    exact = number(str(value))
    return str(value) if exact is None else exact


def _shown(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} = {each}" for key, each in value.items())[:400]
    return "none" if value is None else quoted(value)
