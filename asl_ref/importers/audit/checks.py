"""Signs, in the entries themselves, that a book was misread.

Each check gives the ids that it doubts, with a sentence for the reader. It has its own patterns:
those that cut the book would only agree with themselves.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from asl_ref.citations.ids import RuleId, split_example
from asl_ref.citations.outline import Outline
from asl_ref.library.entries import Block, Entry, Figure, Paragraph, plain_text

_NUMBER = r"(?:[A-Z]?[0-9]{1,3}|[A-Z])(?:\.[0-9]{1,4})+[a-z]?"
# The group `opens` is "" at the very start of a paragraph, and None in the middle of a sentence.
_HEADING = re.compile(
    rf"(?:(?P<opens>\A\W{{0,3}}|[.!?][)\]”\"]? \W{{0,2}})| )(?P<number>{_NUMBER})"
    r"(?:[-–][0-9.A-Z]+)?[.):]? "
    r"(?=(?P<capitals>[A-Z]{3}[^a-z:]{0,60}:)|(?P<title>[A-Z][\w ,/&’'-]{2,50}(?::|\Z))|[A-Z])"
)
# Every such heading holds this, which is far quicker to search for.
_POSSIBLE_HEADING = re.compile(r"\.[0-9]{1,4}[a-z]?(?:[-–][0-9.A-Z]+)?[.):]? [A-Z]")
_CITATION = re.compile(rf"(?:\(|\b(?:[Ss]ee|per|[Rr]ule) )({_NUMBER})(?![0-9%]| [a-zA-Z]{{2}}\))")
_UNFINISHED = re.compile(
    r"(?:\b(?:an?|at|by|for|from|its|of|than|that|the|their|with)|[a-z]{2}-)\Z"
)
# A rule is doubted if it has so many characters, and so many times those of its neighbours.
_LONG_RULE = 6000
_TIMES_LONGER = 12
# How many rules on each side are a rule's neighbours.
_NEIGHBOURS = 10


class DoubtedEntry(NamedTuple):
    """What a check found. The id is empty if the doubt is of the whole source."""

    id: str
    reason: str


class CannotCheckError(Exception):
    """Why a check says nothing of this source."""


@dataclass(frozen=True)
class AuditedBook:
    """The entries of a source, and what the library knew of its book before."""

    entries: Sequence[Entry]
    known: Outline
    # The known rules that the source was expected to hold, and does not.
    missing: Sequence[str] = ()
    # The ids whose heading was a range, which stands for the rules that follow too.
    ranges: Sequence[str] = ()

    def of_kinds(self, *kinds: str) -> list[Entry]:
        """The entries of some kinds, in the file's order."""
        return [entry for entry in self.entries if entry.kind in kinds]

    @cached_property
    def rules(self) -> list[tuple[RuleId, Entry]]:
        """The numbered rules and sections, in the file's order."""
        parsed = [(RuleId.parse(entry.id), entry) for entry in self.of_kinds("rule", "section")]
        return [(rule, entry) for rule, entry in parsed if rule]

    @cached_property
    def ids(self) -> set[RuleId]:
        """Their ids, and those of their ancestors."""
        ids: set[RuleId] = set()
        for rule, _ in self.rules:
            ids.update([rule, *rule.ancestors(self.known.scheme)])
        return ids

    @cached_property
    def gaps(self) -> dict[RuleId, RuleId]:
        """For each rule whose predecessor is not there, the number of that."""
        gaps = {}
        for rule, _ in self.rules:
            predecessor = _predecessor(rule, self.known)
            if predecessor and predecessor not in self.ids:
                gaps[rule] = predecessor
        return gaps

    def is_scattered_at(self, index: int) -> bool:
        """Whether gaps are so common there that the file only picks rules of a larger book."""
        neighbours = self.rules[_neighbourhood(index)]
        return bool(self.known.chapters) and sum(rule in self.gaps for rule, _ in neighbours) > 2

    @property
    def is_continuous(self) -> bool:
        """Whether it is an unbroken part of the book, and no choice of scattered rules."""
        return len(self.rules) > 1 and 2 * len(self.gaps) <= len(self.rules)


def _neighbourhood(index: int) -> slice:
    return slice(max(0, index - _NEIGHBOURS), index + _NEIGHBOURS + 1)


