"""Expand `~` and `*` in the names of files, which Windows' shells leave to the program."""

import glob
import os
from collections.abc import Iterable

from asl_ref.library.folders import expand_home


def expand_names(names: Iterable[str]) -> list[str]:
    """The files that names such as `~/post.md` and `*.md` mean, since Windows' shells do not say.

    A name that is a file's own, or that matches none, stays as it is.
    """
    files: list[str] = []
    for name in names:
        path = expand_home(name)
        # Brackets are plain characters to a user of Windows.
        pattern = glob.escape(path) if os.path.lexists(path) else path.replace("[", "[[]")
        matches = glob.glob(pattern, recursive=True)  # noqa: PTH207 - Path.glob takes no root
        files += sorted(filter(os.path.isfile, matches)) or [path]
    return list(dict.fromkeys(files))
