"""The public site, built once, and ways to open a site in Chromium."""

from contextlib import ExitStack

import pytest

from asl_ref.publish.site import build_site
from tests.site.hosting import hosted

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="session")
def site_folder(library, bundled_home, built_once):
    """The public site. No test may change it."""

    def build(folder):
        build_site(library, folder / "my rules", public=True)
        # Other tests share this home, and their terminals expect no links.
        (bundled_home / "cache" / "site.json").unlink()

    return built_once("public-site", build) / "my rules"


@pytest.fixture(scope="session")
def site_url(site_folder):
    """The public site on a static host, under a sub-path. It ends in a slash."""
    with hosted(site_folder) as host:
        yield host.url


@pytest.fixture(params=["disk", "hosted"])
def root(request, site_folder, site_url):
    """The public site's address, both ways."""
    return f"{site_folder.as_uri()}/" if request.param == "disk" else site_url


@pytest.fixture
def new_page(browser):
    """Opens a page with Playwright's options for a context. A script's error fails the test."""
    errors = []
    with ExitStack() as stack:

        def opened(**options):
            usual = {"viewport": {"width": 1280, "height": 800}, "service_workers": "block"}
            context = stack.enter_context(browser.new_context(**usual | options))
            context.set_default_timeout(30_000)
            context.on("weberror", lambda each: errors.append(str(each.error)))
            return context.new_page()

        yield opened
    assert errors == []


@pytest.fixture
def page(new_page):
    """A desktop's window."""
    return new_page()


@pytest.fixture
def phone(new_page):
    """A touch screen, 360 px wide."""
    return new_page(**PHONE)


@pytest.fixture
def private(home, cli, tmp_path):
    """Imports a rule, rulings and a note, which hold a marker word and some markup."""
    hostile = "<script>alert(1)</script> <img src=x onerror=alert(1)> [x](javascript:alert(1))"
    texts = {
        "mine.txt": f"A11.19 KUMQUAT: A kumquat [EXC: not 12.14] {hostile}\nEX: A kumquat.\n"
        "W1.1 NEW: A kumquat in a new chapter.\nA10.6 RALLY TABLE\n+4 kumquat\n-1 Woods\n",
        "answers.txt": "A11.19 Is it a kumquat? A. Yes.\n",
        "errata.txt": 'A11.19: In line 2, delete "kumquat".\n',
    }
    for name, text in texts.items():
        (tmp_path / name).write_text(text, "utf-8")
        assert cli("import", tmp_path / name).exit_code == 0
    assert cli("note", "A11.19", "My kumquat.").exit_code == 0
