"""Read Markdown into pieces.

markdown-it gives the blocks. It gives no places within a line, and is slow on many brackets, so
code spans and links are found here, in one pass.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import Any

from asl_ref.linking.prose import LINKED, OBJECT, OPEN, PARAGRAPH, RAW, SHUT, Piece
from asl_ref.linking.syntax import SIGNS_OF_BLOCKS, SYNTAX
from asl_ref.linking.tags import TagReader, markup_pattern

Block = tuple[int, int, str]


def read_markdown(source: str, output: str | None) -> list[Piece]:
    """The pieces of all that is neither front matter, a block of code nor a link's definition."""
    front = SYNTAX.front_matter.match(source)
    start = front.end() if front else 0
    references: dict[str, Any] = {}
    if any(sign in source for sign in SIGNS_OF_BLOCKS):
        blocks = _parsed_blocks(source, start, references)
    else:
        blocks = list(_plain_blocks(source, start))
    reader, reached = _InlineReader(source, references), 0
    for start, end, kind in blocks:
        # A script or a comment may run on through several blocks.
        if end > reached:
            pattern = markup_pattern("html" if kind == RAW else "markdown", output)
            reached = reader.read_block(pattern, max(start, reached), end, kind)
    return reader.pieces


def _plain_blocks(source: str, start: int) -> Iterator[Block]:
    for gap in SYNTAX.block_end.finditer(source, start):
        yield start, gap.start(), OPEN
        start = gap.end()
    yield start, len(source), OPEN


def _parsed_blocks(source: str, start: int, references: dict[str, Any]) -> list[Block]:
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark").disable(["inline", "text_join"])
    tokens = parser.parse(source[start:], {"references": references})
    lines = [start, *(end.end() for end in SYNTAX.line_end.finditer(source, start)), len(source)]
    kinds = {"inline": OPEN, "html_block": RAW}
    return [
        (lines[token.map[0]], lines[token.map[1]], kinds[token.type])
        for token in tokens
        if token.type in kinds and token.map
    ]


class _InlineReader(TagReader):
    def __init__(self, source: str, references: Collection[str]) -> None:
        super().__init__(source)
        self._references = references
        # The pieces that are brackets which may yet open a link or a picture.
        self._openers: list[int] = []
        # A link holds no link, so no bracket before this piece can open one.
        self._floor = 0

    def read_block(self, pattern: re.Pattern[str], start: int, end: int, kind: str) -> int:
        """Add a block's pieces, and give the place that they reach."""
        self._openers.clear()
        self.read(pattern, start, end, kind)
        reached = max(end, self.pieces[-1].end) if self.pieces else end
        return self.show(reached, reached, PARAGRAPH)

    def _escape(self, match: re.Match[str]) -> int:
        return self.show(*match.span(), match[0][1])

    def _emphasis(self, match: re.Match[str]) -> int:
        return match.end()

    @cached_property
    def _tick_runs(self) -> dict[int, list[int]]:
        """Where each run of backticks ends, by its length."""
        runs = defaultdict(list)
        for run in SYNTAX.ticks.finditer(self.source):
            runs[len(run[0])].append(run.end())
        return runs

    def _ticks(self, match: re.Match[str]) -> int:
        ends = self._tick_runs[len(match[0])]
        closing = bisect_left(ends, match.end() + 1)
        if closing < len(ends) and ends[closing] <= self._end:
            return self.show(match.start(), ends[closing], OBJECT)
        return self.show(*match.span(), match[0])

    def _opener(self, match: re.Match[str]) -> int:
        self._openers.append(len(self.pieces))
        return self.show(*match.span(), match[0])

    def _closer(self, match: re.Match[str]) -> int:
        if not self._openers:
            return self.show(*match.span(), "]")
        first = self._openers.pop()
        opener = self.pieces[first]
        picture = opener.shown == "!["
        end = self._link_end(opener.end, match.end()) if picture or first >= self._floor else None
        if not end:
            return self.show(*match.span(), "]")
        inside = self.pieces[first + 1 :]
        del self.pieces[first:]
        if picture:
            self._floor = min(self._floor, first)
            return self.show(opener.start, end, OBJECT)
        self.pieces += [
            piece if piece.kind == SHUT else piece._replace(kind=LINKED) for piece in inside
        ]
        self._floor = len(self.pieces)
        return end

    def _link_end(self, start: int, after: int) -> int | None:
        """Where a link ends whose text is from `start` to the bracket before `after`."""
        if target := SYNTAX.target.match(self.source, after, self._end):
            return target.end()
        if not self._references:
            return None
        own = SYNTAX.label.fullmatch(self.source, start - 1, after)
        second = SYNTAX.label.match(self.source, after, self._end)
        label = (second and second[1]) or (own and own[1]) or ""
        if " ".join(label.split()).lower().upper() not in self._references:
            return None
        return second.end() if second else after
