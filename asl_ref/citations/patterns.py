"""Every pattern and word list of the scanner.

`embed.js` is given these, so a pattern may use only what JavaScript's engine also has, apart from
named groups and `\\Z`, which `portable` translates.
"""

import re
from typing import Any

from asl_ref.citations.ids import NUMBER


class Lazy:
    """A pattern in a class, compiled on first use: most commands need only a few of them."""

    def __init__(self, source: str, *, any_case: bool = False) -> None:
        self.source, self.any_case = source, any_case

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, instance: Any, owner: type) -> re.Pattern[str]:
        pattern = re.compile(self.source, re.IGNORECASE if self.any_case else 0)
        if instance is not None:
            setattr(instance, self._name, pattern)
        return pattern


def portable(patterns: object) -> dict[str, tuple[str, str]]:
    """An object's lazy patterns by name, each as JavaScript's source and flags."""
    return {
        name: (each.source.replace("(?P<", "(?<").replace(r"\Z", "$"), "i" * each.any_case)
        for name, each in vars(type(patterns)).items()
        if isinstance(each, Lazy)
    }


# Scripts without spaces are left out, so that a citation may touch their words.
_LETTER = "A-Za-zÀ-ÖØ-öø-ɏͰ-ԯ"
_NUMBER = rf"{NUMBER}[A-Za-z]??"
_BREAK = r"[ \t]{0,3}(?:\r\n?|\n)[ \t>]{0,12}"
_SPACE = rf"(?:{_BREAK}|[ \t\u00a0\u202f]{{1,2}})"
# A number must not run on into a word or a file's name, but "A7.2ff" and "A24.4EX" are citations.
_END = rf"(?=ff\b|EX\b|(?![{_LETTER}0-9@]|\.(?:[0-9]|(?:pdf|html?|png|jpe?g|gif|md|txt)\b)))"
_PATH = r'(?:[^\s<>\[\]()"]|\([^\s<>\[\]()"]{0,99}\))*'
_JOINER = (
    rf"\.?{_SPACE}?(?:(?:,{_SPACE}?)?(?:&|and/or|and|or|vs\.?)|[,;/]"
    rf"|(?P<span>to|through|thru)){_SPACE}?"
)
_JOINED = _JOINER.replace("?P<span>", "?:")


class _Patterns:
    # Every candidate has one of these near its start. They are much quicker to find.
    hint = Lazy(r"[0-9:.](?:(?<=[0-9])|//|(?<=www\.)|com|org|net|io|htm)")
    candidate = Lazy(
        rf"(?P<url>(?:://|\bwww\.|\.(?:com|org|net|io|html?)[/#?]){_PATH})"
        rf"|(?<![{_LETTER}0-9])(?:"
        rf"(?P<campaign>[A-Z]CG|CG{_SPACE}?)(?P<campaign_rule>[0-9]{{1,2}})"
        rf"|(?:(?P<letter>[A-Za-z])(?P<gap>\.|{_SPACE})?|(?<![0-9]\.))(?P<number>{_NUMBER})"
        rf"){_END}"
    )

    # Each of these is matched just after a place.
    broken_digits = Lazy(rf"\.{_BREAK}(?P<digits>[0-9]{{1,5}}){_END}")
    range_end = Lazy(
        rf"(?P<before>{_SPACE})?(?P<dash>--?|[‐‑‒–—−])(?P<after>{_SPACE})?(?P<letter>[A-Za-z])?"
        rf"(?P<number>\.[0-9]{{1,5}}[A-Za-z]?|{_NUMBER}){_END}(?![-+][0-9])"
    )
    joiner = Lazy(_JOINER)
    listed_short = Lazy(rf"{_JOINED}(?P<number>\.[0-9]{{1,5}}){_END}")
    listed_number = Lazy(rf"{_JOINED}[A-Z]?[0-9]{{0,3}}\.[0-9]")
    # The rest of a list that only citations make: ", B7 & C11.2", ". & B5".
    listed_rule = Lazy(
        rf"(?:(?:{_JOINED}[A-Z][0-9]{{1,2}}){{0,3}}{_JOINED}[A-Z][0-9]{{0,2}}\.[0-9]"
        rf"|\.(?:,|,?{_SPACE}&){_SPACE}[A-Z][0-9])"
    )
    section_dot = Lazy(r"\.[,;)\]]")
    word_after = Lazy(
        rf"[ \t\u00a0]{{0,9}}(?:{_BREAK})?-?(in\.|[{_LETTER}]{{1,20}}(?:['-][{_LETTER}]{{1,20}})?)"
    )
    sign_after = Lazy(r"\s?[%×÷°″]|x\b|:[0-9]|,[0-9]{3}\b|\s?[=*]\s?[0-9]|\s[+x]\s[0-9]")
    pause_after = Lazy(r"[ \t]{0,9}(?:[.,;:!?)\]}/&\r\n]|['’]s\b|\Z)")
    close_after = Lazy(r"\s?[)\]};]")
    heading_after = Lazy(r"[ \t]{1,9}\*?[A-Z]{2}")
    question_after = Lazy(r"\. {1,2}(?!Yes|No\b)[A-Z]")
    scenario_title = Lazy(r",? [\"“]?[A-Z][a-z'’]+ (?:[a-z]{1,3} ){0,2}[A-Z][a-z]")

    # Each of these is searched for in a window that ends at a place.
    initial = Lazy(r"(?:Q&|(?:^|[^A-Za-z0-9])[A-Z]\.|[a-z]['’])\Z")
    sign_before = Lazy(r"(?:[$€£×÷=≥≤<>+~]\s?|[0-9][:,]|\bx\s|(?:^|[\s(])[-−]|Q&A\s)\Z")
    cue_before = Lazy(
        r"\b(?:(?:according|subject|pursuant|exception|refer|contrary) to|accordance with"
        r"|(?:barred|allowed|covered|governed|required|prohibited|forbidden|permitted) by"
        r"|(?:provisions|restrictions|requirements|penalties|purposes|terms) of"
        r"|(?:defined|described|given|listed|stated|as) in|EXC:|e\.g\.,?|i\.e\.,?)\s+\Z",
        any_case=True,
    )
    see_also = Lazy(r"\bsee\s+also\s+\Z", any_case=True)
    # "cannot see G7" is about line of sight.
    sight = Lazy(
        r"(?:\b(?:can|cannot|could|does|do|did|will|would|may|might|[a-z]+n['’]t)\b[^.,;:!?(]*"
        r"|\b(?:to|not|i|we|you|they|who|that|both|units?|squads|guns|tanks|[a-z]{1,2}[0-9]+)\s+)"
        r"see\s+\Z",
        any_case=True,
    )
    # "for ambush see A11" is about a rule.
    advice = Lazy(
        r"(?:(?:^|[^a-z\s]|\n|\b(?:please|but|and|also|so|or|then|just|yes|no))\s*"
        r"|\b(?:for|about|regarding)\b[^.;!?]*)see\s+\Z",
        any_case=True,
    )
    not_a_section = Lazy(
        r"\b(?:hex[a-z]*|scenarios?|played|playing|breakdown|depletion|ammo|case|page|footnote)\b"
        r"|\b[bx]#|(?:[0-9][-+][0-9]{1,2}|\b(?:[lmh]?mg|gun|tank|cruiser|squad|hs|leader|stack"
        r"|apcr|apds|heat)s?)\s\(\Z",
        any_case=True,
    )
    asop_before = Lazy(r"\bASOP,?(?:\s+steps?)?\s+\(?\Z", any_case=True)
    campaign_before = Lazy(r"\b(?P<game>[A-Za-z]{2,4})\s+(?:SSR\s+)?\Z")

    # This one is matched against the window written backward, which is much the faster.
    word_before = Lazy(r"[ \t\u00a0>]*(?:(?:\n\r?|\r)[ \t]*)?(\.?)([a-z]+|§)")
    blank_line = Lazy(r"\n[ \t\r]*\n")
    step_number = Lazy(r"[0-9]\.[0-9]{1,3}[ABD]?\Z")
    section_name = Lazy(r"[A-Za-z]{2,}")


