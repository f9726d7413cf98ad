"""Find the citations in a text, in one pass.

A pattern finds each number. Its form, the words around it and the book's outline then decide
whether it is a citation; a false link is worse than a missed one.

`site/embed/scanner.js` makes the same decisions in a browser. A test compares the two.
"""

import re

from asl_ref.citations import context
from asl_ref.citations.bare import read_bare, read_short
from asl_ref.citations.cursor import Cursor, Reference
from asl_ref.citations.ids import STEP_PREFIX, RuleId
from asl_ref.citations.outline import Outline
from asl_ref.citations.patterns import PATTERNS, WORDS
from asl_ref.citations.sections import read_section

__all__ = ["Reference", "scan"]

# The most that a candidate has before its first digit: "CG" and an indented line break.
_BEFORE_HINT = 19


def scan(text: str, outline: Outline, chapter: str | None = None) -> list[Reference]:
    """The citations in a text that stands in `chapter`, if in any. No two of them overlap.

    >>> scan("see A7.35-.353", Outline(["A7.35", "A7.353"]))
    [Reference(start=4, end=14, id='A7.35', until='A7.353')]
    """
    cursor = Cursor(text, outline, chapter)
    references = []
    place = 0
    while match := _next_candidate(text, place):
        reference = _read(cursor, match)
        # In "chapter B 7.2" the number gets a second chance without its letter.
        place = match.end() if match["gap"] in (None, ".") else match.start("number")
        while reference:
            references.append(reference)
            cursor.last = reference
            place = reference.end
            reference = read_short(cursor, reference)
    return references


def _next_candidate(text: str, place: int) -> re.Match[str] | None:
    hint = PATTERNS.hint.search(text, place)
    return hint and PATTERNS.candidate.search(text, max(place, hint.start() - _BEFORE_HINT))


def _read(cursor: Cursor, match: re.Match[str]) -> Reference | None:
    start, end = match.span()
    if match["letter"]:
        return _read_lettered(cursor, match)
    if match["number"]:
        return _read_step(cursor, start, end) or read_bare(cursor, start, end)
    return _read_campaign_rule(cursor, match) if match["campaign"] else None


def _read_lettered(cursor: Cursor, match: re.Match[str]) -> Reference | None:
    """A number with its chapter's letter: "A11.19", "A.15", "A 11.19" or "B7"."""
    text = cursor.text
    start, end = match.span()
    letter, gap, number = match.group("letter", "gap", "number")
    # The letter may end another word: "Q&A 11.1", "U.S.7", "it's 7.2".
    if letter.upper() not in cursor.outline.chapters or (
        PATTERNS.initial.search(context.before(text, start, 3))
    ):
        return None
    dotted = "." in number
    rule = RuleId.parse(letter + ("." if gap == "." and not dotted else "") + number)
    if not rule or not cursor.fits_scheme(rule):
        return None
    if context.word_before(text, start) in WORDS["rule_labels"]:
        return None
    if not rule.parts:
        if gap:
            return None
        return _read_broken_id(cursor, start, end, rule) or read_section(cursor, start, end, rule)
    reference = cursor.with_range(start, end, rule)
    if not dotted:
        accepted = _is_introductory(cursor, reference, rule)
    elif gap and gap != ".":
        accepted = _is_spaced(cursor, reference, rule)
    else:
        sloppy = letter.islower() or bool(gap)
        accepted = reference.id in cursor.outline or _is_unknown_rule(
            cursor, reference, rule, sloppy
        )
    return reference if accepted else None


def _is_unknown_rule(cursor: Cursor, reference: Reference, rule: RuleId, sloppy: bool) -> bool:
    """Whether an id that the book lacks is still meant as a rule. "a7.2" is written `sloppy`."""
    text, start, end = cursor.text, reference.start, reference.end
    if sloppy:
        likely = len(rule.parts[0]) > 1 or context.is_called_rule(text, start, end)
        return likely and cursor.has_section(rule) and not context.has_unit(text, end)
    # "L2.5" is more often a level than a rule of a chapter of which nothing is known.
    if f"{rule.chapter}1" not in cursor.outline and len(rule.parts[0]) == 1:
        return context.is_cued(text, start, end)
    return True


