"""Why a question has no answer."""

import re

from asl_ref.errors import AslRefError
from asl_ref.tables.program import Program


class Refusal(AslRefError):
    """An impossible question. In `reason`, an input or a modifier is named in backticks.

    The page gives the same reason and rule. `hint` is for the terminal alone.
    """

    def __init__(self, reason: str, rule: str = "", hint: str = "") -> None:
        super().__init__(reason + (f" ({rule})." if rule else ".") + hint)
        self.reason, self.rule, self.hint = reason, rule, hint

    def spelled(self, program: Program) -> "Refusal":
        """The same, with each name as it is typed in a command."""
        options = {"roll", "rolls", "dice", *(each.name for each in program.inputs)}
        options.update(each.name for each in program.throws)

        def spell(match: re.Match[str]) -> str:
            return "--" + match[1].replace("_", "-") if match[1] in options else match[1]

        return Refusal(re.sub(r"`([^`]+)`", spell, self.reason), self.rule, self.hint)


class FormulaError(AslRefError):
    """A mistake that shows only when a formula is worked out. The stage adds its place."""

    def __init__(self, fault: str, program: Program | None = None, line: int = 0) -> None:
        where = (
            f"The calculator {program.name} ({program.entry}) has a mistake: " if program else ""
        )
        super().__init__(f"{where}{fault}.")
        self.fault, self.program, self.line = fault, program, line
