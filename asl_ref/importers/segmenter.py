"""Cut a file's lines into segments: each a heading, and the lines under it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from asl_ref.citations.ids import STEP_PREFIX, RuleId, example_id, slug
from asl_ref.importers import order
from asl_ref.importers.headings import Heading
from asl_ref.importers.lines import Line
from asl_ref.importers.numbering import Numbering
from asl_ref.importers.openings import Openings, folio_letter
from asl_ref.importers.plain import PlainText
from asl_ref.importers.position import Position
from asl_ref.importers.segments import Segment


@dataclass
class Segmented:
    """A file's segments, and the lines that are in none."""

    segments: list[Segment] = field(default_factory=list)
    skipped: list[Line] = field(default_factory=list)
    # The lines that only announce a chapter or a part.
    signposts: list[Line] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    duplicates: list[str] = field(default_factory=list)


def segment(text: PlainText, numbering: Numbering, chapter: str | None) -> Segmented:
    """Cut a book whose bare numbers start out in `chapter`.

    In chapter A, "7.2 FP: Add it", "up." and "EX: Two." give the segments A7.2 and A7.2 EX.
    A first cut shows the book's order, and a second leaves out the headings that break it.
    """
    result = _Walk(text, numbering, chapter).at_numbers({})
    if verdicts := order.verdicts(result.segments, text.outline, typeset=numbering.typeset):
        namesakes = [each for each in result.segments if verdicts.get(each.place) == "namesake"]
        result = _Walk(text, numbering, chapter).at_numbers(verdicts)
        result.duplicates += [each.id for each in namesakes]
        result.warnings[:0] = [
            f"The number {each.id} heads another text too, at {each.line.where}. That text stays "
            "with the entry above it."
            for each in namesakes
        ]
    if any(each.heading.rule or each.id in text.outline for each in result.segments):
        return result
    if numbering.typeset or not result.segments:
        return _Walk(text, Numbering(typeset=True), chapter).at_titles()
    return result


