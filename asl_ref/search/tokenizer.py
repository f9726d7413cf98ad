"""Cut text into words, the same way for the index, the query and the highlighter.

No word is dropped: "No Quarter", "AT" and "4-6-7" all count.
"""

import re
import unicodedata
from collections.abc import Container, Iterator
from functools import lru_cache
from typing import NamedTuple

from asl_ref.search import english
from asl_ref.search.stemmer import stem_all

_WORD = re.compile(
    r"""
    [ ]?(?P<word>
        [A-Za-z]{2,}(?![\w'’\#])                                  # most words, so tried first
      | (?<![\w.])(?:[A-Za-z]\.){2,}                              # G.M.D.
      | [A-Za-z](?:[0-9]{1,2}\.[0-9]+|\.[0-9]{1,2})[A-Za-z]?\b    # A11.19, C.5B
      | [0-9]+(?:[-–+][0-9]+)+(?![0-9]|\.[0-9])s?                 # 4-6-7, 6+1
      | [0-9]+(?:\.[0-9]+)+[^\W_]*                                # 1.5, 3.41A
      | \b[Kk]/[0-9]                                              # K/2
      | \b[A-Za-z]-[A-Za-z]\b                                     # A-T
      | (?<![^\s"“‘'(/])\?                                        # the concealment counter
      | \bS\?
      | [^\W_]+(?:['’][^\W\d_]{1,2}\b)?\#?                        # leader's, TH#
    )
    | (?P<stop>[.!?]["”')\]]?(?=\s+["“(\[]?[A-Z])|\n\n)
    """,
    re.VERBOSE,
)
_IN_JAVASCRIPT = {
    r"[^\W\d_]": r"\p{L}",
    r"[^\W_]": r"[\p{L}\p{N}]",
    r"\w": r"\p{L}\p{N}_",
    r"\#": "#",
    "(?P<word>": "(",
    "(?P<stop>": "(?:",
}
_PLURAL = re.compile(r"(?:.*[A-Z].*[A-Z].*|.*[0-9]|[b-df-hj-np-tv-xz]{2,})s")


class Word(NamedTuple):
    """One word of a text."""

    # As written, less a plural or possessive ending if it is an abbreviation: "DRM" for "DRMs".
    form: str
    stem: str
    # Positions count words, and skip one between sentences so that no phrase spans two.
    position: int
    start: int
    end: int


def words(text: str, among: Container[str] | None = None) -> Iterator[Word]:
    """The words of a text in order, or only those with one of some stems."""
    # This loop is much of indexing and of a query, and the constructor of a `Word` is slow.
    new = tuple.__new__
    for position, match in enumerate(_WORD.finditer(text)):
        if written := match[1]:
            form, stem = _forms(written)
            if among is None or stem in among:
                yield new(Word, (form, stem, position, match.start(1), match.end()))


def stems(text: str) -> tuple[str, ...]:
    """The stems of a text's words."""
    return tuple(word.stem for word in words(text))


@lru_cache(maxsize=50_000)
def _forms(written: str) -> tuple[str, str]:
    form = written.replace("’", "'").replace("–", "-").removesuffix("'s").removesuffix("'S")
    if form.endswith("."):
        form = form.replace(".", "")
    if _PLURAL.fullmatch(form[-40:]):
        form = form[:-1]
    folded = _folded(form)
    return form, stem_all([english.IRREGULAR_FORMS.get(folded, folded)[:80]])[0]


def _folded(form: str) -> str:
    folded = form.casefold()
    if not folded.isascii():
        letters = unicodedata.normalize("NFKD", folded)
        folded = "".join(each for each in letters if not unicodedata.combining(each)) or folded
    # "CCSS" must get the stem of "ccss", which looks like a plural.
    if form != folded and _PLURAL.fullmatch(folded[-40:]) and len(folded) > 2:
        return folded[:-1]
    return folded


def portable() -> dict[str, object]:
    """What lets `site/static/search/tokenizer.js` cut text as this module does."""
    source = re.sub(r"(?m)\s+# .*$|(?<!\[)\s", "", _WORD.pattern)
    for python, script in _IN_JAVASCRIPT.items():
        source = source.replace(python, script)
    return {
        "word": source,
        "plural": _PLURAL.pattern,
        "irregular": english.IRREGULAR_FORMS,
        "small": sorted(SMALL_STEMS),
    }


SMALL_STEMS = frozenset(stems(" ".join(english.SMALL_WORDS)))


def names(text: str) -> list[list[str]]:
    """The stems of each name in a title or cell: "Wreck or AFV" has two, and "3-2" none."""
    found = (
        [stem for stem in stems(part) if stem not in SMALL_STEMS]
        for part in re.split(r"[()/;:&\n]|\bor\b", text)
    )
    return [name for name in found if any(stem.isalpha() and len(stem) > 1 for stem in name)]
