"""Undo what copying does to superscripts: footnote marks and fractions.

Dropping a number that belongs to a rule would be far worse than keeping a footnote mark, so a
number goes only from a place where no value could stand, and the import reports each one.
"""

import re

_NUMBER = r"[1-9][0-9]?"
# Things that the rules never number, unlike levels, turns, rolls and results.
_THINGS = (
    "counter|marker|unit|squad|crew|leader|hero|vehicle|weapon|gun|Gun|Location|attack|fire|Fire"
    "|player|building|obstacle|terrain|stack|target|firer|check|Infantry|Cavalry|option|penalty"
)
_LINKS = "which|who|whose|that|unless|because|although|provided|may|must|cannot|can|is|are|if|when"
_OPENERS = (
    "The|A|An|Any|All|Each|If|It|This|These|They|When|However|No|In|Once|Such|There|Only|Otherwise"
)
_SENTENCE_END = r"(?:(?<=[a-z]{3}\.)|(?<=[A-Z]{2}\.)|(?<=Ph\.)|(?<=[)\]”\"]\.))"
_MARK = re.compile(
    # "a Final Fire counter 13 which"; but "squad 2 may" names one squad of an example.
    rf"(?P<kept>\b(?i:an?|any|each|every|all|its|their|the)\s(?:[^\W\d][\w/-]{{0,30}}\s){{0,3}}"
    rf"(?:{_THINGS})s?) ?(?P<mark>{_NUMBER})(?= (?:{_LINKS})\b)"
    rf"|{_SENTENCE_END} (?P<spaced>{_NUMBER})(?= (?:{_OPENERS})\b|\Z)"
    rf"|{_SENTENCE_END}(?P<glued>{_NUMBER})(?= [A-Z]|\Z)"
    # What followed a title's colon.
    r"|\A(?P<leading>[¹²³⁰⁴-⁹]{1,2} )"
    r"|(?:(?<=[a-z]{3})|(?<=[.,;:]))(?P<raised> ?[¹²³⁰⁴-⁹]{1,2})(?![/⁄\w])"
)
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_TAKES_EXPONENT = re.compile(r"(?:(?<![\w./-])[A-Z]|(?<![\w./-])[0-9]|\b[kcm]?m)\Z")
_FRACTIONS = {"1/2": "½", "1/3": "⅓", "2/3": "⅔", "1/4": "¼", "3/4": "¾"}
_FRACTION = re.compile(
    r"(?<![\w/.:-])(?:(?P<whole>[0-9]{1,3}) )?(?P<fraction>[123] ?/ ?[234])(?![\w/]|\.[0-9]| /)"
)


def mended(paragraph: str) -> tuple[str, list[str]]:
    """A paragraph with its fractions whole and its footnote marks out, and where each mark was."""
    dropped = []

    def without_mark(match: re.Match[str]) -> str:
        before = paragraph[max(0, match.end() - 40) : match.end()].split()[-3:]
        dropped.append(" ".join(before))
        return match["kept"] or ""

    return _FRACTION.sub(_fraction, _MARK.sub(without_mark, paragraph)), dropped


def fraction(top: str, under: str) -> str:
    """A fraction that was set as one, apart from any whole number before it."""
    return _FRACTIONS.get(f"{top}/{under}", f" {top}/{under}")


def takes_exponent(text: str, following: str) -> bool:
    """Case C¹ and the squad 4²-6-7 have exponents, where Fire¹³ has a footnote."""
    base = _TAKES_EXPONENT.search(text[-4:])
    return bool(base and (not base[0].isdigit() or following.startswith("-")))


def _fraction(match: re.Match[str]) -> str:
    glyph = _FRACTIONS.get(match["fraction"].replace(" ", ""))
    # A plain "1/2" may be "1 or 2", and reads well enough as it is.
    if not glyph or not (match["whole"] or " " in match["fraction"]):
        return match[0]
    return (match["whole"] or "") + glyph
