"""`asl-ref search`, and words that are no command."""

import json

import pytest


def test_the_json_keeps_the_contract(cli_json):
    result = cli_json("search", "CC", "counter", "--exact", "--limit", 0)
    assert (result["query"], result["total"]) == ("CC counter", len(result["hits"]))
    example = next(hit for hit in result["hits"] if hit["id"] == "D7.22 EX")
    wanted = {"rule": "D7.22", "book": "asl", "kind": "example", "origin": "bundled"}
    assert wanted.items() <= example.items()
    assert {"title", "snippet", "score"} <= example.keys()


def test_nothing_found_is_status_1_with_json(cli):
    done = cli("search", "zzzzqqqq", "--json")
    assert (done.exit_code, json.loads(done.stdout)["hits"]) == (1, [])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("CC counter --exact", "search CC counter --exact"),
        ("-1 DRM", "search -- -1 DRM"),
        ("help show", "show --help"),
        ("Show a11.19", "show A11.19"),
        ("--json show A11.19", "show A11.19 --json"),
        ("Remove concealment", "search Remove concealment"),
    ],
)
def test_a_command_line_is_taken_as_it_was_meant(cli, typed, meant):
    done = cli(*typed.split())
    assert (done.exit_code, done.stdout) == (0, cli(*meant.split()).stdout)


def test_a_mistyped_option_is_no_query(cli):
    done = cli("search", "fire", "--exakt")
    assert (done.exit_code, done.stdout) == (2, "")
    assert "--exact" in done.stderr


def test_a_hit_shows_its_place_its_layer_and_its_sub_rules(cli):
    first = cli("search", "A11.1").stdout.split("\n\n")[0]
    for part in ("A11.1 ", "Close Combat (CC)", "summary", "Sub-rules: A11.11"):
        assert part in first


def test_each_hit_gets_its_tree(cli, cli_json, library):
    hit = cli_json("search", "A3.8", "--tree")["hits"][0]
    assert [child["id"] for child in hit["tree"]["children"]] == list(library.get("A3.8").cites)
    assert "└" in cli("search", "A3.8", "--tree", "--limit", 1).stdout


def test_a_row_stands_above_the_hits(cli, cli_json):
    assert cli("stone building TEM").stdout.startswith("Stone building")
    [row] = cli_json("search", "stone building TEM")["rows"]
    assert (row["id"], row["values"]["TEM vs direct fire"]) == ("terrain-chart", "+3")


def test_a_suggestion_goes_to_stderr(cli):
    done = cli("berzerk")
    assert "Did you mean: berserk?" in done.stderr
    assert "Did you mean" not in done.stdout