PATTERNS = _Patterns()

_WORDS = {
    # A number before one of these is a quantity.
    "units": """mp mps mf mfs fp pp vp cvp bpv points point pts level levels hex hexes turn turns
        times mm cm m km kg in. inch inches cal caliber calibre pdr pounder ton tons lb lbs mph
        percent meters metres miles yards feet hours hour hrs minutes mins seconds days weeks
        months years squad squads half-squads hs mmc smc crews leaders units tanks vehicles guns
        men counters pages stars mb gb kb ghz million dollars euros usd eur am pm average
        multiplier ratio odds rating story storey stories portage firepower movement factors
        height mortar howitzer machine round rounds cartridge mauser""",
    # A number after one of these is a value, or the number of something else.
    "labels": """level levels version ver v vasl vassal python windows release edition build update
        firmware patch page pages p pp pg footnote footnotes fn note notes question faq figure fig
        appendix exhibit board boards scenario scenarios ssr hex hexes hexside vertex row case
        cases step asop turn rolled rolls roll rolling rated rating scored score averaged averages
        average afv vehicle ordnance mk mark model ausf type pak flak costs cost costing spent
        spends spend expends pays pay paid totals total equals worth about approximately roughly
        nearly around company""",
    # These number their things as rules are numbered: "Figure A.1".
    "rule_labels": "version vasl vassal figure fig appendix exhibit page pages p pp pg",
    # These number their things as sections are: "footnote A18".
    "section_labels": """footnote footnotes fn board scenario hex hexes hexside
        ausf mk question case char renault cruiser overlay circled""",
    "abbreviations": "cf p pp pg v ver fig fn ausf mk",
    "cues": "see per rule rules section sections cf also § under read compare pursuant",
    "section_cues": "see per rule rules section sections chapter cf § read",
    "section_nouns": "rule rules ex section",
    "hex_nouns": "hex hexes hexside hexspine vertex counter",
    "weak_cues": "in of by with from to and or as despite unless via like whereas but because",
    # A number before one of these is spoken of as a rule.
    "rule_verbs": """ex example rule rules applies apply says say said states state allows allow
        prohibits forbids requires covers governs defines explains overrides notwithstanding
        provisions restrictions penalties does doesn't lets lists""",
    "joiners": "and or etc",
    # The digits after the dot of the commonest fractions.
    "fractions": "0 5 25 33 50 66 67 75 99",
}
WORDS = {name: frozenset(words.split()) for name, words in _WORDS.items()}
