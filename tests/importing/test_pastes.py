"""Pasted text, however it was copied and saved."""

import gzip
from pathlib import Path

import pytest

from asl_ref.errors import AslRefError
from asl_ref.library.entries import Table, plain_text

PASTE = """Here is what I found, hope it helps!
A
4.7 ADVANCE PHASE: Infantry may go hori-
zontally. The DE-
FENDER’s Non-
Stopped vehicle and a 6-2-
8 squad wait, as told in
11.19 and elsewhere. An enemy-
occupied hex takes a Final Fire counter 13 which stays.
15.432 A berserk unit is Lax in every case.
D
7.22 EX: The tank moves 16 1 /2 hexes.
OVR FLOWCHART
Place a counter on each unit.
"""
TEXTS = {
    "A4.7": "Infantry may go horizontally. The DEFENDER’s Non-Stopped vehicle and a 6-2-8 squad "
    "wait, as told in 11.19 and elsewhere. An enemy-occupied hex takes a Final Fire counter which "
    "stays.",
    "A15.432": "A berserk unit is Lax in every case.",
    "D7.22 EX": "The tank moves 16½ hexes.",
    "ovr-flowchart": "Place a counter on each unit.",
}


def texts(parsed):
    return {entry.id: plain_text(entry.blocks) for entry in parsed.entries}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", " \n"])
def test_any_encoding_and_line_end(read, encoding, end):
    assert texts(read(PASTE.replace("\n", end).encode(encoding))) == TEXTS


def test_the_sample(shared, home, cli, cli_json):
    path = shared / "samples" / "cc-counter-paste.txt"
    (report,) = cli_json("import", "-", "--name", "forum", input=path.read_bytes())
    assert ", ".join(report["ids"]) == (
        "A3.8, A4.7, A7.211, A8.31, comprehensive-rout-example, A12.151, A13.61, A15.432, A25.233, "
        "D7.21, D7.22 EX, E1.13, E7.226 EX, G.4, G4.123, ASOP 3.41A, ovr-flowchart"
    )
    assert "G4.123 is not a known rule" in report["warnings"][0]
    assert "Did you mean G1.423?" in report["warnings"][0]
    shown = cli_json("show", "D7.21")
    assert (shown["origin"], shown["is_summary"]) == ("forum", False)
    assert "D7.211" in shown["cites"]
    assert "Nothing changed" in cli("import", path, "--name", "forum").stdout
    assert cli("remove", "forum").exit_code == 0
    assert cli_json("show", "D7.21")["origin"] == "bundled"


def test_an_import_says_what_it_replaces_and_how_to_undo_it(home, cli, saved):
    assert "would replace the text of 4 rules" in cli("import", saved(PASTE), "--dry-run").stdout
    assert cli("sources").exit_code == 1
    printed = cli("import", saved(PASTE)).stdout
    assert "replaces the text of 4 rules" in printed
    assert "asl-ref remove paste" in printed


def test_bare_numbers_ask_for_a_chapter_or_a_book(read):
    paste = "11.19 CONCEALMENT: Halve the attack."
    with pytest.raises(AslRefError, match=r"--chapter LETTER.*--book NAME"):
        read(paste)
    assert [*read(paste, chapter="A").by_id, *read(paste, "mine").by_id] == ["A11.19", "11.19"]


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "is empty"),
        (b" \n\n", "is empty"),
        (bytes(range(256)) * 9, "binary"),
        (b"\x89PNG....", "a picture"),
        (b"PK\x03\x04word/", "Word document"),
        (b"just some words, with no rule.", "holds no rule"),
        (b"A1.1 X: " + b"a" * 50_000_000, "over the limit of 50 MB"),
    ],
    ids=range(7),
)
def test_bad_input_changes_nothing(small_home, cli, saved, data, said):
    result = cli("import", saved(PASTE, "good.txt"), saved(data))
    assert (result.exit_code, result.stdout) == (2, "")
    assert said in result.stderr
    assert cli("sources").exit_code == 1


@pytest.mark.parametrize(
    ("name", "data", "said"),
    [
        ("my.aslpack", (Path(__file__).parent / "format-1.aslpack").read_bytes(), "Load my book"),
        ("rules.txt.gz", gzip.compress(PASTE.encode()), "Unpack it"),
        ("cut.gz", b"\x1f\x8bdamaged", "Unpack it"),
        ("Rulebook.PDF", b"", "is empty. Download or copy it again."),
    ],
    ids=["pack", "gzip", "damaged gzip", "empty download"],
)
def test_a_pack_or_a_failed_download_is_named(small_home, cli, saved, name, data, said):
    result = cli("import", saved(data, name))
    assert result.exit_code == 2
    assert said in " ".join(result.stderr.split())


def test_a_pasted_chart_replaces_no_text(shared, home, cli_json, library):
    (report,) = cli_json("import", shared / "samples" / "cc-charts-paste.txt")
    assert report["ids"] == ["A11.11", "A11.4", "A18.2", "A14.3", "A14.4"]
    assert "A52.43, which is not a known rule. Did you mean A25.43?" in report["warnings"][0]
    for rule in report["ids"]:
        shown = cli_json("show", rule)
        assert shown["origin"] == "bundled"
        assert shown["text"].startswith(library.get(rule).text + "\n\n")
    assert cli_json("calc", "ambush")["probabilities"]["no-ambush"] == "2/3"


def test_any_chart_is_a_table(read):
    chart = "A10.6 RALLY TABLE\nDRM Cause\n+4 DM\n-1 Woods\nA10.7 LEADERSHIP\nLeaders help."
    table, rule = read(chart).entries
    assert table.blocks == (Table("RALLY TABLE", (), (("DRM Cause",), ("+4 DM",), ("-1 Woods",))),)
    assert plain_text(rule.blocks) == "Leaders help."


def test_a_page_with_no_numbers_is_split_at_its_headings(shared, read):
    page = (shared / "samples" / "caos-wiki-paste.txt").read_bytes()
    assert [*read(page, "caos").by_id] == ["summary", "fine-details", "overrun-attacks"]
    own = "Setting Up\nDeal five cards each.\n\nWinning the Game\nThe last one in wins."
    assert [*read(own, "mine").by_id] == ["setting-up", "winning-the-game"]


def test_another_books_titles_stop_the_import(home, cli, saved):
    rules = "".join(f"A{n}.1 WIZARD SPELL: Cast it.\n" for n in range(1, 27))
    result = cli("import", saved(rules, "wizards.txt"))
    assert result.exit_code == 2
    assert "--book wizards" in result.stderr


@pytest.mark.parametrize(
    ("field", "written"),
    [("points", "\n  - Halve it."), ("also", " hiding"), ("links", "\n  - see A12.14: it hides")],
)
def test_any_one_field_shows_the_corpus_format(read, field, written):
    (entry,) = read(f"## A11.19 Concealment\n\n- {field}:{written}\n\nMy text.").entries
    assert (len(getattr(entry, field)), plain_text(entry.blocks)) == (1, "My text.")
