"""Where the reader is, and has been. It knows nothing of the screen."""

from dataclasses import dataclass, replace

from asl_ref.api.library import Library
from asl_ref.cli.browsing import keys, pages
from asl_ref.cli.browsing.listing import BATCH, Listing, ListItem, listing
from asl_ref.cli.browsing.pages import ReadingPage, View
from asl_ref.cli.console import Row
from asl_ref.cli.viewers import open_figure
from asl_ref.errors import AslRefError, NotFoundError
from asl_ref.search.results import Hit, RowHit, SectionCount
from asl_ref.tables.shorthand.quick_answer import QuickAnswer


@dataclass
class Visit:
    """One place in the history: all that going back restores."""

    query: str
    results: Listing
    # The chosen item of the list.
    item: int | None
    # What a citation led to; None while the page is the item's own.
    followed: str | None = None
    view: View = "text"
    # The chosen citation of the page, and the page's top line.
    link: int | None = None
    scroll: int | None = None
    # The figure that was opened last, counted from 1.
    figure: int = 0
    # Whether it was read. A place that was only passed, typing or choosing, is not kept.
    visited: bool = False


class Session:
    """A place, with the ones behind it and ahead of it."""

    def __init__(self, library: Library, query: str = "") -> None:
        self.library = library
        self.place = self._searched(query)
        self.behind: list[Visit] = []
        self.ahead: list[Visit] = []

    def _searched(self, query: str) -> Visit:
        results = listing(self.library, query, BATCH)
        return Visit(query, results, 0 if results.items and query.strip() else None)

    def _go(self, place: Visit) -> None:
        if self.place.visited:
            self.behind.append(self.place)
        self.place = place
        self.ahead.clear()

    def search(self, query: str) -> None:
        """Go to the best hit of a query."""
        self._go(self._searched(query))

    def choose(self, number: int) -> None:
        """Go to an item of the list, or to the nearest that there is. A tree stays a tree."""
        query, results, view = self.place.query, self.place.results, self.place.view
        if results.more and number >= len(results.items) - 1:
            results = listing(self.library, query, len(results.items) + BATCH)
        if results.items:
            number = max(0, min(number, len(results.items) - 1))
            self._go(Visit(query, results, number, view="text" if view == "keys" else view))

    def follow(self, target: str) -> None:
        """Go to an id or a range. The list stays."""
        self.place.visited = True
        self._go(
            replace(self.place, followed=target, view="text", link=None, scroll=None, figure=0)
        )

    def toggle(self, view: View) -> None:
        """Show another view of this place, or its text again."""
        self.place.view = "text" if self.place.view == view else view
        self.place.link = self.place.scroll = None

    def back(self) -> bool:
        """Go to the place before this one, if there is any."""
        return self._move(self.behind, self.ahead)

    def forward(self) -> bool:
        """Undo `back`."""
        return self._move(self.ahead, self.behind)

    def _move(self, source: list[Visit], sink: list[Visit]) -> bool:
        if not source:
            return False
        sink.append(self.place)
        self.place = source.pop()
        return True

    @property
    def item(self) -> ListItem | None:
        """The chosen item of the list."""
        return None if self.place.item is None else self.place.results.items[self.place.item]

    @property
    def target(self) -> str | None:
        """The id or range that the page is about."""
        return self.place.followed or (self.item.id if self.item else None)

    @property
    def match(self) -> Hit | RowHit | SectionCount | QuickAnswer | None:
        """What the search found, while the page shows the text of the chosen item."""
        own = not self.place.followed and self.place.view == "text"
        return self.item.match if self.item and own else None

    def page(self, width: int) -> ReadingPage:
        """What there is to read here."""
        place, match = self.place, self.match
        if place.view == "keys" or not (self.target or place.query.strip()):
            return keys.page()
        if isinstance(match, QuickAnswer):
            return pages.worked_page(match, width)
        if isinstance(match, RowHit):
            return pages.row_page(self.library, match)
        if isinstance(match, SectionCount):
            return pages.section_page(self.library, match, width)
        if self.target:
            return pages.entry_page(self.library, self.target, place.view, width, match)
        if place.results.error:
            return pages.error_page(place.results.error)
        return ReadingPage([], [Row([("Nothing was found. Try fewer or other words.", "")])])

    def open_figure(self) -> str:
        """Open the next figure of the entry, and say what became of it."""
        if not self.target:
            raise AslRefError("Choose a rule first.")
        entry = self.library.get(self.target)
        self.place.figure = self.place.figure % max(1, len(entry.figures)) + 1
        return open_figure(self.library, entry, self.place.figure)

    def citation(self, target: str) -> str:
        """What is copied for an id or a range: `A11.19 (Concealment)`."""
        try:
            entry = self.library.get(target)
        except NotFoundError:
            return target
        return f"{entry.id} ({entry.label})" if entry.label else entry.id
