"""The site's calculators give Python's answers."""

import json
import random

from playwright.sync_api import expect

from asl_ref import AslRefError

# Fills in a calculator's own form, and reads what it shows.
ASK = """async (questions) => {
  const load = (name) => aslSite.script(`static/calculator/${name}.js`);
  const scripts = ["working", "form", "widget"].map(load);
  const [catalog] = await Promise.all([aslSite.catalog(), ...scripts]);
  const answers = [];
  for (const [name, fields, roll] of questions) {
    const [form, output] = aslSite.calculator(await aslSite.data(`calculators/${name}`), catalog);
    for (const [key, value] of Object.entries(fields)) {
      const field = form.querySelector(`[name="${key}"]`);
      field[field.type === "checkbox" ? "checked" : "value"] = value;
    }
    const rolls = form.querySelector("[name=roll]");
    if (roll) rolls.value = [...rolls.options].find(({ text }) => roll.includes(text)).value;
    form.oninput();
    const { column, outcome } = output.querySelector(".outcome")?.dataset ?? {};
    const odds = [...output.querySelectorAll(".odds")].map((table) => Object.fromEntries(
      [...table.tBodies[0].rows].map(({ dataset }) => [dataset.outcome, dataset.chance])));
    const refused = Boolean(output.querySelector(".notice"));
    answers.push({ column, outcome, probabilities: odds[0], effects: odds[1], refused });
  }
  return answers;
}"""


def roll_names(inputs):
    """What the list of rolls may call a case's roll."""
    if rolls := inputs.pop("rolls", None):
        return [rolls.replace(",", " then ")]
    dice = [int(each) for each in str(inputs.pop("roll", "")).split(",") if each]
    doubles = "doubles" if len(set(dice)) == 1 else "not doubles"
    return [f"{sum(dice)}", f"{sum(dice)} ({doubles})"] if dice else None


def test_the_shared_cases(page, site_url, shared):
    cases = json.loads((shared / "cases" / "tables.json").read_text("utf-8"))
    cases = [case for case in cases if case["table"] != "caos"]
    page.goto(site_url)
    answers = page.evaluate(ASK, [(x["table"], x["input"], roll_names(x["input"])) for x in cases])
    assert len(cases) > 90
    for case, answer in zip(cases, answers, strict=True):
        assert {key: answer[key] for key in case["expect"]} == case["expect"], case


def test_any_mix_of_modifiers(page, site_url, library):
    chance, questions, expected = random.Random(1), [], []
    for calculator in [each for each in library.calculators() if each.dice] * 25:
        inputs = {
            each.name: chance.choice(each.choices) if each.choices else chance.randint(1, 8)
            for each in calculator.inputs
            if each.required or each.name == "morale"
        }
        usable = [each for each in calculator.modifiers if each.effect != "barred"]
        used = {
            each.name: -1 if each.effect == "given" else min(each.most, 2)
            for each in chance.sample(usable, min(len(usable), chance.randint(0, 4)))
        }
        fields = inputs | {f"with {name}": number for name, number in used.items()}
        try:
            answer = library.calculate(calculator.name, modifiers=used, **inputs).to_json()
            expected.append((answer["probabilities"], answer.get("effects")))
        except AslRefError:
            expected.append((None, None))
        questions.append((calculator.name, fields, None))
    page.goto(site_url)
    for question, answer, wanted in zip(
        questions, page.evaluate(ASK, questions), expected, strict=True
    ):
        assert (answer["probabilities"], answer["effects"]) == wanted, question
    assert 10 < expected.count((None, None)) < len(expected) / 2


def test_the_column_and_row_light_up(page, root):
    page.goto(root + "A7.html#A7.3")
    calculator = page.locator('[data-calculator="ift"]')
    calculator.get_by_label("Total FP").fill("4+4+1")
    calculator.get_by_label(", by name").select_option(label="stone building")
    calculator.get_by_label("By a CX firer").check()
    calculator.get_by_label("Original DR").select_option(label="3")
    expect(page.locator("thead .lit")).to_have_text("8")
    expect(page.locator("tbody th.lit")).to_have_text("7")
    expect(page.locator(".read")).to_have_text("1MC")
    expect(calculator.locator(".working")).to_contain_text("A4.51 By a CX firer: DRM +1")


def test_a_procedure_without_dice_shows_its_snippets_and_command(page, site_url):
    page.goto(site_url + "books/caos/1.html")
    page.locator(".worked summary").first.click()
    expect(page.locator(".worked[open]")).to_contain_text("4.02 to 1")
    expect(page.locator(".command").first).to_contain_text("asl-ref calc caos --attack N")
