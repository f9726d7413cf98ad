"""Which pages the site has, what stands on each, and where every entry is."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import pairwise

from asl_ref.api.contents import Contents
from asl_ref.citations.ids import DEFAULT_BOOK, RuleId, split_book
from asl_ref.library.addresses import address
from asl_ref.library.linked import LinkedEntry

# A page of items that stand beside no rule holds at most this many.
_ITEMS_A_PAGE = 150


@dataclass(eq=False)
class Page:
    """A chapter, a section, the sequence of play, an unnumbered entry, or loose items."""

    path: str
    book: str
    # "chapter", "section", "steps", "items", or the kind of its one unnumbered entry.
    kind: str
    # The id that is printed before the title, if any.
    number: str
    title: str
    chapter: str | None = None
    # The entry that the page as a whole is, and those that follow it.
    head: LinkedEntry | None = None
    entries: list[LinkedEntry] = field(default_factory=list)
    previous: "Page | None" = None
    next: "Page | None" = None

    @property
    def name(self) -> str:
        """The number and the title."""
        return f"{self.number} {self.title}".strip()

    @property
    def root(self) -> str:
        """The way from this page to the top of the site."""
        return "../" * self.path.count("/")

    @property
    def group(self) -> tuple[str, str]:
        """Pages of one group are listed together: a chapter's, or a book's checklists."""
        numbered = self.kind in ("chapter", "section")
        return self.book, (self.chapter or "") if numbered else self.kind

    @property
    def all_entries(self) -> list[LinkedEntry]:
        """The head and the rest."""
        return [self.head, *self.entries] if self.head else self.entries


class Plan:
    """The pages of a library, in reading order."""

    def __init__(self, contents: Contents) -> None:
        self.contents = contents
        self.addresses: dict[str, str] = {}
        self.pages: dict[str, Page] = {}
        for entry in contents.entries.values():
            if not entry.is_attached:
                self._place(entry)
        self._place_items()
        self.groups: dict[tuple[str, str], list[Page]] = defaultdict(list)
        for page in self.pages.values():
            self.groups[page.group].append(page)
        for before, after in pairwise(page for group in self.groups.values() for page in group):
            if before.book == after.book:
                before.next, after.previous = after, before

    def chapter_of(self, page: Page) -> Page | None:
        """The page of the chapter that a page belongs to."""
        first = self.groups.get((page.book, page.chapter or ""), [page])[0]
        return first if first.kind == "chapter" else None

    def _place(self, entry: LinkedEntry) -> None:
        self.addresses[entry.id] = address(entry.id)
        path, _, anchor = self.addresses[entry.id].partition("#")
        if path not in self.pages:
            self.pages[path] = _page(path, entry, is_head=not anchor)
        if anchor:
            self.pages[path].entries.append(entry)
        else:
            self.pages[path].head = entry

    def _place_items(self) -> None:
        """An item's address is beside its parent. One that has none is on its source's page."""
        counts: dict[str, int] = defaultdict(int)
        for entry in filter(lambda each: each.is_attached, self.contents.entries.values()):
            if entry.parent:
                self.addresses[entry.id] = address(entry.id, entry.parent)
            else:
                part = counts[entry.origin] // _ITEMS_A_PAGE + 1
                counts[entry.origin] += 1
                path = f"sources/{entry.origin}/{part}.html"
                title = entry.origin + (f", part {part}" if part > 1 else "")
                page = self.pages.setdefault(path, Page(path, entry.book, "items", "", title))
                page.entries.append(entry)
                self.addresses[entry.id] = f"{path}#{entry.id}"


def book_path(book: str) -> str:
    """The page that lists a book's contents."""
    return "index.html" if book == DEFAULT_BOOK else f"books/{book}/index.html"


def _page(path: str, first: LinkedEntry, *, is_head: bool) -> Page:
    if first.kind == "step":
        return Page(path, first.book, "steps", "", "Advanced Sequence of Play")
    if "entries" in path.split("/")[-2:-1] and is_head and not RuleId.parse(local_id(first.id)):
        return Page(path, first.book, first.kind, "", first.title or first.id, first.chapter)
    number = path.rpartition("/")[2].removesuffix(".html")
    # A book may lack the section itself, or head its section 7 as "7.0".
    titled = not first.untitled and (is_head or local_id(first.id) == f"{number}.0")
    is_chapter = number.isalpha()
    title = first.title if titled else ""
    kind = "chapter" if is_chapter else "section"
    return Page(path, first.book, kind, number, title, number[0] if number[0].isalpha() else None)


def local_id(entry_id: str) -> str:
    """An id without its book."""
    return split_book(entry_id)[1]
