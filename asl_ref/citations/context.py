"""What the words around a number say about it: a rule, or a hex, a quantity, a version.

Every test looks at a window of fixed size, which keeps the scanner linear.
"""

import re

_WINDOW = 60


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# A number before one of these is a quantity.
_UNITS = _words(
    """mp mps mf mfs fp pp vp cvp bpv points point pts level levels hex hexes turn turns times
    mm cm m km kg in. inch inches cal caliber calibre pdr pounder ton tons lb lbs mph percent
    meters metres miles yards feet hours hour hrs minutes mins seconds days weeks months years
    squad squads half-squads hs mmc smc crews leaders units tanks vehicles guns men counters
    pages stars mb gb kb ghz million dollars euros usd eur am pm average multiplier ratio odds
    rating story storey stories portage firepower movement"""
)
# A number after one of these is a value, or the number of something else.
_LABELS = _words(
    """level levels version ver v vasl vassal python release edition build update firmware patch
    page pages p pp pg footnote footnotes fn note notes question faq figure fig appendix exhibit
    board boards scenario scenarios ssr hex hexes hexside vertex row case cases step asop turn
    rolled rolls roll rolling rated rating scored score averaged averages average afv vehicle
    ordnance mk mark model ausf type pak flak costs cost costing spent spends spend expends pays
    pay paid totals total equals worth about approximately roughly nearly around company"""
)
# Of those, the ones that also number their things with a letter: "page B9", "Figure A.1".
_LETTERED_LABELS = _words(
    """version vasl vassal page pages p pp pg footnote footnotes fn figure fig appendix exhibit
    board scenario hex hexes hexside ausf mk question"""
)
_CUES = _words("see per rule rules section sections cf also § under read compare pursuant")
_SECTION_CUES = _words("see per rule rules section sections chapter cf § read")
_WEAK_CUES = _words("in of by with from to and or as despite unless via like whereas but because")
# A number before one of these is spoken of as a rule.
_RULE_VERBS = _words(
    """ex example rule rules applies apply says say said states state allows allow prohibits
    forbids requires covers governs defines explains overrides notwithstanding provisions does
    doesn't lets lists"""
)
_JOINERS = _words("and or etc")

_WORD_BEFORE = re.compile(r"\s*\.?([a-z]+|§)")
_WORD_AFTER = re.compile(r"[ \t]*(?:\r?\n[ \t]*)?-?(in\.|[^\W\d]+(?:['-][^\W\d]+)?)")
_SIGN_AFTER = re.compile(r"\s?[%×÷°″]|x\b|:[0-9]|,[0-9]{3}\b|\s?[=*]\s?[0-9]|\s[+x]\s[0-9]")
_SIGN_BEFORE = re.compile(r"(?:[$€£×÷=≥≤<>+~]\s?|[0-9][:,]|\bx\s|(?:^|[\s(])[-−])\Z")
_PAUSE_AFTER = re.compile(r"[ \t]*(?:[.,;:!?)\]}/&]|['’]s\b|\r?\n|\Z)")
_CLOSE_AFTER = re.compile(r"\s?[)\]};]")
# "cannot see G7" is about line of sight; "for ambush see A11" is about a rule.
_SIGHT = re.compile(
    r"(?:\b(?:can|cannot|could|does|do|did|will|would|may|might|\w+n['’]t)\b[^.,;:!?(]*"
    r"|\b(?:to|not|i|we|you|they|who|that|both|units?|squads|guns|tanks|[a-z]{1,2}[0-9]+)\s+)"
    r"see\s+\Z",
    re.IGNORECASE,
)
_NOT_A_SECTION = re.compile(
    r"\b(?:hex\w*|scenarios?|played|playing|breakdown|b#|x#|depletion|ammo|case|page|footnote)\b",
    re.IGNORECASE,
)


def _before(text: str, start: int) -> str:
    return text[max(0, start - _WINDOW) : start]


def word_before(text: str, start: int) -> str:
    """The word that ends just before a place, in lower case; "" after punctuation."""
    window = text[max(0, start - 24) : start].lower()
    match = _WORD_BEFORE.match(window[::-1])
    if not match:
        return ""
    word = match[1][::-1]
    ends_sentence = window.rstrip().endswith(".") and word not in ("cf", "p", "pp", "v", "fig")
    return "" if ends_sentence else word


def word_after(text: str, end: int) -> str:
    """The word that starts just after a place, in lower case; "" before punctuation."""
    match = _WORD_AFTER.match(text, end, end + _WINDOW)
    return match[1].lower() if match else ""


def mark_before(text: str, start: int) -> str:
    """The last character before a place, spaces aside."""
    return _before(text, start).rstrip()[-1:]


def has_unit(text: str, end: int) -> bool:
    """Whether a unit or arithmetic follows: "12.5 MP", "1.5:7", "2.5-level"."""
    word = word_after(text, end)
    return word in _UNITS or word.split("-")[0] in _UNITS or bool(_SIGN_AFTER.match(text, end))


def is_value(text: str, start: int, end: int) -> bool:
    """Whether a number without a letter is plainly no rule."""
    return (
        has_unit(text, end)
        or word_before(text, start) in _LABELS
        or bool(_SIGN_BEFORE.search(text, max(0, start - 3), start))
    )


def is_labelled(text: str, start: int) -> bool:
    """Whether a lettered number is named as something else: "page B9"."""
    return word_before(text, start) in _LETTERED_LABELS


def is_enclosed(text: str, start: int, end: int) -> bool:
    """Whether a number fills a bracket, or one of its parts: "(4.72)", "(held; 11.71)"."""
    opened = mark_before(text, start) in ("(", "[", "{", ";")
    return opened and bool(_CLOSE_AFTER.match(text, end))


def is_cued(text: str, start: int, end: int) -> bool:
    """Whether the text speaks of the number as a rule: "per 12.15", "the 8.41 EX"."""
    return word_before(text, start) in _CUES or word_after(text, end) in _RULE_VERBS


def is_weakly_cued(text: str, start: int) -> bool:
    """Whether a rule could well stand here: "as in 9.2"."""
    return word_before(text, start) in _WEAK_CUES or mark_before(text, start) in tuple("([{;")


def stands_alone(text: str, end: int) -> bool:
    """Whether no noun follows that the number could be counting."""
    word = word_after(text, end)
    return bool(_PAUSE_AFTER.match(text, end)) or word in _JOINERS or word in _RULE_VERBS


def is_section_cued(text: str, start: int, end: int) -> bool:
    """Whether something that looks like a hex is called a section: "see A11", "the B7 rules"."""
    word, window = word_before(text, start), _before(text, start)
    if word == "also":
        return bool(re.search(r"\bsee\s+also\s+\Z", window, re.IGNORECASE))
    if word == "see" and _SIGHT.search(window):
        return False
    if word == "read" and _NOT_A_SECTION.search(window):
        return False
    return word in _SECTION_CUES or word_after(text, end) in ("rule", "rules", "ex", "section")


def could_be_section(text: str, start: int) -> bool:
    """Whether nothing near speaks of hexes, scenarios or numbers on counters."""
    return not _NOT_A_SECTION.search(_before(text, start))


def names_section(nearby: str, names: str) -> bool:
    """Whether a few words hold one of a section's names, in any of its forms."""
    for name in re.findall(r"[A-Za-z]{2,}", names):
        if name.isupper():
            pattern = rf"\b{name}s?\b"
        elif len(name) > 3 or name == "Gun":
            pattern = rf"(?i)\b{name.removesuffix('s')[:5]}"
        else:
            continue
        if re.search(pattern, nearby):
            return True
    return False
