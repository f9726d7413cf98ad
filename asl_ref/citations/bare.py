"""A number without a letter: in a list, or in a chapter's own text."""

from asl_ref.citations import context
from asl_ref.citations.cursor import Cursor, Reference
from asl_ref.citations.ids import RuleId
from asl_ref.citations.patterns import PATTERNS, WORDS


def read_bare(cursor: Cursor, start: int, end: int) -> Reference | None:
    """The citation that a bare number makes, if it makes one."""
    joiner = cursor.joiner(start)
    if cursor.chapter is None and not joiner:
        return None
    number = RuleId.parse(cursor.text[start:end])
    if not number:
        return None
    if not number.parts:
        return _bare_section(cursor, start, end, number)
    previous = cursor.previous() if joiner else None
    # "A7.3 to 7.309" is a list, but not "halved by A7.22 to 3.5".
    if joiner and joiner["span"] and previous and previous.section != number.section:
        previous = None
    rule = _with_letter(cursor, number, previous)
    if not rule or not cursor.fits_scheme(rule):
        return None
    reference = cursor.with_range(start, end, rule)
    if context.is_value(cursor.text, start, reference.end):
        return None
    accepted = _continues_list(cursor, reference, rule, previous) or _is_own_rule(
        cursor, reference, rule
    )
    return reference if accepted else None


def read_short(cursor: Cursor, last: Reference) -> Reference | None:
    """The ".52" of "7.51 & .52"."""
    match = PATTERNS.listed_short.match(cursor.text, last.end)
    base = cursor.previous() if match else None
    if not match or not base or not base.parts:
        return None
    rule = base._replace(parts=(*base.parts[:-1], match["number"][1:]), suffix="")
    reference = cursor.with_range(match.start("number"), match.end(), rule)
    likely = reference.id in cursor.outline or context.stands_alone(cursor.text, reference.end)
    return reference if likely and not context.has_unit(cursor.text, reference.end) else None


def _with_letter(cursor: Cursor, number: RuleId, previous: RuleId | None) -> RuleId | None:
    """The book returns to its own chapter; players carry the last letter on."""
    letters = [cursor.chapter, previous.chapter if previous else None]
    options = [number._replace(chapter=letter) for letter in letters if letter is not None]
    if not options:
        return None
    continues = previous and previous.section == number.section
    known = (option for option in options if str(option) in cursor.outline)
    return next(known, options[-1] if continues else options[0])


def _continues_list(
    cursor: Cursor, reference: Reference, rule: RuleId, last: RuleId | None
) -> bool:
    if not last:
        return False
    if rule[:2] == last[:2]:
        return True
    alone = context.stands_alone(cursor.text, reference.end)
    precise = rule.parts[0] not in WORDS["fractions"]
    if reference.id in cursor.outline:
        return precise or alone
    return precise and alone and cursor.has_section(rule)


def _is_own_rule(cursor: Cursor, reference: Reference, rule: RuleId) -> bool:
    text, start, end = cursor.text, reference.start, reference.end
    if rule.chapter != cursor.chapter:
        return False
    digits = ".".join(rule.parts)
    fraction = digits in WORDS["fractions"] and not reference.until
    called = context.is_called_rule(text, start, end)
    if reference.id not in cursor.outline:
        return called and not fraction and cursor.has_section(rule)
    if called or (context.opens_line(text, start) and PATTERNS.heading_after.match(text, end)):
        return True
    if fraction:
        opens = context.opens_bracket(text, start) or context.word_before(text, start) == "in"
        return opens and context.stands_alone(text, end)
    return (
        len(digits) > 1
        or "-." in text[start:end].replace("–", "-")
        or context.is_weakly_cued(text, start)
        or bool(PATTERNS.listed_number.match(text, end))
        or bool(context.mark_before(text, start) == "," and PATTERNS.close_after.match(text, end))
    )


def _bare_section(cursor: Cursor, start: int, end: int, number: RuleId) -> Reference | None:
    """As in "(15.)" and "Section 25"."""
    text, local = cursor.text, f"{cursor.chapter}{number}"
    if cursor.chapter is None or local not in cursor.outline:
        return None
    word = context.word_before(text, start)
    called = word == "section" or (word == "rule" and context.stands_alone(text, end))
    opened = word in ("see", "per") or context.opens_bracket(text, start)
    if called or (opened and PATTERNS.section_dot.match(text, end)):
        return Reference(start, end, local)
    return None
