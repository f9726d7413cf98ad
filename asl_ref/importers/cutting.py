"""Walk a file's lines, and give each to the entry that it belongs to."""

import re
from collections import Counter
from collections.abc import Mapping

from asl_ref.citations import context
from asl_ref.citations.ids import STEP_PREFIX, RuleId, example_id, numbered_id, slug
from asl_ref.importers import headings, parts
from asl_ref.importers.drafts import Draft
from asl_ref.importers.headings import Heading
from asl_ref.importers.lines import Line
from asl_ref.importers.order import Verdict
from asl_ref.importers.plain import PlainText

_WIKI_MARK = re.compile(r" ?\[(?:edit[a-z |]*)?\]\Z")


class Cutter:
    """One walk. A file is `typeset` if its headings are told by bold or larger type."""

    def __init__(self, text: PlainText, chapter: str | None, *, typeset: bool) -> None:
        self.text, self.lines, self.outline = text, text.lines, text.outline
        self.chapter, self.typeset = chapter, typeset
        self.drafts: list[Draft] = []
        self.warnings: list[str] = []
        self.skipped: list[Line] = []
        self.part: parts.Part = "rules"
        # The entry that takes the lines, and the one that an example or a table broke into.
        self.current: Draft | None = None
        self.host: Draft | None = None
        self.last_rule: RuleId | None = None
        self.counts: Counter[str] = Counter()
        # The heading above the steps, or above a nationality's notes on vehicles.
        self.group = ""
        self.top_rank = max((x.rank for x in self.lines if headings.stands_out(x)), default=0)

    def cut(self, verdicts: Mapping[int, Verdict]) -> "Cutter":
        """Cut at the numbered headings, but for those that have a verdict."""
        # Whether the last line was a mark or a bare heading, so that no sentence is under way.
        fresh = True
        for place, line in enumerate(self.lines):
            self._follow_folio(line, self.lines[place - 1] if place else None)
            free = fresh or line.run_in or self.text.is_free(place)
            if verdict := verdicts.get(place):
                self._overrule(place, verdict)
            elif self._takes_mark(place, free=free):
                fresh = True
            elif heading := self._heading(place, free=free or not self.drafts):
                self._open(heading, place)
                fresh = not heading.text
            else:
                fresh = not self._add(place)
        return self

    def cut_at_titles(self) -> "Cutter":
        """Cut a page that has no numbers."""
        ranked = any(line.rank for line in self.lines)
        for place, line in enumerate(self.lines):
            title = _WIKI_MARK.sub("", line.text).removesuffix(":")
            plain = title != line.text.removesuffix(":") or self.text.is_title_line(place)
            if (line.rank if ranked else plain or line.bold == len(line.text)) and _can_name(title):
                self._open(Heading("rule", None, title, ""), place)
            else:
                self._add(place)
        return self

    def _close(self, part: parts.Part) -> None:
        self.part, self.group = part, ""
        self.current = self.host = self.last_rule = None

    def _follow_folio(self, line: Line, before: Line | None) -> None:
        letter = _folio_letter(line)
        if letter and self.outline.chapters:
            if letter != self.chapter and not (before and _folio_letter(before) == letter):
                self._close("rules")
            self.chapter = letter

    def _takes_mark(self, place: int, *, free: bool) -> bool:
        """Follow a line that announces a chapter or a part."""
        line, following = self.lines[place], self.text.following(place)
        # A page that was converted from a PDF may have lost the size of its headings.
        converted = not line.page and line.text.isupper() and bool(line.text[3:])
        emphasized = headings.emphasis(line) == len(line.text) or (self.typeset and converted)
        if len(line.text) > 80 or (self.typeset and not emphasized):
            return False
        if (
            self.part == "index"
            and len(line.text) == 1
            and not headings.numbered(following, in_steps=False)
        ):
            return True
        part = parts.part_mark(self.lines, place)
        if part and part != "steps" and (free or emphasized):
            if part != self.part:
                self._close(part)
            return True
        letter = headings.chapter_mark(line.text, self.outline, emphasized=emphasized)
        if not (letter or part == "steps") or not self.outline.chapters:
            return False
        if self.typeset:
            announces = _folio_letter(line) in (None, letter) and bool(line.rank or line.text[1:])
        elif not self.drafts or line.text.lower().startswith("chapter ") or line.text[3:4]:
            announces = free or not self.drafts
        else:
            named = headings.unnumbered(following, self.outline)
            heading = headings.numbered(following, in_steps=False)
            announces = bool(heading or (free and (named or not following)))
        announces = announces or (bool(part) and emphasized)
        if announces and (part or "rules", letter or self.chapter) != (self.part, self.chapter):
            self._close(part or "rules")
            self.chapter = letter or self.chapter
        return announces

    def _heading(self, place: int, *, free: bool) -> Heading | None:
        line = self.lines[place]
        last = self.current.heading.ordinal if self.current else 0
        in_footnotes = self.part == "footnotes" and not line.rank and (free or line.bold)
        if in_footnotes and (found := parts.footnote(line, last)):
            return found
        heading = self._numbered(place, free=free)
        if self.part in ("index", "footnotes"):
            if heading and (
                line.rank or (heading.title.isupper() and heading.text and heading.kind == "rule")
            ):
                return heading
            term = parts.index_term(self.lines, place) if self.part == "index" else None
            return self._named(place) or term
        if heading or line.cells or not (free or line.rank):
            return heading
        heading = headings.unnumbered(line.text, self.outline)
        if heading and not heading.title:
            return heading if self.last_rule and self.last_rule.parts else None
        if self.typeset:
            known = heading and (slug(heading.title) in self.outline or heading.title.isupper())
            return heading if known and headings.emphasis(line) else self._named(place)
        # A title with nothing under it is the title of the paste, or a running head.
        following = self.text.following(place)
        opens = heading and (headings.numbered(following, in_steps=False) or len(following) < 2)
        return (
            heading if heading and self.outline.chapters and (heading.text or not opens) else None
        )

    def _numbered(self, place: int, *, free: bool) -> Heading | None:
        line, in_steps = self.lines[place], self.part == "steps"
        emphasis = headings.emphasis(line) if self.typeset and headings.stands_out(line) else 0
        heading = headings.numbered(line.text, in_steps=in_steps, emphasized=emphasis)
        if not heading or not heading.rule or (line.cells and not emphasis):
            return None
        if heading.kind == "step" and not self.outline.chapters:
            heading = heading._replace(kind="rule")
        rule = self._placed(heading)
        if emphasis and heading.kind == "section" and heading.text and not line.rank:
            return self._vehicle_note(heading) or (heading if heading.title.isupper() else None)
        if emphasis:
            number = len(line.text.split()[0])
            label = not heading.text and not line.rank and context.has_unit(line.text, number)
            return None if label and len(line.text) < number + 5 else heading
        if self.typeset:
            plain_rule = not line.page or (heading.title.isupper() and heading.text)
            listed = heading.kind == "section" and (line.page or not line.text.isupper())
            if not (free and plain_rule) or listed:
                return None
        return heading if self.text.opens(heading, rule, place, self.last_rule, free=free) else None

    def _vehicle_note(self, heading: Heading) -> Heading | None:
        """Such notes are numbered from 1 again for each nationality."""
        if self.last_rule or not self.chapter or self.chapter in self.outline.complete:
            return None
        return Heading("rule", None, f"{heading.rule}. {heading.title}", heading.text, ordinal=1)

    def _named(self, place: int) -> Heading | None:
        """An unnumbered heading that ends the rule above it, such as that of an appendix."""
        line, following = self.lines[place], self.lines[place + 1 : place + 2]
        if not self.typeset or headings.emphasis(line) < len(line.text) or not place:
            return None
        title = _WIKI_MARK.sub("", line.text)
        outranks = line.rank and (line.rank >= self.top_rank or not self.current)
        first_note = following and following[0].bold and re.match(r"1\. .*: ", following[0].text)
        heads_notes = self.chapter not in (None, *self.outline.complete) and (
            first_note or (line.rank and title.upper().endswith(" NOTES"))
        )
        if self.part == "index" and not outranks:
            return None
        named = (outranks or heads_notes) and _can_name(title)
        return Heading("rule", None, title, "") if named else None

    def _placed(self, heading: Heading) -> RuleId:
        """A heading's number with its chapter. A section's title may show that a new one began."""
        rule = heading.rule or self.last_rule or RuleId("")
        if rule.chapter or heading.kind == "step":
            return rule
        chapter = self.chapter or ""
        if heading.kind == "section" and (chapter or self.typeset):
            title, names = _squeezed(heading.title), self.outline.section_names
            fitting = [
                letter
                for letter in self.outline.chapters
                if title in map(_squeezed, re.split(r"[|(]", names.get(f"{letter}{rule}", "")))
            ]
            chapter = fitting[0] if len(fitting) == 1 else chapter
        return rule._replace(chapter=chapter)

    def _open(self, heading: Heading, place: int) -> None:
        line, rule = self.lines[place], None
        if heading.kind == "section" and self.part == "steps" and not line.text[0].isalpha():
            self.group, self.current = heading.title, None
            return
        above, self.host = self.host or self.current, None
        if heading.kind == "step":
            heading = heading._replace(title=self.group if self.part == "steps" else "")
            self.part, self.last_rule = "steps", None
            local = STEP_PREFIX + str(heading.rule).upper()
        elif heading.kind == "footnote":
            rule = heading.rule and self._placed(heading)
            heading = heading._replace(title=f"Footnote {self.chapter or ''}{heading.title}")
            local = self._unique(heading.title)
        elif heading.kind == "index":
            local = self._unique(f"index {heading.title}")
        elif heading.title and not heading.rule:
            local = self._name(heading)
            self.host = above if heading.kind != "rule" and self.typeset else None
            self.last_rule = self.last_rule if self.host else None
            self.part = "steps" if self.part == "steps" and heading.kind == "rule" else "rules"
        else:
            rule = self._placed(heading)
            # In a book, a number with its letter over a table may be of another chapter.
            if heading.text or heading.kind == "section" or not (self.typeset and self.chapter):
                self.chapter = rule.chapter or None
            self.part, self.last_rule, local = "rules", rule, str(rule)
            if heading.kind == "example":
                self.counts[local] = heading.ordinal or self.counts[local] + 1
                local = example_id(local, self.counts[local])
                self.host = None if heading.rule else above
        chapter = None if heading.kind in ("step", "index") else self.chapter
        body = [line._replace(text=heading.text, cells=(), run_in=False)] if heading.text else []
        self.current = Draft(
            local, heading, (rule and rule.chapter) or chapter, line, place, rule, body
        )
        self.drafts.append(self.current)

    def _name(self, heading: Heading) -> str:
        if heading.ordinal:
            return self._unique(f"{self.group or self.chapter} {heading.title.partition('.')[0]}")
        self.group = heading.title
        known = slug(heading.title) in self.outline or not self.typeset
        return slug(heading.title) if known else self._unique(heading.title)

    def _unique(self, title: str) -> str:
        stem = slug(title)[:80].strip("-")
        while (
            local := f"{stem}-{self.counts[stem] + 1}" if self.counts[stem] else stem
        ) in self.counts:
            self.counts[stem] += 1
        self.counts[local] += 1
        return local

    def _overrule(self, place: int, verdict: Verdict) -> None:
        line = self.lines[place]
        heading = self._numbered(place, free=True)
        if verdict == "table" and heading:
            rule, self.host = self._placed(heading), self.host or self.current
            heading = heading._replace(kind="table")
            self.current = Draft(str(rule), heading, rule.chapter or None, line, place, rule)
            self.drafts.append(self.current)
        elif verdict == "label" or (verdict == "listed" and not self.last_rule):
            self.skipped.append(line)
        else:
            self._add(place)

    def _add(self, place: int) -> bool:
        """Give a line to the open entry, and say whether it was text."""
        line = self.lines[place]
        if self.current and self.host and self._returns(line, self.current, self.host):
            self.current, self.host = self.host, None
        if not self.current:
            self.skipped.append(line)
            return False
        lines = self.current.lines
        if lines and not self.typeset and self.text.is_lone_number(place, lines[-1].text):
            self.warnings.append(
                f"{self.current.id}: dropped the number {line.text} that stood alone on line "
                f"{line.number}, as a footnote or page number."
            )
            return False
        lines.append(line)
        return True

    def _returns(self, line: Line, inset: Draft, host: Draft) -> bool:
        """Whether the rule goes on after an example or a table that was set into it."""
        if line.resumes or not self.typeset or line.cells or not inset.lines:
            return line.resumes
        if not line.page:
            return line.after_blank and line.text[1:2] != " "
        if inset.heading.kind == "table":
            return not line.stops_short and line.face == (host.lines or [host.line])[-1].face
        return line.after_blank and inset.lines[0].face != line.face == host.line.face


def _folio_letter(line: Line) -> str | None:
    return line.folio[0] if line.folio and line.folio[0].isalpha() else None


def _squeezed(title: str) -> str:
    return slug(title.partition("(")[0]).replace("-", "")


def _can_name(title: str) -> bool:
    return (
        len(title) <= 120
        and bool(re.search("[a-z]{3}", slug(title)))
        and not numbered_id(slug(title))
    )
