"""Give each heading one clean line of its own, however the file marked, broke or ran it in."""

import re
from collections.abc import Iterator, Sequence
from statistics import median

from asl_ref.citations.ids import RuleId
from asl_ref.importers import headings
from asl_ref.importers.candidates import candidate
from asl_ref.importers.lines import MARKS, Line

_BRACKETED = re.compile(r" (?=\([0-9]{1,3}(?:\.[0-9]{1,3}){1,4}\):? [A-Z“\"])")
_AFTER_SENTENCE = re.compile(
    r"(?:(?<=[^\W\d][.!?])|(?<=[0-9)\]”\"][.!?])|(?<=[.!?][)\]”\"]))"
    r"(?<!e\.g\.)(?<!i\.e\.)(?<!vs\.) "
    r"(?=\*?(?:[A-Z]?[0-9]{1,3}|[A-Z])\.[0-9. ]|EX:)"
    r"|(?<=[A-Z]{3}) (?=[A-Z]?[0-9]{1,3}\.[0-9]{1,4} [A-Z]{3}[^a-z:]{0,60}:)"
)
_MARKED = re.compile(
    rf"(?:[{MARKS.replace('*', '')}]\ufe0f? ?){{1,3}}(?=\*?[(\[]?[A-Z]?[0-9.])|\* "
)
_TITLE_END = re.compile(r"[^a-z:]{2,80}:(?: |\Z)")
_TERM = re.compile(r"[^:.]{1,30}: ")
_UNFINISHED_TITLE = re.compile(
    r"(?i)(?:[-,&/(]|\b(?:an?|and|at|by|for|from|in|of|on|or|the|to|vs))\Z"
)
# Fewer lines of a form than this may be chance.
_ENOUGH = 10


def relined(lines: Sequence[Line]) -> list[Line]:
    """The lines, with run-in headings set apart, wrapped titles joined, and marks and echoes gone.

    >>> [line.text for line in relined([Line("▶ 1.1 TAX: Pay one. 1.2 TOLL: Pay two.", 1)])]
    ['1.1 TAX: Pay one.', '1.2 TOLL: Pay two.']
    """
    lines = _without_marks(lines)
    if sum(headings.is_bracketed(line.text) and line.after_blank for line in lines) >= _ENOUGH:
        lines = [part for line in lines for part in _split(line, _BRACKETED.split(line.text))]
    return list(_without_echoes(_with_whole_titles(_with_line_ends(lines))))


def _without_marks(lines: Sequence[Line]) -> list[Line]:
    """Take a bullet, or a sign for "new", from before a heading. A list of citations keeps them."""
    marked = {}
    for place, line in enumerate(lines):
        if mark := _MARKED.match(line.text):
            bare = line._replace(text=line.text[mark.end() :], bold=max(0, line.bold - mark.end()))
            if bare.text and (found := candidate(bare, typeset=True)):
                marked[place] = bare, found
    if not marked:
        return list(lines)
    unmarked = (candidate(x, typeset=True) for n, x in enumerate(lines) if n not in marked)
    others = {found.rule for found in unmarked if found and (found.emphasis or found.heading.title)}
    # A lone star marks an optional rule.
    listed = len(marked) > max(1, len(others))
    result = list(lines)
    for place, (bare, found) in marked.items():
        is_bullet, titled = lines[place].text[0] in "-*•·–—", found.heading.title and bare.text[3:]
        sure = found.emphasis or (found.rule.parts and titled and found.heading.text)
        fits = listed or (lines[place].text[0] != "*" and (sure or not is_bullet))
        cited = is_bullet and not listed and headings.is_bracketed(bare.text)
        if fits and not cited and found.rule not in others:
            result[place] = bare._replace(after_blank=True)
    return result


def _split(line: Line, texts: Sequence[str]) -> Iterator[Line]:
    first, *others = [line.text] if line.cells else texts
    yield line._replace(text=first, bold=min(line.bold, len(first)))
    for text in others:
        yield Line(text, line.number, False, line.page, line.folio, face=line.face, run_in=True)


def _with_line_ends(lines: Sequence[Line]) -> Sequence[Line]:
    """Some viewers copy a text without its line ends, so that most headings are in mid-line."""
    if any(line.page or headings.stands_out(line) for line in lines):
        return lines
    pieces = [_AFTER_SENTENCE.split(line.text) for line in lines]
    inside = sum(_is_heading(text, titled=True) for each in pieces for text in each[1:])
    opening = sum(_is_heading(each[0], titled=False) for each in pieces)
    if inside < max(1, opening / 2):
        inside = sum(_is_heading(text, titled=False) for each in pieces for text in each[1:])
        if inside < max(3, 2 * opening):
            return lines
    pairs = zip(lines, pieces, strict=True)
    return [part for line, each in pairs for part in _split(line, _at_headings(each))]


