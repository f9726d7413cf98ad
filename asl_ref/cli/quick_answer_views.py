"""The worked answer, or the calculator, that a search shows above its hits."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING

from asl_ref.cli.console import BLANK, Row

if TYPE_CHECKING:
    from asl_ref.tables.shorthand.quick_answer import QuickAnswer

_PREFIX = "ASL_REF_"


def remembered_options() -> dict[str, str]:
    """The options that the environment sets, as it does for `calc`: ASL_REF_IIFT=1."""
    named = {key: value for key, value in os.environ.items() if key.startswith(_PREFIX) and value}
    return {key.removeprefix(_PREFIX).lower(): value for key, value in named.items()}


def offer_of(answer: QuickAnswer) -> str:
    """The sentence that offers a calculator."""
    return f"To work it out ({answer.title}): {answer.command}"


def quick_answer_rows(answer: QuickAnswer, width: int) -> Iterator[Row]:
    """How the query was read, its answer, and the command that asks the same."""
    if not answer.reading:
        yield Row([(offer_of(answer), "match")], "", "  ")
        return
    yield Row([("Read as: ", "dim"), (answer.reading, "match")], "", "  ")
    if answer.calculation:
        from asl_ref.cli.calculation_views import calculation_rows

        yield from calculation_rows(answer.calculation, width)
    else:
        yield Row([(answer.title, "title")])
        yield Row([(answer.refusal, "warning")], "  ", "  ")
    yield BLANK
    yield Row([("To change it: ", ""), (answer.command, "dim")], "  ", "    ")
