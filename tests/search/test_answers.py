"""What stands around the hits, and how good they are."""

import pytest

import asl_ref
from benchmarks import full_size, ranking
from benchmarks.real_questions import halves
from tests.search.answers import figures_of
from tests.search.conftest import ids

CC_COUNTER = """A3.8, A4.7, A7.211, A8.31, comprehensive-rout-example, A12.151, A13.61, A15.432,
A25.233, D7.21, D7.22 EX, E1.13, E7.226 EX, G.4, G1.423, ASOP 3.41A, ovr-flowchart"""
MOVEMENT_COLUMNS = ["Infantry MF", "Fully tracked MP", "Halftrack MP", "Armored car MP", "Truck MP"]


def test_every_passage_on_the_cc_counter_is_found(library):
    wanted = {entry_id.strip() for entry_id in CC_COUNTER.split(",")}
    assert len(wanted) == 17
    assert wanted <= set(ids(library.search("CC counter", exact=True)))


def test_the_ranking_meets_its_goal(written_answers):
    figures = figures_of(written_answers["short"])
    assert figures.success_at_5 >= 0.92
    assert figures.mrr >= 0.75


@pytest.mark.full_size
def test_real_questions_are_answered(real_answers):
    _, held_out = halves(real_answers)
    assert len(real_answers) > 590
    figures = figures_of(held_out)
    assert figures.success_at_5 >= 0.80
    assert figures.mrr >= 0.62
    assert all(question["result"]["ids"] for question in real_answers)


@pytest.mark.full_size
def test_rulings_help_with_other_real_questions(real_answers, held_out_answers_with_rulings):
    _, held_out = halves(real_answers)
    without_rulings = figures_of(held_out)
    with_rulings = figures_of(held_out_answers_with_rulings)
    assert with_rulings.success_at_5 > without_rulings.success_at_5
    assert with_rulings.mrr > without_rulings.mrr


def assert_ranks_about_as_well(larger_library, written_answers):
    """The study questions must fare nearly as well as they do in the bundled library."""
    questions = written_answers["study"][:150]
    before = figures_of(questions)
    after = ranking.measure(ranking.our_search(larger_library), questions)
    assert after.success_at_5 >= before.success_at_5 - 0.05
    assert after.mrr >= before.mrr - 0.05


@pytest.mark.full_size
def test_long_wording_does_not_push_the_rules_down(home, written_answers):
    """Chapter A gets long texts, and must neither sink under the others nor bury them."""
    path = home / "wording.txt"
    path.write_text(full_size.rulebook_text(chapters="A"), "utf-8")
    with asl_ref.Library(home) as library:
        assert len(library.import_files([path])[0].ids) > 500
        assert_ranks_about_as_well(library, written_answers)


@pytest.mark.full_size
def test_a_thousand_rulings_do_not_push_the_rules_down(home, written_answers):
    path = home / "rulings.txt"
    path.write_text(full_size.rulings_text(1000), "utf-8")
    with asl_ref.Library(home) as library:
        assert len(library.import_files([path], kind="qa")[0].ids) == 1000
        assert_ranks_about_as_well(library, written_answers)


def test_a_broad_query_counts_its_sections(library):
    sections = library.search("fire").sections
    assert sections[0].count == library.search(f"fire section:{sections[0].id}").total
    counts = [section.count for section in sections]
    assert counts == sorted(counts, reverse=True)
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
    named = [row for row in library.search(query).rows if row.entry.id == "terrain-chart"]
    assert [row.cells[0] for row in named] == rows
    assert [row.header[number] for row in named for number in row.columns] == columns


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
    checklists = [entry for entry in library.entries() if entry.kind == "checklist"]
    assert len(checklists) == 12
    for checklist in checklists:
        steps = [block for block in checklist.blocks if block.marker[:1].isdigit()]
        assert steps
        assert all(library.citations(step.text) for step in steps)
        assert all(checklist.id in library.get(rule).cited_by for rule in checklist.cites)


def test_another_games_rule_comes_first_only_when_asked_for(library):
    assert {hit.entry.book for hit in library.search("overrun", limit=3).hits} == {"asl"}
    assert library.search("caos overrun").hits[0].entry.book == "caos"
