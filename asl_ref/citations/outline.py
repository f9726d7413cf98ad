"""The ids that a book is known to have: what decides whether a number is a citation."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from asl_ref.citations.ids import RuleId, Scheme, SortKey, split_example
from asl_ref.errors import AslRefError

_DIGITS = "0123456789"


@dataclass(frozen=True)
class Outline:
    """A book's ids, without the book's prefix."""

    ids: Sequence[str]
    scheme: Scheme = "path"
    # Chapters of which every rule is known. A book without chapters has the one chapter "".
    complete: Sequence[str] = ()
    # A section's title and abbreviations, which tell "pillbox (B30)" from a hex.
    section_names: Mapping[str, str] = field(default_factory=dict)
    # A campaign game's abbreviation, and its chapter: "RB CG8" is OCG8.
    campaigns: Mapping[str, str] = field(default_factory=dict)

    def __contains__(self, local: object) -> bool:
        return local in self._known

    @cached_property
    def _known(self) -> frozenset[str]:
        return frozenset(self.ids)

    @cached_property
    def chapters(self) -> frozenset[str]:
        """The letters of the chapters; none in a book that only numbers its rules."""
        return frozenset(
            local[0] for local in self.ids if local[0].isupper() and not local[1:2].isalpha()
        )

    def checked_chapter(self, typed: str | None) -> str | None:
        """A chapter's letter as an option gives it, in upper case."""
        if typed is not None and typed.upper() not in self.chapters:
            letters = " ".join(sorted(self.chapters))
            advice = f"Use one of {letters}." if letters else "This book has no chapters."
            raise AslRefError(f"There is no chapter {typed!r}. {advice}")
        return typed and typed.upper()

    @cached_property
    def _ordered(self) -> tuple[list[SortKey], list[RuleId]]:
        rules = filter(None, map(RuleId.parse, self.ids))
        pairs = sorted((rule.sort_key(self.scheme), rule) for rule in rules)
        return [key for key, _ in pairs], [rule for _, rule in pairs]

    def between(self, first: str, last: str) -> list[str]:
        """The known ids that a range covers. A range of sections gives sections only.

        >>> Outline(["A7.2", "A7.21", "A7.22", "A7.3"]).between("A7.21", "A7.3")
        ['A7.21', 'A7.22', 'A7.3']
        """
        low, high = RuleId.parse(first), RuleId.parse(last)
        if not low or not high:
            return []
        keys, rules = self._ordered
        start = bisect_left(keys, low.sort_key(self.scheme))
        covered = rules[start : bisect_right(keys, high.sort_key(self.scheme))]
        sections_only = not low.parts and not high.parts
        return [str(rule) for rule in covered if not (sections_only and rule.parts)]

    def parent(self, local: str) -> str | None:
        """The nearest ancestor that exists."""
        owner, count = split_example(local)
        rule = RuleId.parse(owner)
        if not rule:
            return None
        candidates = [owner] if count else []
        candidates += map(str, rule.ancestors(self.scheme))
        return next((above for above in candidates if above in self), None)

    def transposed(self, local: str) -> list[str]:
        """The known ids that swapping two neighbouring digits gives.

        >>> Outline(["G1.423"]).transposed("G4.123")
        ['G1.423']
        """
        digit_places = [place for place, character in enumerate(local) if character in _DIGITS]
        known = []
        for left, right in pairwise(digit_places):
            swapped = list(local)
            swapped[left], swapped[right] = swapped[right], swapped[left]
            candidate = "".join(swapped)
            if candidate != local and candidate in self:
                known.append(candidate)
        return known

    def is_mistake(self, local: str) -> bool:
        """Whether an id surely leads nowhere. In a chapter known only in part it may exist."""
        rule = RuleId.parse(local)
        if local in self or not rule:
            return False
        if rule.chapter in self.complete or (self.chapters and rule.chapter not in self.chapters):
            return True
        return bool(self.transposed(local))

    def nearest(self, local: str, count: int = 3) -> list[str]:
        """The known ids that an unknown one was most likely meant to be, likeliest first.

        Its whole chapter is no help, and nor is its section if there is a better guess.

        >>> Outline(["D", "D15", "D15.5"]).nearest("D15.57")
        ['D15.5']
        """
        known = (guess for guess in self._guesses(local) if guess in self and guess != local)
        guesses = list(dict.fromkeys(known))[: max(count, 3)]
        rule = RuleId.parse(split_example(local)[0]) or RuleId("")
        section = str(RuleId(rule.chapter, rule.section))
        below_chapter = [guess for guess in guesses if guess != rule.chapter]
        below_section = [guess for guess in below_chapter if guess != section]
        return (below_section or below_chapter)[:count]

    def meant(self, local: str) -> str | None:
        """For an id that is surely wrong, the one that was most likely meant."""
        return next(iter(self.nearest(local, 1)), None) if self.is_mistake(local) else None

    def _guesses(self, local: str) -> Iterator[str]:
        owner, _ = split_example(local)
        rule = RuleId.parse(owner)
        if not rule:
            return
        yield owner
        yield from self.transposed(owner)
        above = [str(ancestor) for ancestor in rule.ancestors(self.scheme)]
        # A7.30 is A7.3 with a digit too many, or A7.301 with one too few.
        if len(owner) > 1 and owner[:-1] in above[:1]:
            yield owner[:-1]
        if rule.parts:
            yield from [owner + digit for digit in _DIGITS if owner + digit in self][:2]
        digits = "".join(filter(_DIGITS.__contains__, owner))
        for cut in range(len(digits)):
            yield f"{rule.chapter}{digits[:cut]}.{digits[cut:]}"
        number = owner.removeprefix(rule.chapter)
        yield from (chapter + number for chapter in sorted(self.chapters) if rule.parts)
        yield from above
