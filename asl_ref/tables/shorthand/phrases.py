"""Read and check the phrases under a declaration's `[shorthand]`, without compiling the rest."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from asl_ref.errors import AslRefError
from asl_ref.library.entries import Snippet

MAX_PHRASE = 80
MAX_PHRASES = 60

# `{fp}`, `{+drm}` or `{range=1}`: its groups are the sign, the name and the setting.
SLOT = re.compile(r"\{([+-]?)([a-z][a-z0-9_-]*)(?:=([a-z0-9-]+))?\}")
_PHRASE = re.compile(r"(?:[^(){}|]|\([^(){}]+\)|\{[^(){}|]+\})+")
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


class WrittenSlot(NamedTuple):
    """A slot of a phrase, with the text that follows it."""

    sign: str
    name: str
    text_after: str


def split_at_slots(phrase: str) -> tuple[str, list[WrittenSlot]]:
    """The text before a phrase's first slot, and its slots.

    >>> split_at_slots("at {+drm} drm")
    ('at ', [WrittenSlot(sign='+', name='drm', text_after=' drm')])
    """
    opening, *pieces = SLOT.split(phrase)
    slots = []
    for start in range(0, len(pieces), 4):
        sign, name, _, text_after = pieces[start : start + 4]
        slots.append(WrittenSlot(sign, name, text_after))
    return opening, slots


def without_settings(phrase: str) -> str:
    """What is typed of a phrase: `unarmored {unarmored=true}` is typed `unarmored`."""
    return SLOT.sub(lambda slot: "" if slot[3] else slot[0], phrase).strip()


def pattern_of(words: str) -> str:
    """Words without slots as a pattern, in a form that Python and JavaScript read alike.

    >>> pattern_of("(up|plus) #")
    '(?:up|plus) [0-9]'
    """
    pattern = ""
    for char in words:
        if char in "\\^$.+?[]{}":
            pattern += "\\"
        pattern += _SIGNS.get(char, char)
    return pattern


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for any of some phrases without slots. Of none, it matches nothing."""
    return "|".join(map(pattern_of, phrases)) or "(?!)"


@lru_cache(maxsize=256)
def read_shorthand(text: str) -> Shorthand | None:
    """The shorthand in the text of a declaration. Only that table of it is parsed."""
    name = _NAME.search(text)
    table = _TABLE.search(text)
    if not name or not table:
        return None
    import tomllib

    try:
        data = tomllib.loads(table[0])["shorthand"]
    except (ValueError, RecursionError) as error:
        raise ShorthandError(f"`shorthand` is not valid TOML: {error}") from None
    _check_keys(data)
    title = _TITLE.search(text)
    return Shorthand(name[1], title[1] if title else name[1], **data)


def _check_keys(data: Mapping[str, Any]) -> None:
    for key, value in data.items():
        if key not in _KEYS:
            raise ShorthandError(f"`shorthand` has only the keys {', '.join(_KEYS)}")
        is_grouped = key in ("needs", "cues")
        groups = value if is_grouped and isinstance(value, list) else [value]
        if not all(isinstance(group, list) and group for group in groups):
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
    snippets = [block for block in blocks if isinstance(block, Snippet)]
    by_name: dict[str, Shorthand | None] = {}
    for snippet in sorted(snippets, key=lambda snippet: snippet.source is not None):
        name = _NAME.search(snippet.text)
        if name and name[1] not in by_name:
            try:
                by_name[name[1]] = read_shorthand(snippet.text)
            except ShorthandError:
                by_name[name[1]] = None
    return [shorthand for shorthand in by_name.values() if shorthand]
