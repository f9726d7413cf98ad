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

from asl_ref.citations.ids import RuleId, split_example
from asl_ref.citations.outline import Outline
from asl_ref.library.entries import Block, Entry, Figure, Paragraph, plain_text

Finding = tuple[str, str]

_NUMBER = r"(?:[A-Z]?[0-9]{1,3}|[A-Z])(?:\.[0-9]{1,4})+[a-z]?"
_HEADING = re.compile(
    rf"(?:(?P<opens>\A\W{{0,3}}|[.!?][)\]”\"]? \W{{0,2}})| )(?P<number>{_NUMBER})"
    r"(?:[-–][0-9.A-Z]+)?[.):]? "
    r"(?=(?P<capitals>[A-Z]{3}[^a-z:]{0,60}:)|(?P<title>[A-Z][\w ,/&’'-]{2,50}(?::|\Z))|[A-Z])"
)
_CITATION = re.compile(rf"(?:\(|\b(?:[Ss]ee|per|[Rr]ule) )({_NUMBER})(?![0-9%]| [a-zA-Z]{{2}}\))")
_DANGLING = re.compile(r"(?:\b(?:an?|at|by|for|from|its|of|than|that|the|their|with)|[a-z]{2}-)\Z")
# A rule is doubted that has so many characters, and so many times those of its neighbours.
_LONG, _TIMES, _NEIGHBOURS = 6000, 12, 10


class CannotCheckError(Exception):
    """Why a check says nothing of this source."""


@dataclass(frozen=True)
class Book:
    """The entries of a source, and what the library knew of its book before."""

    entries: Sequence[Entry]
    known: Outline
    # The known rules that the source was expected to hold, and does not.
    missing: Sequence[str] = ()
    # The ids whose heading was a range, which stands for the rules that follow too.
    ranges: Sequence[str] = ()

    @cached_property
    def rules(self) -> list[tuple[RuleId, Entry]]:
        """The numbered rules and sections, in the file's order."""
        own = (each for each in self.entries if each.kind in ("rule", "section"))
        return [(rule, each) for each in own if (rule := RuleId.parse(each.id))]

    @cached_property
    def ids(self) -> frozenset[RuleId]:
        """Their ids, with all that stand above them."""
        scheme = self.known.scheme
        return frozenset(x for rule, _ in self.rules for x in (rule, *rule.ancestors(scheme)))

    @cached_property
    def gaps(self) -> dict[RuleId, RuleId]:
        """For each rule that lacks it, the number that should come just before."""
        before = ((rule, _predecessor(rule, self.known)) for rule, _ in self.rules)
        return {rule: lost for rule, lost in before if lost and lost not in self.ids}

    def is_scattered_at(self, place: int) -> bool:
        """Whether gaps are so common there that the file only picks rules of a larger book."""
        near = self.rules[max(0, place - _NEIGHBOURS) : place + _NEIGHBOURS + 1]
        return bool(self.known.chapters) and sum(rule in self.gaps for rule, _ in near) > 2

    @property
    def is_continuous(self) -> bool:
        """Whether it is a run of the book, and no choice of scattered rules."""
        return len(self.rules) > 1 and 2 * len(self.gaps) <= len(self.rules)


def _predecessor(rule: RuleId, outline: Outline) -> RuleId | None:
    if rule.suffix:
        # Books skip the letters that look like digits.
        letter = {"m": "k", "p": "n", "j": "h"}.get(rule.suffix, chr(ord(rule.suffix) - 1))
        return rule._replace(suffix=letter) if letter.isalpha() else None
    if rule.parts in ((), ("0",)):
        first = rule.section is None or rule.section % 100 < 2
        return None if first else RuleId(rule.chapter, (rule.section or 0) - 1)
    last = rule.parts[-1]
    step = int(last[-1] if outline.scheme == "path" and rule.section is not None else last)
    lower = str(int(last) - 1).zfill(len(last) * last.startswith("0"))
    return rule._replace(parts=(*rule.parts[:-1], lower)) if step > 1 else None


def numbering(book: Book) -> Iterator[Finding]:
    """A number is skipped, or out of order. The rule before a gap may hold the lost one's text."""
    if not book.is_continuous and not book.missing:
        raise CannotCheckError("the rules are few, scattered or unnumbered")
    scheme, expected = book.known.scheme, set(book.missing)
    for place, ((before, entry), (rule, following)) in enumerate(pairwise(book.rules)):
        if rule.chapter in book.known.complete:
            between = book.known.between(entry.id, following.id)[1:-1] if expected else []
            lost = next((each for each in between if each in expected), None)
        else:
            skipped = rule in book.gaps and book.is_continuous and not book.is_scattered_at(place)
            lost = str(book.gaps[rule]) if skipped else None
        if before.chapter == rule.chapter and rule.sort_key(scheme) < before.sort_key(scheme):
            yield following.id, f"It is out of order, after {before}."
        elif lost and entry.id not in book.ranges and before.chapter == rule.chapter:
            yield entry.id, f"No {lost} was found after it, and it may hold that rule's text."


