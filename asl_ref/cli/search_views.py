"""A search's result as rows of text, and as JSON."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import asdict
from textwrap import shorten
from typing import Any

from asl_ref.api.library import Library
from asl_ref.cli import entry_views, table_views, tree_views
from asl_ref.cli.common import counted
from asl_ref.cli.console import BLANK, Row, Span
from asl_ref.errors import either
from asl_ref.library.entries import BUNDLED
from asl_ref.library.linked import LinkedEntry, is_exception
from asl_ref.library.trees import Tree
from asl_ref.search.results import Hit, Passage, RowHit, Ruling, SearchResult

# Said once, above the first hit from which on none holds more of the query.
_TIERS = {"cites": "Cited by", "all": "With all of the words", "some": "With some of the words"}
_BEST_FIRST = ("named", "cites", "repeats", "phrase", "all", "some")
_OPENINGS = {"also": "Also covers: ", "link": "Linked: "}
_MOST_SUB_RULES, _LONGEST_QUOTE = 6, 400


def result_json(result: SearchResult, trees: Mapping[str, Tree]) -> dict[str, Any]:
    """What `search --json` prints."""

    def fields(found: Hit | RowHit, names: str) -> dict[str, Any]:
        own = {name: value for name, value in vars(found).items() if name != "entry"}
        return {name: getattr(found.entry, name) for name in names.split()} | own

    hits = [
        fields(hit, "id rule book kind title label breadcrumb page sub_rules")
        | {name: [*map(asdict, getattr(hit, name))] for name in ("more", "rulings", "errata")}
        | ({"tree": tree_views.tree_json(trees[hit.entry.id])} if trees else {})
        for hit in result.hits
    ]
    rows = [
        fields(row, "id title") | {"values": dict(zip(row.header, row.cells, strict=False))}
        for row in result.rows
    ]
    return vars(result) | {"hits": hits, "rows": rows, "sections": [*map(vars, result.sections)]}


def result_rows(result: SearchResult, trees: Mapping[str, Tree], library: Library) -> Iterator[Row]:
    """The table rows that the query names, the hits, and where a broad query has the most."""
    for number, row in enumerate(result.rows):
        yield from [*table_row_rows(row, brief=bool(number or result.rows[1:])), BLANK]
    dividers = {} if result.is_question else tier_dividers(result.hits)
    shown: set[str] = set()
    for number, hit in enumerate(result.hits):
        # A ruling is printed once, where it first comes up.
        if hit.entry.id in shown:
            continue
        if number in dividers:
            yield from [Row([(f"── {dividers[number]} ──", "dim")]), BLANK]
        yield from [*_hit_rows(hit, trees.get(hit.entry.id), shown, library), BLANK]
        shown.update(ruling.id for ruling in hit.rulings)
    if result.sections:
        yield Row([("Sections with the most hits", "title")])
        for each in result.sections:
            yield Row([(f"{each.id:<4}", "cite"), (f" {each.title} ({each.count})", "")], "  ")
        narrower = f"To search one, add section:{result.sections[0].id} to the query."
        yield from [Row([(narrower, "dim")], "  "), BLANK]
    count = counted(result.total, "hit") + "."
    if len(result.hits) < result.total:
        count = f"{len(result.hits)} of {counted(result.total, 'hit')}; --limit 0 shows all."
    summaries = any(hit.origin == BUNDLED and hit.snippet for hit in result.hits)
    yield Row([(f"{count} {entry_views.SUMMARY_NOTICE if summaries else ''}", "dim")])


def suggestion(result: SearchResult) -> str:
    """What to say if the hits are not those of the query as typed, or if it has likelier forms."""
    notes = [f"Did you mean: {either(result.suggestions)}?"] if result.suggestions else []
    if result.corrected and result.hits:
        notes.append("These are its hits.")
    if result.loosened:
        notes.append(
            "Nothing meets the query's quotes, AND or NOT. These hits only have its words."
        )
    return " ".join(notes)


def table_row_rows(row: RowHit, *, brief: bool = False) -> Iterator[Row]:
    """One row of a table: a line per cell, or, if `brief`, the cells run together."""
    whose = "" if row.origin == BUNDLED else f", imported from {row.origin}"
    table = row.caption if row.entry.kind != "chart" and row.caption else row.entry.label
    place = [(f"  {table} (", "dim"), (row.entry.id, "cite"), (f"){whose}", "dim")]
    yield Row([(row.cells[0], "title"), *place], "", "  ")
    cells = [
        (heading, (cell, "match" if number in row.columns else ""))
        for number, (heading, cell) in enumerate(zip(row.header, row.cells, strict=False))
        if number and cell
    ]
    if brief:
        yield Row(table_views.named_cells(row.header, row.cells, row.columns)[1:], "  ")
        return
    width = min(24, max((len(heading) for heading, _ in cells), default=0)) + 2
    for heading, cell in cells:
        yield Row([cell], f"  {heading}  ".ljust(width + 2), " " * (width + 2))


def tier_dividers(hits: Sequence[Hit]) -> dict[int, str]:
    """A question's best hits may lack a word that later ones hold, so a tier starts only once."""
    ranks = [_BEST_FIRST.index(hit.match) for hit in hits]
    dividers, best_after = {}, len(_BEST_FIRST)
    for number in reversed(range(len(hits))):
        best_after, match = min(best_after, ranks[number]), hits[number].match
        opens = ranks[number - 1] < ranks[number] if number else match != "all"
        if opens and best_after == ranks[number] and match in _TIERS:
            dividers[number] = _TIERS[match]
    return dividers


