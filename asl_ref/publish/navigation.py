"""The lists by which a reader finds a page or a term: a book's contents, and the glossary."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from asl_ref.library.books import Definition
from asl_ref.library.linked import LinkedEntry
from asl_ref.publish.calculators import Calculators
from asl_ref.publish.sitemap import Sitemap, SitePage
from asl_ref.tables.model import Calculator

# The contents beside a page list at most this many pages before it, and as many after.
_MOST_NEIGHBOURS = 40
_DEEPEST_HEADING = 6


@dataclass
class BookListing:
    """What a book's front page lists."""

    chapters: list[SitePage] = field(default_factory=list)
    # Only the sections that belong to no chapter.
    sections: list[SitePage] = field(default_factory=list)
    charts: list[SitePage] = field(default_factory=list)
    checklists: list[SitePage] = field(default_factory=list)
    # The pages of rulings and notes that stand beside no rule.
    item_pages: list[SitePage] = field(default_factory=list)
    other_pages: list[SitePage] = field(default_factory=list)
    # Only the calculators that stand in a rule, since a chart is listed itself.
    calculators: list[Calculator] = field(default_factory=list)


class Navigation:
    """The lists of one site's pages."""

    def __init__(self, sitemap: Sitemap, calculators: Calculators) -> None:
        self._sitemap = sitemap
        # By the book's name.
        self.listings = {book: BookListing() for book in sitemap.contents.books}
        for page in sitemap.pages.values():
            listing = self.listings[page.book]
            self._list_page(page, listing)
            if page.kind != "chart":
                for entry in page.all_entries:
                    listing.calculators += calculators.by_entry.get(entry.id, ())

    def _list_page(self, page: SitePage, listing: BookListing) -> None:
        if page.kind == "section" and self._sitemap.chapter_of(page):
            return
        lists_by_kind = {
            "chapter": listing.chapters,
            "section": listing.sections,
            "chart": listing.charts,
            "checklist": listing.checklists,
            "items": listing.item_pages,
        }
        lists_by_kind.get(page.kind, listing.other_pages).append(page)

    def neighbours(self, page: SitePage) -> list[SitePage]:
        """The pages to list beside one: those of its group, or else the top of its book."""
        if page.path not in self._sitemap.pages:
            listing = self.listings[page.book]
            return listing.charts + listing.checklists + listing.sections
        group = self._sitemap.groups[page.group]
        position = group.index(page)
        return group[max(0, position - _MOST_NEIGHBOURS) : position + _MOST_NEIGHBOURS + 1]

    def heading_level(self, entry: LinkedEntry, page: SitePage) -> int:
        """The level of an entry's heading: on A7.html, A7.2 has 2 and A7.21 has 3."""
        level = 2
        ancestor = entry.parent
        while ancestor and self._sitemap.addresses[ancestor].startswith(f"{page.path}#"):
            level += 1
            ancestor = self._sitemap.contents.entries[ancestor].parent
        return min(level, _DEEPEST_HEADING)


def by_first_letter(vocabulary: Iterable[Definition]) -> dict[str, list[Definition]]:
    """The glossary's sections, in order. A term that starts with no letter stands under "#".

    >>> list(by_first_letter([Definition("dr", "die roll"), Definition("?", "concealed")]))
    ['#', 'D']
    """
    sections = defaultdict(list)
    for definition in sorted(vocabulary, key=_spelling):
        first = _spelling(definition)[0]
        sections[first if "A" <= first <= "Z" else "#"].append(definition)
    return dict(sorted(sections.items()))


def _spelling(definition: Definition) -> str:
    return definition.term.lstrip("(").upper()
