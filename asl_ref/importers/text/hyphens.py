"""Join wrapped lines, and decide whether a hyphen at a line's end belongs to the word."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import pairwise

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_SPLIT_WORD = re.compile(r"(?<![^\W\d_])[^\W\d_]+\xad?-\n[^\W\d_]*")
_ENDING = re.compile(r"(?:ing|ed|es|ly|e|s)\Z")
# These are words too, but far more often the start or the end of a longer one.
_PREFIXES = frozenset(
    """any back con counter dis down every fore for mis out over per pre pro some sub there
    under where with""".split()
)
_SUFFIXES = frozenset(
    """able age ally ant ate ever ful ing ion ish less let ment ness ship side ted ten ward
    wards wise""".split()
)
_ALWAYS_HYPHENATED = frozenset(["anti", "non", "self", "semi"])


def _count_words(text: str) -> Counter[str]:
    """How often a text has each word, and each pair of words that a hyphen joins."""
    # The two halves of a split word are not words.
    text = _SPLIT_WORD.sub(" ", text.lower())
    counts: Counter[str] = Counter()
    for compound, count in Counter(_WORD.findall(text)).items():
        parts = compound.split("-")
        for word in {*parts, *map("-".join, pairwise(parts))}:
            counts[word] += count
    return counts


# The bundled text is the same for each file of an import.
_count_known_words = lru_cache(maxsize=2)(_count_words)


class Lexicon:
    """The words of a file and of its game's known text: the best guide to the game's spelling."""

    def __init__(self, text: str, known_text: str = "") -> None:
        self._text = text
        self._known_text = known_text

    @cached_property
    def _counts(self) -> Counter[str]:
        """Counted only once a line ends in a hyphen, which in most formats none does."""
        counts = _count_words(self._text)
        counts.update(_count_known_words(self._known_text))
        return counts

    @cached_property
    def _roots(self) -> set[str]:
        return {_ENDING.sub("", word) for word in self._counts}

    def _knows(self, word: str) -> bool:
        return word in self._counts or (len(word) > 4 and _ENDING.sub("", word) in self._roots)

    def keeps_hyphen(self, left: str, right: str, *, in_compound: bool) -> bool:
        """Whether a word has a hyphen between these halves: "enemy-occupied", "horizontally"."""
        head, tail = left.lower(), right.lower()
        # "A-T" is not "AT": no typesetter breaks a word after one letter.
        if len(left) == 1:
            return True
        apart, together = self._counts[f"{head}-{tail}"], self._counts[head + tail]
        if apart or together:
            return apart > together
        # No word changes case in its middle: "Non-Stopped", "CC-vs".
        if right[0].isupper() != left.isupper():
            return True
        if self._knows(head + tail):
            return False
        if head in _ALWAYS_HYPHENATED or (head == "re" and tail[0] == "e"):
            return True
        if head in _PREFIXES or tail in _SUFFIXES:
            return False
        shortest = 2 if in_compound or left.isupper() else 3
        return min(len(head), len(tail)) >= shortest and head in self._counts and self._knows(tail)


def join_lines(lines: Sequence[str], lexicon: Lexicon) -> str:
    """The lines of a paragraph as one.

    >>> join_lines(["Go hori-", "zontally past a Non-", "Stopped tank."], Lexicon(""))
    'Go horizontally past a Non-Stopped tank.'
    """
    pieces = [_before_next_line(line, following, lexicon) for line, following in pairwise(lines)]
    return "".join([*pieces, *lines[-1:]]).replace("\xad-", "").replace("\xad", "")


def _before_next_line(line: str, following: str, lexicon: Lexicon) -> str:
    """A line as it stands before the next: with a space, as it is, or without its hyphen."""
    if len(line) < 2 or line[-1] not in "-–—/" or line[-2] == " ":
        # A citation may be cut after its dot: "(A11." and "19)".
        is_cut = following[:1].isdigit() and re.search(r"[(\[][A-Z]?[0-9]{1,2}\.\Z", line[-6:])
        return line if is_cut else line + " "
    left = re.search(r"(?P<hyphen>-?)(?P<word>[^\W\d_]+)-\Z", line[-60:])
    right = re.match(r"(?P<word>[^\W\d_]+)(?P<hyphen>-?)", following)
    if not left or not right:
        return line
    if right[0] in ("and", "or") and re.match(r"\w+ [\w]+-\w", following):
        # "one- and two-hex buildings"
        return line + " "
    in_compound = bool(left["hyphen"] or right["hyphen"])
    if lexicon.keeps_hyphen(left["word"], right["word"], in_compound=in_compound):
        return line
    return line[:-1]
