"""What stands under a rule's text: key points, what changes it, and where its terms are used."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from asl_ref.api.library import Library
from asl_ref.citations.ids import full_id, split_book
from asl_ref.cli.common import counted
from asl_ref.cli.console import BLANK, Row, Span
from asl_ref.cli.text_views import with_citations
from asl_ref.errors import listed
from asl_ref.library.entries import BUNDLED
from asl_ref.library.linked import EXCEPTION, LinkedEntry, is_exception
from asl_ref.library.links import Link, Subject, by_subject

IMPLIED = "* the book cites nothing there"
# A term that more rules use has them counted, not listed.
_MOST_USES = 12


class Hints(NamedTuple):
    """How the reader gets to more. `{id}` stands for the entry's id, `{number}` for a figure's."""

    points: str = "asl-ref show {id} --all"
    changes: str = "asl-ref show {id} --all"
    modifiers: str = "asl-ref show {id} --all"
    uses: str = "asl-ref tree {id} --used-in"
    figure: str = "asl-ref show {id} --figure {number}"


def point_rows(entry: LinkedEntry, library: Library, hints: Hints, *, unfolded: bool) -> list[Row]:
    """The key points and further topics. Under another source's text they fold to one line."""
    if not entry.points and not entry.also:
        return []
    bundled = entry.points_origin == BUNDLED
    whose = "model-written" if bundled else f"from {entry.points_origin}"
    if entry.has_folded_points and not unfolded:
        held = counted(len(entry.points), "key point") if entry.points else "a list of topics"
        return [
            Row([(f"Folded: {held}, {whose}. {hints.points.format(id=entry.id)}", "dim")], "  ")
        ]
    label = (f" ({whose})", "summary" if bundled else "imported")
    rows = [Row([("Key points", "title"), label], "  ")] if entry.points else []
    for point in entry.points:
        stands_out = is_exception(point)
        words = point.removeprefix(EXCEPTION)
        body = with_citations(words, library, entry.book, None if bundled else entry.chapter)
        opening = [("! ", "warning"), (EXCEPTION, "warning")] if stands_out else [("- ", "dim")]
        rows.append(Row([*opening, *body], "  ", "    "))
    if entry.also:
        topics = with_citations("; ".join(entry.also), library, entry.book, None)
        page = (f" (page {entry.page})" if entry.page else "", "dim")
        body = [("The rule also covers: ", "title"), *topics, page]
        rows.append(Row(body if entry.points else [*body, label], "  ", "    "))
    return rows


def change_rows(entry: LinkedEntry, hints: Hints, *, unfolded: bool) -> list[Row]:
    """What changes a rule, by subject. The tail of a long list is named, unless `unfolded`."""
    shown, folded = by_subject(entry.changed_by, fold=not unfolded)
    links = [link for subject in shown for link in subject.links]
    if not links:
        return []
    rows = [Row([("What changes this rule", "title"), (_legend(links), "dim")], "  ", "    ")]
    width = max(len(_target(link)) + link.implied for link in links) + 2
    for subject in shown:
        rows += _subject_rows(subject, width)
    if folded:
        count = sum(len(subject.links) for subject in folded)
        titles = listed([subject.title for subject in folded], 8)
        more = f"{count} more, under {titles}. {hints.changes.format(id=entry.id)}"
        rows.append(Row([(more, "dim")], "  "))
    return rows


def _target(link: Link) -> str:
    return full_id(split_book(link.id)[0], link.range) if link.range else link.id


def _legend(links: Sequence[Link]) -> str:
    sources = dict.fromkeys(link.source for link in links)
    parts = ["model-written reasons"] if "" in sources else []
    if imported := list(filter(None, sources)):
        parts.append(f"“quoted” from {listed(imported)}")
    parts += [IMPLIED] if any(link.implied for link in links) else []
    return f" ({'; '.join(parts)})"


def _subject_rows(subject: Subject, width: int) -> Iterator[Row]:
    if subject.title:
        yield Row([(subject.title, "dim")], "  ")
    for link in subject.links:
        mark = ("*" if link.implied else "").ljust(width - len(_target(link)))
        why = f"“{link.why}”" if link.source else link.why
        yield Row([(_target(link), "cite"), (mark, "dim"), (why, "")], "    ", " " * (width + 4))


def term_rows(entry: LinkedEntry, hints: Hints) -> Iterator[Row]:
    """A line for each term that the rule defines, with the other rules that use it."""
    yield from [BLANK] if entry.terms else []
    for name, _, used_in in entry.terms:
        where: list[Span] = [(", ".join(used_in), "cite")]
        if len(used_in) > _MOST_USES:
            hint = hints.uses.format(id=entry.id)
            where = [(f"{len(used_in):,} other rules. ", ""), (hint, "dim")]
        yield Row([(f"{name} is used in ", "title"), *where], "", "  ")
