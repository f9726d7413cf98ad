"""Compile the inputs that a declaration lists under `[inputs]`."""

import re
from dataclasses import replace
from typing import Any

from asl_ref.errors import either
from asl_ref.tables.compiler.declarations import Declaration
from asl_ref.tables.model import CounterForm, Input
from asl_ref.tables.words import normalize, quoted, to_label, to_name

MAX_INPUTS = 60
MAX_FIELDS = 6
# Every calculator has these options, so no input can have such a name.
RESERVED = {"roll", "rolls", "with", "modifiers", "dice", "seed", "json", "help", "vary", "as_json"}
_KINDS = ("number", "integer", "flag", "choice", "counter", "list")
_KEYS = (
    *("type", "label", "default", "optional", "min", "max", "above", "rule", "unit", "aliases"),
    *("choices", "bare", "forms", "fields", "example", "joined_by", "second"),
    *("group", "usual", "remembered", "compare"),
)
_FIELD = re.compile(r"\{(\+?)([a-z][a-z0-9_]*)\}")
_FIELD_VALUE = r"[0-9]{1,3}(?:\.[0-9]|½)?"


def unit_of(name: str) -> str:
    """What a step calls a number: `DRM` for `attacker_drm`, and `morale` for `morale`."""
    word = name.rpartition("_")[2]
    return word.upper() if len(word) <= 3 else word


def compile_input(inputs: Declaration, name: str) -> Input:
    """`fp = { type = "number", label = "Total FP", above = 0 }` is a required number over 0."""
    if inputs.checked_name(name, name) in RESERVED:
        raise inputs.error(f"{quoted(name)} cannot name an input: choose another word", name)
    part = inputs.part(name, _KEYS)
    kind: Any = part.get("type", str)
    if kind not in _KINDS:
        raise part.error(f"an input's type is {either(_KINDS)}", "type")
    choices = _choices(part)
    second = part.part("second", ("of", "counts_as"))
    default = False if kind == "flag" else part.data.get("default")
    required = default is None and not part.get("optional", bool, False)
    declared = Input(
        name,
        kind,
        part.get("label", str, to_label(name)),
        required,
        default,
        minimum=part.get("above", int, part.get("min", int, Input.minimum)),
        maximum=part.get("max", int, Input.maximum),
        above_minimum="above" in part.data,
        choices=tuple(choices),
        aliases=tuple(part.checked_name(alias, "aliases") for alias in part.texts("aliases")),
        rule=part.rule(),
        unit=part.get("unit", str, unit_of(name)),
        forms=tuple(_counter_form(part, form) for form in part.part("forms").data),
        example=part.get("example", str, ""),
        joined_by=part.get("joined_by", str, ""),
        bare=part.get("bare", str, ""),
        second_names=second.texts("of"),
        second_counts_as=second.get("counts_as", str, ""),
        choice_labels=tuple(choices.values()),
        group=part.get("group", str, ""),
        usual=part.get("usual", bool, required),
        remembered=part.get("remembered", bool, False),
        compare=tuple(part.get("compare", str, "").replace(",", " ").split()),
    )
    return _checked(part, declared)


def _choices(part: Declaration) -> dict[str, str]:
    """A list of labels, or a table of each name's label."""
    if isinstance(part.data.get("choices"), dict):
        labels = part.part("choices")
        return {to_name(name): labels.get(name, str) for name in labels.data}
    choices = {}
    for text in part.texts("choices"):
        choices[to_name(text)] = to_label(text) if text == to_name(text) else text
    return choices


def _counter_form(part: Declaration, kind: str) -> CounterForm:
    """In `mg:{fp}-{range}` each field is a number, and `{+name}` is one with its sign."""
    written = part.part("forms").get(kind, str)
    limits = part.part("fields")
    compact = normalize(written).replace(" ", "")
    slots = list(_FIELD.finditer(compact))
    if len(slots) > MAX_FIELDS:
        raise part.error(f"a counter has at most {MAX_FIELDS} fields", "forms")
    pattern = ""
    fields = []
    position = 0
    for slot in slots:
        sign, name = slot.groups()
        pattern += _literal(compact[position : slot.start()])
        pattern += f"([+-]{_FIELD_VALUE})" if sign else f"({_FIELD_VALUE})"
        position = slot.end()
        bounds = limits.get(name, list, [Input.minimum, Input.maximum])
        if [type(bound) for bound in bounds] != [int, int]:
            raise limits.error(f"give the least and the greatest {name}, as in [1, 12]", name)
        fields.append((name, bounds[0], bounds[1]))
    pattern += _literal(compact[position:])
    in_capitals = _FIELD.sub(lambda slot: slot[1] + slot[2].upper(), written)
    return CounterForm(kind, in_capitals, pattern, tuple(fields))


def _literal(text: str) -> str:
    """A pattern for a text that both Python and JavaScript accept."""
    return re.sub(r"[\\^$.*+?()\[\]{}|]", r"\\\g<0>", text)


def _checked(part: Declaration, declared: Input) -> Input:
    kind = declared.kind
    default = declared.default
    lacking = {
        "choice": not declared.choices,
        "counter": not declared.forms,
        "list": not (declared.choices or declared.forms),
    }
    if lacking.get(kind):
        raise part.error(f"the {kind} `{declared.name}` needs its `choices` or `forms`")
    if taken := RESERVED.intersection(declared.aliases):
        raise part.error(f"{quoted(min(taken))} cannot name an input", "aliases")
    if declared.bare not in ("", *declared.choices):
        raise part.error("`bare` must be one of the choices", "bare")
    if default is None or kind == "flag":
        return declared
    if isinstance(default, str) and to_name(default) in declared.choices and kind != "list":
        return replace(declared, default=to_name(default))
    if type(default) is int and kind in ("number", "integer"):
        return declared
    wanted = f"one of {', '.join(declared.choices)}" if kind == "choice" else "a whole number"
    raise part.error(f"the default must be {wanted}", "default")