def buried_headings(book: Book) -> Iterator[Finding]:
    """A text holds what looks like the heading of another rule."""
    held = {rule for rule, _ in book.rules}
    for entry in (each for each in book.entries if each.kind in ("rule", "section", "example")):
        own = RuleId.parse(split_example(entry.id)[0])
        for match in (x for text in _paragraphs(entry) for x in _HEADING.finditer(text)):
            rule = RuleId.parse(match["number"])
            rule = rule and rule._replace(chapter=rule.chapter or (own.chapter if own else ""))
            # A number that was found elsewhere is doubted only in the full form of a heading.
            plainly = rule != own and match["opens"] == "" and match["capitals"]
            if rule and (plainly or rule not in held) and _could_head(match, rule, own, book):
                yield entry.id, f"It holds what looks like the heading of {rule}."
                break


def _could_head(match: re.Match[str], rule: RuleId, own: RuleId | None, book: Book) -> bool:
    if rule.section is None and not book.known.chapters:
        return False
    if match["capitals"] or not own:
        return bool(match["capitals"] or (match["opens"] == "" and match["title"]))
    near = rule.chapter == own.chapter and 0 <= (rule.section or 0) - (own.section or 0) <= 1
    later = rule.sort_key(book.known.scheme) > own.sort_key(book.known.scheme)
    return (
        match["opens"] is not None and near and later and bool(match["title"] or book.is_continuous)
    )


def _paragraphs(entry: Entry) -> Iterator[str]:
    return (block.text for block in entry.blocks if isinstance(block, Paragraph))


def lengths(book: Book) -> Iterator[Finding]:
    """A rule is far longer than its neighbours, as it is when their headings were missed."""
    sized = [(x, size) for _, x in book.rules if (size := _longest_stretch(x))]
    if len(sized) < 4:
        raise CannotCheckError("there are too few rules to compare")
    for place, (entry, size) in enumerate(sized):
        near = sized[max(0, place - _NEIGHBOURS) : place + _NEIGHBOURS + 1]
        if size > _LONG and (times := size / median(each for _, each in near)) > _TIMES:
            yield entry.id, f"It is {times:.0f} times as long as its neighbours, and may hold more."


def _longest_stretch(entry: Entry) -> int:
    """A rule may well be long if titles part it, as those of its scenarios do."""
    stretches = [0]
    for text in _paragraphs(entry):
        stretches += [0] * bool(re.fullmatch(r"[A-Z][^.:]{3,50}", text))
        stretches[-1] += len(text)
    return max(stretches)


def sentences(book: Book) -> Iterator[Finding]:
    """A paragraph stops, or starts, in the middle of a sentence."""
    own = [each for each in book.entries if each.kind in ("rule", "section", "example", "step")]
    ends = [text[-1] for each in own for text in _paragraphs(each) if text.count(" ") > 11]
    punctuated = sum(end.isalpha() for end in ends) <= max(1, len(ends) / 20)
    for entry in (
        each for each in own if each.id[-1:].isupper() or "." in each.id or each.id.isdigit()
    ):
        blocks = [block for block in entry.blocks if not isinstance(block, Figure)]
        for before, block, after in zip([None, *blocks], blocks, [*blocks[1:], None], strict=False):
            if not isinstance(block, Paragraph) or block.text.count(" ") < 5:
                continue
            if _breaks_off(block, after, punctuated=punctuated):
                yield entry.id, f"A sentence breaks off at “{' '.join(block.text.split()[-5:])}”."
                break
            if _starts_midway(block, before):
                yield (
                    entry.id,
                    f"A sentence starts midway, at “{' '.join(block.text.split()[:5])}”.",
                )
                break


def _breaks_off(block: Paragraph, after: Block | None, *, punctuated: bool) -> bool:
    text = block.text
    if after and not (
        isinstance(after, Paragraph) and not after.marker and after.text[0].isalpha()
    ):
        return False
    unclosed = punctuated and not after and not block.marker and text.count(" ") > 11
    return bool(_DANGLING.search(text[-12:])) or (
        unclosed and bool(re.search(r" [a-z]+,?\Z", text))
    )


def _starts_midway(block: Paragraph, before: Block | None) -> bool:
    after_sentence = isinstance(before, Paragraph) and before.text.endswith(".")
    return (
        after_sentence and not block.marker and bool(re.match(r"[a-z]{2,}[ ,.] ?[a-z]", block.text))
    )


def citations(book: Book) -> Iterator[Finding]:
    """Most citations lead nowhere, as they do when the rules got the wrong numbers."""
    if not book.is_continuous and not book.known.complete:
        raise CannotCheckError("the rest of the book is not known")
    cited = [
        rule._replace(chapter=rule.chapter or entry.chapter or "")
        for entry in book.entries
        for number in _CITATION.findall(plain_text(entry.blocks))
        if (rule := RuleId.parse(number))
    ]
    cited = [x for x in cited if not book.known.complete or x.chapter in book.known.complete]
    if len(cited) < 4:
        raise CannotCheckError("there are too few")
    dead = sum(rule not in book.ids and str(rule) not in book.known for rule in cited)
    if 2 * dead > len(cited):
        yield (
            "",
            f"{dead:,} of its {len(cited):,} citations lead nowhere: the numbers may be misread.",
        )
