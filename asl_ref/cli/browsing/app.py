"""The browser's screen, and what its keys do."""

from contextlib import suppress
from dataclasses import replace
from typing import ClassVar

from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Input, Static

from asl_ref.cli.browsing import keys
from asl_ref.cli.browsing.pages import View
from asl_ref.cli.browsing.panes import HitList, Pane, ReadingPane, styled
from asl_ref.cli.browsing.session import Session
from asl_ref.cli.console import harmless
from asl_ref.errors import AslRefError
from asl_ref.search.results import SectionCount


class QueryBox(Input):
    """With priority its editing keys act at once, in the order in which they were typed."""

    BINDINGS: ClassVar[list[BindingType]] = [
        replace(binding, priority=True)
        for binding in Input.BINDINGS
        if isinstance(binding, Binding)
    ]


class Browser(App[None]):
    """A query on top, its hits on the left, and the rule on the right."""

    TITLE = "asl-ref"
    ENABLE_COMMAND_PALETTE = False
    CSS_PATH = "app.tcss"

    def __init__(self, session: Session) -> None:
        super().__init__()
        # The terminal's own colours, as in `show`.
        self.theme = "ansi-dark"
        self.session = session
        # Whether the arrows work on the page, and whether that has the whole width.
        self.reading = self.wide = False
        self.box = QueryBox(
            placeholder="words, a question or an id", select_on_focus=False, compact=True
        )
        self.box.cursor_blink = False
        self.hits, self.reader = HitList(), ReadingPane()
        self.notice, self.key_bar = Static(id="notice"), Static(id="keys")

    def compose(self) -> ComposeResult:
        yield Horizontal(Static("Search", id="prompt"), self.box, self.notice, id="top")
        yield Horizontal(self.hits, self.reader)
        yield self.key_bar

    def on_mount(self) -> None:
        self._show_query()

    async def on_event(self, event: events.Event) -> None:
        # Keys are handled here, not by the widget in focus, so that typing ahead keeps its order.
        if isinstance(event, events.Paste) and not event.is_forwarded:
            self._type(" ".join(event.text.split()))
        elif not isinstance(event, events.Key) or event.is_forwarded:
            await super().on_event(event)
        elif action := (keys.ALWAYS | (keys.WHILE_READING if self.reading else {})).get(event.key):
            self._search()
            self._tell("")
            await self.run_action(action)
        elif event.is_printable and event.character:
            self._type(event.character)
        else:
            await super().on_event(event)

    def _type(self, text: str) -> None:
        start, end = (0, len(self.box.value)) if self.reading else self.box.selection
        self._set_mode(reading=False)
        self.box.replace(harmless(text), start, end)

    def on_input_changed(self) -> None:
        self._search()

    def _search(self) -> None:
        """Catch up with the box. Keys that came during one search cost only one more."""
        if self.box.value != self.session.place.query:
            self._leave_page()
            self.session.search(self.box.value)
            self._set_mode(reading=False)
            self._tell("")
            self._show()

    def on_pane_clicked(self, event: Pane.Clicked) -> None:
        if event.pane is self.hits:
            self._set_mode(reading=False)
            self._choose(event.number)
        else:
            self.session.place.link = event.number
            self._follow(self.reader.targets[event.number])

    def on_pane_resized(self, event: Pane.Resized) -> None:
        place = self.session.place
        if event.pane is self.reader:
            place.scroll = None
            self.reader.show(self.session.page, None)
            self.reader.choose(place.link)
        else:
            self.hits.show(place.results)
            self.hits.choose(place.item)
        self._show_keys()

    def _show(self) -> None:
        place = self.session.place
        self.screen.clear_selection()
        self.hits.show(place.results)
        self.hits.choose(place.item)
        self.reader.show(self.session.page, place.scroll)
        self.reader.choose(place.link)

    def _show_query(self) -> None:
        self.box.value = self.session.place.query
        self.box.cursor_position = len(self.box.value)

    def _show_keys(self) -> None:
        self.key_bar.update(styled(keys.bar(reading=self.reading, width=self.size.width)))

    def _tell(self, message: str, style: str = "") -> None:
        if message or self.notice.content:
            self.notice.update(styled([(message, style)]))

    def _leave_page(self) -> None:
        self.session.place.scroll = self.reader.scroll_offset.y

    def _set_mode(self, *, reading: bool, wide: bool = False) -> None:
        self.session.place.visited |= reading
        if (reading, wide) != (self.reading, self.wide):
            self.reading, self.wide = reading, wide
            self.screen.update_classes({"reading": reading, "wide": wide})
            self._show_keys()

    def _choose(self, item: int) -> None:
        self._leave_page()
        self.session.choose(item)
        self._show()

    def _follow(self, target: str) -> None:
        self._leave_page()
        self.session.follow(target)
        self._set_mode(reading=True, wide=self.wide)
        self._show()

    def action_line(self, step: int) -> None:
        item = self.session.place.item
        if self.reading:
            self.reader.scroll_line(self.reader.scroll_offset.y + step)
        else:
            self._choose(0 if item is None else item + step)

    def action_page(self, step: int) -> None:
        lines = max(1, self.reader.size.height - 2)
        self.reader.scroll_line(self.reader.scroll_offset.y + step * lines)

    def action_edge(self, step: int) -> None:
        self.reader.scroll_line(step * len(self.reader.lines))

    def action_link(self, step: int) -> None:
        link = self.session.place.link = self.reader.next_link(step)
        if link is None:
            self._tell("There is no citation here.", "warning")
        else:
            self._set_mode(reading=True, wide=self.wide)
            self.reader.choose(link)

    def action_enter(self) -> None:
        link = self.session.place.link
        if self.reading and link is not None:
            self._follow(self.reader.targets[link])
        elif isinstance(section := self.session.match, SectionCount):
            self.session.place.visited = True
            self.box.value = f"{self.box.value.strip()} section:{section.id} "
            self.box.cursor_position = len(self.box.value)
        elif self.session.target:
            self._set_mode(reading=True, wide=not self.wide)

    def action_leave(self) -> None:
        place = self.session.place
        if place.view == "keys":
            self.action_view("keys")
        elif self.reading:
            place.link = None
            self.reader.choose(None)
            self._set_mode(reading=False)
        else:
            self.box.clear()

    def action_travel(self, step: int) -> None:
        self._leave_page()
        if self.session.back() if step < 0 else self.session.forward():
            self._set_mode(reading=True, wide=self.wide)
            self._show_query()
            self._show()
        else:
            self._tell("This is the first page." if step < 0 else "This is the last page.", "dim")

    def action_view(self, view: View) -> None:
        self.session.toggle(view)
        self._show()

    def action_figure(self) -> None:
        try:
            self._tell(self.session.open_figure(), "imported")
        except AslRefError as error:
            self._tell(str(error), "warning")

    def action_copy(self) -> None:
        link = self.session.place.link
        target = self.session.target if link is None else self.reader.targets[link]
        if target:
            self._copy(self.session.citation(target))

    def action_copy_or_quit(self) -> None:
        if text := self.screen.get_selected_text() or self.box.selected_text:
            self._copy(text)
            self.screen.clear_selection()
            self.box.cursor_position = self.box.cursor_position
        else:
            self.exit()

    def _copy(self, text: str) -> None:
        import pyperclip

        # Asking the terminal works over SSH too, but some terminals ignore it.
        self.copy_to_clipboard(text)
        with suppress(pyperclip.PyperclipException, OSError):
            pyperclip.copy(text)
        self._tell(f"Copied: {' '.join(text.split())}", "imported")