def _is_introductory(cursor: Cursor, reference: Reference, rule: RuleId) -> bool:
    """As in "A.15", one of the rules that open a chapter."""
    text, start = cursor.text, reference.start
    if context.word_before(text, start) == "table":
        return False
    if reference.id in cursor.outline:
        return True
    if text[start].islower() or len(rule.parts[0]) > 2:
        return False
    if f"{rule.chapter}.1" in cursor.outline:
        return True
    # "P.56" and "Q.1" are a page and a question.
    return rule.chapter not in "PQ" and context.is_called_rule(text, start, reference.end)


def _is_spaced(cursor: Cursor, reference: Reference, rule: RuleId) -> bool:
    """As in "A 11.19", where the letter could also be a word."""
    text, start, letter = cursor.text, reference.start, cursor.text[reference.start]
    if reference.id not in cursor.outline or context.has_unit(text, reference.end):
        return False
    if context.word_before(text, start) in ("case", "company"):
        return False
    precise = len(rule.parts[0]) > 1 and rule.parts[0] not in WORDS["fractions"]
    if letter.islower():
        return precise and (letter != "a" or context.is_called_rule(text, start, reference.end))
    could_be_article = letter == "A" and context.mark_before(text, start) in '.!?:"“'
    return not could_be_article or precise or context.stands_alone(text, reference.end)


def _read_broken_id(cursor: Cursor, start: int, end: int, section: RuleId) -> Reference | None:
    """An id that a line end cuts after its dot."""
    text = cursor.text
    match = PATTERNS.broken_digits.match(text, end)
    if not match:
        return None
    reference = cursor.with_range(start, match.end(), section._replace(parts=(match["digits"],)))
    if reference.id not in cursor.outline or context.has_unit(text, reference.end):
        return None
    if len(match["digits"]) > 1:
        return reference
    # One digit may as well open the next sentence, or number the next item of a list.
    numbers_item = text.startswith((". ", ") "), reference.end) and (
        context.mark_before(text, start) != "("
    )
    return reference if context.stands_alone(text, reference.end) and not numbers_item else None


def _read_step(cursor: Cursor, start: int, end: int) -> Reference | None:
    """A step of the sequence of play: "ASOP 3.41A", "step 3.41A"."""
    text = cursor.text
    number = text[start:end].upper()
    if not cursor.outline.chapters or not PATTERNS.step_number.match(number):
        return None
    named = PATTERNS.asop_before.search(context.before(text, start, 16))
    if named:
        # The name is part of the citation, unless a bracket opens after it.
        first = start if "(" in named[0] else start - len(named[0])
        return Reference(first, end, STEP_PREFIX + number)
    listed = cursor.last and cursor.last.id.startswith(STEP_PREFIX) and cursor.joiner(start)
    if number[-1].isalpha() and (listed or context.word_before(text, start) in ("step", "steps")):
        return Reference(start, end, STEP_PREFIX + number)
    return None


def _read_campaign_rule(cursor: Cursor, match: re.Match[str]) -> Reference | None:
    """A rule of a campaign game: "OCG8", or "RB CG8"."""
    start, chapter, campaigns = match.start(), match["campaign"][0], cursor.outline.campaigns
    if match["campaign"].strip() == "CG":
        game = PATTERNS.campaign_before.search(context.before(cursor.text, start, 12))
        if not game:
            return None
        start, chapter = start - len(game[0]), campaigns.get(game["game"], "")
    # The game's name must not lie in the last citation.
    if chapter not in campaigns.values() or (cursor.last and start < cursor.last.end):
        return None
    return Reference(start, match.end(), f"{chapter}CG{int(match['campaign_rule'])}")
