"""Compile a calculator's named modifiers, and the conditions that the rules put on them."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from asl_ref.tables.compiler.declarations import Chart, Declaration
from asl_ref.tables.model import Modifier, Step
from asl_ref.tables.program import Condition
from asl_ref.tables.words import capitalized, name_of, number, quoted, spoken, tidy

MAX_COUNT, MAX_MODIFIERS = 99, 500

_SOURCE_KEYS = ("table", "column", "changes", "input", "prefix", "only", "except", "group", "notes")
_CONDITION_KEYS = ("any", "with", "without", "rule", "why")
_VALUE = re.compile(
    r"(?P<times>[×x*] ?)?(?P<amount>[^a-z,%]+?)%?(?P<each> each)?"
    r"(?:, up to (?P<most>[1-9][0-9]?)|(?P<round>, round up))?"
)
_GIVEN = re.compile(r"as given, ([+-]?[0-9]{1,3}) to ([+-]?[0-9]{1,3})")
_WORDS = {"as given": "given", "-": "none", "na": "barred"}
# The prefixes that say whose state a modifier is.
_SIDES = {"by": "by", "attacker": "by", "vs": "vs", "defender": "vs"}


def compile_modifiers(
    declaration: Declaration, units: Mapping[str, str]
) -> tuple[list[Modifier], dict[str, list[Modifier]]]:
    """The modifiers, and for each input those that can be named in place of its number.

    `units` has the numbers that can be modified, each with what a step calls it.
    """
    listed: list[Modifier] = []
    named: dict[str, list[Modifier]] = {}
    for source in declaration.parts("modifiers", _SOURCE_KEYS):
        into = source.get("input", str, "")
        changes = source.get("changes", str, into or "drm")
        if changes not in units or into not in ("", changes):
            raise source.error(f"this table has no number {quoted(changes)} to modify", "modifiers")
        found = named.setdefault(into, []) if into else listed
        found += _read_source(source, changes, units[changes], lenient=bool(into))
        if len(found) > MAX_MODIFIERS:
            raise source.error(f"a table has at most {MAX_MODIFIERS} modifiers", "modifiers")
    for name, count in Counter(each.name for each in listed).most_common(1):
        if count > 1:
            raise declaration.error(f"{count} modifiers have the name {name}", "modifiers")
    return listed, named


def _read_source(
    source: Declaration, changes: str, unit: str, *, lenient: bool
) -> Iterator[Modifier]:
    chart, prefix = source.chart("table"), source.get("prefix", str, "")
    title, group = source.get("column", str, ""), source.get("group", str, chart.table.caption)
    column = chart.column(title) if title else 1
    only, left_out, seen = set(source.texts("only")), set(source.texts("except")), set()
    for row, cells in enumerate(chart.table.rows):
        # A chart that was not written for calculating has titles such as "Stream, dry".
        listed = cells[0].split(",") if chart.find_column("Name") == 0 else [cells[0]]
        names = list(map(name_of, listed))
        if not all(re.fullmatch(r"\w[\w-]*", name) for name in names):
            raise chart.error("a modifier needs a name of letters and digits", row)
        seen.update(names)
        wanted = [name for name in names if name not in left_out and (name in only or not only)]
        if not wanted:
            continue
        notes = chart.cell(row, "Note") if source.get("notes", bool, True) else ""
        fields = _read_row(chart, row, column, changes, notes, lenient=lenient)
        for name in wanted:
            heading = _heading(prefix + name, fields["label"])
            short = _heading(prefix + name, spoken(name)) if names[1:] else heading
            fields |= {"heading": heading, "unit": unit, "title": short, "group": group}
            yield Modifier(prefix + name, row=prefix + names[0], **fields)
    for name in sorted((only | left_out) - seen):
        raise source.error(f"{chart.key} has no modifier {quoted(name)}", "modifiers")


def _heading(name: str, label: str) -> str:
    """What a modifier's step starts with: `vs a CX unit` for vs-cx."""
    side = name.partition("-")[0]
    if side in ("attacker", "defender"):
        label = f"{side}, {label}"
    elif side in ("by", "vs") and not label.lower().startswith(("by ", "vs ")):
        label = f"{side} {label}"
    return label if label.startswith("vs ") else capitalized(label)


