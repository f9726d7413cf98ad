"""Compare a source with the known ids of its book. Nothing is ever renumbered."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from asl_ref.citations.ids import RuleId, split_example
from asl_ref.citations.outline import Outline
from asl_ref.citations.scanner import scan
from asl_ref.errors import either, listed
from asl_ref.library.books import Book
from asl_ref.library.entries import ATTACHED_KINDS, Entry, plain_text

# So many rules make a book, and so many dead citations get a suggestion.
_BOOK, _ADVISED = 50, 500


class Findings(NamedTuple):
    """What the outline says is missing or wrong."""

    missing: list[str]
    # Each citing entry, with the id that leads nowhere.
    dead_citations: list[tuple[str, str]]
    warnings: list[str]


def compare(entries: Sequence[Entry], book: Book, bundled: Sequence[Entry]) -> Findings:
    """The known rules that the entries lack, and their ids and citations that are not known."""
    own = [entry for entry in entries if entry.kind not in ATTACHED_KINDS]
    rules = sum(entry.kind == "rule" and bool(RuleId.parse(entry.id)) for entry in own)
    # A book that is not bundled is known by this file alone, if that is more than an excerpt.
    whole = replace(book, complete=("",)) if not bundled and rules >= _BOOK else book
    before, after = book.outline(bundled), whole.outline([*bundled, *own])
    held, known = {entry.id for entry in own}, before if bundled else after
    found = Findings(_missing(held, bundled), [], [])
    if found.missing:
        found.warnings.append(
            f"The outline expects rules that were not found: {listed(found.missing)}."
        )
    for entry in own:
        rule = split_example(entry.id)[0]
        # In a chapter that is known only in part, a new rule under its parent is no typo.
        placed = entry.chapter not in book.complete and (
            entry.kind == "section" or after.parent(rule) in held
        )
        if entry.chapter in before.chapters and before.is_mistake(rule) and not placed:
            found.warnings.append(
                f"{rule} is not a known rule, and is kept as it is written.{_meant(rule, known)}"
            )
        for local in _dead_citations(entry, after):
            found.dead_citations.append((entry.id, local))
            advice = _meant(local, known) if len(found.dead_citations) <= _ADVISED else ""
            found.warnings.append(f"{entry.id} cites {local}, which is not a known rule.{advice}")
    return found


def _dead_citations(entry: Entry, outline: Outline) -> Iterator[str]:
    cited = scan(plain_text(entry.blocks), outline, entry.chapter)
    ends = dict.fromkeys(end for each in cited for end in (each.id, each.until) if end)
    return filter(outline.is_mistake, ends)


def _meant(local: str, known: Outline) -> str:
    nearest = known.transposed(local) or known.nearest(local)
    return f" Did you mean {either(nearest)}?" if nearest else ""


def _missing(held: set[str], bundled: Sequence[Entry]) -> list[str]:
    """The known rules that are lacking from a book, chapter or section that is mostly there."""
    known = [entry.id for entry in bundled if entry.kind == "rule"]
    groups = defaultdict(list)
    for local in known:
        for whole in {"", local[0], local.partition(".")[0]}:
            groups[whole].append(local)
    expected = {
        local
        for ids in groups.values()
        if 2 * len(held.intersection(ids)) >= max(len(ids), 10)
        for local in ids
    }
    return [local for local in known if local in expected and local not in held]
