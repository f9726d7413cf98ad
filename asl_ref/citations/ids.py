"""Ids: their grammar, their order and their ancestry.

A full id names its book (`caos:1.3`), unless that is the default one. A `local` id never does.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

DEFAULT_BOOK = "asl"
STEP_PREFIX = "ASOP "

# "path": the digits after the dot are a path (7.2 > 7.21 > 7.211).
# "integer": each part between dots is a whole number (702.9, 702.10, 1.7.3).
Scheme = Literal["path", "integer"]
SortKey = tuple[str, int, tuple[int, ...], str]

NUMBER = r"[0-9]{1,3}(?:\.[0-9]{1,5}){0,4}"
_RULE = re.compile(
    rf"(?P<chapter>[A-Za-z])?(?:(?P<number>\.[0-9]{{1,3}}|{NUMBER})(?P<suffix>[A-Za-z])?)?"
)
_EXAMPLE = re.compile(r"(?P<rule>\S+?)[ -]?EX ?(?P<count>[0-9]{0,3})", re.IGNORECASE)
_STEP = re.compile(r"(?:ASOP[ -]?(?:step )?|step )([0-9](?:\.[0-9]{1,3})?[A-Z]?)", re.IGNORECASE)
_CAMPAIGN = re.compile(r"[A-Z]CG[0-9]{1,2}", re.IGNORECASE)


class RuleId(NamedTuple):
    """A chapter, section or rule of one book: `A11.19` is ("A", 11, ("19",), "")."""

    chapter: str
    section: int | None = None
    parts: tuple[str, ...] = ()
    suffix: str = ""

    @classmethod
    @lru_cache(maxsize=20_000)
    def parse(cls, text: str) -> "RuleId | None":
        """Read an id in any letter case, or give None."""
        match = _RULE.fullmatch(text)
        if not text or not match:
            return None
        chapter, suffix = (match["chapter"] or "").upper(), match["suffix"] or ""
        head, *parts = (match["number"] or "").split(".")
        if (suffix and not parts) or not (head or chapter):
            return None
        if not head:
            return cls(chapter, None, tuple(str(int(part)) for part in parts), suffix.upper())
        return cls(chapter, int(head), tuple(parts), suffix.lower())

    def __str__(self) -> str:
        section = "" if self.section is None else str(self.section)
        return ".".join((self.chapter + section, *self.parts)) + self.suffix

    @property
    def kind(self) -> str:
        """`chapter`, `section` or `rule`."""
        if self.parts:
            return "rule"
        return "chapter" if self.section is None else "section"

    def sort_key(self, scheme: Scheme = "path") -> SortKey:
        """The book's order: A, A.9, A.10, A7, A7.2, A7.21, A7.211, A7.22, A7.3."""
        if self.section is None:
            return self.chapter, -1, tuple(map(int, self.parts)), self.suffix
        steps = "".join(self.parts) if scheme == "path" else self.parts
        return self.chapter, self.section, tuple(map(int, steps)), self.suffix

    def ancestors(self, scheme: Scheme = "path") -> Iterator["RuleId"]:
        """Every id that could stand above this one, nearest first. Not all of them exist."""
        chapter, section, parts, suffix = self
        if suffix:
            yield RuleId(chapter, section, parts)
        if section is not None:
            above = parts
            while above:
                shorter = above[-1][:-1] if scheme == "path" else ""
                above = above[:-1] + ((shorter,) if shorter else ())
                # Many books head their section 7 as "7.0".
                if not above and parts != ("0",):
                    yield RuleId(chapter, section, ("0",))
                yield RuleId(chapter, section, above)
        if chapter and self.kind != "chapter":
            yield RuleId(chapter)


def detect_scheme(rules: Iterable[RuleId]) -> Scheme:
    """Tell a book's scheme from its rules, given in the book's order."""
    numbered = [rule for rule in rules if rule.section is not None]
    if any(len(rule.parts) > 1 for rule in numbered):
        return "integer"

    def disorder(scheme: Scheme) -> int:
        keys = [rule.sort_key(scheme) for rule in numbered]
        return sum(keys[i] > keys[i + 1] for i in range(len(keys) - 1))

    return "integer" if disorder("integer") < disorder("path") else "path"


def split_book(entry_id: str) -> tuple[str, str]:
    """`caos:1.3` gives ("caos", "1.3"), and `A11` gives ("asl", "A11")."""
    book, colon, local = entry_id.partition(":")
    return (book, local) if colon else (DEFAULT_BOOK, entry_id)


def full_id(book: str, local: str) -> str:
    """The inverse of `split_book`."""
    return local if book == DEFAULT_BOOK else f"{book}:{local}"


def example_id(rule: str, count: int) -> str:
    """The id of a rule's first example is `D7.22 EX`, and of its second `D7.22 EX2`."""
    return f"{rule} EX{count if count > 1 else ''}"


def split_example(local: str) -> tuple[str, int]:
    """The inverse of `example_id`. The count is 0 for any other id."""
    match = _EXAMPLE.fullmatch(local)
    if match and (rule := RuleId.parse(match["rule"])) and rule.kind != "chapter":
        return str(rule), max(int(match["count"] or 1), 1)
    return local, 0


def is_campaign_rule(local: str) -> bool:
    """Whether the id is one such as `OCG8`."""
    return bool(_CAMPAIGN.fullmatch(local))


def slug(title: str) -> str:
    """`OVR Flowchart` gives `ovr-flowchart`."""
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"[a-z0-9]+", plain.lower().replace("'", "")))


def numbered_id(local: str) -> str | None:
    """The one spelling of a rule, example or step id, or None for any other text.

    >>> numbered_id("d7.22-ex"), numbered_id("step 3.41a"), numbered_id("smoke")
    ('D7.22 EX', 'ASOP 3.41A', None)
    """
    rule, count = split_example(local)
    if count:
        return example_id(rule, count)
    if step := _STEP.fullmatch(local):
        return STEP_PREFIX + step[1].upper()
    if is_campaign_rule(local):
        return local.upper()
    parsed = RuleId.parse(local)
    return str(parsed) if parsed else None


def entry_key(local: str, scheme: Scheme) -> tuple[int, SortKey, int]:
    """Order all ids of a book: rules with their examples, then steps, then named entries."""
    rule, count = split_example(local)
    step = rule.startswith(STEP_PREFIX)
    parsed = RuleId.parse(rule.removeprefix(STEP_PREFIX))
    if parsed is None:
        return 2, (local, 0, (), ""), 0
    return int(step), parsed.sort_key(scheme), count
