"""The scanner's place in a text, and what all forms of citation share: lists and ranges."""

import re
from typing import NamedTuple

from asl_ref.citations import context
from asl_ref.citations.ids import RuleId
from asl_ref.citations.outline import Outline
from asl_ref.citations.patterns import PATTERNS


class Reference(NamedTuple):
    """A citation: where it stands, and its id. `until` is the last id of a range."""

    start: int
    end: int
    id: str
    until: str | None = None

    @property
    def ids(self) -> str:
        """The id or the range, as an entry's `cites` holds it: `A7.35-A7.353`."""
        return f"{self.id}-{self.until}" if self.until else self.id


class Cursor:
    """A text that is being scanned, and the last citation found in it."""

    def __init__(self, text: str, outline: Outline, chapter: str | None) -> None:
        self.text = text
        self.outline = outline
        # In a book without chapters, a number needs no letter.
        self.chapter = chapter if outline.chapters else ""
        self.last: Reference | None = None

    def joiner(self, start: int) -> re.Match[str] | None:
        """What joins a place to the last citation, if the two stand in one list."""
        match = PATTERNS.joiner.match(self.text, self.last.end) if self.last else None
        return match if match and match.end() == start else None

    def previous(self) -> RuleId | None:
        """The last rule that was cited."""
        return RuleId.parse(self.last.until or self.last.id) if self.last else None

    def fits_scheme(self, rule: RuleId) -> bool:
        """Whether the book could have such an id: "6.6.1" and "2.5x" are none of ASL's."""
        if len(rule.parts) <= 1 and rule.suffix.lower() in "abcdefgh":
            return True
        return self.outline.scheme == "integer" or str(rule) in self.outline

    def has_section(self, rule: RuleId) -> bool:
        """Whether the book has the section that a rule would stand in."""
        section = str(RuleId(rule.chapter, rule.section))
        return section in self.outline or f"{section}.0" in self.outline

    def with_range(self, start: int, end: int, first: RuleId) -> Reference:
        """The citation of an id, with the end of its range if one follows."""
        match = PATTERNS.range_end.match(self.text, end)
        last = self._range_end(match, first) if match else None
        if match and last:
            return Reference(start, match.end(), str(first), str(last))
        return Reference(start, end, str(first))

    def _range_end(self, match: re.Match[str], first: RuleId) -> RuleId | None:
        letter, number = match["letter"] or "", match["number"]
        # A dash with spaces around it, or a long one, more often just ends a clause.
        loose = bool(match["before"]) or match["dash"] in ("—", "--")
        short = not letter and number.startswith(".")
        dotless = not letter and "." not in number and bool(first.parts)
        if short or dotless:
            stem = RuleId(first.chapter, first.section, first.parts[:-1])
            last = RuleId.parse(f"{stem}.{number.removeprefix('.')}")
        else:
            last = RuleId.parse((letter or first.chapter) + number)
        scheme = self.outline.scheme
        if not last or last.chapter != first.chapter or not self.fits_scheme(last):
            return None
        if last.sort_key(scheme) <= first.sort_key(scheme):
            return None
        if not letter and not short and context.has_unit(self.text, match.end()):
            return None
        known = str(last) in self.outline
        if dotless:
            near = len(number) > 1 or context.stands_alone(self.text, match.end())
            return last if known and near and not loose and not match["after"] else None
        if loose and not short:
            return last if known and last.section == first.section else None
        return last if known or short or letter or last.section == first.section else None
