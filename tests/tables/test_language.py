"""The language of calculators: its parser, its mistakes and limits, and the released procedures."""

import json
import operator
import re
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from asl_ref import AslRefError
from asl_ref.library.markdown import read_markdown
from asl_ref.tables.catalog import Catalog
from asl_ref.tables.checking import table_problems
from asl_ref.tables.compiler.declarations import EntryLookup
from asl_ref.tables.compiler.formulas import ARGUMENTS, BadFormula, parse_formula, parse_sentence
from asl_ref.tables.interpreter.calculation import calculate
from asl_ref.tables.interpreter.evaluator import Evaluator, WorkCounter
from asl_ref.tables.interpreter.refusals import FormulaError
from tests.tables.formulas import FORMULAS, catalog_of_text, declaration

OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul}
EMPTY = catalog_of_text(declaration("{ outcome = 'Done' }")).program("mine")


def value_of(written, **values):
    return Evaluator(EMPTY, WorkCounter()).evaluate(parse_formula(written, values), values)


def sums(children):
    def joined(left, sign, right):
        return f"({left[0]} {sign} {right[0]})", OPERATORS[sign](left[1], right[1])

    return st.builds(joined, children, st.sampled_from(list(OPERATORS)), children)


TENTHS = st.integers(-99, 99).map(lambda n: (f"{n / 10}", Fraction(n, 10)))


@given(st.recursive(TENTHS, sums, max_leaves=10))
def test_arithmetic_is_exact(written_and_value):
    assert value_of(written_and_value[0]) == written_and_value[1]


@given(st.text() | st.text("ab1 .,'()[]{}+-*/=<>:_\\\n\0"))
def test_any_text_is_a_formula_or_a_named_mistake(text):
    for parse in (parse_formula, parse_sentence):
        with suppress(BadFormula):
            assert isinstance(parse(text, ["a", "b"]), tuple)


@given(FORMULAS)
def test_any_formula_has_a_value_or_a_named_mistake(written):
    with suppress(BadFormula, FormulaError):
        assert value_of(written, a=2, b=(1, "x")) == value_of(f"({written})", a=2, b=(1, "x"))


def test_the_manual_names_every_function():
    manual = (Path(__file__).parents[2] / "docs" / "writing-calculators.md").read_text("utf-8")
    assert [name for name in ARGUMENTS if not re.search(rf"`{name}[`(]", manual)] == []


@pytest.mark.parametrize(
    "written",
    [
        "__import__('os')",
        "a.b()",
        "a ** 2",
        "lambda: 1",
        "f'{a}'",
        "(x := 1)",
        "b'a'",
        "1e999",
        "a[1:]",
    ],
)
def test_python_is_no_formula(written):
    with pytest.raises(BadFormula):
        parse_formula(written, ["a"])


def problems_of(text):
    (written,), _ = read_markdown(text, lenient=True)
    blocks = zip(written.entry.blocks, written.block_lines, strict=True)
    places = {("mine", block): ("mine.md", line) for block, line in blocks}
    return list(map(str, table_problems({"mine": written.entry.blocks}, places)))


SNIPPET = '\n```toml\ntable = "mine"\nexpect = { outcome = "done" }\n```\n'
DOUBLING = "{ let = { x = '[x, x, x, x]' } }"


@pytest.mark.parametrize(
    ("stage", "said"),
    [
        ("{ when = 'x >' }", "is no formula"),
        ("{ when = 'x = 1' }", "compare with =="),
        ("{ say = 'It is {y}' }", "'y' is no input"),
        ("{ say = 'It is {x' }", "do not pair up"),
        ("{ when = 'flor(x)' }", "Did you mean floor"),
        ("{ when = 'abs(x, x)' }", "abs() takes exactly 1"),
        ("{ when = \"has('luck')\" }", "cannot find 'luck'"),
        ("{ wen = 'x' }", "Did you mean when"),
        ("{ call = 'mine' }", "cannot call itself"),
        ("{ call = 'yours' }", "There is no table 'yours'"),
        ("{ offer = 'mine', label = 'Again', inputs = { y = 1 } }", "has no input 'y'"),
        ("{ read = 'chart' }", "not under `tables`"),
        ("{ say = 'Hm', rule = 'Z9.9' }", "no known rule"),
        ("{ let = { x = '1 / (x - 2)' } }", "divides by zero"),
        ("{ let = { x = \"x + 'a'\" } }", "'a' is no number"),
        ("{ when = '" + "-" * 60 + "x' }", "nests at most"),
        ("{ when = '" + "x + " * 300 + "x' }", "at most 1,000 characters"),
        (", ".join(["{ let = { x = 'x * x * x * x' } }"] * 9), "over 60 digits"),
        (", ".join([DOUBLING] * 9), "over 1000 items"),
        (
            "{ throw = 'a', dice = '9d99' }, { throw = 'b', dice = '9d99' }, { say = '{a + b}' }",
            "over 1000000 operations",
        ),
    ],
    ids=range(20),
)
def test_a_mistake_is_reported_with_its_line(stage, said):
    text = declaration("{ let = { x = 2 } }", stage, "{ outcome = 'Done' }") + SNIPPET
    problem = problems_of(text)[0]
    assert said in problem
    lines = [7] if "}, {" not in stage else [5, 7]
    assert any(problem.startswith(f"mine.md:{line}: ") for line in lines), problem


def test_a_roll_that_ends_with_no_outcome_is_a_mistake():
    text = declaration(
        "{ throw = 'roll', dice = '1d6' }", "{ when = 'roll < 6', outcome = 'Done' }"
    )
    with pytest.raises(AslRefError, match="no outcome"):
        calculate(catalog_of_text(text).program("mine"), {})


def test_counters_and_random_selection():
    text = declaration(
        "{ select = 'units', into = 'picked' }",
        "{ let = { outcome = 'join([units[n].kind for n in picked])' } }",
        more="""[inputs.units]
type = "list"
forms = { squad = "{fp}-{range}-{morale}", leader = "{morale}{+modifier}" }
fields = { morale = [6, 10] }""",
    )
    program = catalog_of_text(text).program("mine")
    odds = calculate(program, {"units": "4–6–7  8-1"}).to_json()["probabilities"]
    assert odds == {"squad": "5/12", "leader": "5/12", "squad, leader": "1/6"}
    with pytest.raises(AslRefError, match="Its morale must be 6 to 10"):
        calculate(program, {"units": "4-6-70"})


def test_the_released_procedures_give_the_released_answers():
    folder = Path(__file__).parent / "released"
    entries, _ = read_markdown((folder / "procedures.md").read_text("utf-8"))
    blocks = {each.entry.id: each.entry.blocks for each in entries}
    catalog = Catalog(EntryLookup(lambda _: True, lambda x: blocks.get(x, ())), list(blocks))
    cases = list(map(json.loads, (folder / "answers.jsonl").read_text("utf-8").splitlines()))
    for table, inputs, modifiers, released in cases:
        answer = calculate(catalog.program(table), inputs, modifiers).to_json()
        assert released.pop("values").items() <= answer["values"].items()
        assert released.items() <= answer.items(), (table, inputs, modifiers)
    assert len({catalog.declarations[case[0]].data["procedure"] for case in cases}) == 8
