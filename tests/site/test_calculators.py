"""A calculator's form on the site."""

from playwright.sync_api import expect


def test_the_column_and_row_light_up(page, root):
    page.goto(root + "A7.html#A7.3")
    calculator = page.locator('[data-calculator="ift"]')
    calculator.get_by_label("Total FP").fill("4+4+1")
    calculator.get_by_label(", by name").select_option("stone-building")
    calculator.get_by_label("Find a modifier").fill("cx")
    calculator.get_by_role("button", name="CX +1").click()
    calculator.get_by_label("Enter my dice").click()
    calculator.get_by_label("Colored die").get_by_text("1").click()
    calculator.get_by_label("White die").get_by_text("2").click()
    table = page.locator('[data-table="A7.3#Infantry Fire Table"]')
    expect(table.locator("thead .lit")).to_have_text("8")
    expect(table.locator("tbody th.lit")).to_have_text("7")
    expect(table.locator(".read")).to_have_text("1MC")
    expect(calculator.locator(".working")).to_contain_text("A4.51 By a CX firer: DRM +1")


def test_a_calculator_without_dice_has_its_form_snippets_and_command(page, site_url):
    page.goto(site_url + "books/caos/1.html")
    page.locator(".worked summary").first.click()
    expect(page.locator(".worked[open]")).to_contain_text("4.02 to 1")
    expect(page.locator(".command").first).to_contain_text("asl-ref calc caos --attack N")
    page.locator(".calculator summary").click()
    page.get_by_label("Attacker's base").fill("120")
    page.get_by_label("Defender's base").fill("10")
    expect(page.locator(".calculator .outcome")).to_have_text("Overrun")
