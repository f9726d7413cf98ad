"""Write links and plain text in each format."""

import html
import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from asl_ref.linking.citations import CitationFinder, Mention
from asl_ref.linking.prose import LINKED, RAW
from asl_ref.linking.syntax import BBCODE_TAG, SYNTAX


class Edit(NamedTuple):
    """The text that takes the place of a source's characters from `start` up to `end`."""

    start: int
    end: int
    text: str


def apply_edits(source: str, edits: Iterable[Edit]) -> str:
    """The source with edits made, which must not overlap.

    >>> apply_edits("see A7.2.", [Edit(8, 8, " (Firepower)")])
    'see A7.2 (Firepower).'
    """
    parts, done = [], 0
    for start, end, text in sorted(edits):
        parts += [source[done:start], text]
        done = end
    return "".join(parts) + source[done:]


def escaped(text: str, form: str) -> str:
    """Plain text, written so that a format shows it as it is."""
    if form == "html":
        return html.escape(text, quote=False)
    if form == "markdown":
        entities = re.sub(r"&(?=#?\w+;)", "&amp;", text).replace("<", "&lt;")
        return re.sub(r"[\\`*_\[\]]|^[#>]|^[-=](?=[-=])|~(?=~)", r"\\\g<0>", entities)
    # BBCode has no escape that all forums know, but none reads "[ b]" as a tag.
    return re.sub(rf"(?={BBCODE_TAG})\[", "[ ", text) if form == "bbcode" else text


def format_at(mention: Mention, form: str) -> str:
    """The format to write in at a mention. Markdown's own markup does not work in its HTML."""
    return "html" if mention.kind == RAW and form == "markdown" else form


def tooltip(title: str) -> str:
    """A title in context, on one line, as a link carries it."""
    return " ".join(title.replace(" › ", ": ").split())


def link_ends(form: str, url: str, title: str) -> tuple[str, str]:
    """What goes before and after a link's words. It is ASCII, which every encoding can hold."""
    if form == "bbcode":
        return f"[url={url}]", "[/url]"
    quoted = re.sub(r"[^A-Za-z0-9 !#%'()+,./:;=?-]", _entity, tooltip(title))
    if form == "html":
        return f'<a href="{url}"' + (f' title="{quoted}">' if quoted else ">"), "</a>"
    return "[", f"]({url}" + (f' "{quoted}")' if quoted else ")")


def _entity(match: re.Match[str]) -> str:
    named = {"&": "&amp;", '"': "&quot;", "<": "&lt;", ">": "&gt;"}
    return named.get(match[0]) or f"&#{ord(match[0])};"


def _changes_markdown(source: str, start: int, end: int) -> bool:
    """Whether a link would become a bracket's label, or make or break emphasis within a word."""
    before = source[max(start - 4, 0) : start]
    return bool(SYNTAX.binds_next.search(before) or SYNTAX.binds_last.match(source, end))


def link_edits(
    source: str, mentions: Iterable[Mention], finder: CitationFinder, form: str, base: str
) -> Iterator[Edit]:
    """An edit for each citation of a known id, which makes it a link."""
    ends = cache(link_ends)
    for mention in mentions:
        target = finder.target(mention.id)
        link_format = format_at(mention, form)
        if mention.kind == LINKED or target.title is None:
            continue
        if link_format != "markdown" or not _changes_markdown(source, mention.start, mention.end):
            opening, closing = ends(link_format, base + target.address, target.title)
            words = mention.label or source[mention.start : mention.end]
            yield Edit(mention.start, mention.end, opening + words + closing)
