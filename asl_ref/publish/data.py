"""The site's data files. They are scripts, because a page opened from a disk cannot fetch."""

import json
from collections.abc import Iterator

# Each file's path in the site, and its bytes.
Files = Iterator[tuple[str, bytes]]

_CLOSING = b");\n"


def data_file(name: str, value: object) -> tuple[str, bytes]:
    r"""The path and bytes of the file that `aslSite.loadData(name)` loads in the browser.

    >>> data_file("dice", [1, 6])
    ('data/dice.js', b'aslSite.receive("dice",[1,6]);\n')
    """
    return f"data/{name}.js", _opening(name) + compact_json(value) + _CLOSING


def parse_data_file(path: str, content: bytes) -> tuple[str, bytes] | None:
    """The name and the JSON of a file that `data_file` made, or None for any other file.

    >>> parse_data_file(*data_file("dice", [1, 6]))
    ('dice', b'[1,6]')
    """
    name = path.removeprefix("data/").removesuffix(".js")
    if not content.startswith(_opening(name)):
        return None
    return name, content.removeprefix(_opening(name)).removesuffix(_CLOSING)


def compact_json(value: object) -> bytes:
    """JSON in UTF-8, without spaces."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")


def _opening(name: str) -> bytes:
    return b"aslSite.receive(" + compact_json(name) + b","
