"""Short ways to declare a calculator. Each is written out here as inputs, tables and stages."""

import re
import tomllib
from dataclasses import replace
from pathlib import Path
from typing import Any

from asl_ref.errors import either
from asl_ref.tables.compiler.declarations import Chart, Declaration
from asl_ref.tables.compiler.formulas import constant
from asl_ref.tables.compiler.grids import result_columns
from asl_ref.tables.compiler.inputs import RESERVED
from asl_ref.tables.program import Record
from asl_ref.tables.words import normalize, quoted, to_label, to_name

_FOLDER = Path(__file__).parent.parent / "procedures"
_PLAIN_KEYS = ("table", "dice", "drm", "across", "choice", "default", "strength", "exceptions")
_DRM = {"type": "integer", "label": "Other DRM, as one net number", "default": 0}

# A table of keys, as TOML gives it.
Data = dict[str, Any]


def expand_procedure(
    declaration: Declaration, keys: tuple[str, ...]
) -> tuple[Declaration, list[Data]]:
    """A declaration with what its procedure adds to it, and the procedure's stages.

    One that has stages of its own, and neither `dice` nor `procedure`, stays as it is.
    """
    data = declaration.data
    if "stage" in data and "dice" not in data and "procedure" not in data:
        declaration.allow(keys)
        return declaration, []
    procedure = None if data.get("procedure", "plain") == "plain" else _load_procedure(declaration)
    if procedure is None or procedure.get("plain"):
        declaration.allow((*keys, *_PLAIN_KEYS))
        procedure = _plain_procedure(declaration)
    else:
        declaration.allow((*keys, *procedure["tables"], *procedure.get("settings", ())))
        _fit_procedure(declaration, procedure)
    stages = procedure.pop("stage")
    expanded = {**procedure, **data}
    for key in ("inputs", "start", "tables"):
        expanded[key] = procedure.get(key, {}) | declaration.get(key, dict, {})
    return replace(declaration, data=expanded), stages


def _load_procedure(declaration: Declaration) -> Data:
    name = declaration.get("procedure", str)
    known = sorted(file.stem for file in _FOLDER.glob("*.toml"))
    if name not in known:
        advice = f"leave it out, or use {either(known)}"
        raise declaration.error(f"there is no procedure {quoted(name)}: {advice}", "procedure")
    return tomllib.loads((_FOLDER / f"{name}.toml").read_text("utf-8"))


def _reference(declaration: Declaration, key: str) -> str:
    """How a key names its table, once that is known to exist."""
    declaration.chart(key)
    return declaration.get(key, str, "")


def _fit_procedure(declaration: Declaration, procedure: Data) -> None:
    """Fit a stored procedure to a declaration, by the keys that procedures/README.md explains."""
    for key, table in procedure["tables"].items():
        table["table"] = _reference(declaration, key)
    start = procedure.setdefault("start", {})
    inputs = procedure["inputs"]
    for key, fields in procedure.pop("settings", {}).items():
        start[key] = _read_settings(declaration, key, fields, procedure["stage"])
    for name, key in procedure.pop("first_row_of", {}).items():
        start[name] = to_name(declaration.chart(key).table.rows[0][0])
    for name, key in procedure.pop("columns_of", {}).items():
        chart = declaration.chart(key)
        titles = [chart.table.header[place] for place in result_columns(chart)]
        inputs[name] |= {"choices": titles, "default": titles[0]}
        if len(titles) == 1:
            start[name] = to_name(inputs.pop(name)["default"])
    for name, key in procedure.pop("only_if_in", {}).items():
        if not any(name in normalize(cells[0]) for cells in declaration.chart(key).table.rows):
            del inputs[name]
    for name, (key, row) in procedure.pop("default_from", {}).items():
        inputs[name]["default"] = _percentage(declaration.chart(key), row)


def _read_settings(declaration: Declaration, key: str, fields: Data, stages: list[Data]) -> Record:
    """The record under a key. A stage whose `rule` is that key gets the record's rule."""
    part = declaration.part(key, (*fields, "rule"))
    settings = Record()
    for name, kind in fields.items():
        settings[name] = part.get(name, int) if kind == "integer" else part.get(name, str)
    for stage in stages:
        if stage.get("rule") == key:
            stage["rule"] = part.rule()
    return settings


def _percentage(chart: Chart, row: int) -> int:
    cell = chart.table.rows[row][1]
    if not re.fullmatch(r"[+-]?[0-9]{1,3}%?", cell):
        raise chart.error(f"{quoted(cell)} is no percentage", row)
    return int(cell.removesuffix("%"))


