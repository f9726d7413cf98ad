"""What the segmenter makes, and what it keeps in mind on its way."""

from dataclasses import dataclass, field

from asl_ref.citations.ids import RuleId
from asl_ref.importers.headings.back_matter import BookPart
from asl_ref.importers.headings.forms import EntryHeading
from asl_ref.importers.lines import Line


@dataclass
class Segment:
    """A heading and the lines under it, which become an entry."""

    id: str
    heading: EntryHeading
    chapter: str | None
    # The heading's line, and its index among the file's lines.
    line: Line
    index: int
    # The heading's number with its chapter. A footnote has that of its rule.
    rule: RuleId | None = None
    lines: list[Line] = field(default_factory=list)


@dataclass
class Segmented:
    """A file's segments, and the lines that are in none."""

    segments: list[Segment] = field(default_factory=list)
    skipped: list[Line] = field(default_factory=list)
    # The lines that only announce a chapter or a part of the book.
    announcements: list[Line] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    # The ids that head more than one text.
    duplicates: list[str] = field(default_factory=list)


@dataclass
class BookPosition:
    """Where a walk through the book has come to: all that the next line's meaning depends on."""

    chapter: str | None
    part: BookPart = "rules"
    last_rule: RuleId | None = None
    # The segment that takes the next line.
    current: Segment | None = None
    # The segment that an example or a table broke into, and that may go on after it.
    interrupted: Segment | None = None
    # The last title above a group of steps or of numbered notes.
    group_title: str = ""
    # Whether any segment has been opened.
    started: bool = False

    def enter(self, part: BookPart) -> None:
        """Leave whatever is open, for the start of a part or a chapter."""
        self.part = part
        self.group_title = ""
        self.current = self.interrupted = self.last_rule = None
