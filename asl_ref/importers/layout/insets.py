"""Move an inset, such as an example or a table, out of the sentence that it was set into."""

import re
from collections.abc import Sequence

from asl_ref.importers.layout.model import EXAMPLE_LABEL
from asl_ref.importers.lines import Line, ends_sentence

# The most lines that an inset may have: a whole page of a chart.
_LONGEST_INSET = 150
_NUMBERED = re.compile(r"\W{0,2}(?:[A-Z]?[0-9]{0,3}\.[0-9]|[0-9]{1,3}\.|(?i:rule) [0-9])")


def move_insets(lines: Sequence[Line], labels: list[str]) -> list[Line]:
    """The lines with each inset after the paragraph that it broke. Stray labels go to `labels`.

    "It may", "EX: Two." in smaller type, and "move." become "It may", "move." and "EX: Two.".
    """
    result: list[Line] = []
    postponed: list[Line] = []
    index = 0
    while index < len(lines):
        line = lines[index]
        end = _end_of_inset(lines, index)
        if end:
            labels += [inner.text for inner in lines[index:end] if _is_label(inner)]
            inset = [inner for inner in lines[index:end] if not _is_label(inner)]
            if inset:
                postponed += [inset[0]._replace(after_blank=True), *inset[1:]]
            index = end
            line = lines[end]._replace(after_blank=False)
        elif postponed and line.after_blank:
            result += postponed
            postponed = []
            line = line._replace(resumes=True)
        result.append(line)
        index += 1
    return result + postponed


def _is_label(line: Line) -> bool:
    """Whether a line is a few words that stand alone, and that head nothing."""
    text = line.text
    if not line.after_blank or not line.stops_short or line.cells:
        return False
    is_prose = text.count(" ") > 3 or ends_sentence(text) or EXAMPLE_LABEL.match(text)
    is_heading = line.rank or (line.bold and _NUMBERED.match(text) and not text[-1].isdigit())
    return not (is_prose or is_heading or text.endswith(("TABLE", "CHART", ":")))


def _breaks_into(broken: Line, line: Line) -> bool:
    """Whether a line is set otherwise than the unfinished one before it."""
    # A line that only happens to be in italics stands right under the last.
    right_under = line.box and broken.box and 0 < line.box.top - broken.box.top < 1.8 * line.size
    restyled = line.face != broken.face and not (right_under and line.size == broken.size)
    if not (line.after_blank or restyled or line.cells):
        return False
    if broken.stops_short or broken.cells or broken.rank or broken.is_all_bold:
        return False
    return not (ends_sentence(broken.text) or broken.text.endswith(":"))


def _end_of_inset(lines: Sequence[Line], start: int) -> int | None:
    """The index at which the sentence before a line goes on, if the line breaks into it."""
    first, broken = lines[start], lines[start - 1]
    if start == 0 or not _breaks_into(broken, first):
        return None
    is_example = bool(EXAMPLE_LABEL.match(first.text))
    for index in range(start, min(start + _LONGEST_INSET, len(lines))):
        line = lines[index]
        is_heading = line.rank or (line.bold and _NUMBERED.match(line.text))
        if is_heading and not line.spans_columns and not _is_label(line):
            return None
        # An example in the type of the text ends with its paragraph.
        continues_example = index == start or (first.face == broken.face and not line.after_blank)
        if line.face != broken.face or line.cells or (is_example and continues_example):
            continue
        if _is_label(line) and not line.text[0].islower():
            continue
        # A number alone, with a sentence right under it, heads that sentence.
        has_heading = lines[index - 1].bold and not line.after_blank and line.text[0].isupper()
        return None if index == start or line.bold or has_heading else index
    return None
