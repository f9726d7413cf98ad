"""A ready citation or quotation. A summary is never set as a quotation."""

from collections.abc import Sequence
from typing import assert_never

from asl_ref.library.addresses import address
from asl_ref.library.entries import BUNDLED, Block, Figure, Paragraph, Snippet, Table, plain_text
from asl_ref.library.linked import EXCEPTION, LinkedEntry, is_exception
from asl_ref.linking.writing import escaped, link_ends, tooltip

SUMMARY = "Summary (model-written, not the rulebook's wording; it may leave out exceptions):"
_BOLD = {"markdown": "**{}**", "html": "<b>{}</b>", "bbcode": "[b]{}[/b]"}


def cited(entries: Sequence[LinkedEntry], form: str, base: str | None) -> str:
    """`A11.19 Concealment (page A31)`, as a link if there is a site. Several make a range."""
    first, last = entries[0], entries[-1]
    ids = first.id if first is last else f"{first.id}-{last.id}"
    name = tooltip(first.label if first.is_attached else f"{ids} {first.label}")
    name, page = escaped(name, form), escaped(_page(first), form)
    if not base:
        return name + page
    url = base + address(first.id, first.parent)
    if form == "text":
        return f"{name}{page} <{url}>"
    opening, closing = link_ends(form, url, "")
    return opening + name + closing + page


def _page(entry: LinkedEntry) -> str:
    if entry.page:
        return f" (page {entry.page})"
    return f" (PDF page {entry.pdf_page})" if entry.pdf_page else ""


def quoted(entry: LinkedEntry, form: str, base: str | None) -> str:
    """An entry's citation with its text: imported text as a quotation, a summary as a summary."""
    citation = cited([entry], form, base)
    place = entry.points_place
    lines = [
        *_own_lines(entry, entry.blocks[:place], form),
        *_point_lines(entry, form),
        *_own_lines(entry, entry.blocks[place:], form),
    ]
    if not lines:
        return _paragraphs([citation], form)
    if entry.origin == BUNDLED:
        return _paragraphs([f"{citation}. {SUMMARY}", *lines], form)
    source = f"{citation}, from {escaped(entry.edition or entry.origin, form)}"
    source += escaped(f". {entry.doubt}", form) if entry.doubts else ""
    body = _paragraphs(lines, form)
    if form == "html":
        return f"<blockquote>\n{body}\n</blockquote>\n<p>{source}</p>"
    if form == "bbcode":
        return f"[quote]{body}[/quote]\n{source}"
    return "\n".join(f"> {line}".rstrip() for line in body.split("\n")) + f"\n\n{source}"


def for_boardgamegeek(bbcode: str) -> str:
    """What `quoted` wrote, with that forum's `[q]`. Tags in the text itself were escaped."""
    return bbcode.replace("[quote]", "[q]").replace("[/quote]", "[/q]")


def _own_lines(entry: LinkedEntry, blocks: Sequence[Block], form: str) -> list[str]:
    """Some of the entry's text, without the tables that another layer gives it."""
    source = None if entry.origin == BUNDLED else entry.origin
    text = plain_text(block for block in blocks if _is_quoted(block, source))
    return [escaped(line.strip(), form) for line in text.splitlines() if line.strip()]


def _is_quoted(block: Block, source: str | None) -> bool:
    if isinstance(block, Paragraph):
        return True
    if isinstance(block, Table):
        return block.source == source
    if isinstance(block, Snippet | Figure):
        return False
    assert_never(block)


def _point_lines(entry: LinkedEntry, form: str) -> list[str]:
    """The key points, exceptions in bold. A quotation never holds those of another layer."""
    if entry.points_origin != entry.origin:
        return []
    whose = " (model-written)" if entry.origin == BUNDLED else ""
    lines = [f"Key points{whose}:"] if entry.points else []
    for point in entry.points:
        opening = _BOLD.get(form, "{}").format(EXCEPTION) if is_exception(point) else ""
        lines.append(f"- {opening}{escaped(point.removeprefix(EXCEPTION), form)}")
    if entry.also:
        lines.append(escaped(f"The rule also covers: {'; '.join(entry.also)}{_page(entry)}.", form))
    return lines


def _paragraphs(lines: Sequence[str], form: str) -> str:
    return "\n".join(f"<p>{line}</p>" for line in lines) if form == "html" else "\n\n".join(lines)
