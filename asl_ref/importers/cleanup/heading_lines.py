"""Give each heading one clean line of its own, however the file marked, broke or ran it in."""

import re
from collections.abc import Sequence
from statistics import median

from asl_ref.citations.ids import RuleId
from asl_ref.importers.headings import forms
from asl_ref.importers.headings.candidates import Candidate, read_candidate
from asl_ref.importers.headings.forms import EntryHeading
from asl_ref.importers.house_style import HouseStyle
from asl_ref.importers.lines import MARKS, Line

# The space before "(3.2.2) Units".
_BEFORE_BRACKETED_NUMBER = re.compile(r" (?=\([0-9]{1,3}(?:\.[0-9]{1,3}){1,4}\):? [A-Z“\"])")
# A space at which a line end may have been lost. The pattern opens with it, to be quick to search.
_LOST_LINE_END = re.compile(
    # A number or "EX:" follows the end of a sentence.
    r" (?:(?=\*?(?:[A-Z]?[0-9]{1,3}|[A-Z])\.[0-9. ]|EX:)"
    r"(?:(?<=[^\W\d][.!?] )|(?<=[0-9)\]”\"][.!?] )|(?<=[.!?][)\]”\"] ))"
    r"(?<!e\.g\. )(?<!i\.e\. )(?<!vs\. )"
    # A whole heading follows a title in capitals.
    r"|(?<=[A-Z]{3} )(?=[A-Z]?[0-9]{1,3}\.[0-9]{1,4} [A-Z]{3}[^a-z:]{0,60}:))"
)
_MARK_BEFORE_NUMBER = re.compile(
    rf"(?:[{MARKS.replace('*', '')}]\ufe0f? ?){{1,3}}(?=\*?[(\[]?[A-Z]?[0-9.])|\* "
)
_LIST_BULLETS = "-*•·–—"
_END_OF_TITLE = re.compile(r"[^a-z:]{2,80}:(?: |\Z)")
_DEFINED_TERM = re.compile(r"[^:.]{1,30}: ")
_UNFINISHED_TITLE = re.compile(
    r"(?i)(?:[-,&/(]|\b(?:an?|and|at|by|for|from|in|of|on|or|the|to|vs))\Z"
)
# Fewer headings in brackets than this may be chance.
_FEWEST_BRACKETED = 10
_LONGEST_HEADING = 120


def isolate_headings(lines: Sequence[Line], style: HouseStyle) -> list[Line]:
    """The lines, with run-in headings set apart, wrapped titles joined, and marks and repeats gone.

    >>> lines = [Line("▶ 1.1 TAX: Pay one. 1.2 TOLL: Pay two.", 1)]
    >>> [line.text for line in isolate_headings(lines, HouseStyle())]
    ['1.1 TAX: Pay one.', '1.2 TOLL: Pay two.']
    """
    lines = _remove_marks(lines, style)
    lines = _split_at_bracketed_numbers(lines)
    lines = _restore_line_ends(lines, style)
    lines = _join_wrapped_titles(lines, style)
    return _remove_repeated_headings(lines, style)


def _remove_marks(lines: Sequence[Line], style: HouseStyle) -> list[Line]:
    """Take a bullet, or a sign for "new", from before a heading. A list of citations keeps them."""
    marked: dict[int, tuple[Line, Candidate]] = {}
    for index, line in enumerate(lines):
        if mark := _MARK_BEFORE_NUMBER.match(line.text):
            bare = line._replace(text=line.text[mark.end() :], bold=max(0, line.bold - mark.end()))
            if bare.text and (candidate := read_candidate(bare, style)):
                marked[index] = bare, candidate
    result = list(lines)
    if not marked:
        return result
    unmarked_rules = set()
    for index, line in enumerate(lines):
        candidate = None if index in marked else read_candidate(line, style)
        if candidate and (candidate.emphasis or candidate.heading.title):
            unmarked_rules.add(candidate.rule)
    most_are_marked = len(marked) > max(1, len(unmarked_rules))
    for index, (bare, candidate) in marked.items():
        is_heading = most_are_marked or _is_marked_heading(lines[index].text[0], bare, candidate)
        if is_heading and candidate.rule not in unmarked_rules:
            result[index] = bare._replace(after_blank=True)
    return result


