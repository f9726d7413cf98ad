"""A section's id, such as B7, which also names a hex, a scenario, a tank and a breakdown number."""

import re

from asl_ref.citations import context
from asl_ref.citations.cursor import Cursor, Reference
from asl_ref.citations.ids import RuleId
from asl_ref.citations.patterns import PATTERNS, WORDS

_ROWS_OF_A_BOARD = 10


def read_section(cursor: Cursor, start: int, end: int, section: RuleId) -> Reference | None:
    """The citation of a section, if something near says that it is one."""
    text, found = cursor.text, cursor.with_range(start, end, section)
    capital = text[start].isupper()
    word = context.word_before(text, start)
    if word in WORDS["section_labels"]:
        return None
    called = word in ("rule", "section")
    # "Q1" is a question.
    if found.id not in cursor.outline or section.chapter == "Q":
        return found if called and capital else None
    if context.word_after(text, found.end) in WORDS["hex_nouns"] and not called:
        return None
    names = cursor.outline.section_names.get(found.id, "")
    if _is_cued(text, found, section, names):
        return found
    accepted = capital and (
        _is_listed(cursor, found)
        or _is_titled(text, found, names)
        or _heads_question(text, found, section)
        or _spans_sections(cursor, found, section)
        or _is_aside(cursor, found, section, names)
    )
    return found if accepted else None


def _could_be_section(text: str, start: int) -> bool:
    return not PATTERNS.not_a_section.search(context.before(text, start))


def _is_cued(text: str, found: Reference, section: RuleId, names: str) -> bool:
    """As in "see A11" and "the B7 rules"."""
    word, window = context.word_before(text, found.start), context.before(text, found.start)
    after = context.word_after(text, found.end)
    if after in WORDS["section_nouns"]:
        return True
    if word == "also":
        return bool(PATTERNS.see_also.search(window))
    if word == "read":
        return _could_be_section(text, found.start)
    if word != "see":
        return word in WORDS["section_cues"]
    if PATTERNS.scenario_title.match(text, found.end) and section.chapter == "A":
        return _is_titled(text, found, names)
    off_board = (section.section or 0) > _ROWS_OF_A_BOARD
    advises = off_board or after == "for" or bool(PATTERNS.advice.search(window))
    return advises and not PATTERNS.sight.search(window)


def _is_listed(cursor: Cursor, found: Reference) -> bool:
    """As in "A7.7, A10.5, & B27" and "B27., B27.1"."""
    text = cursor.text
    if (joiner := cursor.joiner(found.start)) and cursor.last:
        if "." not in cursor.last.id or "&" in joiner[0]:
            return True
        return not joiner["span"] and context.stands_alone(text, found.end)
    opens_list = not context.word_before(text, found.start) or text.startswith(".", found.end)
    return opens_list and bool(PATTERNS.listed_rule.match(text, found.end))


def _is_titled(text: str, found: Reference, names: str) -> bool:
    """As in "A11 Close Combat"."""
    title = names.partition("|")[0].partition("(")[0].strip().lower()
    shown = text[found.end : found.end + context.WINDOW].lstrip(" .:(")
    return bool(title) and shown[:1].isupper() and shown.lower().startswith(title)


def _heads_question(text: str, found: Reference, section: RuleId) -> bool:
    """As in "B27. May a unit…" at the start of a line. "A1." is more often the first answer."""
    if section.chapter == "A" and (section.section or 0) <= _ROWS_OF_A_BOARD:
        return False
    return (
        context.opens_line(text, found.start)
        and context.mark_before(text, found.start) in ".?!}"
        and bool(PATTERNS.question_after.match(text, found.end))
    )


def _spans_sections(cursor: Cursor, found: Reference, first: RuleId) -> bool:
    """Whether a range such as E4-E12 is too long for a hexside, and not called a move."""
    last = RuleId.parse(found.until or "")
    if not last or found.until not in cursor.outline:
        return False
    long = (last.section or 0) > max((first.section or 0) + 1, _ROWS_OF_A_BOARD)
    return long and _could_be_section(cursor.text, found.start)


def _is_aside(cursor: Cursor, found: Reference, section: RuleId, names: str) -> bool:
    """As in "a pillbox (B30)"."""
    text, start = cursor.text, found.start
    dotted = text.startswith(".", found.end)
    if not context.is_enclosed(text, start, found.end + dotted):
        return False
    if _names_section(" ".join(context.before(text, start).split()[-5:]), names):
        return True
    # B11 and B12 are common breakdown numbers.
    unlike_hex = (section.section or 0) > _ROWS_OF_A_BOARD and found.id not in ("B11", "B12")
    return bool(cursor.chapter or unlike_hex or dotted) and _could_be_section(text, start)


def _names_section(nearby: str, names: str) -> bool:
    """Whether a few words hold one of a section's names, in any of its forms."""
    for name in PATTERNS.section_name.findall(names):
        if name.isupper():
            if re.search(rf"\b{name}s?\b", nearby):
                return True
        elif len(name) > 3 and re.search(
            rf"\b{name.removesuffix('s')[:5].lower()}", nearby.lower()
        ):
            return True
    return False
