"""`calc`, `run`, and tables in `show`, `search` and `check`."""

import re
import shutil

import pytest

import asl_ref
from tests.conftest import ROOT
from tests.facts import FACTS

CC = "calc cc --attack 7 --defense 4"


def test_the_players_question(cli):
    printed = cli(*f"{CC} --with vs-cx --with leadership=-1".split()).stdout
    assert re.search(r"A4.51 +vs a CX unit: DRM -1", printed)
    assert "7 against 4: column 3-2" in printed
    assert re.search(r"Eliminated +58.3% +7/12 +█+ +2-7", printed)
    assert "needs an Original DR of 2-8" in printed


@pytest.mark.parametrize(
    ("command", "values"),
    [
        (f"{CC} --with vs-broken --with by-cx --with leadership=-1", {"drm": "-2"}),
        (f"{CC} --with vs-withdrawing,covering-unit=3", {"drm": "1"}),
        (f"{CC} --with leader=9-2 --with hero=2", {"drm": "-4"}),
        (f"{CC} --with pinned --with concealed-target", {"attack": "7/4"}),
        (f"{CC} --hth --with gurkha-hth", {"drm": "-1"}),
        ("calc CC --attack 2½+1 --defence 4 --drm -1", {"attack": "7/2", "drm": "-1"}),
        ("calc cc-vehicle --unit leader+squad --with inexperienced", {"ccv": "5"}),
        ("calc cc-vehicle --ccv 5 --with abandoned --with open-topped", {"drm": "-4"}),
        ("calc ift --fp 4 --terrain Stone-Building", {"drm": "3"}),
        ("calc cc-vehicle --ccv squad --with leadership=-1", {"ccv": "6"}),
        ("calc cc-vehicle --ccv 6 --with leadership=-1", {"ccv": "6"}),
        ("calc ambush --with attacker-buttoned-up", {"attacker_drm": "3"}),
        ("calc ambush --with attacker-stunned,attacker-cavalry", {"attacker_drm": "3"}),
        ("calc ift --fp 4 --terrain foxhole", {"drm": "2"}),
        ("calc ift --fp 4 --with woods --with ffnam", {"drm": "0"}),
        ("calc ambush --attacker_drm 1 --with defender-concealed", {"defender_drm": "-2"}),
        ("calc caos --attack 24 --defense 3 --defender-suppressed 1", {"odds": "12"}),
    ],
)
def test_inputs_and_modifiers(cli_json, command, values):
    assert values.items() <= cli_json(*command.split())["values"].items()


def test_every_modifier_of_the_facts_has_its_value(library):
    facts = (FACTS / "close-combat.md").read_text("utf-8")
    section = facts[facts.index("## 2. CC DRMs") : facts.index("## 3.")]
    rows = re.findall(r"(?m)^\| `([a-z-]+)` \| ([^|]+) \| ([^|]+) \|", section)
    known = {each.name: each.value for each in library.calculator("cc").modifiers}
    assert len(rows) == 25
    for name, by, vs in rows:
        for side, value in (("by", by), ("vs", vs)):
            if value[1:2].isdigit():
                assert known.get(f"{side}-{name}", known.get(name)) == value, name


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("calc cc --attack 7 --defense 0", "--defense must be above 0"),
        ("calc cc --attack 7", "cc needs --defense"),
        ("calc cc --attack x --defense 1", "must be a number"),
        (f"{CC} --attack 3", "--attack is given twice"),
        (f"{CC} --roll 13", "2d6 cannot roll 13. Give the Original DR, 2 to 12"),
        (f"{CC} --roll 3 --dice", "only one of"),
        (f"{CC} --with vs-borken", "Did you mean vs-broken"),
        (f"{CC} --with cx", "use by-cx or vs-cx"),
        (f"{CC} --with by-broken", "A11.16"),
        (f"{CC} --with leadership", "leadership=-1"),
        (f"{CC} --with by-ambush --with by-street-fighting", "(A11.8)"),
        (f"{CC} --with gurkha-hth", "add --hth (A25.43)"),
        (f"{CC} --atack 3", "--attack"),
        ("calc ift --fp 8 --roll 4", "give both dice"),
        ("calc ift --fp 8 --terrain factory", "give the number"),
        ("calc ift --fp 8 --terrain grain --with ffmo", "(A4.6)"),
        ("calc ift --fp 8 --terrain wods", "Did you mean woods"),
        ("calc snipre", "Did you mean sniper"),
        ("calc caos --attack 5 --defense 0", "does not publish"),
        ("run A11.11 --night", "--night"),
    ],
)
def test_nonsense_gets_a_clear_error(cli, command, said):
    result = cli(*command.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert said in result.stderr


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--with concealed-target", "loses its concealment"),
        ("--with vs-bank", "Unconfirmed"),
        ("--hth --with japanese-hth", "Inferred"),
        ("--with capture --roll 3", "All captured"),
    ],
)
def test_a_catch_is_said_where_it_is_used(cli, options, said):
    assert said in cli(*f"{CC} {options}".split()).stdout


def test_a_seed_repeats_the_dice(cli_json):
    rolls = [cli_json(*f"{CC} --dice --seed {seed % 6}".split()) for seed in range(12)]
    assert rolls[:6] == rolls[6:]
    assert len({each["roll"] for each in rolls}) > 2
    assert cli_json(*CC.split(), "--roll", rolls[0]["roll"])["outcome"] == rolls[0]["outcome"]