def _predecessor(rule: RuleId, outline: Outline) -> RuleId | None:
    """The number that must come before this one: 7.22 before 7.23, but none before 7.21."""
    if rule.suffix:
        # Books skip the letters that look like digits.
        letter = {"m": "k", "p": "n", "j": "h"}.get(rule.suffix, chr(ord(rule.suffix) - 1))
        return rule._replace(suffix=letter) if letter.isalpha() else None
    if rule.parts in ((), ("0",)):
        # Some books start each group of sections at a new hundred.
        if rule.section is None or rule.section % 100 < 2:
            return None
        return RuleId(rule.chapter, rule.section - 1)
    last = rule.parts[-1]
    counts_by_digit = outline.scheme == "path" and rule.section is not None
    if int(last[-1] if counts_by_digit else last) <= 1:
        return None
    lower = str(int(last) - 1)
    if last.startswith("0"):
        lower = lower.zfill(len(last))
    return rule._replace(parts=(*rule.parts[:-1], lower))


def check_numbering(book: AuditedBook) -> Iterator[DoubtedEntry]:
    """A number is skipped, or out of order. The rule before a gap may hold the lost one's text."""
    if not book.is_continuous and not book.missing:
        raise CannotCheckError("the rules are few, scattered or unnumbered")
    scheme, missing = book.known.scheme, set(book.missing)
    for index, ((rule, entry), (next_rule, next_entry)) in enumerate(pairwise(book.rules)):
        if rule.chapter != next_rule.chapter:
            continue
        if next_rule.sort_key(scheme) < rule.sort_key(scheme):
            yield DoubtedEntry(next_entry.id, f"It is out of order, after {rule}.")
            continue
        lost = []
        if rule.chapter in book.known.complete:
            between = book.known.between(entry.id, next_entry.id)[1:-1] if missing else []
            lost = [known_id for known_id in between if known_id in missing]
        elif next_rule in book.gaps and book.is_continuous and not book.is_scattered_at(index):
            lost = [str(book.gaps[next_rule])]
        if lost and entry.id not in book.ranges:
            reason = f"No {lost[0]} was found after it, and it may hold that rule's text."
            yield DoubtedEntry(entry.id, reason)


def check_headings(book: AuditedBook) -> Iterator[DoubtedEntry]:
    """A text holds what looks like the heading of another rule."""
    imported = {rule for rule, _ in book.rules}
    for entry in book.of_kinds("rule", "section", "example"):
        if buried := _buried_heading(entry, imported, book):
            yield DoubtedEntry(entry.id, f"It holds what looks like the heading of {buried}.")


def _buried_heading(entry: Entry, imported: set[RuleId], book: AuditedBook) -> RuleId | None:
    host = RuleId.parse(split_example(entry.id)[0])
    for text in filter(_POSSIBLE_HEADING.search, _paragraphs(entry)):
        for match in _HEADING.finditer(text):
            rule = RuleId.parse(match["number"])
            if not rule:
                continue
            if host and not rule.chapter:
                rule = rule._replace(chapter=host.chapter)
            # A number that was imported elsewhere is doubted only in the full form of a heading.
            has_full_form = rule != host and match["opens"] == "" and match["capitals"]
            if (has_full_form or rule not in imported) and _could_head(match, rule, host, book):
                return rule
    return None


def _could_head(match: re.Match[str], rule: RuleId, host: RuleId | None, book: AuditedBook) -> bool:
    """Whether a number in the text of the rule `host` reads as a heading, and not as a citation."""
    if rule.section is None and not book.known.chapters:
        return False
    if match["capitals"]:
        return True
    if not host:
        return match["opens"] == "" and bool(match["title"])
    if match["opens"] is None or not (match["title"] or book.is_continuous):
        return False
    sections_ahead = (rule.section or 0) - (host.section or 0)
    is_later = rule.sort_key(book.known.scheme) > host.sort_key(book.known.scheme)
    return rule.chapter == host.chapter and 0 <= sections_ahead <= 1 and is_later


def _paragraphs(entry: Entry) -> list[str]:
    return [block.text for block in entry.blocks if isinstance(block, Paragraph)]


