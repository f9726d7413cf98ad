"""What stands around the hits, and how good they are."""

import pytest

import asl_ref
from benchmarks import full_size, ranking
from benchmarks.real_questions import halves
from tests.search.conftest import ids

CC_COUNTER = """A3.8, A4.7, A7.211, A8.31, comprehensive-rout-example, A12.151, A13.61, A15.432,
A25.233, D7.21, D7.22 EX, E1.13, E7.226 EX, G.4, G1.423, ASOP 3.41A, ovr-flowchart"""
MOVEMENT_COLUMNS = ["Infantry MF", "Fully tracked MP", "Halftrack MP", "Armored car MP", "Truck MP"]


def test_every_passage_on_the_cc_counter_is_found(library):
    wanted = {each.strip() for each in CC_COUNTER.split(",")}
    assert len(wanted) == 17
    assert wanted <= set(ids(library.search("CC counter", exact=True)))


def test_the_ranking_meets_its_goal(library, cases):
    places = ranking.places(ranking.ours(library), cases("questions.jsonl"))
    _, at_5, mrr = ranking.figures(places)
    assert at_5 >= 0.92
    assert mrr >= 0.75


def test_real_questions_are_answered_and_rulings_help(real_questions, library, home):
    studied, held_out = halves(real_questions)
    assert len(real_questions) > 590
    _, at_5, mrr = ranking.figures(ranking.places(ranking.ours(library), held_out))
    assert at_5 >= 0.80
    assert mrr >= 0.62
    assert all(library.search(each["query"], limit=1).hits for each in studied)
    with asl_ref.Library(home) as own:
        ranking.import_rulings(own, studied)
        helped = ranking.figures(ranking.places(ranking.ours(own), held_out))
    assert helped[1] > at_5
    assert helped[2] > mrr


def _holds_its_own(library, home):
    """Whether the study questions fare about as well in a home as in the bundled library."""
    questions = ranking.read_questions(ranking.STUDY)[:150]
    with asl_ref.Library(home) as larger:
        before, after = (
            ranking.figures(ranking.places(ranking.ours(each), questions))
            for each in (library, larger)
        )
    return after[1] >= before[1] - 0.05 and after[2] >= before[2] - 0.05


def test_long_wording_does_not_push_the_rules_down(library, home):
    """Chapter A gets long texts, and must neither sink under the others nor bury them."""
    path = home / "wording.txt"
    path.write_text(full_size.rulebook_text(chapters="A"), "utf-8")
    with asl_ref.Library(home) as mine:
        assert len(mine.import_files([path])[0].ids) > 500
    assert _holds_its_own(library, home)


def test_a_broad_query_counts_its_sections(library):
    sections = library.search("fire").sections
    assert sections[0].count == library.search(f"fire section:{sections[0].id}").total
    assert [each.count for each in sections] == sorted((e.count for e in sections), reverse=True)
    assert library.search("sewer movement").sections == ()


@pytest.mark.parametrize(
    ("query", "rows", "columns"),
    [
        ("stone building TEM", ["Stone building"], ["TEM vs direct fire", "TEM vs indirect fire"]),
        ("truck in woods", ["Woods"], ["Truck MP"]),
        ("how many MF to enter woods", ["Woods"], ["Infantry MF"]),
        ("squad in shellholes", ["Shellholes"], ["Infantry MF"]),
        ("tank in woods", ["Woods"], ["Fully tracked MP"]),
        ("brush movement cost", ["Brush"], MOVEMENT_COLUMNS),
        ("what is the entry cost of grain", ["Grain"], MOVEMENT_COLUMNS),
        ("bocage", ["Bocage"], []),
        ("hedgerow", ["Bocage"], []),
        ("bocgae", ["Bocage"], []),
        ("road", ["Road"], []),
        ("sunken roads", ["Sunken road"], []),
        ("rubble", ["Wooden rubble", "Stone rubble"], []),
        ("wall advantage", [], []),
        ("defensive fire", [], []),
        ("bocage chapter:A", [], []),
    ],
)
def test_a_query_that_names_a_terrain_gets_its_row(library, query, rows, columns):
    found = [row for row in library.search(query).rows if row.entry.id == "terrain-chart"]
    assert [row.cells[0] for row in found] == rows
    assert [row.header[number] for row in found for number in row.columns] == columns


@pytest.mark.parametrize(
    ("question", "checklist"),
    [
        ("who must rout", "rout"),
        ("what happens next in the turn", "turn-sequence"),
        ("sequence of play", "turn-sequence"),
        ("close combat step by step", "close-combat"),
        ("when can I use defensive fire", "defensive-fire"),
        ("how do I gain concealment", "concealment"),
        ("how does overrun work", "overrun"),
        ("how do I call arty", "offboard-artillery"),
        ("I rolled a 12", "dice-triggers"),
    ],
)
def test_a_question_finds_its_checklist(library, question, checklist):
    assert f"{checklist}-checklist" in ids(library.search(question))[:3]


def test_a_checklists_rules_lead_back_to_it(library):
    checklists = [each for each in library.entries() if each.kind == "checklist"]
    assert len(checklists) == 12
    for checklist in checklists:
        steps = [block for block in checklist.blocks if block.marker[:1].isdigit()]
        assert steps
        assert all(library.citations(step.text) for step in steps)
        assert all(checklist.id in library.get(each).cited_by for each in checklist.cites)


def test_a_thousand_rulings_do_not_push_the_rules_down(library, home):
    (path := home / "rulings.txt").write_text(full_size.rulings_text(1000), "utf-8")
    with asl_ref.Library(home) as own:
        assert len(own.import_files([path], kind="qa")[0].ids) == 1000
    assert _holds_its_own(library, home)


def test_another_games_rule_comes_first_only_when_asked_for(library):
    assert {hit.entry.book for hit in library.search("overrun", limit=3).hits} == {"asl"}
    assert library.search("caos overrun").hits[0].entry.book == "caos"