def _hit_rows(hit: Hit, tree: Tree | None, shown: Set[str], library: Library) -> Iterator[Row]:
    entry = hit.entry
    flag = [("  Erratum", "warning")] if hit.errata else []
    yield Row(entry_views.heading(entry) + flag)
    place = [(" › ".join(entry.breadcrumb) + " · ", "dim")] if entry.breadcrumb else []
    yield Row(place + entry_views.layer(entry, hit.origin), "  ")
    yield from hit_detail_rows(hit, shown)
    if entry.sub_rules and not tree:
        yield Row(_sub_rules(entry, library), "  ", "    ")
    if tree and not entry.is_attached:
        yield from tree_views.hit_tree_rows(tree, "  ")


def hit_detail_rows(hit: Hit, shown: Set[str] = frozenset()) -> Iterator[Row]:
    """A hit's passages, its errata, and those of its rulings that are not `shown` elsewhere."""
    passages = [Passage(hit.snippet, hit.origin, hit.highlights, hit.part), *hit.more]
    # The rule's own words are read first, and then what a key point adds to them.
    for each in sorted(passages, key=lambda passage: passage.part != "text"):
        if each.text and hit.entry.kind != "qa":
            yield _passage_row(each, hit.origin)
    for erratum in hit.errata:
        text = shorten(erratum.answer, _LONGEST_QUOTE, placeholder=" …")
        yield Row([("Erratum: ", "warning"), (text, ""), *_source(erratum)], "  ", "    ")
    for ruling in hit.rulings:
        if ruling.id not in shown:
            yield from _ruling_rows(ruling, [] if ruling.id == hit.entry.id else _source(ruling))


def _ruling_rows(ruling: Ruling, source: list[Span]) -> Iterator[Row]:
    if ruling.question:
        yield Row([(ruling.question, "")], "  Q. ", "     ")
        yield Row([(ruling.answer, "title"), *source], "  A. ", "     ")
    else:
        yield Row([(shorten(ruling.answer, _LONGEST_QUOTE, placeholder=" …"), ""), *source], "  ")


def _passage_row(passage: Passage, usual_origin: str) -> Row:
    spans = entry_views.marked(passage.text, passage.highlights, "match")
    if passage.origin != usual_origin:
        whose = "model-written" if passage.origin == BUNDLED else f"from {passage.origin}"
        spans.append((f" ({whose})", "dim"))
    if passage.part == "point":
        return Row(spans, "  ! " if is_exception(passage.text) else "  • ", "    ")
    return Row([(_OPENINGS.get(passage.part, ""), "dim"), *spans], "  ")


def _source(ruling: Ruling) -> list[Span]:
    page = f", PDF page {ruling.pdf_page}" if ruling.pdf_page else ""
    return [(" (", "dim"), (ruling.id, "cite"), (f"{page})", "dim")]


def _sub_rules(entry: LinkedEntry, library: Library) -> list[Span]:
    """The exception often stands in the next paragraph."""
    spans = [("Sub-rules: ", "dim")]
    for below in map(library.get, entry.sub_rules[:_MOST_SUB_RULES]):
        title = "" if below.untitled else f" {below.title}"
        spans += [(below.id, "cite"), (title, "dim"), (", ", "dim")]
    more = len(entry.sub_rules) - _MOST_SUB_RULES
    return [*spans, (f"and {more} more", "dim")] if more > 0 else spans[:-1]
