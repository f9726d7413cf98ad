"""Write a program as JSON, for the interpreter in `site/static/calculator/engine/`.

`programs.js` there documents the layout, and reads it.
"""

from collections.abc import Mapping
from dataclasses import is_dataclass
from fractions import Fraction
from typing import Any

from asl_ref.tables.program import Action, Program, Record

# Raise it when the interpreter of an earlier site would misread a program.
FORMAT = 2


def export(program: Program) -> dict[str, Any]:
    """A program, and then all that it calls, each once: `{"format": 2, "programs": [...]}`."""
    exported: dict[str, Any] = {}

    def add(current: Program) -> None:
        if current.name in exported:
            return
        alone = current._replace(calls={})
        exported[current.name] = to_json(alone) if current is program else _callee_json(alone)
        for callee in current.calls.values():
            add(callee)

    add(program)
    return {"format": FORMAT, "programs": list(exported.values())}


def _callee_json(program: Program) -> dict[str, Any]:
    """A program that is only called reads no question, so it needs only its inputs' defaults."""
    bare = program._replace(inputs=(), modifiers=(), spellings={}, refusals=(), implications=())
    record: dict[str, Any] = to_json(bare)
    record["inputs"] = [
        {"name": spec.name, "kind": spec.kind, "default": spec.default} for spec in program.inputs
    ]
    return record | dict.fromkeys(["modifiers", "spellings", "refusals", "implications"])


def to_json(value: Any) -> Any:
    """Any part of a program. A class becomes an object, and an action has its class as `type`.

    >>> to_json((Fraction(5, 2), {"a": 1}, Record(fp=4)))
    [{'$fraction': '5/2'}, {'$map': [['a', 1]]}, {'$record': [['fp', 4]]}]
    """
    if value is None or isinstance(value, str | int):
        return value
    if type(value) in (tuple, list):
        return [to_json(item) for item in value]
    if isinstance(value, Fraction):
        return int(value) if value.denominator == 1 else {"$fraction": str(value)}
    if isinstance(value, Mapping):
        tag = "$record" if isinstance(value, Record) else "$map"
        return {tag: [[key, to_json(item)] for key, item in value.items()]}
    fields = vars(value) if is_dataclass(value) else value._asdict()
    record = {name: to_json(item) for name, item in fields.items()}
    return {"type": type(value).__name__, **record} if isinstance(value, Action) else record
