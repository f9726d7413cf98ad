"""Find every line that could be a numbered heading, by its own words and type alone."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from asl_ref.citations.ids import RuleId
from asl_ref.importers.headings import forms
from asl_ref.importers.headings.forms import EntryHeading
from asl_ref.importers.house_style import HouseStyle
from asl_ref.importers.lines import Line, ends_sentence

_BARE_SECTION = re.compile(r"(?P<number>[0-9]{1,2}) (?P<title>[A-Z][^0-9.:]{3,50})")


class Candidate(NamedTuple):
    """A line that has the form of a numbered heading."""

    heading: EntryHeading
    rule: RuleId
    # How many of its opening characters are bold or larger, if its number is.
    emphasis: int = 0


def find_candidates(lines: Sequence[Line], style: HouseStyle) -> dict[int, Candidate]:
    """The candidates, by the indexes of their lines.

    >>> lines = [Line("Rules", 1), Line("1.2 Tolls: Pay one.", 2)]
    >>> [(index, one.heading.title) for index, one in find_candidates(lines, HouseStyle()).items()]
    [(1, 'Tolls')]
    """
    candidates = {}
    for index, line in enumerate(lines):
        if candidate := read_candidate(line, style):
            candidates[index] = candidate
    return candidates


def read_candidate(
    line: Line, style: HouseStyle, *, use_type: bool = True, in_steps: bool = False
) -> Candidate | None:
    """One line as a candidate. Without `use_type`, bold and larger type count for nothing."""
    emphasis = line.emphasis if use_type and forms.has_emphasized_number(line) else 0
    heading = forms.numbered_heading(line.text, style, emphasized=emphasis, in_steps=in_steps)
    if not heading or not heading.rule or (line.cells and not emphasis):
        return None
    return Candidate(heading, heading.rule, emphasis)


def find_counted_sections(lines: Sequence[Line], style: HouseStyle) -> dict[int, Candidate]:
    """Lines such as "2 Movement", with no dot or type to mark them, that count up from 1."""
    sections: dict[int, Candidate] = {}
    for index, line in enumerate(lines[:-1]):
        match = None if line.cells else _BARE_SECTION.fullmatch(line.text)
        if not match or not forms.is_title(match["title"], style):
            continue
        at_break = index == 0 or line.after_blank or ends_sentence(lines[index - 1].text)
        # In a list of contents or of components, such lines follow each other.
        in_list = _BARE_SECTION.fullmatch(lines[index + 1].text)
        number = int(match["number"])
        if at_break and not in_list and number == len(sections) + 1:
            rule = RuleId("", number)
            sections[index] = Candidate(EntryHeading("section", rule, match["title"], ""), rule)
    return sections if len(sections) > 1 else {}
