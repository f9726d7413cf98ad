"""Join wrapped lines, and decide whether a hyphen at a line's end belongs to the word."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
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


class Lexicon:
    """The words and compounds of the texts at hand: the best guide to a game's own spelling."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._texts = list(texts)

    @cached_property
    def _counts(self) -> Counter[str]:
        """Counted only once a line ends in a hyphen, which in most formats none does."""
        counts: Counter[str] = Counter()
        for text in self._texts:
            # The two halves of a split word are not words.
            whole = re.sub(r"(?<![^\W\d_])[^\W\d_]+\xad?-\n[^\W\d_]*", " ", text.lower())
            for compound, count in Counter(_WORD.findall(whole)).items():
                parts = compound.split("-")
                for word in {*parts, *map("-".join, pairwise(parts))}:
                    counts[word] += count
        return counts

    @cached_property
    def _roots(self) -> set[str]:
        return {_ENDING.sub("", word) for word in self._counts}

    def _knows(self, word: str) -> bool:
        return word in self._counts or (len(word) > 4 and _ENDING.sub("", word) in self._roots)

    def keeps_hyphen(self, left: str, right: str, *, in_compound: bool) -> bool:
        """`enemy-` `occupied` keeps its hyphen; `hori-` `zontally` does not."""
        head, tail = left.lower(), right.lower()
        # "A-T" is not "AT": no typesetter breaks a word after one letter.
        if len(left) == 1:
            return True
        apart, together = self._counts[f"{head}-{tail}"], self._counts[head + tail]
        if apart or together:
            return apart > together
        # No word changes case in its middle: "Non-Stopped", "CC-vs".
        if right[0].isupper() != (left.isupper() and len(left) > 1):
            return True
        if self._knows(head + tail):
            return False
        if head in _ALWAYS_HYPHENATED or (head == "re" and tail[0] == "e"):
            return True
        if head in _PREFIXES or tail in _SUFFIXES:
            return False
        short = 2 if in_compound or left.isupper() else 3
        return min(len(head), len(tail)) >= short and head in self._counts and self._knows(tail)


def joined(lines: Sequence[str], lexicon: Lexicon) -> str:
    """The lines of a paragraph as one."""
    pieces = list(lines[:1])
    for line in lines[1:]:
        pieces[-1] = _ending(pieces[-1], line, lexicon)
        pieces.append(line)
    return "".join(pieces).replace("\xad-", "").replace("\xad", "")


def _ending(line: str, following: str, lexicon: Lexicon) -> str:
    """A line as it stands before the next: with a space, as it is, or without its hyphen."""
    if len(line) < 2 or line[-1] not in "-–—/" or line[-2] == " ":
        # A citation cut after its dot: "(A11." "19)".
        cut = re.search(r"[(\[][A-Z]?[0-9]{1,2}\.\Z", line[-6:]) and following[0].isdigit()
        return line if cut else line + " "
    left = re.search(r"(-?)([^\W\d_]+)-\Z", line[-60:])
    right = re.match(r"([^\W\d_]+)(-?)", following)
    if not left or not right:
        return line
    if right[0] in ("and", "or") and re.match(r"\w+ [\w]+-\w", following):
        # "one- and two-hex buildings"
        return line + " "
    compound = bool(left[1] or right[2])
    return line if lexicon.keeps_hyphen(left[2], right[1], in_compound=compound) else line[:-1]
