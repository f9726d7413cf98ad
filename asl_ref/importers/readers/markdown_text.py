"""Read any Markdown as lines. The corpus's own format has a reader of its own."""

import html
import re
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.token import Token

from asl_ref.importers.decoding import cleaned
from asl_ref.importers.lines import MARKS, Document, Line, check_length
from asl_ref.importers.mending import RAISED, fraction, takes_exponent
from asl_ref.importers.readers import markup

_BOLD_OPENING = re.compile(
    rf"(?:(?:\\\*|[{MARKS}]) ?)??(\*\*|__|<b>|<strong>)(?:(?!\1).){{1,300}}?(?:\1|</b>|</strong>):?"
)
_LINK = re.compile(r"(!?)\[([^\[\]]{0,500})\]\([^()\s]{0,2000}(?: \"[^\"]{0,200}\")?\)")
_TAG = re.compile(r"(?i)</?(?:a|b|br|div|em|i|img|p|span|strong|sub|sup|u)(?: [^<>]{0,500})?/?>")
_STRESS = re.compile(r"(?<![\w\\*])([*_])(?![\s*_])([^*_]{1,500}?)(?<![\s\\])\1(?![\w*])")
_STRUCK = re.compile(
    r"(?i)(?:(?<!~)~~|<(?:del|s|strike)>)(?P<text>[^~<]{1,5000})(?:~~|</(?:del|s|strike)>)"
)
_RAISED = re.compile(
    r"(?i)<sup>\[?([0-9]{1,2}[A-Z]?)\]?</sup>|\[\^([0-9]{1,3})\](?!:)|\^([0-9]{1,2})\^"
)
_FRACTION = re.compile(r"(?i)<sup>([0-9])</sup> ?[/⁄] ?(?:<sub>)?([0-9]{1,2})")
_ITALIC = re.compile(
    r"(?s)(?:\*\*[^*]{1,30}\*\*:? ?)?(?:\*(?![* ])|_(?![_ ])|\*\*\*).*[^*_][*_]\W?"
)
_SIGNS = re.compile(r"\\([!-/:-@\[-`{-~])|\*\*|(?<!\w)__|__(?!\w)|`|\{#[\w.-]{1,80}\}")


def read_markdown_text(text: str, name: str) -> Document:
    """The text of a Markdown file, with its headings and bold openings."""
    # Only blocks are parsed: the inline parser takes seconds on a run of brackets. A number that
    # opens a list may be a rule's, and indented text is seldom code.
    parser = MarkdownIt("zero").enable(["heading", "lheading", "table", "hr", "fence"])
    parser.disable(["inline", "text_join"])
    text = cleaned(text)
    check_length(text.count("\n"), name)
    quoted = {n for n, row in enumerate(text.split("\n"), 1) if row.startswith((">", " >"))}
    text = re.sub(r"(?m)^[ >]+", "", text)
    text = re.sub(r"(?s)<!--.*?(?:-->|\Z)", lambda comment: "\n" * comment[0].count("\n"), text)
    raw = _LINK.sub(lambda link: "" if link[1] else link[2], _TAG.sub("", text))
    struck: list[str] = []
    text = markup.without_struck(markup.without_struck(text, struck), struck, _STRUCK)
    tokens = parser.parse(text)
    # A forum's post may hold all of its rules in a fence.
    if 2 * sum(len(each.content) for each in tokens if each.type == "fence") > len(text):
        tokens = parser.parse(re.sub(r"(?m)^(?:```|~~~).*", "", text))
    lines = [x._replace(face="quoted") if x.number in quoted else x for x in _lines(tokens)]
    raw = html.unescape(re.sub(r"\{#[\w.-]{1,80}\}|(?m:^```.*)|</?(?:del|strike)>", "", raw))
    return markup.document(lines, name)._replace(raw_text=(raw,), set_aside={"struck": struck})


def _lines(tokens: Sequence[Token]) -> Iterator[Line]:
    cells: list[str] | None = None
    number = 0
    for place, token in enumerate(tokens):
        number = token.map[0] + 1 if token.map else number
        if token.type == "tr_open":
            cells = []
        elif token.type == "tr_close" and cells is not None:
            if any(cells):
                yield Line(" ".join(filter(None, cells)), number, True, cells=tuple(cells))
            cells = None
        elif token.type == "fence":
            # As rows of a table they keep their lines, and open no entry.
            rows = filter(None, map(str.strip, token.content.split("\n")))
            yield from (Line(row, number, True, cells=(row,)) for row in rows)
        elif token.type == "inline" and cells is not None:
            cells.append(_plain(token.content))
        elif token.type == "inline":
            rank = 7 - int(tag[1]) if (tag := tokens[place - 1].tag) != "p" else 0
            yield from _paragraph(token.content, number, rank)


def _paragraph(text: str, number: int, rank: int) -> Iterator[Line]:
    rows, face = text.split("\n"), "italic" if _ITALIC.fullmatch(text) else ""
    if face and rows[1:] and text[0] in "*_" and text[1] != "*":
        rows = (text[1:-1] if text[-1] == text[0] else text[1:-2] + text[-1]).split("\n")
    for offset, row in enumerate(rows):
        # A rule under a long paragraph makes no heading of it.
        for line in _line(row, number + offset, 0 if rows[1:] else rank, first=not offset):
            yield line._replace(face=face)


def _without_marks(row: str) -> tuple[str, tuple[str, ...]]:
    """A line without its footnote marks, and their numbers."""
    marks = []

    def lowered(match: re.Match[str]) -> str:
        number, before = (
            match[match.lastindex or 0],
            match.string[max(0, match.start() - 4) : match.start()],
        )
        if not match[2] and takes_exponent(before, "-"):
            return number.translate(RAISED)
        marks.append(number)
        return ""

    return _RAISED.sub(lowered, _FRACTION.sub(lambda x: fraction(x[1], x[2]), row)), tuple(marks)


def _line(row: str, number: int, rank: int, *, first: bool) -> Iterator[Line]:
    bullet = re.match(r"[-*+] +", row)
    row, marks = _without_marks(row[bullet.end() :] if bullet else row)
    opening = None if rank else _BOLD_OPENING.match(row)
    text, bold = _plain(row), len(_plain(opening[0])) if opening else 0
    if bullet and not (bold and re.match(r"\W{0,2}[A-Z]?[0-9]*\.[0-9]", text)):
        text, bold = text and f"- {text}", 0
    if text:
        yield Line(text, number, first or bool(bullet), bold=bold, rank=rank, marks=marks)


def _plain(row: str) -> str:
    row = _TAG.sub("", _LINK.sub(lambda link: "" if link[1] else link[2], row))
    row = _SIGNS.sub(lambda sign: sign[1] or "", _STRESS.sub(r"\2", row.replace("***", "**")))
    return " ".join((cleaned(html.unescape(row)) if "&" in row else row).split())
