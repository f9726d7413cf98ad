"""Compare a source with the known ids of its book. Nothing is ever renumbered."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from asl_ref.citations.ids import RuleId, split_example
from asl_ref.citations.outline import Outline
from asl_ref.citations.scanner import scan
from asl_ref.errors import either, listed
from asl_ref.library.books import Book
from asl_ref.library.entries import ATTACHED_KINDS, Entry, plain_text

# Fewer rules than this are an excerpt.
_FEWEST_IN_BOOK = 50
# Suggestions are slow to find, so only so many dead citations get one.
_MOST_SUGGESTIONS = 500


class IdComparison(NamedTuple):
    """What the known ids say is missing or wrong."""

    missing: list[str]
    # Each citing entry, with the id that leads nowhere.
    dead_citations: list[tuple[str, str]]
    warnings: list[str]


def compare_with_known_ids(
    entries: Sequence[Entry], book: Book, bundled: Sequence[Entry]
) -> IdComparison:
    """The known rules that the entries lack, and their ids and citations that are not known.

    An entry that cites A52.43 gets a warning that suggests A25.43.
    """
    entries = [entry for entry in entries if entry.kind not in ATTACHED_KINDS]
    imported = {entry.id for entry in entries}
    before, after = book.outline(bundled), _outline_after_import(entries, book, bundled)
    known = before if bundled else after
    missing = _missing_rules(imported, bundled)
    dead_citations = []
    warnings = []
    if missing:
        warnings.append(f"The outline expects rules that were not found: {listed(missing)}.")
    for entry in entries:
        rule = split_example(entry.id)[0]
        is_unknown = entry.chapter in before.chapters and before.is_mistake(rule)
        # In a chapter that is known only in part, a new rule under its parent is no typo.
        has_parent = is_unknown and (entry.kind == "section" or after.parent(rule) in imported)
        if is_unknown and (entry.chapter in book.complete or not has_parent):
            advice = _suggestion(rule, known)
            warnings.append(f"{rule} is not a known rule, and is kept as it is written.{advice}")
        for cited in _dead_citations(entry, after):
            dead_citations.append((entry.id, cited))
            advice = _suggestion(cited, known) if len(dead_citations) <= _MOST_SUGGESTIONS else ""
            warnings.append(f"{entry.id} cites {cited}, which is not a known rule.{advice}")
    return IdComparison(missing, dead_citations, warnings)


def _outline_after_import(
    entries: Sequence[Entry], book: Book, bundled: Sequence[Entry]
) -> Outline:
    rules = sum(entry.kind == "rule" and bool(RuleId.parse(entry.id)) for entry in entries)
    if not bundled and rules >= _FEWEST_IN_BOOK:
        # A book that is not bundled is known in full from this source alone.
        book = replace(book, complete=("",))
    return book.outline([*bundled, *entries])


def _dead_citations(entry: Entry, outline: Outline) -> list[str]:
    cited = []
    for reference in scan(plain_text(entry.blocks), outline, entry.chapter):
        cited += [reference.id, reference.until] if reference.until else [reference.id]
    return list(filter(outline.is_mistake, dict.fromkeys(cited)))


def _suggestion(rule: str, known: Outline) -> str:
    nearest = known.transposed(rule) or known.nearest(rule)
    return f" Did you mean {either(nearest)}?" if nearest else ""


def _missing_rules(imported: set[str], bundled: Sequence[Entry]) -> list[str]:
    """The known rules that are lacking from a book, chapter or section that is mostly there."""
    known = [entry.id for entry in bundled if entry.kind == "rule"]
    # The whole book is the group "".
    groups = defaultdict(set)
    for rule in known:
        chapter, section = rule[0], rule.partition(".")[0]
        for group in ("", chapter, section):
            groups[group].add(rule)
    expected = set()
    for rules in groups.values():
        if 2 * len(imported & rules) >= max(len(rules), 10):
            expected |= rules
    return [rule for rule in known if rule in expected and rule not in imported]
