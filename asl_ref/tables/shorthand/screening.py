"""Tell which calculators a query could be for, without compiling any: every search passes here.

`site/static/shorthand/reading.js` does the same, with the patterns that are made here.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from asl_ref.errors import AslRefError
from asl_ref.library.entries import Snippet

MAX_SHORTHAND, MAX_PROSE = 120, 600
MAX_PHRASE, MAX_PHRASES = 80, 60


def whole_words(pattern: str) -> str:
    """A pattern that finds another only where it is no part of a longer word."""
    return f"(?:^|[^a-z0-9])(?:{pattern})(?![a-z0-9])"


RULE_ID = r"[a-z][0-9]*\.[0-9]+"
# Shorthand has none of these words.
PROSE = whole_words("can|do|does|is|are|if|may|must|my|i|how|what|when|where|which|who|why")
# A question is about a situation if it asks for a number, or if it is a sentence that gives one.
SITUATION = (
    whole_words(
        "odds|chances?|likely|probability|calculat[a-z]*|work out|(?:need|have) to roll"
        "|do (?:i|we) (?:need|roll)|(?:what|which) (?:column|number|roll)"
        "|how (?:much|many|far)|enough"
    )
    + r"|^(?=(?:[^ ]+ ){4}).*[0-9]"
)
SLOT = re.compile(r"\{([+-]?)([a-z][a-z0-9_-]*)(?:=([a-z0-9-]+))?\}")
_PHRASE = re.compile(r"(?:[^(){}|]|\([^(){}]+\)|\{[^(){}|]+\})+")
_SIGNS = {"(": "(?:", "|": "|", ")": ")", "#": "[0-9]", "*": "[a-z]{0,12}"}
_KEYS = ("needs", "may", "never", "cues", "unless")
_NAME = re.compile(r"""^calculator *= *["']([a-z0-9-]+)["']""", re.MULTILINE)
_TITLE = re.compile(r'^title *= *"([^"\\\n]+)"', re.MULTILINE)
_TABLE = re.compile(r"^\[shorthand\].*?(?=^\[+[a-z]|\Z)", re.MULTILINE | re.DOTALL)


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


def may_be_shorthand(text: str) -> bool:
    """Whether a query is short, has a number, and is neither prose nor a rule's id."""
    has_number = len(text) <= MAX_SHORTHAND and re.search("[0-9]", text)
    return bool(has_number and not re.search(RULE_ID, text) and not re.search(PROSE, text))


def is_situation(text: str) -> bool:
    """Whether a query asks about a situation, as `what are my odds in cc` does."""
    return len(text) <= MAX_PROSE and bool(re.search(SITUATION, re.sub(RULE_ID, "", text)))


def screens_of(shorthand: Shorthand) -> Iterator[str]:
    """For each needed group, a pattern that any query with one of its phrases has in it."""
    for group in shorthand.needs:
        yield f"(?:^| )(?:{'|'.join(map(_roughly, group))})(?:,|$| )"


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


def could_read(shorthand: Shorthand, text: str) -> bool:
    """Whether a calculator is worth compiling for a query."""
    return bool(shorthand.needs) and all(re.search(each, text) for each in screens_of(shorthand))


def cued(shorthands: Iterable[Shorthand], text: str) -> Shorthand | None:
    """The calculator with the most groups of cues, all of them in a question. A tie gives none."""

    def has(phrases: Iterable[str]) -> bool:
        return bool(re.search(whole_words(any_of(phrases)), text))

    fitting = [x for x in shorthands if x.cues and all(map(has, x.cues)) and not has(x.unless)]
    most = max((len(each.cues) for each in fitting), default=0)
    best = [each for each in fitting if len(each.cues) == most]
    return best[0] if len(best) == 1 else None
