"""Use a built download as a player would: search, calculate, import a PDF, and run the app.

    python scripts/check_download.py dist/asl-ref

It needs only the standard library, and touches none of your own data. It exits 1 if a step fails.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

ROOT = Path(__file__).resolve().parent.parent
PDF = ROOT / "tests" / "importing" / "files" / "pdf-picture-wrap.pdf"
TIMEOUT_SECONDS = 600


class Download:
    """A copy of the folder in another place, with no Python on its PATH."""

    def __init__(self, folder: Path, scratch: Path) -> None:
        self.scratch = scratch
        self.folder = shutil.copytree(folder, scratch / "Zoë's rules", symlinks=True)
        self.program = self.folder / ("asl-ref.exe" if os.name == "nt" else "asl-ref")
        self._environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("PYTHON", "WINEPATH"))
        }
        self._environment.update(ASL_REF_HOME=str(scratch / "home"), PATH=str(scratch))

    def start(self, *arguments: str) -> "subprocess.Popen[str]":
        """Start a command, whose results and messages come through one pipe."""
        return subprocess.Popen(
            [self.program, *arguments],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
            cwd=self.scratch,
            env=self._environment,
        )

    def run(self, *arguments: str, prints: str = "") -> str:
        """Run a command, which must succeed and print a text."""
        process = self.start(*arguments)
        output = process.communicate(timeout=TIMEOUT_SECONDS)[0]
        is_right = process.returncode == 0 and prints in output and "SyntaxWarning" not in output
        require(is_right, f"asl-ref {' '.join(arguments)}", output)
        return output

    def caches(self) -> set[str]:
        """The names of the caches."""
        return {path.name for path in (self.scratch / "home" / "cache").iterdir()}


def require(is_right: bool, step: str, seen: object) -> None:
    """Report a step, and stop if it went wrong."""
    if not is_right:
        sys.exit(f"FAILED  {step}\n{str(seen)[:3000]}")
    print(f"ok      {step}", flush=True)


def check_reading(download: Download) -> None:
    """Search and the calculators. The help loads every command, and a typo the English words."""
    download.run("--help", prints="completion")
    download.run("CC counter", "--exact", "--tree", prints="D7.21")
    download.run("can a broken unit withdraw from melee", prints="A11.16")
    download.run("concealmnet", prints="A12")
    modifiers = ["--with", "vs-cx", "--with", "leadership=-1"]
    download.run("calc", "cc", "--attack", "7", "--defense", "4", *modifiers, prints="72.2%")


def check_importing(download: Download) -> None:
    """A PDF with a picture needs both PDFium and Pillow."""
    download.run("import", str(PDF), "--book", "trial", prints="Imported")
    download.run("sources", prints=PDF.stem)
    figures = list((download.scratch / "home" / "data").glob("pictures/*"))
    require(bool(figures), "the PDF's picture is kept", figures)


def fetch(url: str, fields: dict[str, str] | None = None) -> str:
    """Read a page of the app, or with `fields` ask it for a change."""
    parts = urlsplit(url)
    headers = {"Origin": f"http://{parts.netloc}", "X-App-Secret": parts.path.split("/")[1]}
    body = None if fields is None else json.dumps(fields).encode()
    with build_opener(ProxyHandler({})).open(
        Request(url, body, headers), timeout=TIMEOUT_SECONDS
    ) as page:
        return str(page.read().decode())


def check_app(download: Download) -> None:
    """The app reads a file that it is started with, takes a note, and quits."""
    (download.scratch / "rules.txt").write_text("A11.19 CONCEALMENT: A kumquat.", "utf-8")
    with download.start("app", "--no-open", "--port", "0", "rules.txt") as process:
        try:
            assert process.stdout
            address = process.stdout.readline().strip().removesuffix("library.html")
            require(address.startswith("http://127.0.0.1:"), "the app starts", address)
            use_app(address)
            fetch(address + "app/quit", {})
            require(process.wait(TIMEOUT_SECONDS) == 0, "the app quits", process.returncode)
        finally:
            process.kill()


def use_app(address: str) -> None:
    """Confirm the import, write a note, and read both on the rule's page."""
    fetch(address + "app/import/confirm", {"job": wait_for_import(address)["id"]})
    job = wait_for_import(address)
    require(job["state"] == "done", "the app imports", job)
    fetch(address + "app/notes/add", {"entry": "A11.19", "text": "A quince."})
    page = fetch(address + "A11.html")
    require("A kumquat." in page and "A quince." in page, "the app shows import and note", page)
    page = fetch(address + "library.html")
    require("My library" in page, "the app has the library's page", page)
    search_data = fetch(address + "data/search.js")
    require("quinc" in search_data, "the app's search has the note", search_data)


def wait_for_import(address: str) -> dict[str, str]:
    """The app's import, once it waits for the user."""
    while True:
        job = json.loads(fetch(address + "app/import"))["job"]
        if job["state"] not in ("reading", "saving"):
            return dict(job)
        time.sleep(0.2)


def check_caches(download: Download) -> None:
    """Caches last from one run to the next, but not into a download with other code."""
    download.run("show", "A11.19", prints="A kumquat.")
    before = download.caches()
    download.run("show", "A11.19", prints="A quince.")
    require(download.caches() == before, "the caches are used again", download.caches())
    with (download.folder / "_internal" / "asl_ref" / "errors.py").open("a") as source:
        source.write("\n")
    download.run("show", "A11.19", prints="A kumquat.")
    require(download.caches() != before, "other code makes its own caches", before)


def main(folder: Path) -> None:
    """Run every check on a copy of the folder."""
    with tempfile.TemporaryDirectory() as scratch:
        download = Download(folder, Path(scratch))
        check_reading(download)
        download.run("site", "my-rules", "--public")
        check_importing(download)
        check_app(download)
        check_caches(download)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
