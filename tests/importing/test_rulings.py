"""Q&A, errata and notes beside their rules."""

from pathlib import Path

import pytest

import asl_ref
from asl_ref.api.library import workspace_of
from asl_ref.importers.inputs import InputFile
from asl_ref.importers.rule_file import ImportSettings
from asl_ref.importers.rulings.source import kind_of_files, read_rulings
from asl_ref.library.entries import plain_text
from benchmarks import real_books

FILES = Path(__file__).parent / "files"
QA = """Some Answers
A7.7 & A7.72
Does it matter who
fires first?
A. No, it is a kumquat.

A11.19 Is it halved? A: Yes.
"""
ERRATA = 'A7.7: In line 2, replace "two" with "three".\nA7.2: line 4, delete "not".\n'


@pytest.mark.full_size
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


def test_rulings_stand_beside_the_rule_errata_first(small_home, cli, cli_json, saved):
    reports = cli_json("import", saved(QA, "answers.txt"), saved(ERRATA, "errata.txt"))
    assert [(report["kind"], len(report["ids"])) for report in reports] == [
        ("qa", 2),
        ("errata", 2),
    ]
    cli("note", "a7.7", "We forget this; see A7.72.")
    shown = cli_json("show", "A7.7")
    assert shown["origin"] == "bundled"
    assert [item["id"] for item in shown["attached"]] == ["errata/1", "answers/1", "notes/1"]
    assert "Does it matter who fires first?" in cli("show", "A7.72").stdout
    assert [hit["rule"] for hit in cli_json("search", "kumquat", "--kind", "qa")["hits"]] == [
        "A7.7"
    ]
    assert cli_json("search", "kumquat kind:errata")["total"] == 0


def test_notes_are_listed_and_deleted(small_home, cli, cli_json):
    cli("note", "A11.19", "Remember the -1 DRM")
    assert [item["text"] for item in cli_json("note", "A11")] == ["Remember the -1 DRM"]
    assert cli("remove", "notes").exit_code == 2
    assert cli("note", "--delete", "notes/1").exit_code == 0
    assert cli_json("note") == []


def test_a_newer_printing_tells_what_changed_and_keeps_notes(small_home, cli, cli_json, saved):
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


@pytest.fixture(scope="module")
def read_items(library, style):
    """Reads a text as an import would, and gives its kind and each item's rules and text."""
    outline = workspace_of(library).read(lambda snapshot: snapshot.outline("asl"))

    def read(text, kind=None):
        files = [InputFile("file", "file", text.encode())]
        kind = kind or kind_of_files(files, outline, ImportSettings(style))
        if kind == "rules":
            return kind, []
        entries = read_rulings(files, kind, outline, ImportSettings(style), {}).entries
        texts = [" / ".join(plain_text(entry.blocks).split("\n\n")) for entry in entries]
        return kind, [(*entry.cites, text) for entry, text in zip(entries, texts, strict=True)]

    return read


@pytest.mark.parametrize("terse", ["Not +1.", "Use 2.", "DELETED", "Delete", "Now 3 MF", "NA"])
def test_a_terse_erratum_is_kept_under_its_own_rule(read_items, terse):
    others = 'A7.21 It should read "so".', 'B14.2 Delete the word "not".'
    for place in range(3):
        lines = [*others[:place], f"B13.3 {terse}", *others[place:]]
        found = dict(read_items("\n".join(lines), "errata")[1])
        assert list(found) == [line.split()[0] for line in lines]
        assert found["B13.3"].endswith(terse)


def test_a_title_over_errata_is_no_erratum(read_items):
    text = 'A7.2 Firepower Modifiers\nA7.21 & A7.22\nDelete "not".\n'
    assert read_items(text, "errata")[1] == [("A7.21", "A7.22", 'Delete "not".')]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "form",
    [
        *(
            f"{{rule}}\n{{question}}\n{mark} {{answer}}"
            for mark in ("a.", "a:", "A)", "(a)", "A -")
        ),
        "{rule}\n{question}\nReply: {answer}",
        "{rule}\nQ) {question}\nA) {answer}",
        "Q) {rule} {question}\nA) {answer}",
        "{rule} {question} a. {answer}",
        "{rule} {question}\n{answer}",
        "{rule} {question} {answer}",
        "[{rule}] {question}\n{answer}",
        "<p><b>{rule}</b></p><p>{question}</p><p>A) {answer}</p>",
        "## {rule}\n\n{question}\n\n{answer}\n",
    ],
)
def test_an_answer_is_found_however_it_is_marked(read_items, form, gap):
    rulings = [
        ("A7.7", "Can one hex do it?", "No."),
        ("A11.19", 'Does it keep its "?" counter?', "Yes, if it does not attack."),
        ("D7.21", "Is a PAATC needed?", "Only by the unarmed."),
    ]
    text = gap.join(
        form.format(rule=rule, question=asked, answer=said) for rule, asked, said in rulings
    )
    kind, items = read_items(f"<html><body>{text}" if text[0] == "<" else text)
    assert kind == "qa"
    assert [(rule, text.removeprefix("Q) ")) for rule, text in items] == [
        (rule, f"{question} / A. {answer}") for rule, question, answer in rulings
    ]