def _is_marked_heading(mark: str, bare: Line, candidate: Candidate) -> bool:
    """Whether a line is a heading without its mark, in a book where few headings have one."""
    if mark not in _LIST_BULLETS:
        return True
    # A lone star marks an optional rule, and a number in brackets after a bullet is a citation.
    if mark == "*" or forms.has_bracketed_number(bare.text):
        return False
    heading = candidate.heading
    return bool(candidate.emphasis or (candidate.rule.parts and heading.title and heading.text))


def _split_line(line: Line, texts: Sequence[str]) -> list[Line]:
    """A line for each of the texts that a line is cut into. The row of a table stays whole."""
    first, *others = [line.text] if line.cells else texts
    pieces = [line._replace(text=first, bold=min(line.bold, len(first)))]
    for text in others:
        pieces.append(
            Line(text, line.number, page=line.page, folio=line.folio, face=line.face, run_in=True)
        )
    return pieces


def _split_at_bracketed_numbers(lines: Sequence[Line]) -> Sequence[Line]:
    """A book that numbers its rules "(3.2.2)" may run several into one paragraph."""
    bracketed = sum(line.after_blank and forms.has_bracketed_number(line.text) for line in lines)
    if bracketed < _FEWEST_BRACKETED:
        return lines
    result = []
    for line in lines:
        result += _split_line(line, _BEFORE_BRACKETED_NUMBER.split(line.text))
    return result


def _restore_line_ends(lines: Sequence[Line], style: HouseStyle) -> Sequence[Line]:
    """Some viewers copy a text without its line ends, so that most headings are in mid-line."""
    if any(line.page or forms.has_emphasized_number(line) for line in lines):
        return lines
    pieces_by_line = [_LOST_LINE_END.split(line.text) for line in lines]
    if not _has_lost_line_ends(pieces_by_line, style):
        return lines
    result = []
    for line, pieces in zip(lines, pieces_by_line, strict=True):
        result += _split_line(line, _rejoin_citations(pieces, style))
    return result


def _heading_of_piece(piece: str, style: HouseStyle) -> EntryHeading | None:
    return forms.numbered_heading(piece[:200], style)


def _has_lost_line_ends(pieces_by_line: Sequence[list[str]], style: HouseStyle) -> bool:
    later_pieces = [piece for pieces in pieces_by_line for piece in pieces[1:]]
    in_mid_line = list(filter(None, (_heading_of_piece(piece, style) for piece in later_pieces)))
    if not in_mid_line:
        return False
    at_line_start = sum(bool(_heading_of_piece(pieces[0], style)) for pieces in pieces_by_line)
    with_title = sum(bool(heading.title and heading.text) for heading in in_mid_line)
    return with_title >= max(1, at_line_start / 2) or len(in_mid_line) >= max(3, 2 * at_line_start)


def _rejoin_citations(pieces: Sequence[str], style: HouseStyle) -> list[str]:
    """Join again the pieces that open with a citation. A rule has a title, or is next in order."""
    groups: list[list[str]] = []
    last_rule: RuleId | None = None
    for piece in pieces:
        heading = _heading_of_piece(piece, style)
        rule = heading.rule if heading else None
        is_next = rule and (not last_rule or _follows_closely(last_rule, rule))
        if not groups or piece.startswith("EX:") or is_next or (heading and heading.title):
            groups.append([])
            last_rule = rule or last_rule
        groups[-1].append(piece)
    return [" ".join(group) for group in groups]


def _follows_closely(last: RuleId, rule: RuleId) -> bool:
    rule = rule._replace(chapter=last.chapter)
    is_later = any(rule.sort_key(scheme) > last.sort_key(scheme) for scheme in ("path", "integer"))
    return is_later and (rule.section or 0) - (last.section or 0) <= 1


