"""Read the parts of a book that are not its rules: the contents, the footnotes and the index."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Literal

from asl_ref.citations.ids import RuleId
from asl_ref.importers.headings import forms
from asl_ref.importers.headings.forms import EntryHeading
from asl_ref.importers.house_style import HouseStyle
from asl_ref.importers.lines import Line, ends_sentence

# The contents are left out of an import.
BookPart = Literal["rules", "steps", "footnotes", "index", "contents"]

_FOOTNOTES_TITLE = re.compile(r"(?i)(?:chapter ?[A-Z] ?)?footnotes:?")
_INDEX_TITLE = re.compile(
    r"(?:[A-Z]\w+ (?:and |& )?){0,2}"
    r"(?i:(?:index|glossary)(?: ?(?:and|&|/) ?(?:index|glossary))?):?"
)
# It may be letter-spaced: "T A B L E O F C O N T E N T S".
_CONTENTS_TITLE = re.compile(r"(?i)(?:table of )?contents:?|(?:\w ){10,20}S")
# "12. 7.21 The text": the footnote's number, and perhaps that of its rule.
_FOOTNOTE = re.compile(
    r"(?P<number>[0-9]{1,3})(?P<letter>[A-Z]?)\. ?"
    r"(?P<text>(?P<rule>[A-Z]?[0-9]{0,2}\.[0-9]{1,4}[A-Z]?(?![a-z0-9])|[0-9]{1,2}(?=\. ))?.*)"
)
_TERM = re.compile(r"(?P<title>[^:.]{1,80}|[^:\s]{1,20}):(?: |\Z)(?P<text>.*)")
# So many lines under a title show whether its part follows.
_LOOKAHEAD = 11


def announced_part(lines: Sequence[Line], index: int, style: HouseStyle) -> BookPart | None:
    """The part of the book that a line announces.

    A table of contents names the footnotes and the index too, so what follows must confirm those.
    """
    text = lines[index].text
    below = range(index + 1, min(index + 1 + _LOOKAHEAD, len(lines)))
    if forms.is_steps_title(text, style):
        return "steps"
    if _FOOTNOTES_TITLE.fullmatch(text):
        return "footnotes" if any(footnote_heading(lines[later], 0) for later in below) else None
    if _INDEX_TITLE.fullmatch(text):
        return "index" if _holds_terms(lines, below, style) else None
    return "contents" if _CONTENTS_TITLE.fullmatch(text) else None


def _holds_terms(lines: Sequence[Line], indexes: range, style: HouseStyle) -> bool:
    """Whether lines hold a term of an index. If a rule soon follows, most of them must."""

    def is_no_rule(index: int) -> bool:
        heading = forms.numbered_heading(lines[index].text, style)
        return not (heading and heading.title)

    before_rule = list(takewhile(is_no_rule, indexes))
    terms = sum(bool(index_heading(lines, index)) for index in before_rule)
    rule_follows = len(before_rule) < len(indexes)
    return terms > (len(before_rule) // 2 if rule_follows else 0)


def footnote_heading(line: Line, last_number: int) -> EntryHeading | None:
    """The footnote that a line opens, after the footnote `last_number`. Its title is its number."""
    match = _FOOTNOTE.match(line.text)
    if not match:
        return None
    if match["text"][:1].isdigit() and " " not in line.text[: match.start("text")]:
        # "7.21" is the number of a rule.
        return None
    number = int(match["number"])
    # Footnote 12A follows 12.
    is_next = number == (last_number if match["letter"] else last_number + 1)
    if not (line.bold or is_next or (match["rule"] and number > last_number)):
        return None
    rule = RuleId.parse(match["rule"] or "")
    title = match["number"] + match["letter"]
    return EntryHeading("footnote", rule, title, match["text"], ordinal=number)


def index_heading(lines: Sequence[Line], index: int) -> EntryHeading | None:
    """The entry of an index or a glossary that a line opens."""
    line, previous = lines[index], lines[index - 1]
    if line.emphasis:
        return _emphasized_term(line, previous)
    if line.page:
        return None
    term = _TERM.match(line.text)
    if not term:
        is_term = _is_term_above_its_text(lines, index)
        return EntryHeading("index", None, line.text, "") if is_term else None
    in_brackets = previous.text.count("[") > previous.text.count("]")
    runs_on = in_brackets or previous.text.endswith((",", ";"))
    if runs_on or "[" in term["title"] or len(term["title"].split()) > 6:
        return None
    return EntryHeading("index", None, term["title"], term["text"])


def _emphasized_term(line: Line, previous: Line) -> EntryHeading | None:
    bold, plain = line.text[: line.emphasis], line.text[line.emphasis :]
    title, colon, after_colon = bold.partition(":")
    has_words = len(line.text) > 1 and re.search(r"[^\W\d]|[?★]", title)
    # A bold word may also stand at the start of a wrapped line.
    opens_entry = colon or plain.startswith(":") or line.after_blank or previous.stops_short
    if not (has_words and opens_entry):
        return None
    return EntryHeading("index", None, title.strip(" ,"), (after_colon + plain).lstrip(":, "))


def _is_term_above_its_text(lines: Sequence[Line], index: int) -> bool:
    line = lines[index]
    if not line.after_blank or line.text[0].islower() or index + 1 == len(lines):
        return False
    following = lines[index + 1]
    text_follows = not following.after_blank and not following.text[0].islower()
    return text_follows and len(line.text) <= 60 and not ends_sentence(line.text)
