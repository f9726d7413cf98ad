"""`show`: one entry, a range or a section."""

import re

import pytest

CONTRACT = (
    "id rule book kind title text origin page pdf_page parent sub_rules cites cited_by attached"
)


def ids(record):
    return [each["id"] for each in record["entries"]]


def test_a_rule_comes_with_its_place_its_text_and_its_relatives(cli, library):
    result, entry = cli("show", "D7.21"), library.get("D7.21")
    lines = result.stdout.splitlines()
    assert (result.exit_code, result.stderr) == (0, "")
    assert lines[:2] == ["Vehicles › Overruns (OVR) › Reaction Fire", "D7.21  CC Reaction Fire"]
    assert entry.blocks[0].text in result.stdout
    for heading, relatives in [
        ("Sub-rules", entry.sub_rules),
        ("Cites", entry.cites),
        ("Cited by", entry.cited_by),
    ]:
        start = lines.index(heading) + 1
        assert relatives
        assert [line.split("  ")[1] for line in lines[start : lines.index("", start)]] == [
            *relatives
        ]


def test_json_keeps_the_contract(cli_json):
    record = cli_json("show", "A11.19")
    assert set(CONTRACT.split()) <= set(record)
    expected = {
        "id": "A11.19",
        "rule": "A11.19",
        "book": "asl",
        "kind": "rule",
        "title": "Concealment",
    }
    expected |= {
        "origin": "bundled",
        "page": "A31",
        "pdf_page": None,
        "parent": "A11.1",
        "attached": [],
    }
    assert {key: record[key] for key in expected} == expected
    assert "A11.4" in record["cites"]
    assert "A11.12" in record["cited_by"]
    assert not record["text"].startswith(("A11.19", "Concealment"))


@pytest.mark.parametrize(
    ("typed", "entry_id", "rule"),
    [
        ("a11.19", "A11.19", "A11.19"),
        ("A 11.19", "A11.19", "A11.19"),
        ("(A11.19),", "A11.19", "A11.19"),
        ("A11.19.", "A11.19", "A11.19"),
        ("asl:A11.19", "A11.19", "A11.19"),
        ("A.15", "A.15", "A.15"),
        ("A15", "A15", "A15"),
        ("a", "A", None),
        ("d7.22 ex", "D7.22 EX", "D7.22"),
        ("D7.22-EX", "D7.22 EX", "D7.22"),
        ("asop 3.41a", "ASOP 3.41A", None),
        ("OVR Flowchart", "ovr-flowchart", None),
    ],
)
def test_an_id_is_taken_as_people_type_it(cli_json, typed, entry_id, rule):
    record = cli_json("show", *typed.split())
    assert (record["id"], record["rule"]) == (entry_id, rule)


@pytest.mark.parametrize(
    "typed", ["A7.35-.353", "A7.35-A7.353", "a7.35–.353", "A7.35 - A7.353", "A7.35-353"]
)
def test_a_range_gives_all_that_it_covers(cli_json, typed):
    assert ids(cli_json("show", typed)) == ["A7.35", "A7.351", "A7.352", "A7.353"]


def test_introductory_rules_count_as_integers(cli_json):
    assert ids(cli_json("show", "A.9-A.11")) == ["A.9", "A.10", "A.11"]


@pytest.mark.parametrize(
    ("typed", "pattern"), [("D7", r"D7(\..*)?"), ("A16-A17", r"A1[67](\..*)?")]
)
def test_a_section_is_printed_whole_and_in_order(cli, library, typed, pattern):
    entries = [entry for entry in library.entries() if re.fullmatch(pattern, entry.id)]
    output = cli("show", typed).stdout
    assert re.findall(r"(?m)^([A-Z][0-9.]+(?: EX[0-9]*)?)  ", output) == [e.id for e in entries]
    assert all(entry.blocks[0].text in output for entry in entries)
    assert output.count("may leave out exceptions") == 1


@pytest.mark.parametrize(
    ("typed", "nearest"),
    [
        ("A7.30", {"A7.3", "A7.301"}),
        ("11.19", {"A11.19"}),
        ("A1119", {"A11.19"}),
        ("G4.123", {"G1.423"}),
        ("3.41A", {"ASOP 3.41A"}),
        ("ovr-flowchrat", {"ovr-flowchart"}),
    ],
)
def test_an_unknown_id_suggests_the_nearest(cli, cli_json, typed, nearest):
    result = cli("show", typed)
    assert (result.exit_code, result.stdout) == (1, "")
    assert nearest <= set(re.split(r", | or |\?", result.stderr.partition("Did you mean ")[2]))
    assert nearest <= set(cli_json("show", typed)["suggestions"])


def test_an_id_of_a_chapter_known_in_part_may_exist(cli):
    assert "may exist" in cli("show", "G1.987").stderr
    assert "may exist" not in cli("show", "A1.987").stderr


@pytest.mark.parametrize(
    "typed",
    ["", ".", ":", "-", "A-", "nobook:1.1", "\x1b[2J", "9" * 5000, "A٣.٣", "\udcff"],
    ids=lambda typed: ascii(typed)[:12],
)
def test_nonsense_gets_a_message(cli, typed):
    result = cli("show", "--", typed)
    assert (result.exit_code, result.stdout) == (1, "")
    assert 10 < len(result.stderr) < 500
    assert "\x1b" not in result.stderr


def test_a_summary_says_so_with_its_page_and_edition(cli):
    output = cli("show", "A11.19").stdout
    assert "summary · page A31 · electronic edition 3" in output
    assert "model-written and may leave out exceptions" in output


def test_an_id_without_a_summary_says_so_and_lists_what_cites_it(cli, library):
    entry = next(e for e in library.entries() if e.kind == "rule" and not e.blocks and e.cited_by)
    text, _, citing = cli("show", entry.id).stdout.partition("\nCited by\n")
    assert "no summary" in text
    assert all(each in citing for each in entry.cited_by)


def test_imported_text_names_its_source_and_is_not_called_a_summary(cli, home):
    paste = "A11.19 CONCEALMENT: Our own [bold]wording[/bold] of it (11.4).\n"
    assert cli("import", "-", "--name", "mine", input=paste).exit_code == 0
    output = cli("show", "A11.19").stdout
    assert "imported from mine" in output
    assert "Our own [bold]wording[/bold] of it (11.4)." in output
    assert "summary" not in output


def test_untitled_rules_and_namesakes_are_labelled_in_context(library):
    assert library.get("B23.81").label == "Rooftops › TEM"
    untitled = library.get("A11.1")
    assert (untitled.untitled, untitled.label) == (True, library.get("A11").label)
    rules = [e for e in library.entries(book="asl") if e.kind == "rule"]
    assert all(entry.label for entry in rules)
    assert "TEM" not in {entry.label for entry in rules}


def test_an_optional_rule_is_marked(cli, library):
    entry = next(each for each in library.entries() if each.optional)
    assert "(optional rule)" in cli("show", entry.id).stdout


def test_a_long_run_of_modifiers_is_folded_and_the_table_is_not(cli):
    brief, whole = (cli("show", "A7.3", *more).stdout for more in ([], ["--all"]))
    assert "7KIA" in brief
    assert ("Tables of modifiers: " in brief, "point-blank" in brief) == (True, False)
    assert ("Tables of modifiers: " in whole, "point-blank" in whole) == (False, True)
