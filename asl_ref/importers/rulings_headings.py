"""What one line of a Q&A or errata compilation says of the rules that it is about."""

import re
from typing import NamedTuple

from asl_ref.citations.ids import NUMBER, STEP_PREFIX, RuleId, slug
from asl_ref.citations.outline import Outline
from asl_ref.citations.scanner import scan
from asl_ref.importers.rulings_answers import QUESTION_MARKER

# No heading is longer, which keeps the reading of any line quick.
_LONGEST = 300
_LEAD = re.compile(
    rf"(?:[-*•·◦▪●■] ?|[0-9]{{1,4}}[.)] )?(?:{QUESTION_MARKER}|Errat(?:um|a): )?"
    r"(?:(?:Pages?|pg?\.) ?[A-Z]?[0-9]{1,3}[,:;]? )?(?:Rules? |§ ?)?[\[(]?",
    re.IGNORECASE,
)
_CITATION = re.compile(
    rf"(?:ASOP (?:[Ss]tep )?(?P<step>[0-9]\.[0-9]{{1,3}}[A-Z]?)"
    rf"|(?P<id>(?P<letter>[A-Za-z])?(?:{NUMBER}|\.[0-9]{{1,5}})[A-Za-z]?)"
    r"(?P<range> ?[-–] ?(?:[A-Z]?[0-9]{0,3}\.)?[0-9]{1,5}[A-Za-z]?(?![-+][0-9]))?)"
    r"(?!\w|\.[0-9])(?P<dot>\.(?!\.))?(?:\([a-z]\))?(?: (?:EX[0-9]?|EXC|[Ee]xample)\b)?"
    r"(?: (?:SSR )?CG ?(?P<campaign>[0-9]{1,2})[a-z]?(?!\w|\.[0-9]))?"
)
_JOINER = re.compile(r" ?(?:,? ?(?:&|\band\b|\+)|[,;/]) ?")
_SEPARATOR = re.compile(r"[\])]? ?(?:[:.,–—-](?![0-9]) ?)?")
# One of the notes that a book numbers apart from its rules: `German Vehicle Note 93`.
_NOTE = re.compile(
    r"(?!See |Per |In |Also )(?:[A-Z][\w./-]* ){1,5}[Nn]otes? #?"
    r"(?:[0-9]{1,3}(?:\.[0-9])?[a-z]?|[A-Z]{1,2})\b"
)
_SMALL_WORDS = frozenset("a an and at board by for from in of on or the to v vs vs. with".split())


class Opening(NamedTuple):
    """The rule numbers that open a line."""

    # Ids and ranges.
    rules: tuple[str, ...]
    # The numbers as they are written, and the text after them.
    written: str
    rest: str
    # Whether the line is all heading, as in `A2.9 & German Vehicle Note 93`.
    alone: bool


def opening(text: str, outline: Outline, chapter: str | None) -> Opening | None:
    """Read `A7.212, 7.35, & A23.7`, alone or before a text. Bare numbers stand in `chapter`."""
    lead = _LEAD.match(text)
    start = lead.end() if lead else 0
    rules, end = _listed(text, start, outline, chapter if outline.chapters else "")
    if not rules:
        return None
    tail = text[end:]
    if text[:start].endswith(("[", "(")) and tail.startswith(("]", ")")):
        text, tail = text[:end] + tail[1:], tail[1:]
    if _JOINER.match(tail) and (is_title(tail) or _JOINER.fullmatch(tail)):
        for joiner in _JOINER.finditer(text, end):
            rules += _listed(text, joiner.end(), outline, None)[0] if joiner.end() > end else []
        return Opening(tuple(dict.fromkeys(rules)), text[start:], "", True)
    separator = _SEPARATOR.match(tail)
    rest = tail[separator.end() if separator else 0 :].strip()
    if rest and not _could_precede_text(rules, text[start:end], tail, outline):
        return None
    if is_title(rest):
        return Opening(tuple(dict.fromkeys(rules)), text[start:].rstrip(":"), "", True)
    return Opening(tuple(dict.fromkeys(rules)), text[start:end], rest, not rest)


def note_opening(text: str) -> Opening | None:
    """Read `German Vehicle Note 93`, alone or before a text."""
    if not (note := _NOTE.match(text)):
        return None
    tail = text[note.end() :]
    separator = _SEPARATOR.match(tail)
    rest = tail[separator.end() if separator else 0 :].strip()
    if not rest or (is_title(tail.strip()) and ":" not in tail):
        return Opening((), text.rstrip(":"), "", True)
    is_text = rest[0].isupper() or tail.startswith(":")
    return Opening((), note[0], rest, False) if is_text else None


def is_on_note(heading: str) -> bool:
    """Whether a heading names one of a book's numbered notes."""
    return _NOTE.match(heading) is not None


def is_title(text: str) -> bool:
    """Whether a line reads as a heading: short, in title case, and no sentence."""
    if not text or len(text) > _LONGEST / 2 or "?" in text or text[0] in '[({“"':
        return False
    words = [word for word in text.split() if word not in _SMALL_WORDS]
    sentence = text[-1] in ".;" and not text[-2:-1].isdigit()
    return bool(words) and not sentence and not any(word[0].islower() for word in words)


def _listed(text: str, start: int, outline: Outline, letter: str | None) -> tuple[list[str], int]:
    """The rules of the list at `start`, and its end. A bare number takes the last letter."""
    rules: list[str] = []
    place = end = start
    while place - start < _LONGEST and (match := _CITATION.match(text, place)):
        previous = RuleId.parse(rules[-1].rpartition("-")[2]) if rules else None
        if not (found := _rules(match, outline, letter, previous)):
            break
        rules += found
        letter, end = (match["letter"] or "").upper() or letter, match.end()
        if not (joiner := _JOINER.match(text, end)):
            break
        place = joiner.end()
    return rules, end


def _rules(
    match: re.Match[str], outline: Outline, letter: str | None, previous: RuleId | None
) -> list[str]:
    if match["step"]:
        return [STEP_PREFIX + match["step"]]
    written = match["id"]
    if not match["letter"]:
        if letter is None or "." not in written:
            return []
        # "A7.51 & .52"
        stem = RuleId(previous.chapter, previous.section) if previous else None
        written = f"{stem}{written}" if stem and written[0] == "." else letter + written
    rule = RuleId.parse(written)
    if not rule or (rule.chapter and not outline.chapters):
        return []
    # Without digits after a dot it may as well be a scenario or a hex.
    if (rule.kind == "section" or written[0].islower()) and str(rule) not in outline:
        return []
    found = [str(rule)]
    if match["range"]:
        cited = scan(f"rule {rule}{match['range'].replace(' ', '')}", outline)
        found = [f"{rule}-{cited[0].until}"] if cited and cited[0].until else found
    if match["campaign"] and rule.chapter in outline.campaigns.values():
        found.append(f"{rule.chapter}CG{int(match['campaign'])}")
    return found


def _could_precede_text(rules: list[str], written: str, tail: str, outline: Outline) -> bool:
    """`A11 Close Combat` and `A11: Is …` are on a section; `A18 Sbeitla Probe` is a scenario."""
    if "." in written or tail.startswith(":"):
        return True
    if not is_title(tail.strip()):
        return "?" in tail or len(rules) > 1
    title = slug(outline.section_names.get(rules[0], "").partition("|")[0].partition("(")[0])
    return bool(title) and slug(tail).startswith(title)