def _plain_procedure(declaration: Declaration) -> Data:
    """The procedure of a plain table: roll, add modifiers, pick a column, and read a cell."""
    chart = declaration.chart("table")
    across = declaration.get("across", bool, False)
    throw: Data = {"throw": "roll", "dice": declaration.get("dice", str)}
    read: Data = {"read": "table", "across": across}
    plain: Data = {"inputs": {}, "tables": {"table": {"table": _reference(declaration, "table")}}}
    plain["stage"] = [throw, read]
    titles = [chart.table.header[place] for place in result_columns(chart)]
    if across:
        titles = [cells[0] for cells in chart.table.rows]
    if "strength" in declaration.data:
        _pick_by_strength(declaration, plain)
    elif len(titles) > 1 or "choice" in declaration.data:
        _pick_by_name(declaration, plain, titles)
    if declaration.get("drm", bool, True):
        plain["inputs"]["drm"] = _DRM
        throw["drm"] = "drm"
        throw["into"] = "final_roll" if "final" in plain["inputs"] else "final"
    if "exceptions" in declaration.data:
        _add_exceptions(declaration.chart("exceptions"), plain)
    return plain


def _input_name(declaration: Declaration, key: str) -> str:
    name = normalize(declaration.get(key, str)).replace(" ", "_").replace("-", "_")
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name) or name in {*RESERVED, "drm", "column"}:
        raise declaration.error(f"{quoted(name)} cannot name an input: choose another word", key)
    return name


def _pick_by_strength(declaration: Declaration, plain: Data) -> None:
    if clash := {"across", "choice", "default"} & set(declaration.data):
        raise declaration.error(f"`strength` cannot go with `{min(clash)}`", "strength")
    name = _input_name(declaration, "strength")
    label = declaration.get("strength", str)
    plain["inputs"][name] = {"type": "number", "label": label, "min": 0, "max": 10**9}
    plain["tables"]["table"]["columns"] = "strengths"
    plain["report"] = ["column"]
    column = ("or", ("column", constant("table"), ("get", name)), constant("none"))
    sentence = (
        "sentence",
        constant(f"{label} "),
        ("get", name),
        constant(": column "),
        ("get", "column"),
    )
    no_column = {
        "when": "column == 'none'",
        "say": "No column is left: No effect",
        "outcome": "No effect",
    }
    throw, read = plain["stage"]
    read["column"] = "column"
    plain["stage"] = [{"let": {"column": column}, "say": sentence}, throw, no_column, read]


def _pick_by_name(declaration: Declaration, plain: Data, titles: list[str]) -> None:
    if "choice" not in declaration.data:
        advice = 'add choice = "target" to pick by name, or strength = "FP" to pick by number'
        raise declaration.error(f"the table has several columns of results: {advice}")
    name = _input_name(declaration, "choice")
    names = [to_name(title) for title in titles]
    if len(set(names)) < len(names) or "" in names:
        raise declaration.chart("table").error("each choice needs a title of its own")
    default = to_name(declaration.get("default", str, ""))
    if default not in ("", *names):
        raise declaration.error(f"the default must be one of {', '.join(names)}", "default")
    plain["inputs"][name] = {"type": "choice", "choices": titles, "usual": True}
    if default:
        plain["inputs"][name]["default"] = default
    title = ("field", constant(Record(zip(names, titles, strict=True))), ("get", name))
    plain["stage"][1]["column"] = title
    plain["stage"].insert(0, {"say": ("sentence", constant(f"{to_label(name)}: "), title)})


def _add_exceptions(chart: Chart, plain: Data) -> None:
    """Each row is a flag which, if it is set, turns some results into another."""
    results = chart.column("Result")
    becomes = chart.column("Becomes")
    for row, cells in enumerate(chart.table.rows):
        name = to_name(cells[0]).replace("-", "_")
        when = chart.cell(row, "When")
        plain["inputs"][name] = {"type": "flag", "label": when.partition(". ")[0]}
        changed = constant(tuple(map(to_name, cells[results].split(","))))
        new = {"outcome": constant(to_name(cells[becomes])), "label": constant(cells[becomes])}
        plain["stage"].append(
            {
                "when": ("and", ("get", name), ("in", ("get", "outcome"), changed)),
                "let": new,
                "say": constant(f"It becomes {cells[becomes]} instead. {when}"),
                "rule": chart.rule(row),
            }
        )
