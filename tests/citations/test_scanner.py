"""The scanner, on labelled lines and on generated text."""

import subprocess
import sys
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from asl_ref.citations.ids import numbered_id
from asl_ref.citations.outline import Outline
from asl_ref.citations.scanner import scan
from tests.citations.lines import CASES, FRAGMENTS, LINES

texts = st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join)
chapters = st.sampled_from([None, "A", "D"])


def cited(text, outline, chapter=None):
    return ["-".join(filter(None, found[2:])) for found in scan(text, outline, chapter)]


@pytest.mark.parametrize("form", dict.fromkeys(line["form"] for line in LINES))
def test_each_form(outline, form):
    lines = [line for line in LINES if line["form"] == form]
    found = {line["text"]: cited(line["text"], outline, line["chapter"]) for line in lines}
    assert found == {line["text"]: line["expect"] for line in lines}


def test_the_shared_cases(outline):
    for case in CASES:
        found = cited(case["text"], outline, case["chapter"])
        assert [each for each in found if "ASOP" not in each] == case["expect"], case["text"]


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("(E1.95/1.953)", ["E1.95", "1.953"]),
        ("A8.11’s and B27., B27.1", ["A8.11", "B27", "B27.1"]),
        ("C10.2- .26, then A7.51 & .52.", ["C10.2- .26", "A7.51", ".52"]),
        ("in ASOP step 8.31B and RB SSR CG8", ["ASOP step 8.31B", "RB SSR CG8"]),
        ("(A7.\r\n23)", ["A7.\r\n23"]),
    ],
)
def test_a_span_is_the_citation_alone(outline, text, written):
    assert [text[found.start : found.end] for found in scan(text, outline)] == written


def test_a_book_without_chapters():
    book = Outline(["702", "702.9", "702.10", "702.10a", "1.7.3"], "integer")
    text = "See rule 702.10a (1.7.3), and rules 702.9-702.10. It costs 702.9 points. Hex A7.2."
    assert cited(text, book) == ["702.10a", "1.7.3", "702.9-702.10"]


def test_every_known_rule_is_found_as_itself(outline):
    rules = [each for each in outline.ids if "." in each and " " not in each]
    assert len(rules) > 2000
    assert cited(" But ".join(rules), outline) == rules


@settings(max_examples=400)
@given(texts, chapters)
def test_spans_are_in_order_and_ids_well_formed(outline, text, chapter):
    found = scan(text, outline, chapter)
    assert all(0 <= each.start < each.end <= len(text) for each in found)
    assert all(first.end <= second.start for first, second in pairwise(found))
    assert all(numbered_id(each.id) == each.id for each in found)


@given(texts, chapters)
def test_line_ends_change_nothing(outline, text, chapter):
    plain = text.replace("\r\n", "\n")
    assert cited(plain.replace("\n", "\r\n"), outline, chapter) == cited(plain, outline, chapter)


@given(st.from_regex(r"[A-E][1-9][0-9]?\.[0-9]{1,5}", fullmatch=True))
def test_an_id_is_never_shortened_to_fit(outline, written):
    assert cited(f"It says {written}.", outline) == [written]


@given(st.text(max_size=40), chapters)
def test_any_text_can_be_scanned(outline, text, chapter):
    assert cited(f"A7.21 says so.\n\n{text}", outline, chapter)[0] == "A7.21"


def test_importing_compiles_no_pattern():
    code = "import asl_ref.citations.scanner as s; assert not vars(s.PATTERNS)"
    subprocess.run([sys.executable, "-c", code], check=True)
