"""Read what a page posts to the app: a JSON object, or the files of an upload."""

import json
from email.message import Message
from io import BufferedIOBase
from typing import NamedTuple
from urllib.parse import parse_qs

from asl_ref.app.messages import Json
from asl_ref.errors import AslRefError
from asl_ref.importers.incoming import NamedBytes
from asl_ref.importers.text.decoding import MAX_PDF_BYTES

MAX_UPLOAD_BYTES = MAX_PDF_BYTES
_MAX_FILES = 200
_MAX_JSON_BYTES = 1_000_000
# A size with more digits than this is over every limit, and is not even read as a number.
_MAX_SIZE_DIGITS = 12


class Upload(NamedTuple):
    """Files to import, and the options of `Library.prepare_import` to read them with."""

    files: list[NamedBytes]
    options: Json


def read_json(headers: Message, body: BufferedIOBase) -> Json:
    """The JSON object that is a request's whole body."""
    size = _content_length(headers, _MAX_JSON_BYTES)
    return _parse_object(_read_exactly(body, size))


def read_upload(headers: Message, body: BufferedIOBase, query: str) -> Upload:
    """The files of an upload. The body holds them end to end, and the query describes them.

    >>> from io import BytesIO
    >>> query = "name=a.txt&size=3&name=b.txt&size=2"
    >>> read_upload({"Content-Length": "5"}, BytesIO(b"aaabb"), query).files
    [NamedBytes(name='a.txt', data=b'aaa'), NamedBytes(name='b.txt', data=b'bb')]
    """
    total_size = _content_length(headers, MAX_UPLOAD_BYTES)
    fields = parse_qs(query)
    names = fields.get("name", [])
    if len(names) > _MAX_FILES:
        raise AslRefError(f"An import takes at most {_MAX_FILES} files at once.")
    sizes = [int(size) for size in fields.get("size", []) if _is_size(size)]
    if len(sizes) != len(names) or sum(sizes) != total_size:
        raise AslRefError("The files did not arrive whole. Try again.")
    options = _parse_object(fields.get("options", ["{}"])[0].encode())
    files = []
    for name, size in zip(names, sizes, strict=True):
        files.append(NamedBytes(name, _read_exactly(body, size)))
    return Upload(files, options)


def _is_size(text: str) -> bool:
    return text.isdecimal() and len(text) <= _MAX_SIZE_DIGITS


def _content_length(headers: Message, limit: int) -> int:
    stated = headers.get("Content-Length", "")
    if not stated.isdecimal():
        raise AslRefError("The request does not say how long it is.")
    if not _is_size(stated) or int(stated) > limit:
        raise AslRefError(f"That is over the limit of {limit // 1_000_000} MB.")
    return int(stated)


def _read_exactly(body: BufferedIOBase, size: int) -> bytes:
    data = body.read(size)
    if len(data) < size:
        raise AslRefError("The request did not arrive whole. Try again.")
    return data


def _parse_object(data: bytes) -> Json:
    try:
        value = json.loads(data)
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict):
        raise AslRefError("The request is no JSON object.")
    return value
