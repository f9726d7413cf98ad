"""Why a question has no answer."""

import re
from collections.abc import Collection, Sequence

from asl_ref.errors import AslRefError, Remedy
from asl_ref.tables.program import Program
from asl_ref.tables.words import to_option


class Refusal(AslRefError):
    """An impossible question.

    `reason` names an input or a modifier in backticks, so that the terminal can show it as an
    option and a form as a label. The page gives the same `reason` and `rule`. `hint` is a further
    sentence, such as a suggested name, after a space. `options` are the names that are options.

    >>> refusal = Refusal("`fp` must be above 0", "A7.3", options=["fp"])
    >>> refusal.cause, str(refusal)
    ('`fp` must be above 0 (A7.3).', '--fp must be above 0 (A7.3).')
    """

    def __init__(
        self,
        reason: str,
        rule: str = "",
        hint: str = "",
        *,
        remedies: Sequence[Remedy] = (),
        options: Collection[str] = (),
    ) -> None:
        self.reason = reason
        self.rule = rule
        self.hint = hint
        self._citation = f" ({rule})." if rule else "."
        # The message without its hint and remedies, for a row of a comparison.
        self.brief = _spell_options(reason, options) + self._citation
        super().__init__(self.brief + _spell_options(hint, options), remedies=remedies)

    @property
    def cause(self) -> str:
        """What went wrong, with no option in it."""
        return self.reason + self._citation + self.hint

    def with_options_of(self, program: Program) -> "Refusal":
        """The same refusal, whose message shows each input and roll as its option."""
        options = {"roll", "rolls", "dice"}
        options.update(spec.name for spec in program.inputs)
        options.update(throw.name for throw in program.throws)
        return Refusal(self.reason, self.rule, self.hint, remedies=self.remedies, options=options)


def _spell_options(text: str, options: Collection[str]) -> str:
    def spell(match: re.Match[str]) -> str:
        return to_option(match[1]) if match[1] in options else match[1]

    return re.sub(r"`([^`]+)`", spell, text) if options else text


class FormulaError(AslRefError):
    """A mistake in a calculator that shows only when a formula is worked out.

    It is raised with its `fault` alone. The stage that was running adds the program and the line.
    """

    def __init__(self, fault: str, program: Program | None = None, line: int = 0) -> None:
        message = f"{fault}."
        if program:
            message = f"The calculator {program.name} ({program.entry}) has a mistake: {message}"
        super().__init__(message)
        self.fault = fault
        self.program = program
        self.line = line
