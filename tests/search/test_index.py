"""The index is a cache: it builds, updates and repairs itself."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import pytest

import asl_ref
from asl_ref.search import postings
from tests.search.conftest import ids

# Enough rules for one that changes to be an update of the index, and not a new one.
RULES = "".join(f"## A1.{number} Rule {number}\nA sniper waits.\n" for number in range(1, 30))
RULES += "## A11.19 Concealment\nA concealed unit may attack in close combat.\n"


@pytest.fixture
def open_small_library(tmp_path):
    """Opens a library of thirty rules, whose home is `tmp_path`."""
    book = tmp_path / "corpus" / "asl"
    book.mkdir(parents=True)
    (book / "book.toml").write_text("")
    (book / "A.md").write_text(f"# A Rules\n{RULES}")
    (book / "vocabulary.md").write_text(
        "# Abbreviations\n\n| abbreviation | expansion | rule |\n| - | - | - |\n"
        "| CC | Close Combat | A11.19 |\n"
    )
    return partial(asl_ref.Library, tmp_path, corpus=book.parent)


def test_postings_come_back_as_written_over_batches_and_updates(tmp_path, monkeypatch):
    monkeypatch.setattr(postings, "_BATCH_SIZE", 8)
    frequencies = {document: document + 1 for document in range(50)}
    positions = {document: [document, document + 70_000][: document % 3] for document in range(50)}
    documents = [
        postings.DocumentTerms({"word": frequencies[document]}, {"word": positions[document]})
        for document in range(50)
    ]
    for first, last in ((0, 30), (30, 30), (30, 50)):
        postings.write(tmp_path, documents[first:last], first)
    with closing(postings.PostingsReader(tmp_path)) as reader:
        read = reader.postings("word", removed={4})
        assert not reader.postings("other", removed=set()).frequencies
    del frequencies[4], positions[4]
    assert read.frequencies == frequencies
    assert {document: list(read.positions(document)) for document in positions} == positions
    assert set(read.documents) == {document for document in positions if positions[document]}


def test_a_small_import_updates_the_index_to_what_a_rebuild_gives(open_small_library, tmp_path):
    paste = tmp_path / "paste.txt"
    paste.write_text("A11.19 CONCEALMENT: A walrus in close combat stays concealed.\n")
    steps = []

    def answers():
        with open_small_library() as library:
            return [library.search(query) for query in ("walrus", "concealed in CC", "sniper")]

    with open_small_library() as library:
        assert library.search("sniper").total == 29
    with open_small_library(progress=lambda task, *_: steps.append(task)) as library:
        library.import_files([paste])
        assert ids(library.search("walrus")) == ["A11.19"]
    assert 0 < steps.count("Indexing") < 20
    updated = answers()
    shutil.rmtree(tmp_path / "cache")
    assert answers() == updated
    with open_small_library() as library:
        library.remove("paste")
        assert library.search("walrus").total == 0


@pytest.mark.parametrize("damage", [b"", None], ids=["emptied", "overwritten in place"])
def test_a_damaged_index_rebuilds_itself(open_small_library, tmp_path, damage):
    with open_small_library() as library:
        before = ids(library.search("sniper"))
    [path] = tmp_path.glob("cache/index-*/whoosh/*.trm")
    status = path.stat()
    path.write_bytes(b"\xff" * status.st_size if damage is None else damage)
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    with open_small_library() as library:
        assert ids(library.search("sniper")) == before != []


@pytest.mark.full_size
def test_two_first_runs_at_once_both_succeed(process, tmp_path):
    def run(_):
        return process("search", "CC counter", env={"ASL_REF_HOME": str(tmp_path)})

    with ThreadPoolExecutor(2) as pool:
        one, other = pool.map(run, range(2))
    assert (one.returncode, other.returncode, one.stderr, other.stderr) == (0, 0, b"", b"")
    assert one.stdout == other.stdout
    assert b"A3.8" in one.stdout


def test_a_program_that_searches_gets_the_real_network_module(library):
    """Only the command's own process may give whoosh a stand-in for it."""
    program = (
        "import asl_ref; asl_ref.Library().search('fire'); "
        "import urllib.request, whoosh.compat; "
        "assert whoosh.compat.urlretrieve is urllib.request.urlretrieve"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


HEAVY_MODULES = {
    "ssl",
    "rich",
    "textual",
    "jinja2",
    "markdown_it",
    "pypdfium2",
    "filelock",
    "rapidfuzz",
    "whoosh",
}


@pytest.mark.parametrize(
    ("command", "needed"),
    [
        ("search CC counter", {"whoosh"}),
        ("show A11.19", set()),
        ("define FFMO", set()),
        ("calc wound", set()),
    ],
)
def test_a_command_loads_no_library_that_it_can_do_without(library, cli, command, needed):
    # The first use of a calculator or a rule builds a cache, which takes a lock.
    cli(*command.split())
    words = [sys.executable, "-X", "importtime", "-m", "asl_ref", *command.split()]
    lines = subprocess.run(words, capture_output=True, text=True, check=True).stderr.splitlines()
    loaded = {line.rpartition("|")[2].strip() for line in lines}
    assert "click" in loaded
    assert loaded & HEAVY_MODULES == needed
