"""Build the download for this system: one folder that holds asl-ref, and needs no Python.

    pip install ".[download]"
    python scripts/build_download.py [FOLDER]

It leaves the folder `asl-ref`, and an archive of it, in FOLDER, which is `dist` by default.
"""

import argparse
import platform
import shutil
import sys
import sysconfig
import tempfile
import tomllib
from pathlib import Path

import PyInstaller.__main__
from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = "from asl_ref.cli.launcher import frozen_main\n\nfrozen_main()\n"
# These load their modules by name, where PyInstaller cannot follow.
LAZY_PACKAGES = ["whoosh", "textual.widgets"]
# The extras, and what a library would take along only because it happens to be installed.
LEFT_OUT = (
    "mcp markdown numpy scipy tkinter pytest setuptools pkg_resources pydantic"
    " IPython sphinx docutils mypy babel yaml"
).split()
READ_ME = """\
asl-ref: a rules reference for Advanced Squad Leader

Unpack this whole folder, and double-click asl-ref in it. The rules open in your browser.
Leave the program's window open while you use them.
To add your own rulebook, drop its PDF on any page, or press "My library".

In a terminal, the same program takes commands: asl-ref --help

Your imports and notes are not kept in this folder, so you can replace it with a newer one.
The licences of Python and of the libraries are in _internal.
"""


def stage_package(folder: Path) -> Path:
    """Copy the package into a folder, with `corpus` and `site` inside it as in the wheel."""
    package = folder / "asl_ref"
    ignore = shutil.ignore_patterns("__pycache__", ".*")
    shutil.copytree(ROOT / "asl_ref", package, ignore=ignore)
    for name in ("corpus", "site"):
        shutil.copytree(ROOT / name, package / name, ignore=ignore)
    return package


def module_names(package: Path) -> list[str]:
    """Every module of ours, such as `asl_ref.cli.notes`: commands are loaded by name."""
    names = []
    for file in package.rglob("*.py"):
        parts = file.relative_to(package.parent).with_suffix("").parts
        names.append(".".join(parts).removesuffix(".__init__"))
    return sorted(names)


def dependencies() -> list[str]:
    """The names of the libraries that the project needs on this Python."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    names = []
    for requirement in map(Requirement, project["dependencies"]):
        if not requirement.marker or requirement.marker.evaluate():
            names.append(requirement.name)
    return names


def data_files(package: Path) -> dict[Path, str]:
    """What is needed besides code, and where in the download each goes."""
    import spellchecker

    english = Path(spellchecker.__file__).parent / "resources" / "en.json.gz"
    # Each build of Python keeps its licence in one of these places.
    licences = [
        Path(sysconfig.get_path("stdlib")) / "LICENSE.txt",
        Path(sys.base_prefix) / "LICENSE.txt",
        Path(sys.base_prefix) / "LICENSE_PYTHON.txt",
    ]
    return {
        # The source goes in too. Caches are named after the state of the package's folder, so
        # without it a newer download would take an older one's caches for its own.
        package: "asl_ref",
        english: "spellchecker/resources",
        **{path: "python-licence" for path in licences if path.is_file()},
    }


def freeze(output: Path, scratch: Path) -> Path:
    """Run PyInstaller, and give the folder that it made."""
    package = stage_package(scratch)
    program = scratch / "program.py"
    program.write_text(PROGRAM, "utf-8")
    PyInstaller.__main__.run(
        [
            str(program),
            *("--name=asl-ref", "--onedir", "--console", "--noupx", "--noconfirm"),
            *(f"--distpath={output}", f"--workpath={scratch / 'work'}", f"--specpath={scratch}"),
            f"--paths={scratch}",
            *(f"--hidden-import={name}" for name in module_names(package)),
            *(f"--collect-submodules={name}" for name in LAZY_PACKAGES),
            *(f"--exclude-module={name}" for name in LEFT_OUT),
            *(f"--add-data={path}:{place}" for path, place in data_files(package).items()),
            # A library's metadata holds its licence.
            *(f"--recursive-copy-metadata={name}" for name in dependencies()),
        ]
    )
    return output / "asl-ref"


def archive(folder: Path) -> str:
    """Pack the folder, as `asl-ref-windows-amd64.zip` or `asl-ref-linux-x86_64.tar.gz`."""
    system = platform.system().lower().replace("darwin", "macos")
    name = folder.with_name(f"asl-ref-{system}-{platform.machine().lower()}")
    # A zip file made here would lose the links that the other systems' folders hold.
    kind = "zip" if system == "windows" else "gztar"
    return shutil.make_archive(str(name), kind, folder.parent, folder.name)


def main() -> None:
    """Build the folder and its archive."""
    parser = argparse.ArgumentParser(description="Build the download for this system.")
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "dist")
    output = parser.parse_args().folder.resolve()
    if (output / "asl-ref").exists() and not (output / "asl-ref" / "_internal").is_dir():
        sys.exit(
            f"{output / 'asl-ref'} is no earlier build, and would be lost. Name another folder."
        )
    with tempfile.TemporaryDirectory() as scratch:
        folder = freeze(output, Path(scratch))
    (folder / "Read me.txt").write_text(READ_ME, "utf-8")
    for name in ("LICENSE", "NOTICE"):
        shutil.copyfile(ROOT / name, folder / f"{name}.txt")
    print(f"Built {folder} and {archive(folder)}")


if __name__ == "__main__":
    main()
