"""Key points, what changes a rule, the reasons in trees, and where a term is used."""

import asyncio
import json
import re
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import asl_ref
from asl_ref.library.clauses import Clauses
from asl_ref.library.markdown import read_markdown
from tests.facts import sheet_rows

SVG = "{http://www.w3.org/2000/svg}"


def test_the_corpus_has_every_point_and_every_change_of_the_fact_sheets(library):
    entries = {entry.id: entry for entry in library.entries()}
    corrected = {row["id"] for row in sheet_rows("corrected.tsv") if row["why"]}
    advice = "{} differs from its fact sheet. If that is meant, see tests/facts/README.md."
    points, links = sheet_rows("points/*.tsv"), sheet_rows("links/*.tsv")
    assert points and links
    for row in points:
        entry = entries[row["id"]]
        if entry.id not in corrected:
            written = (" | ".join(entry.points), "; ".join(entry.also))
            assert written == (row["points"], row["also"]), advice.format(entry.id)
    for row in links:
        start, end = row["from"], row["to"]
        is_change = row["relation"] in ("exception", "changes") and "-" not in end
        if is_change and start not in corrected:
            changed, by = (start, end) if row["relation"] == "exception" else (end, start)
            assert by in [link.id for link in entries[changed].changed_by], advice.format(start)


def test_an_implied_link_is_no_citation_and_every_citation_of_chapters_a_to_e_has_a_reason(library):
    entries = library.entries(book="asl")
    assert sum(link.implied for entry in entries for link in entry.links) > 650
    for entry in entries:
        assert all(link.implied == (link.id not in entry.cites) for link in entry.links)
        if entry.kind == "rule" and entry.chapter <= "E":
            assert set(entry.cites) <= {link.id for link in entry.links if link.why}, entry.id


def test_what_changes_cowering(cli, cli_json):
    changes = {each["id"]: each for each in cli_json("show", "A7.9")["changed_by"]}
    assert "Finns never Cower" in changes["A25.7"]["why"] and not changes["A25.7"]["implied"]
    assert changes["A15.2"]["implied"]
    order = list(changes)
    assert order[0] == "A7.371" and order.index("C2.29") < order.index("A25.7") < order.index(
        "E7.41"
    )
    text = cli("show", "A7.9").stdout
    assert "What changes this rule (model-written" in text
    assert re.search(r"Heat of Battle\n +A15.2\* +a hero is immune", text)
    assert all(each["why"] in text for each in changes.values())


def test_a_long_list_of_changes_folds_and_names_its_tail(cli):
    folded, whole = cli("show", "A10.5").stdout, cli("show", "A10.5", "--all").stdout
    assert re.search(r"8 more, under .*Night.*show A10.5 --all", folded)
    assert "downhill skiing" in whole and "downhill skiing" not in folded


def test_key_points_stand_under_the_summary_and_are_no_part_of_it(cli, cli_json):
    shown = cli_json("show", "A10.5")
    assert shown["points"][-1].startswith("Except:") and shown["points"][0] not in shown["text"]
    text = cli("show", "A10.5").stdout
    assert "Key points (model-written)" in text and "! Except: night routing" in text
    assert f"The rule also covers: {'; '.join(shown['also'])} (page A24)" in text
    assert (
        "- **Except:** night routing"
        in cli("cite", "A10.5", "--quote", "--format", "markdown").stdout
    )


def test_a_tree_says_why_in_both_directions(cli, cli_json):
    def node(*arguments, child):
        children = cli_json("tree", *arguments)["children"]
        return next((each["link"], each["why"]) for each in children if each["id"] == child)

    finns = ("exception", "Finns never Cower, except Conscripts")
    assert node("A7.9", child="A25.7") == node("A25.7", "--cited-by", child="A7.9") == finns
    assert node("A7.9", "--changed-by", child="A10.8") == ("changes", "Fanatic units never Cower")
    assert node("A7", "--sub-rules", child="A7.9") == (None, None)
    assert f"EXCEPTION: {finns[1]}" in cli("tree", "A7.9").stdout
    for form in ("dot", "mermaid", "svg"):
        assert finns[1] in cli("tree", "A7.9", "--format", form).stdout
    assert re.search(r"Its sub-rules:\n├─ A10.51 ", cli("tree", "A10.5").stdout)


