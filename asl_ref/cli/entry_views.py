"""An entry as rows of text."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from asl_ref.api.calculator_commands import calculator_commands
from asl_ref.api.library import Library
from asl_ref.cli import table_views
from asl_ref.cli.block_views import block_rows
from asl_ref.cli.console import BLANK, Row, Span
from asl_ref.cli.explanation_views import Hints, change_rows, point_rows, term_rows
from asl_ref.cli.item_views import attached_rows, is_vital, item_rows
from asl_ref.errors import NotFoundError, listed
from asl_ref.library.entries import BUNDLED, Paragraph, Snippet, Table
from asl_ref.library.linked import LinkedEntry

SUMMARY_NOTICE = "A summary is model-written and may leave out exceptions: the rulebook decides."
CHECKLIST_NOTICE = "A checklist is a model-written memory aid: the rules that it cites decide."
# A longer list of relatives is printed as ids alone.
_MOST_WITH_TITLES = 40
# Tables of modifiers with more rows than this are folded.
_MOST_MODIFIERS = 35


class Detail(NamedTuple):
    """How much of an entry is shown, and how the reader is told to get the rest."""

    # Every ruling in full, and all that changes it.
    everything: bool = False
    # The key points, even under an imported text.
    points: bool = False
    hints: Hints = Hints()


_USUAL = Detail()


def heading(entry: LinkedEntry) -> list[Span]:
    """The id and the title in context."""
    optional = " (optional rule)" if entry.optional else ""
    return [(entry.id, "id"), (f"  {entry.label}", "title"), (optional, "dim")]


def layer(entry: LinkedEntry, origin: str) -> list[Span]:
    """Which layer a text of the entry is from, and where the book prints it."""
    if entry.kind == "note":
        name = ("your note", "imported")
    elif origin != BUNDLED:
        name = (f"imported from {origin}", "imported")
    elif entry.kind == "checklist":
        name = ("model-written memory aid", "summary")
    elif entry.summary or entry.is_summary:
        name = ("summary", "summary")
    else:
        name = ("chapter" if entry.kind == "chapter" else "no summary", "dim")
    page = f"page {entry.page}" if entry.page else entry.pdf_page and f"PDF page {entry.pdf_page}"
    return [name, (f" · {page}" if page else "", "dim")]


def entry_rows(
    entry: LinkedEntry, library: Library, width: int, detail: Detail = _USUAL
) -> Iterator[Row]:
    """An entry in full, with its relatives. Many rulings are usually cut short."""
    if entry.breadcrumb:
        yield Row([(" › ".join(entry.breadcrumb), "dim")])
    yield from _own_rows(entry, library, width, detail, edition=True)
    yield from attached_rows(entry, library, everything=detail.everything)
    yield from relative_rows("Sub-rules", entry.sub_rules, library)
    yield from relative_rows("Attached to" if entry.is_attached else "Cites", entry.cites, library)
    yield from relative_rows("Cited by", entry.cited_by, library)
    yield from term_rows(entry, detail.hints)
    yield from _notice([entry])


def passage_rows(
    entries: Sequence[LinkedEntry], library: Library, width: int, detail: Detail = _USUAL
) -> Iterator[Row]:
    """A section or a range, to be read through. Q&A are usually only named."""
    everything = detail.everything
    if entries[0].breadcrumb:
        yield Row([(" › ".join(entries[0].breadcrumb), "dim")])
    for number, entry in enumerate(entries):
        if number:
            yield BLANK
        yield from _own_rows(entry, library, width, detail, edition=not number, spaced=False)
        items = [library.get(item_id) for item_id in entry.attached]
        for item in items:
            if everything or is_vital(item):
                yield from item_rows(item, library)
        if others := [item.id for item in items if not (everything or is_vital(item))]:
            yield Row([(f"Attached: {listed(others, 5)}", "dim")], "  ", "    ")
        for name, ids in (("Cites", entry.cites), ("Cited by", entry.cited_by)):
            if ids:
                yield Row([(f"{name}: {', '.join(ids)}", "dim")], "  ", "    ")
    yield from _notice(entries)


def _notice(entries: Sequence[LinkedEntry]) -> list[Row]:
    kinds = {entry.kind for entry in entries if entry.is_summary}
    notice = CHECKLIST_NOTICE if kinds == {"checklist"} else SUMMARY_NOTICE
    return [BLANK, Row([(notice, "dim")])] if kinds else []


def _own_rows(
    entry: LinkedEntry,
    library: Library,
    width: int,
    detail: Detail,
    *,
    edition: bool,
    spaced: bool = True,
) -> Iterator[Row]:
    yield Row(heading(entry))
    printed = f" · {entry.edition}" if edition and entry.edition else ""
    yield Row([*layer(entry, entry.origin), (printed, "dim")], "" if spaced else "  ")
    if entry.obsolete:
        yield Row([("Obsolete: its compilation no longer counts it as valid.", "warning")])
    if entry.doubts:
        yield Row([(entry.doubt, "warning")], "" if spaced else "  ")
    for number, part in enumerate(_body(entry, library, width, detail)):
        needs_gap = not part.is_list_item if number else spaced
        if part.rows and needs_gap:
            yield BLANK
        yield from part.rows
    if any(isinstance(block, Snippet) for block in entry.blocks):
        yield from _calculator_rows(entry, library, width)
    if spaced and not entry.blocks and entry.origin == BUNDLED and entry.kind != "chapter":
        advice = "The library has no summary of this rule. Import it to read its text here."
        yield from [BLANK, Row([(advice, "")], "  ")]


class _Part(NamedTuple):
    rows: list[Row]
    is_list_item: bool = False


def _body(entry: LinkedEntry, library: Library, width: int, detail: Detail) -> list[_Part]:
    """An entry's blocks, with its key points and what changes it in their place among them."""
    folded = [] if detail.everything else _long_run_of_modifiers(entry)
    parts = []
    for block in entry.blocks:
        if block not in folded:
            rows = list(block_rows(block, entry, library, width, detail.hints))
            parts.append(_Part(rows, isinstance(block, Paragraph) and bool(block.marker)))
    if folded:
        captions = ", ".join(f"{table.caption} ({len(table.rows)})" for table in folded)
        hint = (f"  {detail.hints.modifiers.format(id=entry.id)}", "dim")
        summary = Row([("Tables of modifiers: ", "title"), (captions, ""), hint], "  ")
        parts.append(_Part([summary]))
    points = _Part(point_rows(entry, library, detail.hints, unfolded=detail.points))
    changes = _Part(change_rows(entry, detail.hints, unfolded=detail.everything))
    return [*parts[: entry.points_place], points, changes, *parts[entry.points_place :]]


