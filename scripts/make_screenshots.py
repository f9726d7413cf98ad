"""Remake the pictures in docs/images from the product as it is.

    python scripts/make_screenshots.py [FOLDER]

It needs the extra `test`, and Chromium on PATH or its path in CHROMIUM. It takes the steps of
docs/tour.md on an empty library of its own, so it also fails if a button there has been renamed.
The rulebook that it imports is a generated one, with no official text.
"""

import io
import os
import shutil
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page, expect, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
# The benchmarks and the tests are not installed.
sys.path.insert(0, str(ROOT))

import asl_ref  # noqa: E402
from benchmarks import generated_book  # noqa: E402
from tests.app.running import running  # noqa: E402
from tests.site.hosting import hosted  # noqa: E402

QUESTION = "Can a Fanatic squad cower?"
ATTACK = "8 fp stone building 9-1"
WINDOW = {"width": 760, "height": 560}
TALL_WINDOW = {"width": 760, "height": 720}
PHONE_SCREEN = {"width": 390, "height": 760}
# The README's picture has three phones on a background, with this gap round each.
GAP = 16
BACKGROUND = "#d9d3c4"
MAX_TOUR_BYTES = 60_000
TIMEOUT_MS = 120_000


def screenshot(page: Page) -> Image.Image:
    """What the window shows, once it has stopped moving."""
    page.mouse.move(0, 0)
    page.wait_for_timeout(500)
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def save(picture: Image.Image, path: Path, max_bytes: int | None = None) -> None:
    """Save a picture with few colours, which keeps its file small."""
    picture.quantize(128, Image.Quantize.FASTOCTREE).save(path, optimize=True)
    size = path.stat().st_size
    print(f"{path.name}: {size // 1000} KB")
    if max_bytes and size > max_bytes:
        sys.exit(f"{path} is over {max_bytes // 1000} KB.")


def new_page(browser: Browser, **options: object) -> Page:
    """A page that saves no offline copy."""
    page = browser.new_page(service_workers="block", **options)
    page.set_default_timeout(TIMEOUT_MS)
    return page


def ask_the_question(page: Page, address: str) -> None:
    """Type the tour's question, and wait for its rule."""
    page.goto(address)
    page.get_by_role("searchbox").fill(QUESTION)
    expect(page.get_by_role("link", name="A7.9").first).to_be_visible()
    expect(page.locator("main:visible .chip").first).to_be_visible()


def unfold_the_first_tree(page: Page) -> None:
    """Unfold the tree of the first hit, and scroll it into the window."""
    summary = page.locator("main:visible").get_by_text("Rule tree").first
    summary.click()
    expect(page.locator("main:visible details[open] li").first).to_be_visible()
    summary.evaluate("(line) => scrollBy(0, line.getBoundingClientRect().top - 232)")


def type_the_attack(page: Page, address: str) -> None:
    """Type the tour's attack into the search box, and wait for its odds."""
    page.goto(address)
    page.get_by_role("searchbox").fill(ATTACK)
    expect(page.get_by_text("Read as").first).to_be_visible()


def import_a_rulebook(page: Page, address: str, scratch: Path) -> None:
    """Choose a generated PDF on "My library", and wait for its report."""
    pdf = scratch / "My rulebook.pdf"
    generated_book.write(pdf, chapters="E", least_pages=0)
    page.goto(address)
    page.get_by_role("link", name="My library").click()
    page.locator("#import_files").set_input_files(pdf)
    expect(page.get_by_role("button", name="Add to my library")).to_be_visible()


def make_tour_pictures(page: Page, address: str, scratch: Path, folder: Path) -> None:
    """The four pictures of docs/tour.md, from the app."""
    ask_the_question(page, address)
    save(screenshot(page), folder / "tour-question.png", MAX_TOUR_BYTES)
    page.set_viewport_size(TALL_WINDOW)
    page.goto(address + "A7.html#A7.9")
    save(screenshot(page), folder / "tour-rule.png", MAX_TOUR_BYTES)
    page.set_viewport_size(WINDOW)
    type_the_attack(page, address)
    save(screenshot(page), folder / "tour-attack.png", MAX_TOUR_BYTES)
    import_a_rulebook(page, address, scratch)
    save(screenshot(page), folder / "tour-import.png", MAX_TOUR_BYTES)


def make_readme_picture(phone: Page, address: str, folder: Path) -> None:
    """Three phones with the public site: a question, the tree of its rule, and a calculator."""
    ask_the_question(phone, address)
    screens = [screenshot(phone)]
    unfold_the_first_tree(phone)
    screens.append(screenshot(phone))
    phone.emulate_media(color_scheme="dark")
    type_the_attack(phone, address)
    phone.get_by_text("Change it, or see the steps").click()
    expect(phone.get_by_role("button", name="Roll for me")).to_be_visible()
    screens.append(screenshot(phone))

    step = PHONE_SCREEN["width"] + GAP
    size = (GAP + step * len(screens), PHONE_SCREEN["height"] + 2 * GAP)
    picture = Image.new("RGB", size, BACKGROUND)
    for number, screen in enumerate(screens):
        picture.paste(screen, (GAP + step * number, GAP))
    save(picture, folder / "site.png")


def main(folder: Path) -> None:
    """Make every picture in a folder."""
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if not chromium:
        sys.exit("This needs Chromium on PATH, or its path in CHROMIUM.")
    expect.set_options(timeout=TIMEOUT_MS)
    with tempfile.TemporaryDirectory() as scratch_name, sync_playwright() as playwright:
        scratch = Path(scratch_name)
        browser = playwright.chromium.launch(executable_path=chromium)
        with asl_ref.Library(scratch / "home") as library:
            with running(library) as app:
                window = new_page(browser, viewport=WINDOW)
                make_tour_pictures(window, app.server.url, scratch, folder)
            asl_ref.build_site(library, scratch / "public", public=True)
        with hosted(scratch / "public") as host:
            phone = new_page(browser, viewport=PHONE_SCREEN, has_touch=True, is_mobile=True)
            make_readme_picture(phone, host.url, folder)
        browser.close()


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / "docs" / "images")
