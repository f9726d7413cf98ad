"""Decide from all the candidates together how a book is numbered."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from asl_ref.importers import headings
from asl_ref.importers.candidates import Candidate, bare_sections, candidate
from asl_ref.importers.lines import Line, ends_sentence
from asl_ref.importers.plain import PlainText


@dataclass(frozen=True)
class Numbering:
    """How a book marks its rules. With no `candidates` it is cut at its titles."""

    # The candidates that fit the book, by their places.
    candidates: Mapping[int, Candidate] = field(default_factory=dict)
    # Whether headings are told by bold or larger type.
    typeset: bool = False
    # Whether, in such a book, a number in plain type may open a rule too.
    plain_numbers: bool = True
    # Whether a bare number takes the letter of the last lettered one.
    carries_letter: bool = True
    # The places of sections such as "2 Movement", which only their count confirms.
    counted: frozenset[int] = frozenset()


def decide_numbering(found: Mapping[int, Candidate], text: PlainText) -> Numbering:
    """The book's numbering: among 1.0, B.1, 2.0 and 2.1, for one, B.1 is a step of rule 1.0."""
    lines, chaptered = text.lines, bool(text.outline.chapters)
    typeset = _is_typeset(found, lines)
    if not typeset:
        plain = ((place, candidate(lines[place], typeset=False)) for place in found)
        found = {place: each for place, each in plain if each}
    counted = {} if chaptered or typeset else bare_sections(lines)
    found = dict(sorted({**counted, **found}.items()))
    carries = chaptered or _has_lettered_chapters(list(found.values()))
    if not carries:
        found = _without_lettered_steps(found)
    found = _without_list_items(found)
    if not counted and _are_no_rules(found, text):
        return Numbering(typeset=any(line.rank for line in lines))
    plain_numbers = not (lines and lines[0].page) or _has_plain_numbers(found, lines)
    return Numbering(found, typeset, plain_numbers, carries, frozenset(counted))


def _is_typeset(found: Mapping[int, Candidate], lines: Sequence[Line]) -> bool:
    emphasized = sum(map(headings.stands_out, lines))
    if not emphasized or not lines[0].page:
        return bool(emphasized)
    plain = (each.heading for place, each in found.items() if not lines[place].bold)
    return 2 * emphasized > sum(bool(each.title and each.text) for each in plain)


def _has_plain_numbers(found: Mapping[int, Candidate], lines: Sequence[Line]) -> bool:
    """Whether a whole level of the book, such as its cases, has numbers in plain type."""
    strong = {each.rule for each in found.values() if each.emphasis}
    plain = [
        each.rule.sort_key("integer")
        for place, each in found.items()
        if each.rule.parts and each.rule not in strong and not _is_stray(each, lines, place)
    ]
    rising = sum(one < other for one, other in pairwise(plain))
    return len(plain) >= max(3, 0.2 * len(strong)) and rising >= 0.7 * (len(plain) - 1)


def _has_lettered_chapters(found: Sequence[Candidate]) -> bool:
    """Whether the book opens with a letter, or its bare numbers start again after each."""
    rules = [each for each in found if each.rule.parts]
    if not rules or (rules[0].rule.chapter and rules[0].rule.section is not None):
        return True
    letter, letters = "", defaultdict(set)
    for each in rules:
        letter = each.rule.chapter or letter
        if not each.rule.chapter:
            letters[each.rule].add(letter)
    return sum(len(each - {""}) > 1 for each in letters.values()) >= 0.3 * len(letters)


def _without_lettered_steps(found: Mapping[int, Candidate]) -> dict[int, Candidate]:
    """Among bare numbers, "B.1" is an item of a list. After the last, it may be of an appendix."""
    bare = [place for place, each in found.items() if not each.rule.chapter]

    def is_step(place: int, each: Candidate) -> bool:
        short = each.rule.section is None or not each.rule.parts
        return bool(each.rule.chapter) and short and bare[0] < place < bare[-1]

    return {place: each for place, each in found.items() if not (bare and is_step(place, each))}


def _without_list_items(found: Mapping[int, Candidate]) -> dict[int, Candidate]:
    """Where the sections are 1.0, 2.0 and 3.0, "2. Roll" is an item of a list."""
    sections = {x.rule._replace(parts=()) for x in found.values() if x.rule.parts == ("0",)}
    listed = sections if len(sections) > 2 else set()
    return {place: each for place, each in found.items() if each.rule not in listed}


def _are_no_rules(found: Mapping[int, Candidate], text: PlainText) -> bool:
    """Whether a book goes by titles, and its few numbers are strays or the items of lists."""
    lines = text.lines
    strays = {place for place, each in found.items() if _is_stray(each, lines, place)}
    items = {place: each for place, each in found.items() if place not in strays}
    if any(each.rule.parts or each.rule.chapter for each in items.values()) or len(strays) > 20:
        return False
    titles = [
        line
        for place, line in enumerate(lines)
        if place not in found and (line.rank or text.is_title_line(place))
    ]
    if len(titles) < max(2, 2 * len(strays)):
        return False
    top = max((lines[place].rank for place in items), default=0)
    restarts = sum(each.rule.section == 1 for each in items.values()) > 1
    above = sum(line.rank > top for line in titles)
    return not items or (above > 1 and (restarts or above > 2 * len(items)))


def _is_stray(each: Candidate, lines: Sequence[Line], place: int) -> bool:
    """Whether only the wrapping of a sentence put a number at the start of a line."""
    if each.emphasis or each.heading.title or each.rule.chapter or not place:
        return False
    before = lines[place - 1]
    heading = before.rank or before.bold == len(before.text) or headings.is_title(before.text)
    return not (ends_sentence(before.text) or heading)
