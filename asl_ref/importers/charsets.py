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
    try:
        name = codecs.lookup(declared[1].decode()).name if declared else ""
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
            read = {word.decode(charset): count for word, count in words.items()}
        except UnicodeDecodeError:
            continue
        scores[charset] = max(_fit(read, alphabet, charset) for alphabet in alphabets)
    return max(scores, key=scores.__getitem__, default=None)


def _fit(words: dict[str, int], alphabet: str, charset: str) -> float:
    score, seen = 0, set()
    for word, count in words.items():
        # In a wrong set, capitals turn up inside words.
        score -= 2 * count * sum(a.islower() and b.isupper() for a, b in pairwise(word))
        letters = [each for each in word.lower() if each.isalpha() and not each.isascii()]
        mixed = alphabet[0] > "\u0370" and re.search("[a-z]", word)
        if len(word) > 1:
            score += count * sum(1 if each in alphabet and not mixed else -1 for each in letters)
            seen.update(set(letters) & set(alphabet))
    # A footnote mark or a fraction is a letter in some other set.
    return score if charset == WESTERN or len(seen) > 2 else min(score, 0) - 1e6
