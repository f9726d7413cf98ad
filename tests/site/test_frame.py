"""What surrounds a rule on the site: the bar, the contents, the lists of pages, and Back."""

import re

from asl_ref.api.contents import contents
from asl_ref.publish.coverage import shortfall
from asl_ref.publish.sitemap import Sitemap
from tests.site.assertions import expect


def top_of(locator):
    return locator.evaluate("node => Math.round(node.getBoundingClientRect().top)")


def returns_to(page, selector, top):
    """Wait for an element to stand where it stood, and see that it stays there."""
    script = """([selector, top]) =>
      Math.abs(document.querySelector(selector)?.getBoundingClientRect().top - top) < 3"""
    page.wait_for_function(script, arg=[selector, top])
    page.wait_for_load_state("networkidle")
    assert page.evaluate(script, [selector, top])


def test_back_after_a_citation_on_the_same_page(phone, root):
    phone.goto(root + "A11.html#A11.11", wait_until="networkidle")
    selector = '[id="A11.5"] a[data-rule][href^="#"]'
    citation = phone.locator(selector).first
    citation.tap()
    top = top_of(citation)
    phone.locator(".preview .go").tap()
    phone.wait_for_url(lambda url: not url.endswith("#A11.11"))
    phone.go_back()
    returns_to(phone, selector, top)


def test_back_and_reload_keep_what_was_unfolded(page, root):
    page.goto(root + "D7.html")
    for rule in ("D7.1", "D7.21"):
        page.locator(f'[data-tree="{rule}"] > summary').click()
        expect(page.locator(f'[data-tree="{rule}"] .unfold').first).to_be_visible()
    selector = '[id="D7.22"] .text a[data-rule]:not([href^="#"])'
    page.locator(selector).first.hover()
    top = top_of(page.locator(selector).first)
    page.locator(selector).first.click()
    page.wait_for_url(lambda url: "D7.html" not in url)
    for come_back in (page.go_back, page.reload):
        come_back()
        expect(page.locator("details.tree[open]")).to_have_count(2)
        returns_to(page, selector, top)


def test_a_tree_comes_back_though_its_script_is_slow(page, site_url):
    page.goto(site_url + "D7.html")
    page.locator('[data-tree="D7.21"] > summary').click()
    page.wait_for_function("history.state?.place.folds['D7.21 tree 1']")
    page.route("**/trees.js", lambda route: (page.wait_for_timeout(300), route.continue_()))
    page.reload()
    expect(page.locator('[data-tree="D7.21"] .unfold').first).to_be_visible()


def test_back_to_unfolded_rulings(small_sites, page):
    page.goto((small_sites / "private" / "A11.html").as_uri())
    page.locator("details.qa > summary").click()
    selector = 'details.qa .item:last-of-type a[data-rule="A12.14"]'
    page.locator(selector).last.hover()
    top = top_of(page.locator(selector).first)
    page.locator(selector).last.click()
    page.wait_for_url("**/A12.html#A12.14")
    page.go_back()
    expect(page.locator(selector).first).to_be_visible()
    returns_to(page, selector, top)


def test_the_keyboard_reaches_the_bar_and_the_contents_in_place(page, site_url):
    page.goto(site_url + "A7.html")
    page.evaluate("scrollTo(0, 5000)")
    for key in ["/", *["Shift+Tab"] * 3, *["Tab"] * 4, *["Shift+Tab"] * 3]:
        page.keyboard.press(key)
    expect(page.get_by_role("link", name="Skip to the contents")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator('.contents [aria-current="page"]')).to_be_focused()
    assert page.evaluate("scrollY") == 5000
    page.goto(site_url + "A7.html#A7.9")
    assert top_of(page.locator(":target")) >= page.locator(".bar").bounding_box()["height"]


def test_a_tap_beside_the_drawer_only_closes_it(phone, site_url):
    phone.goto(site_url + "A1.html")
    link = phone.locator(".breadcrumbs a").first.bounding_box()
    phone.get_by_role("button", name="Contents").tap()
    expect(phone.locator(".contents")).to_be_visible()
    phone.touchscreen.tap(link["x"] + 5, link["y"] + 5)
    expect(phone.locator(".contents")).to_be_hidden()
    phone.wait_for_load_state("networkidle")
    assert phone.url == site_url + "A1.html"


def test_the_contents_list_every_top_level_rule(site_folder, library):
    for section in ("A11", "B13", "D7"):
        listed = (site_folder / f"{section}.html").read_text("utf-8").split('id="page_contents"')[1]
        rules = [
            rule for rule in library.get(section).sub_rules if library.get(rule).kind == "rule"
        ]
        assert re.findall(r'<li><a href="#([^"]+)"', listed) == rules


def test_a_page_that_holds_little_says_so(site_folder, library):
    sitemap = Sitemap(contents(library))
    lacks = {
        "A.html": "",
        "entries/terrain-chart.html": "",
        "entries/rout-checklist.html": "",
        "entries/ovr-flowchart.html": "excerpt",
        "asop.html": "excerpt",
        "L.html": "empty",
        "K.html": "titles only",
    }
    home = (site_folder / "index.html").read_text("utf-8").split('id="page_contents"')[0]
    for path, lack in lacks.items():
        assert shortfall(sitemap, sitemap.pages[path]) == lack
        link = re.search(f'href="{path}">(.*?)</a>', home)[1]
        assert "".join(re.findall('"lack">(.*?)<', link)) == lack
        assert ("import your own" in (site_folder / path).read_text("utf-8")) == bool(lack)
