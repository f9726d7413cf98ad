"""Q&A, errata and notes beside their rules."""

import pytest

import asl_ref
from benchmarks import real_books

QA = """Some Answers
A7.7 & A7.72
Does it matter who
fires first?
A. No, it is a kumquat.

A11.19 Is it halved? A: Yes.
"""
ERRATA = 'A7.7: In line 2, replace "two" with "three".\nA7.2: line 4, delete "not".\n'


def test_the_real_compilation(shared, home):
    path = shared / "samples" / "rulebooks" / "asl-perry-sez.pdf"
    with asl_ref.Library() as library:
        (report,) = library.import_files([path])
        items = library.entries(source=report.source)
    headings = real_books.rulings(path)
    found = {(item.pdf_page, frozenset(item.cites)) for item in items}
    right = sum((page, frozenset(rules)) in found for page, rules in headings)
    assert report.kind == "qa"
    assert len(headings) > 900
    assert right >= 0.98 * len(headings)
    obsolete = [item.pdf_page for item in items if item.obsolete]
    assert len(obsolete) > 30
    assert all(item.obsolete for item in items if item.pdf_page > min(obsolete))


def test_rulings_stand_beside_the_rule_errata_first(home, cli, cli_json, saved):
    reports = cli_json("import", saved(QA, "answers.txt"), saved(ERRATA, "errata.txt"))
    assert [(each["kind"], len(each["ids"])) for each in reports] == [("qa", 2), ("errata", 2)]
    cli("note", "a7.7", "We forget this; see A7.72.")
    shown = cli_json("show", "A7.7")
    assert shown["origin"] == "bundled"
    assert [each["id"] for each in shown["attached"]] == ["errata/1", "answers/1", "notes/1"]
    assert "Does it matter who fires first?" in cli("show", "A7.72").stdout
    assert [hit["rule"] for hit in cli_json("search", "kumquat", "--kind", "qa")["hits"]] == [
        "A7.7"
    ]
    assert cli_json("search", "kumquat kind:errata")["total"] == 0


def test_notes_are_listed_and_deleted(home, cli, cli_json):
    cli("note", "A11.19", "Remember the -1 DRM")
    assert [each["text"] for each in cli_json("note", "A11")] == ["Remember the -1 DRM"]
    assert cli("remove", "notes").exit_code == 2
    assert cli("note", "--delete", "notes/1").exit_code == 0
    assert cli_json("note") == []


def test_a_newer_printing_tells_what_changed_and_keeps_notes(home, cli, cli_json, saved):
    first = "1.1 ONE: Same.\n1.2 TWO: Old.\n1.3 THREE: Gone.\n"
    cli("import", saved(first, "first.txt"), "--book", "mine")
    cli("note", "mine:1.2", "Mine.")
    second = saved("1.1 ONE: Same.\n1.2 TWO: New.\n1.4 FOUR: Added.\n", "second.txt")
    (report,) = cli_json("import", second, "--book", "mine")
    assert report["changes"] == {
        "since": "first",
        "added": ["mine:1.4"],
        "changed": ["mine:1.2"],
        "removed": ["mine:1.3"],
    }
    assert cli_json("show", "mine:1.2")["attached"][0]["text"] == "Mine."
    assert cli("show", "mine:1.3").exit_code == 1
    for options, text in (((), "Same."), (("--override",), "Mended.")):
        cli("import", saved("1.1 ONE: Mended."), "--book", "mine", *options)
        assert cli_json("show", "mine:1.1")["text"] == text


@pytest.mark.parametrize(
    ("text", "kind", "items"),
    [
        ("ASL Errata 2024\n\nA7.21 POINT BLANK FIRE: The TEM is +2, not +1.", "errata", 1),
        (
            'A7.21: It should read "so".\nA11.19: "half" should be "all".\nB13.3: Not +1.',
            "errata",
            3,
        ),
        ("Rules with Errata\n\nA7.21 POINT BLANK FIRE: It is doubled.", "rules", 1),
        ("A7.21 POINT BLANK FIRE: Which hexes count?\nA. These.\nB. Those.", "rules", 1),
        ("A10.62 Does DM stay?\nA: No.\n\na12.14 is it lost?\nA: No.", "qa", 2),
    ],
)
def test_the_content_tells_the_kind(home, cli_json, text, kind, items):
    (report,) = cli_json("import", "-", "--dry-run", input=text)
    assert (report["kind"], len(report["ids"])) == (kind, items)


@pytest.mark.parametrize(
    ("terse", "items", "skipped"),
    [("B13.3 Not +1.", 2, 0), ("B13.3 Use 2.", 2, 0), ("B13.3 DELETED", 1, 1)],
)
def test_a_terse_erratum_is_kept_or_reported(home, cli_json, terse, items, skipped):
    text = f'A7.21 It should read "so".\n{terse}\n'
    (report,) = cli_json("import", "-", "--kind", "errata", "--dry-run", input=text)
    assert (len(report["ids"]), report["skipped_lines"]) == (items, skipped)
