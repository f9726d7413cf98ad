"""The calculators page, and the same form in a rule, as a player uses them."""

import json
from pathlib import Path
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.site.assertions import expect
from tests.site.conftest import PHONE
from tests.site.hosting import hosted
from tests.tables.questions import CASES

SHOT = "calculators.html?calc=ift&fp=8&terrain=stone-building&with=leadership=-1"
# What a form shows when it is opened at each address, read from the page's elements.
SHOWN = """async (questions) => {
  const [shown, forms] = [[], new Map()];
  for (const [name, query] of JSON.parse(questions)) {
    if (!forms.has(name)) forms.set(name, await aslCalculators.open(name, ""));
    forms.get(name).load(query);
    const all = (selector) => [...forms.get(name).element.querySelectorAll(selector)];
    shown.push({
      outcome: all(".outcome")[0]?.dataset.outcome ?? null,
      chances: all("[data-chance]").map(({ dataset }) => [dataset.outcome, dataset.chance]),
      steps: all(".working li > :last-child").map((each) => each.textContent),
    });
  }
  return JSON.stringify(shown);
}"""
# A form with all of it unfolded: what is wrong with its layout, and the names of its fields.
LAID_OUT = """async ([name, query]) => {
  const { element } = await aslCalculators.open(name, query);
  document.getElementById("calculator_place").replaceChildren(element);
  element.querySelector(".calc-more input")?.dispatchEvent(new Event("input"));
  const dock = document.querySelector(".calc-dock").getBoundingClientRect();
  const faults = dock.bottom > innerHeight + 1 ? ["the answer is out of view"] : [];
  if (dock.height > innerHeight / 2) faults.push("the answer covers the form");
  for (const each of document.querySelectorAll(".calc :is(button, input, select, .calc-group)")) {
    const { right, height } = each.getBoundingClientRect();
    if (right > innerWidth) faults.push(`too wide: ${each.outerHTML}`);
    if (height && height < 44 && each.matches(".calc-key")) faults.push(`low: ${each.outerHTML}`);
  }
  const fields = [...element.querySelectorAll("[data-modifier], [data-input]")];
  return [faults, fields.map(({ dataset }) => dataset.modifier ?? dataset.input)];
}"""


def key(within, name):
    return within.get_by_role("button", name=name, exact=True)


def field(page, name):
    return page.locator(f'[data-input="{name}"]:visible')


def address(page):
    return {name: each for name, (each,) in parse_qs(urlsplit(page.url).query).items()}


def chances(page):
    rows = page.locator("[data-chance]")
    return dict(rows.evaluate_all("all => all.map(x => [x.dataset.outcome, x.dataset.chance])"))


def exact(answer):
    return {each.outcome: str(each.probability) for each in answer.odds}


def roll(page, colored, white):
    page.get_by_label("Enter my dice").click()
    key(page.get_by_role("group", name="Colored die"), str(colored)).click()
    key(page.get_by_role("group", name="White die"), str(white)).click()


def test_a_shot_takes_four_taps_from_the_home_page_and_the_next_one(phone, root, library):
    """The limits are eight and three. The page itself counts the taps."""
    phone.add_init_script(
        "addEventListener('click', () => sessionStorage.taps = +(sessionStorage.taps ?? 0) + 1)"
    )
    phone.goto(root + "index.html")
    phone.get_by_role("link", name="IFT", exact=True).tap()
    key(field(phone, "fp"), "8").tap()
    key(phone, "Stone building +3").tap()
    key(phone, "Leadership -1").tap()
    asked = {"terrain": "stone-building", "modifiers": ["leadership=-1"]}
    assert chances(phone) == exact(library.calculate("ift", fp=8, **asked))
    assert phone.evaluate("sessionStorage.taps") == "4"
    expect(phone.locator(".outcome")).to_have_text("58.3% Any effect needs an Original DR of 2-7")
    for part in (".outcome", ".calc-bar", ".calc-chips"):
        expect(phone.locator(part)).to_be_in_viewport(ratio=1)

    key(field(phone, "fp"), "12").tap()
    assert chances(phone) == exact(library.calculate("ift", fp=12, **asked))
    assert phone.evaluate("sessionStorage.taps") == "5"


def test_a_roll_leads_to_the_next_and_back_and_reload_keep_it(phone, root):
    phone.goto(root + SHOT + "&morale=7")
    roll(phone, 1, 2)
    expect(phone.locator(".outcome")).to_have_text("2MC")
    phone.get_by_role("link", name="Morale Check").tap()
    expect(phone.locator("h1:visible")).to_contain_text("Morale Check")
    expect(key(field(phone, "morale"), "7")).to_have_attribute("aria-pressed", "true")
    expect(phone.locator(".calc-chips")).to_have_text("MC number +2")
    key(phone, "Roll for me").tap()
    expect(phone.locator(".outcome.is-settled")).to_be_visible()

    for come_back in (phone.go_back, phone.reload):
        come_back()
        expect(phone.locator(".outcome")).to_have_text("2MC")
        expect(phone.get_by_label("Enter my dice")).to_have_text("12")
    key(field(phone, "fp"), "6").tap()
    expect(phone.get_by_label("Enter my dice")).to_have_text("??")
    assert "roll" not in address(phone)


