"""Account for every word of a file as kept, furniture, struck or left out."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from asl_ref.importers.headings.forms import BEFORE_NUMBER
from asl_ref.importers.house_style import STEPS_NAME
from asl_ref.importers.text.decoding import cleaned
from asl_ref.library.entries import Entry, Figure, plain_text

_WORD = re.compile(r"[^\W\d_]{2,}")
_HYPHEN = re.compile(r"-(?:[ \r]*\n)?")
# Words of headings that are in no entry's text, and so are not counted.
_HEADING_WORDS = " ".join([*BEFORE_NUMBER, STEPS_NAME, "ex example edit"]).lower().split()
# Each search through the whole text is slow, and so many lost passages are proof enough.
_MOST_SEARCHES = 400
_LONGEST_WORD = 40


class LostPassage(NamedTuple):
    """Lines of the file that are nowhere in the result."""

    # The index of the raw text that holds them. In a PDF that is the page, counted from 0.
    part: int
    # The id of the entry that they follow, or "" if that is not known.
    after: str
    # The first of the lines.
    text: str


def account_for_words(
    raw_text: Sequence[str], entries: Sequence[Entry], set_aside: Mapping[str, Sequence[str]]
) -> tuple[dict[str, int], list[LostPassage]]:
    """How many words met each fate, and the passages that nothing explains.

    >>> from asl_ref.library.entries import Paragraph
    >>> rule = Entry("1.1", "rule", blocks=(Paragraph("Roll one die."),))
    >>> account_for_words(["1.1 Roll one die.\\nAdd two in rain."], [rule], {})[1]
    [LostPassage(part=0, after='1.1', text='Add two in rain.')]
    """
    in_file, in_entries = _count_words(raw_text), _count_words(map(_wording, entries))
    counts = {"kept": (in_file & in_entries).total()}
    missing, extra = in_file - in_entries, in_entries - in_file
    for fate in ("furniture", "struck", "left out"):
        explained = _count_words(set_aside.get(fate, ()))
        counts[fate] = (missing & explained).total()
        extra += explained - missing
        missing -= explained
    for word in _respaced_words(missing, extra):
        counts["kept"] += missing.pop(word)
    counts["left out"] += missing.total()
    if missing.total() < 3:
        return counts, []
    finder = _PassageFinder(entries, [text for texts in set_aside.values() for text in texts])
    return counts, list(finder.lost_passages(raw_text, missing))


def _wording(entry: Entry) -> str:
    labels = (block.words for block in entry.blocks if isinstance(block, Figure))
    return " ".join([entry.title, plain_text(entry.blocks), *labels])


def _words(text: str) -> list[str]:
    """Without its hyphens a word is the same, wherever the line broke it."""
    if not text.isascii():
        text = cleaned(text).replace("\xad", "")
    return _WORD.findall(_HYPHEN.sub("", text).lower())


def _letters(text: str) -> str:
    return "".join(_words(text))


def _count_words(texts: Iterable[str]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for text in texts:
        counts.update(_words(text))
    for word in _HEADING_WORDS:
        del counts[word]
    return counts


def _respaced_words(missing: Counter[str], extra: Counter[str]) -> list[str]:
    """The missing words that were only joined to another, or cut in two."""
    fragments = set()
    for word in extra:
        if len(word) < _LONGEST_WORD:
            for length in range(2, len(word)):
                fragments.update([word[:length], word[-length:]])
    respaced = []
    for word, count in missing.items():
        was_joined = word in fragments and count < 3 and len(word) > 3
        cuts = range(2, min(len(word), _LONGEST_WORD))
        if was_joined or any(word[:cut] in extra and word[cut:] in extra for cut in cuts):
            respaced.append(word)
    return respaced


class _PassageFinder:
    """Looks for the lines of the file in the letters of the entries, all run together."""

    def __init__(self, entries: Sequence[Entry], set_aside: Sequence[str]) -> None:
        texts = [_letters(_wording(entry)) for entry in entries]
        self._ids = [entry.id for entry in entries]
        self._entry_ends = list(accumulate(map(len, texts)))
        self._letters = "".join(texts) + _letters(" ".join(set_aside))
        self._last_offset = 0
        self._full_searches = 0

    def lost_passages(
        self, raw_text: Sequence[str], missing: Counter[str]
    ) -> Iterator[LostPassage]:
        for part, text in enumerate(raw_text):
            lines = text.splitlines()
            lost = [index for index, line in enumerate(lines) if self._is_lost(line, missing)]
            for previous, index in zip([-2, *lost], lost, strict=False):
                # Lost lines that are close together are one passage.
                if index > previous + 2:
                    after = self._entry_holding(lines[max(0, index - 4) : index])
                    yield LostPassage(part, after, lines[index].strip())

    def _is_lost(self, line: str, missing: Counter[str]) -> bool:
        words = _words(line)
        if len(words) < 3 or sum(word in missing for word in words) < 0.7 * len(words):
            return False
        if len(words) > 4:
            # The first word may be the heading's, and the last a hyphenated one.
            words = words[1:-1]
        return self._full_searches < _MOST_SEARCHES and self._find("".join(words)) < 0

    def _find(self, letters: str) -> int:
        """The offset of some letters, or -1. They are likeliest just after the last ones found."""
        offset = self._letters.find(letters, self._last_offset, self._last_offset + 50_000)
        if offset < 0:
            self._full_searches += 1
            offset = self._letters.find(letters)
        if offset >= 0:
            self._last_offset = offset
        return offset

    def _entry_holding(self, lines: Sequence[str]) -> str:
        """The id of the entry that holds the last of some lines to be in any, or ""."""
        for letters in map(_letters, reversed(lines)):
            offset = self._find(letters) if len(letters) > 8 else -1
            index = bisect_right(self._entry_ends, offset)
            if offset >= 0 and index < len(self._ids):
                return self._ids[index]
        return ""
