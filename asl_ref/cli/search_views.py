"""A search's result as rows of text."""

from collections.abc import Iterator, Mapping, Sequence, Set
from textwrap import shorten

from asl_ref.api.library import Library
from asl_ref.cli import entry_views, table_views, tree_views
from asl_ref.cli.common import counted
from asl_ref.cli.rows import BLANK, Row, Span
from asl_ref.cli.text_views import marked
from asl_ref.errors import either
from asl_ref.library.entries import BUNDLED
from asl_ref.library.linked import LinkedEntry, is_exception
from asl_ref.library.trees import Tree
from asl_ref.search.results import Hit, Passage, RowHit, Ruling, SearchResult, SectionCount

_MATCHES_BEST_FIRST = ("named", "cites", "repeats", "phrase", "all", "some")
_DIVIDER_LABELS = {
    "cites": "Cited by",
    "all": "With all of the words",
    "some": "With some of the words",
}
_PASSAGE_LABELS = {"also": "Also covers: ", "link": "Linked: "}
_MAX_SUB_RULES = 6
_MAX_QUOTE_LENGTH = 400
_MAX_HEADING_WIDTH = 24


def result_rows(result: SearchResult, trees: Mapping[str, Tree], library: Library) -> Iterator[Row]:
    """The table rows that the query names, the hits, and where a broad query has the most."""
    for row in result.rows:
        yield from table_row_rows(row, brief=len(result.rows) > 1)
        yield BLANK
    dividers = {} if result.is_question else tier_dividers(result.hits)
    # A ruling is printed once, where it first comes up.
    shown_rulings: set[str] = set()
    for place, hit in enumerate(result.hits):
        if hit.entry.id in shown_rulings:
            continue
        if place in dividers:
            yield Row([(f"── {dividers[place]} ──", "dim")])
            yield BLANK
        yield from _hit_rows(hit, trees.get(hit.entry.id), shown_rulings, library)
        yield BLANK
        shown_rulings.update(ruling.id for ruling in hit.rulings)
    if result.sections:
        yield from _section_rows(result.sections)
    yield _closing_row(result)


def _section_rows(sections: Sequence[SectionCount]) -> Iterator[Row]:
    yield Row([("Sections with the most hits", "title")])
    for section in sections:
        yield Row([(f"{section.id:<4}", "cite"), (f" {section.title} ({section.count})", "")], "  ")
    yield Row([(f"To search one, add section:{sections[0].id} to the query.", "dim")], "  ")
    yield BLANK


def _closing_row(result: SearchResult) -> Row:
    """The number of hits, and the notice on summaries if any was shown."""
    count = f"{counted(result.total, 'hit')}."
    if len(result.hits) < result.total:
        count = f"{len(result.hits)} of {counted(result.total, 'hit')}; --limit 0 shows all."
    shows_summaries = any(hit.origin == BUNDLED and hit.snippet for hit in result.hits)
    notice = entry_views.SUMMARY_NOTICE if shows_summaries else ""
    return Row([(f"{count} {notice}", "dim")])


def suggestion(result: SearchResult) -> str:
    """What to say if the hits are not those of the query as typed, or if it has likelier forms.

    >>> suggestion(library.search("berzerk"))
    'Did you mean: berserk? These are its hits.'
    """
    notes = []
    if result.suggestions:
        notes.append(f"Did you mean: {either(result.suggestions)}?")
    if result.corrected and result.hits:
        notes.append("These are its hits.")
    if result.loosened:
        notes.append("Nothing meets the query's quotes, AND or NOT.")
        notes.append("These hits only have its words.")
    return " ".join(notes)


def table_row_rows(row: RowHit, *, brief: bool = False) -> Iterator[Row]:
    """One row of a table: a line for each cell, or, if `brief`, the cells run together."""
    source = "" if row.origin == BUNDLED else f", imported from {row.origin}"
    table = row.caption if row.caption and row.entry.kind != "chart" else row.entry.label
    place = [(f"  {table} (", "dim"), (row.entry.id, "cite"), (f"){source}", "dim")]
    yield Row([(row.cells[0], "title"), *place], "", "  ")
    if brief:
        yield Row(table_views.named_cells(row.header, row.cells, row.columns)[1:], "  ")
        return
    column_count = min(len(row.header), len(row.cells))
    columns = [column for column in range(1, column_count) if row.cells[column]]
    widest = max((len(row.header[column]) for column in columns), default=0)
    indent = min(widest, _MAX_HEADING_WIDTH) + 4
    for column in columns:
        style = "match" if column in row.columns else ""
        heading = f"  {row.header[column]}  ".ljust(indent)
        yield Row([(row.cells[column], style)], heading, " " * indent)


