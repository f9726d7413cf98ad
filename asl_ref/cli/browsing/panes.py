"""The two panes. Text reaches them as styled spans, so none of it is ever read as markup."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.scrollbar import ScrollBarRender
from textual.selection import Selection
from textual.strip import Strip

from asl_ref.cli.browsing.listing import Listing, listing_rows
from asl_ref.cli.browsing.pages import ReadingPage, Spot
from asl_ref.cli.console import WIDEST, Row, Span, harmless
from asl_ref.cli.terminal import STYLES, wrapped

_REVERSE = Style(reverse=True, dim=False)
# The stop of a page's passage, which is scrolled to but never chosen.
_PASSAGE = -1


def styled(spans: Iterable[Span]) -> Text:
    """Spans as rich draws them."""
    return Text.assemble(*((harmless(text), STYLES[style]) for text, style in spans))


class _WholeCells(ScrollBarRender):
    """Eighths of a cell need a known background, and some Windows fonts lack them."""

    VERTICAL_BARS: ClassVar[list[str]] = [" "]


class Pane(ScrollView, can_focus=False):
    """Wrapped rows, in which numbered stops can be chosen. Only the lines in view are drawn."""

    @dataclass
    class Clicked(Message):
        """A stop was clicked."""

        pane: "Pane"
        number: int

    @dataclass
    class Resized(Message):
        """The rows must be laid out for a new width."""

        pane: "Pane"

    def __init__(self) -> None:
        super().__init__()
        self._width = 0
        self.chosen: int | None = None
        self.lines: list[Text] = []
        # The first and the last line of each stop.
        self.extents: dict[int, tuple[int, int]] = {}

    @property
    def room(self) -> int:
        """The columns that a line may take."""
        return max(12, min(WIDEST, self.size.width - 2))

    def lay_out(self, rows: Sequence[Row], stops: Mapping[Spot, int]) -> None:
        """Wrap rows to the pane's width."""
        self.lines, self.extents = [], {}
        for number, (body, lead, hang) in enumerate(rows):
            text, hang = Text(), lead if hang is None else hang
            for place, (part, style) in enumerate(body):
                start, stop = len(text), stops.get((number, place))
                text.append(harmless(part), STYLES[style])
                if stop is not None:
                    text.stylize(Style(meta={"stop": stop}), start)
            for line in wrapped(text, lead, hang, self.room, self.app.console):
                self._add(line)
        self.virtual_size = Size(self.room, len(self.lines))
        self.refresh()

    def _add(self, line: Text) -> None:
        y = len(self.lines)
        self.lines.append(line)
        for span in line.spans:
            if isinstance(span.style, Style):
                stop = span.style.meta["stop"]
                self.extents[stop] = self.extents.get(stop, (y, y))[0], y

    def choose(self, stop: int | None) -> None:
        """Mark a stop, and bring it into view with a line to spare."""
        self.chosen = stop
        if stop in self.extents:
            first, last = self.extents[stop]
            around = Region(0, max(0, first - 1), 1, last - first + 3)
            self.scroll_to_region(around, animate=False, force=True, immediate=True)
        self.refresh()

    def scroll_line(self, y: int) -> None:
        """Put a line at the top."""
        self.scroll_to(y=y, animate=False, force=True, immediate=True)

    def drawn(self, y: int) -> list[Segment]:
        """One line of the rows."""
        line = self.lines[y].copy()
        if self.text_selection and (span := self.text_selection.get_span(y)):
            line.stylize(_REVERSE, span[0], None if span[1] < 0 else span[1])
        return [
            Segment(text, style + _REVERSE if style and self._is_chosen(style) else style)
            for text, style, _ in line.render(self.app.console)
        ]

    def _is_chosen(self, style: Style) -> bool:
        return self.chosen is not None and style.meta.get("stop") == self.chosen

    def render_line(self, y: int) -> Strip:
        y += self.scroll_offset.y
        strip = Strip(self.drawn(y) if y < len(self.lines) else []).apply_style(self.rich_style)
        return strip.crop_extend(0, self.size.width, self.rich_style).apply_offsets(0, y)

    def get_selection(self, selection: Selection) -> tuple[str, str] | None:
        return selection.extract("\n".join(line.plain for line in self.lines)), "\n"

    def on_mount(self) -> None:
        self.vertical_scrollbar.renderer = _WholeCells  # type: ignore[misc]

    def on_resize(self) -> None:
        if self._width != self.size.width:
            self._width = self.size.width
            self.post_message(self.Resized(self))

    def on_click(self, event: events.Click) -> None:
        stop = event.style.meta.get("stop", _PASSAGE)
        if stop != _PASSAGE:
            self.post_message(self.Clicked(self, stop))


class ReadingPane(Pane):
    """The page. Its stops are its citations."""

    targets: Sequence[str] = ()

    def show(self, draw: Callable[[int], ReadingPage], scroll: int | None) -> None:
        """Show a page from a line on; by default from its top, if the passage is then in view."""
        page = draw(self.room)
        self.border_title = styled([*page.title, (" ", "")]) if page.title else None
        self.targets = list(page.links.values())
        stops = {spot: number for number, spot in enumerate(page.links)}
        self.lay_out(page.rows, ({page.passage: _PASSAGE} if page.passage else {}) | stops)
        if scroll is None:
            passage = self.extents.get(_PASSAGE, (0, 0))[0]
            scroll = passage - 3 if passage > self.size.height - 3 else 0
        self.scroll_line(scroll)

    def next_link(self, step: int) -> int | None:
        """The citation after the chosen one, or before it; if that is out of view, one in view."""
        top, count = self.scroll_offset.y, len(self.targets)
        lines = {stop: first for stop, (first, _) in self.extents.items() if stop != _PASSAGE}
        bottom = top + self.size.height
        if self.chosen in lines and top <= lines[self.chosen] < bottom:
            return (self.chosen + step) % count
        if step > 0:
            return min((n for n, y in lines.items() if y >= top), default=0 if count else None)
        return max(
            (n for n, y in lines.items() if y < bottom), default=count - 1 if count else None
        )


class HitList(Pane):
    """The list. Its stops are its items, and the chosen one has a bar beside it."""

    ALLOW_SELECT = False
    _shown: tuple[Listing, int] | None = None

    def show(self, results: Listing) -> None:
        """Show a list, unless it shows already."""
        if self._shown and self._shown[0] is results and self._shown[1] == self.room:
            return
        self._shown = results, self.room
        self.border_title = styled([(f" {results.title} ", "title")])
        numbered = list(listing_rows(results, self.room))
        stops = {
            (number, place): item
            for number, (row, item) in enumerate(numbered)
            for place in range(len(row.body))
            if item is not None
        }
        self.lay_out([row for row, _ in numbered], stops)
        self.scroll_line(0)

    def drawn(self, y: int) -> list[Segment]:
        first, last = (-1, -1) if self.chosen is None else self.extents.get(self.chosen, (-1, -1))
        line = Text.assemble(("▌" if first <= y <= last else " ", STYLES["cite"]), self.lines[y])
        if y == first:
            line.pad_right(self.room + 1 - line.cell_len)
            line.stylize(Style(color="cyan", reverse=True), 1)
        return list(line.render(self.app.console))
