"""Say what a line opens, where it stands: a chapter, a part, an entry or nothing."""

import re
from typing import NamedTuple

from asl_ref.citations import context
from asl_ref.citations.ids import RuleId, numbered_id, slug
from asl_ref.importers import headings, parts
from asl_ref.importers.candidates import Candidate, candidate
from asl_ref.importers.headings import Heading
from asl_ref.importers.lines import Line, ends_sentence
from asl_ref.importers.numbering import Numbering
from asl_ref.importers.plain import PlainText
from asl_ref.importers.position import Position

_WIKI_MARK = re.compile(r" ?\[(?:edit[a-z |]*)?\]\Z")
_LONGEST_MARK = 80


class Mark(NamedTuple):
    """The part and the chapter that a line announces."""

    part: parts.Part
    chapter: str | None


class Openings:
    """Reads lines, and never moves the `position`. A line is `free` if no sentence is under way."""

    def __init__(self, text: PlainText, numbering: Numbering, position: Position) -> None:
        self.text, self.lines, self.outline = text, text.lines, text.outline
        self.numbering, self.typeset, self.at = numbering, numbering.typeset, position
        self.top_rank = max((x.rank for x in self.lines if headings.stands_out(x)), default=0)
        self.ranked = sum(bool(line.rank) for line in self.lines)

    def mark(self, place: int, *, free: bool) -> Mark | None:
        """What a line such as "CHAPTER B", "Index" or a letter of the index announces."""
        line, at = self.lines[place], self.at
        # A page that was converted from a PDF may have lost the size of its headings.
        converted = not line.page and line.text.isupper() and bool(line.text[3:])
        emphasized = headings.emphasis(line) == len(line.text) or (self.typeset and converted)
        if len(line.text) > _LONGEST_MARK or (self.typeset and not emphasized):
            return None
        if at.part == "index" and len(line.text) == 1 and not self._is_numbered(place + 1):
            return Mark(at.part, at.chapter)
        part = parts.part_mark(self.lines, place)
        if part and part != "steps" and (free or emphasized):
            return Mark(part, at.chapter)
        letter = headings.chapter_mark(line.text, self.outline, emphasized=emphasized)
        if not (letter or part == "steps") or not self.outline.chapters:
            return None
        announces = (part and emphasized) or self._announces(place, letter, free=free)
        return Mark(part or "rules", letter or at.chapter) if announces else None

    def _is_numbered(self, place: int) -> bool:
        return bool(headings.numbered(self.text.following(place - 1), in_steps=False))

    def _announces(self, place: int, letter: str | None, *, free: bool) -> bool:
        line, following = self.lines[place], self.text.following(place)
        if self.typeset:
            return folio_letter(line) in (None, letter) and bool(line.rank or line.text[1:])
        if not self.at.started or line.text[3:4]:
            return free or not self.at.started
        named = headings.unnumbered(following, self.outline)
        return self._is_numbered(place + 1) or (free and bool(named or not following))

    def heading(self, place: int, *, free: bool) -> Heading | None:
        """The heading that a line is."""
        if self._opens_credits(place, free=free):
            return Heading("rule", None, self.lines[place].text.removesuffix(":"), "")
        if self.at.part in ("index", "footnotes"):
            return self._back_matter(place, free=free)
        line, heading = self.lines[place], self.numbered(place, free=free)
        if heading or line.cells or not (free or line.rank):
            return heading
        return self._unnumbered(place)

    def _opens_credits(self, place: int, *, free: bool) -> bool:
        """They are no part of the last rule, and what follows them may be worth keeping."""
        line = self.lines[place]
        if line.text.lower() not in ("credits", "credits:") or self.at.part == "none":
            return False
        return self.at.started and bool(headings.emphasis(line) or (free and not self.typeset))

    def _back_matter(self, place: int, *, free: bool) -> Heading | None:
        line, at = self.lines[place], self.at
        last = at.current.heading.ordinal if at.current else 0
        in_footnotes = at.part == "footnotes" and not line.rank and (free or line.bold)
        if in_footnotes and (found := parts.footnote(line, last)):
            return found
        heading = self.numbered(place, free=free)
        titled = heading and heading.title.isupper() and heading.text and heading.kind == "rule"
        if heading and (line.rank or titled):
            return heading
        term = parts.index_term(self.lines, place) if at.part == "index" else None
        return self._named(place) or term

    def _unnumbered(self, place: int) -> Heading | None:
        line, last = self.lines[place], self.at.last_rule
        heading = headings.unnumbered(line.text, self.outline)
        if heading and not heading.title:
            return heading if last and last.parts else None
        if self.typeset:
            known = heading and (slug(heading.title) in self.outline or heading.title.isupper())
            return heading if known and headings.emphasis(line) else self._named(place)
        if not heading or not self.outline.chapters:
            return None
        # A title with nothing under it is the title of the paste, or a running head.
        empty = self._is_numbered(place + 1) or len(self.text.following(place)) < 2
        return heading if heading.text or not empty else None

    def numbered(self, place: int, *, free: bool) -> Heading | None:
        """The heading that a line with a number is."""
        line, found = self.lines[place], self.numbering.candidates.get(place)
        if self.at.part == "steps":
            found = candidate(line, typeset=self.typeset, in_steps=True)
        if not found:
            return None
        if found.heading.kind == "step" and not self.outline.chapters:
            found = found._replace(heading=found.heading._replace(kind="rule"))
        if found.emphasis:
            return self._emphasized(found, line)
        heading = found.heading
        if place in self.numbering.counted:
            return heading
        if self.typeset and not (free and self._may_be_plain(heading, line)):
            return None
        opens = self.text.opens(heading, self.placed(heading), place, self.at.last_rule, free=free)
        return heading if opens else None

    def _emphasized(self, found: Candidate, line: Line) -> Heading | None:
        heading = found.heading
        if heading.kind == "section" and heading.text and not line.rank:
            return self._vehicle_note(heading) or (heading if heading.title.isupper() else None)
        number = len(line.text.split()[0])
        label = not heading.text and not line.rank and context.has_unit(line.text, number)
        return None if label and len(line.text) < number + 5 else heading

    def _may_be_plain(self, heading: Heading, line: Line) -> bool:
        """Whether a number may head a rule without the type that the book's others have."""
        if heading.kind == "section" and (line.page or not line.text.isupper()):
            return False
        return self.numbering.plain_numbers or bool(heading.title.isupper() and heading.text)

    def _vehicle_note(self, heading: Heading) -> Heading | None:
        """Such notes are numbered from 1 again for each nationality."""
        if self.at.last_rule or not self.at.chapter or self.at.chapter in self.outline.complete:
            return None
        return Heading("rule", None, f"{heading.rule}. {heading.title}", heading.text, ordinal=1)

    def _named(self, place: int) -> Heading | None:
        """An unnumbered heading that ends the rule above it, such as that of an appendix."""
        line, at = self.lines[place], self.at
        if not self.typeset or headings.emphasis(line) < len(line.text):
            return None
        if not place and (self.outline.chapters or not self.heads_prose(place)):
            return None
        title = _WIKI_MARK.sub("", line.text)
        outranks = line.rank and (line.rank >= self.top_rank or not at.current)
        named = outranks or (at.part != "index" and self._heads_notes(place, title))
        return Heading("rule", None, title, "") if named and _can_name(title) else None

    def _heads_notes(self, place: int, title: str) -> bool:
        if self.at.chapter in (None, *self.outline.complete):
            return False
        below = self.lines[place + 1 : place + 2]
        first_note = below and below[0].bold and re.match(r"1\. .*: ", below[0].text)
        return bool(first_note or (self.lines[place].rank and title.upper().endswith(" NOTES")))

    def heads_prose(self, place: int) -> bool:
        """Whether a line is a heading with sentences under it, and so no line of the contents."""
        for line in self.lines[place + 1 : place + 6] if self.lines[place].rank else ():
            if line.rank or headings.numbered(line.text, in_steps=False):
                return False
            if ends_sentence(line.text) and ".." not in line.text:
                return True
        return False

    def title(self, place: int) -> Heading | None:
        """The heading that a line is where only titles, and no numbers, open entries."""
        line = self.lines[place]
        title = _WIKI_MARK.sub("", line.text).removesuffix(":")
        bold = line.bold == len(line.text) and not line.cells
        if self.ranked:
            # Under the title of the book, its headings may be in bold only.
            heads = line.rank or (self.ranked < 3 and bold and self.text.is_title_line(place))
        else:
            heads = bold or title != line.text.removesuffix(":") or self.text.is_title_line(place)
        return Heading("rule", None, title, "") if heads and _can_name(title) else None

    def placed(self, heading: Heading) -> RuleId:
        """A heading's number with its chapter. A section's title may show that a new one began."""
        rule = heading.rule or self.at.last_rule or RuleId("")
        if rule.chapter or heading.kind == "step":
            return rule
        chapter = self.at.chapter or ""
        if heading.kind == "section" and (chapter or self.typeset):
            title, names = _squeezed(heading.title), self.outline.section_names
            fitting = [
                letter
                for letter in self.outline.chapters
                if title in map(_squeezed, re.split(r"[|(]", names.get(f"{letter}{rule}", "")))
            ]
            chapter = fitting[0] if len(fitting) == 1 else chapter
        return rule._replace(chapter=chapter)


def folio_letter(line: Line) -> str | None:
    """The chapter that a folio such as "C17" names."""
    return line.folio[0] if line.folio and line.folio[0].isalpha() else None


def _squeezed(title: str) -> str:
    return slug(title.partition("(")[0]).replace("-", "")


def _can_name(title: str) -> bool:
    name = slug(title) if len(title) <= 120 else ""
    return bool(re.search("[a-z]{3}", name)) and not numbered_id(name)
