"""Reading the site in Chromium."""

import pypdfium2

from tests.site.assertions import expect

CITATION = '[id="A11.19"] .text > p a[data-rule]'


def test_a_citation_shows_its_rule(page, root):
    page.goto(root + "A11.html#A11.19")
    citation = page.locator(CITATION).first
    title = page.locator(".preview .card-title")
    page.keyboard.press("Shift")
    for point_at_it in (citation.focus, citation.hover):
        point_at_it()
        expect(title).to_be_visible()
        expect(title).to_contain_text(citation.inner_text())
        assert page.url.endswith("A11.html#A11.19")
        page.keyboard.press("Escape")
        expect(title).to_be_hidden()


def test_a_tap_previews_and_loads_no_index(phone, root):
    asked = []
    phone.on("request", lambda request: asked.append(request.url))
    phone.goto(root + "A11.html#A11.19")
    phone.locator(CITATION).first.tap()
    expect(phone.locator(".preview .card-foot")).to_contain_text("Summary")
    phone.locator(".preview .close").tap()
    phone.locator('[id="A11.19"] abbr', has_text="CC").first.tap()
    expect(phone.locator(".preview")).to_contain_text("Close Combat")
    assert phone.url.endswith("A11.html#A11.19")
    assert all(url.startswith(root) and "data/search" not in url for url in asked)


def test_a_tree_unfolds_in_place(page, root):
    page.goto(root + "D7.html")
    tree = page.locator('[data-tree="D7.21"]')
    tree.locator("summary").click()
    tree.locator(".unfold").first.click()
    expect(tree.locator("ul ul li").first).to_be_visible()


def test_copying_a_citation(new_page, site_url):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto(site_url + "A11.html")
    page.get_by_label("Copy citation of A11.19").click()
    # The clipboard is written after the click returns.
    said = page.locator(".colophon [role=status]")
    expect(said.filter(has_text="Copied")).to_have_count(1)
    assert page.evaluate("navigator.clipboard.readText()") == f"{site_url}A11.html#A11.19"
    page.goto(site_url + "entries/rout-checklist.html")
    page.locator("button.copy").click()
    expect(said.filter(has_text="Copied")).to_have_count(1)
    rich = "navigator.clipboard.read().then(([item]) => item.getType('text/html'))"
    assert 'rout-checklist.html">Rout Checklist</a>' in page.evaluate(
        f"{rich}.then((html) => html.text())"
    )


def test_the_front_page_leads_to_any_id(page, root):
    page.goto(root + "index.html#d7.22 ex")
    page.wait_for_url("**/D7.html#D7.22-EX")
    page.goto(root + "index.html#A7.30")
    expect(page.get_by_role("alert")).to_contain_text("There is no A7.30 on this site")


def test_reading_needs_no_script(new_page, root):
    page = new_page(java_script_enabled=False)
    page.goto(root + "index.html")
    page.get_by_role("link", name="Rout", exact=True).click()
    page.locator(".steps a").first.click()
    expect(page.locator("article:target .cited-by")).to_contain_text("Rout Checklist")


def test_the_terrain_chart_is_filtered(phone, site_url):
    phone.goto(site_url)
    phone.get_by_role("link", name="Terrain Chart").first.tap()
    phone.get_by_label("Filter by terrain").fill("rubble")
    expect(phone.locator("tbody tr:visible th")).to_have_text(["Wooden rubble", "Stone rubble"])
    for plural, row in {"gullies": "Gully", "trenches": "Trench", "marshes": "Marsh"}.items():
        phone.get_by_label("Filter by terrain").fill(plural)
        expect(phone.locator("tbody tr:visible th").first).to_contain_text(row)


def test_the_glossary_lists_the_very_term_first(page, site_url):
    page.goto(site_url + "glossary.html")
    for typed, first in {"CA": "CA", "ca": "CA", "DR": "DR", "dr": "dr", "SMCs": "SMC"}.items():
        page.get_by_label("Filter the glossary").fill(typed)
        expect(page.locator("dt:visible").first).to_have_text(first)


def test_the_terrain_chart_prints_as_a_table(page, site_url):
    page.goto(site_url + "entries/terrain-chart.html")
    assert 1 <= len(pypdfium2.PdfDocument(page.pdf(prefer_css_page_size=True))) <= 3
