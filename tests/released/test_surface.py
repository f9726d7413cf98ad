"""A program that was written against the first release keeps working."""

import json
from pathlib import Path

import pytest

from tests.released import surface

RELEASED = json.loads(Path(__file__).with_name("surface.json").read_text("utf-8"))


def takes_every_call(now, before):
    """Whether the parameters of today accept every call that the released ones did."""
    names = [each.strip("*=") for each in now]
    in_order = [each.strip("=") for each in before if each[0] != "*"]
    required = {each.strip("*") for each in now if each[-1] != "="}
    return (
        [each.strip("=") for each in now[: len(in_order)]] == in_order
        and all(each.strip("*=") in names for each in before)
        and required <= {each.strip("*") for each in before if each[-1] != "="}
    )


@pytest.mark.parametrize(
    ("now", "accepted"),
    [(["a", "b=", "*c="], True), (["a", "b"], False), (["b=", "a"], False), (["a", "*b="], False)],
)
def test_the_check_of_parameters_can_fail(now, accepted):
    assert takes_every_call(now, ["a", "b="]) is accepted


@pytest.mark.parametrize("name", RELEASED["python"])
def test_a_python_name_keeps_its_members_and_parameters(name):
    now, before = surface.python_names()[name], RELEASED["python"][name]
    assert before.keys() - now.keys() == set()
    assert [
        key for key, each in before.items() if each and not takes_every_call(now[key], each)
    ] == []


def test_each_command_keeps_its_flags():
    now = surface.command_flags()
    assert {
        k: lost for k, flags in RELEASED["flags"].items() if (lost := {*flags} - {*now[k]})
    } == {}


def test_each_report_keeps_its_json_keys(home, tmp_path):
    now = surface.json_keys(tmp_path)
    assert {k: lost for k, keys in RELEASED["json"].items() if (lost := {*keys} - {*now[k]})} == {}
