"""Damage a good import in each way, and see it caught."""

from dataclasses import replace

import pytest

from asl_ref.citations.outline import Outline
from asl_ref.importers.audit.checks import AuditedBook
from asl_ref.importers.audit.run import audit
from asl_ref.importers.inputs import InputFile
from asl_ref.importers.rule_file import ImportSettings, parse_file
from asl_ref.library.entries import Paragraph, plain_text
from tests.importing.drawing import Sheets

BEASTS = "ants bees cats dogs eels foxes goats hares ibises".split()
PLACES = "woods marshes towns fords".split()


@pytest.fixture(scope="module")
def good():
    """A PDF of four pages, with the rules 1.1 to 4.9."""
    sheets = Sheets()
    for page, place in enumerate(PLACES, 1):
        for number, beast in enumerate(BEASTS, 1):
            first = f"{page}.{number} {beast.upper()}:|In the {place} all {beast} move"
            first += f" at half of their speed (1.{number})."
            sheets.text(
                72,
                100 + 40 * number + page,
                first,
                f"No {beast} that left the {place} may return there.",
            )
        sheets.turn()
    file = InputFile("file", "file", sheets.data())
    return parse_file(file, Outline([]), ImportSettings(figures=False))


def doubts(file, entries):
    checked = audit([replace(file, entries=entries)], AuditedBook(entries, Outline([])))
    return {(doubt.check, doubt.id, doubt.pdf_page) for doubt in checked.doubts}


def changed(entries, local, change):
    return [
        replace(each, blocks=(Paragraph(change(plain_text(each.blocks))),))
        if each.id == local
        else each
        for each in entries
    ]


def test_a_sound_import_is_quiet_and_says_what_was_checked(good):
    checked = audit([good], AuditedBook(good.entries, Outline([])))
    assert (checked.doubts, checked.not_made, len(checked.made)) == ([], {}, 6)
    assert checked.words == {"kept": 36 * 21, "furniture": 0, "struck": 0, "left out": 0}


def test_lost_words(good):
    damaged = changed(good.entries, "3.4", lambda text: text.partition(" No ")[0])
    assert doubts(good, damaged) == {("words", "3.4", 3)}


def test_a_lost_rule(good):
    assert ("numbering", "2.4", 2) in doubts(good, [x for x in good.entries if x.id != "2.5"])


def test_rules_out_of_order(good):
    assert ("numbering", "1.1", 1) in doubts(good, [*good.entries[1:], good.entries[0]])


def test_a_heading_inside_a_body(good):
    *others, last = good.entries
    merged = changed(others, "4.8", lambda text: f"{text} 4.9 IBISES: {plain_text(last.blocks)}")
    assert doubts(good, merged) == {("headings", "4.8", 4)}


def test_a_rule_that_swallowed_others(good):
    assert doubts(good, changed(good.entries, "2.2", lambda text: f"{text} " * 70 + text)) == {
        ("lengths", "2.2", 2)
    }


@pytest.mark.parametrize("end", [" may return there.", " towns may return there."])
def test_a_sentence_that_breaks_off(good, end):
    damaged = changed(good.entries, "3.1", lambda text: text.removesuffix(end))
    assert ("sentences", "3.1", 3) in doubts(good, damaged)


def test_renamed_rules(good):
    assert ("citations", "", None) in doubts(
        good, [replace(x, id=f"B{x.id}") for x in good.entries]
    )


def test_the_report_names_a_doubt_and_the_rule_is_marked(small_home, cli, cli_json, saved):
    file = saved("1.1 TAXES: Pay one coin for each town and for the\n\n1.3 DEBTS: Lose a town.")
    printed = " ".join(cli("import", file, "--book", "mine").stdout.split())
    assert "1.1, line 1: No 1.2 was found after it" in printed
    assert "Not checked: lengths, as there are too few rules" in printed
    assert "no gap" not in printed
    assert len(cli_json("show", "mine:1.1")["doubts"]) == 2
    assert not cli_json("show", "mine:1.3")["doubts"]
