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
_FILE_MANAGER_FILES = (".DS_Store", "Thumbs.db", "desktop.ini")
# A folder that holds only these is one that was made ready for hosting a site.
_HOSTING_FILES = ("CNAME", ".git", ".github", ".gitattributes", ".gitignore", ".nojekyll", _STAGING)


def earlier_site_files(folder: Path) -> set[str]:
    """The paths of the files that an earlier build left in a folder, which may be replaced.

    Other files beside a site, such as CNAME, are not among them. A folder that holds no site but
    is in use for something else is an error.
    """
    if not folder.exists():
        return set()
    if not folder.is_dir():
        raise AslRefError(f"{folder} is a file. Name a new or empty folder for the site.")
    listed = _read_manifest(folder)
    if not listed:
        for child in sorted(folder.iterdir()):
            if child.name not in _HOSTING_FILES and not _is_file_manager_file(child.name):
                raise _in_the_way(folder, child.name)
    # The manifest is not trusted: only a file that a walk through the folder meets is the site's.
    listed_folders = _folders_of(listed)
    present = set()
    for current, subfolders, names in os.walk(folder, onerror=_raise):
        inside = PurePosixPath(Path(current).relative_to(folder).as_posix())
        subfolders[:] = [name for name in subfolders if inside / name in listed_folders]
        present.update(listed.intersection(str(inside / name) for name in names))
    return present


def _folders_of(paths: Collection[str]) -> set[PurePosixPath]:
    """All folders that lead to some files, except the top one.

    >>> sorted(map(str, _folders_of(["data/texts/A7.js", "A7.html"])))
    ['data', 'data/texts']
    """
    folders: set[PurePosixPath] = set()
    for path in paths:
        folders.update(PurePosixPath(path).parents[:-1])
    return folders


def _check_free(folder: Path, paths: Collection[str], earlier: Collection[str]) -> None:
    """A new file must neither replace one of the user's, nor be written through a link."""
    for parent in _folders_of(paths):
        if (folder / parent).is_symlink() or (folder / parent).is_file():
            raise _in_the_way(folder, str(parent))
    # On a disk that ignores case, an old file may stand in a new one's place.
    replaceable = {path.lower() for path in earlier}
    for path in paths:
        if path.lower() not in replaceable and os.path.lexists(folder / path):
            raise _in_the_way(folder, path)


def _in_the_way(folder: Path, path: str) -> AslRefError:
    return AslRefError(
        f"{folder} holds {path}, which is no part of a site that asl-ref built. Nothing was "
        "changed. Name a new or empty folder, or move that away."
    )


def _is_file_manager_file(name: str) -> bool:
    return name in _FILE_MANAGER_FILES or name.startswith("._")


def write(folder: Path, files: Mapping[str, bytes]) -> None:
    """Replace the earlier site, which stays whole until all of the new one is on the disk."""
    earlier = earlier_site_files(folder)
    _check_free(folder, files, earlier)
    staging = folder / _STAGING
    is_new = not folder.exists()
    subfolders = sorted({PurePosixPath(path).parent for path in files})
    try:
        for subfolder in subfolders:
            (staging / subfolder).mkdir(parents=True, exist_ok=True)
        for path, content in files.items():
            (staging / path).write_bytes(content)
        # Until the end both sites' files are listed, so a build that is cut short can be redone.
        _write_manifest(folder, {*earlier, *files})
        # Old files go first: on a disk that ignores case, one may have a new file's name.
        _remove(folder, earlier - {*files, MANIFEST})
        for subfolder in subfolders:
            (folder / subfolder).mkdir(parents=True, exist_ok=True)
        for path in files:
            rename(staging / path, folder / path)
        _write_manifest(folder, files)
    finally:
        shutil.rmtree(staging, ignore_errors=True)
        if is_new:
            with suppress(OSError):
                folder.rmdir()


def _read_manifest(folder: Path) -> set[str]:
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        return {MANIFEST, *map(str, manifest["files"])}
    except (FileNotFoundError, ValueError, LookupError, TypeError, RecursionError):
        return set()


def _write_manifest(folder: Path, paths: Collection[str]) -> None:
    manifest = {"generator": "asl-ref", "files": sorted(set(paths) - {MANIFEST})}
    staged = folder / _STAGING / MANIFEST
    staged.write_bytes(json.dumps(manifest, indent=0).encode() + b"\n")
    rename(staged, folder / MANIFEST)


def _remove(folder: Path, paths: Collection[str]) -> None:
    """Delete files, and then the folders that this leaves empty."""
    for path in paths:
        with_retries((folder / path).unlink)
    for parent in sorted(_folders_of(paths), reverse=True):
        if all(_is_file_manager_file(child.name) for child in (folder / parent).iterdir()):
            shutil.rmtree(folder / parent)


def _raise(error: OSError) -> None:
    raise error
