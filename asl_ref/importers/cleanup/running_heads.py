"""Take page numbers, running heads and footers out of text that has lost its pages."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from asl_ref.importers.lines import Line, ends_sentence

_FOLIO = re.compile(r"[A-Z][0-9]{1,3}")
# "12", "- 12 -" or "Page 12 of 40", perhaps with words after it or before it.
_PAGE_NUMBER = re.compile(
    r"(?i)(?:page |- ?)?(?P<first>[0-9]{1,4})(?: of [0-9]{1,4}| ?-)?(?: (?P<after>.{3,}))?"
    r"|(?P<before>.{3,}?) (?:page )?(?P<last>[0-9]{1,4})(?: of [0-9]{1,4})?"
)
_MID_SENTENCE = re.compile(r"(?!www|https?:)[a-z]")
_LONGEST_HEAD = 100
_FEWEST_LINES_ON_PAGE = 15
# A running head or a footer stands at most so many lines from its page's number.
_REACH = 2


class _NumberedLine(NamedTuple):
    """A line that may be a page's number."""

    line_index: int
    number: int


class _CountEnd(NamedTuple):
    """The end of a series of numbers that count up."""

    length: int = 0
    line_index: int = 0
    # Its index among the numbered lines.
    member: int = -1


def strip_furniture(lines: Sequence[Line]) -> tuple[list[Line], list[Line]]:
    """The lines of the text, and those that were printed on every page.

    >>> rows = ["Rules 1", "1.1 Roll one", "Rules 2", "die, and", "Rules 3", "move."]
    >>> text, furniture = strip_furniture([Line(row, 1) for row in rows])
    >>> [line.text for line in text]
    ['1.1 Roll one', 'die, and', 'move.']
    """
    lines = _with_folios(lines)
    repeated = _repeated_texts(lines)
    page_numbers = _find_page_numbers(lines, repeated)
    furniture = page_numbers | _find_heads(lines, page_numbers, repeated)
    kept = []
    for index, line in enumerate(lines):
        if index in furniture:
            continue
        # The blank lines around a page's end part no paragraphs.
        runs_on = index - 1 in furniture and line.text[0].islower()
        kept.append(line._replace(after_blank=False) if runs_on else line)
    return kept, [lines[index] for index in sorted(furniture)]


def _may_be_furniture(line: Line) -> bool:
    return len(line.text) <= _LONGEST_HEAD and not line.cells


def _repeated_texts(lines: Sequence[Line]) -> set[str]:
    short_lines = filter(_may_be_furniture, lines)
    counts = Counter(line.text for line in short_lines if not _MID_SENTENCE.match(line.text))
    return {text for text, count in counts.items() if count > 2 and re.search(r"[^\W\d]{3}", text)}


def _with_folios(lines: Sequence[Line]) -> Sequence[Line]:
    """A book that was copied from its PDF ends each page with its folio, such as C17, on a line."""
    folio_indexes = [index for index, line in enumerate(lines) if _FOLIO.fullmatch(line.text)]
    numbers = [int(lines[index].text[1:]) for index in folio_indexes]
    counting = sum(earlier + 1 == later for earlier, later in pairwise(numbers))
    if counting < max(10, len(numbers) / 2):
        return lines
    result = []
    start = 0
    for end in folio_indexes:
        result += [line._replace(folio=lines[end].text) for line in lines[start:end]]
        start = end + 1
    return [*result, *lines[start:]]


def _find_page_numbers(lines: Sequence[Line], repeated: set[str]) -> set[int]:
    """The indexes of numbers that count up with the same words, or none, beside them."""
    numbered_by_words = defaultdict(list)
    for index, line in enumerate(lines):
        match = _PAGE_NUMBER.fullmatch(line.text) if _may_be_furniture(line) else None
        if match:
            words = match["after"] or match["before"] or ""
            number = int(match["first"] or match["last"])
            numbered_by_words[words].append(_NumberedLine(index, number))
    page_numbers: set[int] = set()
    for words, numbered in numbered_by_words.items():
        indexes = _longest_count(numbered) if len(numbered) > 2 else []
        if len(indexes) > 2 and _are_page_numbers(lines, indexes, words, repeated):
            page_numbers.update(indexes)
    return page_numbers


