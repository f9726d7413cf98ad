"""The public site, built once, and ways to open a site in Chromium."""

import shutil
from contextlib import ExitStack

import pytest

import asl_ref
from asl_ref.publish.site import build_site
from tests.conftest import open_browser
from tests.site.hosting import hosted
from tests.site.small_site import build_small_sites, copy_small_corpus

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


@pytest.fixture(scope="package")
def browser():
    """One Chromium for all tests of this folder."""
    with open_browser() as chromium:
        yield chromium


@pytest.fixture
def new_page(browser):
    """Opens a page with Playwright's options for a context. A script's error fails the test."""
    errors = []
    with ExitStack() as stack:

        def open_page(**options):
            usual = {"viewport": {"width": 1280, "height": 800}, "service_workers": "block"}
            context = stack.enter_context(browser.new_context(**usual | options))
            context.set_default_timeout(30_000)
            context.on("weberror", lambda event: errors.append(str(event.error)))
            return context.new_page()

        yield open_page
    assert errors == []


@pytest.fixture
def page(new_page):
    """A desktop's window."""
    return new_page()


@pytest.fixture
def phone(new_page):
    """A touch screen, 360 px wide."""
    return new_page(**PHONE)


@pytest.fixture(scope="session")
def small_corpus(built_once):
    """A few real sections: `asl_ref.Library(home, corpus=small_corpus)` builds a site quickly."""
    return built_once("small-corpus", copy_small_corpus)


@pytest.fixture(scope="session")
def small_sites(built_once, small_corpus):
    """A folder with the sites and the pack of small_site.py. No test may change it."""
    return built_once("small-sites", lambda folder: build_small_sites(folder, small_corpus))


@pytest.fixture
def small_private_library(small_sites, small_corpus, tmp_path):
    """A copy of the library that the small sites were built from."""
    home = shutil.copytree(small_sites / "home", tmp_path / "small-home")
    with asl_ref.Library(home, corpus=small_corpus) as library:
        yield library
