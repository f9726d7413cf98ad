"""The one file that takes a player's own book to the public site on a phone."""

import gzip
import os
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from asl_ref.api.library import Library
from asl_ref.errors import AslRefError
from asl_ref.library.storage import write_whole
from asl_ref.publish.data import compact_json, data_of
from asl_ref.publish.site import SiteReport, render, writing

# site/static/offline/store.js has the same number. Raise both when a site can no longer show the
# pages or read the data of an earlier pack.
FORMAT = 1
MAX_SIZE = 200_000_000
_SIGNATURE = b'{"pack":"asl-ref",'


def write_pack(library: Library, path: str | os.PathLike[str]) -> SiteReport:
    """Write the file that "Load my book" takes. It replaces an earlier pack, and no other file.

    It holds the pages and the data in which the user's site differs from the public one, and no
    script or style: those stay the hosted site's own, so that it can be rebuilt.
    """
    target = Path(path).expanduser().absolute()
    with writing(target):
        if target.exists() and not _is_pack(target):
            raise AslRefError(
                f"{target} exists, and is no pack. Nothing was changed. Name a new file, such as "
                "my-book.aslpack."
            )
        own = render(library)
        if not own.contents.sources:
            raise AslRefError(
                "You have imported and noted nothing, so there is nothing to pack. "
                "Try: asl-ref import my-rulebook.pdf"
            )
        public = render(library, public=True).files
        changed = {name: each for name, each in own.files.items() if public.get(name) != each}
        # Every page's frame says that it is private, but only what is inside it is packed.
        hosted = set(_pages(public))
        pages = [page for page in _pages(changed) if page not in hosted]
        header = {"format": FORMAT, "sources": own.contents.sources}
        packed = b'%s%s,"pages":%s,"data":[%s]}' % (
            _SIGNATURE,
            compact_json(header)[1:-1],
            compact_json(pages),
            b",".join(_data(changed)),
        )
        if len(packed) > MAX_SIZE:
            raise AslRefError(
                f"The library is too large for a phone: over {MAX_SIZE // 10**6} MB unpacked. "
                "Remove a source (asl-ref sources lists them), and pack it again."
            )
        target.parent.mkdir(parents=True, exist_ok=True)
        write_whole(target, gzip.compress(packed, 6, mtime=0))
        return SiteReport(str(target), len(pages), target.stat().st_size, own.contents.sources)


def _pages(files: dict[str, bytes]) -> Iterator[tuple[str, str, str]]:
    for path, content in files.items():
        if path.endswith(".html"):
            html = content.decode()
            title = _between(html, "<title>", "</title>")
            yield path, title, _between(html, "<!--page-->", "<!--/page-->")


def _data(files: dict[str, bytes]) -> Iterator[bytes]:
    for path, content in files.items():
        if found := data_of(path, content):
            yield b"[%s,%s]" % (compact_json(found[0]), found[1])


def _between(text: str, opening: str, closing: str) -> str:
    return text.partition(opening)[2].partition(closing)[0]


def _is_pack(path: Path) -> bool:
    if not path.is_file():
        return False
    with suppress(gzip.BadGzipFile, EOFError, zlib.error), gzip.open(path) as file:
        return file.read(len(_SIGNATURE)) in (_SIGNATURE, b"")
    return False
