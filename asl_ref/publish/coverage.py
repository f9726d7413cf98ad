"""How much of the book a page holds, so that no list offers more than a page can give."""

from asl_ref.library.entries import BUNDLED, Paragraph
from asl_ref.library.linked import LinkedEntry
from asl_ref.publish.sitemap import Sitemap, SitePage


def shortfall(sitemap: Sitemap, page: SitePage) -> str:
    """What a page lacks, in a word or two: "excerpt", "in part", "titles only" or "empty".

    It is "" for a page that lacks nothing that we know of.
    """
    if page.kind in ("checklist", "items") or page.path not in sitemap.pages:
        return ""
    if page.kind not in ("chapter", "section"):
        return "excerpt" if all(map(_is_bundled_prose, page.all_entries)) else ""

    complete_chapters = sitemap.contents.books[page.book].complete
    if not complete_chapters or page.chapter in complete_chapters:
        return ""
    entries: list[LinkedEntry] = []
    for part in sitemap.groups[page.group] if page.kind == "chapter" else [page]:
        entries += part.all_entries
    if any(entry.origin != BUNDLED for entry in entries):
        return ""
    if any(entry.blocks for entry in entries):
        return "in part"
    return "titles only" if len(entries) > 1 else "empty"


def _is_bundled_prose(entry: LinkedEntry) -> bool:
    """A bundled chart or procedure with no table or snippet only describes the real one."""
    return entry.origin == BUNDLED and all(isinstance(block, Paragraph) for block in entry.blocks)