def test_modifiers_are_found_shown_barred_cleared_and_recalled(phone, site_url):
    phone.goto(site_url + "calculators.html?calc=ift&fp=8")
    phone.get_by_role("button", name="Advancing Fire").tap()
    barred = phone.get_by_role("button", name="FFNAM")
    expect(barred).to_be_disabled()
    expect(barred).to_contain_text("Not with Advancing Fire")
    barred.dispatch_event("click")
    expect(phone.locator(".calc-form .notice:visible a[data-rule]")).to_be_visible()
    phone.get_by_label("Find a modifier").press_sequentially("dispersed sm")
    for _ in range(2):
        phone.locator('[data-modifier="dispersed-smoke"] .calc-toggle').tap()
    expect(phone.locator(".calc-rest .calc-modifier:visible")).to_have_count(1)
    chips = phone.locator(".calc-chips button")
    expect(chips).to_have_text(["Advancing Fire", "2 × Dispersed Smoke"])
    before = chances(phone)

    key(phone, "Clear").tap()
    assert address(phone) == {"calc": "ift", "fp": "8"}
    expect(barred).to_be_enabled()
    phone.get_by_label("Recent attacks").get_by_text("2 × Dispersed Smoke").tap()
    assert chances(phone) == before
    chips.first.tap()
    assert address(phone)["with"] == "dispersed-smoke=2"
    phone.get_by_role("link", name="Calculators", exact=True).tap()
    expect(phone.locator(".calc-recalls a").first).to_contain_text("Total FP 8")


def test_lists_are_tapped_together_and_an_option_is_remembered(phone, site_url):
    phone.goto(site_url + "calculators.html?calc=move")
    key(field(phone, "who"), "Squad").tap()
    for name in ("Open", "Woods", "+ with…", "Uphill", "Road", "Take the last one off"):
        key(field(phone, "path"), name).tap()
    assert address(phone) == {"calc": "move", "who": "squad", "path": "open, woods+uphill"}
    expect(phone.locator('[data-result="spent"] b')).to_have_text("5")
    phone.get_by_label("The hexes entered").focus()
    phone.keyboard.press("End")
    phone.keyboard.type(", grain")
    expect(phone.locator('[data-result="spent"] b')).to_have_text("6½")

    phone.get_by_role("link", name="IFT", exact=True).tap()
    phone.get_by_label("Find a modifier").fill("iift")
    field(phone, "iift").tap()
    phone.get_by_role("link", name="Fire group", exact=True).tap()
    key(field(phone, "firers"), "4-6-7").tap()
    assert address(phone) == {"calc": "fire-group", "iift": "true", "firers": "4-6-7"}
    # Somebody else's link keeps its own answer.
    phone.goto(site_url + "calculators.html?calc=ift&fp=7")
    expect(phone.locator('[data-result="column"] b')).to_have_text("6")


def test_typing_is_read_as_in_the_terminal_and_a_bad_link_says_why(page, site_url):
    page.goto(site_url + "calculators.html?calc=cc&defense=0.1")
    attack, gist = page.get_by_label("Attacking FP"), page.locator(".calc-gist")
    for typed, shown in (("0.3", "3-1"), ("5/2", "10-1"), ("4,4", "must be"), ("1,000", "must be")):
        attack.clear()
        attack.press_sequentially(typed)
        expect(gist).to_contain_text(shown)
    page.goto(site_url + "calculators.html?calc=ift&fp=8&fbclid=1&with=<img>")
    expect(gist).to_contain_text("has no modifier '<img>'")
    page.get_by_label("Take off <img>").click()
    expect(page.locator(".outcome")).to_contain_text("Any effect")
    page.goto(site_url + "calculators.html?calc=nothing")
    expect(page.get_by_role("alert")).to_contain_text("no calculator called “nothing”")


def test_a_form_can_be_shared_except_in_the_app(page, site_url):
    page.goto(site_url + "calculators.html")
    shares = page.evaluate("""async () => {
      const onSite = await aslCalculators.open("wound", "");
      document.documentElement.dataset.app = "";
      const inApp = await aslCalculators.open("wound", "");
      return [onSite, inApp].map(({ element }) => element.querySelectorAll(".calc-share").length);
    }""")
    assert shares == [1, 0]


def test_a_comparison_charts_each_value_and_a_tap_takes_it(page, site_url, library):
    page.goto(site_url + "calculators.html?calc=shot&gun=75L&range=8&hull=6")
    page.get_by_text("Compare", exact=True).click()
    page.get_by_label("Values to compare").press_sequentially("6..8, 30")
    page.keyboard.press("Enter")
    page.reload()
    rows = page.locator(".calc-chart button")
    expect(rows).to_have_count(4)
    compared = library.compare("shot", "range=6..8,30", gun="75L", hull=6)
    shown = rows.evaluate_all("all => all.map(x => x.dataset.success)")
    assert shown == [str(row.success) for row in compared.rows]
    rows.last.click()
    expect(page.get_by_label("Range, in hexes")).to_have_value("30")


