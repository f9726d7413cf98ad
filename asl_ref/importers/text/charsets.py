"""Choose among the 8-bit character sets, which no byte of a file tells apart."""

import codecs
import re
from collections import Counter
from itertools import pairwise

WESTERN = "cp1252"
NAMES = {
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1257": "Baltic",
}
# The letters beyond ASCII of each language that a set is made for.
_ALPHABETS = {
    WESTERN: [
        "àâæçéèêëîïôœùûüÿ",
        "äöüßé",
        "áéíñóúü",
        "ãõáàâçéêíóôú",
        "åæøäöé",
        "àèéìòù",
        "áðéíóúýþæö",
    ],
    "cp1250": ["ąćęłńóśźż", "áčďéěíňóřšťúůýžäĺľôŕ", "áéíóöőúüű", "ăâîşţ", "čćđšž"],
    "cp1251": ["абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїєґ"],
    "cp1253": ["αβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώϊϋ"],
    "cp1254": ["çğıöşüâ"],
    "cp1257": ["ąčęėįšųūž", "āčēģīķļņšūž", "äõöüšž"],
}
_DECLARED = re.compile(
    rb"(?i)<(?:meta[^<>]{0,200}charset|\?xml[^<>]{0,50}encoding) ?= ?[\"']?([\w-]{1,30})"
)
_FOREIGN_WORD = re.compile(rb"(?<![A-Za-z])[A-Za-z]{0,40}[\x80-\xff][A-Za-z\x80-\xff]{0,40}")


def declared_charset(data: bytes) -> str | None:
    """The 8-bit or Asian set that a page says it is in. Browsers read Latin-1 as Western."""
    declared = _DECLARED.search(data[:4000])
    if not declared:
        return None
    try:
        name = codecs.lookup(declared[1].decode()).name
    except LookupError:
        return None
    if name in ("ascii", "iso8859-1"):
        return WESTERN
    return name if re.match("cp|iso8859|koi8|mac-|shift_jis|euc|gb|big5", name) else None


def likeliest_charset(data: bytes) -> str | None:
    """The Windows set in which most words are of one language, or None if none can read them.

    >>> likeliest_charset("walczą wręcz, śmierć".encode("cp1250"))
    'cp1250'
    >>> likeliest_charset("déjà vu at ½ FP¹".encode("cp1252"))
    'cp1252'
    """
    words = Counter(_FOREIGN_WORD.findall(data[:2_000_000]))
    scores = {}
    for charset, alphabets in _ALPHABETS.items():
        try:
            decoded = {word.decode(charset): count for word, count in words.items()}
        except UnicodeDecodeError:
            continue
        scores[charset] = max(_fit(decoded, alphabet, charset) for alphabet in alphabets)
    return max(scores, key=scores.__getitem__, default=None)


def _fit(words: dict[str, int], alphabet: str, charset: str) -> float:
    """A score for how well counted words, as a set decodes them, suit one language's alphabet."""
    score = 0
    letters_used = set()
    is_latin = alphabet[0] < "\u0370"
    for word, count in words.items():
        # In a wrong set, capitals turn up inside words.
        inner_capitals = sum(
            first.islower() and second.isupper() for first, second in pairwise(word)
        )
        score -= 2 * count * inner_capitals
        if len(word) == 1:
            continue
        letters = [letter for letter in word.lower() if letter.isalpha() and not letter.isascii()]
        in_alphabet = [letter for letter in letters if letter in alphabet]
        letters_used.update(in_alphabet)
        mixes_scripts = not is_latin and re.search("[a-z]", word)
        fitting = 0 if mixes_scripts else len(in_alphabet)
        score += count * (fitting - (len(letters) - fitting))
    if charset != WESTERN and len(letters_used) <= 2:
        # A footnote mark or a fraction is a letter in some other set.
        return min(score, 0) - 1e6
    return score
