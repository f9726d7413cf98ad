"""An entry as rows of text, and as JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, assert_never

from asl_ref.api.calculator_commands import calculator_commands
from asl_ref.api.library import Library
from asl_ref.cli import table_views
from asl_ref.cli.console import BLANK, WIDEST, Row, Span
from asl_ref.cli.explanation_views import Hints, change_rows, point_rows, term_rows
from asl_ref.cli.text_views import marked as marked
from asl_ref.cli.text_views import with_citations
from asl_ref.errors import NotFoundError, listed
from asl_ref.library.addresses import address
from asl_ref.library.entries import BUNDLED, ITEM_NAMES, Block, Figure, Paragraph, Snippet, Table
from asl_ref.library.linked import LinkedEntry
from asl_ref.library.links import Link

SUMMARY_NOTICE = "A summary is model-written and may leave out exceptions: the rulebook decides."
CHECKLIST_NOTICE = "A checklist is a model-written memory aid: the rules that it cites decide."
# A longer list of relatives is printed as ids alone.
_MOST_WITH_TITLES = 40
# Attached items are printed in full up to so many characters; then some get a line each.
_ITEMS_IN_FULL, _MOST_ITEM_LINES, _OPENING = 2400, 12, 70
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
    yield from _attached_rows(entry, library, everything=detail.everything)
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
        yield from [BLANK] if number else []
        yield from _own_rows(entry, library, width, detail, edition=not number, spaced=False)
        items = [library.get(each) for each in entry.attached]
        for item in items:
            if everything or _is_vital(item):
                yield from item_rows(item, library)
        if others := [item.id for item in items if not (everything or _is_vital(item))]:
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
    for number, (rows, in_list) in enumerate(_body(entry, library, width, detail)):
        yield from [BLANK] if rows and (spaced or number) and not (in_list and number) else []
        yield from rows
    if any(isinstance(block, Snippet) for block in entry.blocks):
        yield from _calculator_rows(entry, library, width)
    if spaced and not entry.blocks and entry.origin == BUNDLED and entry.kind != "chapter":
        advice = "The library has no summary of this rule. Import it to read its text here."
        yield from [BLANK, Row([(advice, "")], "  ")]


def _body(
    entry: LinkedEntry, library: Library, width: int, detail: Detail
) -> list[tuple[list[Row], bool]]:
    """The rows of each block, of the points and of the changes; and which are items of a list."""
    folded = [] if detail.everything else _long_run_of_modifiers(entry)
    parts = [
        (
            list(_block_rows(block, entry, library, width, detail.hints)),
            isinstance(block, Paragraph) and bool(block.marker),
        )
        for block in entry.blocks
        if block not in folded
    ]
    if folded:
        captions = ", ".join(f"{each.caption} ({len(each.rows)})" for each in folded)
        hint = (f"  {detail.hints.modifiers.format(id=entry.id)}", "dim")
        parts.append(
            ([Row([("Tables of modifiers: ", "title"), (captions, ""), hint], "  ")], False)
        )
    points = point_rows(entry, library, detail.hints, unfolded=detail.points)
    changes = change_rows(entry, detail.hints, unfolded=detail.everything)
    parts[entry.points_place : entry.points_place] = [(points, False), (changes, False)]
    return parts


def _long_run_of_modifiers(entry: LinkedEntry) -> list[Table]:
    """A bundled rule's tables of modifiers, if they would fill more than a screen."""
    tables = [each for each in entry.blocks if isinstance(each, Table) and not each.source]
    named = [each for each in tables if each.header[:1] == ("Name",) and entry.kind == "rule"]
    return named if sum(len(each.rows) for each in named) > _MOST_MODIFIERS else []


def _calculator_rows(entry: LinkedEntry, library: Library, width: int) -> Iterator[Row]:
    """The tables that an entry gathers from others, and the commands that work its tables out."""
    gathers = any(isinstance(each, Snippet) and "gather" in each.text for each in entry.blocks)
    for origin, table in library.tables(entry.id) if gathers else ():
        if origin != entry.id:
            caption = Row([(f"{table.caption}  ", "title"), (origin, "cite")], "  ")
            yield from [BLANK, caption, *table_views.table_rows(replace(table, caption=""), width)]
    if commands := calculator_commands(library, entry.id):
        yield from [BLANK, Row([("Work it out", "title")], "  ")]
        yield from (Row([(command, "")], "    ", "      ") for command in commands)


def _is_vital(item: LinkedEntry) -> bool:
    """An erratum changes the rule, and a note is what the user wanted to be told."""
    return item.kind in ("errata", "note") and not item.obsolete


