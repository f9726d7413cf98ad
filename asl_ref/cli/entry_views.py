"""An entry as rows of text, and as JSON."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from asl_ref.api.library import Library
from asl_ref.cli import table_views
from asl_ref.cli.console import BLANK, Row, Span
from asl_ref.errors import NotFoundError
from asl_ref.library.addresses import address
from asl_ref.library.entries import BUNDLED, Block, Paragraph, Table
from asl_ref.library.linked import LinkedEntry

SUMMARY_NOTICE = "A summary is model-written and may leave out exceptions: the rulebook decides."
# A longer list of relatives is printed as ids alone.
_MOST_WITH_TITLES = 40


def marked(text: str, spans: Iterable[tuple[int, int]], style: str) -> list[Span]:
    """Text with some spans of it, given in order, in a style."""
    parts, place = [], 0
    for start, end in spans:
        parts += [(text[place:start], ""), (text[start:end], style)]
        place = end
    return [*parts, (text[place:], "")]


def heading(entry: LinkedEntry) -> list[Span]:
    """The id and the title in context."""
    optional = " (optional rule)" if entry.optional else ""
    return [(entry.id, "id"), (f"  {entry.label}", "title"), (optional, "dim")]


def layer(entry: LinkedEntry, origin: str) -> list[Span]:
    """Which layer a text of the entry is from, and where the book prints it."""
    if origin != BUNDLED:
        name = (f"imported from {origin}", "imported")
    elif entry.blocks:
        name = ("summary", "summary")
    else:
        name = ("chapter" if entry.kind == "chapter" else "no summary", "dim")
    return [name, (f" · page {entry.page}" if entry.page else "", "dim")]


def entry_rows(entry: LinkedEntry, library: Library) -> Iterator[Row]:
    """An entry in full, with its relatives."""
    if entry.breadcrumb:
        yield Row([(" › ".join(entry.breadcrumb), "dim")])
    yield from _own_rows(entry, library, edition=True)
    yield from _relatives("Sub-rules", entry.sub_rules, library)
    yield from _relatives("Cites", entry.cites, library)
    yield from _relatives("Cited by", entry.cited_by, library)
    yield from _notice([entry])


def passage_rows(entries: Sequence[LinkedEntry], library: Library) -> Iterator[Row]:
    """A section or a range, to be read through."""
    if entries[0].breadcrumb:
        yield Row([(" › ".join(entries[0].breadcrumb), "dim")])
    for number, entry in enumerate(entries):
        yield from [BLANK] if number else []
        yield from _own_rows(entry, library, edition=not number, spaced=False)
        for name, ids in (("Cites", entry.cites), ("Cited by", entry.cited_by)):
            if ids:
                yield Row([(f"{name}: {', '.join(ids)}", "dim")], "  ", "    ")
    yield from _notice(entries)


def _notice(entries: Sequence[LinkedEntry]) -> list[Row]:
    summaries = any(entry.is_summary for entry in entries)
    return [BLANK, Row([(SUMMARY_NOTICE, "dim")])] if summaries else []


def _own_rows(
    entry: LinkedEntry, library: Library, *, edition: bool, spaced: bool = True
) -> Iterator[Row]:
    yield Row(heading(entry))
    printed = f" · {entry.edition}" if edition and entry.edition else ""
    yield Row([*layer(entry, entry.origin), (printed, "dim")], "" if spaced else "  ")
    for number, block in enumerate(entry.blocks):
        rows = list(_block_rows(block, entry, library))
        listed = isinstance(block, Paragraph) and block.marker and number
        yield from [BLANK] if rows and (spaced or number) and not listed else []
        yield from rows
    yield from table_views.calculator_rows(entry, library)
    if spaced and not entry.blocks and entry.kind != "chapter":
        advice = "The library has no summary of this rule. Import it to read its text here."
        yield from [BLANK, Row([(advice, "")], "  ")]


def _block_rows(block: Block, entry: LinkedEntry, library: Library) -> Iterator[Row]:
    if isinstance(block, Paragraph):
        chapter = None if entry.origin == BUNDLED else entry.chapter
        cited = library.citations(block.text, book=entry.book, chapter=chapter)
        body = marked(block.text, [(each.start, each.end) for each in cited], "cite")
        lead = f"  {block.marker} " if block.marker else "  "
        yield Row(body, lead, " " * len(lead))
    elif isinstance(block, Table):
        yield from table_views.table_rows(block)


def _relatives(name: str, ids: Sequence[str], library: Library) -> Iterator[Row]:
    if not ids:
        return
    yield from [BLANK, Row([(name, "title")])]
    if len(ids) > _MOST_WITH_TITLES:
        yield Row([(", ".join(ids), "cite")], "  ")
        return
    width = max(map(len, ids))
    for each in ids:
        try:
            label = (library.get(each).label, "")
        except NotFoundError as error:
            nearest = f"; the nearest is {error.suggestions[0]}" if error.suggestions else ""
            label = (f"not in the library{nearest}", "warning")
        yield Row([(each.ljust(width + 2), "cite"), label], "  ")


def entry_json(entry: LinkedEntry) -> dict[str, Any]:
    """What `show --json` prints."""
    names = (
        "id rule book kind title untitled label breadcrumb text origin is_summary edition page "
        "pdf_page optional parent sub_rules cites cited_by"
    )
    fields = {name: getattr(entry, name) for name in names.split()}
    return {**fields, "attached": [], "url": address(entry.id)}