def test_untitled_rules_are_told_apart(library):
    labels = [x.distinct_label for x in library.entries() if x.untitled and x.summary]
    assert len(labels) > 400 and len(set(labels)) == len(labels)


@pytest.mark.parametrize(
    ("rule", "pattern"),
    [("A4.51", r"\bCX\b"), ("A4.6", r"\bFFMO\b"), ("A7.8", r"(?i)\bpin(s|ned|ning)?\b")],
)
def test_one_step_lists_every_rule_that_uses_a_term(cli_json, library, rule, pattern):
    using = {x.id for x in library.entries(book="asl") if re.search(pattern, x.summary)} - {rule}
    children = {each["id"]: each for each in cli_json("tree", rule, "--used-in")["children"]}
    assert len(using) > 15 and using <= children.keys()
    assert all(children[each]["why"] for each in using)


def test_a_common_word_in_a_title_is_no_term(library):
    names = {term.name for entry in library.entries(book="asl") for term in entry.terms}
    assert {"Good Order", "Bypass"} <= names and not {"Units", "Types", "Effects", "Fire"} & names


@pytest.mark.parametrize("rule", ["A7.3", "A7.9", "D7.21", "A", "rout-checklist"])
def test_the_map_links_every_neighbor_and_no_two_boxes_overlap(cli, library, rule):
    entry, picture = library.get(rule), cli("tree", rule, "--format", "svg").stdout
    links = list(ElementTree.fromstring(picture).iter(f"{SVG}a"))
    assert len(links) == len({entry.id, *entry.cites, *(each.id for each in entry.changed_by)})
    boxes = [next(each.iter(f"{SVG}rect")).attrib for each in links]
    placed = sorted((int(each["x"]), int(each["y"]), int(each["height"])) for each in boxes)
    for (x, y, height), (next_x, next_y, _) in pairwise(placed):
        assert y >= 0 and (x != next_x or y + height < next_y)


@pytest.mark.parametrize(
    ("text", "relation", "why"),
    [
        ("One. Units may hide (7.2) in woods. Two.", "see", "Units may hide (7.2) in woods"),
        ("Units may hide, e.g. Tanks (7.2).", "see", "Units may hide, e.g. Tanks (7.2)"),
        ("One. Units may hide in woods. See 7.2.", "see", "Units may hide in woods. See 7.2"),
        ("All hide [EXC: not tanks (7.2); boats].", "exception", "not tanks (7.2)"),
        ("All hide [EXC: boats; not tanks (7.2)].", "exception", "not tanks (7.2)"),
        ("All hide [EXC: if [at night] in 7.2].", "exception", "if [at night] in 7.2"),
        ("One. All units hide [EXC: 7.2]. Two.", "exception", "All units hide [EXC: 7.2]"),
        ("All hide [EXC: boats] by 7.2 here.", "see", "All hide [EXC: boats] by 7.2 here"),
        ("All hide [EXC: boats\n\nThen they all move by 7.2.", "see", "Then they all move by 7.2"),
        ("All hide (Exception: night, 7.2).", "exception", "night, 7.2"),
        ("All hide. Exception: no tanks (7.2).", "exception", "Exception: no tanks (7.2)"),
        ("All hide, except as in 7.2.", "exception", "All hide, except as in 7.2"),
        ("All, except tanks, hide by 7.2.", "see", "All, except tanks, hide by 7.2"),
        (
            "It hides, as an exception to rule 7.2.",
            "changes",
            "It hides, as an exception to rule 7.2",
        ),
        ("Name | Rule | When\ncx | 7.2 | by a CX firer", "see", "by a CX firer"),
        ("Terrain | Rule\nWoods | 7.2", "see", "in a table, at “Woods”"),
    ],
)
def test_the_clause_around_a_citation(text, relation, why):
    start = text.index("7.2")
    assert Clauses(text).around(start, start + 3) == (relation, why)


_WORDS = ["unit ", "[EXC: ", "]", "(", ")", ". ", "; ", "\n", "See ", "A", "long " * 40]
_TEXTS = st.lists(st.sampled_from(_WORDS), max_size=12).map("".join)


@given(_TEXTS, _TEXTS)
def test_a_clause_is_short_and_holds_its_citation(before, after):
    why = Clauses(f"{before} 7.2 {after}").around(len(before) + 1, len(before) + 4)[1]
    assert "7.2" in why and len(why) <= 155 and "\n" not in why


