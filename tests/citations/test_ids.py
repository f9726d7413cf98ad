"""Ids: their spelling, their order and their ancestry."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from asl_ref.citations.ids import (
    RuleId,
    detect_scheme,
    entry_key,
    full_id,
    numbered_id,
    slug,
    split_book,
)
from asl_ref.citations.outline import Outline
from asl_ref.errors import AslRefError

ids = st.from_regex(r"[A-E](\.[1-9][0-9]?[A-C]?|[1-9][0-9]?(\.[0-9]{1,5}[a-c]?)?)?", fullmatch=True)


def parsed(text):
    return [RuleId.parse(each) for each in text.split()]


@pytest.mark.parametrize(
    ("typed", "spelled"),
    [
        ("a11.19", "A11.19"),
        ("c.5b", "C.5B"),
        ("O11.6194B", "O11.6194b"),
        ("A14.01", "A14.01"),
        ("d7.22 ex", "D7.22 EX"),
        ("D7.22-EX2", "D7.22 EX2"),
        ("step 3.41a", "ASOP 3.41A"),
        ("ocg8", "OCG8"),
        *((text, None) for text in ["", ".5", "A11.", "A11b", "AA1", "A1.123456", "A١.٢"]),
    ],
)
def test_an_id_has_one_spelling(typed, spelled):
    assert numbered_id(typed) == spelled


def test_four_look_alikes_differ():
    assert len(set(parsed("B.1 B1 B.10 B10"))) == 4


@pytest.mark.parametrize(
    ("scheme", "ordered"),
    [
        ("path", "A A.9 A.10 A7 A7.2 A7.21 A7.211 A7.22 A7.3 A7.301 A10 A14.01 A14.1 B C.5 C.5B"),
        ("integer", "1.7.3 1.7.10 702 702.9 702.10 702.10a 702.11"),
    ],
)
def test_order(scheme, ordered):
    rules = parsed(ordered)
    backward = rules[::-1]
    assert sorted(backward, key=lambda rule: rule.sort_key(scheme)) == rules
    assert detect_scheme(rules) == scheme


def test_examples_follow_their_rule_and_steps_follow_all_rules():
    ordered = ["D7.22", "D7.22 EX", "D7.22 EX2", "D7.221", "E1", "ASOP 3.41A", "ovr-flowchart"]
    backward = ordered[::-1]
    assert sorted(backward, key=lambda local: entry_key(local, "path")) == ordered


@pytest.mark.parametrize(
    ("local", "parent"),
    [
        ("A7.211", "A7.21"),
        ("A7.301", "A7.3"),
        ("A7.3", "A7"),
        ("A7", "A"),
        ("A.15", "A"),
        ("C.5B", "C.5"),
        ("A7.21 EX", "A7.21"),
        ("A", None),
    ],
)
def test_the_parent_is_the_nearest_ancestor_that_exists(local, parent):
    assert Outline("A A.1 A7 A7.2 A7.21 A7.3 C C.5".split()).parent(local) == parent


def test_whole_numbers_are_no_path():
    assert Outline(["702", "702.1"], "integer").parent("702.10") == "702"


@given(ids)
def test_an_id_reads_back_in_any_case(text):
    assert str(RuleId.parse(text)) == str(RuleId.parse(text.swapcase())) == text


@given(ids, st.sampled_from(["path", "integer"]))
def test_ancestors_come_earlier_in_the_book(text, scheme):
    rule = RuleId.parse(text)
    assert all(above.sort_key(scheme) < rule.sort_key(scheme) for above in rule.ancestors(scheme))


def test_books_and_slugs():
    assert [split_book(each) for each in ("caos:1.3", "A11")] == [("caos", "1.3"), ("asl", "A11")]
    assert [full_id("caos", "1.3"), full_id("asl", "A11")] == ["caos:1.3", "A11"]
    assert slug("Gurkhas' Défense / OVR") == "gurkhas-defense-ovr"


def test_a_range_covers_what_lies_between(outline):
    assert outline.between("A7.35", "A7.353") == ["A7.35", "A7.351", "A7.352", "A7.353"]
    assert outline.between("E4", "E6") == ["E4", "E5", "E6"]


@pytest.mark.parametrize(
    ("local", "mistake"),
    [("A11.19", False), ("A11.77", True), ("G4.123", True), ("G4.999", False)],
)
def test_only_a_swap_is_a_mistake_in_a_chapter_known_in_part(outline, local, mistake):
    assert outline.is_mistake(local) is mistake


def test_the_nearest_ids(outline):
    assert outline.nearest("A52.43")[0] == "A25.43"
    assert outline.nearest("D15.57") == ["D15.5"]
    assert outline.nearest("B40.1") == []
    assert outline.nearest("G4.123")[0] == "G1.423"
    assert {"A7.3", "A7.301"} <= set(outline.nearest("A7.30"))


def test_an_unknown_chapter_lists_the_known(outline):
    assert outline.checked_chapter("d") == "D"
    with pytest.raises(AslRefError, match="Use one of A B C"):
        outline.checked_chapter("AB")
