"""Cut text into words, the same way for the index, the query and the highlighter.

No word is dropped: "No Quarter", "AT" and "4-6-7" all count. A word's *position* counts the words
before it. The end of a sentence takes a position too, so that no phrase spans two sentences.
"""

import re
import unicodedata
from collections.abc import Container
from functools import lru_cache
from typing import NamedTuple

from asl_ref.search import english
from asl_ref.search.stemmer import stem_all

# It matches a word, which is its only group, or the end of a sentence.
_WORD_OR_SENTENCE_END = re.compile(
    r"""
    [ ]?(
        [A-Za-z]{2,}(?![\w'’\#])                                  # most words, so tried first
      | (?<![\w.])(?:[A-Za-z]\.){2,}                              # G.M.D.
      | [A-Za-z](?:[0-9]{1,2}\.[0-9]+|\.[0-9]{1,2})[A-Za-z]?\b    # A11.19, C.5B
      | [0-9]+(?:[-–+][0-9]+)+(?![0-9]|\.[0-9])s?                 # 4-6-7, 6+1
      | [0-9]+(?:\.[0-9]+)+[^\W_]*                                # 1.5, 3.41A
      | \b[Kk]/[0-9]                                              # K/2
      | \b[A-Za-z]-[A-Za-z]\b                                     # A-T
      | (?<![^\s"“‘'(/])\?                                        # a question mark on its own
      | \bS\?                                                     # S?
      | [^\W_]+(?:['’][^\W\d_]{1,2}\b)?\#?                        # leader's, TH#
    )
    | (?:[.!?]["”')\]]?(?=\s+["“(\[]?[A-Z])|\n\n)
    """,
    re.VERBOSE,
)
# How JavaScript writes the parts of that pattern that it lacks.
_JAVASCRIPT_SYNTAX = {
    r"[^\W\d_]": r"\p{L}",
    r"[^\W_]": r"[\p{L}\p{N}]",
    r"\w": r"\p{L}\p{N}_",
    r"\#": "#",
}
# An abbreviation or a number with a plural ending, which the stemmer would keep: DRMs, 467s, mgs.
_PLURAL_ABBREVIATION = re.compile(r"(?:.*[A-Z].*[A-Z].*|.*[0-9]|[b-df-hj-np-tv-xz]{2,})s")
# So much of a word is tested for that ending, and so much is stemmed. A huge word stays cheap.
_MAX_PLURAL_LENGTH = 40
_MAX_STEMMED_LENGTH = 80
_NAME_SEPARATOR = re.compile(r"[()/;:&\n]|\bor\b")


class Token(NamedTuple):
    """A word, wherever it stands."""

    # As written, less a possessive ending or an abbreviation's plural one: "DRM" for "DRMs".
    form: str
    stem: str


class Word(NamedTuple):
    """A token at its place in a text."""

    form: str
    stem: str
    position: int
    # Its span in the text, in characters.
    start: int
    end: int


def words(text: str) -> list[Word]:
    """The words of a text, in order.

    >>> words("Two DRMs")[1]
    Word(form='DRM', stem='drm', position=1, start=4, end=8)
    """
    text_words = []
    for position, match in enumerate(_WORD_OR_SENTENCE_END.finditer(text)):
        if match[1]:
            form, stem = _token(match[1])
            text_words.append(Word(form, stem, position, match.start(1), match.end()))
    return text_words


def tokens_by_position(text: str, only_stems: Container[str] | None = None) -> dict[int, Token]:
    """A text's tokens, or only those with some stems. It is several times quicker than `words`.

    >>> tokens_by_position("It routs. Then it rallies.", only_stems={"rout", "ralli"})
    {1: Token(form='routs', stem='rout'), 5: Token(form='rallies', stem='ralli')}
    """
    tokens = enumerate(map(_token, _WORD_OR_SENTENCE_END.findall(text)))
    if only_stems is None:
        return {position: token for position, token in tokens if token.form}
    return {position: token for position, token in tokens if token.stem in only_stems}


def spans_by_position(text: str) -> list[tuple[int, int]]:
    """The start and end, in characters, of the word at each position. A sentence's end has none.

    >>> spans_by_position("Go. Now")
    [(0, 2), (-1, -1), (4, 7)]
    """
    return [match.span(1) for match in _WORD_OR_SENTENCE_END.finditer(text)]


def stems(text: str) -> list[str]:
    """The stems of a text's words.

    >>> stems("The leader's 4-6-7s withdrew")
    ['the', 'leader', '4-6-7', 'withdraw']
    """
    return [_token(written).stem for written in _WORD_OR_SENTENCE_END.findall(text) if written]


def has_words(text: str) -> bool:
    """Whether a text is more than spaces and punctuation."""
    return any(match[1] for match in _WORD_OR_SENTENCE_END.finditer(text))


@lru_cache(maxsize=50_000)
def _token(written: str) -> Token:
    """The token of a word as it is written. The end of a sentence gives an empty one."""
    form = written.replace("’", "'").replace("–", "-").removesuffix("'s").removesuffix("'S")
    if form.endswith("."):
        form = form.replace(".", "")
    if _is_plural_abbreviation(form):
        form = form[:-1]
    folded = _fold(form)
    regular = english.IRREGULAR_FORMS.get(folded, folded)
    [stem] = stem_all([regular[:_MAX_STEMMED_LENGTH]])
    return Token(form, stem)


def _is_plural_abbreviation(form: str) -> bool:
    return form.endswith("s") and bool(_PLURAL_ABBREVIATION.fullmatch(form[-_MAX_PLURAL_LENGTH:]))


def _fold(form: str) -> str:
    """A word in lower case, without accents."""
    folded = form.casefold()
    if not folded.isascii():
        decomposed = unicodedata.normalize("NFKD", folded)
        letters = [letter for letter in decomposed if not unicodedata.combining(letter)]
        folded = "".join(letters) or folded
    # "CCSS" must get the stem of "ccss", which looks like a plural.
    if form != folded and len(folded) > 2 and _is_plural_abbreviation(folded):
        return folded[:-1]
    return folded


STOP_STEMS = frozenset(stems(" ".join(english.STOP_WORDS)))


def names_in(text: str) -> list[list[str]]:
    """The names that a title or a table's cell gives a thing, each as its stems.

    >>> names_in("Wreck or Burning Vehicle (3-2)")
    [['wreck'], ['burn', 'vehicl']]
    """
    names = []
    for part in _NAME_SEPARATOR.split(text):
        name = [stem for stem in stems(part) if stem not in STOP_STEMS]
        if any(stem.isalpha() and len(stem) > 1 for stem in name):
            names.append(name)
    return names


def javascript_settings() -> dict[str, object]:
    """What lets `site/static/search/tokenizer.js` cut text as this module does."""
    comments_and_spaces = r"(?m)\s+# .*$|(?<!\[)\s"
    word_pattern = re.sub(comments_and_spaces, "", _WORD_OR_SENTENCE_END.pattern)
    for python, javascript in _JAVASCRIPT_SYNTAX.items():
        word_pattern = word_pattern.replace(python, javascript)
    return {
        "word_or_sentence_end": word_pattern,
        "plural_abbreviation": _PLURAL_ABBREVIATION.pattern,
        "irregular_forms": english.IRREGULAR_FORMS,
        "stop_stems": sorted(STOP_STEMS),
    }
