"""Run Windows' Python under Wine, on Linux, in this checkout.

    python scripts/under_wine.py test                       the tests
    python scripts/under_wine.py test tests/tables -x       some of them; the options are pytest's
    python scripts/under_wine.py python -m asl_ref smoke    anything else

It needs `wine`, `micromamba` and `uv` on PATH: see docs/building.md. The first run downloads
Python and the packages into ~/.cache/asl-ref-wine, or into the folder named in ASL_REF_WINE.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDER = Path(os.environ.get("ASL_REF_WINE") or Path.home() / ".cache" / "asl-ref-wine").resolve()
PYTHON = FOLDER / "python" / "python.exe"
PACKAGES = PYTHON.parent / "Lib" / "site-packages"
# Python 3.12 makes calls that Debian 12's Wine lacks.
VERSION = "3.11"


def install_python() -> None:
    """Unpack conda-forge's Python for Windows, unless it is there."""
    if not PYTHON.exists():
        create = ["micromamba", "create", "--yes", "--quiet", "--prefix", str(PYTHON.parent)]
        source = ["--platform", "win-64", "--override-channels", "--channel", "conda-forge"]
        subprocess.run([*create, *source, f"python={VERSION}"], check=True)


def install_packages() -> None:
    """Install Windows' wheels of all that the tests and the download's build need."""
    project = ROOT / "pyproject.toml"
    # A copy of the project's file as it was at the last install.
    marker = FOLDER / "installed.toml"
    if marker.exists() and marker.read_bytes() == project.read_bytes():
        return
    # pip would choose the packages by this system's markers, and miss such as colorama.
    install = ["uv", "pip", "install", "--quiet", "--python", sys.executable]
    target = ["--target", str(PACKAGES), "--python-platform", "windows"]
    wanted = ["--python-version", VERSION, "--editable", f"{ROOT}[test]", "pyinstaller"]
    subprocess.run([*install, *target, *wanted], check=True)
    shutil.copyfile(project, marker)


def windows_path(path: Path) -> str:
    r"""`/tmp/a` is `Z:\tmp\a`."""
    return "Z:" + str(path).replace("/", "\\")


def run_python(arguments: list[str]) -> int:
    """Run Windows' Python, and give its exit status."""
    environment = {
        **os.environ,
        "WINEPREFIX": str(FOLDER / "prefix"),
        "WINEDEBUG": "-all",
        # Do not offer to download .NET and a browser engine.
        "WINEDLLOVERRIDES": "mscoree,mshtml=",
        "WINEPATH": ";".join(map(windows_path, [PYTHON.parent, PYTHON.parent / "Library/bin"])),
        "PYTHONPATH": windows_path(ROOT),
    }
    # Without bytecode, each of the tests' processes would compile all that it imports.
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    # Under Wine, Python cannot start if one of its streams is a plain file, so it gets pipes.
    with subprocess.Popen(
        ["wine", str(PYTHON), "-u", *arguments],
        cwd=ROOT,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        assert process.stdout
        while output := os.read(process.stdout.fileno(), 65536):
            sys.stdout.buffer.write(output)
            sys.stdout.flush()
    return process.returncode


def main(arguments: list[str]) -> int:
    """Set up what is missing, and run the tests or Python."""
    commands = {"test": ["-m", "pytest", "-p", "no:cacheprovider"], "python": []}
    if not arguments or arguments[0] not in commands:
        sys.exit(__doc__)
    missing = [name for name in ("wine", "micromamba", "uv") if not shutil.which(name)]
    if missing:
        sys.exit(f"Not on PATH: {', '.join(missing)}. docs/building.md says how to get them.")
    try:
        install_python()
        install_packages()
    except subprocess.CalledProcessError as error:
        sys.exit(f"{error.cmd[0]} could not set up {FOLDER}. Its own message is above.")
    return run_python([*commands[arguments[0]], *arguments[1:]])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
