"""The keys: what each one does, and how the screen tells of them."""

from asl_ref.cli.browsing.pages import ReadingPage
from asl_ref.cli.console import BLANK, Row, Span

# Textual's names of keys, and the browser's action. The rest edit the query.
ALWAYS = {
    "up": "line(-1)",
    "down": "line(1)",
    "pageup": "page(-1)",
    "pagedown": "page(1)",
    "tab": "link(1)",
    "shift+tab": "link(-1)",
    "enter": "enter",
    "escape": "leave",
    "alt+left": "travel(-1)",
    "alt+right": "travel(1)",
    "ctrl+t": "view('cites')",
    "ctrl+r": "view('cited_by')",
    "ctrl+g": "view('changed_by')",
    "ctrl+l": "view('used_in')",
    "ctrl+p": "view('points')",
    "ctrl+o": "figure",
    "f1": "view('keys')",
    "ctrl+y": "copy",
    "ctrl+c": "copy_or_quit",
    "ctrl+q": "quit",
}
WHILE_READING = {
    "left": "travel(-1)",
    "backspace": "travel(-1)",
    "right": "travel(1)",
    "space": "page(1)",
    "home": "edge(-1)",
    "end": "edge(1)",
}

_SEARCHING = [
    ("↑↓", "hits"),
    ("Enter", "read"),
    ("Tab", "citations"),
    ("PgUp PgDn", "scroll"),
    ("Esc", "clear"),
]
_READING = [
    ("↑↓", "scroll"),
    ("Tab", "citations"),
    ("Enter", "follow"),
    ("←", "back"),
    ("→", "forward"),
    ("Esc", "hits"),
]
_BOTH = [
    ("Ctrl+T", "tree"),
    ("Ctrl+R", "cited by"),
    ("Ctrl+Y", "copy"),
    ("F1", "help"),
    ("Ctrl+Q", "quit"),
]
_HELP = [
    ("↑ ↓", "Choose a hit; in a rule, scroll"),
    ("PgUp PgDn", "Scroll the rule"),
    ("Tab", "Pick a citation (Shift+Tab: back)"),
    ("Enter", "Follow it; with none picked, read at full width"),
    ("← →", "Back and forward (with Alt while you type)"),
    ("Ctrl+T", "The tree of what it cites"),
    ("Ctrl+R", "What cites it"),
    ("Ctrl+G", "The tree of what changes it"),
    ("Ctrl+L", "Where its terms are used"),
    ("Ctrl+P", "Key points under an imported text"),
    ("Ctrl+O", "Open its figure; again for the next"),
    ("Ctrl+Y", "Copy its citation"),
    ("Esc", "To the hits; again to clear"),
    ("Ctrl+Q", "Quit"),
]


def bar(*, reading: bool, width: int) -> list[Span]:
    """The keys at the foot of the screen: on one line if they fit, else on two."""

    def line(keys: list[tuple[str, str]]) -> list[Span]:
        return [span for key, does in keys for span in ((key, "id"), (f" {does}   ", ""))]

    # The longer line decides, so that the panes keep their height when the mode changes.
    longest = max(
        sum(len(text) for text, _ in line(mode + _BOTH)) for mode in (_READING, _SEARCHING)
    )
    between = "" if longest <= width else "\n"
    return [*line(_READING if reading else _SEARCHING), (between, ""), *line(_BOTH)]


def page() -> ReadingPage:
    """The help, which is also the first page."""
    intro = "Type words, a question or a rule's id, at any time."
    syntax = 'A query may hold "a phrase", OR, NOT, and filters such as chapter:A or kind:qa.'
    keys = [Row([(key.ljust(11), "id"), (does, "")], "", " " * 11) for key, does in _HELP]
    return ReadingPage(
        [("Help", "title")], [Row([(intro, "")]), BLANK, *keys, BLANK, Row([(syntax, "dim")])]
    )
