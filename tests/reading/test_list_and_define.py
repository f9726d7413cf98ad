"""`list` and `define`."""

import pytest


def test_list_has_a_line_for_each_entry_in_the_books_order(cli, cli_json):
    records = cli_json("list", "--book", "asl")
    ids = [record["id"] for record in records]
    assert {"id", "kind", "title", "origin"} <= set(records[0])
    ordered = ["A", "A.9", "A.10", "A1", "A7.2", "A7.21", "A7.211", "A7.22", "A7.3", "A10", "B"]
    assert [each for each in ids if each in ordered] == ordered
    lines = cli("list", "--book", "asl").stdout.splitlines()
    assert all(line.startswith(f"{each} ") for line, each in zip(lines, ids, strict=True))
    assert lines[ids.index("B23.81")].endswith("Rooftops › TEM")


def test_list_covers_every_book_unless_given_a_book_or_a_source(cli, cli_json, home):
    paste = "1.1 MOVING: Each piece moves once.\n\n1.2 FIRING: Each piece fires once.\n"
    assert cli("import", "-", "--book", "duel", "--name", "mine", input=paste).exit_code == 0
    own = {"duel:1.1", "duel:1.2"}
    assert own | {"A11.19"} <= {each["id"] for each in cli_json("list")}
    for option in (["--book", "DUEL"], ["--source", "mine"]):
        assert {(e["id"], e["origin"]) for e in cli_json("list", *option)} == {
            (e, "mine") for e in own
        }


@pytest.mark.parametrize(("option", "status"), [("--book", 2), ("--source", 1)])
def test_list_names_an_unknown_book_or_source(cli, option, status):
    result = cli("list", option, "nope")
    assert (result.exit_code, result.stdout) == (status, "")
    assert "'nope'" in result.stderr


@pytest.mark.parametrize(
    ("typed", "terms"),
    [
        ("DR", ["DR"]),
        ("dr", ["dr"]),
        ("Dr", ["DR", "dr"]),
        ("ffmo", ["FFMO"]),
        ("AFVs", ["AFV"]),
        ("TH#", ["TH#"]),
        ('"?"', ["?"]),
        ("close combat", ["CC"]),
    ],
)
def test_define(cli_json, typed, terms):
    assert [each["term"] for each in cli_json("define", *typed.split())] == terms


def test_a_definition_gives_its_expansion_and_its_rule(cli, cli_json):
    expected = {"term": "FFMO", "expansion": "First Fire Movement in Open Ground", "rule": "A4.6"}
    assert expected.items() <= cli_json("define", "FFMO")[0].items()
    assert cli("define", "FFMO").stdout == "FFMO  First Fire Movement in Open Ground  A4.6\n"


def test_an_unknown_term_suggests_another(cli, cli_json):
    result = cli("define", "FFM0")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "Did you mean FFMO" in result.stderr
    assert cli_json("define", "FFM0") == []