def _attached_rows(entry: LinkedEntry, library: Library, *, everything: bool) -> Iterator[Row]:
    items = [library.get(each) for each in entry.attached]
    rulings = [item for item in items if item.kind != "index"]
    room, brief = _ITEMS_IN_FULL, []
    # What is vital gets the room first; the order of printing stays.
    for item in sorted(rulings, key=_is_vital, reverse=True):
        if everything or (room > 0 and len(item.text) < _ITEMS_IN_FULL and not item.obsolete):
            room -= len(item.text) + _OPENING
        else:
            brief.append(item.id)
    lined, unlisted = set(brief[:_MOST_ITEM_LINES]), set(brief[_MOST_ITEM_LINES:])
    after_line = False
    for item in (item for item in rulings if item.id not in unlisted):
        yield from [] if after_line and item.id in lined else [BLANK]
        after_line = item.id in lined
        yield from [_item_line(item)] if after_line else item_rows(item, library)
    if brief:
        more = f"There are {len(unlisted):,} more. " if unlisted else ""
        command = f"asl-ref show {entry.id} --all"
        yield Row([(f"{more}To read them all in full, run: {command}", "dim")], "  ")
    if terms := [item.title for item in items if item.kind == "index"]:
        yield from [BLANK, Row([("In the index: ", "title"), (listed(terms, 20), "")], "", "  ")]


def item_rows(item: LinkedEntry, library: Library) -> Iterator[Row]:
    """An attached item in full, as it stands under a rule."""
    edition = f" · {item.edition}" if item.edition else ""
    style = "warning" if item.obsolete or item.kind == "errata" else "title"
    yield Row([(item.label, style), ("  ", ""), (item.id, "cite"), (edition, "dim")], "  ", "    ")
    for block in item.blocks:
        for body, lead, hang in _block_rows(block, item, library, WIDEST, Hints()):
            yield Row(body, f"  {lead}", hang and f"  {hang}")


def _opening(text: str) -> str:
    opening = " ".join(text[: 2 * _OPENING].split())
    return opening[:_OPENING].rsplit(" ", 1)[0] + " …" if len(opening) > _OPENING else opening


def _item_line(item: LinkedEntry) -> Row:
    name = ITEM_NAMES[item.kind] + (" (obsolete)" if item.obsolete else "")
    spans = [(name, "warning" if item.obsolete else "title"), ("  ", ""), (item.id, "cite")]
    return Row([*spans, (f"  {_opening(item.text)}", "dim")], "  ", "    ")


def _block_rows(
    block: Block, entry: LinkedEntry, library: Library, width: int, hints: Hints
) -> Iterator[Row]:
    if isinstance(block, Paragraph):
        chapter = None if entry.origin == BUNDLED else entry.chapter
        body = with_citations(block.text, library, entry.book, chapter)
        lead = f"  {block.marker} " if block.marker else "  "
        yield Row(body, lead, " " * len(lead))
    elif isinstance(block, Table):
        if (block.source or BUNDLED) != entry.origin and not entry.is_attached:
            whose = f"imported from {block.source}" if block.source else "bundled"
            yield Row([(f"This table is {whose}:", "imported" if block.source else "dim")], "  ")
        yield from table_views.table_rows(block, width)
    elif isinstance(block, Figure):
        number = entry.figures.index(block) + 1
        place = (f" on PDF page {block.pdf_page}", "")
        words = (f": {_opening(block.words)}" if block.words else "", "")
        hint = (f"  {hints.figure.format(id=entry.id, number=number)}", "dim")
        yield Row([(f"Figure {number}", "imported"), place, words, hint], "  ", "    ")
    elif not isinstance(block, Snippet):
        assert_never(block)


def relative_rows(name: str, ids: Sequence[str], library: Library) -> Iterator[Row]:
    if not ids:
        return
    yield from [BLANK, Row([(name, "title")])]
    if len(ids) > _MOST_WITH_TITLES:
        yield Row([(", ".join(ids), "cite")], "  ")
        return
    width = max(map(len, ids))
    for each in ids:
        try:
            label = (library.get(each).distinct_label, "")
        except NotFoundError as error:
            nearest = f"; the nearest is {error.suggestions[0]}" if error.suggestions else ""
            label = (f"not in the library{nearest}", "warning")
        yield Row([(each.ljust(width + 2), "cite"), label], "  ")


def entry_json(entry: LinkedEntry, library: Library) -> dict[str, Any]:
    """What `show --json` prints."""
    names = (
        "id rule book kind title untitled label breadcrumb text origin is_summary edition page "
        "pdf_page optional obsolete parent sub_rules cites cited_by points also points_origin "
        "doubts"
    )
    return {
        **{name: getattr(entry, name) for name in names.split()},
        "changed_by": list(map(_change_json, entry.changed_by)),
        "terms": [{"term": each.name, "used_in": each.used_in} for each in entry.terms],
        "figures": [
            {"path": str(library.figure_path(each)), "pdf_page": each.pdf_page, "words": each.words}
            for each in entry.figures
        ],
        "attached": [item_json(library.get(each)) for each in entry.attached],
        "url": address(entry.id, entry.parent),
    }


def _change_json(link: Link) -> dict[str, Any]:
    named = {name: getattr(link, name) for name in ("id", "why", "implied", "subject")}
    return {**named, "link": link.relation, "why_origin": link.source or BUNDLED}


def item_json(item: LinkedEntry) -> dict[str, Any]:
    """An attached item, as `show --json` and `note --json` list it."""
    names = "id kind origin text label rule cites obsolete pdf_page"
    return {name: getattr(item, name) for name in names.split()}
