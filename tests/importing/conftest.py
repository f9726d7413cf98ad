"""Fixtures for the tests of importing."""

import shutil

import pytest

import asl_ref
from asl_ref.api.library import workspace_of
from asl_ref.importers.house_style import HouseStyle
from asl_ref.importers.inputs import InputFile
from asl_ref.importers.rule_file import ImportSettings
from asl_ref.importers.rulebook import read_rules
from asl_ref.library.books import Book
from asl_ref.library.snapshot import Snapshot
from tests.importing.small_library import SEVERAL_RULES, write_corpus


@pytest.fixture(scope="session")
def style(library):
    """The words of the bundled book, with which every import is read."""
    return HouseStyle.of("asl", workspace_of(library).read(Snapshot.bundle).books)


@pytest.fixture(scope="session")
def read(library, style):
    """Reads text or bytes as rules, and stores nothing. It gives a `ParsedSource`.

    For short tests, that also has `by_id`, which maps each id to its entry.
    """
    bundle = workspace_of(library).read(Snapshot.bundle)

    def run(data, book="asl", chapter=None, **options):
        file = InputFile("file", "file", data.encode() if isinstance(data, str) else data)
        known = bundle.books.get(book, Book(book, book))
        settings = ImportSettings(style, chapter, **options)
        parsed = read_rules([file], known, bundle.entries.get(book, ()), settings)
        object.__setattr__(parsed, "by_id", {entry.id: entry for entry in parsed.entries})
        return parsed

    return run


@pytest.fixture(scope="session")
def small_corpus(built_once):
    """A folder with a corpus of a few rules in `corpus`, and a home with its caches in `home`."""

    def build(folder):
        write_corpus(folder / "corpus", SEVERAL_RULES, real_settings=True)
        with asl_ref.Library(folder / "home", corpus=folder / "corpus") as opened:
            # A slip makes it build the filter of English words too.
            opened.search("concelment")

    return built_once("small-corpus", build)


@pytest.fixture
def small_home(small_corpus, tmp_path, monkeypatch, library):
    """As `home`, but commands use the small corpus in place of the bundled one.

    The session's `library` is asked for only so that it is opened before the corpus is swapped.
    """
    home = shutil.copytree(small_corpus / "home", tmp_path / "home")
    monkeypatch.setenv("ASL_REF_HOME", str(home))
    monkeypatch.setattr("asl_ref.api.library.shipped", lambda name: small_corpus / name)
    return home


@pytest.fixture
def saved(tmp_path):
    """Saves a text as a file, and gives its path."""

    def save(text, name="paste.txt"):
        (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return tmp_path / name

    return save
