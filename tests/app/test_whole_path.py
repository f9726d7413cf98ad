"""A player who never opens a terminal, in Chromium: from nothing to the book on a phone."""

import io
from pathlib import Path

import pytest
from reportlab.pdfgen.canvas import Canvas

from tests.app.running import app_process
from tests.site.assertions import expect
from tests.site.conftest import PHONE
from tests.site.hosting import hosted

RULES = [
    ("A11.18 GOOD ORDER:", "A kumquat in good order may stay where it is, as it likes."),
    ("A11.19 CONCEALMENT:", "A concealed kumquat halves the attack, as the diagram shows."),
]
CUT_SHORT = (
    "11.18 GOOD ORDER: A kumquat that is in good order and has not yet moved may go to the\n\n"
    "11.19 CONCEALMENT: A concealed kumquat halves the attack."
)
STORED_FORMATS = Path(__file__).parent.parent / "importing"


def rulebook():
    """A PDF with a rule on each of two pages. The second has a diagram."""
    file = io.BytesIO()
    canvas = Canvas(file)
    for heading, text in RULES:
        canvas.setFont("Helvetica-Bold", 10)
        canvas.drawString(72, 720, heading)
        canvas.setFont("Helvetica", 10)
        canvas.drawString(75 + canvas.stringWidth(heading, "Helvetica-Bold", 10), 720, text)
        if "diagram" in text:
            for place in range(6):
                canvas.setFillColorRGB(0.9, 0.15 * place, 0.2)
                canvas.circle(130 + 40 * place, 620 + 30 * (place % 2), 30, fill=1)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def download(page, button, path):
    with page.expect_download(timeout=120_000) as started:
        press(page, button)
    started.value.save_as(path)
    return path


def shows_its_picture(rule):
    picture = rule.locator("img").first
    picture.scroll_into_view_if_needed()
    expect(picture).to_have_js_property("complete", True)
    assert picture.evaluate("(image) => image.naturalWidth") > 0


def load_pack(phone, host, pack):
    """Load a pack on the public site, and then take that site down."""
    phone.goto(host.url)
    expect(phone.locator("#offline_state")).to_contain_text("ready offline")
    phone.locator("#book_file").set_input_files(pack)
    expect(phone.locator("#book_state")).to_contain_text("Your book is loaded")
    host.folder = None


def rule_on(page, rule_id="A11.19"):
    return page.locator(f'[id="{rule_id}"]')


def import_the_rulebook(page, pdf):
    """Go from the home page to the imported rule. A reload does not lose the report."""
    page.get_by_role("link", name="My library").click()
    expect(page.locator("#source_list")).to_contain_text("None yet")
    file = {"name": "My Book.pdf", "mimeType": "application/pdf", "buffer": pdf}
    page.locator("#import_files").set_input_files(file)
    expect(page.locator(".report")).to_contain_text("2 rules, 1 figure")
    page.reload()
    press(page, "Add to my library")
    expect(page.locator("#source_list")).to_contain_text("my-book")
    page.locator(".report").get_by_role("link", name="A11.19").first.click()


def write_notes(page):
    """Add two notes, delete one and change the other, and find it by a search."""
    rule = rule_on(page)
    press(page, "Add a note to A11.19")
    page.keyboard.type("Two/three.")
    page.keyboard.press("Control+Enter")
    expect(rule.locator(".item.note")).to_contain_text("Two/three.")
    press(page, "Add a note to A11.19")
    page.keyboard.type("Half written")
    page.reload()
    page.evaluate("aslCatalog.load().then(() => {})")
    expect(page.get_by_label("Note on A11.19")).to_have_value("Half written")
    press(page, "Save")
    expect(rule.get_by_role("button", name="Delete")).to_have_count(2)
    page.once("dialog", lambda question: question.accept())
    rule.get_by_role("button", name="Delete").last.click()
    expect(rule.locator(".item.note")).to_have_count(1)
    press(page, "Change")
    page.get_by_label("Your note").fill("Our <b>quince</b>, as in A12.14.")
    press(page, "Save")
    expect(rule.locator(".item.note a[data-rule]").last).to_have_text("A12.14")
    # This page had loaded the catalog before the note was changed.
    page.get_by_role("searchbox").fill("quince")
    expect(page.locator(".passage")).to_contain_text("quince")


