"""Compile the combinations of modifiers that are refused, or that bring more with them."""

from collections.abc import Collection, Iterator

from asl_ref.tables.compiler.declarations import Declaration
from asl_ref.tables.model import Step
from asl_ref.tables.program import Condition
from asl_ref.tables.words import Number, parse_number, quoted

_SHARED_KEYS = ("any", "with", "without", "rule", "why")
_KEYS = {"refuse": _SHARED_KEYS, "implies": (*_SHARED_KEYS, "then")}


def compile_conditions(
    declaration: Declaration, key: str, modifiers: Collection[str], variables: Collection[str]
) -> Iterator[Condition]:
    """The conditions under `refuse` or `implies`.

    Under `refuse`, `{ any = ["ffmo"], with = ["smoke"], why = "…" }` refuses the two together.
    """
    for part in declaration.parts(key, _KEYS[key]):
        any_of = part.texts("any")
        beside = part.texts("with")
        without = part.texts("without")
        for name in (*any_of, *beside, *without):
            if name not in modifiers and name not in variables:
                raise part.error(f"`{key}` speaks of {quoted(name)}, which is no modifier or input")
        if not any_of:
            raise part.error(f"`{key}` lacks its list `any`")
        if key == "implies" and not part.texts("then"):
            raise part.error(f"`{key}` lacks its list `then`")
        brings = []
        sets = {}
        for written in part.texts("then"):
            name, is_setting, value = written.partition("=")
            if is_setting and name in variables:
                sets[name] = _parse_setting(value)
            elif not is_setting and name in modifiers:
                brings.append(name)
            else:
                raise part.error(f"`then` names {quoted(written)}, no modifier or choice")
        step = Step(part.get("why", str), part.rule())
        yield Condition(any_of, beside, without, step, tuple(brings), sets)


def _parse_setting(written: str) -> bool | Number | str:
    if written in ("true", "false"):
        return written == "true"
    number = parse_number(written)
    return written if number is None else number
