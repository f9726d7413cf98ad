"""Cut the clause around a place in a text, and tell whether it states an exception."""

import re
from bisect import bisect_right
from functools import cached_property

# In characters: the longest clause that is shown whole, and how far away its ends are sought.
_LONGEST = 150
_REACH = 600
# A clause of fewer words, such as "See 7.2", says nothing without the one before it.
_FEWEST_WORDS = 3
# So far back from a bracket, or from a clause, lies a place in the clause before it: past "[EXC: ",
# or past a stop such as ".) ".
_PAST_BRACKET = 8
_PAST_STOP = 4
# What ends a clause: a line end, a semicolon, or the end of a sentence. The dots of "e.g.", "i.e.",
# "vs.", "cf." and "U.S." end none, and nor does one before a small letter.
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
_BETWEEN_CELLS = " | "
_MOST_CELLS = 6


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
        line_start = text.rfind("\n", reach, start) + 1 or reach
        line = text[line_start : end + _REACH].partition("\n")[0]
        if _BETWEEN_CELLS in line:
            return "see", _shortened(_gist(line.split(_BETWEEN_CELLS)), 0, 0)
        exception = self._exception_at(start)
        first, last = self._clause(start, end, *(exception or (line_start, len(text))))
        relation = _relation(text[first:start], in_exception=exception is not None)
        word_count = len(_WORD.findall(text, first, last))
        if exception and not word_count:
            # "[EXC: 12.14]" is told by what it is an exception to.
            before_exception = max(line_start, exception[0] - _PAST_BRACKET)
            first, last = self._clause(before_exception, end, line_start, exception[1] + 1)
        elif not exception and first > line_start and word_count < _FEWEST_WORDS:
            first, _ = self._clause(max(line_start, first - _PAST_STOP), end, line_start, last)
        return relation, _shortened(text[first:last], start - first, end - first)

    def _clause(self, start: int, end: int, least: int, most: int) -> tuple[int, int]:
        """From the stop before a place to the stop after it, within bounds."""
        starts, ends = self._stops
        before, after = bisect_right(ends, start), bisect_right(starts, end - 1)
        first = ends[before - 1] if before else 0
        last = starts[after] + 1 if after < len(starts) else len(self._text)
        # A sentence's closing bracket or quotation mark is part of it.
        if self._text[last : last + 1] in ')]"”' and self._text[last - 1] in ".!?":
            last += 1
        return max(first, least, start - _REACH), min(last, most, end + _REACH)

    def _exception_at(self, place: int) -> tuple[int, int] | None:
        """The inside of the exception's brackets that a place is in, if it is in any."""
        following = bisect_right(self._exceptions, place, key=lambda inside: inside[0])
        if following and place < self._exceptions[following - 1][1]:
            return self._exceptions[following - 1]
        return None

    @cached_property
    def _stops(self) -> tuple[list[int], list[int]]:
        """Where each stop starts, and where each ends. A semicolon in parentheses is none."""
        text = self._text
        spans = []
        for stop in _STOP.finditer(text):
            before = text[max(0, stop.start() - _LONGEST) : stop.start()]
            if stop[0][0] != ";" or before.rfind("(") <= before.rfind(")"):
                spans.append(stop.span())
        return [start for start, _ in spans], [end for _, end in spans]

    @cached_property
    def _exceptions(self) -> list[tuple[int, int]]:
        """The inside of each outermost `[EXC: …]` or `(Exception: …)`, in order."""
        spans: list[tuple[int, int]] = []
        opened: list[int | None] = []
        for bracket in _BRACKET.finditer(self._text + "\n"):
            if not bracket["close"]:
                opened.append(bracket.end() if bracket["exception"] else None)
                continue
            # A bracket that is never closed ends with its paragraph.
            for _ in range(len(opened) if bracket[0] == "\n" else min(1, len(opened))):
                if (start := opened.pop()) is not None:
                    while spans and spans[-1][0] > start:
                        spans.pop()
                    spans.append((start, bracket.start()))
        return spans


def _relation(before: str, *, in_exception: bool) -> str:
    """The relation that the words of a clause before a citation give it."""
    if _EXCEPTION_TO.search(before):
        return "changes"
    outside_brackets = re.sub(r"\[[^\[\]]*\]", "", before)
    return "exception" if in_exception or _EXCEPT.search(outside_brackets) else "see"


def _gist(cells: list[str]) -> str:
    """A row of a table, by its head and the start of its wordiest cell. A wide chart has none."""
    head, wordiest = cells[0], max(cells[1:], key=len)
    if len(cells) > _MOST_CELLS or len(_WORD.findall(wordiest)) < 2:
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
        if first:
            first = clause.find(" ", first, start) + 1 or start
        if first + _LONGEST < last:
            last = max(end, clause.rfind(" ", end, first + _LONGEST))
    kept = _MARKER.sub("", clause[first:last].strip()).rstrip(".,;: ")
    opening = "…" if first else ""
    ending = "…" if last < len(clause) else ""
    return opening + kept + ending