def check_lengths(book: AuditedBook) -> Iterator[DoubtedEntry]:
    """A rule is far longer than its neighbours, as it is when their headings were missed."""
    measured = [(entry, _longest_stretch(entry)) for _, entry in book.rules]
    measured = [(entry, length) for entry, length in measured if length]
    if len(measured) < 4:
        raise CannotCheckError("there are too few rules to compare")
    for index, (entry, length) in enumerate(measured):
        if length <= _LONG_RULE:
            continue
        times = length / median(other for _, other in measured[_neighbourhood(index)])
        if times > _TIMES_LONGER:
            reason = f"It is {times:.0f} times as long as its neighbours, and may hold more."
            yield DoubtedEntry(entry.id, reason)


def _longest_stretch(entry: Entry) -> int:
    """The most characters between two titles. A rule that titles divide may well be long."""
    stretches = [0]
    for text in _paragraphs(entry):
        if re.fullmatch(r"[A-Z][^.:]{3,50}", text):
            stretches.append(0)
        stretches[-1] += len(text)
    return max(stretches)


def check_sentences(book: AuditedBook) -> Iterator[DoubtedEntry]:
    """A paragraph stops, or starts, in the middle of a sentence."""
    entries = book.of_kinds("rule", "section", "example", "step")
    long_texts = [text for entry in entries for text in _paragraphs(entry) if _is_long(text)]
    unpunctuated = sum(text[-1].isalpha() for text in long_texts)
    uses_full_stops = unpunctuated <= max(1, len(long_texts) / 20)
    for entry in entries:
        is_numbered = entry.id[-1:].isupper() or "." in entry.id or entry.id.isdigit()
        if is_numbered and (reason := _broken_sentence(entry, uses_full_stops=uses_full_stops)):
            yield DoubtedEntry(entry.id, reason)


def _is_long(text: str) -> bool:
    return text.count(" ") > 11


def _broken_sentence(entry: Entry, *, uses_full_stops: bool) -> str | None:
    blocks = [block for block in entry.blocks if not isinstance(block, Figure)]
    for before, block, after in zip([None, *blocks], blocks, [*blocks[1:], None], strict=False):
        if not isinstance(block, Paragraph) or block.text.count(" ") < 5:
            continue
        if _breaks_off(block, after, uses_full_stops=uses_full_stops):
            return f"A sentence breaks off at “{' '.join(block.text.split()[-5:])}”."
        if _starts_midway(block, before):
            return f"A sentence starts midway, at “{' '.join(block.text.split()[:5])}”."
    return None


def _breaks_off(paragraph: Paragraph, after: Block | None, *, uses_full_stops: bool) -> bool:
    text = paragraph.text
    prose_follows = isinstance(after, Paragraph) and not after.marker and after.text[0].isalpha()
    if after and not prose_follows:
        # A sentence may lead into a list or a table.
        return False
    if _UNFINISHED.search(text[-12:]):
        return True
    needs_full_stop = uses_full_stops and not after and not paragraph.marker and _is_long(text)
    return needs_full_stop and bool(re.fullmatch("[a-z]+,?", text.rpartition(" ")[2]))


def _starts_midway(paragraph: Paragraph, before: Block | None) -> bool:
    if paragraph.marker or not (isinstance(before, Paragraph) and before.text.endswith(".")):
        return False
    return bool(re.match(r"[a-z]{2,}[ ,.] ?[a-z]", paragraph.text))


def check_citations(book: AuditedBook) -> Iterator[DoubtedEntry]:
    """Most citations lead nowhere, as they do when the rules got the wrong numbers."""
    complete = book.known.complete
    if not book.is_continuous and not complete:
        raise CannotCheckError("the rest of the book is not known")
    cited = [rule for entry in book.entries for rule in _cited_rules(entry)]
    if complete:
        cited = [rule for rule in cited if rule.chapter in complete]
    if len(cited) < 4:
        raise CannotCheckError("there are too few")
    dead = sum(rule not in book.ids and str(rule) not in book.known for rule in cited)
    if 2 * dead > len(cited):
        reason = f"{dead:,} of its {len(cited):,} citations lead nowhere"
        yield DoubtedEntry("", f"{reason}: the numbers may be misread.")


def _cited_rules(entry: Entry) -> Iterator[RuleId]:
    for number in _CITATION.findall(plain_text(entry.blocks)):
        if rule := RuleId.parse(number):
            yield rule._replace(chapter=rule.chapter or entry.chapter or "")
