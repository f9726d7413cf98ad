"""Find every line that could be a numbered heading, by its own words and type alone."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from asl_ref.citations.ids import RuleId
from asl_ref.importers import headings
from asl_ref.importers.headings import Heading
from asl_ref.importers.lines import Line, ends_sentence

_BARE_SECTION = re.compile(r"(?P<number>[0-9]{1,2}) (?P<title>[A-Z][^0-9.:]{3,50})")


class Candidate(NamedTuple):
    """What a line says if it is a heading."""

    heading: Heading
    rule: RuleId
    # How many of its opening characters stand out, if its number does.
    emphasis: int = 0


def find_candidates(lines: Sequence[Line]) -> dict[int, Candidate]:
    """The candidates, by their places among the lines.

    >>> found = find_candidates([Line("Rules", 1), Line("1.2 Tolls: Pay one.", 2)])
    >>> [(place, str(each.rule), each.heading.title) for place, each in found.items()]
    [(1, '1.2', 'Tolls')]
    """
    found = (candidate(line, typeset=True) for line in lines)
    return {place: each for place, each in enumerate(found) if each}


def candidate(line: Line, *, typeset: bool, in_steps: bool = False) -> Candidate | None:
    """One line's candidate. Its type counts only in a book that is `typeset`."""
    emphasis = headings.emphasis(line) if typeset and headings.stands_out(line) else 0
    heading = headings.numbered(line.text, in_steps=in_steps, emphasized=emphasis)
    if not heading or not heading.rule or (line.cells and not emphasis):
        return None
    return Candidate(heading, heading.rule, emphasis)


def bare_sections(lines: Sequence[Line]) -> dict[int, Candidate]:
    """Lines such as "2 Movement", with no dot or type to mark them, that count up from 1."""
    found: dict[int, Candidate] = {}
    for place, line in enumerate(lines[:-1]):
        match = None if line.cells else _BARE_SECTION.fullmatch(line.text)
        if not match or not headings.is_title(match["title"]):
            continue
        free = not place or line.after_blank or ends_sentence(lines[place - 1].text)
        # In a list of contents or of components, such lines follow each other.
        in_list = _BARE_SECTION.fullmatch(lines[place + 1].text)
        if free and not in_list and int(match["number"]) == len(found) + 1:
            rule = RuleId("", len(found) + 1)
            found[place] = Candidate(Heading("section", rule, match["title"], ""), rule)
    return found if len(found) > 1 else {}
