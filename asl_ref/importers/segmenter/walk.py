"""Cut a file's lines into segments: each a heading and the lines under it."""

from collections import Counter
from collections.abc import Mapping

from asl_ref.citations.ids import STEP_PREFIX, RuleId, example_id, slug
from asl_ref.importers.headings.forms import EntryHeading
from asl_ref.importers.headings.numbering import Numbering
from asl_ref.importers.headings.running_text import RunningText
from asl_ref.importers.lines import Line
from asl_ref.importers.segmenter.classifier import Announcement, LineClassifier
from asl_ref.importers.segmenter.false_headings import FalseHeading, find_false_headings
from asl_ref.importers.segmenter.segments import BookPosition, Segment, Segmented

_LONGEST_ID = 80


def segment(text: RunningText, numbering: Numbering, chapter: str | None) -> Segmented:
    """Cut a book whose numbers, where they have no letter, start out in `chapter`.

    In chapter A, the lines "7.2 FP: Add it", "up." and "EX: Two." give the segments A7.2 and
    A7.2 EX. A first walk shows the book's order, and a second leaves out the headings that break
    it. A book in which no number opens anything is cut at its titles.
    """
    result = _Walk(text, numbering, chapter).cut_at_numbers({})
    false_headings = find_false_headings(result.segments, text.outline, typeset=numbering.typeset)
    if false_headings:
        duplicates = [
            one for one in result.segments if false_headings.get(one.index) == "duplicate"
        ]
        result = _Walk(text, numbering, chapter).cut_at_numbers(false_headings)
        result.duplicates += [duplicate.id for duplicate in duplicates]
        result.warnings = [*map(_duplicate_warning, duplicates), *result.warnings]
    has_rules = any(one.heading.rule or one.id in text.outline for one in result.segments)
    if not has_rules and (numbering.typeset or not result.segments):
        return _Walk(text, Numbering(typeset=True), chapter).cut_at_titles()
    return result


def _duplicate_warning(duplicate: Segment) -> str:
    return (
        f"The number {duplicate.id} heads another text too, at {duplicate.line.where}. That text "
        "stays with the entry above it."
    )


