"""Every calculator, input and modifier of the first release can still be asked for."""

import json
from pathlib import Path

import pytest

from asl_ref.api.library import workspace_of
from asl_ref.tables.interpreter.question import find_input, find_modifier

# What `Library.calculators()` gave in that release. An input has the names that it takes.
RELEASED = json.loads((Path(__file__).parent / "released" / "calculators.json").read_text("utf-8"))


@pytest.mark.parametrize("name", RELEASED)
def test_a_calculator_keeps_its_inputs_and_modifiers(library, name):
    workspace = workspace_of(library)
    program = workspace.read(workspace.catalog).program(name)
    released = RELEASED[name]
    assert (program.name, program.helper) == (name, False)
    for key, words in released["inputs"].items():
        spec = find_input(program, key)
        assert {*words} <= {*spec.choices, *(named.name for named in spec.named)}, key
    for alias in released["aliases"]:
        assert find_input(program, alias).name in released["inputs"]
    for modifier in released["modifiers"]:
        assert find_modifier(program, modifier).effect != "barred", modifier
