"""Keep the user's data out of the folders of the Microsoft Store's Python.

That Python sends whatever it writes under AppData to a folder of its own version. No other program
sees it there, and it goes when that Python does.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path

from asl_ref.library.atomic_files import with_retries
from asl_ref.library.manifest import MANIFEST

_REDIRECTED = "Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local/asl-ref"
# Marks an earlier folder whose data the library has taken in.
_TAKEN = "copied-to-the-library.txt"


def is_store_python() -> bool:
    """Whether this Python is the Microsoft Store's, or a virtual environment made from it."""
    return "pythonsoftwarefoundation.python" in sys.base_prefix.lower()


def windows_data_folder(usual: Path, profile: Path, *, redirected: bool) -> Path:
    """The data folder, given the `usual` one in AppData and the user's `profile` folder.

    The Store's Python uses `.asl-ref` in the profile, and from then on every Python does. Data
    that an earlier release left behind is copied to it, and the original stays.
    """
    in_profile = profile / ".asl-ref" / "data"
    if (in_profile / MANIFEST).exists():
        return in_profile
    if not redirected and (usual / MANIFEST).exists():
        return usual
    earlier = earlier_folders(usual)
    if (usual / MANIFEST).exists():
        earlier.insert(0, usual)
    if not earlier:
        return in_profile if redirected else usual
    try:
        _copy(earlier[0], in_profile)
    except OSError:
        # Another command may have been quicker.
        return in_profile if (in_profile / MANIFEST).exists() else earlier[0]
    # The Store's Python sees one of the redirected folders at the usual place.
    copied = (in_profile / MANIFEST).read_bytes()
    for folder in earlier:
        with suppress(OSError):
            if (folder / MANIFEST).read_bytes() == copied:
                mark_taken(folder, in_profile)
    return in_profile


def earlier_folders(usual: Path) -> list[Path]:
    """The Store Pythons' folders whose data is not in the library yet, newest first."""
    folders = [
        folder
        for folder in usual.parent.glob(_REDIRECTED)
        if (folder / MANIFEST).is_file() and not (folder / _TAKEN).exists()
    ]
    return sorted(folders, key=lambda folder: (folder / MANIFEST).stat().st_mtime_ns, reverse=True)


def mark_taken(folder: Path, library: Path) -> None:
    """Note in an earlier folder that its data has been copied."""
    with suppress(OSError):
        (folder / _TAKEN).write_text(f"asl-ref now keeps this data in {library}\n", "utf-8")


def _copy(earlier: Path, in_profile: Path) -> None:
    import shutil

    partial = in_profile.with_name(f"copying-{os.urandom(4).hex()}")
    try:
        shutil.copytree(earlier, partial, ignore=shutil.ignore_patterns("Cache", "*.lock"))
        with_retries(lambda: partial.rename(in_profile))
    finally:
        shutil.rmtree(partial, ignore_errors=True)
