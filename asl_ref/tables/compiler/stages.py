"""Compile a declaration's stages, and check every name in them."""

import re
from collections.abc import Callable
from typing import Any

from asl_ref.errors import either
from asl_ref.tables.compiler.declarations import Chart, Declaration
from asl_ref.tables.compiler.formulas import (
    BadFormula,
    constant,
    parse_formula,
    parse_sentence,
    subformulas,
)
from asl_ref.tables.compiler.grids import column_headings, heading_of, result_columns
from asl_ref.tables.compiler.inputs import RESERVED
from asl_ref.tables.compiler.interface import FindProgram, Interface
from asl_ref.tables.compiler.results import Outcomes, RollTitles
from asl_ref.tables.model import Throw
from asl_ref.tables.program import (
    TYPED,
    USES,
    Action,
    CallCalculator,
    Formula,
    OfferRoll,
    Program,
    ReadTable,
    SelectHighest,
    Stage,
    ThrowDice,
)
from asl_ref.tables.words import did_you_mean, name_of, quoted, spoken, tidy

MAX_DICE, MAX_NAMED_DICE, MAX_SIDES = 10, 4, 100
MAX_CELLS_READ = 100_000
# The keys that go with each action.
_ACTION_KEYS = {
    "throw": ("dice", "sides", "label", "drm", "into", "chances_only", "unrolled"),
    "read": ("row", "original", "column", "across", "skip", "into"),
    "call": ("inputs", "throws", "into", "quiet", "chances_only"),
    "select": ("sides", "into"),
    "offer": ("label", "inputs", "with"),
}
_COMMON_KEYS = ("when", "refuse", "let", "say", "outcome", "rule")
STAGE_KEYS = {*_COMMON_KEYS, *_ACTION_KEYS, *(x for keys in _ACTION_KEYS.values() for x in keys)}


