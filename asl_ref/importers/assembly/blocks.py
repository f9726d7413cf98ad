"""Make paragraphs and tables of the lines under a heading."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from asl_ref.importers.headings import forms
from asl_ref.importers.headings.running_text import RunningText
from asl_ref.importers.house_style import HouseStyle
from asl_ref.importers.lines import BULLETS, Line, ends_sentence
from asl_ref.importers.segmenter.segments import Segment
from asl_ref.importers.text.hyphens import Lexicon, join_lines
from asl_ref.library.entries import Block, Paragraph, Table

_BULLETS = tuple(f"{bullet} " for bullet in BULLETS)
# The dots that lead the eye from one column of a chart to the next.
_LEADERS = re.compile(r" ?(?:\. ?){4,}")
# A line of a chart has leaders, or opens with a modifier or a roll, or is a row of numbers.
_CHART_ROW = re.compile(
    r"\.{4}"
    r"|\A(?:[+−–≤≥<>]|-(?! )|[0-9]{1,2}(?:[,-][0-9]{1,2})? \S+\Z)"
    r"|(?: [<>]? ?[0-9][0-9-]{0,4}){6}"
)
_LIST_ITEM = re.compile(r"(?:[0-9]{1,2}|[A-H])[.)] [A-Z]")
_MODIFIER = re.compile(r"[+−-][0-9]\b")
_UNFINISHED_ENDINGS = (" the", " a", " an", " of", " its", " their")
_LONGEST_SMALL_ROW = 20


def make_blocks(lines: Sequence[Line], text: RunningText, lexicon: Lexicon) -> Iterator[Block]:
    """The paragraphs and tables of an entry, each followed by its figures.

    The lines "Roll one", "die." and "• Add two." give the paragraph "Roll one die." and an item.
    """
    for has_cells, group in groupby(lines, lambda line: bool(line.cells)):
        group_lines = list(group)
        if has_cells and len(group_lines) > 1:
            yield make_table("", _with_wrapped_cells_joined(group_lines, lexicon))
            yield from _figures(group_lines)
            continue
        for paragraph in _split_paragraphs(group_lines, text):
            words = join_lines([line.text for line in paragraph], lexicon)
            has_bullet = paragraph[0].text.startswith(_BULLETS)
            yield Paragraph(words[2:], "-") if has_bullet else Paragraph(words)
            yield from _figures(paragraph)


def _figures(lines: Sequence[Line]) -> list[Block]:
    return [figure for line in lines for figure in line.figures]


def looks_like_chart(segment: Segment, style: HouseStyle) -> bool:
    """Whether pasted lines are the rows of a chart, and no text of a rule."""
    lines = segment.lines
    if not lines or segment.heading.kind not in ("rule", "section"):
        return False
    if segment.heading.text:
        return len(lines) == 1 and _is_list_of_modifiers(lines[0].text)
    rows = sum(_is_chart_row(line, style) for line in lines)
    sentences = sum(ends_sentence(line.text) for line in lines)
    if forms.names_chart(segment.heading.title) and rows > sentences:
        return True
    return 2 * rows > len(lines)


def _is_chart_row(line: Line, style: HouseStyle) -> bool:
    is_header = re.match(f"(?i){style.pattern('roll_terms')} ", line.text)
    return bool(line.cells or is_header or _CHART_ROW.search(line.text))


def _is_list_of_modifiers(text: str) -> bool:
    if ends_sentence(text):
        return False
    return len(_MODIFIER.findall(text)) >= max(2, len(text.split()) / 5)


def make_table(caption: str, lines: Sequence[Line]) -> Table:
    """A table of the lines. One without cells is kept whole: a paste does not show its columns."""
    rows = [line.cells or (_LEADERS.sub(" … ", line.text),) for line in lines]
    width = max(map(len, rows))
    padded = tuple(row + ("",) * (width - len(row)) for row in rows)
    if width == 1 or len(padded) == 1:
        return Table(caption, (), padded)
    return Table(caption, padded[0], padded[1:])


def _with_wrapped_cells_joined(lines: Sequence[Line], lexicon: Lexicon) -> list[Line]:
    """Join to its row each line of a page that a cell wraps onto."""
    rows = [lines[0]]
    for line in lines[1:]:
        row = rows[-1]
        is_wrapped = line.page and not line.cells[0] and line.text[0].islower()
        if is_wrapped and len(line.cells) == len(row.cells):
            halves = zip(row.cells, line.cells, strict=True)
            cells = tuple(join_lines(list(filter(None, cell)), lexicon) for cell in halves)
            rows[-1] = row._replace(cells=cells)
        else:
            rows.append(line)
    return rows


def _split_paragraphs(lines: Sequence[Line], text: RunningText) -> list[list[Line]]:
    paragraphs = [[lines[0]]]
    for index, line in enumerate(lines[1:], 1):
        if _opens_paragraph(line, paragraphs[-1], text, is_second_line=index == 1):
            paragraphs.append([])
        paragraphs[-1].append(line)
    return paragraphs


def _opens_paragraph(
    line: Line, paragraph: Sequence[Line], text: RunningText, *, is_second_line: bool
) -> bool:
    """Whether a line opens a new paragraph after the lines of one.

    Before an entry's second line, the first is short only because the heading was cut from it.
    """
    previous = paragraph[-1].text
    finished = ends_sentence(previous) or previous.endswith(":")
    list_may_follow = finished or line.after_blank or paragraph[0].text.startswith(_BULLETS)
    if line.text.startswith(_BULLETS) and list_may_follow:
        return True
    if line.run_in or previous.endswith("-") or (not finished and _runs_on(previous, line)):
        return False
    if line.after_blank or (finished and _LIST_ITEM.match(line.text)):
        return True
    if not is_second_line and _is_small_table_row(previous, line, text):
        return True
    if line.page or line.text[0].islower() or (is_second_line and text.width):
        return False
    return finished and text.is_short(previous)


def _runs_on(previous: str, line: Line) -> bool:
    """Whether a sentence goes on in a line, whatever gap a page or a converter put into it."""
    if line.text[0].islower():
        return True
    is_heading = line.rank or line.is_all_bold or _LIST_ITEM.match(line.text)
    return previous.endswith(_UNFINISHED_ENDINGS) and len(previous) > 30 and not is_heading


def _is_small_table_row(row: str, following: Line, text: RunningText) -> bool:
    """The rows of a small table end no sentence, but stop far short of any column."""
    longest = min(_LONGEST_SMALL_ROW, text.width / 2) if text.width else _LONGEST_SMALL_ROW
    if following.page or len(row) > longest or not row[-1].isalnum():
        return False
    return bool(re.search("[0-9]", row + following.text[:2]))
