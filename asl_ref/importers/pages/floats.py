"""Move what is set into the middle of a sentence, such as an example or a table, out of its way."""

import re
from collections.abc import Sequence

from asl_ref.importers.lines import Line, ends_sentence

# The most lines that a float may have: a whole page of a chart.
_LONGEST = 150
_NUMBERED = re.compile(r"\W{0,2}(?:[A-Z]?[0-9]{0,3}\.[0-9]|[0-9]{1,3}\.|(?i:rule) [0-9])")
_EXAMPLE = re.compile(r"(?i)EX(?:AMPLE)? ?[0-9]?:")


def settled(lines: Sequence[Line], labels: list[str]) -> list[Line]:
    """The lines with each float after the paragraph that it broke. Strays go to `labels`."""
    result: list[Line] = []
    waiting: list[Line] = []
    place = 0
    while place < len(lines):
        line = lines[place]
        if (resumed := _resumption(lines, place)) is not None:
            floated = [each for each in lines[place:resumed] if not _is_label(each)]
            labels += [each.text for each in lines[place:resumed] if _is_label(each)]
            waiting += [each._replace(after_blank=True) for each in floated[:1]] + floated[1:]
            place, line = resumed, lines[resumed]._replace(after_blank=False)
        elif waiting and line.after_blank:
            result += waiting
            waiting, line = [], line._replace(resumes=True)
        result.append(line)
        place += 1
    return result + waiting


def _is_label(line: Line) -> bool:
    alone = line.after_blank and line.stops_short and not line.cells
    worded = line.text.count(" ") > 3 or ends_sentence(line.text) or _EXAMPLE.match(line.text)
    heads = line.rank or (line.bold and _NUMBERED.match(line.text) and not line.text[-1].isdigit())
    return alone and not worded and not heads and not line.text.endswith(("TABLE", "CHART", ":"))


def _breaks_into(broken: Line, line: Line) -> bool:
    """Whether a line is set otherwise than the unfinished one before it."""
    # A line that only happens to be in italics stands right under the last.
    right_under = line.box and broken.box and 0 < line.box.top - broken.box.top < 1.8 * line.size
    restyled = line.face != broken.face and not (right_under and line.size == broken.size)
    if not (line.after_blank or restyled or line.cells):
        return False
    if broken.stops_short or broken.cells or broken.rank or broken.bold == len(broken.text):
        return False
    return not (ends_sentence(broken.text) or broken.text.endswith(":"))


def _resumption(lines: Sequence[Line], place: int) -> int | None:
    """Where the sentence before a line goes on, if the line breaks into it."""
    line, broken = lines[place], lines[place - 1]
    if not place or not _breaks_into(broken, line):
        return None
    example = bool(_EXAMPLE.match(line.text))
    for later in range(place, min(place + _LONGEST, len(lines))):
        each = lines[later]
        heads = each.rank or (each.bold and _NUMBERED.match(each.text))
        if heads and "wide" not in each.face and not _is_label(each):
            return None
        if each.face != broken.face or each.cells or (example and later == place):
            continue
        if example and line.face == broken.face and not each.after_blank:
            continue
        if _is_label(each) and not each.text[0].islower():
            continue
        # A number alone, with a sentence right under it, heads that sentence.
        headed = lines[later - 1].bold and not each.after_blank and each.text[0].isupper()
        return later if later > place and not each.bold and not headed else None
    return None