def _longest_count(numbered: Sequence[_NumberedLine]) -> list[int]:
    """The lines of the longest series that rises by one or two: a blank page has no number."""
    best_by_number: dict[int, _CountEnd] = {}
    predecessors = []
    for member, (line_index, number) in enumerate(numbered):
        ends = [
            best_by_number[lower] for lower in (number - 1, number - 2) if lower in best_by_number
        ]
        # A page has at least one line of text.
        best = max((end for end in ends if end.line_index < line_index - 1), default=_CountEnd())
        predecessors.append(best.member)
        if best.length >= best_by_number.get(number, _CountEnd()).length:
            best_by_number[number] = _CountEnd(best.length + 1, line_index, member)
    indexes = []
    member = max(best_by_number.values()).member
    while member >= 0:
        indexes.append(numbered[member].line_index)
        member = predecessors[member]
    return indexes[::-1]


def _are_page_numbers(
    lines: Sequence[Line], indexes: Sequence[int], words: str, repeated: set[str]
) -> bool:
    """Whether a series numbers pages, and not turns, scenarios or the rows of a table."""
    runs_throughout = indexes[-1] - indexes[0] > len(lines) / 2
    if not runs_throughout or (words and any(lines[index].rank for index in indexes)):
        return False
    says_page = all(re.match(r"(?i)-|.*\bpage\b", lines[index].text) for index in indexes)
    far_apart = median(end - start for start, end in pairwise(indexes)) >= _FEWEST_LINES_ON_PAGE
    heads = {index for index in _within_reach(lines, indexes) if lines[index].text in repeated}
    furniture = heads.union(indexes)
    has_heads = len(furniture) >= 1.6 * len(indexes)
    if (says_page and (far_apart or has_heads)) or (far_apart and not words):
        return True
    return sum(_breaks_sentence(lines, index, furniture) for index in indexes) > len(indexes) / 8


def _within_reach(lines: Sequence[Line], indexes: Iterable[int]) -> set[int]:
    near: set[int] = set()
    for index in indexes:
        near.update(range(max(0, index - _REACH), min(len(lines), index + _REACH + 1)))
    return near


def _breaks_sentence(lines: Sequence[Line], index: int, furniture: set[int]) -> bool:
    """Whether one sentence runs from the text above a line to the text below it."""
    above = [near for near in range(max(index - 5, 0), index + 1) if near not in furniture]
    below = [near for near in range(index, min(index + 6, len(lines))) if near not in furniture]
    if not above or not below:
        return False
    before, after = lines[above[-1]].text, lines[below[0]].text
    return after[0].islower() and " " in before and not ends_sentence(before)


def _find_heads(lines: Sequence[Line], page_numbers: set[int], repeated: set[str]) -> set[int]:
    """The indexes of lines that recur beside the page numbers, or that break into sentences."""
    indexes_by_text = defaultdict(list)
    for index, line in enumerate(lines):
        if line.text in repeated and _may_be_furniture(line):
            indexes_by_text[line.text].append(index)
    near_numbers = _within_reach(lines, page_numbers)
    possible_furniture = page_numbers.union(*indexes_by_text.values())
    heads: set[int] = set()
    for text, indexes in indexes_by_text.items():
        beside = [index for index in indexes if index in near_numbers]
        if len(beside) >= max(3, 0.4 * len(page_numbers), 0.7 * len(indexes)):
            # A page or two may lack a number. But a heading may have the words of the running head.
            all_are_heads = len(indexes) < len(beside) + 3 and not lines[indexes[0]].rank
            heads.update(indexes if all_are_heads else beside)
        elif _reads_as_head(text) and indexes[-1] - indexes[0] > len(lines) / 2:
            broken = sum(_breaks_sentence(lines, index, possible_furniture) for index in indexes)
            if broken >= max(2, len(indexes) / 5):
                heads.update(indexes)
    return heads


def _reads_as_head(text: str) -> bool:
    """Whether a line is a title or a notice, and so no wrapped line of a stock sentence."""
    words = re.findall(r"[^\W\d]{4,}", text)
    is_title = len(words) > 1 and not any(map(str.islower, words)) and text[-1] not in ",;"
    return is_title or "©" in text
