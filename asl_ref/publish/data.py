"""The site's data files. They are scripts, because a page opened from a disk cannot fetch."""

import json


def data_file(name: str, value: object) -> tuple[str, bytes]:
    """The path and bytes of the file that `aslSite.data(name)` loads in the browser."""
    return f"data/{name}.js", _opening(name) + compact_json(value) + b");\n"


def data_of(path: str, content: bytes) -> tuple[str, bytes] | None:
    """The name and the JSON of a file that `data_file` made, or None for any other file."""
    name = path.removeprefix("data/").removesuffix(".js")
    if not content.startswith(_opening(name)):
        return None
    return name, content.removeprefix(_opening(name)).removesuffix(b");\n")


def compact_json(value: object) -> bytes:
    """JSON in UTF-8."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")


def _opening(name: str) -> bytes:
    return b"aslSite.receive(" + compact_json(name) + b","