def _is_heading(text: str, *, titled: bool) -> bool:
    heading = headings.numbered(text[:200], in_steps=False)
    return bool(heading and (not titled or (heading.title and heading.text)))


def _at_headings(pieces: Sequence[str]) -> list[str]:
    """Join again the pieces that open with a citation: an untitled rule follows closely."""
    result: list[list[str]] = []
    last: RuleId | None = None
    for piece in pieces:
        heading = headings.numbered(piece[:200], in_steps=False)
        rule = heading.rule if heading else None
        near = rule and (not last or _follows(last, rule))
        if not result or piece.startswith("EX:") or (heading and (heading.title or near)):
            result.append([])
            last = rule or last
        result[-1].append(piece)
    return list(map(" ".join, result))


def _follows(last: RuleId, rule: RuleId) -> bool:
    rule = rule._replace(chapter=last.chapter)
    later = any(rule.sort_key(each) > last.sort_key(each) for each in ("path", "integer"))
    return later and (rule.section or 0) - (last.section or 0) <= 1


def _with_whole_titles(lines: Sequence[Line]) -> list[Line]:
    result: list[Line] = []
    width = median(len(line.text) for line in lines) if lines else 0
    for place, line in enumerate(lines):
        after = lines[place + 1].text if place + 1 < len(lines) else ""
        if not result or not _goes_on(result[-1], line, after, width):
            result.append(line)
            continue
        first = result[-1]
        # A title in capitals is hyphenated like any other text.
        head = first.text[:-1] if re.search(r"[^\W\d]{2}-\Z", first.text) else first.text + " "
        result[-1] = first._replace(
            text=head + line.text,
            bold=line.bold and len(head) + line.bold,
            marks=first.marks + line.marks,
            stops_short=line.stops_short,
        )
    return result


def _goes_on(line: Line, following: Line, after: str, width: float) -> bool:
    """Whether the next line holds the rest of a heading's title."""
    if following.after_blank or following.cells or len(line.text) > 120:
        return False
    if line.rank or following.rank:
        return line.rank == following.rank and not headings.stands_out(following)
    heading = headings.numbered(line.text, in_steps=False, emphasized=line.bold)
    if not heading or not heading.title or heading.text or line.text.endswith(":"):
        return False
    if headings.numbered(following.text, in_steps=False, emphasized=following.bold):
        return False
    if _is_term(line, following, after, width):
        return False
    if line.bold:
        return bool(following.bold) and not line.stops_short
    ends = _TITLE_END.match(following.text) and not following.text.startswith(("EX", "[EX"))
    return heading.kind == "rule" and heading.title.isupper() and bool(ends)


def _is_term(title: Line, line: Line, after: str, width: float) -> bool:
    """Whether a line such as "GD: Guards" opens the text under a title that is already whole."""
    if _UNFINISHED_TITLE.search(title.text) or not _TERM.match(line.text):
        return False
    one_of_a_list = _TERM.match(after) and not after.startswith("EX") and not after[0].islower()
    had_room = not title.page and len(title.text) + line.text.index(":") < 0.6 * min(width, 70)
    return bool(one_of_a_list) or had_room or title.text.isupper() != line.text[:2].isupper()


def _without_echoes(lines: Sequence[Line]) -> Iterator[Line]:
    """A converter may give a heading, and then the same again at the start of its text."""
    waiting = None
    for line in lines:
        if waiting:
            yield from _unechoed(waiting, line)
        waiting = None if waiting and _is_echo(waiting, line) else line
    yield from [waiting] if waiting else []


def _echo_length(line: Line, following: Line) -> int:
    """How much of the next line repeats a numbered heading, or its title."""
    if len(line.text) > 120 or following.cells or following.rank > line.rank:
        return 0
    found = candidate(line, typeset=True)
    if not found or found.heading.text:
        return 0
    again = candidate(following, typeset=True)
    if again and (again.rule, again.heading.kind) == (found.rule, found.heading.kind):
        own, other = found.heading.title.lower(), again.heading.title.lower()
        heading = len(following.text) - len(again.heading.text) - 1
        return (len(following.text) if own in other else heading) if again.heading.text else 0
    title = f"{found.heading.title}:".lower()
    return len(title) if title[1:] and following.text.lower().startswith(title + " ") else 0


def _is_echo(line: Line, following: Line) -> bool:
    return bool(_echo_length(line, following))


def _unechoed(line: Line, following: Line) -> Iterator[Line]:
    length = _echo_length(line, following)
    if length == len(following.text):
        yield following._replace(after_blank=True)
        return
    yield line
    if length:
        yield following._replace(text=following.text[length + 1 :], bold=0)