def tier_dividers(hits: Sequence[Hit]) -> dict[int, str]:
    """The labels, such as "With some of the words", by the place of the hit that they stand above.

    A good hit may lack a word that a later one has. So a label stands only where no later hit has
    more of the query than it says.
    """
    levels = [_MATCHES_BEST_FIRST.index(hit.match) for hit in hits]
    dividers = {}
    best_level_from_here = len(_MATCHES_BEST_FIRST)
    for place in reversed(range(len(hits))):
        match = hits[place].match
        best_level_from_here = min(best_level_from_here, levels[place])
        # That the first hit has all of the words goes without saying.
        starts_tier = levels[place - 1] < levels[place] if place else match != "all"
        if starts_tier and levels[place] == best_level_from_here and match in _DIVIDER_LABELS:
            dividers[place] = _DIVIDER_LABELS[match]
    return dividers


def _hit_rows(
    hit: Hit, tree: Tree | None, shown_rulings: Set[str], library: Library
) -> Iterator[Row]:
    entry = hit.entry
    erratum_flag = [("  Erratum", "warning")] if hit.errata else []
    yield Row(entry_views.heading(entry) + erratum_flag)
    breadcrumb = [(" › ".join(entry.breadcrumb) + " · ", "dim")] if entry.breadcrumb else []
    yield Row(breadcrumb + entry_views.layer(entry, hit.origin), "  ")
    yield from hit_detail_rows(hit, shown_rulings)
    if entry.sub_rules and not tree:
        yield Row(_sub_rule_spans(entry, library), "  ", "    ")
    if tree and not entry.is_attached:
        yield from tree_views.hit_tree_rows(tree, "  ")


def hit_detail_rows(hit: Hit, shown_rulings: Set[str] = frozenset()) -> Iterator[Row]:
    """A hit's passages, its errata, and those of its rulings that were not shown already."""
    passages = [Passage(hit.snippet, hit.origin, hit.highlights, hit.part), *hit.more]
    # The rule's own words are read first, and then what a key point adds to them.
    for passage in sorted(passages, key=lambda passage: passage.part != "text"):
        if passage.text and hit.entry.kind != "qa":
            yield _passage_row(passage, hit.origin)
    for erratum in hit.errata:
        spans = [("Erratum: ", "warning"), (_shortened(erratum.answer), "")]
        yield Row(spans + _source_spans(erratum), "  ", "    ")
    for ruling in hit.rulings:
        if ruling.id not in shown_rulings:
            is_the_hit = ruling.id == hit.entry.id
            yield from _ruling_rows(ruling, [] if is_the_hit else _source_spans(ruling))


def _ruling_rows(ruling: Ruling, source: list[Span]) -> Iterator[Row]:
    if ruling.question:
        yield Row([(ruling.question, "")], "  Q. ", "     ")
        yield Row([(ruling.answer, "title"), *source], "  A. ", "     ")
    else:
        yield Row([(_shortened(ruling.answer), ""), *source], "  ")


def _shortened(text: str) -> str:
    return shorten(text, _MAX_QUOTE_LENGTH, placeholder=" …")


def _passage_row(passage: Passage, origin_of_hit: str) -> Row:
    spans = marked(passage.text, passage.highlights, "match")
    if passage.origin != origin_of_hit:
        author = "model-written" if passage.origin == BUNDLED else f"from {passage.origin}"
        spans.append((f" ({author})", "dim"))
    if passage.part == "point":
        bullet = "  ! " if is_exception(passage.text) else "  • "
        return Row(spans, bullet, "    ")
    return Row([(_PASSAGE_LABELS.get(passage.part, ""), "dim"), *spans], "  ")


def _source_spans(ruling: Ruling) -> list[Span]:
    page = f", PDF page {ruling.pdf_page}" if ruling.pdf_page else ""
    return [(" (", "dim"), (ruling.id, "cite"), (f"{page})", "dim")]


def _sub_rule_spans(entry: LinkedEntry, library: Library) -> list[Span]:
    """A hit lists its sub-rules, because the exception often stands in the next paragraph."""
    spans = [("Sub-rules: ", "dim")]
    for place, sub_rule_id in enumerate(entry.sub_rules[:_MAX_SUB_RULES]):
        sub_rule = library.get(sub_rule_id)
        if place:
            spans.append((", ", "dim"))
        spans.append((sub_rule.id, "cite"))
        if not sub_rule.untitled:
            spans.append((f" {sub_rule.title}", "dim"))
    unlisted_count = len(entry.sub_rules) - _MAX_SUB_RULES
    if unlisted_count > 0:
        spans.append((f", and {unlisted_count} more", "dim"))
    return spans
