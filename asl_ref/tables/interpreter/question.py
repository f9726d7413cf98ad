"""Read a question as a player puts it: inputs as typed, and modifiers by any of their names."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from asl_ref.errors import either
from asl_ref.tables.interpreter.inputs import check_range, find_named, read_sum, read_value
from asl_ref.tables.interpreter.refusals import Refusal
from asl_ref.tables.model import Input, InputValue, Modifier, ModifierValues, as_typed
from asl_ref.tables.program import Program
from asl_ref.tables.remedies import RetryLikeThis, RunToList
from asl_ref.tables.words import (
    Number,
    did_you_mean,
    format_signed,
    normalize,
    parse_number,
    quoted,
    simplify,
    to_name,
)

MAX_TYPED = 2000
# A modifier's value may be typed as a whole counter. This matches the 8 of `8-1`.
_COUNTER_PREFIX = re.compile(r"^(?:[6-9]|10)(?=[+-][0-9]$)")


class ModifierUse(NamedTuple):
    """A modifier in a question, with its count, or with its value if the player gives that."""

    modifier: Modifier
    number: int = 1


class CalculatorQuestion(NamedTuple):
    """What the player gave, with each part checked by itself."""

    # The inputs that are no numbers.
    values: dict[str, Any]
    # For each number, the terms of its sum: `4+4+1` has three.
    terms: dict[str, list[Number]]
    uses: list[ModifierUse]


def read_question(
    program: Program, inputs: Mapping[str, InputValue], modifiers: ModifierValues
) -> CalculatorQuestion:
    """Read every input and modifier: `{"attack": "4+2½"}` has the terms 4 and 5/2."""
    question = CalculatorQuestion({}, {}, [])
    for key, value in inputs.items():
        _add_input(program, question, find_input(program, key), value)
    for text in modifier_texts(modifiers):
        question.uses.append(_read_use(program, text))
    return question


def find_input(program: Program, key: str) -> Input:
    """The input that a key names, with `-` or `_` in it."""
    name = key.replace("-", "_")
    for spec in program.inputs:
        if name == spec.name or name in spec.aliases:
            return spec
    names = [spec.name for spec in program.inputs]
    hint = did_you_mean(name, names) or f" It takes {either(names or ['only a roll'])}."
    raise Refusal(f"{program.name} has no input {quoted(key)}", hint=hint)


def _add_input(
    program: Program, question: CalculatorQuestion, spec: Input, value: InputValue
) -> None:
    typed = as_typed(value)
    if spec.name in question.values or spec.name in question.terms:
        raise Refusal(f"`{spec.name}` is given twice. Give it once")
    if len(typed) > MAX_TYPED:
        raise Refusal(f"`{spec.name}` has over {MAX_TYPED} characters")
    if spec.kind not in ("number", "integer") or to_name(typed) in spec.choices:
        question.values[spec.name] = read_value(spec, typed)
    elif isinstance(value, Fraction):
        question.terms[spec.name] = [simplify(value)]
        check_range(spec, question.terms[spec.name])
    else:
        typed_sum = read_sum(spec, typed)
        question.terms[spec.name] = typed_sum.terms
        named = _replace_second_name(program, spec, typed_sum.named)
        question.uses.extend(map(ModifierUse, named))


def _replace_second_name(program: Program, spec: Input, named: list[Modifier]) -> list[Modifier]:
    """In a pair such as `squad+leader`, the name that only joins the other becomes a modifier."""
    if len(named) != 2:
        return named
    names = [modifier.name for modifier in named]
    second = next((name for name in spec.second_names if name in names), None)
    stand_ins = [other for other in program.modifiers if other.name == spec.second_counts_as]
    if not second or not stand_ins:
        return named
    first = named[1] if names[0] == second else named[0]
    return [first, *stand_ins]


def modifier_texts(modifiers: ModifierValues) -> Iterator[str]:
    """Each modifier as `name` or `name=N`. One text may list several, with commas.

    >>> list(modifier_texts({"cx": True, "ffmo": False, "leadership": -1}))
    ['cx', 'leadership=-1']
    """
    if isinstance(modifiers, str):
        texts = [modifiers]
    elif isinstance(modifiers, Mapping):
        given = {name: value for name, value in modifiers.items() if value is not False}
        texts = [name if value is True else f"{name}={value}" for name, value in given.items()]
    else:
        texts = list(modifiers)
    for text in texts:
        yield from filter(normalize, str(text).split(","))


def find_modifier(program: Program, typed: str) -> Modifier:
    """A modifier by its name or an alias. `by-` or `vs-` may be left out if it has one side."""
    name = to_name(typed)
    known = program.modifiers_by_name()
    meant = program.spellings.get(name, ())
    if len(meant) > 1:
        raise Refusal(f"Say whose state {name} is: use {either(meant)}")
    if meant:
        return known[meant[0]]
    typable = [modifier for modifier in known.values() if modifier.name in program.spellings]
    if modifier := find_named(typable, name):
        return modifier
    raise Refusal(
        f"{program.name} has no modifier {quoted(normalize(typed))}",
        hint=_suggest_modifier(program, name),
        remedies=[RunToList("list its modifiers", ("calc", program.name, "--help"))],
    )


def _suggest_modifier(program: Program, name: str) -> str:
    """Suggest the input of that name, or else the nearest modifiers, also without a prefix."""
    for spec in program.inputs:
        if spec.name == name.replace("-", "_"):
            return f" Did you mean `{spec.name}`?"
    known = program.modifiers_by_name()
    return did_you_mean(name, known) or did_you_mean(name.partition("-")[2], known)


def _read_use(program: Program, text: str) -> ModifierUse:
    """Read `name` or `name=N`."""
    name, has_number, written = text.partition("=")
    modifier = find_modifier(program, name)
    if modifier.effect == "given":
        return ModifierUse(modifier, _read_given_value(modifier, written))
    count = parse_number(written) if has_number else 1
    if isinstance(count, int) and 0 <= count <= modifier.most:
        return ModifierUse(modifier, count)
    if modifier.most == 1:
        advice = "it counts once, and takes no number"
    else:
        advice = f"give how many times it counts, 0 to {modifier.most}"
    raise Refusal(f"`{modifier.name}` is {modifier.value}: {advice}", modifier.rule)


def _read_given_value(modifier: Modifier, written: str) -> int:
    value = parse_number(_COUNTER_PREFIX.sub("", normalize(written)))
    low, high = modifier.limits
    if isinstance(value, int) and low <= value <= high:
        return value
    example = min(max(-1, low), high)
    raise Refusal(
        f"`{modifier.name}` needs its value, a whole number "
        f"from {format_signed(low)} to {format_signed(high)}",
        modifier.rule,
        remedies=[RetryLikeThis("give its value", "with", f"{modifier.name}={example}")],
    )
