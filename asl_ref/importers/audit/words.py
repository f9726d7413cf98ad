"""Account for every word of a file as kept, furniture, struck or left out."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from asl_ref.importers.decoding import cleaned
from asl_ref.library.entries import Entry, Figure, plain_text

_WORD = re.compile(r"[^\W\d_]{2,}")
_HYPHEN = re.compile(r"\xad?-(?:[ \r]*\n)?|\xad")
# These become part of an id.
_HEADING_WORDS = ("rule", "section", "ex", "example", "asop", "edit")
# Each search through the whole text is slow, and so many passages are proof enough.
_MOST_SEARCHES = 400


class LostPassage(NamedTuple):
    """Lines of the file that are nowhere in the result."""

    # The index of their text among the raw texts, and the entry that they follow, if that is known.
    part: int
    after: str
    text: str


def account(
    raw_text: Sequence[str], entries: Sequence[Entry], set_aside: Mapping[str, Sequence[str]]
) -> tuple[dict[str, int], list[LostPassage]]:
    """How many words are of each kind, and the passages that nothing explains.

    >>> from asl_ref.library.entries import Paragraph
    >>> rule = Entry("1.1", "rule", blocks=(Paragraph("Roll one die."),))
    >>> account(["1.1 Roll one die.\\nAdd two in rain."], [rule], {})[1]
    [LostPassage(part=0, after='1.1', text='Add two in rain.')]
    """
    missing, kept = _counted(raw_text), _counted(map(_wording, entries))
    counts = {"kept": (missing & kept).total()}
    missing, extra = missing - kept, kept - missing
    for kind in ("furniture", "struck", "left out"):
        aside = _counted(set_aside.get(kind, ()))
        counts[kind] = (missing & aside).total()
        missing, extra = missing - aside, extra + (aside - missing)
    counts["kept"] += sum(missing.pop(word) for word in _rejoined(missing, extra))
    counts["left out"] += missing.total()
    if missing.total() < 3:
        return counts, []
    aside_text = _letters(" ".join(text for texts in set_aside.values() for text in texts))
    return counts, list(_Finder(entries, aside_text).lost(raw_text, missing))


def _wording(entry: Entry) -> str:
    labels = (block.words for block in entry.blocks if isinstance(block, Figure))
    return " ".join([entry.title, plain_text(entry.blocks), *labels])


def _words(text: str) -> list[str]:
    """Without its hyphens a word is the same, wherever the line broke it."""
    return _WORD.findall(_HYPHEN.sub("", text if text.isascii() else cleaned(text)).lower())


def _letters(text: str) -> str:
    return "".join(_words(text))


def _counted(texts: Iterable[str]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for text in texts:
        counts.update(_words(text))
    for word in _HEADING_WORDS:
        del counts[word]
    return counts


def _rejoined(missing: Counter[str], extra: Counter[str]) -> list[str]:
    """The missing words that were only joined to another, or parted from one."""
    short = [word for word in extra if len(word) < 40]
    parts = {part for word in short for n in range(2, len(word)) for part in (word[:n], word[-n:])}
    return [
        word
        for word, count in missing.items()
        if (word in parts and count < 3 and len(word) > 3)
        or any(word[:n] in extra and word[n:] in extra for n in range(2, min(len(word), 40)))
    ]


class _Finder:
    """Looks for the lines of the file in the letters of the entries."""

    def __init__(self, entries: Sequence[Entry], aside: str) -> None:
        texts = [_letters(_wording(entry)) for entry in entries]
        self.ids, self.ends = [entry.id for entry in entries], list(accumulate(map(len, texts)))
        self.letters = "".join([*texts, aside])
        self.last, self.searches = 0, 0

    def lost(self, raw_text: Sequence[str], missing: Counter[str]) -> Iterator[LostPassage]:
        for part, text in enumerate(raw_text):
            lines = text.splitlines()
            gone = [n for n, line in enumerate(lines) if self._is_lost(_words(line), missing)]
            for n in (n for n, before in zip(gone, [-2, *gone], strict=False) if n > before + 2):
                yield LostPassage(part, self._entry_of(lines[max(0, n - 4) : n]), lines[n].strip())

    def _is_lost(self, words: Sequence[str], missing: Counter[str]) -> bool:
        if len(words) < 3 or sum(word in missing for word in words) < 0.7 * len(words):
            return False
        # The first word may be the heading's, and the last a hyphenated one.
        inner = words[1:-1] if words[4:] else words
        return self.searches < _MOST_SEARCHES and self._find("".join(inner)) < 0

    def _find(self, letters: str) -> int:
        place = self.letters.find(letters, self.last, self.last + 50_000)
        if place < 0:
            self.searches += 1
            place = self.letters.find(letters)
        self.last = self.last if place < 0 else place
        return place

    def _entry_of(self, lines: Sequence[str]) -> str:
        for letters in (each for each in map(_letters, lines[::-1]) if len(each) > 8):
            place = self._find(letters)
            if place >= 0 and (index := bisect_right(self.ends, place)) < len(self.ids):
                return self.ids[index]
        return ""
