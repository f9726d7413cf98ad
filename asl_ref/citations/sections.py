"""A section's id, such as B7, which also names a hex, a scenario, a tank and a breakdown number."""

import re

from asl_ref.citations import context
from asl_ref.citations.cursor import Cursor, Reference
from asl_ref.citations.ids import RuleId
from asl_ref.citations.patterns import PATTERNS, WORDS

_ROWS_OF_A_BOARD = len(WORDS["board_rows"])


def read_section(cursor: Cursor, start: int, end: int, section: RuleId) -> Reference | None:
    """The citation of a section, if something near says that it is one."""
    text, reference = cursor.text, cursor.with_range(start, end, section)
    capital = text[start].isupper()
    word = context.word_before(text, start)
    if word in WORDS["section_labels"]:
        return None
    called = word in ("rule", "section")
    # "Q1" is a question.
    if reference.id not in cursor.outline or section.chapter == "Q":
        return reference if called and capital else None
    if context.word_after(text, reference.end) in WORDS["hex_nouns"] and not called:
        return None
    names = cursor.outline.section_names.get(reference.id, "")
    if _is_cued(text, reference, section, names):
        return reference
    accepted = capital and (
        _is_listed(cursor, reference)
        or _is_titled(text, reference, names)
        or _heads_question(text, reference, section)
        or _spans_sections(cursor, reference, section)
        or _is_aside(cursor, reference, section, names)
    )
    return reference if accepted else None


def _is_off_board(section: RuleId) -> bool:
    """Whether its number is too high for a hex."""
    return (section.section or 0) > _ROWS_OF_A_BOARD


def _could_be_section(text: str, start: int) -> bool:
    return not PATTERNS.not_a_section.search(context.before(text, start))


def _is_cued(text: str, reference: Reference, section: RuleId, names: str) -> bool:
    """As in "see A11" and "the B7 rules"."""
    word, window = context.word_before(text, reference.start), context.before(text, reference.start)
    after = context.word_after(text, reference.end)
    if after in WORDS["section_nouns"]:
        return True
    if word == "also":
        return bool(PATTERNS.see_also.search(window))
    if word == "read":
        return _could_be_section(text, reference.start)
    if word != "see":
        return word in WORDS["section_cues"]
    if PATTERNS.scenario_title.match(text, reference.end) and section.chapter == "A":
        return _is_titled(text, reference, names)
    advises = _is_off_board(section) or after == "for" or bool(PATTERNS.advice.search(window))
    return advises and not PATTERNS.sight.search(window)


def _is_listed(cursor: Cursor, reference: Reference) -> bool:
    """As in "A7.7, A10.5, & B27" and "B27., B27.1"."""
    text = cursor.text
    if (joiner := cursor.joiner(reference.start)) and cursor.last:
        if "." not in cursor.last.id or "&" in joiner[0]:
            return True
        return not joiner["span"] and context.stands_alone(text, reference.end)
    opens_list = not context.word_before(text, reference.start) or text.startswith(
        ".", reference.end
    )
    return opens_list and bool(PATTERNS.listed_rule.match(text, reference.end))


def _is_titled(text: str, reference: Reference, names: str) -> bool:
    """As in "A11 Close Combat"."""
    title = names.partition("|")[0].partition("(")[0].strip().lower()
    shown = text[reference.end : reference.end + context.WINDOW].lstrip(" .:(")
    return bool(title) and shown[:1].isupper() and shown.lower().startswith(title)


def _heads_question(text: str, reference: Reference, section: RuleId) -> bool:
    """As in "B27. May a unit…" at the start of a line. "A1." is more often the first answer."""
    if section.chapter == "A" and not _is_off_board(section):
        return False
    return (
        context.opens_line(text, reference.start)
        and context.mark_before(text, reference.start) in ".?!}"
        and bool(PATTERNS.question_after.match(text, reference.end))
    )


def _spans_sections(cursor: Cursor, reference: Reference, first: RuleId) -> bool:
    """Whether a range such as E4-E12 is too long for a hexside, and not called a move."""
    last = RuleId.parse(reference.until or "")
    if not last or reference.until not in cursor.outline:
        return False
    long = (last.section or 0) > max((first.section or 0) + 1, _ROWS_OF_A_BOARD)
    return long and _could_be_section(cursor.text, reference.start)


def _is_aside(cursor: Cursor, reference: Reference, section: RuleId, names: str) -> bool:
    """As in "a pillbox (B30)"."""
    text, start = cursor.text, reference.start
    dotted = text.startswith(".", reference.end)
    if not context.is_enclosed(text, start, reference.end + dotted):
        return False
    if _names_section(" ".join(context.before(text, start).split()[-5:]), names):
        return True
    unlike_hex = _is_off_board(section) and reference.id not in WORDS["breakdown_numbers"]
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
