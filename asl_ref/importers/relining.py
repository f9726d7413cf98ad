"""Give each heading one line of its own, however the file broke it or ran it in."""

import re
from collections.abc import Iterator, Sequence

from asl_ref.importers import headings
from asl_ref.importers.lines import Line

_RUN_IN = re.compile(r" (?=\([0-9]{1,3}(?:\.[0-9]{1,3}){1,4}\):? [A-Z“\"])")
_TITLE_END = re.compile(r"[^a-z:]{2,80}:(?: |\Z)")
_FOLIO = re.compile(r"[A-Z][0-9]{1,3}")
# Fewer lines of a form than this may be chance.
_ENOUGH = 10


def relined(lines: Sequence[Line]) -> list[Line]:
    """The lines, with wrapped titles joined and run-in headings set apart."""
    if sum(headings.is_bracketed(line.text) and line.after_blank for line in lines) >= _ENOUGH:
        lines = [part for line in lines for part in _split(line)]
    result: list[Line] = []
    for line in _with_folios(lines):
        if result and _goes_on(result[-1], line):
            first = result[-1]
            # A title in capitals is hyphenated like any other text.
            head = first.text[:-1] if re.search(r"[^\W\d]{2}-\Z", first.text) else first.text + " "
            bold = line.bold and len(head) + line.bold
            marks = first.marks + line.marks
            result[-1] = first._replace(
                text=head + line.text, bold=bold, marks=marks, stops_short=line.stops_short
            )
        else:
            result.append(line)
    return result


def _split(line: Line) -> Iterator[Line]:
    first, *others = [line.text] if line.cells else _RUN_IN.split(line.text)
    yield line._replace(text=first, bold=min(line.bold, len(first)))
    for text in others:
        yield line._replace(text=text, after_blank=False, bold=0, rank=0, marks=(), run_in=True)


def _with_folios(lines: Sequence[Line]) -> Sequence[Line]:
    """A book that was copied from its PDF has each page's folio on a line."""
    folios = [n for n, line in enumerate(lines) if not line.page and _FOLIO.fullmatch(line.text)]
    numbers = [int(lines[n].text[1:]) for n in folios]
    rising = sum(numbers[n] + 1 == numbers[n + 1] for n in range(len(numbers) - 1))
    if rising < max(_ENOUGH, len(folios) / 2):
        return lines
    result, start = [], 0
    for end in folios:
        result += [line._replace(folio=lines[end].text) for line in lines[start:end]]
        start = end + 1
    return [*result, *lines[start:]]


def _goes_on(line: Line, following: Line) -> bool:
    if following.after_blank or following.cells or len(line.text) > 120:
        return False
    if line.rank or following.rank:
        return line.rank == following.rank and not headings.stands_out(following)
    heading = headings.numbered(line.text, in_steps=False, emphasized=line.bold)
    if not heading or not heading.title or heading.text or line.text.endswith(":"):
        return False
    if headings.numbered(following.text, in_steps=False, emphasized=following.bold):
        return False
    if line.bold:
        return bool(following.bold) and not line.stops_short
    ends = _TITLE_END.match(following.text) and not following.text.startswith(("EX", "[EX"))
    return heading.kind == "rule" and heading.title.isupper() and bool(ends)
