"""The parts of a book that are not its rules: footnotes, the index, and notes on vehicles."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Literal

from asl_ref.citations.ids import RuleId
from asl_ref.importers import headings
from asl_ref.importers.headings import Heading
from asl_ref.importers.lines import Line, ends_sentence

# "none" is matter that is left out, such as the contents.
Part = Literal["rules", "steps", "footnotes", "index", "none"]

_MARKS: dict[Part, re.Pattern[str]] = {
    "footnotes": re.compile(r"(?i)(?:chapter ?[A-Z] ?)?footnotes:?"),
    "index": re.compile(
        r"(?:[A-Z]\w+ (?:and |& )?){0,2}"
        r"(?i:(?:index|glossary)(?: ?(?:and|&|/) ?(?:index|glossary))?):?"
    ),
    "none": re.compile(r"(?i)(?:table of )?contents:?|(?:\w ){10,20}S"),
}
_FOOTNOTE = re.compile(
    r"(?P<number>[0-9]{1,3})(?P<letter>[A-Z]?)\. ?"
    r"(?P<text>(?P<rule>[A-Z]?[0-9]{0,2}\.[0-9]{1,4}[A-Z]?(?![a-z0-9])|[0-9]{1,2}(?=\. ))?.*)"
)
_TERM = re.compile(r"(?P<title>[^:.]{1,80}|[^:\s]{1,20}):(?: |\Z)(?P<text>.*)")


def part_mark(lines: Sequence[Line], place: int) -> Part | None:
    """The part that a line announces."""
    line = lines[place]
    if headings.is_steps_mark(line.text):
        return "steps"
    part = next((part for part, mark in _MARKS.items() if mark.fullmatch(line.text)), None)
    if part not in ("footnotes", "index"):
        return part
    # A table of contents names these too.
    below = range(place + 1, min(place + 12, len(lines)))
    if part == "footnotes":
        return part if any(footnote(lines[n], 0) for n in below) else None
    own = list(takewhile(lambda n: not _is_titled(lines[n]), below))
    terms = sum(bool(index_term(lines, n)) for n in own)
    return part if terms > (len(own) < len(below)) * len(own) // 2 else None


def _is_titled(line: Line) -> bool:
    found = headings.numbered(line.text, in_steps=False)
    return bool(found and found.title)


def footnote(line: Line, last: int) -> Heading | None:
    """The footnote that a line opens, after the one numbered `last`. Its title is its number."""
    match = _FOOTNOTE.match(line.text)
    if not match or (match["text"][:1].isdigit() and " " not in line.text[: match.start("text")]):
        return None
    step = int(match["number"]) - last
    if not (line.bold or step == (0 if match["letter"] else 1) or (match["rule"] and step > 0)):
        return None
    rule = RuleId.parse(match["rule"] or "")
    title = match["number"] + match["letter"]
    return Heading("footnote", rule, title, match["text"], ordinal=int(match["number"]))


def index_term(lines: Sequence[Line], place: int) -> Heading | None:
    """The entry of an index or a glossary that a line opens."""
    line, before = lines[place], lines[place - 1]
    text, term = line.text, _TERM.match(line.text)
    if line.bold or line.rank:
        end = headings.emphasis(line)
        title, colon, rest = text[:end].partition(":")
        worded = len(text) > 1 and re.search(r"[^\W\d]|[?★]", title)
        # A bold word may also stand at the start of a wrapped line.
        defines = colon or text[end:].startswith(":") or line.after_blank or before.stops_short
        body = (rest + text[end:]).lstrip(":, ")
        return Heading("index", None, title.strip(" ,"), body) if worded and defines else None
    if line.page or (text[0].islower() and not term):
        return None
    following = lines[place + 1 : place + 2]
    heads = following and not following[0].after_blank and not following[0].text[0].islower()
    if line.after_blank and heads and len(text) <= 60 and not term and not ends_sentence(text):
        return Heading("index", None, text, "")
    unclosed = before.text.count("[") > before.text.count("]") or before.text.endswith((",", ";"))
    if term and not unclosed and "[" not in term["title"] and len(term["title"].split()) <= 6:
        return Heading("index", None, term["title"], term["text"])
    return None
