"""Where the shipped files, the user's data and the caches are."""

import os
from pathlib import Path
from typing import NamedTuple

PACKAGE = Path(__file__).resolve().parent.parent


class Home(NamedTuple):
    """The folder of the user's sources, and the one of caches that can be deleted at will."""

    data: Path
    cache: Path
    # On Windows, the place in AppData that an earlier release took for the data folder.
    app_data: Path | None = None


def shipped(name: str) -> Path:
    """The folder `corpus` or `site`: the checkout's if there is one, else the wheel's."""
    # An editable install also gets a copy, which goes stale, so the checkout comes first.
    checkout = PACKAGE.parent
    if (checkout / "pyproject.toml").is_file() and (checkout / name).is_dir():
        return checkout / name
    return PACKAGE / name


def find_home(folder: str | os.PathLike[str] | None = None) -> Home:
    """The folders under `folder`, else under ASL_REF_HOME, else the platform's own."""
    if chosen := folder or os.environ.get("ASL_REF_HOME"):
        root = Path(chosen).expanduser().absolute()
        return Home(root / "data", root / "cache")
    import platformdirs

    platform = platformdirs.PlatformDirs("asl-ref", appauthor=False)
    usual = platform.user_data_path
    if os.name != "nt":
        return Home(usual, platform.user_cache_path)
    from asl_ref.library.store_python import is_store_python, windows_data_folder

    data = windows_data_folder(usual, Path.home(), redirected=is_store_python())
    return Home(data, platform.user_cache_path, usual)


def expand_home(name: str) -> str:
    """A name with the home folder for its `~`, unless a file bears that very name."""
    # Path.expanduser would raise on a name such as "~draft.md".
    return name if os.path.lexists(name) else os.path.expanduser(name)  # noqa: PTH111
