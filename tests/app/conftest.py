"""A library of a few rules for the app to serve. With the bundled one, a pack takes a minute."""

import shutil

import pytest

import asl_ref
from tests.app.running import running
from tests.importing.small_library import write_corpus
from tests.site.conftest import new_page, page, site_folder  # noqa: F401

RULES = """\
# A Rules
## A7 Fire Attacks
## A7.2 Firepower
One.
## A7.7 Encirclement
Two.
## A11 Close Combat
## A11.18 Good Order
Three.
## A11.19 Concealment
Four.
## A12 Concealment
## A12.14 Removal
Five.
"""


@pytest.fixture(scope="session")
def small_build(built_once):
    """A folder with the small `corpus`, its `public` site, and a `home` that holds its caches."""

    def build(folder):
        write_corpus(folder / "corpus", {"A.md": RULES}, real_settings=True)
        with asl_ref.Library(folder / "home", corpus=folder / "corpus") as library:
            asl_ref.build_site(library, folder / "public", public=True)

    return built_once("app", build)


@pytest.fixture
def small_home(small_build, tmp_path, monkeypatch):
    """An empty home of the test's own, in ASL_REF_HOME."""
    folder = shutil.copytree(small_build / "home", tmp_path / "home")
    monkeypatch.setenv("ASL_REF_HOME", str(folder))
    return folder


@pytest.fixture
def small_library(small_build, small_home):
    with asl_ref.Library(small_home, corpus=small_build / "corpus") as library:
        yield library


@pytest.fixture
def app(small_library):
    """A client of the app, which serves the small library from this process."""
    with running(small_library) as client:
        yield client
