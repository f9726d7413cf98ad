"""Read any Markdown as lines. The corpus's own format has a reader of its own."""

import html
import re
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.token import Token

from asl_ref.importers.lines import MARKS, Document, Line, check_length
from asl_ref.importers.readers import markup
from asl_ref.importers.text.decoding import cleaned
from asl_ref.importers.text.superscripts import TO_SUPERSCRIPT, fraction, takes_exponent

_BOLD_OPENING = re.compile(
    rf"(?:(?:\\\*|[{MARKS}]) ?)??(\*\*|__|<b>|<strong>)(?:(?!\1).){{1,300}}?(?:\1|</b>|</strong>):?"
)
_LINK = re.compile(
    r"(?P<image>!?)\[(?P<text>[^\[\]]{0,500})\]\([^()\s]{0,2000}(?: \"[^\"]{0,200}\")?\)"
)
_TAG = re.compile(r"(?i)</?(?:a|b|br|div|em|i|img|p|span|strong|sub|sup|u)(?: [^<>]{0,500})?/?>")
_STRESS = re.compile(r"(?<![\w\\*])([*_])(?![\s*_])([^*_]{1,500}?)(?<![\s\\])\1(?![\w*])")
_STRUCK = re.compile(
    r"(?i)(?:(?<!~)~~|<(?:del|s|strike)>)(?P<text>[^~<]{1,5000})(?:~~|</(?:del|s|strike)>)"
)
_RAISED = re.compile(
    r"(?i)<sup>\[?([0-9]{1,2}[A-Z]?)\]?</sup>"
    r"|\[\^(?P<footnote>[0-9]{1,3})\](?!:)"
    r"|\^([0-9]{1,2})\^"
)
_FRACTION = re.compile(r"(?i)<sup>([0-9])</sup> ?[/⁄] ?(?:<sub>)?([0-9]{1,2})")
# A paragraph that is all in italics, but perhaps for a bold label.
_ITALIC = re.compile(
    r"(?s)(?:\*\*[^*]{1,30}\*\*:? ?)?(?:\*(?![* ])|_(?![_ ])|\*\*\*).*[^*_][*_]\W?"
)
# An escaped sign, which stays, or the marks of bold, code and anchors, which go.
_SIGNS = re.compile(r"\\([!-/:-@\[-`{-~])|\*\*|(?<!\w)__|__(?!\w)|`|\{#[\w.-]{1,80}\}")


def read_markdown_text(text: str, name: str) -> Document:
    """The text of a Markdown file, with its headings and bold openings.

    >>> line = read_markdown_text("**1.1** Roll [one](#die).[^3]", "rules.md").lines[0]
    >>> line.text, line.bold, line.marks
    ('1.1 Roll one.', 3, ('3',))
    """
    text = cleaned(text)
    check_length(text.count("\n"), name)
    quoted = {
        number for number, row in enumerate(text.split("\n"), 1) if row.startswith((">", " >"))
    }
    # Indented text is seldom code. Line ends stay, so that messages can name a line.
    text = re.sub(r"(?m)^[ >]+", "", text)
    text = re.sub(r"(?s)<!--.*?(?:-->|\Z)", lambda comment: "\n" * comment[0].count("\n"), text)
    raw = _without_links(_TAG.sub("", text))
    raw = html.unescape(re.sub(r"\{#[\w.-]{1,80}\}|(?m:^```.*)|</?(?:del|strike)>", "", raw))
    struck: list[str] = []
    text = markup.without_struck(text, struck)
    text = markup.without_struck(text, struck, _STRUCK)
    lines = []
    for line in _lines(_parse_blocks(text)):
        lines.append(line._replace(face="quoted") if line.number in quoted else line)
    return markup.make_document(lines, name)._replace(raw_text=(raw,), set_aside={"struck": struck})


def _parse_blocks(text: str) -> list[Token]:
    # Only blocks are parsed: the inline parser takes seconds on a run of brackets. Lists are not,
    # since the number that opens one may be a rule's.
    parser = MarkdownIt("zero").enable(["heading", "lheading", "table", "hr", "fence"])
    parser.disable(["inline", "text_join"])
    tokens = parser.parse(text)
    # A forum's post may hold all of its rules in a fence.
    if 2 * sum(len(token.content) for token in tokens if token.type == "fence") > len(text):
        return parser.parse(re.sub(r"(?m)^(?:```|~~~).*", "", text))
    return tokens


def _lines(tokens: Sequence[Token]) -> Iterator[Line]:
    # The cells so far, while a row of a table is open.
    cells: list[str] | None = None
    number = 0
    for index, token in enumerate(tokens):
        if token.map:
            number = token.map[0] + 1
        if token.type == "tr_open":
            cells = []
        elif token.type == "tr_close" and cells is not None:
            if any(cells):
                yield Line(
                    " ".join(filter(None, cells)), number, after_blank=True, cells=tuple(cells)
                )
            cells = None
        elif token.type == "fence":
            # As rows of a table they keep their lines, and open no entry.
            for row in filter(None, map(str.strip, token.content.split("\n"))):
                yield Line(row, number, after_blank=True, cells=(row,))
        elif token.type == "inline" and cells is not None:
            cells.append(_plain_text(token.content))
        elif token.type == "inline":
            yield from _paragraph(token.content, number, markup.heading_rank(tokens[index - 1].tag))


def _paragraph(text: str, number: int, rank: int) -> Iterator[Line]:
    face = "italic" if _ITALIC.fullmatch(text) else ""
    if "\n" in text:
        # A row of dashes under a paragraph of several lines makes no heading of it.
        rank = 0
        if face and text[0] in "*_" and text[1] != "*":
            # The two marks of its italics are on different lines. A full stop may follow the last.
            text = text[1:-1] if text[-1] == text[0] else text[1:-2] + text[-1]
    for offset, row in enumerate(text.split("\n")):
        line = _line(row, number + offset, rank)
        if line.text:
            yield line._replace(face=face, after_blank=line.after_blank or offset == 0)


def _line(row: str, number: int, rank: int) -> Line:
    bullet = re.match(r"[-*+] +", row)
    row, marks = _without_footnote_marks(row[bullet.end() :] if bullet else row)
    text = _plain_text(row)
    bold_opening = None if rank else _BOLD_OPENING.match(row)
    bold = len(_plain_text(bold_opening[0])) if bold_opening else 0
    if bullet and text and not (bold and markup.starts_with_rule_number(text)):
        text = f"- {text}"
        bold = 0
    return Line(text, number, after_blank=bool(bullet), bold=bold, rank=rank, marks=marks)


def _without_footnote_marks(row: str) -> tuple[str, tuple[str, ...]]:
    """A line without its footnote marks, and their numbers."""
    marks = []

    def replace_raised(match: re.Match[str]) -> str:
        number = match[match.lastindex or 0]
        before = match.string[max(0, match.start() - 4) : match.start()]
        if not match["footnote"] and takes_exponent(before):
            return number.translate(TO_SUPERSCRIPT)
        marks.append(number)
        return ""

    row = _FRACTION.sub(lambda match: fraction(match[1], match[2]), row)
    row = _RAISED.sub(replace_raised, row)
    return row, tuple(marks)


def _without_links(text: str) -> str:
    return _LINK.sub(lambda link: "" if link["image"] else link["text"], text)


def _plain_text(row: str) -> str:
    row = _TAG.sub("", _without_links(row))
    row = _STRESS.sub(r"\2", row.replace("***", "**"))
    row = _SIGNS.sub(lambda sign: sign[1] or "", row)
    if "&" in row:
        row = cleaned(html.unescape(row))
    return " ".join(row.split())
