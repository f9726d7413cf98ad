"""Decide from all the candidates together how a book is numbered."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise

from asl_ref.importers.headings import forms
from asl_ref.importers.headings.candidates import Candidate, find_counted_sections, read_candidate
from asl_ref.importers.headings.running_text import RunningText
from asl_ref.importers.lines import ends_sentence

# Candidates by the indexes of their lines.
Candidates = Mapping[int, Candidate]
# More numbers than this at the starts of lines are no accident of wrapping.
_MOST_STRAYS = 20


@dataclass(frozen=True)
class Numbering:
    """How a book marks its rules. With no `candidates` it is cut at its titles."""

    # The candidates that fit the book.
    candidates: Candidates = field(default_factory=dict)
    # Whether headings are told by bold or larger type.
    typeset: bool = False
    # Whether, in such a book, a number in plain type may open a rule too.
    plain_numbers: bool = True
    # Whether a number without a chapter's letter takes that of the last number that had one.
    carries_letter: bool = True
    # The indexes of sections such as "2 Movement", which only their count confirms.
    counted_sections: frozenset[int] = frozenset()


def decide_numbering(candidates: Candidates, text: RunningText) -> Numbering:
    """The book's numbering.

    Among the candidates 1.0, B.1, 2.0 and 2.1, for example, it drops B.1 as an item of rule 1.0.
    """
    has_chapters = bool(text.outline.chapters)
    typeset = _is_typeset(candidates, text)
    counted: Candidates = {}
    if not typeset:
        candidates = _read_without_type(candidates, text)
    if not typeset and not has_chapters:
        counted = find_counted_sections(text.lines, text.style)
    candidates = dict(sorted({**counted, **candidates}.items()))
    carries_letter = has_chapters or _has_lettered_chapters(candidates)
    if not carries_letter:
        candidates = _without_lettered_items(candidates)
    candidates = _without_list_items(candidates)
    if not counted and _goes_by_titles(candidates, text):
        return Numbering(typeset=any(line.rank for line in text.lines))
    has_pages = text.lines and text.lines[0].page
    plain_numbers = not has_pages or _has_plain_numbers(candidates, text)
    return Numbering(candidates, typeset, plain_numbers, carries_letter, frozenset(counted))


def _is_typeset(candidates: Candidates, text: RunningText) -> bool:
    emphasized = sum(map(forms.has_emphasized_number, text.lines))
    if not emphasized or not text.lines[0].page:
        return bool(emphasized)
    plain = [one.heading for index, one in candidates.items() if not text.lines[index].bold]
    return 2 * emphasized > sum(bool(heading.title and heading.text) for heading in plain)


def _read_without_type(candidates: Candidates, text: RunningText) -> Candidates:
    plain = {}
    for index in candidates:
        if candidate := read_candidate(text.lines[index], text.style, use_type=False):
            plain[index] = candidate
    return plain


def _has_plain_numbers(candidates: Candidates, text: RunningText) -> bool:
    """Whether a whole level of the book, such as its cases, has numbers in plain type."""
    emphasized = {candidate.rule for candidate in candidates.values() if candidate.emphasis}
    plain = []
    for index, candidate in candidates.items():
        rule = candidate.rule
        if rule.parts and rule not in emphasized and not _is_stray(candidate, index, text):
            plain.append(rule.sort_key("integer"))
    rising = sum(earlier < later for earlier, later in pairwise(plain))
    return len(plain) >= max(3, 0.2 * len(emphasized)) and rising >= 0.7 * (len(plain) - 1)


def _has_lettered_chapters(candidates: Candidates) -> bool:
    """Whether the first rule has a letter, or the bare numbers start again after each letter."""
    rules = [candidate.rule for candidate in candidates.values() if candidate.rule.parts]
    if not rules or (rules[0].chapter and rules[0].section is not None):
        return True
    letter = ""
    letters_by_number = defaultdict(set)
    for rule in rules:
        if rule.chapter:
            letter = rule.chapter
        else:
            letters_by_number[rule].add(letter)
    repeated = sum(len(letters - {""}) > 1 for letters in letters_by_number.values())
    return repeated >= 0.3 * len(letters_by_number)


def _without_lettered_items(candidates: Candidates) -> Candidates:
    """Among bare numbers, "B.1" is an item of a list. After the last, it may be of an appendix."""
    bare = [index for index, candidate in candidates.items() if not candidate.rule.chapter]
    if not bare:
        return candidates
    kept = {}
    for index, candidate in candidates.items():
        rule = candidate.rule
        is_short = rule.section is None or not rule.parts
        if not (rule.chapter and is_short and bare[0] < index < bare[-1]):
            kept[index] = candidate
    return kept


def _without_list_items(candidates: Candidates) -> Candidates:
    """Where the sections are 1.0, 2.0 and 3.0, "2. Roll" is an item of a list."""
    rules = [candidate.rule for candidate in candidates.values()]
    sections = {rule._replace(parts=()) for rule in rules if rule.parts == ("0",)}
    if len(sections) <= 2:
        return candidates
    return {index: one for index, one in candidates.items() if one.rule not in sections}


def _goes_by_titles(candidates: Candidates, text: RunningText) -> bool:
    """Whether titles open the entries, and the few numbers are strays or the items of lists."""
    items = {
        index: one.rule for index, one in candidates.items() if not _is_stray(one, index, text)
    }
    strays = len(candidates) - len(items)
    if any(rule.parts or rule.chapter for rule in items.values()) or strays > _MOST_STRAYS:
        return False
    titles = [
        line
        for index, line in enumerate(text.lines)
        if index not in candidates and (line.rank or text.is_title_line(index))
    ]
    if len(titles) < max(2, 2 * strays):
        return False
    if not items:
        return True
    highest_item = max(text.lines[index].rank for index in items)
    higher_titles = sum(line.rank > highest_item for line in titles)
    restarts = sum(rule.section == 1 for rule in items.values()) > 1
    return higher_titles > 1 and (restarts or higher_titles > 2 * len(items))


def _is_stray(candidate: Candidate, index: int, text: RunningText) -> bool:
    """Whether only the wrapping of a sentence put a number at the start of a line."""
    if candidate.emphasis or candidate.heading.title or candidate.rule.chapter or index == 0:
        return False
    previous = text.lines[index - 1]
    under_heading = previous.rank or previous.is_all_bold or text.is_title(previous.text)
    return not (under_heading or ends_sentence(previous.text))