def test_imported_text_explains_itself_and_bundled_reasons_stay(home, cli, cli_json):
    text = (
        "A7.9 COWERING: Doubles shift a column [EXC: kumquats in a pillbox (B30.2); Finns (25.7)]. "
        "The firer is then marked as for a Sniper (14.1).\n"
    )
    assert cli("import", "-", "--name", "mine", input=text).exit_code == 0
    cli("import", "-", "--kind", "qa", input="A25.7 Do Finns Cower? A. No.\n")
    shown = cli_json("show", "A7.9")
    reasons = {each["id"]: each["why"] for each in shown["changed_by"]}
    assert reasons["B30.2"] == "kumquats in a pillbox (B30.2)" and "A14.1" not in reasons
    assert reasons["A25.7"] == "Finns never Cower, except Conscripts"
    tree = cli("tree", "A7.9", "--depth", 1).stdout
    assert "“The firer is then marked as for a Sniper (14.1)”" in tree and "[1 Q&A]" in tree
    point = shown["points"][0]
    assert point in cli("show", "A7.9", "--all").stdout
    assert point not in cli("show", "A7.9").stdout + cli("cite", "A7.9", "--quote").stdout


def test_a_file_of_the_users_may_have_links_and_points(home, cli, cli_json, tmp_path):
    (tmp_path / "game.md").write_text(
        "# 1.1 Moving\n\n- page: 1\n\nUnits move [EXC: not in mud (1.2)].\n\n"
        "# 1.2 Mud\n\nIt is wet.\n\n"
        "# 1.3 Night\n\n- points:\n  - It is dark.\n"
        "- links:\n  - changes 1.1: half speed\n\nNight.\n",
        "utf-8",
    )
    assert cli("import", tmp_path / "game.md", "--book", "game").exit_code == 0
    changes = cli_json("show", "game:1.1")["changed_by"]
    assert [(each["id"], each["why"], each["implied"]) for each in changes] == [
        ("game:1.2", "not in mud (1.2)", False),
        ("game:1.3", "half speed", True),
    ]
    text = cli("show", "game:1.1").stdout + cli("show", "game:1.3").stdout
    assert "Key points (from game)" in text and "model-written" not in text


def test_a_list_that_opens_like_a_new_field_is_still_text():
    [written], faults = read_markdown("# A1.1 Rule\n\n- Also: this\n- Points: 3\n")
    assert [block.text for block in written.entry.blocks] == ["Also: this", "Points: 3"]
    assert not faults


@pytest.mark.parametrize(
    ("dead", "useful"), [("D15.57", ["D15.5"]), ("B40.1", []), ("A11.99", ["A11"])]
)
def test_a_dead_id_gets_only_useful_suggestions(cli_json, dead, useful):
    assert cli_json("show", dead)["suggestions"] == useful


def test_an_option_of_a_question_is_no_answer(home, cli):

    text = "A7.9 Which units Cower?\n\nA. Finns.\n\nB. Heroes.\n\nA. Neither.\n"
    assert cli("import", "-", "--kind", "qa", input=text).exit_code == 0
    with asl_ref.Library() as library:
        ruling = library.get(library.get("A7.9").attached[0])
    assert [block.text for block in ruling.blocks if block.marker] == ["Neither."]
    assert "A. Finns." in ruling.text


def test_an_assistant_is_told_the_points_and_what_changes_a_rule(library):
    # Debian 12's Wine cannot load pydantic, which mcp needs.
    mcp = pytest.importorskip("mcp", exc_type=ImportError)
    from asl_ref.integrations.assistants import make_server

    async def ask(tool, **arguments):
        async with mcp.Client(make_server(library)) as client:
            return json.loads((await client.call_tool(tool, arguments)).content[0].text)

    [rule] = asyncio.run(ask("show", id="A10.5"))
    assert rule["key_points"]["source"] == "model-written"
    assert rule["key_points"]["exceptions"] == ["Except: night routing differs (E1.54)."]
    assert len(rule["changed_by"]) == 20 and all(each["why"] for each in rule["changed_by"])
    hits = asyncio.run(ask("search", query="Do the Finns ever Cower when they roll doubles?"))[
        "hits"
    ]
    assert any(each["id"] == "A7.9" and each["passage"] for each in hits)
    tree = asyncio.run(ask("tree", id="A7.9", relation="changed_by"))
    assert "Fanatic units never Cower" in [each["why"] for each in tree["children"]]
