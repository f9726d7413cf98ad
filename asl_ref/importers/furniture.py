"""Take page numbers, running heads and footers out of text that has lost its pages."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from asl_ref.importers.lines import Line, ends_sentence

_FOLIO = re.compile(r"[A-Z][0-9]{1,3}")
_NUMBERED = re.compile(
    r"(?i)(?:page |- ?)?(?P<first>[0-9]{1,4})(?: of [0-9]{1,4}| ?-)?(?: (?P<after>.{3,}))?"
    r"|(?P<before>.{3,}?) (?:page )?(?P<last>[0-9]{1,4})(?: of [0-9]{1,4})?"
)
_GOES_ON = re.compile(r"(?!www|https?:)[a-z]")
_LONGEST = 100
# The fewest lines of a real page, and how far from its number a head or a footer stands.
_PAGE, _REACH = 15, 2


def strip_furniture(lines: Sequence[Line]) -> tuple[list[Line], list[Line]]:
    """The lines of the text, and those that were printed on every page.

    >>> rows = ["Rules 1", "1.1 Roll one", "Rules 2", "die, and", "Rules 3", "move."]
    >>> [x.text for x in strip_furniture([Line(row, 1) for row in rows])[0]]
    ['1.1 Roll one', 'die, and', 'move.']
    """
    lines = _with_folios(lines)
    counts = Counter(
        line.text for line in lines if _may_be_furniture(line) and not _GOES_ON.match(line.text)
    )
    repeated = {
        text for text, count in counts.items() if count > 2 and re.search("[^\\W\\d]{3}", text)
    }
    numbers = _page_numbers(lines, repeated)
    gone = numbers | _heads(lines, numbers, repeated)
    kept = [
        # The blank lines round a page's end part no paragraphs.
        line._replace(after_blank=False) if place - 1 in gone and line.text[0].islower() else line
        for place, line in enumerate(lines)
        if place not in gone
    ]
    return kept, [lines[place] for place in sorted(gone)]


def _may_be_furniture(line: Line) -> bool:
    return len(line.text) <= _LONGEST and not line.cells


def _with_folios(lines: Sequence[Line]) -> Sequence[Line]:
    """A book that was copied from its PDF has each page's folio, such as C17, on a line."""
    folios = [n for n, line in enumerate(lines) if _FOLIO.fullmatch(line.text)]
    numbers = [int(lines[n].text[1:]) for n in folios]
    if sum(one + 1 == other for one, other in pairwise(numbers)) < max(10, len(folios) / 2):
        return lines
    result, start = [], 0
    for end in folios:
        result += [line._replace(folio=lines[end].text) for line in lines[start:end]]
        start = end + 1
    return [*result, *lines[start:]]


def _page_numbers(lines: Sequence[Line], repeated: set[str]) -> set[int]:
    """The places of numbers that count up with the same words, or none, beside them."""
    series = defaultdict(list)
    for place, line in enumerate(lines):
        match = _NUMBERED.fullmatch(line.text) if _may_be_furniture(line) else None
        if match:
            words = match["after"] or match["before"] or ""
            series[words].append((place, int(match["first"] or match["last"])))
    found: set[int] = set()
    for words, numbered in series.items():
        places = _counting_up(numbered) if len(numbered) > 2 else []
        if len(places) > 2 and _are_pages(lines, places, words, repeated):
            found.update(places)
    return found


def _counting_up(numbered: Sequence[tuple[int, int]]) -> list[int]:
    """The longest run in steps of one or two: a blank page has no number."""
    # For each number, the length of the best run that ends in it, its place, and the run before.
    best: dict[int, tuple[int, int, int]] = {}
    links = []
    for index, (place, number) in enumerate(numbered):
        before = [best[n] for n in (number - 1, number - 2) if n in best and best[n][1] < place - 1]
        length, _, previous = max(before, default=(0, 0, -1))
        links.append(previous)
        if length + 1 > best.get(number, (0,))[0]:
            best[number] = length + 1, place, index
    places, index = [], max(best.values())[2]
    while index >= 0:
        places.append(numbered[index][0])
        index = links[index]
    return places[::-1]


def _are_pages(
    lines: Sequence[Line], places: Sequence[int], words: str, repeated: set[str]
) -> bool:
    """Whether a run numbers pages, and not turns, scenarios or the rows of a table."""
    marked = all(re.match(r"(?i)-|.*\bpage\b", lines[place].text) for place in places)
    long = median(b - a for a, b in pairwise(places)) >= _PAGE
    throughout = places[-1] - places[0] > len(lines) / 2
    if not throughout or (words and any(lines[place].rank for place in places)):
        return False
    others = set(places) | {
        n for p in places for n in _around(lines, p) if lines[n].text in repeated
    }
    breaking = sum(_breaks_sentence(lines, place, others) for place in places)
    headed = len(others) >= 1.6 * len(places)
    return (marked and (long or headed)) or (long and not words) or breaking > len(places) / 8


def _around(lines: Sequence[Line], place: int) -> range:
    return range(max(0, place - _REACH), min(len(lines), place + _REACH + 1))


def _breaks_sentence(lines: Sequence[Line], place: int, furniture: set[int]) -> bool:
    above = next((n for n in range(place, max(place - 6, -1), -1) if n not in furniture), None)
    below = next((n for n in range(place, min(place + 6, len(lines))) if n not in furniture), None)
    if above is None or below is None or ends_sentence(lines[above].text):
        return False
    return lines[below].text[0].islower() and lines[above].text.count(" ") > 0


def _heads(lines: Sequence[Line], numbers: set[int], repeated: set[str]) -> set[int]:
    """The places of lines that recur beside the page numbers, or that break into sentences."""
    places = defaultdict(list)
    for place, line in enumerate(lines):
        if line.text in repeated and _may_be_furniture(line):
            places[line.text].append(place)
    near = {n for place in numbers for n in _around(lines, place)}
    others = numbers.union(*places.values())
    found: set[int] = set()
    for text, own in places.items():
        beside = [place for place in own if place in near]
        if len(beside) >= max(3, 0.4 * len(numbers), 0.7 * len(own)):
            found.update(own if len(own) < len(beside) + 3 and not lines[own[0]].rank else beside)
        elif _is_head(text) and own[-1] - own[0] > len(lines) / 2:
            breaking = sum(_breaks_sentence(lines, place, others) for place in own)
            found.update(own if breaking >= max(2, len(own) / 5) else ())
    return found


def _is_head(text: str) -> bool:
    """Whether a line is a title or a notice, and so no wrapped line of a stock sentence."""
    words = re.findall(r"[^\W\d]{4,}", text)
    return "©" in text or (
        len(words) > 1 and not any(map(str.islower, words)) and text[-1] not in ",;"
    )
