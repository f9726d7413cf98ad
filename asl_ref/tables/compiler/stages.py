"""Compile a declaration's stages, and check every name in them."""

import re
from collections.abc import Callable
from itertools import chain
from typing import NamedTuple

from asl_ref.errors import either
from asl_ref.tables.compiler.declarations import Declaration
from asl_ref.tables.compiler.formulas import (
    BadFormula,
    constant,
    parse_formula,
    parse_sentence,
    subformulas,
)
from asl_ref.tables.compiler.grids import NamedChart, column_headers, header_cell, result_columns
from asl_ref.tables.compiler.inputs import RESERVED
from asl_ref.tables.compiler.results import OutcomeLabels, RollTitles
from asl_ref.tables.compiler.signature import CalculatorSignature, FindProgram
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
from asl_ref.tables.words import did_you_mean, normalize, quoted, to_label, to_name

MAX_DICE = 10
MAX_NAMED_DICE = 4
MAX_SIDES = 100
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
STAGE_KEYS = {*_COMMON_KEYS, *_ACTION_KEYS, *chain(*_ACTION_KEYS.values())}
# What steps call a throw that has no label, by the number and the sides of its dice.
_DEFAULT_LABELS = {(2, 6): "DR", (1, 6): "dr"}


class _DeclaredDice(NamedTuple):
    number: int
    sides: int
    names: tuple[str, ...] = ()


