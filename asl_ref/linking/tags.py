"""Read a source into pieces: its plain text, and the tags of HTML and BBCode."""

import re
from functools import cache

from asl_ref.linking import syntax
from asl_ref.linking.prose import LINKED, OBJECT, OPEN, PARAGRAPH, SHUT, Piece
from asl_ref.linking.syntax import SYNTAX


@cache
def markup_pattern(markup: str, output: str | None) -> re.Pattern[str]:
    """What finds the markup of a format, and the links that `output` has added to it."""
    starts, parts = syntax.MARKUP[markup]
    if output and output != markup and (markup, output) != ("markdown", "html"):
        start, links = syntax.LINKS[output]
        starts, parts = starts + start, [parts[0], links, *parts[1:]]
    return re.compile(f"(?=[{starts}])(?:{'|'.join(parts)})")


class TagReader:
    """Cuts a source into pieces.

    Each named group of the patterns in `syntax` has a method of its name: `_entity` for `entity`.
    It adds the piece for a match, and gives the place to go on from.
    """

    def __init__(self, source: str) -> None:
        self.source = source
        self.pieces: list[Piece] = []
        self._kind = OPEN
        self._end = len(source)
        # The tag of the link that is open, and whether it leads anywhere.
        self._link: tuple[str, bool] | None = None
        # The element that shuts its content, and how many of that name are open.
        self._shut_by, self._depth = "", 0
        self._unclosed: set[str] = set()

    def read(self, pattern: re.Pattern[str], start: int, end: int, kind: str = OPEN) -> None:
        """Add the pieces of one stretch of the source."""
        self._kind, self._end = kind, end
        while start < end and (match := pattern.search(self.source, start, end)):
            self._add_text(start, match.start())
            start = getattr(self, f"_{match.lastgroup}")(match)
        self._add_text(start, end)

    def _state(self) -> str:
        if self._depth:
            return SHUT
        return LINKED if self._link else self._kind

    def _add_text(self, start: int, end: int) -> None:
        if start < end:
            self.pieces.append(Piece(start, end, self.source[start:end], self._state()))

    def show(self, start: int, end: int, shown: str) -> int:
        """Add markup that shows as something, which no link may cover."""
        self.pieces.append(Piece(start, end, shown, SHUT))
        return end

    def _hidden(self, match: re.Match[str]) -> int:
        return match.end()

    def _opaque(self, match: re.Match[str]) -> int:
        return self.show(*match.span(), OBJECT)

    _template = _opaque

    def _forced(self, match: re.Match[str]) -> int:
        shown = match["label"] or match["id"]
        self.pieces.append(Piece(*match.span(), shown, self._state(), match["id"]))
        return match.end()

    def _entity(self, match: re.Match[str]) -> int:
        from html import unescape

        shown = unescape(match[0])
        # Nobody needs an entity for a dot or a digit, but to keep a link away.
        kind = SHUT if shown == "." or shown.isalnum() else self._state()
        self.pieces.append(Piece(*match.span(), shown, kind))
        return match.end()

    def _link_text(self, match: re.Match[str]) -> int:
        self.pieces.append(Piece(*match.span("text"), match["text"], LINKED))
        return match.end()

    def _tag(self, match: re.Match[str]) -> int:
        tag = match[0]
        closes, name = _name(tag)
        if name in syntax.RAW_ELEMENTS and not closes:
            end = self._closed(rf"</{name}\s*>", match.end()) or len(self.source)
            return self.show(match.start(), end, PARAGRAPH)
        self._track_shut_elements(tag, name, closes=closes)
        if name == "a":
            self._link = None if closes else (name, bool(SYNTAX.href.search(tag)))
        elif self._link == ("a", False) and name not in syntax.INLINE_ELEMENTS:
            # Old pages leave <a name="top"> open.
            self._link = None
        return match.end() if name in syntax.INLINE_ELEMENTS else self._break(match, name)

    def _track_shut_elements(self, tag: str, name: str, *, closes: bool) -> None:
        """Count how deep the reader is in an element that takes no link, such as <code>."""
        opens = not closes and not tag.endswith("/>")
        if self._depth:
            if name == self._shut_by and closes:
                self._depth -= 1
            elif name == self._shut_by and opens:
                self._depth += 1
        elif opens and name not in syntax.VOID_ELEMENTS:
            is_shut = name in syntax.SHUT_ELEMENTS or SYNTAX.opt_out.search(tag)
            if is_shut:
                self._shut_by, self._depth = name, 1

    def _bbcode(self, match: re.Match[str]) -> int:
        closes, name = _name(match[0])
        if closes:
            if self._link == (name, True):
                self._link = None
        elif name in syntax.LINK_BBCODE:
            # Some need no closing tag, as in [username=Ann].
            if name == "url" or (not self._link and self._closes_next(name, match.end())):
                self._link = name, True
        elif name in syntax.SHUT_BBCODE and (end := self._closed(rf"\[/{name}\]", match.end())):
            return self.show(match.start(), end, OBJECT)
        return match.end() if name in syntax.INLINE_BBCODE else self._break(match, name)

    def _break(self, match: re.Match[str], name: str) -> int:
        if name == "br":
            return self.show(*match.span(), "\n")
        return self.show(*match.span(), OBJECT if name in syntax.OBJECT_TAGS else PARAGRAPH)

    def _closes_next(self, name: str, start: int) -> bool:
        """Whether the next BBCode tag of a name is a closing one."""
        match = re.compile(rf"\[(/?){name}[\]= ]", re.IGNORECASE).search(self.source, start)
        return bool(match and match[1])

    def _closed(self, closing: str, start: int) -> int | None:
        """Where the next closing tag ends. One that was not found is never sought again."""
        if closing in self._unclosed:
            return None
        match = re.compile(closing, re.IGNORECASE).search(self.source, start)
        if not match:
            self._unclosed.add(closing)
        return match.end() if match else None


def _name(tag: str) -> tuple[bool, str]:
    """Whether a tag closes its element, and that element's name."""
    match = SYNTAX.name.match(tag)
    return (bool(match[1]), match[2].lower()) if match else (False, "")
