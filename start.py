"""Set asl-ref up in the folder .venv, on first use, and run it. It needs only Python.

python start.py "CC counter"     any asl-ref command
python start.py                  the app: the rules in your browser
python start.py /full/path.pdf   the app, which reads this file, as when it is dropped on a launcher
python start.py --test           the tests but those at full size; further options go to pytest
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def advice_on(complaint: str) -> str:
    """What to do about pip's complaint."""
    if any(
        sign in complaint for sign in ("Retrying (", "ConnectionError", "timed out", "SSLError")
    ):
        return "Check your internet connection, and try again."
    if "No space left" in complaint or "not enough space" in complaint:
        return "The disk is full. Make room, and try again."
    if "Long Path" in complaint:
        return "This folder's path is too long. Move it nearer the top of the drive, and try again."
    return (
        "The reason is above. If a library is not made for this Python or this system, try another"
        " version of Python, or the download that needs none: see docs/installing.md."
    )


def set_up(*, tests: bool) -> None:
    """Install the project, unless this pyproject.toml is installed from this folder already."""
    state = (ROOT / "pyproject.toml").read_bytes() + ascii((ROOT, sys.version_info[:2])).encode()
    wanted = hashlib.sha256(state).hexdigest()
    marker = ENVIRONMENT / "installed.txt"
    installed = marker.read_text("ascii").split() if marker.exists() and PYTHON.exists() else []
    if wanted in installed and (not tests or "tests" in installed):
        return
    what = "Installing the test tools" if wanted in installed else "Setting up asl-ref"
    print(f"{what}. This happens once, takes a minute, and needs the internet.", file=sys.stderr)
    if wanted not in installed:
        venv.create(ENVIRONMENT, with_pip=True, clear=True, symlinks=os.name != "nt")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    # An older system, such as macOS 12, needs an older wheel and not the newest source.
    pip.append("--prefer-binary")
    target = ".[test]" if tests else "."
    done = subprocess.run([*pip, "--editable", target], cwd=ROOT, capture_output=True)
    if done.returncode:
        complaint = done.stderr.decode(errors="replace")
        print(complaint, file=sys.stderr)
        sys.exit(f"The set-up failed. {advice_on(complaint)}")
    # An editable install has no bytecode, and Python may be set never to write any.
    subprocess.call([str(PYTHON), "-m", "compileall", "-q", str(ROOT / "asl_ref")])
    marker.write_text(wanted + (" tests" if tests else ""), "ascii")


def run(arguments: "list[str]") -> int:
    """Run an asl-ref command, or the app for a double-click or dropped files."""
    # With no arguments and nobody at the keyboard, a script must get the help and not a server.
    is_attended = sys.stdin is not None and sys.stdin.isatty()
    module = "asl_ref.cli.launcher" if arguments or is_attended else "asl_ref"
    # Ctrl+C reaches the command too. If it stopped this process, Python would kill the command,
    # which may still be saving an import.
    signal.signal(signal.SIGINT, lambda *_: None)
    # -P: a file in the user's own folder must not stand in for a module.
    return subprocess.call([str(PYTHON), "-P", "-m", module, *arguments])


def main(arguments: "list[str]") -> int:
    """Run asl-ref or its tests, and give the exit status."""
    tests = arguments[:1] == ["--test"]
    try:
        set_up(tests=tests)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Cannot set up {ENVIRONMENT}: {error}")
    if tests:
        return subprocess.call(
            [
                str(PYTHON),
                "-m",
                "pytest",
                "-n",
                "auto",
                "--maxprocesses=4",
                "--dist=worksteal",
                "-m",
                "not full_size",
                *arguments[1:],
            ],
            cwd=ROOT,
        )
    return run(arguments)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("asl-ref needs Python 3.11 or newer: https://www.python.org/downloads/")
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
