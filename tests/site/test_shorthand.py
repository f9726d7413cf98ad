"""The site reads shorthand exactly as Python does, and leads from it into the form."""

import json
import random

from asl_ref.api.quick_answers import quick_answer
from tests.site.assertions import expect
from tests.tables.shorthand_queries import OFFERS, SEARCHES, SHORTHAND, random_query

# Each query's calculator, and the answer of the form that its card links to.
ASK = """async (queries) => {
  const answers = [];
  for (const query of JSON.parse(queries)) {
    const card = await aslQuickAnswer.cardFor(query);
    let worked = null;
    if (card?.querySelector(".outcome")) {
      const program = await aslCalcEngine.loadProgram(card.dataset.calculator);
      const link = card.querySelector(".to-calculator");
      const situation = aslCalcSituation.Situation.read(program, link.search);
      worked = aslCalculation.toJson(situation.calculate());
    }
    answers.push(card && [card.dataset.calculator, card.matches(".quick-answer"), worked]);
  }
  return JSON.stringify(answers);
}"""


def in_python(library, query):
    answer = quick_answer(library, query)
    worked = answer and answer.calculation and answer.calculation.to_json()
    return answer and [answer.table, bool(answer.reading), worked]


def test_both_read_every_query_alike(page, site_url, library):
    chance = random.Random(4)
    queries = [*SHORTHAND, *SEARCHES, *OFFERS, *(random_query(chance) for _ in range(250))]
    page.goto(site_url)
    answers = json.loads(page.evaluate(ASK, json.dumps(queries)))
    for query, answer in zip(queries, answers, strict=True):
        assert answer == in_python(library, query), query
    assert sum(bool(each and each[2]) for each in answers) > 60


def test_the_engine_is_loaded_only_for_shorthand(phone, site_url):
    phone.goto(site_url)
    phone.evaluate(ASK, json.dumps([*SEARCHES, *OFFERS]))
    assert phone.evaluate('typeof aslCalcNumbers === "undefined"')
    phone.evaluate(
        "localStorage['asl-ref-options'] = JSON.stringify([{input: 'iift', typed: 'true'}])"
    )
    phone.locator("input[type=search]").first.fill("5+1 woods roll 1,2")
    expect(phone.locator(".quick-answer .outcome")).to_have_attribute("data-column", "5")
    phone.locator(".quick-open a").click()
    expect(phone.locator(".calc-dock .outcome")).to_have_attribute("data-outcome", "1mc")


def test_a_checklists_step_leads_to_its_calculator(phone, site_url):
    phone.goto(site_url + "entries/rally-phase-checklist.html")
    phone.locator("li .to-calculator").first.click()
    phone.wait_for_url("**/calculators.html?calc=rally*")
