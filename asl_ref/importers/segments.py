"""A part of a file that becomes an entry, while its lines are being gathered."""

from dataclasses import dataclass, field

from asl_ref.citations.ids import RuleId
from asl_ref.importers.headings import Heading
from asl_ref.importers.lines import Line


@dataclass
class Segment:
    """A heading, and the lines under it."""

    id: str
    heading: Heading
    chapter: str | None
    # The heading's line, and its place among the file's lines.
    line: Line
    place: int
    # The heading's number with its chapter. A footnote has that of its rule.
    rule: RuleId | None = None
    lines: list[Line] = field(default_factory=list)
