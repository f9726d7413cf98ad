"""Parse a formula to a tree. Python's `ast` does the parsing; nothing is ever executed."""

import ast
import re
from collections.abc import Collection, Iterator
from fractions import Fraction
from functools import reduce
from typing import Any

from asl_ref.tables.program import TYPED, USES, Formula
from asl_ref.tables.words import did_you_mean, quoted, simplify

MAX_LENGTH = 1000
MAX_DEPTH = 40
MAX_NUMBER = 10**12

# The least and the most arguments of each function.
ARGUMENTS = {
    **dict.fromkeys("abs floor ceil sum len any all first sorted places is_number".split(), (1, 1)),
    **dict.fromkeys("text signed decimal name names digits label rows typed".split(), (1, 1)),
    **dict.fromkeys("min max has count amount".split(), (1, 50)),
    **dict.fromkeys("place row rule".split(), (2, 2)),
    **dict.fromkeys("cell column".split(), (2, 3)),
    "join": (1, 2),
    "cells": (1, 2),
}
_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=", "in")
# The functions that read a variable of the interpreter's own.
_HIDDEN_VARIABLES = {"has": USES, "count": USES, "amount": USES, "typed": TYPED}
_CONSTANTS = {"true": True, "false": False, "none": None}
_OPERATORS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.In: "in",
    ast.And: "and",
    ast.Or: "or",
}


class BadFormula(ValueError):
    """A mistake in a formula. Its declaration adds the place."""


def constant(value: Any) -> Formula:
    """The formula that always gives a value."""
    return ("value", value)


