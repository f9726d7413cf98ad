"""Damage a sound import in each way, and see it caught."""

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
def sound_file():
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


def with_text_changed(entries, entry_id, change):
    return [
        replace(entry, blocks=(Paragraph(change(plain_text(entry.blocks))),))
        if entry.id == entry_id
        else entry
        for entry in entries
    ]


def test_a_sound_import_is_quiet_and_says_what_was_checked(sound_file):
    checked = audit([sound_file], AuditedBook(sound_file.entries, Outline([])))
    assert (checked.doubts, checked.not_made, len(checked.made)) == ([], {}, 6)
    assert checked.words == {"kept": 36 * 21, "furniture": 0, "struck": 0, "left out": 0}


def test_lost_words(sound_file):
    damaged = with_text_changed(sound_file.entries, "3.4", lambda text: text.partition(" No ")[0])
    assert doubts(sound_file, damaged) == {("words", "3.4", 3)}


def test_a_lost_rule(sound_file):
    assert ("numbering", "2.4", 2) in doubts(
        sound_file, [entry for entry in sound_file.entries if entry.id != "2.5"]
    )


def test_rules_out_of_order(sound_file):
    assert ("numbering", "1.1", 1) in doubts(
        sound_file, [*sound_file.entries[1:], sound_file.entries[0]]
    )


def test_a_heading_inside_a_body(sound_file):
    *others, last = sound_file.entries
    merged = with_text_changed(
        others, "4.8", lambda text: f"{text} 4.9 IBISES: {plain_text(last.blocks)}"
    )
    assert doubts(sound_file, merged) == {("headings", "4.8", 4)}


def test_a_rule_that_swallowed_others(sound_file):
    assert doubts(
        sound_file,
        with_text_changed(sound_file.entries, "2.2", lambda text: f"{text} " * 70 + text),
    ) == {("lengths", "2.2", 2)}


@pytest.mark.parametrize("end", [" may return there.", " towns may return there."])
def test_a_sentence_that_breaks_off(sound_file, end):
    damaged = with_text_changed(sound_file.entries, "3.1", lambda text: text.removesuffix(end))
    assert ("sentences", "3.1", 3) in doubts(sound_file, damaged)


def test_renamed_rules(sound_file):
    assert ("citations", "", None) in doubts(
        sound_file, [replace(entry, id=f"B{entry.id}") for entry in sound_file.entries]
    )


def test_the_report_names_a_doubt_and_the_rule_is_marked(small_home, cli, cli_json, saved):
    file = saved("1.1 TAXES: Pay one coin for each town and for the\n\n1.3 DEBTS: Lose a town.")
    printed = " ".join(cli("import", file, "--book", "mine").stdout.split())
    assert "1.1, line 1: No 1.2 was found after it" in printed
    assert "Not checked: lengths, as there are too few rules" in printed
    assert "no gap" not in printed
    assert len(cli_json("show", "mine:1.1")["doubts"]) == 2
    assert not cli_json("show", "mine:1.3")["doubts"]
