"""Write a site to a folder, which must be new, empty, or an earlier site."""

import json
import os
import shutil
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath

from asl_ref.errors import AslRefError

# Lists the files of the site, so that a later build can tell them from anyone else's.
MANIFEST = "asl-ref-site.json"
_STAGING = ".asl-ref-building"
# File managers leave these in any folder that they show.
_LITTER = (".DS_Store", "Thumbs.db", "desktop.ini")


def own_files(folder: Path) -> set[str]:
    """The files of the earlier site in a folder. If it holds anything else, that is an error."""
    if not folder.exists():
        return set()
    if not folder.is_dir():
        raise AslRefError(f"{folder} is a file. Name a new or empty folder for the site.")
    listed = _listed(folder)
    folders = {str(parent) for path in listed for parent in PurePosixPath(path).parents}
    found = set()
    for place, subfolders, names in os.walk(folder, onerror=_raise):
        subfolders[:] = sorted(set(subfolders) - {_STAGING})
        for name in [*sorted(set(names) - set(_LITTER)), *subfolders]:
            child = Path(place, name)
            path = child.relative_to(folder).as_posix()
            if child.is_symlink() or path not in (folders if name in subfolders else listed):
                raise AslRefError(
                    f"{folder} holds {path}, which is no part of a site that asl-ref built. "
                    "Nothing was changed. Name a new or empty folder, or move that away."
                )
            if name not in subfolders:
                found.add(path)
    return found


def write(folder: Path, files: Mapping[str, bytes]) -> None:
    """Replace the earlier site, which stays whole until all of the new one is on the disk."""
    earlier = own_files(folder)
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
            (staging / path).replace(folder / path)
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
    staged.replace(folder / MANIFEST)


def _remove(folder: Path, paths: Collection[str]) -> None:
    for path in paths:
        (folder / path).unlink()
    parents = {parent for path in paths for parent in PurePosixPath(path).parents[:-1]}
    for parent in sorted(parents, reverse=True):
        if set(os.listdir(folder / parent)) <= set(_LITTER):  # noqa: PTH208
            shutil.rmtree(folder / parent)


def _raise(error: OSError) -> None:
    raise error