def _read_row(
    chart: Chart, row: int, column: int, changes: str, notes: str, *, lenient: bool
) -> dict[str, Any]:
    cell = chart.table.rows[row][column]
    label, _, note = (chart.cell(row, "When") or chart.table.rows[row][0]).partition(". ")
    note = " ".join(filter(None, [note, notes]))
    note += "" if note.endswith(".") or not note else "."
    effect = _effect(cell, changes)
    if effect is None and not lenient:
        advice = 'write it as "-1", "+2 each", "×½" or "as given"'
        raise chart.error(f"{quoted(cell)} is no modifier to {changes}: {advice}", row)
    if effect is None and (effect := _effect(cell.partition(" (")[0], changes)):
        note = f"The chart says “{cell}”: for that case, give the number. {note}".strip()
    elif effect is None:
        note = f"The chart says “{cell}”, which is no one number: give the number."
    stated = {"label": label.rstrip("."), "note": note, "value": cell, "rule": chart.rule(row)}
    return {**stated, "changes": changes, **(effect or {"effect": "barred"})}


def _effect(cell: str, changes: str) -> dict[str, Any] | None:
    if tidy(cell) in _WORDS:
        return {"effect": _WORDS[tidy(cell)]}
    if given := _GIVEN.fullmatch(tidy(cell)):
        return {"effect": "given", "limits": (int(given[1]), int(given[2])), "value": "as given"}
    match = _VALUE.fullmatch(tidy(cell)[:100])
    amount = number(match["amount"]) if match else None
    if not match or amount is None or not -999 <= amount <= 999:
        return None
    if match["times"]:
        valid = amount > 0 and not changes.endswith("drm")
    else:
        valid = amount.denominator == 1
    effect = "multiply" if match["times"] else "add-round-up" if match["round"] else "add"
    most = int(match["most"] or MAX_COUNT) if match["each"] else 1
    return {"effect": effect, "amount": Fraction(amount), "most": most} if valid else None


def with_form_settings(
    declaration: Declaration, modifiers: Sequence[Modifier], known: Collection[str]
) -> tuple[Modifier, ...]:
    """The modifiers with the titles, groups and marks under `labels`, `groups` and `usual`."""
    labels, groups = declaration.part("labels", known), declaration.part("groups")
    group_of = {name: group for group in groups.data for name in groups.texts(group)}
    usual = declaration.texts("usual")
    for key, names in (("groups", group_of), ("usual", usual)):
        for name in (name for name in names if name not in known):
            raise declaration.error(f"`{key}` speaks of {quoted(name)}, which is no modifier", key)
    return tuple(
        replace(
            each,
            title=labels.get(each.name, str, each.title),
            group=group_of.get(each.name, each.group),
            usual=each.usual or each.name in usual,
        )
        if each.name in labels.data or each.name in group_of or each.name in usual
        else each
        for each in modifiers
    )


def spellings_of(known: Mapping[str, Modifier]) -> dict[str, tuple[str, ...]]:
    """What each typed name can mean: `cx` is by-cx or vs-cx, and `defender-cx` is vs-cx."""
    fitting: dict[str, dict[str, Modifier]] = {}
    for name, modifier in known.items():
        prefix, _, stem = name.partition("-")
        if prefix not in _SIDES or not stem:
            prefix, stem = modifier.label.partition(" ")[0], name
        prefixed = [f"{each}-{stem}" for each, side in _SIDES.items() if side == _SIDES.get(prefix)]
        for typed in [stem, *prefixed] if prefixed else []:
            fitting.setdefault(typed, {})[modifier.name] = modifier
    loose = {
        typed: tuple(name for name, x in found.items() if x.effect != "barred") or tuple(found)
        for typed, found in fitting.items()
    }
    return loose | {name: (modifier.name,) for name, modifier in known.items()}


def compile_conditions(
    declaration: Declaration, key: str, modifiers: Collection[str], variables: Collection[str]
) -> Iterator[Condition]:
    """The conditions under `refuse` or `implies`."""
    for part in declaration.parts(key, (*_CONDITION_KEYS, *["then"] * (key == "implies"))):
        lists = [part.texts(each) for each in ("any", "with", "without")]
        for name in (
            x for each in lists for x in each if x not in modifiers and x not in variables
        ):
            raise part.error(f"`{key}` speaks of {quoted(name)}, which is no modifier or input")
        if not lists[0] or (key == "implies" and not part.texts("then")):
            raise part.error(f"`{key}` lacks its list `{'then' if lists[0] else 'any'}`")
        brings, sets = [], {}
        for written in part.texts("then"):
            name, equals, value = written.partition("=")
            if name not in (variables if equals else modifiers):
                raise part.error(f"`then` names {quoted(written)}, no modifier or choice")
            if equals:
                sets[name] = _setting(value)
            else:
                brings.append(name)
        step = Step(part.get("why", str), part.rule())
        yield Condition(lists[0], lists[1], lists[2], step, tuple(brings), sets)


def _setting(written: str) -> Any:
    if written in ("true", "false"):
        return written == "true"
    return written if number(written) is None else number(written)
