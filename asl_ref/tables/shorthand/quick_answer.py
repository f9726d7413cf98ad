"""What a search shows above its hits."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from asl_ref.tables.model import Calculation


class QuickAnswer(NamedTuple):
    """Shorthand with its `calculation` or its `refusal`; or a calculator that is only offered."""

    table: str
    title: str
    # The `calc` command that asks the same, or that lists an offered calculator's inputs.
    command: str
    inputs: Mapping[str, bool | int | str] = MappingProxyType({})
    modifiers: tuple[str, ...] = ()
    # How the query was read, in words. It is empty for an offer.
    reading: str = ""
    calculation: Calculation | None = None
    refusal: str = ""
    # The rule that holds the calculator, unless it is only offered.
    entry: str = ""

    def to_json(self) -> dict[str, Any] | None:
        """The `calculation` of `search --json`: what `calc --json` gives, with its inputs."""
        if not self.calculation:
            return None
        inputs = {**self.inputs, **({"with": ",".join(self.modifiers)} if self.modifiers else {})}
        return {**self.calculation.to_json(), "inputs": inputs, "command": self.command}
