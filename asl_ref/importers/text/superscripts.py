"""Undo what copying does to superscripts: footnote marks and fractions.

Dropping a number that belongs to a rule would be far worse than keeping a footnote mark, so a
number goes only from a place where no value could stand, and the import reports each one.
"""

import re
from functools import lru_cache

from asl_ref.importers.house_style import HouseStyle

TO_SUPERSCRIPT = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")

_NUMBER = r"[1-9][0-9]?"
_RAISED_DIGITS = "¹²³⁰⁴-⁹"
# Words that go on with a sentence after a noun, and words that open a new sentence.
_LINKS = "which|who|whose|that|unless|because|although|provided|may|must|cannot|can|is|are|if|when"
_OPENERS = (
    "The|A|An|Any|All|Each|If|It|This|These|They|When|However|No|In|Once|Such|There|Only|Otherwise"
)
# Every mark has a digit that is raised, or stands before a link, or follows a sentence's end. This
# is far quicker to search for than the marks themselves, and most paragraphs have none.
_POSSIBLE_MARK = re.compile(
    rf"[0-9{_RAISED_DIGITS}](?:(?<![0-9])| (?:{_LINKS})\b|(?<=\D\..)|(?<=\. .))"
)
_TAKES_EXPONENT = re.compile(r"(?:(?<![\w./-])[A-Z]|(?<![\w./-])[0-9]|\b[kcm]?m)\Z")
_FRACTION_SIGNS = {"1/2": "½", "1/3": "⅓", "2/3": "⅔", "1/4": "¼", "3/4": "¾"}
_FRACTION = re.compile(
    r"(?<![\w/.:-])(?:(?P<whole>[0-9]{1,3}) )?(?P<fraction>[123] ?/ ?[234])(?![\w/]|\.[0-9]| /)"
)
_POSSIBLE_FRACTION = re.compile("/ ?[234]")


@lru_cache(maxsize=4)
def _footnote_mark(style: HouseStyle) -> re.Pattern[str]:
    endings = ["[a-z]{3}", "[A-Z]{2}", '[)\\]”"]']
    endings += map(re.escape, style.words("abbreviation_endings"))
    after_sentence = "(?:" + "|".join(rf"(?<={ending}\.)" for ending in endings) + ")"
    return re.compile(
        # "a Final Fire counter 13 which"; but "squad 2 may" names one squad of an example.
        r"(?P<kept>\b(?i:an?|any|each|every|all|its|their|the)\s(?:[^\W\d][\w/-]{0,30}\s){0,3}"
        rf"{style.pattern('unnumbered_things')}s?) ?{_NUMBER}(?= (?:{_LINKS})\b)"
        # "is halved. 13 The unit" and "is halved.13 Units".
        rf"|{after_sentence} {_NUMBER}(?= (?:{_OPENERS})\b|\Z)"
        rf"|{after_sentence}{_NUMBER}(?= [A-Z]|\Z)"
        # A raised number that followed the title's colon, or that follows a word.
        rf"|\A[{_RAISED_DIGITS}]{{1,2}} "
        rf"|(?:(?<=[a-z]{{3}})|(?<=[.,;:])) ?[{_RAISED_DIGITS}]{{1,2}}(?![/⁄\w])"
    )


def repair_superscripts(paragraph: str, style: HouseStyle) -> tuple[str, list[str]]:
    """A paragraph with its fractions whole and its footnote marks out, and where each mark was.

    >>> repair_superscripts("It moves 2 1/2 hexes.13 Then it stops.", HouseStyle())
    ('It moves 2½ hexes. Then it stops.', ['2 1/2 hexes.13'])
    """
    places = []

    def drop_mark(match: re.Match[str]) -> str:
        last_words = match.string[max(0, match.end() - 40) : match.end()].split()[-3:]
        places.append(" ".join(last_words))
        return match["kept"] or ""

    if _POSSIBLE_MARK.search(paragraph):
        paragraph = _footnote_mark(style).sub(drop_mark, paragraph)
    if _POSSIBLE_FRACTION.search(paragraph):
        paragraph = _FRACTION.sub(_repair_fraction, paragraph)
    return paragraph, places


def _repair_fraction(match: re.Match[str]) -> str:
    sign = _FRACTION_SIGNS.get(match["fraction"].replace(" ", ""))
    # A plain "1/2" may be "1 or 2", and reads well enough as it is.
    if not sign or not (match["whole"] or " " in match["fraction"]):
        return match[0]
    return (match["whole"] or "") + sign


def fraction(numerator: str, denominator: str) -> str:
    """A fraction that was set as one, written so that it stays apart from a number before it."""
    written = f"{numerator}/{denominator}"
    return _FRACTION_SIGNS.get(written, f" {written}")


def takes_exponent(before: str, after: str = "-") -> bool:
    """Whether a raised digit between two texts is an exponent, and no footnote mark.

    "Case C¹" and the "4²-6-7" of a counter have exponents, where "Fire¹³" has a footnote.
    """
    base = _TAKES_EXPONENT.search(before[-4:])
    return bool(base and (not base[0].isdigit() or after.startswith("-")))