class StageCompiler:
    """Compiles stages in their order, and gathers the names, throws and outcomes in them."""

    def __init__(
        self, interface: Interface, charts: dict[str, tuple[Chart, str]], find: FindProgram
    ) -> None:
        self._interface, self._charts, self._find = interface, charts, find
        self.variables = {*interface.inputs, *interface.start, "outcome", "label"}
        self.outcomes = Outcomes()
        self.throws: dict[str, Throw] = {}
        self.calls: dict[str, Program] = {}
        # The parts that offer another calculator. They are checked when all are compiled.
        self.offers: list[Declaration] = []
        self._cells_read = 0
        self._last_throw: ThrowDice | None = None

    def formula(self, part: Declaration, key: str, default: Formula | None = None) -> Formula:
        """The formula under a key. A number or a flag stands for itself."""
        written = part.data.get(key)
        if isinstance(written, bool | int):
            return constant(written)
        return self._parsed(part, key, parse_formula, default)

    def sentence(self, part: Declaration, key: str, default: Formula | None = None) -> Formula:
        """The text under a key, with formulas in braces."""
        return self._parsed(part, key, parse_sentence, default)

    def _parsed(
        self, part: Declaration, key: str, parse: Callable[..., Formula], default: Formula | None
    ) -> Formula:
        # A procedure that is made in Python brings its formulas parsed. TOML has no tuples.
        if isinstance(parsed := part.data.get(key, default), tuple):
            return parsed
        try:
            formula = parse(part.get(key, str), self.variables, self._charts)
        except BadFormula as error:
            raise part.error(str(error), key) from None
        for name, *arguments in subformulas(formula):
            if name in ("has", "count", "amount", "typed"):
                known = self._typable() if name == "typed" else self._interface.modifier_names()
                for wanted in (x[1] for x in arguments if x[0] == "value" and x[1] not in known):
                    advice = did_you_mean(str(wanted), known).rstrip("?")
                    raise part.error(
                        f"{name}() cannot find {quoted(wanted)}.{advice}".rstrip("."), key
                    )
        return formula

    def _typable(self) -> list[str]:
        return [*self._interface.inputs, *self.throws]

    def _declare(self, part: Declaration, name: str, key: str) -> str:
        self.variables.add(part.checked_name(name, key))
        return name

    def _into(self, part: Declaration, default: str | None = "") -> str:
        name = part.get("into", str, default)
        return name and self._declare(part, name, "into")

    def stage(self, part: Declaration) -> Stage:
        """`{ when = "final > number", outcome = "Miss" }` ends the paths on which that holds."""
        kinds = [key for key in _ACTION_KEYS if key in part.data]
        if kinds[1:]:
            raise part.error(f"a stage can have only one of {either(kinds)}", kinds[1])
        part.allow([*_COMMON_KEYS, *kinds, *(key for kind in kinds for key in _ACTION_KEYS[kind])])
        when = self.formula(part, "when") if "when" in part.data else None
        refuse = self.sentence(part, "refuse") if "refuse" in part.data else None
        action: Action | None = getattr(self, f"_{kinds[0]}")(part) if kinds else None
        let = self._let(part)
        say = self.sentence(part, "say") if "say" in part.data else None
        rule = self._rule(part)
        return Stage(when, refuse, action, let, say, "outcome" in part.data, rule, line=part.line)

    def _rule(self, part: Declaration) -> Formula:
        if not isinstance(written := part.data.get("rule"), str) or "{" not in written:
            return constant(part.rule())
        formula = self.sentence(part, "rule")
        if [each[0] for each in formula[1:]] != ["rule"]:
            raise part.error("`rule` is an id, or a row's rule: {rule(table, row)}", "rule")
        return formula

    def _let(self, part: Declaration) -> tuple[tuple[str, Formula], ...]:
        values, found = part.part("let"), []
        for name in values.data:
            found.append((name, self.formula(values, name)))
            self._declare(values, name, name)
        if "outcome" in part.data:
            label = part.get("outcome", str)
            self.outcomes.labels.setdefault(
                name_of(label), spoken(label) if label.islower() else label
            )
            found.append(("outcome", constant(name_of(label))))
        names = [name for name, _ in found]
        stale = "outcome" in names and "label" not in names
        return (*found, *([("label", constant(None))] if stale else []))

    def _throw(self, part: Declaration) -> ThrowDice:
        name, (number, sides, dice) = part.get("throw", str), _dice(part)
        label = part.get("label", str, {(2, 6): "DR", (1, 6): "dr"}.get((number, sides), "roll"))
        throw = Throw(name, label, number, sides, dice, part.rule())
        drm = self.formula(part, "drm") if "drm" in part.data else None
        unrolled = self.sentence(part, "unrolled") if "unrolled" in part.data else None
        for each in (name, *dice):
            self._declare(part, each, "throw")
        into = self._into(part, "final" if drm else "")
        chances_only = part.get("chances_only", bool, False)
        self._last_throw = ThrowDice(throw, drm, into, chances_only, unrolled)
        if not chances_only:
            self._add_throw(part, throw)
        return self._last_throw

    def _add_throw(self, part: Declaration, throw: Throw) -> None:
        inputs = self._interface.inputs.values()
        if throw.name in RESERVED - {"roll"} or any(
            throw.name in (x.name, *x.aliases) for x in inputs
        ):
            raise part.error(f"{quoted(throw.name)} cannot name a throw: choose another word")
        first = self.throws.setdefault(throw.name, throw)
        if first.notation != throw.notation:
            raise part.error(f"the throw {throw.name} is {first.notation} in an earlier stage")
        self.throws[throw.name] = first._replace(dice=first.dice or throw.dice)

    def _read(self, part: Declaration) -> ReadTable:
        if (name := part.get("read", str)) not in self._charts:
            raise part.error(f"`read` names {quoted(name)}, which is not under `tables`", "read")
        (chart, kind), across = self._charts[name], part.get("across", bool, False)
        last = None if "row" in part.data else self._last_throw
        roll = self.formula(part, "row", last and ("get", last.into or last.throw.name))
        original = self.formula(part, "original", ("get", last.throw.name) if last else roll)
        skipped = set(map(tidy, part.texts("skip")))
        rows = {n: x[0] for n, x in enumerate(chart.table.rows) if tidy(x[0]) not in skipped}
        columns = {n: chart.table.header[n] for n in result_columns(chart)}
        rolls, picks = (columns, rows) if across else (rows, columns)
        tests = RollTitles(chart, rolls, across=across).rows(last and last.throw, self.variables)
        titles = (cells[0] for cells in chart.table.rows)
        headings = tuple(map(heading_of, titles)) if across else column_headings(chart, kind)
        column = self.formula(part, "column", constant(next(iter(picks.values()))))
        self._cells_read += len(rows) * len(columns)
        if self._cells_read > MAX_CELLS_READ:
            raise part.error(
                f"a calculator reads at most {MAX_CELLS_READ:,} cells of results", "read"
            )
        results = tuple(self.outcomes.results(chart, rows, columns))
        if across:
            results = tuple(zip(*results, strict=True))
        into = self._into(part)
        return ReadTable(chart.key, across, roll, original, column, tests, headings, results, into)

    def _call(self, part: Declaration) -> CallCalculator:
        callee = self._find(part, "call")
        self.calls[callee.name] = callee
        given = part.part("inputs", [*(each.name for each in callee.inputs), *callee.start])
        lent = self._interface.borrowed.get(callee.name)
        inputs: dict[str, Formula] = {x: ("get", x) for x in ([*lent, USES, TYPED] if lent else [])}
        inputs |= {name: self.formula(given, name) for name in given.data}
        for each in callee.inputs:
            if each.required and each.name not in inputs:
                raise part.error(f"{callee.name} needs its input `{each.name}`", "call")
        into, chances_only = self._into(part), part.get("chances_only", bool, False)
        throws = {} if chances_only else self._renamed_throws(part, callee)
        self.variables.update(() if into else (x for x in callee.gives if not x.startswith("_")))
        self.outcomes.labels = {**callee.labels, **self.outcomes.labels}
        quiet = part.get("quiet", bool, False)
        return CallCalculator(callee.name, inputs, throws, into, quiet, chances_only)

    def _renamed_throws(self, part: Declaration, callee: Program) -> dict[str, str]:
        """`throws = { roll = "second_roll" }`, or `{ roll = { name = "…", label = "…" } }`."""
        renamed, names = part.part("throws", [each.name for each in callee.throws]), {}
        for throw in callee.throws:
            name, label = renamed.data.get(throw.name, throw.name), throw.label
            if not isinstance(name, str):
                both = renamed.part(throw.name, ("name", "label"))
                name, label = both.get("name", str), both.get("label", str)
            names[throw.name] = part.checked_name(name, "throws")
            self._add_throw(part, throw._replace(name=name, label=label))
        return names

    def _select(self, part: Declaration) -> SelectHighest:
        return SelectHighest(self.formula(part, "select"), _sides(part), self._into(part, None))

    def _offer(self, part: Declaration) -> OfferRoll:
        def formulas(key: str) -> dict[str, Formula]:
            return {name: self.formula(part.part(key), name) for name in part.part(key).data}

        self.offers.append(part)
        label = self.sentence(part, "label")
        return OfferRoll(part.get("offer", str), label, formulas("inputs"), formulas("with"))


