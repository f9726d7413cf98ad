"""Which pages the site has, what stands on each, and the address of every entry."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import chain, pairwise

from asl_ref.api.contents import Contents
from asl_ref.citations.ids import DEFAULT_BOOK, RuleId, split_book
from asl_ref.library.addresses import address
from asl_ref.library.books import Book
from asl_ref.library.linked import LinkedEntry

# Rulings and notes that stand beside no rule get pages of their own, with at most this many each.
_ITEMS_PER_PAGE = 150


@dataclass(eq=False)
class SitePage:
    """A chapter, a section, the sequence of play, an unnumbered entry, or a list of items."""

    path: str
    book: str
    # "chapter", "section", "steps", "items", or the kind of its one unnumbered entry. A book's
    # front page is a "book", and a tool such as the glossary is "plain".
    kind: str
    title: str
    # The id that is printed before the title, if any.
    number: str = ""
    chapter: str | None = None
    # The entry that the page as a whole is, such as A7 on A7.html, and the entries that follow it.
    head: LinkedEntry | None = None
    entries: list[LinkedEntry] = field(default_factory=list)
    previous: "SitePage | None" = None
    next: "SitePage | None" = None

    @property
    def name(self) -> str:
        """The number and the title."""
        return f"{self.number} {self.title}".strip()

    @property
    def root(self) -> str:
        """The relative address of the site's top folder.

        >>> SitePage("books/caos/1.html", "caos", "section", "Basics").root
        '../../'
        """
        return "../" * self.path.count("/")

    @property
    def group(self) -> tuple[str, str]:
        """The key of the pages that are listed together: a chapter's, or a book's checklists."""
        if self.kind in ("chapter", "section"):
            return self.book, self.chapter or ""
        return self.book, self.kind

    @property
    def all_entries(self) -> list[LinkedEntry]:
        """The head, if there is one, and the entries that follow it."""
        return [self.head, *self.entries] if self.head else self.entries


class Sitemap:
    """The pages that hold a library's entries, in reading order."""

    def __init__(self, contents: Contents) -> None:
        self.contents = contents
        # By the entry's id, such as {"A7.9": "A7.html#A7.9"}.
        self.addresses: dict[str, str] = {}
        # By the page's path.
        self.pages: dict[str, SitePage] = {}
        # By `SitePage.group`.
        self.groups: dict[tuple[str, str], list[SitePage]] = defaultdict(list)

        entries = contents.entries.values()
        for entry in entries:
            if not entry.is_attached:
                self._add_entry(entry)
        self._add_items([entry for entry in entries if entry.is_attached])
        for page in self.pages.values():
            self.groups[page.group].append(page)
        for before, after in pairwise(chain.from_iterable(self.groups.values())):
            if before.book == after.book:
                before.next = after
                after.previous = before

    def chapter_of(self, page: SitePage) -> SitePage | None:
        """The page of the chapter that a page belongs to."""
        group = self.groups.get((page.book, page.chapter or ""), [page])
        return group[0] if group[0].kind == "chapter" else None

    def href(self, page: SitePage, entry_id: str) -> str:
        """An entry's address as a page writes it: A7.9 is "#A7.9" on A7.html itself."""
        entry_address = self.addresses[entry_id]
        path, _, anchor = entry_address.partition("#")
        if anchor and path == page.path:
            return f"#{anchor}"
        return page.root + entry_address

    def _add_entry(self, entry: LinkedEntry) -> None:
        self.addresses[entry.id] = address(entry.id)
        path, _, anchor = self.addresses[entry.id].partition("#")
        if path not in self.pages:
            book = self.contents.books[entry.book]
            self.pages[path] = _new_page(path, book, entry, is_head=not anchor)
        if anchor:
            self.pages[path].entries.append(entry)
        else:
            self.pages[path].head = entry

    def _add_items(self, items: list[LinkedEntry]) -> None:
        """A ruling or note stands beside its rule, or if it has none, on a page of its source."""
        count_by_source: Counter[str] = Counter()
        for item in items:
            if item.parent:
                self.addresses[item.id] = address(item.id, item.parent)
                continue
            part = count_by_source[item.origin] // _ITEMS_PER_PAGE + 1
            count_by_source[item.origin] += 1
            path = f"sources/{item.origin}/{part}.html"
            if path not in self.pages:
                title = item.origin if part == 1 else f"{item.origin}, part {part}"
                self.pages[path] = SitePage(path, item.book, "items", title)
            self.pages[path].entries.append(item)
            self.addresses[item.id] = f"{path}#{item.id}"


def book_path(book: str) -> str:
    """The page that lists a book's contents.

    >>> book_path("caos")
    'books/caos/index.html'
    """
    return "index.html" if book == DEFAULT_BOOK else f"books/{book}/index.html"


def local_id(entry_id: str) -> str:
    """An id without its book.

    >>> local_id("caos:1.3")
    '1.3'
    """
    return split_book(entry_id)[1]


def _new_page(path: str, book: Book, first: LinkedEntry, *, is_head: bool) -> SitePage:
    """The page at a path, as its first entry shows it to be."""
    if first.kind == "step":
        return SitePage(path, first.book, "steps", book.steps_title)
    folder, _, file_name = path.rpartition("/")
    in_entries_folder = folder.rpartition("/")[2] == "entries"
    if in_entries_folder and is_head and not RuleId.parse(local_id(first.id)):
        title = first.title or first.id
        return SitePage(path, first.book, first.kind, title, chapter=first.chapter)

    number = file_name.removesuffix(".html")
    # A book may lack the section itself, or head its section 7 as "7.0".
    heads_the_page = is_head or local_id(first.id) == f"{number}.0"
    return SitePage(
        path,
        first.book,
        kind="chapter" if number.isalpha() else "section",
        title=first.title if heads_the_page and not first.untitled else "",
        number=number,
        chapter=number[0] if number[0].isalpha() else None,
    )
