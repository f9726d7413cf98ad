"""A plug-in for markdown-it-py: `MarkdownIt().use(asl_ref_plugin, base_url="https://…/")`."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from asl_ref.citations.ids import DEFAULT_BOOK
from asl_ref.integrations.linker import Linker
from asl_ref.linking.markup import read_prose
from asl_ref.linking.prose import OPEN
from asl_ref.linking.writing import Edit, apply_edits, link_ends, tooltip

__all__ = ["asl_ref_plugin"]

# Stands for a text of Markdown among the HTML that surrounds it.
_PLACEHOLDER = "\ue000"


def asl_ref_plugin(
    md: MarkdownIt,
    base_url: str | None = None,
    book: str = DEFAULT_BOOK,
    chapter: str | None = None,
) -> None:
    """Link the citations in every text, but for those in code and in links."""
    linker = Linker(base_url, book, chapter)

    def link_citations(state: StateCore) -> None:
        with linker.library:
            html = _WritersHtml(state.tokens)
            html.link_blocks(linker)
            for block in state.tokens:
                if block.children:
                    block.children = list(_linked(block.children, html, linker))

    md.core.ruler.push("asl_ref", link_citations)


class _WritersHtml:
    """All the HTML in a document, read as one, since an element may span several blocks."""

    def __init__(self, blocks: Sequence[Token]) -> None:
        tokens = (token for block in blocks for token in block.children or [block])
        self._tokens = [
            token for token in tokens if token.type in ("html_block", "html_inline", "text")
        ]
        parts = [_PLACEHOLDER if token.type == "text" else token.content for token in self._tokens]
        self._source = "".join(parts)
        self._starts = [0, *accumulate(map(len, parts))]
        self._open = {
            id(self._tokens[self._number_at(piece.start + found.start())])
            for piece in read_prose(self._source, "html").pieces
            if piece.kind == OPEN
            for found in re.finditer(_PLACEHOLDER, piece.shown)
        }

    def _number_at(self, place: int) -> int:
        return bisect_right(self._starts, place) - 1

    def allows_link(self, text: Token) -> bool:
        """Whether a text stands outside all links, code and opted-out elements of the HTML."""
        return id(text) in self._open

    def link_blocks(self, linker: Linker) -> None:
        """Link the citations within blocks of HTML."""
        edits = defaultdict(list)
        for citation in linker.citations(self._source, "html"):
            number = self._number_at(citation.start)
            opening, closing = link_ends("html", citation.url, citation.title or "")
            link, offset = (
                opening + (citation.label or citation.text) + closing,
                self._starts[number],
            )
            edits[number].append(Edit(citation.start - offset, citation.end - offset, link))
        for number, made in edits.items():
            self._tokens[number].content = apply_edits(self._tokens[number].content, made)


def _linked(tokens: Sequence[Token], html: _WritersHtml, linker: Linker) -> Iterator[Token]:
    depth = 0
    for token in tokens:
        if token.type in ("link_open", "link_close"):
            depth += token.nesting
        is_open = token.type == "text" and not depth and html.allows_link(token)
        if not is_open or not re.search(r"[0-9]|\[\[", token.content):
            yield token
            continue
        place, level = 0, token.level
        for citation in linker.citations(token.content):
            attributes = {"href": citation.url, "title": tooltip(citation.title or "")}
            yield token.copy(content=token.content[place : citation.start])
            yield Token("link_open", "a", 1, attrs={**attributes}, level=level)
            yield token.copy(content=citation.label or citation.text, level=level + 1)
            yield Token("link_close", "a", -1, level=level)
            place = citation.end
        yield token.copy(content=token.content[place:])