def read_the_rule(page, address):
    """The rule has the imported text, the note and the picture."""
    page.goto(address + "A11.html")
    rule = rule_on(page)
    expect(rule).to_contain_text("A concealed kumquat")
    expect(rule.locator(".item.note")).to_contain_text("Our <b>quince</b>")
    shows_its_picture(rule)


def remove_and_restore_the_rulebook(page, home, backup_path):
    backup = download(page, "Save a backup", backup_path)
    page.once("dialog", lambda question: question.accept())
    press(page, "Remove my-book")
    expect(page.locator("#source_list")).not_to_contain_text("my-book")
    assert [*home.glob("data/originals/*"), *home.glob("data/pictures/*")] == []
    page.locator("#backup_file").set_input_files(backup)
    press(page, "Add to my library")
    expect(page.locator("#source_list")).to_contain_text("1 figure")


def test_from_nothing_to_the_book_on_a_phone(small_build, small_home, new_page, tmp_path):
    page = new_page()
    pdf = rulebook()
    with app_process(small_build / "corpus") as address:
        page.goto(address)
        import_the_rulebook(page, pdf)
        write_notes(page)

    with app_process(small_build / "corpus") as address:
        page.goto(address + "index.html?q=quince")
        expect(page.locator("main:visible")).to_contain_text("A11.19")
        read_the_rule(page, address)
        pdf_url = rule_on(page).locator("a.pdf").first.evaluate("(link) => link.href")
        assert pdf_url.endswith("#page=2") and page.request.get(pdf_url).body() == pdf
        page.goto(address + "library.html")
        pack = download(page, "Make the pack", tmp_path / "my-book.aslpack")
        remove_and_restore_the_rulebook(page, small_home, tmp_path / "backup.zip")

    phone = new_page(**PHONE, service_workers="allow")
    with hosted(small_build / "public") as host:
        load_pack(phone, host, pack)
        read_the_rule(phone, host.url)
        assert phone.locator(".add-note, .to-library").count() == 0


def test_a_dropped_file_and_a_paste_with_its_remedy(small_build, small_home, page, tmp_path):
    dropped = tmp_path / "answers.txt"
    dropped.write_text("A7.7 Is it so? A. Yes.")
    with app_process(small_build / "corpus", dropped) as address:
        page.goto(address)
        expect(page.locator(".report")).to_contain_text("1 Q&A item")
        press(page, "Cancel")
        page.get_by_text("Paste text instead").click()
        page.get_by_label("Text to import").fill(CUT_SHORT)
        press(page, "Read this text")
        expect(page.locator("#import_job .notice")).not_to_contain_text("--")
        page.locator(".remedy [name=chapter]").fill("A")
        page.keyboard.press("Enter")
        doubt = page.locator(".report li", has_text="As it was read")
        expect(doubt.get_by_role("link")).to_have_text("A11.18")
        expect(doubt.locator("blockquote")).to_contain_text("may go to the")
        press(page, "Add to my library")
        expect(page.locator("#source_list b")).to_have_text(["paste"])
        press(page, "Quit the app")
        expect(page.locator("#quit_state")).to_contain_text("The app has stopped")


@pytest.mark.full_size
def test_packs_of_every_format_open_whole(new_page, site_folder):
    """Never change these files: they stand for what users have made."""
    phone = new_page(**PHONE, service_workers="allow")
    with hosted(site_folder) as host:
        load_pack(phone, host, STORED_FORMATS / "format-1.aslpack")
        phone.goto(host.url + "A11.html")
        for text in ("Apricot.", "Is it so?", "Mine."):
            expect(rule_on(phone)).to_contain_text(text)
        phone.goto(host.url + "index.html?q=apricot")
        expect(phone.locator("main:visible")).to_contain_text("A11.19")
        phone.goto(host.url + "entries/field-kitchen.html")
        expect(phone.locator("main table").first).to_contain_text("Frozen")
        # This pack was cut down to one page, its texts and its picture.
        host.folder = site_folder
        load_pack(phone, host, STORED_FORMATS / "format-2.aslpack")
        expect(phone.locator("#book_state")).to_contain_text("pictured")
        phone.goto(host.url + "A6.html")
        rule = rule_on(phone, "A6.1")
        expect(rule).to_contain_text("Quince.")
        shows_its_picture(rule)
