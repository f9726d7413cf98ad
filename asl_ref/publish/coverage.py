"""How much of the book a page holds, so that no list offers more than a page can give."""

from asl_ref.library.entries import BUNDLED, Paragraph
from asl_ref.library.linked import LinkedEntry
from asl_ref.publish.plan import Page, Plan


def shortfall(plan: Plan, page: Page) -> str:
    """What a page lacks, in a word or two: "excerpt", "in part", "titles only", "empty" or ""."""
    if page.kind in ("checklist", "items") or page.path not in plan.pages:
        return ""
    if page.kind not in ("chapter", "section"):
        return "excerpt" if all(map(_is_bundled_prose, page.all_entries)) else ""
    complete = plan.contents.books[page.book].complete
    pages = plan.groups[page.group] if page.kind == "chapter" else [page]
    entries = [entry for each in pages for entry in each.all_entries]
    if not complete or page.chapter in complete or any(x.origin != BUNDLED for x in entries):
        return ""
    if any(entry.blocks for entry in entries):
        return "in part"
    return "titles only" if len(entries) > 1 else "empty"


def _is_bundled_prose(entry: LinkedEntry) -> bool:
    """A bundled chart or procedure with no table or snippet only tells of the real one."""
    return entry.origin == BUNDLED and all(isinstance(x, Paragraph) for x in entry.blocks)
