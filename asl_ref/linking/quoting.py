"""A ready citation or quotation. A summary is never set as a quotation."""

import re
from collections.abc import Sequence
from html import escape

from asl_ref.library.addresses import address
from asl_ref.library.entries import BUNDLED, Paragraph, Table, plain_text
from asl_ref.library.linked import LinkedEntry
from asl_ref.linking import syntax
from asl_ref.linking.writing import link_ends, tooltip

SUMMARY = "Summary (model-written, not the rulebook's wording; it may leave out exceptions):"


def cited(entries: Sequence[LinkedEntry], form: str, base: str | None) -> str:
    """`A11.19 Concealment (page A31)`, as a link if there is a site. Several make a range."""
    first, last = entries[0], entries[-1]
    ids = first.id if first is last else f"{first.id}-{last.id}"
    name = tooltip(first.label if first.is_attached else f"{ids} {first.label}")
    name, page = _escaped(name, form), _escaped(f" (page {first.page})" if first.page else "", form)
    if not base:
        return name + page
    url = base + address(first.id, first.parent)
    if form == "text":
        return f"{name}{page} <{url}>"
    opening, closing = link_ends(form, url, "")
    return opening + name + closing + page


def quoted(entry: LinkedEntry, form: str, base: str | None) -> str:
    """An entry's citation with its text: imported text as a quotation, a summary as a summary."""
    citation = cited([entry], form, base)
    lines = [_escaped(line, form) for line in _own_lines(entry)]
    if not lines:
        return _paragraphs([citation], form)
    if entry.origin == BUNDLED:
        return _paragraphs([f"{citation}. {SUMMARY}", *lines], form)
    source = f"{citation}, from {_escaped(entry.edition or entry.origin, form)}"
    body = _paragraphs(lines, form)
    if form == "html":
        return f"<blockquote>\n{body}\n</blockquote>\n<p>{source}</p>"
    if form == "bbcode":
        return f"[quote]{body}[/quote]\n{source}"
    return "\n".join(f"> {line}".rstrip() for line in body.split("\n")) + f"\n\n{source}"


def _own_lines(entry: LinkedEntry) -> list[str]:
    """The entry's text without the tables that another layer gives it."""
    source = None if entry.origin == BUNDLED else entry.origin
    blocks = [
        block
        for block in entry.blocks
        if isinstance(block, Paragraph) or (isinstance(block, Table) and block.source == source)
    ]
    return [line.strip() for line in plain_text(blocks).splitlines() if line.strip()]


def _paragraphs(lines: Sequence[str], form: str) -> str:
    return "\n".join(f"<p>{line}</p>" for line in lines) if form == "html" else "\n\n".join(lines)


def _escaped(text: str, form: str) -> str:
    if form == "html":
        return escape(text, quote=False)
    if form == "markdown":
        entities = re.sub(r"&(?=#?\w+;)", "&amp;", text).replace("<", "&lt;")
        return re.sub(r"[\\`*_\[\]]|^[#>]|^[-=](?=[-=])|~(?=~)", r"\\\g<0>", entities)
    # BBCode has no escape that all forums know, but none reads "[ b]" as a tag.
    return re.sub(rf"(?={syntax.BBCODE_TAG})\[", "[ ", text) if form == "bbcode" else text
