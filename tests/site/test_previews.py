"""What a preview holds, and where it stands."""

from tests.site.assertions import expect

SHORT_WINDOW = {"width": 683, "height": 325}
ADD_CITATION = """([id, text]) => {
  const link = aslSite.element("a", { href: "#x", "data-rule": id, id: "added" }, text);
  document.querySelector("#added")?.remove();
  document.querySelector("h1").append(link);
}"""


def cite(page, entry_id, text):
    """Tap a citation, written as given."""
    page.evaluate(ADD_CITATION, [entry_id, text])
    page.locator("#added").tap()


COUNT_LINES = """(cell) => {
  const range = new Range();
  range.selectNodeContents(cell);
  return range.getClientRects().length;
}"""
IS_IN_WINDOW = """() => {
  const box = document.querySelector(".preview").getBoundingClientRect();
  const width = document.documentElement.clientWidth;
  return box.left >= 0 && box.top >= 0 && box.right <= width && box.bottom <= innerHeight;
}"""


def test_it_has_room_in_a_short_window_and_follows_a_turn(phone, site_url):
    upright = phone.viewport_size
    phone.goto(site_url + "A11.html")
    phone.set_viewport_size(SHORT_WINDOW)
    citation = phone.locator('.text p a[data-rule="A11.11"]').last
    citation.evaluate("link => link.scrollIntoView({block: 'center'})")
    citation.tap()
    text = phone.locator(".card-text")
    expect(text).to_be_visible()
    for size in (SHORT_WINDOW, upright, SHORT_WINDOW):
        phone.set_viewport_size(size)
        phone.wait_for_function(IS_IN_WINDOW)
        expect(citation).to_be_in_viewport()
        assert text.bounding_box()["height"] > 110


def test_a_range_shows_all_its_rules(phone, site_url):
    phone.goto(site_url + "A1.html")
    for written in ("A7.35-.353", "7.35–7.353", "A7.35-353", "A7.35 - A7.353"):
        phone.keyboard.press("Escape")
        cite(phone, "A7.35", written)
        expect(phone.locator(".card-rule b:visible")).to_have_text(
            ["A7.35", "A7.351", "A7.352", "A7.353"]
        )


def test_its_abbreviations_can_be_tapped_and_odds_stay_whole(phone, site_url):
    phone.goto(site_url + "A1.html")
    cite(phone, "A11.11", "A11.11")
    odds = phone.locator(".preview th", has_text="3-2").first
    assert odds.evaluate(COUNT_LINES) == 1
    phone.locator(".preview abbr").get_by_text("DR", exact=True).first.tap()
    expect(phone.locator(".preview")).to_contain_text("one white and one colored die")
    expect(phone.locator(".preview")).to_contain_text("a dr is a single die")
    phone.locator(".preview .back").tap()
    expect(phone.locator(".card-title")).to_contain_text("A11.11")


def test_it_has_the_key_points(phone, site_url, library):
    phone.goto(site_url + "A1.html")
    cite(phone, "A7.7", "A7.7 and a 4-6-7")
    expect(phone.locator(".preview .point-list li")).to_have_count(len(library.get("A7.7").points))
    expect(phone.locator(".preview .point-list abbr").first).to_be_visible()
    expect(phone.locator(".card-rule")).to_have_count(0)


def test_tab_leaves_it_at_its_citation(page, site_url):
    page.goto(site_url + "A11.html")
    citation = page.locator('[id="A11.19"] .text a[data-rule]').first
    page.keyboard.press("Shift")
    citation.focus()
    expect(page.locator(".card-title")).to_be_visible()
    page.keyboard.press("ArrowDown")
    page.locator(".preview .close").focus()
    page.keyboard.press("Tab")
    assert page.evaluate("document.activeElement.closest('article').id") == "A11.19"
    expect(citation).not_to_be_focused()