class StageCompiler:
    """Compiles stages in their order, and gathers the names, throws and outcomes in them."""

    def __init__(
        self, signature: CalculatorSignature, charts: dict[str, NamedChart], find: FindProgram
    ) -> None:
        self._signature = signature
        self._charts = charts
        self._find = find
        self.variables = {*signature.inputs, *signature.start, "outcome", "label"}
        self.outcomes = OutcomeLabels()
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
        written = part.data.get(key, default)
        if isinstance(written, tuple):
            return written
        try:
            formula = parse(part.get(key, str), self.variables, self._charts)
        except BadFormula as error:
            raise part.error(str(error), key) from None
        for function, *arguments in subformulas(formula):
            if function in ("has", "count", "amount", "typed"):
                self._check_named(part, key, function, arguments)
        return formula

    def _check_named(
        self, part: Declaration, key: str, function: str, arguments: list[Formula]
    ) -> None:
        """`has('cx')` must name a modifier, and `typed('fp')` an input or a throw."""
        if function == "typed":
            known = [*self._signature.inputs, *self.throws]
        else:
            known = list(self._signature.modifier_names())
        for argument in arguments:
            if argument[0] == "value" and argument[1] not in known:
                advice = did_you_mean(str(argument[1]), known).rstrip("?")
                fault = f"{function}() cannot find {quoted(argument[1])}.{advice}"
                raise part.error(fault.rstrip("."), key)

    def _declare(self, part: Declaration, name: str, key: str) -> str:
        self.variables.add(part.checked_name(name, key))
        return name

    def _into(self, part: Declaration, default: str | None = "") -> str:
        name = part.get("into", str, default)
        return name and self._declare(part, name, "into")

    def stage(self, part: Declaration) -> Stage:
        """`{ when = "final > number", outcome = "Miss" }` ends the paths on which that holds."""
        kinds = [key for key in _ACTION_KEYS if key in part.data]
        if len(kinds) > 1:
            raise part.error(f"a stage can have only one of {either(kinds)}", kinds[1])
        kind = kinds[0] if kinds else ""
        part.allow([*_COMMON_KEYS, *kinds, *_ACTION_KEYS.get(kind, ())])
        when = self.formula(part, "when") if "when" in part.data else None
        refuse = self.sentence(part, "refuse") if "refuse" in part.data else None
        action = self._action(kind, part)
        let = self._let(part)
        say = self.sentence(part, "say") if "say" in part.data else None
        rule = self._rule(part)
        return Stage(when, refuse, action, let, say, "outcome" in part.data, rule, line=part.line)

    def _action(self, kind: str, part: Declaration) -> Action | None:
        compilers: dict[str, Callable[[Declaration], Action]] = {
            "throw": self._throw,
            "read": self._read,
            "call": self._call,
            "select": self._select,
            "offer": self._offer,
        }
        return compilers[kind](part) if kind else None

    def _rule(self, part: Declaration) -> Formula:
        written = part.data.get("rule")
        if not isinstance(written, str) or "{" not in written:
            return constant(part.rule())
        formula = self.sentence(part, "rule")
        if [piece[0] for piece in formula[1:]] != ["rule"]:
            raise part.error("`rule` is an id, or a row's rule: {rule(table, row)}", "rule")
        return formula

    def _let(self, part: Declaration) -> tuple[tuple[str, Formula], ...]:
        """The variables that a stage sets, by `let` and by `outcome`."""
        let = part.part("let")
        assignments = []
        for name in let.data:
            assignments.append((name, self.formula(let, name)))
            self._declare(let, name, name)
        if "outcome" in part.data:
            written = part.get("outcome", str)
            label = to_label(written) if written.islower() else written
            self.outcomes.labels.setdefault(to_name(written), label)
            assignments.append(("outcome", constant(to_name(written))))
        names = [name for name, _ in assignments]
        if "outcome" in names and "label" not in names:
            # The label of an earlier outcome must not stay.
            assignments.append(("label", constant(None)))
        return tuple(assignments)

    def _throw(self, part: Declaration) -> ThrowDice:
        name = part.get("throw", str)
        number, sides, dice = _dice(part)
        label = part.get("label", str, _DEFAULT_LABELS.get((number, sides), "roll"))
        throw = Throw(name, label, number, sides, dice, part.rule())
        drm = self.formula(part, "drm") if "drm" in part.data else None
        unrolled = self.sentence(part, "unrolled") if "unrolled" in part.data else None
        for variable in (name, *dice):
            self._declare(part, variable, "throw")
        into = self._into(part, "final" if drm else "")
        chances_only = part.get("chances_only", bool, False)
        self._last_throw = ThrowDice(throw, drm, into, chances_only, unrolled)
        if not chances_only:
            self._add_throw(part, throw)
        return self._last_throw

    def _add_throw(self, part: Declaration, throw: Throw) -> None:
        taken = RESERVED - {"roll"}
        for spec in self._signature.inputs.values():
            taken.update((spec.name, *spec.aliases))
        if throw.name in taken:
            raise part.error(f"{quoted(throw.name)} cannot name a throw: choose another word")
        first = self.throws.setdefault(throw.name, throw)
        if first.notation != throw.notation:
            raise part.error(f"the throw {throw.name} is {first.notation} in an earlier stage")
        self.throws[throw.name] = first._replace(dice=first.dice or throw.dice)

    def _read(self, part: Declaration) -> ReadTable:
        name = part.get("read", str)
        if name not in self._charts:
            raise part.error(f"`read` names {quoted(name)}, which is not under `tables`", "read")
        chart = self._charts[name].chart
        across = part.get("across", bool, False)
        # Unless `row` gives another roll, the last throw is read.
        last = None if "row" in part.data else self._last_throw
        roll = self.formula(part, "row", ("get", last.into or last.throw.name) if last else None)
        original = self.formula(part, "original", ("get", last.throw.name) if last else roll)
        skipped = set(map(normalize, part.texts("skip")))
        titles = [cells[0] for cells in chart.table.rows]
        rows = {row: title for row, title in enumerate(titles) if normalize(title) not in skipped}
        columns = {place: chart.table.header[place] for place in result_columns(chart)}
        roll_titles = RollTitles(chart, columns if across else rows, across=across)
        result_rows = roll_titles.rows(last.throw if last else None, self.variables)
        headers = tuple(map(header_cell, titles)) if across else column_headers(self._charts[name])
        first_choice = next(iter((rows if across else columns).values()))
        column = self.formula(part, "column", constant(first_choice))
        self._cells_read += len(rows) * len(columns)
        if self._cells_read > MAX_CELLS_READ:
            fault = f"a calculator reads at most {MAX_CELLS_READ:,} cells of results"
            raise part.error(fault, "read")
        results = tuple(self.outcomes.results(chart, rows, columns))
        return ReadTable(
            key=chart.key,
            across=across,
            roll=roll,
            original=original,
            column=column,
            rows=result_rows,
            columns=headers,
            results=tuple(zip(*results, strict=True)) if across else results,
            into=self._into(part),
        )

    def _call(self, part: Declaration) -> CallCalculator:
        callee = self._find(part, "call")
        self.calls[callee.name] = callee
        given = part.part("inputs", [*(spec.name for spec in callee.inputs), *callee.start])
        inputs: dict[str, Formula] = {}
        # What was borrowed from the callee is passed on to it as it then stands.
        if borrowed := self._signature.borrowed.get(callee.name):
            inputs = {name: ("get", name) for name in (*borrowed, USES, TYPED)}
        inputs |= self._formulas(given)
        for spec in callee.inputs:
            if spec.required and spec.name not in inputs:
                raise part.error(f"{callee.name} needs its input `{spec.name}`", "call")
        into = self._into(part)
        chances_only = part.get("chances_only", bool, False)
        throws = {} if chances_only else self._renamed_throws(part, callee)
        if not into:
            self.variables.update(name for name in callee.gives if not name.startswith("_"))
        self.outcomes.labels = {**callee.labels, **self.outcomes.labels}
        quiet = part.get("quiet", bool, False)
        return CallCalculator(callee.name, inputs, throws, into, quiet, chances_only)

    def _renamed_throws(self, part: Declaration, callee: Program) -> dict[str, str]:
        """`throws = { roll = "second_roll" }`, or `{ roll = { name = "…", label = "…" } }`."""
        renamed = part.part("throws", [throw.name for throw in callee.throws])
        names = {}
        for throw in callee.throws:
            name = renamed.data.get(throw.name, throw.name)
            label = throw.label
            if not isinstance(name, str):
                new = renamed.part(throw.name, ("name", "label"))
                name = new.get("name", str)
                label = new.get("label", str)
            names[throw.name] = part.checked_name(name, "throws")
            self._add_throw(part, throw._replace(name=name, label=label))
        return names

    def _select(self, part: Declaration) -> SelectHighest:
        return SelectHighest(self.formula(part, "select"), _sides(part), self._into(part, None))

    def _offer(self, part: Declaration) -> OfferRoll:
        self.offers.append(part)
        return OfferRoll(
            label=self.sentence(part, "label"),
            calculator=part.get("offer", str),
            inputs=self._formulas(part.part("inputs")),
            modifiers=self._formulas(part.part("with")),
        )

    def _formulas(self, part: Declaration) -> dict[str, Formula]:
        return {name: self.formula(part, name) for name in part.data}


