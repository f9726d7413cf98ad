"""Building and serving the site."""

import threading
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

from asl_ref.publish.server import SiteServer
from benchmarks.site import broken_links
from tests.site.assertions import expect
from tests.site.small_site import import_private_text


def files(folder):
    paths = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder): path.read_bytes() for path in paths}


def test_a_public_site_holds_no_private_text(small_sites):
    assert b"kumquat" in (small_sites / "private" / "data" / "search.js").read_bytes()
    public_files = files(small_sites / "public")
    assert not any(b"kumquat" in content.lower() for content in public_files.values())


@pytest.mark.full_size
def test_the_public_site_is_the_same_whatever_was_imported(home, process, site_folder, tmp_path):
    import_private_text(tmp_path)
    out = tmp_path / "site"
    assert b"holds private text" in process("site", out).stderr
    assert b"kumquat" in (out / "data" / "search.js").read_bytes()
    assert broken_links(out) == []
    assert process("site", out, "--public", env={"PYTHONHASHSEED": "7"}).stderr == b""
    assert files(out) == files(site_folder)
    assert not any(b"kumquat" in content.lower() for content in files(out).values())
    assert broken_links(out) == []


def test_imported_text_stays_text(small_sites, page):
    page.on("dialog", lambda dialog: pytest.fail("a script ran"))
    page.goto((small_sites / "private" / "A11.html").as_uri())
    rule = page.locator('[id="A11.19"]')
    expect(rule).to_contain_text("<script>alert(1)</script>")
    expect(rule.locator(".exception a")).to_have_attribute("href", "A12.html#A12.14")
    expect(rule.locator(".item .about b")).to_have_text(["Erratum", "Q&A", "Note"])
    page.get_by_role("searchbox").fill("onerror")
    expect(page.locator(".passage")).to_contain_text("<img src=x")
    assert page.locator("main :is(img, script, a[href^=javascript])").count() == 0


def test_a_folder_with_other_files_is_refused(cli, tmp_path):
    (tmp_path / "letter.txt").write_text("Mine.")
    result = cli("site", tmp_path)
    assert (result.exit_code, "letter.txt" in result.stderr) == (2, True)
    assert [path.name for path in tmp_path.iterdir()] == ["letter.txt"]


def test_serving(small_private_library):
    with SiteServer(small_private_library, port=0, public=False) as server:
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        try:
            assert server.url.startswith("http://127.0.0.1:")
            with urlopen(server.url + "A11.html") as page:
                assert b"A11.19" in page.read()
            other_name = Request(server.url, headers={"Host": "rules.example"})
            for request, status in ((server.url + "../start.py", 404), (other_name, 403)):
                with pytest.raises(HTTPError) as refusal:
                    urlopen(request)
                with refusal.value:
                    assert refusal.value.code == status
        finally:
            server.shutdown()
