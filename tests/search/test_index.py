"""The index is a cache: it builds, updates and mends itself."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import asl_ref
from asl_ref.search import postings
from tests.search.conftest import ids


def test_postings_come_back_as_written_over_batches_and_updates(tmp_path, monkeypatch):
    monkeypatch.setattr(postings, "_BATCH", 8)
    documents = [{"word": postings.Posting(n + 1, [n, n + 70_000][: n % 3])} for n in range(50)]
    for first, last in ((0, 30), (30, 30), (30, 50)):
        postings.write(tmp_path, documents[first:last], first)
    reader = postings.Reader(tmp_path)
    found, missing = reader.postings("word", removed={4}), reader.postings("other", set())
    reader.close()
    kept = {n: each["word"] for n, each in enumerate(documents) if n != 4}
    assert found.frequencies == {n: each.frequency for n, each in kept.items()}
    assert {n: list(found[n]) for n in found} == {n: v[1] for n, v in kept.items() if v[1]}
    assert not missing.frequencies


def test_a_small_import_updates_the_index_to_what_a_rebuild_gives(home):
    paste = home / "paste.txt"
    paste.write_text("A11.19 CONCEALMENT: A walrus in close combat stays concealed.\n")
    steps = []

    def answers():
        with asl_ref.Library(home) as library:
            return [library.search(each) for each in ("walrus", "concealed in close combat")]

    with asl_ref.Library(home, progress=lambda task, *_: steps.append(task)) as library:
        library.import_files([paste])
        assert ids(library.search("walrus")) == ["A11.19"]
    assert 0 < steps.count("Indexing") < 20
    updated = answers()
    shutil.rmtree(home / "cache")
    assert answers() == updated
    with asl_ref.Library(home) as library:
        library.remove("paste")
        assert library.search("walrus").total == 0


@pytest.mark.parametrize("damage", [b"", None], ids=["emptied", "overwritten in place"])
def test_a_damaged_index_rebuilds_itself(home, library, damage):
    for path in home.glob("cache/index-*/whoosh/*.trm"):
        status = path.stat()
        path.write_bytes(b"\xff" * status.st_size if damage is None else damage)
        os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    with asl_ref.Library(home) as mine:
        assert ids(mine.search("sniper")) == ids(library.search("sniper"))


def test_two_first_runs_at_once_both_succeed(process, tmp_path):
    def run(_):
        return process("search", "CC counter", env={"ASL_REF_HOME": str(tmp_path)})

    with ThreadPoolExecutor(2) as pool:
        one, other = pool.map(run, range(2))
    assert (one.returncode, other.returncode, one.stderr, other.stderr) == (0, 0, b"", b"")
    assert one.stdout == other.stdout
    assert b"A3.8" in one.stdout


HEAVY = {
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
    assert loaded & HEAVY == needed
