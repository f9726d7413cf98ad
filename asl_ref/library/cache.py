"""Caches that rebuild themselves, and that concurrent commands can share.

A cache is a folder named after a stamp of all that it was made from. It is built under a lock,
sealed last, and never changed again, so no reader sees it half made and no open file is ever
replaced (Windows refuses that).
"""

import errno
import hashlib
import json
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from asl_ref.errors import AslRefError

_SEAL = "seal.json"
# Older caches of a kind that stay, for commands that are still reading them.
_SPARE = 2

# Told what is being done, and how many of how many steps are finished.
Progress = Callable[[str, int, int], None]


def no_progress(task: str, done: int, total: int) -> None:
    """The `Progress` of a caller who does not ask for any."""


def stamp(*parts: object) -> str:
    """A short digest of plain values."""
    return hashlib.blake2b(ascii(parts).encode(), digest_size=8).hexdigest()


def folder_state(folder: str | Path) -> list[tuple[str, int, int]]:
    """The name, size and time of every file under a folder: any edit changes it."""
    state = []
    with suppress(FileNotFoundError, NotADirectoryError), os.scandir(folder) as children:
        for child in children:
            if child.name in ("__pycache__", _SEAL):
                continue
            with suppress(FileNotFoundError):
                if child.is_dir():
                    inside = folder_state(child.path)
                    state += [(f"{child.name}/{name}", size, time) for name, size, time in inside]
                else:
                    status = child.stat()
                    state.append((child.name, status.st_size, status.st_mtime_ns))
    return sorted(state)


def cached(root: Path, kind: str, key: str, build: Callable[[Path, Path | None], None]) -> Path:
    """The cache of this kind and key, built first if it is missing or damaged.

    `build` gets an empty folder to fill, and the newest sound cache of the kind, if there is one.
    """
    if found := _find(root, f"{kind}-{key}-*"):
        return found
    from filelock import FileLock

    try:
        root = writable_root(root)
        with FileLock(root / f"{kind}.lock"):
            return _find(root, f"{kind}-{key}-*") or _build(root, kind, key, build)
    except OSError as error:
        raise AslRefError(
            f"Cannot write the cache in {root}: {error.strerror or error}. Free some space, or set "
            "ASL_REF_HOME to a folder that you can write to."
        ) from error


def writable_root(root: Path) -> Path:
    """The folder of the caches, or a temporary one in its place if that is read-only."""
    import tempfile

    try:
        root.mkdir(parents=True, exist_ok=True)
        # Not `os.access`, which on Windows calls every folder writable.
        (probe := root / f".{os.urandom(4).hex()}.tmp").touch()
        probe.unlink()
        return root
    except OSError as error:
        if error.errno not in (errno.EACCES, errno.EPERM, errno.EROFS):
            raise
        user = os.getuid() if hasattr(os, "getuid") else 0
        stand_in = Path(tempfile.gettempdir(), f"asl-ref-{stamp(user, str(root))}")
        stand_in.mkdir(mode=0o700, exist_ok=True)
        # A cache holds private text, and is trusted when it is read.
        status = stand_in.lstat()
        if os.name != "nt" and (status.st_uid != user or status.st_mode & 0o077):
            raise
        return stand_in


def discard(folder: Path) -> None:
    """Have a cache that turned out to be damaged built again."""
    with suppress(OSError):
        (folder / _SEAL).unlink()


def _build(root: Path, kind: str, key: str, build: Callable[[Path, Path | None], None]) -> Path:
    import shutil

    # A new name each time: a damaged folder that is still open cannot be removed on Windows.
    folder = root / f"{kind}-{key}-{os.urandom(4).hex()}"
    older = _newest_first(root, f"{kind}-*")
    sound = list(filter(_is_sound, older))[:_SPARE]
    for stale in set(older) - set(sound):
        discard(stale)
        shutil.rmtree(stale, ignore_errors=True)
    folder.mkdir()
    try:
        build(folder, sound[0] if sound else None)
        (folder / _SEAL).write_text(stamp(folder_state(folder)), encoding="ascii")
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    return folder


def _find(root: Path, pattern: str) -> Path | None:
    return next(filter(_is_sound, root.glob(pattern)), None)


def _newest_first(root: Path, pattern: str) -> list[Path]:
    return sorted(root.glob(pattern), key=lambda folder: folder.stat().st_mtime_ns, reverse=True)


def _is_sound(folder: Path) -> bool:
    try:
        return (folder / _SEAL).read_bytes() == stamp(folder_state(folder)).encode()
    except OSError:
        return False


def write_json(path: Path, value: object) -> None:
    """Write one file of a cache."""
    path.write_text(json.dumps(value, separators=(",", ":")), encoding="ascii")
