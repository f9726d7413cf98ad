"""The address of the site that links lead to."""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from asl_ref.errors import AslRefError, Remedy, Retry, Run
from asl_ref.library.folders import Home

VARIABLE = "ASL_REF_BASE_URL"
CONFIG = "asl-ref.toml"
NO_ADDRESS = (
    "Links need the address of a site to lead to. It may stand in "
    f'{VARIABLE}, or as base_url = "…" in a file {CONFIG}.'
)
WAYS_TO_AN_ADDRESS: tuple[Remedy, ...] = (
    Retry("name it now", "base_url", "https://example.org/asl/"),
    Run("build a site to upload to any web host", ("site", "my-site", "--public")),
)


def checked_base(url: str, origin: str = "The base URL") -> str:
    """The URL with one slash at its end, and no character that any format could misread."""
    typed = url.strip().removesuffix("index.html")
    if not re.match(r"https?://[^\s/]|file:/|\.{0,2}/|\.{1,2}\Z", typed, re.IGNORECASE) or (
        re.search(r"[?#\\\x00-\x1f]", typed)
    ):
        raise AslRefError(
            f"{origin} is {url!r}, which is no address of a site's folder. Write it as "
            "https://example.org/asl/, or as /asl/ or ../asl/ on the same host."
        )
    encoded = quote(typed, safe="%+,/:;=@", errors="replace")
    return encoded if encoded.endswith("/") else encoded + "/"


def find_base(given: str | None, home: Home, near: Path | None = None) -> str | None:
    """The URL given, else the environment's, else that of the config file nearest to a folder."""
    if given:
        return checked_base(given)
    if variable := os.environ.get(VARIABLE):
        return checked_base(variable, VARIABLE)
    for file in _config_files(near or Path.cwd(), home):
        if (url := _configured(file)) is not None:
            return checked_base(str(url), f"The base_url in {file}")
    return None


def _config_files(folder: Path, home: Home) -> Iterator[Path]:
    folders = [folder, *folder.parents, Path.cwd(), home.data]
    return filter(os.path.isfile, (place / CONFIG for place in folders))


def _configured(file: Path) -> object:
    import tomllib

    try:
        data = file.read_bytes()
        # Notepad adds a byte-order mark, and PowerShell writes UTF-16.
        utf16 = data.startswith((b"\xff\xfe", b"\xfe\xff"))
        settings = tomllib.loads(data.decode("utf-16" if utf16 else "utf-8-sig", "replace"))
    except (OSError, ValueError, RecursionError) as error:
        raise AslRefError(
            f'Cannot read {file}: {error}. It should hold: base_url = "https://example.org/asl/"'
        ) from error
    if unknown := set(settings) - {"base_url", "base-url"}:
        raise AslRefError(f"{file} has the unknown setting {min(unknown)!r}. Use base_url.")
    return next(iter(settings.values()), None)


def built_site(home: Home) -> Path | None:
    """The folder of the site that was last built here, if it is still there."""
    try:
        folder = Path(json.loads((home.cache / "site.json").read_bytes())["folder"])
        return folder if folder.is_absolute() and (folder / "index.html").is_file() else None
    except (OSError, ValueError, LookupError, TypeError):
        return None
