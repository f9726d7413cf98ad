"""The calculator that a search query is for."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from asl_ref.api.library import Library, workspace_of
from asl_ref.tables.shorthand.queries import is_situation, may_be_shorthand

if TYPE_CHECKING:
    from asl_ref.library.snapshot import Snapshot
    from asl_ref.tables.shorthand.phrases import Shorthand
    from asl_ref.tables.shorthand.quick_answer import QuickAnswer


def quick_answer(
    library: Library, query: str, options: Mapping[str, str] | None = None
) -> QuickAnswer | None:
    """`8+2` gives the IFT's odds, `what are my odds to rally` an offer, and `4-6-7` None.

    `options` are values for the inputs that are remembered, such as `{"iift": "true"}`.
    """
    plain = " ".join(query.lower().split())
    if not (may_be_shorthand(plain) or is_situation(plain)):
        return None
    from asl_ref.tables.shorthand import phrases, prefilter
    from asl_ref.tables.words import normalize

    text = normalize(query).rstrip("? ")

    def answer(snapshot: Snapshot) -> QuickAnswer | None:
        blocks = [block for entry in snapshot.with_snippets() for block in entry.blocks]
        shorthands = phrases.declared_shorthands(blocks)
        possible = shorthands if may_be_shorthand(text) else []
        if candidates := [
            shorthand for shorthand in possible if prefilter.could_read(shorthand, text)
        ]:
            from asl_ref.tables.shorthand.answers import answer_shorthand

            catalog = workspace_of(library).catalog(snapshot)
            if found := answer_shorthand(catalog, candidates, text, options or {}):
                return found
        return _offer(prefilter.best_by_cues(shorthands, text) if is_situation(text) else None)

    return workspace_of(library).read(answer)


def _offer(shorthand: Shorthand | None) -> QuickAnswer | None:
    from asl_ref.tables.shorthand.quick_answer import QuickAnswer

    if not shorthand:
        return None
    name = shorthand.calculator
    return QuickAnswer(name, shorthand.title, f"asl-ref calc {name} --help")
