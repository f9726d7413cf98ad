"""start.py and the launchers: the set-up, a double-click, and a dropped file."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from types import SimpleNamespace
from urllib.request import ProxyHandler, build_opener

import pytest

import start
from asl_ref.cli import launcher, rows, terminal
from tests.conftest import ROOT

needs_posix = pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal or a shell")
# start.py, with this Python in place of the one that it would set up.
START = (
    "import start, sys; start.PYTHON = sys.executable; start.set_up = lambda tests: None;"
    " sys.exit(start.main(sys.argv[1:]))"
)


def start_py(*arguments, **options):
    command = [sys.executable, "-c", START, *map(str, arguments)]
    environment = {**os.environ, "PYTHONPATH": str(ROOT), **options.pop("env", {})}
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment, **options)


@contextmanager
def double_clicked(tmp_path, *dropped):
    """Gives the page that a browser was sent to, and then presses Ctrl+C."""
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" >"{opened}.part" && mv "{opened}.part" "{opened}"\n')
    browser.chmod(0o755)
    keyboard, window = os.openpty()
    options = {"stdin": window, "start_new_session": True, "env": {"BROWSER": str(browser)}}
    with start_py(*dropped, **options) as process:
        try:
            address = process.stdout.readline().strip()
            assert address.startswith("http://127.0.0.1:")
            wait_for(opened.exists)
            with fetch(opened.read_text().strip()) as page:
                assert page.url == address
            yield address
        finally:
            os.killpg(process.pid, signal.SIGINT)
            os.close(keyboard)
            os.close(window)
    assert process.returncode == 0


def fetch(url):
    return build_opener(ProxyHandler({})).open(url, timeout=120)


def wait_for(condition):
    deadline = time.monotonic() + 120
    while True:
        result = condition()
        if result:
            return result
        assert time.monotonic() < deadline
        time.sleep(0.05)


@needs_posix
def test_a_double_click_opens_the_rules(home, tmp_path):
    with double_clicked(tmp_path) as address, fetch(address + "A11.html") as page:
        assert b"Concealment" in page.read()


@needs_posix
def test_a_dropped_file_is_read_and_waits_to_be_confirmed(home, tmp_path):
    dropped = tmp_path / "Règles & notes (2).txt"
    dropped.write_text("A11.19 CONCEALMENT: A kumquat hides here.", "utf-8")

    def finished_reading():
        with fetch(address.replace("library.html", "app/import")) as answer:
            job = json.load(answer)["job"]
        return job["state"] != "reading" and job

    with double_clicked(tmp_path, dropped) as address:
        assert address.endswith("/library.html")
        job = wait_for(finished_reading)
    assert (job["state"], job["reports"][0]["ids"]) == ("ready", ["A11.19"])


def test_words_are_a_search_even_beside_a_file_of_that_name(library, tmp_path):
    (tmp_path / "CC counter").touch()
    with start_py("CC counter", cwd=tmp_path) as process:
        assert "D7.21" in process.stdout.read()
    assert not launcher.is_double_click(["import", str(tmp_path / "CC counter")])


def test_a_script_that_gives_no_arguments_gets_the_help():
    with start_py(stdin=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        assert process.communicate(timeout=120)[0].startswith("Usage: asl-ref")


@pytest.fixture
def pip(tmp_path, monkeypatch):
    """Stands in for the pip that start.py calls, and keeps its command lines."""
    fake = SimpleNamespace(calls=[], returncode=0, stderr=b"")
    monkeypatch.setattr(start, "ENVIRONMENT", tmp_path)
    monkeypatch.setattr(start, "PYTHON", tmp_path / "python")
    monkeypatch.setattr(start.venv, "create", lambda *_, **__: start.PYTHON.touch())
    monkeypatch.setattr(subprocess, "run", lambda command, **_: fake.calls.append(command) or fake)
    monkeypatch.setattr(subprocess, "call", lambda command: 0)
    return fake


def test_the_set_up_prefers_wheels_and_happens_once(pip):
    for tests in (False, False, True, True, False):
        start.set_up(tests=tests)
    assert [command[-1] for command in pip.calls] == [".", ".[test]"]
    assert all("--prefer-binary" in command for command in pip.calls)


def test_a_failed_set_up_names_its_cause_and_is_tried_again(pip):
    advice = {
        b"WARNING: Retrying (Retry(total=4)) after connection broken": "internet",
        b"OSError: [Errno 28] No space left on device": "disk is full",
        b"HINT: this system does not have Windows Long Path support enabled": "too long",
        b"ERROR: Failed building wheel for pypdfium2": "another version of Python",
    }
    pip.returncode = 1
    for complaint, expected in advice.items():
        pip.stderr = complaint
        with pytest.raises(SystemExit, match=expected):
            start.set_up(tests=False)


def test_nothing_is_started_after_a_failed_set_up(pip, monkeypatch):
    def refuse(*arguments, **options):
        raise PermissionError("read-only folder")

    started = []
    monkeypatch.setattr(subprocess, "call", started.append)
    pip.returncode = 1
    with pytest.raises(SystemExit, match="The set-up failed"):
        start.main([])
    monkeypatch.setattr(start.venv, "create", refuse)
    with pytest.raises(SystemExit, match=r"Cannot set up .*read-only folder"):
        start.main([])
    assert started == []


@pytest.mark.parametrize(
    "name", ["Start on Windows.bat" if os.name == "nt" else "Start on macOS.command"]
)
def test_the_launcher_passes_on_a_dropped_file_and_the_exit_status(name, tmp_path):
    folder = tmp_path / "asl ref (1)"
    folder.mkdir()
    shutil.copy(ROOT / name, folder)
    (folder / "start.py").write_text("import sys; print(sys.argv[1]); sys.exit(3)")
    dropped = str(tmp_path / "my rules.pdf")
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])  # noqa: PTH120
    done = subprocess.run(
        [folder / name, dropped], capture_output=True, text=True, env={**os.environ, "PATH": path}
    )
    assert (done.stdout.strip(), done.returncode) == (dropped, 3)


def test_click_is_told_of_the_pager_that_was_found(monkeypatch):
    pagers = []
    monkeypatch.setenv("LINES", "5")
    monkeypatch.setattr(os, "environ", dict(os.environ))
    os.environ.pop("PAGER", None)
    monkeypatch.setattr(shutil, "which", lambda name: name)
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(isatty=lambda: True))
    monkeypatch.setattr("click.echo_via_pager", lambda _: pagers.append(os.environ.get("PAGER")))
    terminal.show([rows.Row([("line", "")])] * 9)
    assert pagers == ["less"]
