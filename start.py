"""Set asl-ref up in the folder .venv, on first use, and run it. It needs only Python.

python start.py "CC counter"     any asl-ref command
python start.py                  ask for a rulebook to import, and open the site
python start.py --test           the tests; further options go to pytest
"""

import hashlib
import os
import shlex
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def set_up(*, tests: bool) -> None:
    """Install the project, unless this pyproject.toml is installed from this folder already."""
    state = (ROOT / "pyproject.toml").read_bytes() + ascii((ROOT, sys.version_info[:2])).encode()
    wanted = hashlib.sha256(state).hexdigest()
    marker = ENVIRONMENT / "installed.txt"
    installed = marker.read_text("ascii").split() if marker.exists() and PYTHON.exists() else []
    if wanted in installed and (not tests or "tests" in installed):
        return
    print("Setting up asl-ref. This happens once, and needs the internet.", file=sys.stderr)
    if wanted not in installed:
        venv.create(ENVIRONMENT, with_pip=True, clear=True, symlinks=os.name != "nt")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    target = ".[test]" if tests else "."
    done = subprocess.run([*pip, "--editable", target], cwd=ROOT, capture_output=True)
    if done.returncode:
        print(done.stderr.decode(errors="replace"), file=sys.stderr)
        sys.exit("The set-up failed. Check your internet connection, and run the command again.")
    # An editable install has no bytecode, and Python may be set never to write any.
    subprocess.call([str(PYTHON), "-m", "compileall", "-q", str(ROOT / "asl_ref")])
    marker.write_text(wanted + (" tests" if tests else ""), "ascii")


def run(*arguments: str) -> int:
    """Run an asl-ref command."""
    # -P: a file in the user's own folder must not stand in for a module.
    return subprocess.call([str(PYTHON), "-P", "-m", "asl_ref", *arguments])


def dropped_path(typed: str) -> str:
    """The path of a file that was dragged into the window, which may quote or escape it."""
    typed = typed.strip()
    if os.name == "nt" or Path(typed).exists():
        return typed.removeprefix("& ").strip("\"'")
    try:
        return " ".join(shlex.split(typed))
    except ValueError:
        return typed


def guided() -> int:
    """What a double-click does: offer to import files, and then open the site."""
    print("To add your rulebook or Q&A, drag its file into this window and press Enter.")
    while typed := input("\nA file to add, or just Enter to open the rules: ").strip():
        run("import", dropped_path(typed))
    return run("site", str(ROOT / "my-rules"), "--open")


def main(arguments: "list[str]") -> int:
    """Run asl-ref or its tests, and give the exit status."""
    tests = arguments[:1] == ["--test"]
    try:
        set_up(tests=tests)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Cannot set up {ENVIRONMENT}: {error}")
    if tests:
        return subprocess.call(
            [str(PYTHON), "-m", "pytest", "-n", "auto", "--maxprocesses=4", *arguments[1:]],
            cwd=ROOT,
        )
    return guided() if not arguments and sys.stdin.isatty() else run(*arguments)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("asl-ref needs Python 3.11 or newer: https://www.python.org/downloads/")
    try:
        sys.exit(main(sys.argv[1:]))
    except (KeyboardInterrupt, EOFError):
        sys.exit(130)