def _long_run_of_modifiers(entry: LinkedEntry) -> list[Table]:
    """A bundled rule's tables of modifiers, if they would fill more than a screen."""
    tables = [block for block in entry.blocks if isinstance(block, Table) and not block.source]
    named = [table for table in tables if table.header[:1] == ("Name",) and entry.kind == "rule"]
    return named if sum(len(table.rows) for table in named) > _MOST_MODIFIERS else []


def _calculator_rows(entry: LinkedEntry, library: Library, width: int) -> Iterator[Row]:
    """The tables that an entry gathers from others, and the commands that work its tables out."""
    gathers = any(isinstance(block, Snippet) and "gather" in block.text for block in entry.blocks)
    for origin, table in library.tables(entry.id) if gathers else ():
        if origin != entry.id:
            caption = Row([(f"{table.caption}  ", "title"), (origin, "cite")], "  ")
            yield from [BLANK, caption, *table_views.table_rows(replace(table, caption=""), width)]
    if commands := calculator_commands(library, entry.id):
        yield from [BLANK, Row([("Work it out", "title")], "  ")]
        yield from (Row([(command, "")], "    ", "      ") for command in commands)


def relative_rows(name: str, ids: Sequence[str], library: Library) -> Iterator[Row]:
    """A list of rules under a heading such as "Cites"."""
    if not ids:
        return
    yield from [BLANK, Row([(name, "title")])]
    if len(ids) > _MOST_WITH_TITLES:
        yield Row([(", ".join(ids), "cite")], "  ")
        return
    width = max(map(len, ids))
    for relative in ids:
        try:
            label = (library.get(relative).distinct_label, "")
        except NotFoundError as error:
            nearest = f"; the nearest is {error.suggestions[0]}" if error.suggestions else ""
            label = (f"not in the library{nearest}", "warning")
        yield Row([(relative.ljust(width + 2), "cite"), label], "  ")
