"""The interpreter in JavaScript gives exactly the answers and refusals of the one in Python."""

import gzip
import json
import random
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

import pytest

from asl_ref import AslRefError
from asl_ref.tables.compiler.formulas import BadFormula, parse_formula
from asl_ref.tables.export import export
from asl_ref.tables.interpreter.calculation import calculate
from asl_ref.tables.interpreter.refusals import FormulaError
from asl_ref.tables.program import Stage
from tests.tables.formulas import catalog_of_text, declaration, random_formula
from tests.tables.questions import random_question, worked_cases

# Questions and answers go as JSON text, which is many times quicker to pass.
ASK = """async (questions) => {
  const answers = [];
  for (const [name, inputs, modifiers, vary] of JSON.parse(questions)) {
    const program = await aslCalcEngine.loadProgram(name);
    const refused = (error) => ({ reason: error.reason, rule: error.rule });
    const row = ({ value, answer, success }) =>
      answer ? { value, success: `${success}`, ...aslCalculation.toJson(answer) } : { value };
    try {
      if (vary) {
        answers.push(aslCalcComparison.compare(program, vary, inputs, modifiers).rows.map(row));
      } else {
        answers.push(aslCalculation.toJson(aslCalculation.calculate(program, inputs, modifiers)));
      }
    } catch (error) {
      if (!(error instanceof aslCalcRefusals.Refusal)) throw error;
      answers.push(refused(error));
    }
  }
  return JSON.stringify(answers);
}"""
RUN = """async (programs) => {
  await aslCalcEngine.load();
  return JSON.stringify(JSON.parse(programs).map((each) => {
    try {
      return aslCalculation.toJson(aslCalculation.calculate(aslCalcPrograms.readProgram(each), {}));
    } catch (error) {
      return error.fault ?? error.stack;
    }
  }));
}"""


@pytest.fixture
def in_page(page, site_url):
    page.goto(site_url)
    return lambda questions: json.loads(page.evaluate(ASK, json.dumps(questions)))


def in_python(library, name, inputs, modifiers, vary=None):
    try:
        if not vary:
            return library.calculate(name, modifiers=modifiers, **inputs).to_json()
        rows = library.compare(name, vary, modifiers=modifiers, **inputs).to_json()["rows"]
        return [{key: row[key] for key in row if key != "refused"} for row in rows]
    except AslRefError as error:
        return {"reason": error.reason, "rule": error.rule}


def test_the_worked_cases(in_page):
    cases = worked_cases()
    answers = in_page([(case["table"], case["input"], []) for case in cases])
    assert len(cases) > 260
    for case, answer in zip(cases, answers, strict=True):
        assert {key: answer.get(key) for key in case["expect"]} == case["expect"], case


def test_random_questions_as_typed(in_page, library):
    chance, calculators = random.Random(1), library.calculators()
    questions = [
        (each.name, *random_question(each, chance))
        for each in calculators * (3000 // len(calculators) + 1)
    ]
    answers = in_page(questions)
    for question, answer in zip(questions, answers, strict=True):
        expected = in_python(library, *question)
        assert answer == expected, question
        assert [*answer.get("probabilities", ())] == [*expected.get("probabilities", ())], question
    answered = [answer["table"] for answer in answers if "table" in answer]
    assert 0.3 < len(answered) / len(answers) < 0.9
    assert set(answered) == {each.name for each in calculators}


def test_comparisons(in_page, library):
    chance, questions = random.Random(2), []
    for each in [each for each in library.calculators() if each.inputs] * 2:
        values = chance.choice(["", "", "=-1..2", "=0 to 12 by 6,x", "=1..99", "=2½;3"])
        vary = chance.choice(each.inputs).name + values
        questions.append((each.name, *random_question(each, chance, rolls=False), vary))
    answers = in_page(questions)
    assert answers == [in_python(library, *question) for question in questions]
    assert sum(isinstance(answer, list) for answer in answers) > 10


def test_a_modifier_that_cannot_apply_says_why(page, site_url):
    page.goto(site_url)
    found = page.evaluate("""async () => {
      const ift = await aslCalcEngine.loadProgram("ift");
      const found = aslCalculation.findObstacles(ift, { fp: "8" }, ["smoke", "ffnam"]);
      return Object.fromEntries([...found].map(([name, refusal]) => [name, refusal.rule]));
    }""")
    assert {
        "ffmo": "A4.6",
        "advancing-fire": "A4.6",
        "assault-fire": "A7.36",
    }.items() <= found.items()
    assert "cx" not in found


def test_random_formulas(page, site_url):
    chance = random.Random(4)
    program = catalog_of_text(declaration("{ outcome = 'Done' }")).program("mine")
    programs, expected = [], []
    while len(programs) < 1500:
        with suppress(BadFormula):
            formula = parse_formula(random_formula(chance), ["a", "b"])
            stage = Stage(let=(("x", formula), ("shown", ("text", ("get", "x")))))
            start = {"a": Fraction(5, 2), "b": (1, "x")}
            programs.append(program._replace(stages=(stage,), start=start, report=("shown",)))
    for each in programs:
        try:
            expected.append(calculate(each, {}).to_json())
        except FormulaError as error:
            expected.append(error.fault)
    page.goto(site_url)
    answers = page.evaluate(RUN, json.dumps(list(map(export, programs))))
    for each, answer, wanted in zip(programs, json.loads(answers), expected, strict=True):
        assert answer == json.loads(json.dumps(wanted)), each.stages[0].let[0]
    assert 400 < sum(isinstance(each, dict) for each in expected) < 1400


def test_a_calculator_in_a_pack_of_format_1_still_works(page, site_url):
    pack = Path(__file__).parent.parent / "importing" / "format-1.aslpack"
    old = dict(json.loads(gzip.decompress(pack.read_bytes()))["data"])["calculators/soup"]
    received = f'aslSite.receive("calculators/soup", {json.dumps(old)});'
    page.route("**/calculators/soup.js", lambda route: route.fulfill(body=received))
    page.goto(site_url)
    questions = [
        ("soup", {"season": "summer"}, []),
        ("soup", {"season": "winter", "roll": "8"}, ["mud"]),
        ("soup", {"season": "winter", "drm": "-30"}, []),
    ]
    summer, muddy, lucky = json.loads(page.evaluate(ASK, json.dumps(questions)))
    assert summer["probabilities"] == {"hot": "1/6", "warm": "2/3", "cold": "1/6"}
    assert (muddy["outcome"], lucky["probabilities"]) == ("frozen", {"warm": "1"})
