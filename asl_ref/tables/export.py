"""A program as JSON, for the interpreter in `site/static/calculator/engine/`."""

from collections.abc import Mapping
from dataclasses import is_dataclass
from fractions import Fraction
from typing import Any

from asl_ref.tables.program import Action, Program, Record

# Raise it when the interpreter of an earlier site would misread a program.
FORMAT = 2


def export(program: Program) -> dict[str, Any]:
    """A program and all that it calls, each once, under the field names of `program.py`.

    A fraction is `{"$fraction": "5/2"}`, a record `{"$record": …}`, a table of names
    `{"$map": [[key, value], …]}`, and an action has its class's name as its `type`.
    """
    programs: dict[str, Any] = {}

    def add(each: Program) -> None:
        if each.name not in programs:
            programs[each.name] = _plain(each._replace(calls={}))
            if each is not program:
                programs[each.name] |= _as_callee(each)
            for callee in each.calls.values():
                add(callee)

    add(program)
    return {"format": FORMAT, "programs": list(programs.values())}


def _as_callee(program: Program) -> dict[str, Any]:
    """A program that is only called reads no question, so it needs only its inputs' defaults."""
    inputs = [{"name": x.name, "kind": x.kind, "default": x.default} for x in program.inputs]
    unused = dict.fromkeys(["modifiers", "spellings", "refusals", "implications"])
    return {"inputs": inputs, **unused}


def _plain(value: Any) -> Any:
    if isinstance(value, Fraction):
        return int(value) if value.denominator == 1 else {"$fraction": str(value)}
    if isinstance(value, Mapping):
        pairs = [[key, _plain(each)] for key, each in value.items()]
        return {"$record" if isinstance(value, Record) else "$map": pairs}
    if is_dataclass(value) or hasattr(value, "_asdict"):
        fields = vars(value) if is_dataclass(value) else value._asdict()
        kind = {"type": type(value).__name__} if isinstance(value, Action) else {}
        return kind | {name: _plain(each) for name, each in fields.items()}
    return list(map(_plain, value)) if isinstance(value, tuple | list) else value