def _sides(part: Declaration) -> int:
    sides = part.get("sides", int, 6)
    if not 2 <= sides <= MAX_SIDES:
        raise part.error(f"a die has 2 to {MAX_SIDES} sides", "sides")
    return sides


def _dice(part: Declaration) -> _DeclaredDice:
    """Read `"2d6"` or `["colored", "white"]`."""
    if isinstance(part.data.get("dice"), list):
        names = part.texts("dice")
        sides = _sides(part)
        if not 1 <= len(set(names)) == len(names) <= MAX_NAMED_DICE or sides ** len(names) > 10**4:
            limit = f"1 to {MAX_NAMED_DICE} different dice, which fall in at most 10,000 ways"
            raise part.error(f"a throw can name {limit}", "dice")
        return _DeclaredDice(len(names), sides, names)
    written = part.get("dice", str)
    if match := re.fullmatch(r"([0-9]{0,9}) ?d ?([0-9]{1,9})", normalize(written)):
        dice = _DeclaredDice(int(match[1] or 1), int(match[2]))
        if 1 <= dice.number <= MAX_DICE and 2 <= dice.sides <= MAX_SIDES:
            return dice
    limits = f"1 to {MAX_DICE} dice of 2 to {MAX_SIDES} sides"
    raise part.error(f'{quoted(written)} cannot be rolled: give {limits}, such as "2d6"', "dice")
