"""Key points, what changes a rule, trees with reasons, the map and figures, in Chromium."""

import gzip
from xml.etree import ElementTree

from tests.reading.test_figures import DOUBT
from tests.site.assertions import expect

SVG = "{http://www.w3.org/2000/svg}"
# Each box of a map, as the command's file is read below.
BOXES = """svg => [...svg.querySelectorAll("g")].map((g) => [
  g.getAttribute("class"),
  ["x", "y", "width", "height"].map((name) => g.firstChild.getAttribute(name)),
  [...g.querySelectorAll("text")].map((text) => text.textContent),
])"""
OVERFLOWING = """svg => [...svg.querySelectorAll("g text")].filter((text) => {
  const [own, box] = [text.getBBox(), text.parentNode.firstChild.getBBox()];
  return own.x + own.width > box.x + box.width + 2;
}).map((text) => text.textContent)"""


def test_no_page_is_heavy(site_folder):
    sizes = [len(gzip.compress(path.read_bytes())) for path in site_folder.rglob("*.html")]
    assert 10_000 < max(sizes) < 100_000


def test_a_rule_explains_itself_and_its_tree_survives_back(page, site_folder):
    page.goto(f"{site_folder.as_uri()}/A10.html#A10.5")
    rule = page.locator('[id="A10.5"]')
    expect(rule.locator(".except")).to_contain_text("night routing differs")
    expect(rule.locator(".changes li:visible")).to_have_count(12)
    rule.locator(".changes summary").click()
    expect(rule.locator(".changes li:visible")).to_have_count(20)
    rule.locator(".uses summary").click()
    expect(rule.locator(".uses li", has_text="Low Crawl").first).to_be_visible()
    rule.locator(".tree summary").click()
    expect(rule.locator(".tree li", has_text="E1.54")).to_contain_text("Exception at night")
    rule.locator("button.chip", has_text="Changed by").click()
    rule.get_by_label("Unfold A20.21").click()
    deeper = rule.locator(".tree ul ul li").first
    deeper.locator("a").click()
    page.wait_for_url(lambda url: "A10.5" not in url)
    page.go_back()
    expect(rule.locator("button.chip", has_text="Changed by")).to_have_attribute(
        "aria-pressed", "true"
    )
    expect(deeper).to_be_visible()


def test_the_page_and_the_command_draw_the_same_map(page, site_folder, cli):
    for rule in ("A7.1", "A7.21", "A7.3", "A7.8", "A7.9"):
        page.goto(f"{site_folder.as_uri()}/A7.html#{rule}")
        page.locator(f'[data-map="{rule}"] summary').click()
        drawn = page.locator(f'[data-map="{rule}"] svg')
        written = ElementTree.fromstring(cli("tree", rule, "--format", "svg").stdout)
        assert drawn.evaluate(BOXES) == [
            [
                group.get("class"),
                [group.find(f"{SVG}rect").get(name) for name in ("x", "y", "width", "height")],
                [text.text for text in group.iter(f"{SVG}text")],
            ]
            for group in written.iter(f"{SVG}g")
        ]
        assert drawn.evaluate(OVERFLOWING) == []


def test_a_phone_gets_a_map_at_full_size_whose_nodes_preview(phone, site_folder):
    phone.goto(f"{site_folder.as_uri()}/A7.html#A7.9")
    phone.locator('[data-map="A7.9"] summary').tap()
    drawn = phone.locator('[data-map="A7.9"] svg')
    assert drawn.evaluate("svg => svg.clientWidth / svg.viewBox.baseVal.width") > 0.95
    assert drawn.evaluate(OVERFLOWING) == []
    drawn.locator('[data-rule="A25.7"]').tap()
    expect(phone.locator(".preview")).to_contain_text("Finnish")


def test_a_figure_is_enlarged_and_points_fold_under_an_import(phone, small_sites):
    phone.goto(f"{small_sites.as_uri()}/private/A7.html#A7.9")
    rule = phone.locator('[id="A7.9"]')
    expect(rule.locator(".doubt")).to_contain_text(DOUBT)
    expect(rule.locator(".gist .points")).to_have_count(1)
    expect(rule.locator(".points")).to_be_hidden()
    small = rule.get_by_alt_text("Figure: Hex <b>kumquat</b>")
    expect(small).to_have_attribute("loading", "lazy")
    small.tap()
    large = phone.locator("dialog.enlarged img")
    expect(large).to_have_js_property("naturalWidth", 600)
    assert large.bounding_box()["width"] > small.bounding_box()["width"]
    phone.locator("dialog.enlarged button").tap()
    expect(large).to_have_count(0)
