"""Write a pack: the one file that takes a player's own book to the public site on a phone.

A pack is gzipped JSON. `PackFile` in site/static/offline/unpack.js documents its layout.
"""

import base64
import gzip
import os
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from asl_ref.api.library import Library, sibling_library
from asl_ref.errors import AslRefError, Retry, Run
from asl_ref.library.atomic_files import write_whole
from asl_ref.publish.data import compact_json, parse_data_file
from asl_ref.publish.site import (
    FIGURES,
    SEARCH_SETTINGS,
    SiteBuilder,
    SiteReport,
    explain_write_errors,
)

# site/static/offline/store.js has the same number. Raise both when an earlier site could not show
# a pack. Format 2 added "figures", and markup that a site of format 1 would call damaged.
FORMAT = 2
MAX_SIZE = 200_000_000
_SIGNATURE = b'{"pack":"asl-ref",'
# A page such as link.html holds none of the user's text, and a pack may hold no form.
_TOOL_PAGE = '<div class="sheet plain-page'


class Pack(NamedTuple):
    """A pack's file, and what it holds."""

    data: bytes
    pages: int
    sources: tuple[str, ...]


class PackedPage(NamedTuple):
    """A page without its frame, which the hosted site supplies."""

    path: str
    title: str
    html: str


def write_pack(
    library: Library, path: str | os.PathLike[str], *, figures: bool = True
) -> SiteReport:
    """Write the file that "Load my book" takes. It replaces an earlier pack, and no other file.

    Without `figures` it holds no pictures, and is much smaller.
    """
    target = Path(path).expanduser().absolute()
    with explain_write_errors(target):
        if target.exists() and not _is_pack(target):
            raise AslRefError(
                f"{target} exists, and is no pack. Nothing was changed. Name a new file, such as "
                "my-book.aslpack."
            )
        pack = make_pack(library, figures=figures)
        target.parent.mkdir(parents=True, exist_ok=True)
        write_whole(target, pack.data)
        return SiteReport(str(target), pack.pages, len(pack.data), pack.sources)


def make_pack(library: Library, *, figures: bool = True) -> Pack:
    """The pages, data and pictures in which the user's site differs from the public one.

    It holds no script or style: those stay the hosted site's own, so that it can be rebuilt.
    """
    builder = SiteBuilder(library, figures=figures)
    sources = builder.contents.sources
    if not sources:
        raise AslRefError(
            "You have imported and noted nothing, so there is nothing to pack.",
            remedies=[Run("import your rulebook", ("import", "my-rulebook.pdf"))],
        )
    with sibling_library(library, bundled_only=True) as bundled:
        # Any source changes the search index, so the public one need not be made to compare.
        public_files = dict(SiteBuilder(bundled).library_files(search=False))
    changed_files = {}
    for path, content in builder.library_files():
        if public_files.get(path) != content:
            changed_files[path] = content
    # Every page's frame says that it is private, but only what is inside the frame is packed.
    public_pages = set(packable_pages(public_files))
    pages = [page for page in packable_pages(changed_files) if page not in public_pages]
    pictures = list(_picture_rows(changed_files))

    packed = _pack_json(sources, pages, list(_data_rows(changed_files)), pictures)
    if len(packed) > MAX_SIZE:
        raise AslRefError(
            f"The library is too large for a phone: over {MAX_SIZE // 10**6} MB unpacked. Remove a "
            "source, and pack it again.",
            remedies=[Retry("leave the figures out", "no_figures")] if pictures else [],
        )
    return Pack(gzip.compress(packed, compresslevel=6, mtime=0), len(pages), sources)


def packable_pages(files: Mapping[str, bytes]) -> Iterator[PackedPage]:
    """The pages among a site's files, except those of its tools."""
    for path, content in files.items():
        if path.endswith(".html"):
            html = content.decode()
            inside_frame = _between(html, "<!--page-->", "<!--/page-->")
            if not inside_frame.lstrip().startswith(_TOOL_PAGE):
                yield PackedPage(path, _between(html, "<title>", "</title>"), inside_frame)


def _pack_json(
    sources: tuple[str, ...], pages: list[PackedPage], data: list[bytes], pictures: list[bytes]
) -> bytes:
    """Join the pack's fields. The rows of `data` and `pictures` are large, and JSON already."""
    fields = [
        b'"format":%d' % FORMAT,
        b'"sources":%s' % compact_json(sources),
        b'"pages":%s' % compact_json(pages),
        b'"data":[%s]' % b",".join(data),
    ]
    if pictures:
        fields.append(b'"figures":[%s]' % b",".join(pictures))
    return _SIGNATURE + b",".join(fields) + b"}"


def _picture_rows(files: Mapping[str, bytes]) -> Iterator[bytes]:
    """Each picture as JSON: its name, and its bytes in Base64."""
    for path, content in files.items():
        if path.startswith(FIGURES):
            name = path.removeprefix(FIGURES)
            yield b'["%s","%s"]' % (name.encode(), base64.b64encode(content))


def _data_rows(files: Mapping[str, bytes]) -> Iterator[bytes]:
    """Each data file as JSON: its name, and its value."""
    for path, content in files.items():
        if parsed := parse_data_file(path, content):
            name, value = parsed
            if name != SEARCH_SETTINGS:
                yield b"[%s,%s]" % (compact_json(name), value)


def _between(text: str, opening: str, closing: str) -> str:
    return text.partition(opening)[2].partition(closing)[0]


def _is_pack(path: Path) -> bool:
    """Whether a file may be replaced: it is a pack, or empty."""
    if not path.is_file():
        return False
    with suppress(gzip.BadGzipFile, EOFError, zlib.error), gzip.open(path) as file:
        return file.read(len(_SIGNATURE)) in (_SIGNATURE, b"")
    return False
