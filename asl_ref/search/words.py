"""Cut text into words, the same way for the index, the query and the highlighter.

No word is dropped: "No Quarter", "AT" and "4-6-7" all count.
"""

import re
import unicodedata
from collections.abc import Container, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

try:
    from Stemmer import Stemmer as new_stemmer
except ImportError:
    # The same algorithm in Python, which is slower.
    from snowballstemmer import stemmer as new_stemmer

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
# Forms that the stemmer cannot trace to their word.
_IRREGULAR = {
    "men": "man",
    "fought": "fight",
    "held": "hold",
    "hid": "hide",
    "hidden": "hide",
    "lost": "lose",
    "spent": "spend",
    "threw": "throw",
    "thrown": "throw",
    "withdrawal": "withdraw",
    "withdrawals": "withdraw",
    "withdrawn": "withdraw",
    "withdrew": "withdraw",
}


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
    # A stemmer must not be shared between threads, and a new one costs little.
    stem: str = new_stemmer("english").stemWord(_IRREGULAR.get(folded, folded)[:80])
    return form, stem


def _folded(form: str) -> str:
    folded = form.casefold()
    if not folded.isascii():
        letters = unicodedata.normalize("NFKD", folded)
        folded = "".join(each for each in letters if not unicodedata.combining(each)) or folded
    # "CCSS" must get the stem of "ccss", which looks like a plural.
    if form != folded and _PLURAL.fullmatch(folded[-40:]) and len(folded) > 2:
        return folded[:-1]
    return folded


def portable(texts: Iterable[str]) -> dict[str, object]:
    """What lets `site/static/search/words.js` cut text as this module does.

    In place of a stemmer it gets the stem of every word in the texts.
    """
    chunks = {*_IRREGULAR, *_SMALL.split(), *(chunk for text in texts for chunk in text.split())}
    found = {_folded(word.form): word.stem for word in words(" ".join(chunks))}
    source = re.sub(r"(?m)\s+# .*$|(?<!\[)\s", "", _WORD.pattern)
    for python, script in _IN_JAVASCRIPT.items():
        source = source.replace(python, script)
    return {
        "word": source,
        "plural": _PLURAL.pattern,
        "small": sorted(SMALL_WORDS),
        "stems": "\n".join(f"{x} {stem}" if stem != x else x for x, stem in sorted(found.items())),
    }


# These count in a phrase, but a question's answer need not hold them.
_SMALL = """a an the and or of to in on at by for from with as is are was be been do does did can
    could may might must should will would have has had i my me we our you your he his it its
    they their them this that these there if how what when where which who why vs get work
    happen mean"""
SMALL_WORDS = frozenset(new_stemmer("english").stemWords(_SMALL.split()))


def names(text: str) -> list[list[str]]:
    """The stems of each name in a title or cell: "Wreck or AFV" has two, and "3-2" none."""
    found = (
        [stem for stem in stems(part) if stem not in SMALL_WORDS]
        for part in re.split(r"[()/;\n]|\bor\b", text)
    )
    return [name for name in found if any(stem.isalpha() and len(stem) > 1 for stem in name)]