def _sides(part: Declaration) -> int:
    if not 2 <= (sides := part.get("sides", int, 6)) <= MAX_SIDES:
        raise part.error(f"a die has 2 to {MAX_SIDES} sides", "sides")
    return sides


def _dice(part: Declaration) -> tuple[int, int, tuple[str, ...]]:
    """The number, the sides and the names of `"2d6"` or of `["colored", "white"]`."""
    written: Any = part.data.get("dice")
    if isinstance(written, list):
        names, sides = part.texts("dice"), _sides(part)
        if not 1 <= len(set(names)) == len(names) <= MAX_NAMED_DICE or sides ** len(names) > 10**4:
            limit = f"1 to {MAX_NAMED_DICE} different dice, which fall in at most 10,000 ways"
            raise part.error(f"a throw can name {limit}", "dice")
        return len(names), sides, names
    match = re.fullmatch(r"([0-9]{0,9}) ?d ?([0-9]{1,9})", tidy(part.get("dice", str)))
    number, sides = (int(match[1] or 1), int(match[2])) if match else (0, 0)
    if not (1 <= number <= MAX_DICE and 2 <= sides <= MAX_SIDES):
        limits = f"1 to {MAX_DICE} dice of 2 to {MAX_SIDES} sides"
        raise part.error(
            f'{quoted(written)} cannot be rolled: give {limits}, such as "2d6"', "dice"
        )
    return number, sides, ()
