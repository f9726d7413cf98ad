"""The hosted site on a phone, with no network, and with the player's own book."""

import gzip
import json
import shutil

from playwright.sync_api import expect

from asl_ref.publish.pack import packable_pages
from tests.site.conftest import PHONE
from tests.site.hosting import hosted

SECOND_BOOK = """# 1.1 Stock

Boil the bones, and then see 1.2.

# 1.2 Salt

Add it last.

# Crème Brûlée

Burn the sugar, as in 1.1.
"""


def test_any_page_can_be_loaded_from_a_pack_but_no_outside_picture(page, site_folder, site_url):
    """If this fails, a template has a tag or an attribute that unpack.js must be told of."""
    files = {
        x.relative_to(site_folder).as_posix(): x.read_bytes() for x in site_folder.rglob("*.html")
    }
    pages = list(packable_pages(files))
    picture = f"figures/{'0' * 32}.png"
    sources = [
        f"../{picture}",
        f"//rules.example/{picture}",
        f'{picture}" onload="alert(1)',
        "a.svg",
    ]
    pages += [(f"{number}.html", "", f'<img src="{each}">') for number, each in enumerate(sources)]
    page.goto(site_url)
    refused = page.evaluate(
        """async (pages) => {
          const refused = [];
          for (const page of JSON.parse(pages)) {
            const pack = { pack: "asl-ref", format: 2, sources: ["mine"], pages: [page], data: [] };
            const text = new Blob([JSON.stringify(pack)]).stream();
            const zipped = new Response(text.pipeThrough(new CompressionStream("gzip")));
            await aslPack.unpack(await zipped.blob()).catch(() => refused.push(page[0]));
          }
          return refused;
        }""",
        json.dumps(pages),
    )
    assert len(pages) > 100
    assert refused == ["1.html", "2.html", "3.html"]


def test_a_players_own_book_from_loading_to_removal(private, cli, new_page, site_folder, tmp_path):
    # Its unnumbered entries lie deepest of all in the site's folders.
    (tmp_path / "soup.md").write_text(SECOND_BOOK, "utf-8")
    assert cli("import", tmp_path / "soup.md", "--book", "soup").exit_code == 0
    cli("pack", pack := tmp_path / "mine.aslpack")
    packed = gzip.decompress(pack.read_bytes())
    scripted = gzip.compress(packed.replace(b"<h1>", b"<h1><img src=x onerror=alert(1)>"))
    rebuilt = shutil.copytree(site_folder, tmp_path / "rebuilt")
    for name, old, new in (
        ("worker.js", b'"version":"', b'"version":"2'),
        ("B13.html", b"Woods", b"Trees"),
    ):
        (rebuilt / name).write_bytes((rebuilt / name).read_bytes().replace(old, new))
    page = new_page(**PHONE, service_workers="allow")

    def shows(path, text):
        page.goto(host.url + path)
        expect(page.locator("main:visible")).to_contain_text(text)

    with hosted(site_folder) as host:
        # The visitor comes by a rule's link, and never sees the home page while online.
        page.goto(host.url + "books/caos/1.html")
        page.wait_for_function("navigator.serviceWorker.controller")
        host.folder = None
        page.goto(host.url)
        expect(page.locator("#offline_state")).to_contain_text("ready offline")
        expect(page.locator("#storage_warning")).to_contain_text("seven days")
        shows("index.html?q=bocage", "TEM vs direct fire")
        page.goto(host.url)
        page.locator("#book_file").set_input_files(pack)
        expect(page.locator("#book_state")).to_contain_text("Your book is loaded")
        for bad in (b"A rulebook", pack.read_bytes()[:-200], scripted):
            page.reload()
            file = {"name": "bad", "mimeType": "application/octet-stream", "buffer": bad}
            page.locator("#book_file").set_input_files(file)
            expect(page.locator("#book_error")).to_contain_text("Nothing was changed")
        shows("A11.html", "My kumquat")
        shows("books/soup/entries/creme-brulee.html", "Burn the sugar")
        shows("W1.html", "a new chapter")
        shows("index.html?q=kumquat", "A11.19")

        host.folder = rebuilt
        page.goto(host.url + "B13.html")
        page.evaluate(
            "navigator.serviceWorker.getRegistration().then((each) => { each.update(); })"
        )
        expect(page.locator("h1")).to_contain_text("Trees")
        shows("A11.html", "My kumquat")

        page.goto(host.url)
        page.once("dialog", lambda question: question.dismiss())
        page.get_by_role("button", name="Remove my book").tap()
        shows("A11.html", "My kumquat")
        page.goto(host.url)
        page.once("dialog", lambda question: question.accept())
        page.get_by_role("button", name="Remove my book").tap()
        expect(page.locator("#book_state")).to_contain_text("Own the rulebook?")
        shows("index.html?q=kumquat", "Nothing was found")
        assert {method for method, _ in host.requests} == {"GET"}
