"""Tell which calculators a query could be for, without compiling any."""

import re
from collections.abc import Callable, Iterable

from asl_ref.tables.shorthand.phrases import (
    Shorthand,
    any_of,
    pattern_of,
    split_at_slots,
    without_settings,
)

_NOT_PLAIN = re.compile(r"\{.*?\}|\(.*?\)|[#* ]")


def could_read(shorthand: Shorthand, text: str) -> bool:
    """Whether a query seems to have a phrase of each group that a calculator needs.

    >>> soup = Shorthand("soup", "Soup", needs=[["{fp} soup"]])
    >>> could_read(soup, "8 soup"), could_read(soup, "8 fp")
    (True, False)
    """
    if not shorthand.needs:
        return False
    return all(_has_one_of(rough_pattern, group, text) for group in shorthand.needs)


def best_by_cues(shorthands: Iterable[Shorthand], text: str) -> Shorthand | None:
    """The calculator with the most groups of cues, all of them in a question. A tie gives none."""
    fitting = [shorthand for shorthand in shorthands if _is_cued(shorthand, text)]
    most_groups = max((len(shorthand.cues) for shorthand in fitting), default=0)
    best = [shorthand for shorthand in fitting if len(shorthand.cues) == most_groups]
    return best[0] if len(best) == 1 else None


def _is_cued(shorthand: Shorthand, text: str) -> bool:
    has_all = all(_has_one_of(cue_pattern, group, text) for group in shorthand.cues)
    return bool(shorthand.cues) and has_all and not _has_one_of(cue_pattern, shorthand.unless, text)


def _has_one_of(to_pattern: Callable[[list[str]], str], phrases: Iterable[str], text: str) -> bool:
    """Compiling takes most of the time, so phrases whose plain words are missing are left out."""
    possible = []
    for phrase in phrases:
        if all(word in text for word in _NOT_PLAIN.split(phrase)):
            possible.append(phrase)
    return bool(possible and re.search(to_pattern(possible), text))


def cue_pattern(phrases: Iterable[str]) -> str:
    """A pattern for any of some phrases, where it is no part of a longer word."""
    return f"(?:^|[^a-z0-9])(?:{any_of(phrases)})(?![a-z0-9])"


def rough_pattern(phrases: Iterable[str]) -> str:
    """A pattern that any query with one of some phrases has in it, whatever their slots take."""
    alternatives = []
    for phrase in phrases:
        alternatives.append(" ".join(map(_rough_word, without_settings(phrase).split())))
    return f"(?:^| |,)(?:{'|'.join(alternatives)})(?:,|$| )"


def _rough_word(word: str) -> str:
    """A slot that is a word by itself may hold anything. One within a word holds a number."""
    opening, slots = split_at_slots(word)
    if not opening and len(slots) == 1 and not slots[0].text_after and slots[0].sign != "+":
        return "[^ ].*"
    pattern = pattern_of(opening)
    for slot in slots:
        sign = "[+-]" if slot.sign == "+" else ""
        pattern += f"{sign}[0-9][0-9.½]*{pattern_of(slot.text_after)}"
    return pattern
