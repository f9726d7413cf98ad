"""Make paragraphs and tables of the lines under a heading."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from asl_ref.importers import headings
from asl_ref.importers.drafts import Draft
from asl_ref.importers.hyphens import Lexicon, joined
from asl_ref.importers.lines import BULLETS, Line, ends_sentence
from asl_ref.importers.mending import mended
from asl_ref.importers.plain import PlainText
from asl_ref.library.entries import Block, Paragraph, Table

_BULLETS = tuple(f"{bullet} " for bullet in BULLETS)
_LEADERS = re.compile(r" ?(?:\. ?){4,}")
# A line of a chart has leaders, opens with a roll or a modifier, or is a run of numbers.
_ROW = re.compile(
    r"\.{4}|\A(?:[+−–≤≥<>]|-(?! )|(?i:drm?) |[0-9]{1,2}(?:[,-][0-9]{1,2})? \S+\Z)"
    r"|(?: [<>]? ?[0-9][0-9-]{0,4}){6}"
)
_ITEM = re.compile(r"(?:[0-9]{1,2}|[A-H])[.)] [A-Z]")
_NUMBERS, _LONGEST_ROW = re.compile("[0-9]"), 20
_MODIFIER = re.compile(r"[+−-][0-9]\b")


def looks_like_chart(draft: Draft) -> bool:
    """Whether pasted lines are the rows of a chart, and no text of a rule."""
    texts = [line.text for line in draft.lines]
    if not texts or draft.heading.kind not in ("rule", "section"):
        return False
    if draft.heading.text:
        return not texts[1:] and not ends_sentence(texts[0]) and _is_list(texts[0])
    rows = sum(bool(line.cells or _ROW.search(line.text)) for line in draft.lines)
    sentences = sum(map(ends_sentence, texts))
    titled = headings.names_chart(draft.heading.title) and rows > sentences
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
            yield chart("", held)
            continue
        for run in _paragraphs(held, text):
            marker = "-" if run[0].startswith(_BULLETS) else ""
            paragraph = joined(run, lexicon)[2 * len(marker) :]
            if dropped is not None:
                paragraph, marks = mended(paragraph)
                dropped += marks
            yield Paragraph(paragraph, marker)


def _paragraphs(lines: Sequence[Line], text: PlainText) -> Iterator[list[str]]:
    run: list[str] = []
    for place, line in enumerate(lines):
        if run and _opens(line, run, text, second=place == 1):
            yield run
            run = []
        run.append(line.text)
    if run:
        yield run


def _opens(line: Line, run: Sequence[str], text: PlainText, *, second: bool) -> bool:
    finished = ends_sentence(run[-1]) or run[-1].endswith(":")
    if line.text.startswith(_BULLETS) and (
        finished or line.after_blank or run[0].startswith(_BULLETS)
    ):
        return True
    if line.run_in or run[-1].endswith("-") or (line.text[0].islower() and not finished):
        return False
    if finished and _ITEM.match(line.text):
        return True
    # The rows of a small table end no sentence, but stop far short of any column.
    row = len(run[-1]) <= min(_LONGEST_ROW, text.width / 2 or _LONGEST_ROW) and not second
    if row and not line.page and _NUMBERS.search(run[-1] + line.text[:2]) and run[-1][-1].isalnum():
        return True
    if line.after_blank or line.page or line.text[0].islower():
        return line.after_blank
    # The first line is short only because the heading was cut from it.
    return finished and text.is_short(run[-1]) and not (second and text.width)