class _Walk:
    """One walk through the lines."""

    def __init__(self, text: PlainText, numbering: Numbering, chapter: str | None) -> None:
        self.text, self.lines, self.outline = text, text.lines, text.outline
        self.numbering, self.typeset = numbering, numbering.typeset
        self.at, self.result = Position(chapter), Segmented()
        self.openings = Openings(text, numbering, self.at)
        # How many examples each rule has, and how often each name was given.
        self.counts: Counter[str] = Counter()
        self.usual_face = Counter(line.face for line in self.lines).most_common(1)[0][0]

    def at_numbers(self, verdicts: Mapping[int, order.Verdict]) -> Segmented:
        # Whether the last line was a mark or a bare heading, so that no sentence is under way.
        fresh = True
        for place, line in enumerate(self.lines):
            self._follow_folio(line, self.lines[place - 1] if place else None)
            free = fresh or line.run_in or self.text.is_free(place)
            if verdict := verdicts.get(place):
                self._overrule(place, verdict)
            elif mark := self.openings.mark(place, free=free):
                if mark != (self.at.part, self.at.chapter):
                    self.at.enter(mark.part)
                self.at.chapter, fresh = mark.chapter, True
                self.result.signposts.append(line)
            elif heading := self.openings.heading(place, free=free or not self.at.started):
                self._open(heading, place)
                fresh = not heading.text
            else:
                fresh = not self._add(place)
        return self.result

    def at_titles(self) -> Segmented:
        for place in range(len(self.lines)):
            if heading := self.openings.title(place):
                self._open(heading, place)
            else:
                self._add(place)
        return self.result

    def _follow_folio(self, line: Line, before: Line | None) -> None:
        letter = folio_letter(line)
        if letter and self.outline.chapters:
            if letter != self.at.chapter and not (before and folio_letter(before) == letter):
                self.at.enter("rules")
            self.at.chapter = letter

    def _open(self, heading: Heading, place: int) -> None:
        line, at, rule = self.lines[place], self.at, None
        if heading.kind == "section" and at.part == "steps" and not line.text[0].isalpha():
            at.group, at.current = heading.title, None
            self.result.signposts.append(line)
            return
        above, at.host = at.host or at.current, None
        if heading.kind == "step":
            heading = heading._replace(title=at.group if at.part == "steps" else "")
            at.part, at.last_rule = "steps", None
            local = STEP_PREFIX + str(heading.rule).upper()
        elif heading.kind == "footnote":
            rule = heading.rule and self.openings.placed(heading)
            heading = heading._replace(title=f"Footnote {at.chapter or ''}{heading.title}")
            local = self._unique(heading.title)
        elif heading.kind == "index":
            local = self._unique(f"index {heading.title}")
        elif heading.title and not heading.rule:
            local = self._enter_named(heading, above)
        else:
            rule = self.openings.placed(heading)
            local = self._enter_numbered(heading, rule, above)
        self._start(local, heading, place, rule)

    def _start(self, local: str, heading: Heading, place: int, rule: RuleId | None) -> None:
        line, at = self.lines[place], self.at
        chapter = None if heading.kind in ("step", "index") else at.chapter
        body = [line._replace(text=heading.text, cells=(), run_in=False)] if heading.text else []
        at.current = Segment(local, heading, (rule and rule.chapter) or chapter, line, place, rule)
        at.current.lines, at.started = body, True
        self.result.segments.append(at.current)

    def _enter_numbered(self, heading: Heading, rule: RuleId, above: Segment | None) -> str:
        at, local = self.at, str(rule)
        # In a book, a number with its letter over a table may be of another chapter.
        settles = heading.text or heading.kind == "section" or not (self.typeset and at.chapter)
        if settles and self.numbering.carries_letter:
            at.chapter = rule.chapter or None
        at.part, at.last_rule = "rules", rule
        if heading.kind != "example":
            return local
        self.counts[local] = heading.ordinal or self.counts[local] + 1
        at.host = None if heading.rule else above
        return example_id(local, self.counts[local])

    def _enter_named(self, heading: Heading, above: Segment | None) -> str:
        at = self.at
        at.host = above if heading.kind != "rule" and self.typeset else None
        at.last_rule = at.last_rule if at.host else None
        at.part = "steps" if at.part == "steps" and heading.kind == "rule" else "rules"
        if heading.ordinal:
            return self._unique(f"{at.group or at.chapter} {heading.title.partition('.')[0]}")
        at.group = heading.title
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

    def _overrule(self, place: int, verdict: order.Verdict) -> None:
        """Deal with a line that only looked like a heading."""
        at, heading = self.at, self.openings.numbered(place, free=True)
        outside = verdict == "listed" and not at.last_rule
        if verdict == "table" and heading:
            rule, at.host = self.openings.placed(heading), at.host or at.current
            self._start(str(rule), heading._replace(kind="table", text=""), place, rule)
        elif outside and self.openings.heads_prose(place) and (named := self.openings.title(place)):
            # Its numbers start again, as the special rules of each scenario do.
            self._open(named, place)
        elif verdict == "label" or outside:
            self.result.skipped.append(self.lines[place])
        else:
            self._add(place)

    def _add(self, place: int) -> bool:
        """Give a line to the open segment, and say whether it was text."""
        line, at = self.lines[place], self.at
        if at.current and at.host and self._returns(line, at.current, at.host):
            at.current, at.host = at.host, None
        if not at.current:
            self.result.skipped.append(line)
            return False
        lines = at.current.lines
        if lines and not self.typeset and self.text.is_lone_number(place, lines[-1].text):
            self.result.warnings.append(
                f"{at.current.id}: dropped the number {line.text} that stood alone on line "
                f"{line.number}, as a footnote or page number."
            )
            return False
        lines.append(line)
        return True

    def _returns(self, line: Line, inset: Segment, host: Segment) -> bool:
        """Whether the rule goes on after an example or a table that was set into it."""
        if line.resumes or line.cells or not inset.lines:
            return line.resumes
        own = {self.usual_face, *(each.face for each in host.lines[:1])}
        if inset.heading.kind == "table" and line.page:
            return self.typeset and not line.stops_short and line.face in own
        if (inset_face := inset.lines[0].face) not in own:
            # An indent or a gap need not mark the change from the example's last sentence.
            ended = line.after_blank or inset.lines[-1].stops_short
            return ended and line.face != inset_face and line.face in own
        return self.typeset and not line.page and line.after_blank and line.text[1:2] != " "