def test_the_lists_of_tables_and_modifiers(cli, cli_json, library):
    assert re.search(r"cc-vehicle +A11.5 ", cli("calc").stdout)
    assert re.search(r"vs-broken +-2: vs a broken unit \(A11.16\)", cli("calc", "cc", "-h").stdout)
    for each in cli_json("calc"):
        assert (
            f"Example:\n  asl-ref calc {each['table']}" in cli("calc", each["table"], "-h").stdout
        )


def test_both_attacks_of_the_example(cli_json):
    first, second = cli_json("run", "D7.22")
    assert first["rolls"] == {
        "burning-wreck": "2-3",
        "eliminated": "4-5",
        "immobilized": "6",
        "no-effect": "7-12",
    }
    assert (second["values"]["ccv"], second["rolls"]["no-effect"]) == ("4", "3-12")


def test_options_override_snippets(cli, cli_json):
    answers = cli_json("run", "a11.11", "--attack", "40", "--roll", "9", "--with", "leadership=1")
    assert [each["column"] for each in answers] == ["10-1", "4-1", "10-1"]
    assert answers[0]["values"]["drm"] == "0"
    assert cli("run", "A11.19").exit_code == 1


def test_show_prints_tables_and_their_command(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    printed = cli("show", "A11.11").stdout
    assert re.search(r"Black( +[0-9]+){14}\n", printed)
    assert "asl-ref calc cc --attack N --defense N" in printed
    gathered = cli("show", "close-combat-charts").stdout
    assert "Sniper Check  A14.4" in gathered
    assert "asl-ref calc leader-creation" in gathered


def test_search_finds_a_modifier(cli_json):
    row = cli_json("search", "vs withdrawing infantry DRM")["rows"][0]
    assert (row["id"], row["values"]["DRM vs"]) == ("A11.11", "-2")


@pytest.fixture(scope="module")
def close_combat_corpus(tmp_path_factory):
    """A11.md with `cc` and `ambush`, and stubs for what it names. The whole corpus is slow."""
    folder = tmp_path_factory.mktemp("close-combat") / "asl"
    folder.mkdir()
    shutil.copy(ROOT / "corpus" / "asl" / "book.toml", folder)
    text = (ROOT / "corpus" / "asl" / "A11.md").read_text("utf-8")
    for block in re.findall(r"(?s)```toml\n.*?```\n", text):
        if not re.search(r'(?m)^(calculator|table) = "(cc|ambush)"', block):
            text = text.replace(block, "")
    (folder / "A11.md").write_text(text, "utf-8")
    cited = {*re.findall(r"\b[A-Z][0-9]*\.[0-9]+[A-Z]?\b", text)}
    cited |= {rule.partition(".")[0] for rule in cited} | {rule[0] for rule in cited}
    stubs = [f"# {rule}\n\nA stub.\n\n" for rule in sorted(cited) if rule.split(".")[0] != "A11"]
    stubs.append('```toml\ncalculator = "leader-creation"\nstage = [{ outcome = "Done" }]\n```\n')
    (folder / "stubs.md").write_text("".join(stubs), "utf-8")
    return folder.parent


@pytest.fixture
def edited(close_combat_corpus, tmp_path):
    """Changes A11.md in a copy of that corpus, and gives the copy and the changed line."""

    def edit(old, new):
        corpus = shutil.copytree(close_combat_corpus, tmp_path / "corpus")
        text = (corpus / "asl" / "A11.md").read_text("utf-8")
        (corpus / "asl" / "A11.md").write_text(text.replace(old, new, 1), "utf-8")
        return corpus, text.count("\n", 0, text.index(old)) + 1

    return edit


def test_the_table_is_the_only_copy_of_its_numbers(edited, tmp_path, library):
    corpus, _ = edited("| 4 | 5 | 6 | 7 | 8 | 9 |", "| 4 | 5 | 9 | 7 | 8 | 9 |")
    question = {"attack": 7, "defense": 4, "roll": 8}
    assert library.calculate("cc", **question).outcome == "no-effect"
    with asl_ref.Library(tmp_path / "home", corpus=corpus) as changed:
        assert changed.calculate("cc", **question).outcome == "eliminated"
        assert changed.run("A11.11")[0].differences


@pytest.mark.parametrize(
    ("old", "new", "said", "above"),
    [
        ('column = "1-2", outcome', 'column = "1-1", outcome', "expects column '1-1'", 0),
        ('table = "ambush"', 'table = "ambsh"', "There is no table 'ambsh'", 2),
        ("| +1 | -1 | A4.51 |", "| +1 | -1 | A4.59 |", "'A4.59', which is no known rule", 0),
    ],
)
def test_check_names_the_file_and_line(edited, cli, old, new, said, above):
    corpus, line = edited(old, new)
    result = cli("check", corpus)
    assert result.exit_code == 1
    assert re.search(rf"A11.md:{line - above}: .*{re.escape(said)}", result.stdout)


def test_that_corpus_is_sound_before_it_is_edited(close_combat_corpus, cli):
    result = cli("check", close_combat_corpus)
    assert result.exit_code == 0, result.stdout


def test_the_manuals_new_modifier_works(edited, tmp_path):
    manual = (ROOT / "docs" / "writing-calculators.md").read_text("utf-8")
    header, row = re.search(r"```text\n +(.*\n) +(.*\n)", manual).groups()
    table = re.search(
        rf"Table: Other CC DRM\n\n{re.escape(header)}.*\n",
        (ROOT / "corpus" / "asl" / "A11.md").read_text("utf-8"),
    )
    corpus, _ = edited(table[0], table[0] + row)
    with asl_ref.Library(tmp_path / "home", corpus=corpus) as changed:
        assert changed.calculate("cc", attack=7, defense=4, modifiers=["tired"]).values["drm"] == 1
