"""Write and rename files so that none is ever seen, or left, half written."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

_T = TypeVar("_T")


def write_whole(
    path: Path, data: bytes, partial: Path | None = None, *, sync_name: bool = True
) -> None:
    """Write a file by way of `partial`.

    Who writes many files leaves out `sync_name`, and calls `sync_folder` once.
    """
    partial = partial or path.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        with partial.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        rename(partial, path)
    finally:
        with suppress(OSError):
            partial.unlink()
    if sync_name:
        sync_folder(path.parent)


def sync_folder(path: Path) -> None:
    """Make a folder's new names survive a power cut. Windows cannot open a folder for that."""
    with suppress(OSError):
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def rename(old: Path, new: Path) -> None:
    """Put one file in the place of another."""
    with_retries(lambda: old.replace(new))


def with_retries(action: Callable[[], _T]) -> _T:
    """Windows refuses to replace a file that is open, or to open one that is being replaced."""
    for attempt in range(8):
        with suppress(PermissionError):
            return action()
        time.sleep(0.005 * 2**attempt)
    return action()
