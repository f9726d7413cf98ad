"""The hosted site on a phone, with no network, and with the player's own book."""

import gzip
import json
import shutil

import pytest

from asl_ref.publish.pack import make_pack, packable_pages
from tests.site.assertions import expect
from tests.site.conftest import PHONE
from tests.site.hosting import hosted


def test_any_page_can_be_loaded_from_a_pack_but_no_outside_picture(page, site_folder, site_url):
    """If this fails, a template has a tag or an attribute that unpack.js must be told of."""
    paths = site_folder.rglob("*.html")
    files = {path.relative_to(site_folder).as_posix(): path.read_bytes() for path in paths}
    pages = list(packable_pages(files))
    picture = f"figures/{'0' * 32}.png"
    sources = [
        f"../{picture}",
        f"//rules.example/{picture}",
        f'{picture}" onload="alert(1)',
        "a.svg",
    ]
    pages += [(f"{number}.html", "", f'<img src="{src}">') for number, src in enumerate(sources)]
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


def test_a_pack_without_figures_is_of_the_newest_format(small_private_library):
    """A site of format 1 calls today's pages damaged, but asks to be rebuilt for format 2."""
    pack = json.loads(gzip.decompress(make_pack(small_private_library, figures=False).data))
    assert (pack["format"], "figures" in pack) == (2, False)
    assert {"search", "search-settings"} & {name for name, _ in pack["data"]} == {"search"}


class Player:
    """A phone at a hosted site. Each method is one stage of the test below."""

    def __init__(self, page, host):
        self.page = page
        self.host = host

    def sees(self, path, text):
        self.page.goto(self.host.url + path)
        expect(self.page.locator("main:visible")).to_contain_text(text)

    def saves_the_site_and_goes_offline(self):
        # The player comes by a rule's link, and never sees the home page while online.
        self.page.goto(self.host.url + "books/caos/1.html")
        self.page.wait_for_function("navigator.serviceWorker.controller")
        self.host.folder = None
        self.page.goto(self.host.url)
        expect(self.page.locator("#offline_state")).to_contain_text("ready offline")
        expect(self.page.locator("#storage_warning")).to_contain_text("seven days")

    def loads(self, pack):
        self.page.goto(self.host.url)
        self.page.locator("#book_file").set_input_files(pack)
        expect(self.page.locator("#book_state")).to_contain_text("Your book is loaded")

    def fails_to_load(self, content):
        self.page.reload()
        file = {"name": "bad", "mimeType": "application/octet-stream", "buffer": content}
        self.page.locator("#book_file").set_input_files(file)
        expect(self.page.locator("#book_error")).to_contain_text("Nothing was changed")

    def gets_the_update(self, rebuilt):
        self.host.folder = rebuilt
        self.page.goto(self.host.url + "B14.html")
        update = "navigator.serviceWorker.getRegistration().then((site) => { site.update(); })"
        self.page.evaluate(update)
        expect(self.page.locator("h1")).to_contain_text("Trees")

    def taps_remove(self, answer):
        self.page.goto(self.host.url)
        self.page.once("dialog", answer)
        self.page.get_by_role("button", name="Remove my book").tap()


def rebuilt_site(site, folder):
    """A later version of a site, in which an Orchard is Trees."""
    shutil.copytree(site, folder)
    for name, old, new in (
        ("worker.js", b'"version":"', b'"version":"2'),
        ("B14.html", b"Orchard", b"Trees"),
    ):
        (folder / name).write_bytes((folder / name).read_bytes().replace(old, new))
    return folder


@pytest.mark.full_size
def test_a_players_own_book_from_loading_to_removal(small_sites, new_page, tmp_path):
    pack = small_sites / "mine.aslpack"
    packed = gzip.decompress(pack.read_bytes())
    scripted = gzip.compress(packed.replace(b"<h1>", b"<h1><img src=x onerror=alert(1)>"))
    with hosted(small_sites / "public") as host:
        player = Player(new_page(**PHONE, service_workers="allow"), host)
        player.saves_the_site_and_goes_offline()
        player.sees("index.html?q=bocage", "TEM vs direct fire")
        player.loads(pack)
        for content in (b"A rulebook", pack.read_bytes()[:-200], scripted):
            player.fails_to_load(content)
        player.sees("A11.html", "My kumquat")
        player.sees("books/soup/entries/creme-brulee.html", "Burn the sugar")
        player.sees("W1.html", "a new chapter")
        player.sees("index.html?q=kumquat", "A11.19")

        player.gets_the_update(rebuilt_site(small_sites / "public", tmp_path / "rebuilt"))
        player.sees("A11.html", "My kumquat")

        player.taps_remove(lambda question: question.dismiss())
        player.sees("A11.html", "My kumquat")
        player.taps_remove(lambda question: question.accept())
        expect(player.page.locator("#book_state")).to_contain_text("Own the rulebook?")
        player.sees("index.html?q=kumquat", "Nothing was found")
        assert {method for method, _ in host.requests} == {"GET"}
