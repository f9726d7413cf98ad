"""Find the calculators of an entry, and run its snippets."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from asl_ref.api.workspace import Workspace
from asl_ref.errors import AslRefError, NotFoundError
from asl_ref.library import lookup
from asl_ref.library.snapshot import Snapshot
from asl_ref.tables.precompiled import load_calculator

if TYPE_CHECKING:
    from asl_ref.tables.catalog import Catalog
    from asl_ref.tables.model import Calculation, Calculator, Example, InputValue, ModifierValues
    from asl_ref.tables.program import Program


def compiled_calculator(workspace: Workspace, table: str) -> tuple[Program, Calculator]:
    """A table's program, and the description of what it takes."""
    return workspace.read(
        lambda snapshot: load_calculator(snapshot, table, lambda: workspace.catalog(snapshot))
    )


def calculators(workspace: Workspace, entry_id: str | None) -> list[Calculator]:
    """Every listed calculator, or those that go with an entry or a section."""

    def select(snapshot: Snapshot) -> list[Calculator]:
        catalog = workspace.catalog(snapshot)
        entries = [] if entry_id is None else _with_examples(snapshot, entry_id)
        names = dict.fromkeys(name for entry in entries for name in catalog.names(entry))
        wanted = catalog.listed if entry_id is None else names
        return [compiled_calculator(workspace, name)[1] for name in wanted]

    return workspace.read(select)


def run_snippets(
    workspace: Workspace,
    entry_id: str,
    inputs: Mapping[str, InputValue | None],
    modifiers: ModifierValues,
    *,
    dice: bool,
    seed: int | None,
) -> list[Calculation]:
    """The answers to the snippets of an entry or a section, with some inputs overridden."""
    from asl_ref.tables.examples import run_example, takes_input, with_overrides

    snippets = workspace.read(
        lambda snapshot: _snippets(snapshot, workspace.catalog(snapshot), entry_id)
    )
    for key in inputs:
        if not any(takes_input(program, key) for program, _ in snippets):
            raise AslRefError(f"No snippet of {entry_id} takes {key}. Leave it out.")
    answers = []
    for program, snippet in snippets:
        asked = with_overrides(program, snippet, inputs, modifiers, throw=dice)
        answers.append(run_example(program, asked, throw=dice, seed=seed))
    return answers


def _snippets(snapshot: Snapshot, catalog: Catalog, entry_id: str) -> list[tuple[Program, Example]]:
    """Those of the entry, of its examples, and of the entries whose tables it gathers."""
    entries = _with_examples(snapshot, entry_id)
    gathered = [table.entry for entry in entries for table in catalog.tables(entry)]
    found = [
        snippet
        for entry in dict.fromkeys(entries + gathered)
        for snippet in catalog.examples(entry)
    ]
    if not found:
        raise NotFoundError(
            f"{entries[0]} has no snippets. To see the rules that have a table, run: asl-ref calc"
        )
    return [(catalog.program(snippet.table), snippet) for snippet in found]


def _with_examples(snapshot: Snapshot, entry_id: str) -> list[str]:
    """The ids of what `show` prints under an id, and of their examples."""
    entries = lookup.passage(snapshot, entry_id)
    examples = [child for child in entries[0].sub_rules if snapshot[child].kind == "example"]
    return list(dict.fromkeys([*(entry.id for entry in entries), *examples]))