def _join_wrapped_titles(lines: Sequence[Line], style: HouseStyle) -> list[Line]:
    result: list[Line] = []
    width = median(len(line.text) for line in lines) if lines else 0
    for index, line in enumerate(lines):
        text_below = lines[index + 1].text if index + 1 < len(lines) else ""
        if result and _continues_title(result[-1], line, text_below, width, style):
            result[-1] = _joined_title(result[-1], line)
        else:
            result.append(line)
    return result


def _joined_title(first: Line, second: Line) -> Line:
    # A title in capitals is hyphenated like any other text.
    is_hyphenated = re.search(r"[^\W\d]{2}-\Z", first.text)
    start = first.text[:-1] if is_hyphenated else first.text + " "
    return first._replace(
        text=start + second.text,
        bold=len(start) + second.bold if second.bold else 0,
        marks=first.marks + second.marks,
        stops_short=second.stops_short,
    )


def _continues_title(
    first: Line, second: Line, text_below: str, width: float, style: HouseStyle
) -> bool:
    """Whether the second line holds the rest of the first one's title."""
    if second.after_blank or second.cells or len(first.text) > _LONGEST_HEADING:
        return False
    if first.rank or second.rank:
        return first.rank == second.rank and not forms.has_emphasized_number(second)
    heading = forms.numbered_heading(first.text, style, emphasized=first.bold)
    if not heading or not heading.title or heading.text or first.text.endswith(":"):
        return False
    if forms.numbered_heading(second.text, style, emphasized=second.bold):
        return False
    if _defines_term(first, second, text_below, width):
        return False
    if first.bold:
        return bool(second.bold) and not first.stops_short
    ends_title = _END_OF_TITLE.match(second.text) and not second.text.startswith(("EX", "[EX"))
    return heading.kind == "rule" and heading.title.isupper() and bool(ends_title)


def _defines_term(title: Line, line: Line, text_below: str, width: float) -> bool:
    """Whether a line such as "GD: Guards" opens the text under a title that is already whole."""
    if _UNFINISHED_TITLE.search(title.text) or not _DEFINED_TERM.match(line.text):
        return False
    term_follows = _DEFINED_TERM.match(text_below) and not text_below.startswith("EX")
    if term_follows and not text_below[0].islower():
        return True
    joined_length = len(title.text) + line.text.index(":")
    would_have_fit = not title.page and joined_length < 0.6 * min(width, 70)
    return would_have_fit or title.text.isupper() != line.text[:2].isupper()


def _remove_repeated_headings(lines: Sequence[Line], style: HouseStyle) -> list[Line]:
    """A converter may give a heading, and then the same again at the start of its text."""
    result: list[Line] = []
    previous = None
    for line in lines:
        repeated = _repeated_length(previous, line, style) if previous else 0
        if not repeated:
            result.append(line)
        elif repeated == len(line.text):
            result[-1] = line._replace(after_blank=True)
        else:
            result.append(line._replace(text=line.text[repeated + 1 :], bold=0))
        previous = None if repeated else line
    return result


def _repeated_length(line: Line, following: Line, style: HouseStyle) -> int:
    """How many characters of the next line repeat a numbered heading, or its title.

    If it repeats the whole heading, that is its full length: it then takes the heading's place.
    """
    if len(line.text) > _LONGEST_HEADING or following.cells or following.rank > line.rank:
        return 0
    first = read_candidate(line, style)
    if not first or first.heading.text:
        return 0
    title = first.heading.title.lower()
    second = read_candidate(following, style)
    if second and (second.rule, second.heading.kind) == (first.rule, first.heading.kind):
        if not second.heading.text:
            return 0
        if title in second.heading.title.lower():
            return len(following.text)
        return len(following.text) - len(second.heading.text) - 1
    repeats_title = title and following.text.lower().startswith(f"{title}: ")
    return len(f"{title}:") if repeats_title else 0
