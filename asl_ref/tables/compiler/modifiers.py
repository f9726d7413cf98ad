"""Compile a calculator's named modifiers from the rows of its tables."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from asl_ref.tables.compiler.declarations import Chart, Declaration
from asl_ref.tables.model import Modifier
from asl_ref.tables.words import capitalized, normalize, parse_number, quoted, to_label, to_name

MAX_COUNT = 99
MAX_MODIFIERS = 500

_SOURCE_KEYS = ("table", "column", "changes", "input", "prefix", "only", "except", "group", "notes")
_VALUE = re.compile(
    r"(?P<times>[×x*] ?)?(?P<amount>[^a-z,%]+?)%?(?P<each> each)?"
    r"(?:, up to (?P<most>[1-9][0-9]?)|(?P<round>, round up))?"
)
_GIVEN = re.compile(r"as given, ([+-]?[0-9]{1,3}) to ([+-]?[0-9]{1,3})")
# The cells that are words and no number, with their effects.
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
        for_input = source.get("input", str, "")
        changes = source.get("changes", str, for_input or "drm")
        if changes not in units or for_input not in ("", changes):
            raise source.error(f"this table has no number {quoted(changes)} to modify", "modifiers")
        target_list = named.setdefault(for_input, []) if for_input else listed
        target_list += _read_source(source, changes, units[changes], lenient=bool(for_input))
        if len(target_list) > MAX_MODIFIERS:
            raise source.error(f"a table has at most {MAX_MODIFIERS} modifiers", "modifiers")
    for name, count in Counter(modifier.name for modifier in listed).most_common(1):
        if count > 1:
            raise declaration.error(f"{count} modifiers have the name {name}", "modifiers")
    return listed, named


def _read_source(
    source: Declaration, changes: str, unit: str, *, lenient: bool
) -> Iterator[Modifier]:
    """The modifiers of one table. If it is `lenient`, a cell that is no number is no mistake."""
    chart = source.chart("table")
    prefix = source.get("prefix", str, "")
    column_title = source.get("column", str, "")
    group = source.get("group", str, chart.table.caption)
    column = chart.column(column_title) if column_title else 1
    only = set(source.texts("only"))
    left_out = set(source.texts("except"))
    seen = set()
    for row in range(len(chart.table.rows)):
        names = _row_names(chart, row)
        seen.update(names)
        wanted = [name for name in names if name not in left_out and (name in only or not only)]
        if not wanted:
            continue
        notes = chart.cell(row, "Note") if source.get("notes", bool, True) else ""
        fields = _read_row(chart, row, column, changes, notes, lenient=lenient)
        fields |= {"row": prefix + names[0], "unit": unit, "group": group}
        for name in wanted:
            heading = _heading(prefix + name, fields["label"])
            # The label of a row with several names does not tell them apart.
            title = _heading(prefix + name, to_label(name)) if len(names) > 1 else heading
            yield Modifier(prefix + name, heading=heading, title=title, **fields)
    if unknown := (only | left_out) - seen:
        raise source.error(f"{chart.key} has no modifier {quoted(min(unknown))}", "modifiers")


def _row_names(chart: Chart, row: int) -> list[str]:
    """Only a column `Name` lists names with commas. Another has titles such as "Stream, dry"."""
    cell = chart.table.rows[row][0]
    written = cell.split(",") if chart.find_column("Name") == 0 else [cell]
    names = [to_name(text) for text in written]
    if not all(re.fullmatch(r"\w[\w-]*", name) for name in names):
        raise chart.error("a modifier needs a name of letters and digits", row)
    return names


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
    """The fields of `Modifier` that a row states. `When` gives its label, and then its note."""
    cell = chart.table.rows[row][column]
    when = chart.cell(row, "When") or chart.table.rows[row][0]
    label, _, note = when.partition(". ")
    note = " ".join(filter(None, [note, notes]))
    if note and not note.endswith("."):
        note += "."
    effect = _parse_effect(cell, changes)
    if effect is None:
        if not lenient:
            advice = 'write it as "-1", "+2 each", "×½" or "as given"'
            raise chart.error(f"{quoted(cell)} is no modifier to {changes}: {advice}", row)
        # Of a cell such as "+1 (or +2)", the usual number can still be used.
        effect = _parse_effect(cell.partition(" (")[0], changes)
        if effect:
            note = f"The chart says “{cell}”: for that case, give the number. {note}".strip()
        else:
            note = f"The chart says “{cell}”, which is no one number: give the number."
            effect = {"effect": "barred"}
    stated = {"label": label.rstrip("."), "note": note, "value": cell, "rule": chart.rule(row)}
    return {**stated, "changes": changes, **effect}


def _parse_effect(cell: str, changes: str) -> dict[str, Any] | None:
    """The fields of `Modifier` that say what a cell does, or None if it is not understood.

    >>> _parse_effect("-1 each, up to 5", "drm")
    {'effect': 'add', 'amount': Fraction(-1, 1), 'most': 5}
    """
    text = normalize(cell)
    if text in _WORDS:
        return {"effect": _WORDS[text]}
    if given := _GIVEN.fullmatch(text):
        return {"effect": "given", "limits": (int(given[1]), int(given[2])), "value": "as given"}
    match = _VALUE.fullmatch(text[:100])
    amount = parse_number(match["amount"]) if match else None
    if not match or amount is None or not -999 <= amount <= 999:
        return None
    if match["times"]:
        effect = "multiply"
        is_valid = amount > 0 and not changes.endswith("drm")
    else:
        effect = "add-round-up" if match["round"] else "add"
        is_valid = amount.denominator == 1
    most = int(match["most"] or MAX_COUNT) if match["each"] else 1
    return {"effect": effect, "amount": Fraction(amount), "most": most} if is_valid else None


def with_form_settings(
    declaration: Declaration, modifiers: Sequence[Modifier], known: Collection[str]
) -> tuple[Modifier, ...]:
    """The modifiers with the titles, groups and marks under `labels`, `groups` and `usual`."""
    labels = declaration.part("labels", known)
    groups = declaration.part("groups")
    group_of = {name: group for group in groups.data for name in groups.texts(group)}
    usual = declaration.texts("usual")
    for key, names in (("groups", group_of), ("usual", usual)):
        for name in names:
            if name not in known:
                fault = f"`{key}` speaks of {quoted(name)}, which is no modifier"
                raise declaration.error(fault, key)

    def with_settings(modifier: Modifier) -> Modifier:
        name = modifier.name
        if name not in labels.data and name not in group_of and name not in usual:
            return modifier
        return replace(
            modifier,
            title=labels.get(name, str, modifier.title),
            group=group_of.get(name, modifier.group),
            usual=modifier.usual or name in usual,
        )

    return tuple(map(with_settings, modifiers))


def spellings_of(known: Mapping[str, Modifier]) -> dict[str, tuple[str, ...]]:
    """What each typed name can mean: `cx` is by-cx or vs-cx, and `defender-cx` is vs-cx."""
    candidates: dict[str, dict[str, Modifier]] = {}
    for name, modifier in known.items():
        for typed in _other_spellings(name, modifier):
            candidates.setdefault(typed, {})[modifier.name] = modifier
    spellings = {}
    for typed, meant in candidates.items():
        usable = [name for name, modifier in meant.items() if modifier.effect != "barred"]
        spellings[typed] = tuple(usable or meant)
    return spellings | {name: (modifier.name,) for name, modifier in known.items()}


def _other_spellings(name: str, modifier: Modifier) -> list[str]:
    """A modifier of one side may be typed with no prefix, or with any prefix for that side."""
    prefix, _, stem = name.partition("-")
    if prefix not in _SIDES or not stem:
        prefix = modifier.label.partition(" ")[0]
        stem = name
    if prefix not in _SIDES:
        return []
    return [stem, *(f"{other}-{stem}" for other in _SIDES if _SIDES[other] == _SIDES[prefix])]
