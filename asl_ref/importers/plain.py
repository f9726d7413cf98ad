"""Judge lines that have no type to go by, from their words and their lengths."""

from collections.abc import Sequence
from statistics import median

from asl_ref.citations import context
from asl_ref.citations.ids import RuleId
from asl_ref.citations.outline import Outline
from asl_ref.importers import headings
from asl_ref.importers.headings import Heading
from asl_ref.importers.lines import Line, ends_sentence
from asl_ref.importers.mending import mended

# A line this much shorter than the column ends its paragraph, or stands alone.
_SHORT = 0.75


class PlainText:
    """The lines of a file, with the width that they were wrapped at."""

    def __init__(self, lines: Sequence[Line], outline: Outline) -> None:
        self.lines, self.outline = lines, outline
        wrapped = [
            len(lines[n].text) for n in range(len(lines) - 1) if lines[n + 1].text[0].islower()
        ]
        # 0 if each paragraph is one line.
        self.width = median(wrapped) if 50 * len(wrapped) > len(lines) else 0

    def following(self, place: int) -> str:
        """The text of the next line."""
        return self.lines[place + 1].text if place + 1 < len(self.lines) else ""

    def is_free(self, place: int) -> bool:
        """Whether something new may start at a line."""
        before = self.lines[place - 1].text
        if self.lines[place].after_blank or ends_sentence(before):
            return True
        if before.isdigit() and place > 1:
            return ends_sentence(self.lines[place - 2].text)
        # Chatter and cut-off excerpts stop short, without a full stop.
        short = (
            self.lines[place - 1].stops_short if self.lines[place].page else self.is_short(before)
        )
        if not short or before.endswith((*",;(-–—/&", " the", " a", " is", " at")):
            return False
        return not (
            context.is_cued(before, len(before), 0) or context.is_weakly_cued(before, len(before))
        )

    def is_short(self, text: str) -> bool:
        """Whether a line ends where the wrapping would not have ended it."""
        return not self.width or len(text) < self.width * _SHORT

    def is_lone_number(self, place: int, before: str) -> bool:
        """Whether a number has a line to itself where the wrapping would not have put it."""
        text, following = self.lines[place].text, self.following(place)
        if not (text.isascii() and text.isdigit() and len(text) <= 3):
            return False
        if ends_sentence(before):
            return not following.isdigit()
        in_sentence = following[:1].islower() and self.width > 30
        return in_sentence and bool(mended(f"{before} {text} {following}")[1])

    def is_title_line(self, place: int) -> bool:
        """Whether a line of few words stands alone above some text."""
        text = self.lines[place].text
        opens = not place or self.is_free(place)
        alone = len(text) <= 60 and opens and not self.following(place)[:1].islower()
        return alone and text[0].isalpha() and headings.is_title(text) and not ends_sentence(text)

    def opens(
        self, heading: Heading, rule: RuleId, place: int, last: RuleId | None, *, free: bool
    ) -> bool:
        """Whether a numbered line opens `rule`, which has its chapter, after the rule `last`."""
        written, chapters = heading.rule or rule, self.outline.chapters
        titled = heading.title.isupper() and bool(heading.text)
        foreign = written.chapter not in ("", *chapters) and not titled
        if chapters and (foreign or len(rule.parts) > 1):
            return False
        if heading.kind == "section":
            return self._opens_section(heading, rule, place, last, free=free)
        if not self._is_no_value(heading, rule, place, free=free):
            return False
        if heading.kind != "rule" or heading.title:
            return True
        # In ASL a number in brackets is a citation that the wrapping left at a line's start.
        if headings.is_bracketed(self.lines[place].text) and (chapters or not heading.text):
            return False
        return self._fits(written, rule, place, last)

    def _is_no_value(self, heading: Heading, rule: RuleId, place: int, *, free: bool) -> bool:
        """Whether a number is neither a quantity nor a citation in a sentence that runs on."""
        text, known = self.lines[place].text, str(rule) in self.outline
        after = text.lstrip("*ABCDEFGHIJKLMNOPQRSTUVWXYZ").lstrip("0123456789.")
        bare = not (heading.rule or rule).chapter
        quantity = bare and context.has_unit(text, len(text) - len(after))
        if heading.title and heading.text:
            # "…as per" "7.21 CC: the…" is a sentence that runs on.
            before = self.lines[place - 1].text
            runs_on = context.is_cued(before, len(before), 0) or before.endswith(tuple("(&/"))
            return free or not (runs_on or quantity)
        if not free:
            return heading.title.isupper() and known and not quantity
        fraction = rule.parts in (("5",), ("25",), ("75",))
        return not (quantity and self.outline.ids and (not known or fraction))

    def _opens_section(
        self, heading: Heading, rule: RuleId, place: int, last: RuleId | None, *, free: bool
    ) -> bool:
        written, known = heading.rule or rule, str(rule) in self.outline
        below = headings.numbered(self.following(place), in_steps=False)
        heads = free and not heading.text and below and below.rule
        if heads and heading.title.isupper() and heads.section == rule.section:
            return True
        if not self.outline.chapters and heads:
            return self.lines[place].after_blank or heads.section == rule.section
        if not (heading.title.isupper() or (written.chapter and not heading.text)):
            return False
        if self.outline.chapters and not known:
            return False
        return (free or known) and self._fits(written, rule, place, last)

    def _fits(self, written: RuleId, rule: RuleId, place: int, last: RuleId | None) -> bool:
        """Whether a weak heading is believable.

        After a full line, "7.21 Point Blank Fire applies" may be a sentence that opens with a
        citation. It is a heading only if it keeps the book's order.
        """
        if not last or self.lines[place].after_blank or rule.chapter != last.chapter:
            return True
        if rule.parts and (self.is_short(self.lines[place - 1].text) or written.chapter):
            return True
        if not self.outline.chapters and rule.parts:
            return (rule.section or 0) >= (last.section or 0)
        low, own = (each.sort_key(self.outline.scheme) for each in (last, rule))
        if own <= low:
            return False
        for line in self.lines[place + 1 : place + 200]:
            if headings.chapter_mark(line.text, self.outline):
                break
            after = headings.numbered(line.text, in_steps=False)
            if after and after.rule and after.title and after.text:
                later = after.rule._replace(chapter=after.rule.chapter or rule.chapter)
                return not low < later.sort_key(self.outline.scheme) < own
        return True
