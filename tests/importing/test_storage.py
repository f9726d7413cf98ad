"""Nothing that the user stored is lost, whatever happens to a command or a file."""

import errno
import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import asl_ref
from asl_ref.library.entries import Entry, Paragraph, Snippet, Table, read_entries, write_entries

HERE = Path(__file__).parent
OLD, NEW = (
    f"A11.19 CONCEALMENT: {word}.\nA7.2 FIREPOWER: {word}.\n" for word in ("Apricot", "Banana")
)


@pytest.fixture
def small(small_corpus, tmp_path):
    """Opens a home with the small corpus. A new home starts with that corpus's caches."""
    corpus = shutil.copytree(small_corpus / "corpus", tmp_path / "corpus")

    def open_home(home):
        if not home.exists():
            shutil.copytree(small_corpus / "home", home)
        return asl_ref.Library(home, corpus=corpus)

    return open_home


def state(library):
    """The text of two rules, how many hits the old and the new word have, and any warnings."""
    with library:
        found = [library.search(word).total for word in ("apricot", "banana")]
        return library.get("A11.19").text, library.get("A7.2").text, found, library.warnings


BEFORE, AFTER = ("Apricot.", "Apricot.", [2, 0], ()), ("Banana.", "Banana.", [0, 2], ())


def test_a_killed_import_leaves_the_old_library_or_the_new(small, saved, tmp_path):
    with small(tmp_path / "start") as library:
        library.import_files([saved(OLD)])
    files = [saved(NEW), HERE / "format-2.zip"]
    subprocess.run([sys.executable, "-B", HERE / "killed_imports.py", tmp_path, *files], check=True)
    states, pictures = [], []
    for home in sorted(tmp_path.glob("[0-9]*"), key=lambda home: int(home.name)):
        states.append(state(small(home)))
        with small(home) as library:
            figures = [figure for entry in library.entries() for figure in entry.figures]
            pictures.append([bool(library.picture(figure.picture)) for figure in figures])
    assert len(states) > 20
    assert states == [BEFORE] * states.count(BEFORE) + [AFTER] * states.count(AFTER)
    assert states[0] == BEFORE and states[-2] == AFTER
    assert pictures == [[True] if outcome == AFTER else [] for outcome in states]


@pytest.mark.parametrize("failing", range(5))
def test_a_full_disk_leaves_the_old_library_or_the_new(
    small, saved, tmp_path, monkeypatch, failing
):
    library = small(tmp_path / "home")
    new = saved(NEW, "new.txt")
    calls = iter(range(99))
    library.import_files([saved(OLD)], name="mine")

    def full(descriptor):
        if next(calls) >= failing:
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        try:
            library.import_files([new], name="mine")
            expected = AFTER
        except asl_ref.AslRefError as error:
            assert "No space left" in str(error)
            expected = BEFORE
    assert state(small(tmp_path / "home")) == expected
    assert failing or expected == BEFORE
    library.close()


def test_imports_and_searches_at_once(home, process, cli_json, saved):
    commands = [("import", saved(OLD, "one.txt")), ("import", saved("A1.1 X: Cherry.", "two.txt"))]
    commands += [("note", "A1.1", "Mine."), *[("search", "concealment")] * 3]
    with ThreadPoolExecutor(6) as pool:
        done = list(pool.map(lambda command: process(*command), commands))
    assert [result.returncode for result in done] == [0] * 6
    assert {source["name"] for source in cli_json("sources")} == {"one", "two", "notes"}


def test_an_export_restores_everything(small_home, cli, cli_json, saved, tmp_path):
    cli("import", saved(OLD), saved("A7.2 Is it so? A. Yes.", "answers.txt"))
    cli("note", "A7.2", "Mine.")
    before = cli_json("sources"), cli_json("show", "A7.2")
    cli("export", tmp_path / "all.zip")
    shutil.rmtree(small_home / "data")
    cut = saved((tmp_path / "all.zip").read_bytes()[:-40], "cut.zip")
    assert "damaged or cut short" in cli("import", cut).stderr
    cli("import", tmp_path / "all.zip")
    assert (cli_json("sources"), cli_json("show", "A7.2")) == before


def test_a_damaged_source_is_named_skipped_and_kept(small_home, cli, saved):
    cli("import", saved(OLD))
    (file,) = (small_home / "data" / "sources").iterdir()
    file.write_bytes(b"damaged")
    result = cli("show", "A11.19")
    assert (result.exit_code, "summary" in result.stdout) == (0, True)
    assert "The source paste is skipped" in result.stderr
    cli("import", saved(OLD))
    assert "Apricot" in cli("show", "A11.19").stdout
    assert [file.read_bytes() for file in (small_home / "data" / "damaged").iterdir()] == [
        b"damaged"
    ]


def test_newer_data_is_refused_untouched(small_home, cli, saved):
    (small_home / "data").mkdir()
    (small_home / "data" / "manifest.json").write_text(json.dumps({"format": 3}))
    for command in (("import", saved(OLD)), ("note", "A1.1", "x"), ("search", "fire")):
        assert "upgrade asl-ref" in cli(*command).stderr
    assert [file.name for file in (small_home / "data").iterdir()] == ["manifest.json"]


@pytest.mark.parametrize("option", ["--name", "--book"])
@pytest.mark.parametrize("name", ["../out", "a/b", "C:\\x", "", "."])
def test_a_name_cannot_leave_the_data_folder(small_home, cli, saved, option, name):
    assert "cannot name a" in cli("import", saved(OLD), option, name).stderr


@pytest.mark.parametrize("stored", ["format-1", "format-1.zip"])
def test_data_of_format_1_opens_whole(small_home, cli_json, stored):
    """Never change these files: they stand for what users have stored."""
    if stored.endswith(".zip"):
        assert len(cli_json("import", HERE / stored)) == 4
    else:
        shutil.copytree(HERE / stored, small_home / "data")
    shown = cli_json("show", "A11.19")
    assert (shown["text"], shown["origin"]) == ("Apricot.", "rules")
    assert [item["kind"] for item in shown["attached"]] == ["qa", "note"]
    assert cli_json("run", "field-kitchen")[0]["outcome"] == "frozen"


@pytest.mark.parametrize("stored", ["format-2", "format-2.zip"])
def test_data_of_format_2_opens_whole(small, tmp_path, stored):
    """Never change these files either."""
    with small(tmp_path / "home") as library:
        if stored.endswith(".zip"):
            library.import_files([HERE / stored])
        else:
            shutil.copytree(HERE / stored, tmp_path / "home" / "data")
        rule = library.get("A6.1")
        (figure,) = rule.figures
        assert (rule.text, figure.words, len(rule.doubts)) == ("Quince.", "orchard wall", 1)
        assert library.picture(figure.picture).startswith(b"\x89PNG")
        assert [note.text for note in library.notes("A6.1")] == ["Mine."]


TEXT = st.text(max_size=8)
ROW = st.lists(TEXT, max_size=3).map(tuple)
BLOCK = (
    st.builds(Paragraph, TEXT, TEXT)
    | st.builds(Snippet, TEXT)
    | st.builds(Table, TEXT, ROW, st.lists(ROW, max_size=2).map(tuple))
)
BLOCKS = st.lists(BLOCK, max_size=3).map(tuple)


@given(st.lists(st.builds(Entry, TEXT, TEXT, TEXT, BLOCKS, cites=ROW, pdf_page=st.integers())))
def test_what_is_written_is_read(entries):
    assert read_entries(write_entries(entries)) == entries
