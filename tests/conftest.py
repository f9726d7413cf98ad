"""Fixtures that all tests share. No test touches the user's own data or cache."""

import gc
import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from click.testing import CliRunner
from filelock import FileLock
from hypothesis import HealthCheck, settings

import asl_ref
from asl_ref.api.calculator_commands import calculator_commands
from asl_ref.cli.app import app

ROOT = Path(__file__).resolve().parent.parent

# As the command does: building a cache makes many objects, and no garbage.
gc.set_threshold(100_000)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
# Chromium's own interface costs a second of each test. The rest are features that Playwright turns
# off, since a second --disable-features replaces its own.
_LEAN_BROWSER = (
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,InitialWebUI,"
    "DestroyProfileOnBrowserClose,HttpsUpgrades,MediaRouter,OptimizationHints,PaintHolding,"
    "RenderDocument,ThirdPartyStoragePartitioning,Translate"
)


def lacking(need, reason):
    """Skip a test, or fail it where ASL_REF_TESTS_NEED says that it must run."""
    if need in os.environ.get("ASL_REF_TESTS_NEED", "").split():
        pytest.fail(reason)
    pytest.skip(reason)


@pytest.fixture(scope="session")
def shared():
    """The folder beside the checkout with other people's books, which we cannot ship."""
    folder = ROOT.parent / "shared"
    if not (folder / "samples").is_dir():
        lacking("shared", "needs the sample books in ../shared/samples")
    return folder


@contextmanager
def open_browser():
    """Chromium, driven by Playwright. No other event loop can run while it is open."""
    # The headless shell is Chromium without its interface, and takes half the time.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if not path:
        lacking("browser", "needs Chromium on PATH, or its path in CHROMIUM")
    from playwright.sync_api import expect, sync_playwright

    # Other tests keep the machine busy.
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=[_LEAN_BROWSER])
        yield chromium
        chromium.close()


@pytest.fixture(scope="module")
def browser():
    """Chromium, for one module's tests."""
    with open_browser() as chromium:
        yield chromium


@pytest.fixture(scope="session", autouse=True)
def bundled_home(tmp_path_factory):
    """The default home of every test: nothing may be imported to it."""
    folder = tmp_path_factory.mktemp("bundled-home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ASL_REF_HOME", str(folder))
        patch.delenv("ASL_REF_BASE_URL", raising=False)
        yield folder
    assert not (folder / "data" / "manifest.json").exists(), "a test that imports needs `home`"


@pytest.fixture(scope="session")
def built_once(tmp_path_factory):
    """`built_once(name, build)` gives a folder that `build(folder)` filled, once for all workers.

    Tests only read it, or copy it.
    """
    root = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        root = root.parent

    def folder_of(name, build):
        # Two folders of tests may choose the same name.
        name = f"{build.__module__.split('.')[1]}-{name}"
        folder, done = root / f"once-{name}", root / f"once-{name}.done"
        with FileLock(root / f"once-{name}.lock"):
            if not done.exists():
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                build(folder)
                done.touch()
        return folder

    return folder_of


@pytest.fixture(scope="session")
def with_caches(built_once):
    """Makes a folder a home whose caches are built already."""

    def build(home):
        with asl_ref.Library(home) as opened:
            # A slip makes it build the filter of English words too.
            opened.search("fire concelment")
            calculator_commands(opened, "A7.9")

    caches = built_once("caches", build) / "cache"
    return lambda folder: shutil.copytree(caches, folder / "cache", dirs_exist_ok=True).parent


@pytest.fixture(scope="session")
def library(bundled_home, with_caches):
    """The bundled library, for reading only. It fills the default home's caches."""
    with asl_ref.Library(with_caches(bundled_home)) as opened:
        yield opened


@pytest.fixture
def home(with_caches, tmp_path, monkeypatch):
    """A home of the test's own, in ASL_REF_HOME."""
    folder = with_caches(tmp_path / "home")
    monkeypatch.setenv("ASL_REF_HOME", str(folder))
    return folder


@pytest.fixture
def cli(library):
    """Runs a command in this process. A traceback fails the test."""

    def run(*arguments, input=None):
        words = list(map(str, arguments))
        return CliRunner().invoke(app, words, input, catch_exceptions=False, prog_name="asl-ref")

    return run


@pytest.fixture
def cli_json(cli):
    """Runs a command with --json, and gives what it printed."""
    return lambda *arguments, input=None: json.loads(cli(*arguments, "--json", input=input).stdout)


@pytest.fixture
def process(library):
    """Runs a command as a process of its own, with warnings as errors. Its output is bytes."""

    def run(*arguments, env=None, **options):
        command = [sys.executable, "-W", "error", "-m", "asl_ref", *map(str, arguments)]
        environment = {**os.environ, **(env or {})}
        return subprocess.run(command, capture_output=True, env=environment, **options)

    return run
