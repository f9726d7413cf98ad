"""Where a walk through a book has come to."""

from dataclasses import dataclass

from asl_ref.citations.ids import RuleId
from asl_ref.importers.parts import Part
from asl_ref.importers.segments import Segment


@dataclass
class Position:
    """All that the meaning of the next line depends on."""

    chapter: str | None
    part: Part = "rules"
    last_rule: RuleId | None = None
    # The segment that takes the lines, and the one that an example or a table broke into.
    current: Segment | None = None
    host: Segment | None = None
    # The heading above the steps, or above a nationality's notes on vehicles.
    group: str = ""
    # Whether any segment has been opened.
    started: bool = False

    def enter(self, part: Part) -> None:
        """Leave whatever is open, for the start of a part or a chapter."""
        self.part, self.group = part, ""
        self.current = self.host = self.last_rule = None
