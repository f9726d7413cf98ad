"""Write links in each format."""

import re
from collections.abc import Iterable

from asl_ref.linking.citations import Finder, Place
from asl_ref.linking.prose import LINKED, RAW
from asl_ref.linking.syntax import SYNTAX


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


def write_links(
    source: str, places: Iterable[Place], finder: Finder, form: str, base: str
) -> tuple[str, int]:
    """The source with each citation of a known id made a link, and how many those are."""
    parts: list[str] = []
    ends: dict[tuple[str, str], tuple[str, str]] = {}
    done = 0
    for start, end, entry_id, _, kind, label in places:
        target = finder.target(entry_id)
        if kind == LINKED or target.title is None:
            continue
        # Markdown's own links do not work in its blocks of HTML.
        own = "html" if kind == RAW and form == "markdown" else form
        if own == "markdown" and _changes_markdown(source, start, end):
            continue
        if (entry_id, own) not in ends:
            ends[entry_id, own] = link_ends(own, base + target.address, target.title)
        opening, closing = ends[entry_id, own]
        parts.append(f"{source[done:start]}{opening}{label or source[start:end]}{closing}")
        done = end
    return "".join(parts) + source[done:], len(parts)
