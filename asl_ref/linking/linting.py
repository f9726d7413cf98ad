"""Citations of rules that do not exist."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass

from asl_ref.citations.ids import RuleId, split_book
from asl_ref.linking.citations import CitationFinder, Mention
from asl_ref.linking.syntax import SYNTAX


@dataclass(frozen=True)
class Finding:
    """A cited id that the library lacks. Lines and columns count from 1."""

    line: int
    column: int
    # The citation as it is written.
    text: str
    id: str
    # False where the library knows too little to tell: the rule may exist.
    mistake: bool
    suggestion: str | None

    @property
    def message(self) -> str:
        """What is wrong, in a sentence."""
        if self.mistake:
            advice = f"; did you mean {self.suggestion}?" if self.suggestion else ""
            return f"there is no rule {self.id}{advice}"
        rule = RuleId.parse(split_book(self.id)[1])
        part = f"chapter {rule.chapter}" if rule and rule.chapter else "that part of the book"
        return f"cannot tell whether {self.id} exists: the library knows {part} only in part"


def findings(source: str, mentions: Iterable[Mention], finder: CitationFinder) -> list[Finding]:
    """A finding for each id, and each end of a range, that the library lacks."""
    lacking = [
        (mention, entry_id, target)
        for mention in mentions
        for entry_id in (mention.id, mention.until)
        if entry_id and (target := finder.target(entry_id)).title is None
    ]
    if not lacking:
        return []
    line_starts = [0, *(line_end.end() for line_end in SYNTAX.line_end.finditer(source))]
    results = []
    for mention, entry_id, target in lacking:
        line = bisect_right(line_starts, mention.start)
        column = mention.start - line_starts[line - 1] + 1
        text = source[mention.start : mention.end]
        results.append(Finding(line, column, text, entry_id, target.mistake, target.suggestion))
    return results
