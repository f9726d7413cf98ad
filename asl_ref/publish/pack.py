"""The one file that takes a player's own book to the public site on a phone."""

import base64
import gzip
import os
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from asl_ref.api.library import Library
from asl_ref.errors import AslRefError, Retry, Run
from asl_ref.library.atomic_files import write_whole
from asl_ref.publish.data import compact_json, data_of
from asl_ref.publish.site import FIGURES, SiteReport, render, writing

# site/static/offline/store.js has the same number. Raise both when an earlier site could not show
# a pack. Format 2 added "figures", so a pack with none is still written as format 1.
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


def write_pack(
    library: Library, path: str | os.PathLike[str], *, figures: bool = True
) -> SiteReport:
    """Write the file that "Load my book" takes. It replaces an earlier pack, and no other file.

    Without `figures` it holds no pictures, and is much smaller.
    """
    target = Path(path).expanduser().absolute()
    with writing(target):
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
    own = render(library, figures=figures)
    if not own.contents.sources:
        raise AslRefError(
            "You have imported and noted nothing, so there is nothing to pack.",
            remedies=[Run("import your rulebook", ("import", "my-rulebook.pdf"))],
        )
    public = render(library, public=True).files
    changed = {name: each for name, each in own.files.items() if public.get(name) != each}
    # Every page's frame says that it is private, but only what is inside it is packed.
    hosted = set(packable_pages(public))
    pages = [page for page in packable_pages(changed) if page not in hosted]
    pictures = list(_pictures(changed))
    header = {"format": FORMAT if pictures else 1, "sources": own.contents.sources}
    packed = b'%s%s,"pages":%s,"data":[%s]%s}' % (
        _SIGNATURE,
        compact_json(header)[1:-1],
        compact_json(pages),
        b",".join(_data(changed)),
        b',"figures":[%s]' % b",".join(pictures) if pictures else b"",
    )
    if len(packed) > MAX_SIZE:
        raise AslRefError(
            f"The library is too large for a phone: over {MAX_SIZE // 10**6} MB unpacked. Remove a "
            "source, and pack it again.",
            remedies=[Retry("leave the figures out", "no_figures")] if pictures else [],
        )
    return Pack(gzip.compress(packed, 6, mtime=0), len(pages), own.contents.sources)


def _pictures(files: dict[str, bytes]) -> Iterator[bytes]:
    """Each picture as JSON: its name, and its bytes in Base64."""
    for path, content in files.items():
        if path.startswith(FIGURES):
            yield b'["%s","%s"]' % (path.removeprefix(FIGURES).encode(), base64.b64encode(content))


def packable_pages(files: dict[str, bytes]) -> Iterator[tuple[str, str, str]]:
    """The path, the title and what is inside the frame, of each page but the tools'."""
    for path, content in files.items():
        if path.endswith(".html"):
            html = content.decode()
            inside = _between(html, "<!--page-->", "<!--/page-->")
            if not inside.lstrip().startswith(_TOOL_PAGE):
                yield path, _between(html, "<title>", "</title>"), inside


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