@pytest.mark.full_size
def test_the_form_shows_every_worked_case_as_the_terminal_does(page, site_url, library):
    cases = _cases()
    page.goto(site_url + "calculators.html")
    shown = page.evaluate(SHOWN, json.dumps([(each["table"], _query(each)) for each in cases]))
    for case, found in zip(cases, json.loads(shown), strict=True):
        answer = library.calculate(case["table"], **case["input"])
        odds = [] if answer.label else list(answer.odds)
        odds += [each for further in answer.chances for each in further.odds]
        assert found == {
            "outcome": answer.outcome,
            "chances": [[each.outcome, str(each.probability)] for each in odds],
            "steps": [step.text for step in answer.steps],
        }, case


def _cases():
    return [each for path in sorted(CASES.glob("*.json")) for each in json.loads(path.read_bytes())]


def _query(case):
    def typed(value):
        return ",".join(map(str, value)) if isinstance(value, list) else str(value).lower()

    return urlencode({name: typed(value) for name, value in case["input"].items()})


def test_every_form_fits_a_phone_with_its_answer_in_view(phone, site_url, library):
    first_cases = {each["table"]: each for each in reversed(_cases())}
    phone.goto(site_url + "calculators.html")
    expect(phone.locator(".calc-tiles a")).to_have_count(len(library.calculators()))
    for each in library.calculators():
        query = _query(first_cases[each.name]) if each.name in first_cases else ""
        faults, drawn = phone.evaluate(LAID_OUT, [each.name, query])
        assert faults == [], each.name
        usable = {x.name for x in each.modifiers if x.effect != "barred"}
        assert set(drawn) == usable | {x.name for x in each.inputs}


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_filled_form_has_no_serious_finding(new_page, site_url, scheme):
    page = new_page(**PHONE, color_scheme=scheme)
    page.goto(site_url + SHOT + ",advancing-fire&morale=7&vary=fp=4,8&roll=1,2")
    page.get_by_label("Enter my dice").tap()
    found = Axe().run(page).response["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []


def test_a_rules_own_form_lights_its_table_and_outlasts_a_reload(page, root):
    page.goto(root + "A7.html#A7.3")
    calculator = page.locator('[data-calculator="ift"]')
    # On so long a page, a search by role or label takes seconds.
    calculator.locator('input[name="fp"]').fill("4+4+1")
    calculator.locator("button", has_text="Stone building +3").click()
    calculator.locator('input[aria-label="Find a modifier"]').fill("cx")
    calculator.locator('.calc-rest [data-modifier="cx"] button', has_text="CX +1").click()
    calculator.locator('[aria-label="Enter my dice"]').click()
    for die, face in (("Colored", "1"), ("White", "2")):
        calculator.locator(f'[aria-label="DR: {die} die"] button', has_text=face).click()
    page.reload()
    table = page.locator('[data-table="A7.3#Infantry Fire Table"]')
    expect(table.locator("thead .lit")).to_have_text("8")
    expect(table.locator("tbody th.lit")).to_have_text("7")
    expect(table.locator(".read")).to_have_text("1MC")
    expect(calculator.locator(".working")).to_contain_text("A4.51 By a CX firer: DRM +1")
    assert page.url.endswith("#A7.3")


def test_a_calculator_without_dice_has_its_form_snippets_and_command(page, site_url):
    page.goto(site_url + "books/caos/1.html")
    page.locator(".worked summary").first.click()
    expect(page.locator(".worked[open]")).to_contain_text("4.02 to 1")
    expect(page.locator(".command").first).to_contain_text("asl-ref calc caos --attack N")
    page.locator(".calculator > summary").click()
    page.get_by_label("Attacker's base").fill("120")
    page.get_by_label("Defender's base").fill("10")
    expect(page.locator(".calculator .outcome")).to_have_text("Overrun")


@pytest.mark.full_size
def test_forms_work_offline_and_with_a_pack_of_format_1(new_page, site_folder):
    page = new_page(**PHONE, service_workers="allow")
    with hosted(site_folder) as host:
        page.goto(host.url)
        page.evaluate("aslOffline.save()")
        page.wait_for_function("navigator.serviceWorker.controller")
        host.folder = None
        pack = Path(__file__).parent.parent / "importing" / "format-1.aslpack"
        page.locator("#book_file").set_input_files(pack)
        expect(page.locator("#book_state")).to_contain_text("Your book is loaded")
        page.goto(host.url + SHOT)
        expect(page.locator(".outcome")).to_contain_text("58.3%")
        # The pack's own calculator, and then the pack's own page of a rule.
        page.goto(host.url + "calculators.html?calc=soup")
        key(page, "Summer").tap()
        assert chances(page) == {"hot": "1/6", "warm": "2/3", "cold": "1/6"}
        page.goto(host.url + "A11.html?calc=cc&attack=7&defense=4")
        expect(page.locator('[data-form="cc"] .outcome')).to_contain_text("41.7%")
