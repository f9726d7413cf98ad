"""Cut the clause around a place in a text, and tell whether it states an exception."""

import re
from bisect import bisect_right
from functools import cached_property

# In characters. A clause is sought no further away than the second.
_LONGEST, _REACH = 150, 600
# A clause of fewer words, such as "See 7.2", says nothing without the one before it.
_FEWEST_WORDS = 3
_STOP = re.compile(
    r"\n+|;\s+|(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)(?<!\bcf)(?<!\.[A-Z])[.!?][)\]\"”]?\s+(?![a-z])"
)
_OPENS_EXCEPTION = r"(?:EXC\b|(?i:exceptions?)\s*:)[:.]?\s*"
_BRACKET = re.compile(rf"(?P<exception>[\[(]{_OPENS_EXCEPTION})|[\[(]|(?P<close>[\])\n])")
# A bare "except" holds up to a comma, a dash or the end of its parenthesis.
_EXCEPT = re.compile(rf"\b{_OPENS_EXCEPTION}|\b[Ee]xcept\b(?![^,()—]*[,)—](?!\s*(?:see|per)\b))")
_EXCEPTION_TO = re.compile(r"(?i)\b(?:exception to|overrides|supersedes)(?: rules?)? \(?$")
_MARKER = re.compile(r"^(?:[-•]|\w{1,2}[.)])\s+")
_WORD = re.compile(r"\b(?!(?:[Ss]ee|also|rules?|and|per)\b)[^\W\d]{2,}")
# How a text leads to a calculator: `[calc rally]`.
CALCULATOR_MARK = re.compile(r"\[calc ([a-z0-9-]+)\]")
_CELLS, _MOST_CELLS = " | ", 6


class Clauses:
    """The clauses of one text.

    >>> text = "Units Cower [EXC: heroes never do (15.2); Finns (25.7)]. They are then marked."
    >>> Clauses(text).around(35, 39)
    ('exception', 'heroes never do (15.2)')
    """

    def __init__(self, text: str) -> None:
        # Blanks keep every place where it is.
        self._text = CALCULATOR_MARK.sub(lambda mark: " " * len(mark[0]), text)

    def around(self, start: int, end: int) -> tuple[str, str]:
        """The relation that the words give to a citation at this place, and its clause."""
        text = self._text
        reach = max(0, start - _REACH)
        line = text.rfind("\n", reach, start) + 1 or reach
        if _CELLS in (row := text[line : end + _REACH].partition("\n")[0]):
            return "see", _shortened(_gist(row.split(_CELLS)), 0, 0)
        bracket = self._exception_at(start)
        first, last = self._clause(start, end, *(bracket or (line, len(text))))
        before = text[first:start]
        if _EXCEPTION_TO.search(before):
            relation = "changes"
        else:
            outside = re.sub(r"\[[^\[\]]*\]", "", before)
            relation = "exception" if bracket or _EXCEPT.search(outside) else "see"
        if bracket and not _WORD.search(text, first, last):
            # "[EXC: 12.14]" is told by what it is an exception to.
            first, last = self._clause(max(line, bracket[0] - 8), end, line, bracket[1] + 1)
        elif not bracket and first > line and len(_WORD.findall(text, first, last)) < _FEWEST_WORDS:
            first = self._clause(max(line, first - 4), end, line, last)[0]
        return relation, _shortened(text[first:last], start - first, end - first)

    def _clause(self, start: int, end: int, least: int, most: int) -> tuple[int, int]:
        """From the stop before a place to the stop after it, within bounds."""
        starts, ends = self._stops
        before, after = bisect_right(ends, start), bisect_right(starts, end - 1)
        first = ends[before - 1] if before else 0
        last = starts[after] + 1 if after < len(starts) else len(self._text)
        last += self._text[last : last + 1] in ')]"”' and self._text[last - 1] in ".!?"
        return max(first, least, start - _REACH), min(last, most, end + _REACH)

    def _exception_at(self, place: int) -> tuple[int, int] | None:
        after = bisect_right(self._exceptions, place, key=lambda inside: inside[0])
        return (
            self._exceptions[after - 1]
            if after and place < self._exceptions[after - 1][1]
            else None
        )

    @cached_property
    def _stops(self) -> tuple[list[int], list[int]]:
        """Where each stop starts, and where each ends. A semicolon in parentheses is none."""
        text, found = self._text, []
        for stop in _STOP.finditer(text):
            before = text[max(0, stop.start() - _LONGEST) : stop.start()]
            if stop[0][0] != ";" or before.rfind("(") <= before.rfind(")"):
                found.append(stop.span())
        return [start for start, _ in found], [end for _, end in found]

    @cached_property
    def _exceptions(self) -> list[tuple[int, int]]:
        """The inside of each outermost `[EXC: …]` or `(Exception: …)`, in order."""
        found: list[tuple[int, int]] = []
        opened: list[int | None] = []
        for bracket in _BRACKET.finditer(self._text + "\n"):
            if not bracket["close"]:
                opened.append(bracket.end() if bracket["exception"] else None)
                continue
            # A bracket that is never closed ends with its paragraph.
            for _ in range(len(opened) if bracket[0] == "\n" else min(1, len(opened))):
                if (start := opened.pop()) is not None:
                    while found and found[-1][0] > start:
                        found.pop()
                    found.append((start, bracket.start()))
        return found


def _gist(cells: list[str]) -> str:
    """A row of a table, by its head and the start of its wordiest cell. A wide chart has none."""
    head, wordiest = cells[0], max(cells[1:], key=len)
    if len(cells) > _MOST_CELLS or not _WORD.findall(wordiest)[1:]:
        return f"in a table, at “{head}”"
    sentence = wordiest.partition(". ")[0]
    words = sentence if len(sentence.split()) > _FEWEST_WORDS else wordiest
    # A name to type, such as "long-range", tells a reader nothing more.
    return words if re.fullmatch("[a-z0-9-]+", head) else f"{head}: {words}"


def _shortened(clause: str, start: int, end: int) -> str:
    """A clause, or the part of a long one that leads up to the place from `start` to `end`."""
    first, last = 0, len(clause)
    if last > _LONGEST:
        first = max(0, min(start - _LONGEST * 2 // 3, last - _LONGEST))
        first = first and (clause.find(" ", first, start) + 1 or start)
        if first + _LONGEST < last:
            last = max(end, clause.rfind(" ", end, first + _LONGEST))
    kept = _MARKER.sub("", clause[first:last].strip()).rstrip(".,;: ")
    return "…" * (first > 0) + kept + "…" * (last < len(clause))
