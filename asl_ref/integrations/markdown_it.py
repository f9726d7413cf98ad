"""A plug-in for markdown-it-py: `MarkdownIt().use(asl_ref_plugin, base_url="https://…/")`."""

import re
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from asl_ref.citations.ids import DEFAULT_BOOK
from asl_ref.integrations.linker import Linker
from asl_ref.linking.syntax import SHUT_ELEMENTS
from asl_ref.linking.writing import tooltip

__all__ = ["asl_ref_plugin"]

_SHUTTING = re.compile(rf"(?i)<(/?)(?:a|{'|'.join(sorted(SHUT_ELEMENTS))})[\s>]")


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
            for block in state.tokens:
                if block.children:
                    block.children = list(_linked(block.children, linker))

    md.core.ruler.push("asl_ref", link_citations)


def _linked(tokens: Sequence[Token], linker: Linker) -> Iterator[Token]:
    depth = 0
    for token in tokens:
        if token.type in ("link_open", "link_close"):
            depth += token.nesting
        elif token.type == "html_inline" and (tag := _SHUTTING.match(token.content)):
            depth = max(0, depth - 1) if tag[1] else depth + 1
        if token.type != "text" or depth or not re.search(r"[0-9]|\[\[", token.content):
            yield token
            continue
        place, level = 0, token.level
        for each in linker.citations(token.content):
            attributes = {"href": each.url, "title": tooltip(each.title or "")}
            yield token.copy(content=token.content[place : each.start])
            yield Token("link_open", "a", 1, attrs={**attributes}, level=level)
            yield token.copy(content=each.label or each.text, level=level + 1)
            yield Token("link_close", "a", -1, level=level)
            place = each.end
        yield token.copy(content=token.content[place:])
