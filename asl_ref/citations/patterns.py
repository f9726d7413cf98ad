"""Every pattern of the scanner, and its word lists, which stand in words.txt.

`embed.js` is given these, so a pattern may use only what JavaScript's engine also has, apart from
named groups and `\\Z`, which `portable` translates.
"""

import re
from pathlib import Path
from typing import Any

from asl_ref.citations.ids import NUMBER


def _read_word_lists() -> dict[str, frozenset[str]]:
    """The lists of words.txt, by name."""
    lists: dict[str, list[str]] = {}
    words: list[str] = []
    for line in Path(__file__).with_name("words.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            words = lists.setdefault(line.strip("[]"), [])
        elif not line.startswith("#"):
            words.extend(line.split())
    return {name: frozenset(words) for name, words in lists.items()}


WORDS = _read_word_lists()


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
        name: (lazy.source.replace("(?P<", "(?<").replace(r"\Z", "$"), "i" if lazy.any_case else "")
        for name, lazy in vars(type(patterns)).items()
        if isinstance(lazy, Lazy)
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
_COUNTERS = "|".join(sorted(WORDS["counters"]))
_JOINED = _JOINER.replace("?P<span>", "?:")


class _CitationPatterns:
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
        r"|\b[bx]#|(?:[0-9][-+][0-9]{1,2}"
        rf"|\b(?:{_COUNTERS})s?)\s\(\Z",
        any_case=True,
    )
    asop_before = Lazy(r"\bASOP,?(?:\s+steps?)?\s+\(?\Z", any_case=True)
    campaign_before = Lazy(r"\b(?P<game>[A-Za-z]{2,4})\s+(?:SSR\s+)?\Z")

    # This one is matched against the window written backward, which is much the faster.
    word_before = Lazy(r"[ \t\u00a0>]*(?:(?:\n\r?|\r)[ \t]*)?(\.?)([a-z]+|§)")
    blank_line = Lazy(r"\n[ \t\r]*\n")
    step_number = Lazy(r"[0-9]\.[0-9]{1,3}[ABD]?\Z")
    section_name = Lazy(r"[A-Za-z]{2,}")


PATTERNS = _CitationPatterns()
