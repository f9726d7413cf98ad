"""The slips that a player makes on the app's pages, in Chromium. None may be a dead end."""

from tests.app.test_whole_path import press
from tests.site.assertions import expect

RULE = "A11.19 CONCEALMENT: A concealed kumquat halves the attack."
DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
  document.querySelector("main").dispatchEvent(drop);
}"""


def test_a_file_that_is_dropped_on_any_page_is_read(app, page):
    page.goto(app.server.url + "A7.html")
    page.evaluate(DROP, ["first.txt", RULE])
    expect(page.locator(".report h3")).to_contain_text("first")
    assert page.url == app.server.url + "library.html"
    page.evaluate(DROP, ["second.txt", RULE])
    expect(page.locator(".report h3")).to_contain_text("second")


def test_a_paste_can_be_mended_and_is_cleared_once_it_is_saved(app, page):
    page.goto(app.server.url + "library.html")
    page.get_by_text("Paste text instead").click()
    press(page, "Read this text")
    expect(page.locator("#import_error")).to_contain_text("The box is empty")
    box = page.get_by_label("Text to import")
    box.fill("Milk and eggs")
    press(page, "Read this text")
    expect(page.locator("#import_job .notice")).to_contain_text("no rule")
    box.fill(RULE)
    press(page, "Read this text")
    expect(page.locator(".report")).to_contain_text("1 model-written summary")
    expect(page.locator(".report dl a")).to_have_count(0)
    page.reload()
    press(page, "Add to my library")
    expect(page.locator("#source_list")).to_contain_text("paste")
    expect(box).to_have_value("")


def test_the_link_to_the_library_leaves_room_to_search_in_a_narrow_window(app, page):
    page.set_viewport_size({"width": 390, "height": 720})
    page.goto(app.server.url + "A7.html")
    expect(page.get_by_role("link", name="My library")).to_be_in_viewport(ratio=1)
    assert page.get_by_role("searchbox").bounding_box()["width"] > 160


def test_a_search_after_a_note_does_not_reload_a_page_that_holds_no_data_yet(app, page):
    """Keys that are pressed while a page loads are lost."""
    page.goto(app.server.url + "A7.html")
    page.evaluate("window.isFirstLoad = true")
    press(page, "Add a note to A7.2")
    page.keyboard.type("Quince.")
    press(page, "Save")
    expect(page.get_by_role("button", name="Delete")).to_be_visible()
    page.get_by_role("searchbox").fill("quince")
    expect(page.locator(".passage")).to_contain_text("Quince")
    assert page.evaluate("window.isFirstLoad")


def test_a_post_is_not_linked_to_the_apps_secret_address(app, page):
    page.goto(app.server.url + "link.html")
    expect(page.locator("#address_advice")).to_contain_text("Give the address")
    expect(page.locator("[name=base]")).to_have_value("")