class _Walk:
    """One walk through the lines."""

    def __init__(self, text: RunningText, numbering: Numbering, chapter: str | None) -> None:
        self.text = text
        self.lines = text.lines
        self.numbering = numbering
        self.typeset = numbering.typeset
        self.position = BookPosition(chapter)
        self.classifier = LineClassifier(text, numbering, self.position)
        self.result = Segmented()
        # How many examples each rule has, and how often each id was made from a title.
        self.id_counts: Counter[str] = Counter()
        ((self.usual_face, _),) = Counter(line.face for line in self.lines).most_common(1)

    def cut_at_numbers(self, false_headings: Mapping[int, FalseHeading]) -> Segmented:
        classifier, position = self.classifier, self.position
        # After an announcement, a bare heading or a dropped line, no sentence is under way.
        after_text = False
        for index, line in enumerate(self.lines):
            self._follow_folio(index)
            at_break = not after_text or line.run_in or self.text.is_at_break(index)
            if index in false_headings:
                self._add_false_heading(index, false_headings[index])
            elif announcement := classifier.announcement(index, at_break=at_break):
                self._announce(announcement, line)
                after_text = False
            elif heading := classifier.heading(index, at_break=at_break or not position.started):
                self._open(heading, index)
                after_text = bool(heading.text)
            else:
                after_text = self._add_line(index)
        return self.result

    def cut_at_titles(self) -> Segmented:
        for index in range(len(self.lines)):
            if heading := self.classifier.title_heading(index):
                self._open(heading, index)
            else:
                self._add_line(index)
        return self.result

    def _follow_folio(self, index: int) -> None:
        """A page that is numbered "C17" is in chapter C."""
        letter = self.lines[index].folio_letter
        if not letter or not self.text.outline.chapters:
            return
        letter_changes = index == 0 or self.lines[index - 1].folio_letter != letter
        if letter_changes and letter != self.position.chapter:
            self.position.enter("rules")
        self.position.chapter = letter

    def _announce(self, announcement: Announcement, line: Line) -> None:
        position = self.position
        if announcement != Announcement(position.part, position.chapter):
            position.enter(announcement.part)
        position.chapter = announcement.chapter
        self.result.announcements.append(line)

    def _open(self, heading: EntryHeading, index: int) -> None:
        """Give a heading its id, move the position, and start its segment."""
        line, position = self.lines[index], self.position
        if heading.kind == "section" and position.part == "steps" and not line.text[0].isalpha():
            # The name of a phase is the title of the steps under it.
            position.group_title = heading.title
            position.current = None
            self.result.announcements.append(line)
            return
        above = position.interrupted or position.current
        position.interrupted = None
        rule = None
        if heading.kind == "step":
            heading = heading._replace(
                title=position.group_title if position.part == "steps" else ""
            )
            position.part = "steps"
            position.last_rule = None
            entry_id = STEP_PREFIX + str(heading.rule).upper()
        elif heading.kind == "footnote":
            rule = self.classifier.full_id(heading) if heading.rule else None
            heading = heading._replace(title=f"Footnote {position.chapter or ''}{heading.title}")
            entry_id = self._unique_id(heading.title)
        elif heading.kind == "index":
            entry_id = self._unique_id(f"index {heading.title}")
        elif heading.title and not heading.rule:
            entry_id = self._enter_titled(heading, above)
        else:
            rule = self.classifier.full_id(heading)
            entry_id = self._enter_numbered(heading, rule, above)
        self._start_segment(entry_id, heading, index, rule)

    def _start_segment(
        self, entry_id: str, heading: EntryHeading, index: int, rule: RuleId | None
    ) -> None:
        line, position = self.lines[index], self.position
        chapter = None if heading.kind in ("step", "index") else position.chapter
        if rule and rule.chapter:
            chapter = rule.chapter
        new = Segment(entry_id, heading, chapter, line, index, rule)
        if heading.text:
            new.lines.append(line._replace(text=heading.text, cells=(), run_in=False))
        position.current = new
        position.started = True
        self.result.segments.append(new)

    def _enter_numbered(self, heading: EntryHeading, rule: RuleId, above: Segment | None) -> str:
        """Move the position to a rule or its example, and give the id."""
        position, rule_id = self.position, str(rule)
        # In a book, a number with its letter over a table may be of another chapter.
        may_head_table = not heading.text and heading.kind != "section"
        keeps_chapter = may_head_table and self.typeset and position.chapter
        if self.numbering.carries_letter and not keeps_chapter:
            position.chapter = rule.chapter or None
        position.part = "rules"
        position.last_rule = rule
        if heading.kind != "example":
            return rule_id
        self.id_counts[rule_id] = heading.ordinal or self.id_counts[rule_id] + 1
        position.interrupted = None if heading.rule else above
        return example_id(rule_id, self.id_counts[rule_id])

    def _enter_titled(self, heading: EntryHeading, above: Segment | None) -> str:
        """Move the position to an entry that has a title and no number, and give the id."""
        position = self.position
        is_inset = heading.kind != "rule"
        position.interrupted = above if is_inset and self.typeset else None
        if not position.interrupted:
            position.last_rule = None
        if is_inset or position.part != "steps":
            position.part = "rules"
        if heading.ordinal:
            # A numbered note is named after its group.
            number = heading.title.partition(".")[0]
            return self._unique_id(f"{position.group_title or position.chapter} {number}")
        position.group_title = heading.title
        if slug(heading.title) in self.text.outline or not self.typeset:
            return slug(heading.title)
        return self._unique_id(heading.title)

    def _unique_id(self, title: str) -> str:
        """The second "Special Rules" gets the id special-rules-2."""
        stem = slug(title)[:_LONGEST_ID].strip("-")
        while True:
            uses = self.id_counts[stem]
            entry_id = f"{stem}-{uses + 1}" if uses else stem
            if entry_id not in self.id_counts:
                self.id_counts[entry_id] += 1
                return entry_id
            self.id_counts[stem] += 1

    def _add_false_heading(self, index: int, verdict: FalseHeading) -> None:
        classifier, position = self.classifier, self.position
        heading = classifier.numbered_heading(index, at_break=True)
        outside_rules = verdict == "contents" and not position.last_rule
        title = classifier.title_heading(index) if outside_rules else None
        if verdict == "table" and heading:
            rule = classifier.full_id(heading)
            position.interrupted = position.interrupted or position.current
            self._start_segment(str(rule), heading._replace(kind="table", text=""), index, rule)
        elif title and classifier.heads_prose(index):
            # Its numbers start again, as the special rules of each scenario do.
            self._open(title, index)
        elif verdict == "label" or outside_rules:
            self.result.skipped.append(self.lines[index])
        else:
            self._add_line(index)

    def _add_line(self, index: int) -> bool:
        """Give a line to the open segment, and say whether it was kept."""
        line, position = self.lines[index], self.position
        inset, interrupted = position.current, position.interrupted
        if inset and interrupted and self._ends_inset(line, inset, interrupted):
            position.current = interrupted
            position.interrupted = None
        current = position.current
        if not current:
            self.result.skipped.append(line)
            return False
        may_be_mark = current.lines and not self.typeset
        if may_be_mark and self.text.is_lone_number(index, current.lines[-1].text):
            self.result.warnings.append(
                f"{current.id}: dropped the number {line.text} that stood alone on line "
                f"{line.number}, as a footnote or page number."
            )
            return False
        current.lines.append(line)
        return True

    def _ends_inset(self, line: Line, inset: Segment, rule: Segment) -> bool:
        """Whether a rule goes on at this line, after an example or a table that was set into it."""
        if line.resumes or line.cells or not inset.lines:
            return line.resumes
        rule_faces = {self.usual_face}
        if rule.lines:
            rule_faces.add(rule.lines[0].face)
        if inset.heading.kind == "table" and line.page:
            return self.typeset and not line.stops_short and line.face in rule_faces
        if inset.lines[0].face not in rule_faces:
            # An indent or a gap need not mark the change from the example's last sentence.
            inset_ended = line.after_blank or inset.lines[-1].stops_short
            return inset_ended and line.face in rule_faces
        is_list_item = line.text[1:2] == " "
        return self.typeset and not line.page and line.after_blank and not is_list_item