def parse_formula(
    written: str, variables: Collection[str], tables: Collection[str] = ()
) -> Formula:
    """Parse a formula that may use some variables. A table's name stands for itself.

    >>> parse_formula("roll + 1", ["roll"])
    ('+', ('get', 'roll'), ('value', 1))
    """
    if len(written) > MAX_LENGTH:
        raise BadFormula(f"a formula holds at most {MAX_LENGTH:,} characters")
    try:
        if "\\" in written or "#" in re.sub(r"'[^']*'", "", written):
            raise SyntaxError
        tree = ast.parse(written.replace("\n", " ").strip(), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        hint = ": compare with ==" if re.search(r"(?<![=!<>])=(?!=)", written) else ""
        raise BadFormula(f"{quoted(written)} is no formula{hint}") from None
    return _FormulaParser(variables, tables).parse(tree)


def parse_sentence(
    written: str, variables: Collection[str], tables: Collection[str] = ()
) -> Formula:
    """Parse text with formulas in braces.

    >>> parse_sentence("Final DR {final}", ["final"])
    ('sentence', ('value', 'Final DR '), ('get', 'final'))
    """
    parts = re.split(r"\{([^{}]*)\}", written)
    if any("{" in text or "}" in text for text in parts[::2]):
        raise BadFormula(f"the braces of {quoted(written)} do not pair up")
    if len(parts) == 1:
        return constant(written)
    pieces = []
    for place, part in enumerate(parts):
        if place % 2:
            pieces.append(parse_formula(part, variables, tables))
        elif part:
            pieces.append(constant(part))
    return ("sentence", *pieces)


def subformulas(formula: Formula) -> Iterator[Formula]:
    """A formula, and all that it is made of."""
    yield formula
    if formula[0] not in ("get", "value"):
        # The first argument of "each" is the name of its loop variable.
        arguments = formula[2:] if formula[0] == "each" else formula[1:]
        for argument in arguments:
            yield from subformulas(argument)


def variables_of(formula: Formula) -> set[str]:
    """The variables that a formula may read."""
    names = set()
    for part in subformulas(formula):
        if part[0] == "get":
            names.add(part[1])
        elif part[0] in _HIDDEN_VARIABLES:
            names.add(_HIDDEN_VARIABLES[part[0]])
    return names


class _FormulaParser:
    """Has a method for each kind of `ast` node that a formula may hold, named after it.

    A method gives None for a form of its node that is not allowed, such as the operator `**`.
    """

    def __init__(self, variables: Collection[str], tables: Collection[str]) -> None:
        self._variables = variables
        self._tables = tables
        self._loop_variables: list[str] = []
        self._depth = 0

    def parse(self, node: ast.expr) -> Formula:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise BadFormula(f"a formula nests at most {MAX_DEPTH} deep")
        method = getattr(self, f"_{type(node).__name__.lower()}", None)
        formula = method(node) if method else None
        if formula is None:
            raise BadFormula(f"a formula cannot hold this {type(node).__name__} expression")
        self._depth -= 1
        return tuple(formula)

    def _constant(self, node: ast.Constant) -> Formula | None:
        if node.value is None or isinstance(node.value, str | bool):
            return constant(node.value)
        if not isinstance(node.value, int | float):
            return None
        if node.value and not 1 / MAX_NUMBER <= node.value <= MAX_NUMBER:
            raise BadFormula("a number in a formula has at most 12 digits")
        return constant(simplify(Fraction(repr(node.value))))

    def _name(self, node: ast.Name) -> Formula:
        if node.id in _CONSTANTS:
            return constant(_CONSTANTS[node.id])
        if node.id in self._variables or node.id in self._loop_variables:
            return ("get", node.id)
        if node.id in self._tables:
            return constant(node.id)
        advice = did_you_mean(node.id, [*sorted(self._variables), *self._tables]).rstrip("?")
        fault = f"{quoted(node.id)} is no input, table or earlier value."
        raise BadFormula(fault + (advice or " Put text in single quotes"))

    def _binop(self, node: ast.BinOp) -> Formula | None:
        sign = _OPERATORS.get(type(node.op))
        return (sign, self.parse(node.left), self.parse(node.right)) if sign else None

    def _unaryop(self, node: ast.UnaryOp) -> Formula | None:
        if isinstance(node.op, ast.Not):
            return ("not", self.parse(node.operand))
        sign = {ast.USub: "-", ast.UAdd: "+"}.get(type(node.op))
        return (sign, constant(0), self.parse(node.operand)) if sign else None

    def _chain(self, sign: str, parts: list[Formula]) -> Formula:
        if len(parts) > MAX_DEPTH:
            raise BadFormula(f"a formula nests at most {MAX_DEPTH} deep")
        return reduce(lambda left, right: (sign, left, right), parts)

    def _boolop(self, node: ast.BoolOp) -> Formula:
        return self._chain(_OPERATORS[type(node.op)], list(map(self.parse, node.values)))

    def _compare(self, node: ast.Compare) -> Formula | None:
        sides = [self.parse(side) for side in (node.left, *node.comparators)]
        # The middle of `a < b < c` stands in the tree twice, so it must not double again.
        for middle in sides[1:-1]:
            if any(part[0] in _COMPARISONS for part in subformulas(middle)):
                raise BadFormula("the middle of a chain of comparisons cannot hold another")
        tests: list[Formula] = []
        for sign, left, right in zip(node.ops, sides, sides[1:], strict=False):
            if isinstance(sign, ast.NotIn):
                tests.append(("not", ("in", left, right)))
            elif type(sign) in _OPERATORS:
                tests.append((_OPERATORS[type(sign)], left, right))
            else:
                return None
        return self._chain("and", tests)

    def _ifexp(self, node: ast.IfExp) -> Formula:
        return ("if", *map(self.parse, (node.test, node.body, node.orelse)))

    def _list(self, node: ast.List | ast.Tuple) -> Formula:
        items = list(map(self.parse, node.elts))
        if all(item[0] == "value" and not isinstance(item[1], tuple) for item in items):
            return constant(tuple(item[1] for item in items))
        return ("list", *items)

    _tuple = _list

    def _dict(self, node: ast.Dict) -> Formula:
        pairs = []
        for key, value in zip(node.keys, node.values, strict=True):
            if not isinstance(key, ast.Name):
                raise BadFormula("a record is written {name: value, other: value}")
            pairs += [constant(key.id), self.parse(value)]
        return ("record", *pairs)

    def _attribute(self, node: ast.Attribute) -> Formula:
        return ("field", self.parse(node.value), constant(node.attr))

    def _subscript(self, node: ast.Subscript) -> Formula:
        return ("item", self.parse(node.value), self.parse(node.slice))

    def _listcomp(self, node: ast.ListComp | ast.GeneratorExp) -> Formula:
        loop, *more = node.generators
        if more or len(loop.ifs) > 1 or loop.is_async or not isinstance(loop.target, ast.Name):
            raise BadFormula("a list is made as in [x.fp for x in units if x.fp > 1]")
        if loop.target.id.startswith("_"):
            raise BadFormula("a name cannot begin with _")
        among = self.parse(loop.iter)
        self._loop_variables.append(loop.target.id)
        test = self.parse(loop.ifs[0]) if loop.ifs else constant(True)
        item = self.parse(node.elt)
        return ("each", self._loop_variables.pop(), among, test, item)

    _generatorexp = _listcomp

    def _call(self, node: ast.Call) -> Formula:
        name = node.func.id if isinstance(node.func, ast.Name) else ""
        if name not in ARGUMENTS:
            advice = did_you_mean(name, ARGUMENTS).rstrip("?") if name else ""
            fault = f"there is no function {quoted(name or 'of that kind')}.{advice}"
            raise BadFormula(fault.rstrip("."))
        least, most = ARGUMENTS[name]
        if node.keywords or not least <= len(node.args) <= most:
            count = f"{least} to {most} arguments" if most > least else f"exactly {least}"
            raise BadFormula(f"{name}() takes {count}")
        return (name, *map(self.parse, node.args))
