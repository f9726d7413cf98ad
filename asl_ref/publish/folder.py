"""Write a site to a folder, which must be new, empty, or an earlier site."""

import json
import os
import shutil
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath

from asl_ref.errors import AslRefError
from asl_ref.library.atomic_files import rename, with_retries

# Lists the files of the site, so that a later build can tell them from anyone else's.
MANIFEST = "asl-ref-site.json"
_STAGING = ".asl-ref-building"
# File managers leave these in any folder that they show, and macOS a `._NAME` beside each file.
_LITTER = (".DS_Store", "Thumbs.db", "desktop.ini")
# A folder that holds only these is one that was made ready for hosting a site.
_HOSTING = ("CNAME", ".git", ".github", ".gitattributes", ".gitignore", ".nojekyll", _STAGING)


def own_files(folder: Path) -> set[str]:
    """The files of the earlier site in a folder. Others beside them, such as CNAME, stay.

    A folder that is in use for anything else is an error.
    """
    if not folder.exists():
        return set()
    if not folder.is_dir():
        raise AslRefError(f"{folder} is a file. Name a new or empty folder for the site.")
    if not (listed := _listed(folder)):
        for child in sorted(folder.iterdir()):
            if child.name not in _HOSTING and not _is_litter(child.name):
                raise _in_the_way(folder, child.name)
    folders = {str(parent) for path in listed for parent in PurePosixPath(path).parents}
    found = set()
    for place, subfolders, names in os.walk(folder, onerror=_raise):
        inside = PurePosixPath(Path(place).relative_to(folder).as_posix())
        subfolders[:] = [name for name in subfolders if str(inside / name) in folders]
        found.update(listed.intersection(str(inside / name) for name in names))
    return found


def _check_free(folder: Path, paths: Collection[str], earlier: Collection[str]) -> None:
    """A new file must neither replace one of the user's, nor be written through a link."""
    for parent in {parent for path in paths for parent in PurePosixPath(path).parents[:-1]}:
        if (folder / parent).is_symlink() or (folder / parent).is_file():
            raise _in_the_way(folder, str(parent))
    # Where case does not count, an old file may stand in a new one's place.
    own = {path.lower() for path in earlier}
    for path in paths:
        if path.lower() not in own and os.path.lexists(folder / path):
            raise _in_the_way(folder, path)


def _in_the_way(folder: Path, path: str) -> AslRefError:
    return AslRefError(
        f"{folder} holds {path}, which is no part of a site that asl-ref built. Nothing was "
        "changed. Name a new or empty folder, or move that away."
    )


def _is_litter(name: str) -> bool:
    return name in _LITTER or name.startswith("._")


def write(folder: Path, files: Mapping[str, bytes]) -> None:
    """Replace the earlier site, which stays whole until all of the new one is on the disk."""
    earlier = own_files(folder)
    _check_free(folder, files, earlier)
    staging, is_new = folder / _STAGING, not folder.exists()
    subfolders = sorted({PurePosixPath(path).parent for path in files})
    try:
        for subfolder in subfolders:
            (staging / subfolder).mkdir(parents=True, exist_ok=True)
        for path, content in files.items():
            (staging / path).write_bytes(content)
        # Until the end both sites' files are listed, so a build that is cut short can be redone.
        _list(folder, {*earlier, *files})
        # Old files go first: where case does not count, one of them may be a new file's place.
        _remove(folder, earlier - {*files, MANIFEST})
        for subfolder in subfolders:
            (folder / subfolder).mkdir(parents=True, exist_ok=True)
        for path in files:
            rename(staging / path, folder / path)
        _list(folder, files)
    finally:
        shutil.rmtree(staging, ignore_errors=True)
        if is_new:
            with suppress(OSError):
                folder.rmdir()


def _listed(folder: Path) -> set[str]:
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        return {MANIFEST, *map(str, manifest["files"])}
    except (FileNotFoundError, ValueError, LookupError, TypeError, RecursionError):
        return set()


def _list(folder: Path, paths: Collection[str]) -> None:
    manifest = {"generator": "asl-ref", "files": sorted(set(paths) - {MANIFEST})}
    staged = folder / _STAGING / MANIFEST
    staged.write_bytes(json.dumps(manifest, indent=0).encode() + b"\n")
    rename(staged, folder / MANIFEST)


def _remove(folder: Path, paths: Collection[str]) -> None:
    for path in paths:
        with_retries((folder / path).unlink)
    parents = {parent for path in paths for parent in PurePosixPath(path).parents[:-1]}
    for parent in sorted(parents, reverse=True):
        if all(_is_litter(child.name) for child in (folder / parent).iterdir()):
            shutil.rmtree(folder / parent)


def _raise(error: OSError) -> None:
    raise error
