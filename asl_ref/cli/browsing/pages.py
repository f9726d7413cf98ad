"""What the reading pane shows: the rows that `show` and `tree` print, with their links."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from asl_ref.api.library import Library
from asl_ref.cli import entry_views, search_views, tree_views
from asl_ref.cli.common import counted
from asl_ref.cli.console import BLANK, Row, Span
from asl_ref.cli.explanation_views import Hints
from asl_ref.cli.quick_answer_views import quick_answer_rows
from asl_ref.cli.text_views import marked
from asl_ref.errors import AslRefError, NotFoundError
from asl_ref.library.entries import BUNDLED
from asl_ref.library.linked import LinkedEntry
from asl_ref.library.trees import Relation
from asl_ref.search.results import Hit, RowHit, SectionCount
from asl_ref.tables.shorthand.quick_answer import QuickAnswer

# "points" is the text with its key points unfolded.
View = Literal["text", "points", "cites", "cited_by", "changed_by", "used_in", "keys"]
# The number of a row, and of a span in it.
Spot = tuple[int, int]
_TITLES = {
    "cites": "what it cites",
    "cited_by": "what cites it",
    "sub_rules": "its sub-rules",
    "changed_by": "what changes it",
    "used_in": "where its terms are used",
}
_HINTS = Hints(points="Ctrl+P", changes="Ctrl+G", uses="Ctrl+L", figure="Ctrl+O")


@dataclass(frozen=True)
class ReadingPage:
    """Rows under a title."""

    title: list[Span]
    rows: list[Row]
    # Each citation, in order, and the id or range that it leads to.
    links: dict[Spot, str] = field(default_factory=dict)
    # Where the search found its passage.
    passage: Spot | None = None


def page_with_links(title: list[Span], rows: Iterable[Row], hit: Hit | None = None) -> ReadingPage:
    """A page on which every citation is a link, and the words of a hit are marked."""
    words = _matched_words(hit)
    drawn = [
        row._replace(body=[part for span in row.body for part in _parts(span, words)])
        for row in rows
    ]
    links = {
        (number, place): getattr(text, "target", text)
        for number, row in enumerate(drawn)
        for place, (text, style) in enumerate(row.body)
        if style == "cite"
    }
    return ReadingPage(title, drawn, links, _passage(drawn, hit) if hit and words else None)


def _matched_words(hit: Hit | None) -> re.Pattern[str] | None:
    words = {hit.snippet[start:end] for start, end in hit.highlights} if hit else set()
    # The case of a short word counts: DR is not dr, and AT is not at.
    choices = [
        re.escape(word) if len(word) <= 3 else f"(?i:{re.escape(word)})"
        for word in sorted(words, key=len, reverse=True)
    ]
    return re.compile(rf"(?<!\w)(?:{'|'.join(choices)})(?!\w)") if choices else None


def _parts(span: Span, words: re.Pattern[str] | None) -> list[Span]:
    text, style = span
    # The bars of a chart have the colour of citations.
    if style == "cite" and text.startswith("█"):
        return [(text, "id")]
    if style == "cite" and not hasattr(text, "target"):
        ids = re.finditer(r"[^,\s]+(?: [^,\s]+)*", text)
        return marked(text, [match.span() for match in ids], "cite")
    if style == "" and words:
        return marked(text, [match.span() for match in words.finditer(text)], "match")
    return [span]


def _passage(rows: list[Row], hit: Hit) -> Spot | None:
    start, end = hit.highlights[0]
    before, after = hit.snippet[:start].lstrip("… ")[-20:], hit.snippet[start : end + 20]
    for number, row in enumerate(rows):
        found = "".join(text for text, _ in row.body).find(before + after.rstrip("… "))
        offset = 0
        for place, (text, _) in enumerate(row.body if found >= 0 else ()):
            offset += len(text)
            if offset > found + len(before):
                return number, place
    return None


def entry_page(
    library: Library, target: str, view: View, width: int, hit: Hit | None = None
) -> ReadingPage:
    """An entry or a range in one of its views, or why there is none."""
    try:
        entries = _entries(library, target)
        first = entries[0]
        if view not in ("text", "points", "keys"):
            return _tree_page(library, first, view)
        # The passage of a hit may be in a key point.
        points = view == "points" or bool(hit and hit.origin == BUNDLED)
        detail = entry_views.Detail(everything=True, points=points, hints=_HINTS)
        if len(entries) > 1:
            rows = entry_views.passage_rows(entries, library, width, detail)
            return page_with_links([(f"{first.id} to {entries[-1].id}", "id")], rows)
        title = [(first.id, "id"), (" · ", "dim"), *entry_views.layer(first, first.origin)]
        whole = entry_views.entry_rows(first, library, width, detail)
        return page_with_links(title, [*_answer_rows(hit), *whole], hit)
    except AslRefError as error:
        return error_page(error)


def _answer_rows(hit: Hit | None) -> list[Row]:
    """What the search found, above the rule, if it lies in several places or outside the text."""
    if not hit or hit.entry.is_attached:
        return []
    if not (hit.more or hit.rulings or hit.errata or hit.part == "link"):
        return []
    heading = [("What matches: ", "title"), *entry_views.layer(hit.entry, hit.origin)]
    return [Row(heading), *search_views.hit_detail_rows(hit), BLANK]


def _entries(library: Library, target: str) -> list[LinkedEntry]:
    # Unlike `show`, a section opens as its summary and a list of links.
    try:
        return [library.get(target)]
    except NotFoundError:
        return library.read(target)


def _tree_page(library: Library, entry: LinkedEntry, relation: Relation) -> ReadingPage:
    tree = library.tree(entry.id, relation=None if relation == "cites" else relation, fit=True)
    # The first note says why this is another tree; the others speak of options of `tree`.
    notes = () if getattr(entry, relation) else tree.notes[:1]
    rows = [Row([(note, "warning")]) for note in notes]
    rows += tree_views.tree_rows(tree)
    return page_with_links([(tree.root.id, "id"), (f" · {_TITLES[tree.relation]}", "")], rows)


def row_page(library: Library, row: RowHit) -> ReadingPage:
    """A row of a table, a line per cell, and the rules that it cites."""
    entry = row.entry
    # A bare "B23" could be a hex, but not if the table's own entry cites that section.
    cited = [cell for cell in row.cells if cell in entry.cites]
    cited += [
        citation.id for cell in row.cells for citation in library.citations(cell, book=entry.book)
    ]
    rows = [*search_views.table_row_rows(row)]
    rows += entry_views.relative_rows("Cites", list(dict.fromkeys(cited)), library)
    return page_with_links(
        [(entry.id, "id"), (" · ", "dim"), *entry_views.layer(entry, row.origin)], rows
    )


def section_page(library: Library, section: SectionCount, width: int) -> ReadingPage:
    """A section, under the number of hits that it has."""
    count = f"{counted(section.count, 'hit')} here. Enter searches this section alone."
    rows = entry_views.entry_rows(
        library.get(section.id), library, width, entry_views.Detail(hints=_HINTS)
    )
    return page_with_links([(section.id, "id")], [Row([(count, "warning")]), BLANK, *rows])


def worked_page(answer: QuickAnswer, width: int) -> ReadingPage:
    """The answer to shorthand. Each step's rule is a link."""
    rows = quick_answer_rows(answer, width)
    return page_with_links([(answer.entry, "id"), (" · worked out", "dim")], rows)


def error_page(error: AslRefError) -> ReadingPage:
    """An error's message, and its suggestions as links."""
    nearest = error.suggestions if isinstance(error, NotFoundError) else ()
    rows = [Row([(str(error), "warning")]), BLANK, *(Row([(n, "cite")], "  ") for n in nearest)]
    return page_with_links([], rows)
