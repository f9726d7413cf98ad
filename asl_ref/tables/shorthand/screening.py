"""Tell which calculators a query could be for, without compiling any.

`site/static/shorthand/reading.js` does the same, with the patterns that are made here.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from asl_ref.errors import AslRefError
from asl_ref.library.entries import Snippet

MAX_PHRASE, MAX_PHRASES = 80, 60


SLOT = re.compile(r"\{([+-]?)([a-z][a-z0-9_-]*)(?:=([a-z0-9-]+))?\}")
_PHRASE = re.compile(r"(?:[^(){}|]|\([^(){}]+\)|\{[^(){}|]+\})+")
_NOT_PLAIN = re.compile(r"\{.*?\}|\(.*?\)|[#* ]")
_SIGNS = {"(": "(?:", "|": "|", ")": ")", "#": "[0-9]", "*": "[a-z]{0,12}"}
_KEYS = ("needs", "may", "never", "cues", "unless")
_NAME = re.compile(r"""^calculator *= *["']([a-z0-9-]+)["']""", re.MULTILINE)
_TITLE = re.compile(r'^title *= *"([^"\\\n]+)"', re.MULTILINE)
_TABLE = re.compile(r"\n\[shorthand\].*(?:\n(?!\[+[a-z]).*)*")


class ShorthandError(AslRefError):
    """A fault in the `[shorthand]` of a declaration."""


class Shorthand(NamedTuple):
    """The phrases under `[shorthand]`, as they are written."""

    calculator: str
    title: str
    # A query has one phrase of each group, and perhaps some of those under `may`.
    needs: Sequence[Sequence[str]] = ()
    may: Sequence[str] = ()
    # What looks like a needed phrase, but could mean something else.
    never: Sequence[str] = ()
    # A question in prose has a word of each group, and none of those under `unless`.
    cues: Sequence[Sequence[str]] = ()
    unless: Sequence[str] = ()


def pattern_of(words: str) -> str:
    """`(up|plus) #` is `(?:up|plus) [0-9]`, in a form that Python and JavaScript read alike."""
    return "".join(_SIGNS.get(x) or ("\\" + x if x in "\\^$.+?[]{}" else x) for x in words)


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for any of some phrases without slots. Of none, it matches nothing."""
    return "|".join(map(pattern_of, phrases)) or "(?!)"


def read_shorthand(text: str) -> Shorthand | None:
    """The shorthand in the text of a declaration. Only that table of it is parsed."""
    name, table = _NAME.search(text), _TABLE.search(text)
    if not name or not table:
        return None
    import tomllib

    try:
        data = tomllib.loads(table[0])["shorthand"]
    except (ValueError, RecursionError) as error:
        raise ShorthandError(f"`shorthand` is not valid TOML: {error}") from None
    _check(data)
    title = _TITLE.search(text)
    return Shorthand(name[1], title[1] if title else name[1], **data)


def _check(data: Mapping[str, Any]) -> None:
    for key, value in data.items():
        if key not in _KEYS:
            raise ShorthandError(f"`shorthand` has only the keys {', '.join(_KEYS)}")
        is_grouped = key in ("needs", "cues")
        groups = value if is_grouped and isinstance(value, list) else [value]
        if not all(isinstance(each, list) and each for each in groups):
            wanted = "a list of lists" if is_grouped else "a list"
            raise ShorthandError(f"`{key}` must be {wanted} of phrases")
        phrases = [phrase for group in groups for phrase in group]
        if len(phrases) > MAX_PHRASES:
            raise ShorthandError(f"`{key}` has at most {MAX_PHRASES} phrases")
        for phrase in phrases:
            _check_phrase(key, phrase)


def _check_phrase(key: str, phrase: object) -> None:
    if not isinstance(phrase, str) or len(phrase) > MAX_PHRASE or phrase != phrase.lower():
        raise ShorthandError(f"a phrase of `{key}` is up to {MAX_PHRASE} characters, in lower case")
    words = SLOT.sub("", phrase) if key in ("needs", "may") else phrase
    if not _PHRASE.fullmatch(phrase) or "{" in words or not without_settings(phrase):
        raise ShorthandError(f"the brackets of {phrase!r}, under `{key}`, are not understood")
    if sum(map(phrase.count, "({*")) > 5:
        raise ShorthandError(f"{phrase!r} has over five slots, choices and stars")


def declared_shorthands(blocks: Iterable[object]) -> list[Shorthand]:
    """The sound ones among some entries' blocks. Of two with one name, a bundled one counts."""
    snippets = [each for each in blocks if isinstance(each, Snippet)]
    found: dict[str, Shorthand | None] = {}
    for block in sorted(snippets, key=lambda each: each.source is not None):
        if (name := _NAME.search(block.text)) and name[1] not in found:
            try:
                found[name[1]] = read_shorthand(block.text)
            except ShorthandError:
                found[name[1]] = None
    return [each for each in found.values() if each]


def screen_of(phrases: Iterable[str]) -> str:
    """A pattern that any query with one of some phrases has in it."""
    return f"(?:^| |,)(?:{'|'.join(map(_roughly, phrases))})(?:,|$| )"


def cue_of(phrases: Iterable[str]) -> str:
    """A pattern for any of some phrases, where it is no part of a longer word."""
    return f"(?:^|[^a-z0-9])(?:{any_of(phrases)})(?![a-z0-9])"


def _roughly(phrase: str) -> str:
    """A slot that is a word by itself may hold anything. One within a word holds a number."""

    def word(text: str) -> str:
        pieces = SLOT.split(text)
        if pieces[0::4] == ["", ""] and pieces[1] != "+":
            return "[^ ].*"
        slots = [f"{'[+-]' * (sign == '+')}[0-9][0-9.½]*" for sign in pieces[1::4]]
        return "".join(pattern_of(x) + y for x, y in zip(pieces[0::4], [*slots, ""], strict=True))

    return " ".join(map(word, without_settings(phrase).split()))


def without_settings(phrase: str) -> str:
    """`unarmored {unarmored=true}` is typed `unarmored`."""
    return SLOT.sub(lambda slot: "" if slot[3] else slot[0], phrase).strip()


def _finds(pattern: Callable[[list[str]], str], phrases: Iterable[str], text: str) -> bool:
    """Compiling takes most of the time, so phrases whose plain words are missing are left out."""
    possible = [x for x in phrases if all(each in text for each in _NOT_PLAIN.split(x))]
    return bool(possible and re.search(pattern(possible), text))


def could_read(shorthand: Shorthand, text: str) -> bool:
    """Whether a calculator is worth compiling for a query."""
    return bool(shorthand.needs) and all(_finds(screen_of, each, text) for each in shorthand.needs)


def cued(shorthands: Iterable[Shorthand], text: str) -> Shorthand | None:
    """The calculator with the most groups of cues, all of them in a question. A tie gives none."""
    cued_ones = [x for x in shorthands if x.cues and all(_finds(cue_of, y, text) for y in x.cues)]
    fitting = [each for each in cued_ones if not _finds(cue_of, each.unless, text)]
    most = max((len(each.cues) for each in fitting), default=0)
    best = [each for each in fitting if len(each.cues) == most]
    return best[0] if len(best) == 1 else None
