"""The errata, Q&A and notes under a rule, as rows of text."""

from collections.abc import Iterator, Sequence

from asl_ref.api.library import Library
from asl_ref.cli.block_views import OPENING_LENGTH, block_rows, opening
from asl_ref.cli.console import BLANK, WIDEST, Row
from asl_ref.cli.explanation_views import Hints
from asl_ref.cli.text_views import marked as marked
from asl_ref.errors import listed
from asl_ref.library.entries import ITEM_NAMES
from asl_ref.library.linked import LinkedEntry

# Items are printed in full up to this many characters in all.
_ROOM = 2400
# This many of the others get a line each.
_MOST_LINES = 12


def is_vital(item: LinkedEntry) -> bool:
    """An erratum changes the rule, and a note is what the user wanted to be told."""
    return item.kind in ("errata", "note") and not item.obsolete


def attached_rows(entry: LinkedEntry, library: Library, *, everything: bool) -> Iterator[Row]:
    """An entry's items: in full while there is room or with `everything`, and else in brief."""
    items = [library.get(item_id) for item_id in entry.attached]
    rulings = [item for item in items if item.kind != "index"]
    shortened = [] if everything else _without_room(rulings)
    one_line, left_out = set(shortened[:_MOST_LINES]), set(shortened[_MOST_LINES:])
    follows_one_line = False
    for item in rulings:
        if item.id in left_out:
            continue
        is_one_line = item.id in one_line
        if not (follows_one_line and is_one_line):
            yield BLANK
        yield from [_item_line(item)] if is_one_line else item_rows(item, library)
        follows_one_line = is_one_line
    if shortened:
        more = f"There are {len(left_out):,} more. " if left_out else ""
        command = f"asl-ref show {entry.id} --all"
        yield Row([(f"{more}To read them all in full, run: {command}", "dim")], "  ")
    if terms := [item.title for item in items if item.kind == "index"]:
        yield from [BLANK, Row([("In the index: ", "title"), (listed(terms, 20), "")], "", "  ")]


def _without_room(items: Sequence[LinkedEntry]) -> list[str]:
    """The ids of the items that cannot be printed in full. What is vital gets the room first."""
    room = _ROOM
    ids = []
    for item in sorted(items, key=is_vital, reverse=True):
        if room > 0 and len(item.text) < _ROOM and not item.obsolete:
            room -= len(item.text) + OPENING_LENGTH
        else:
            ids.append(item.id)
    return ids


def item_rows(item: LinkedEntry, library: Library) -> Iterator[Row]:
    """An attached item in full, as it stands under a rule."""
    edition = f" · {item.edition}" if item.edition else ""
    style = "warning" if item.obsolete or item.kind == "errata" else "title"
    yield Row([(item.label, style), ("  ", ""), (item.id, "cite"), (edition, "dim")], "  ", "    ")
    for block in item.blocks:
        for body, lead, hang in block_rows(block, item, library, WIDEST, Hints()):
            yield Row(body, f"  {lead}", hang and f"  {hang}")


def _item_line(item: LinkedEntry) -> Row:
    name = ITEM_NAMES[item.kind] + (" (obsolete)" if item.obsolete else "")
    spans = [(name, "warning" if item.obsolete else "title"), ("  ", ""), (item.id, "cite")]
    return Row([*spans, (f"  {opening(item.text)}", "dim")], "  ", "    ")
