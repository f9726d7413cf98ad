"""Read a calculator's named modifiers, and the conditions that the rules put on them."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from asl_ref.tables.declarations import Chart, Declaration
from asl_ref.tables.model import Modifier, Step
from asl_ref.tables.words import name_of, number, quoted, tidy

MAX_COUNT, MAX_MODIFIERS = 99, 500

_SOURCE_KEYS = ("table", "column", "changes", "input", "prefix", "only", "except")
_CONDITION_KEYS = ("any", "with", "without", "rule", "why")
_VALUE = re.compile(
    r"(?P<times>[×x*] ?)?(?P<amount>[^a-z,%]+?)%?(?P<each> each)?"
    r"(?:, up to (?P<most>[1-9][0-9]?)|(?P<round>, round up))?"
)
_WORDS = {"as given": "given", "-": "none", "na": "barred"}


@dataclass(frozen=True)
class Condition:
    """A combination of modifiers and inputs, which is refused or which brings `then` with it.

    It holds when one of `any` and one of `beside` are there, and none of `without`. A refusal
    with `any` alone holds when two of those are there.
    """

    any: tuple[str, ...]
    beside: tuple[str, ...]
    without: tuple[str, ...]
    step: Step
    then: tuple[str, ...] = ()

    def culprits(self, present: Mapping[str, int]) -> list[str]:
        """The names that make it hold; none if it does not."""
        found = [name for name in self.any for _ in range(present.get(name, 0))]
        others = [name for name in self.beside if present.get(name)]
        if not found or (self.beside and not others) or any(map(present.get, self.without)):
            return []
        if self.beside or self.without or self.then:
            return [found[0], *others[:1]]
        return found[:2] if found[1:] else []


def read_modifiers(
    declaration: Declaration, quantities: Collection[str]
) -> tuple[list[Modifier], dict[str, list[Modifier]]]:
    """The modifiers, and for each input those that can be named in place of its number."""
    listed: list[Modifier] = []
    named: dict[str, list[Modifier]] = {}
    for source in declaration.parts("modifiers", _SOURCE_KEYS):
        into = source.get("input", str, "")
        changes = source.get("changes", str, into or "drm")
        if changes not in quantities or into not in ("", changes):
            raise source.error(f"this table has no number {quoted(changes)} to modify", "modifiers")
        found = named.setdefault(into, []) if into else listed
        found += _read_source(source, changes, lenient=bool(into))
        if len(found) > MAX_MODIFIERS:
            raise source.error(f"a table has at most {MAX_MODIFIERS} modifiers", "modifiers")
    for name, count in Counter(each.name for each in listed).most_common(1):
        if count > 1:
            raise declaration.error(f"{count} modifiers have the name {name}", "modifiers")
    return listed, named


def _read_source(source: Declaration, changes: str, *, lenient: bool) -> Iterator[Modifier]:
    chart, prefix = source.chart("table"), source.get("prefix", str, "")
    title = source.get("column", str, "")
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
        if wanted:
            modifier = _read_row(chart, row, column, changes, lenient=lenient)
            for name in wanted:
                yield replace(modifier, name=prefix + name, row=prefix + names[0])
    for name in sorted((only | left_out) - seen):
        raise source.error(f"{chart.key} has no modifier {quoted(name)}", "modifiers")


def _read_row(chart: Chart, row: int, column: int, changes: str, *, lenient: bool) -> Modifier:
    cells = chart.table.rows[row]
    label, _, note = (chart.cell(row, "When") or cells[0]).partition(". ")
    note = " ".join(filter(None, [note, chart.cell(row, "Note")]))
    note += "" if note.endswith(".") or not note else "."
    fields = _effect(cells[column], changes)
    if fields is None and not lenient:
        advice = 'write it as "-1", "+2 each", "×½" or "as given"'
        raise chart.error(f"{quoted(cells[column])} is no modifier to {changes}: {advice}", row)
    if fields is None and (fields := _effect(cells[column].partition(" (")[0], changes)):
        note = f"The chart says “{cells[column]}”: for that case, give the number. {note}".strip()
    elif fields is None:
        note = f"The chart says “{cells[column]}”, which is no one number: give the number."
    value, fields = cells[column], fields or {"effect": "barred"}
    return Modifier("", label.rstrip("."), note, value, chart.rule(row), changes, **fields)


def _effect(cell: str, changes: str) -> dict[str, Any] | None:
    if tidy(cell) in _WORDS:
        return {"effect": _WORDS[tidy(cell)]}
    match = _VALUE.fullmatch(tidy(cell)[:100])
    amount = number(match["amount"]) if match else None
    if not match or amount is None or abs(amount) > 999:
        return None
    if match["times"]:
        valid = amount > 0 and not changes.endswith("drm")
    else:
        valid = amount.denominator == 1
    effect = "multiply" if match["times"] else "add-round-up" if match["round"] else "add"
    most = int(match["most"] or MAX_COUNT) if match["each"] else 1
    return {"effect": effect, "amount": Fraction(amount), "most": most} if valid else None


def read_conditions(
    declaration: Declaration, key: str, names: Collection[str]
) -> tuple[Condition, ...]:
    """The conditions under `refuse` or `implies`. They can speak only of `names`."""
    conditions = []
    for part in declaration.parts(key, (*_CONDITION_KEYS, *["then"] * (key == "implies"))):
        lists = [part.texts(each) for each in ("any", "with", "without")]
        for name in (name for each in lists for name in each if name not in names):
            raise part.error(f"`{key}` speaks of {quoted(name)}, which is no modifier or input")
        if not lists[0] or (key == "implies" and not part.texts("then")):
            raise part.error(f"`{key}` lacks its list `{'then' if lists[0] else 'any'}`")
        step = Step(part.get("why", str), part.rule())
        conditions.append(Condition(lists[0], lists[1], lists[2], step, part.texts("then")))
    return tuple(conditions)
