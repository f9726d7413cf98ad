"""Judge lines by their words, their lengths and their neighbours, where no type tells."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from asl_ref.citations import context
from asl_ref.citations.outline import Outline
from asl_ref.importers.headings import forms
from asl_ref.importers.headings.forms import EntryHeading
from asl_ref.importers.house_style import HouseStyle
from asl_ref.importers.lines import Line, ends_sentence
from asl_ref.importers.text.superscripts import repair_superscripts

# A line of less than this share of the column's width ends its paragraph, or stands alone.
_SHORT = 0.75
_UNFINISHED_ENDINGS = (*",;(-–—/&", " the", " a", " is", " at")


class RunningText:
    """The lines of a file, the width that they were wrapped at, and what is known of their book."""

    def __init__(self, lines: Sequence[Line], outline: Outline, style: HouseStyle) -> None:
        self.lines = lines
        self.outline = outline
        self.style = style
        wrapped = [len(line.text) for line, below in pairwise(lines) if below.text[0].islower()]
        # In characters. It is 0 if each paragraph is one line.
        self.width = median(wrapped) if 50 * len(wrapped) > len(lines) else 0

    def text_at(self, index: int) -> str:
        """The text of a line, or "" past the end."""
        return self.lines[index].text if index < len(self.lines) else ""

    def heading_at(self, index: int) -> EntryHeading | None:
        """The numbered heading that a line would be, by its words alone."""
        return forms.numbered_heading(self.text_at(index), self.style)

    def is_title(self, text: str) -> bool:
        """Whether words are in capitals or in Title Case, and are no sentence."""
        return forms.is_title(text, self.style)

    def is_at_break(self, index: int) -> bool:
        """Whether no sentence is under way before a line, so that something new may start there."""
        line, previous = self.lines[index], self.lines[index - 1]
        if line.after_blank or ends_sentence(previous.text):
            return True
        if previous.text.isdigit() and index > 1:
            # A page number or a footnote mark stands between.
            return ends_sentence(self.lines[index - 2].text)
        # Chatter and cut-off excerpts stop short, without a full stop.
        stops_short = previous.stops_short if line.page else self.is_short(previous.text)
        if not stops_short or previous.text.endswith(_UNFINISHED_ENDINGS):
            return False
        leads_weakly = context.is_weakly_cued(previous.text, len(previous.text))
        return not (leads_to_citation(previous.text) or leads_weakly)

    def is_short(self, text: str) -> bool:
        """Whether a line ends where the wrapping would not have ended it."""
        return not self.width or len(text) < self.width * _SHORT

    def is_lone_number(self, index: int, text_before: str) -> bool:
        """Whether a number has a line to itself where the wrapping would not have put it."""
        text, following = self.lines[index].text, self.text_at(index + 1)
        if not (text.isascii() and text.isdigit() and len(text) <= 3):
            return False
        if ends_sentence(text_before):
            return not following.isdigit()
        if not following[:1].islower() or self.width <= 30:
            return False
        _, footnote_marks = repair_superscripts(f"{text_before} {text} {following}", self.style)
        return bool(footnote_marks)

    def is_title_line(self, index: int) -> bool:
        """Whether a line of few words stands alone above some text."""
        text = self.lines[index].text
        if len(text) > 60 or not text[0].isalpha() or self.text_at(index + 1)[:1].islower():
            return False
        at_break = index == 0 or self.is_at_break(index)
        return at_break and self.is_title(text) and not ends_sentence(text)


def leads_to_citation(text: str) -> bool:
    """Whether a line ends in a word that a rule's number follows, such as "see" or "per"."""
    return context.is_cued(text, len(text), 0)
