"""Make paragraphs and tables of the lines under a heading."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from asl_ref.importers import headings
from asl_ref.importers.hyphens import Lexicon, joined
from asl_ref.importers.lines import BULLETS, Line, ends_sentence
from asl_ref.importers.mending import mended
from asl_ref.importers.plain import PlainText
from asl_ref.importers.segments import Segment
from asl_ref.library.entries import Block, Paragraph, Table

_BULLETS = tuple(f"{bullet} " for bullet in BULLETS)
_LEADERS = re.compile(r" ?(?:\. ?){4,}")
# A line of a chart has leaders, opens with a roll or a modifier, or is a run of numbers.
_ROW = re.compile(
    r"\.{4}|\A(?:[+−–≤≥<>]|-(?! )|(?i:drm?) |[0-9]{1,2}(?:[,-][0-9]{1,2})? \S+\Z)"
    r"|(?: [<>]? ?[0-9][0-9-]{0,4}){6}"
)
_ITEM = re.compile(r"(?:[0-9]{1,2}|[A-H])[.)] [A-Z]")
_UNFINISHED = (" the", " a", " an", " of", " its", " their")
_NUMBERS, _LONGEST_ROW = re.compile("[0-9]"), 20
_MODIFIER = re.compile(r"[+−-][0-9]\b")


def looks_like_chart(segment: Segment) -> bool:
    """Whether pasted lines are the rows of a chart, and no text of a rule."""
    texts = [line.text for line in segment.lines]
    if not texts or segment.heading.kind not in ("rule", "section"):
        return False
    if segment.heading.text:
        return not texts[1:] and not ends_sentence(texts[0]) and _is_list(texts[0])
    rows = sum(bool(line.cells or _ROW.search(line.text)) for line in segment.lines)
    sentences = sum(map(ends_sentence, texts))
    titled = headings.names_chart(segment.heading.title) and rows > sentences
    return titled or 2 * rows > len(texts)


def _is_list(text: str) -> bool:
    return len(_MODIFIER.findall(text)) >= max(2, len(text.split()) / 5)


def chart(caption: str, lines: Sequence[Line]) -> Table:
    """A table of the lines as they stand: a paste does not say where its columns were."""
    rows = [line.cells or (_LEADERS.sub(" … ", line.text),) for line in lines]
    width = max(map(len, rows))
    header, *cells = [(*row, *[""] * (width - len(row))) for row in rows]
    if width == 1 or not cells:
        return Table(caption, (), (header, *cells))
    return Table(caption, header, tuple(cells))


def blocks(
    lines: Sequence[Line], text: PlainText, lexicon: Lexicon, dropped: list[str] | None
) -> Iterator[Block]:
    """The blocks of an entry. With `dropped`, footnote marks are taken out and listed there."""
    for in_table, group in groupby(lines, lambda line: bool(line.cells)):
        held = list(group)
        if in_table and held[1:]:
            yield chart("", list(_whole_rows(held, lexicon)))
            yield from (figure for line in held for figure in line.figures)
            continue
        for run in _paragraphs(held, text):
            marker = "-" if run[0].text.startswith(_BULLETS) else ""
            paragraph = joined([line.text for line in run], lexicon)[2 * len(marker) :]
            if dropped is not None:
                paragraph, marks = mended(paragraph)
                dropped += marks
            yield Paragraph(paragraph, marker)
            yield from (figure for line in run for figure in line.figures)


def _whole_rows(lines: Sequence[Line], lexicon: Lexicon) -> Iterator[Line]:
    """Join to its row each line of a page that a cell wraps onto."""
    row = lines[0]
    for line in lines[1:]:
        wrapped = line.page and not line.cells[0] and line.text[0].islower()
        if wrapped and len(line.cells) == len(row.cells):
            pairs = zip(row.cells, line.cells, strict=True)
            row = row._replace(cells=tuple(joined([*filter(None, x)], lexicon) for x in pairs))
        else:
            yield row
            row = line
    yield row


def _paragraphs(lines: Sequence[Line], text: PlainText) -> Iterator[list[Line]]:
    run: list[Line] = []
    for place, line in enumerate(lines):
        if run and _opens(line, run, text, second=place == 1):
            yield run
            run = []
        run.append(line)
    if run:
        yield run


def _opens(line: Line, run: Sequence[Line], text: PlainText, *, second: bool) -> bool:
    """Whether a line opens a paragraph after those of a `run`."""
    last = run[-1].text
    finished = ends_sentence(last) or last.endswith(":")
    in_list = finished or line.after_blank or run[0].text.startswith(_BULLETS)
    if line.text.startswith(_BULLETS) and in_list:
        return True
    if line.run_in or last.endswith("-") or (not finished and _goes_on(last, line)):
        return False
    if (finished and _ITEM.match(line.text)) or (not second and _is_row(last, line, text)):
        return True
    if line.after_blank or line.page or line.text[0].islower():
        return line.after_blank
    # The first line is short only because the heading was cut from it.
    return finished and text.is_short(last) and not (second and text.width)


def _goes_on(last: str, line: Line) -> bool:
    """Whether a sentence runs on, whatever gap a page or a converter put into it."""
    heads = line.rank or line.bold == len(line.text) or _ITEM.match(line.text)
    return line.text[0].islower() or (last.endswith(_UNFINISHED) and len(last) > 30 and not heads)


def _is_row(last: str, following: Line, text: PlainText) -> bool:
    """The rows of a small table end no sentence, but stop far short of any column."""
    short = len(last) <= min(_LONGEST_ROW, text.width / 2 or _LONGEST_ROW) and last[-1].isalnum()
    return short and not following.page and bool(_NUMBERS.search(last + following.text[:2]))