def test_the_options_of_a_question_are_not_its_answer(read_items):
    text = "A7.7\nWhich is it?\na) This.\nb) That.\nA. The first.\n"
    assert read_items(text)[1] == [("A7.7", "Which is it? / a) This. / b) That. / A. The first.")]
    assert read_items("A7.7 Is it? I doubt it.\na. No.")[1] == [
        ("A7.7", "Is it? I doubt it. / A. No.")
    ]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ('A7.7: The last sentence now ends "or three."\nA11.19: "half" becomes "all".', "errata"),
        ('A7.7 The word "not" is a misprint.\nA11.19 This rule is deleted.', "errata"),
        ("Our club house rules\n\nA7.7 We need three hexes.\nA11.19 We ignore this.", "notes"),
        ("Corrections for 2024\nA7.7 It takes three hexes.\nA11.19 It is halved.", "errata"),
    ],
)
def test_rulings_in_prose_stand_beside_their_rules(read_items, text, kind):
    found, items = read_items(text)
    assert (found, [item[0] for item in items]) == (kind, ["A7.7", "A11.19"])


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("A7.7 We play that it takes three hexes.\nA11.19 We ignore this.", "notes"),
        ("House Rules\nA7.7 ENCIRCLEMENT: It takes three hexes.", "notes"),
        ("A7.7 Can one hex do it?\nOnly by night.\nA11.19 Is it halved?\nIt depends.", "qa"),
    ],
)
def test_where_the_kind_is_unclear_the_import_stops(small_home, cli, cli_json, text, kind):
    result = cli("import", "-", input=text)
    assert (result.exit_code, cli_json("sources")) == (2, [])
    assert f"--kind {kind}." in " ".join(result.stderr.split())
    assert cli_json("import", "-", "--kind", kind, "--dry-run", input=text)[0]["kind"] == kind


def test_clarifications_under_bracketed_headings(small_home, cli, cli_json):
    for name in ("clarifications-base.txt", "clarifications.txt"):
        cli("import", FILES / name, "--book", "g")
    shown = cli_json("show", "g:1.1")
    assert shown["text"] == "A wagon feeds every company within three hexes."
    assert shown["attached"][0]["text"] == "A wagon also feeds itself."
    assert cli_json("show", "clarifications/2")["title"] == "2.1 Battle"


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        *((f"qa-{form}.txt", "qa") for form in ("paren", "lower-case", "unmarked")),
        ("errata-prose.txt", "errata"),
        ("house-rules.txt", "notes"),
    ],
)
def test_files_of_rulings_in_other_forms(read_items, name, kind):
    found, items = read_items((FILES / name).read_text("utf-8"))
    assert (found, [item[0] for item in items[:2]]) == (kind, ["A7.7", "A11.19"])


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("qa", "German Vehicle Note 93\nMay it set up in wire?\nA. Yes.\n"),
        ("qa", "A7.7 Is it?\nA. No.\nU.S. Ordnance Note 1: May it set up in wire? A. Yes.\n"),
        ("errata", 'Russian Vehicle Note 18: Delete "in wire".\nA7.7: Delete "not".\n'),
        ("errata", 'A7.7: Delete "not".\nBritish Vehicle Note S Delete "in wire".\n'),
    ],
)
def test_a_ruling_on_a_vehicle_note_stands_in_the_chapter_of_those(
    small_home, cli_json, kind, text
):
    assert cli_json("import", "-", input=text)[0]["kind"] == kind
    (item,) = cli_json("show", "H")["attached"]
    assert "in wire" in item["text"]
    assert not any("in wire" in item["text"] for item in cli_json("show", "A7.7")["attached"])
