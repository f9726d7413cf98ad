"""Questions in prose: how they are read, what they find, and what stands under the hits."""

import pytest

import asl_ref
from asl_ref.api.library import workspace_of
from asl_ref.search.query import parse_query
from tests.search.conftest import ids, marked

RULINGS = """\
B13.421
Can a second tank follow a partial trail break that the first tank has left in the woods?
A. No, it makes a kumquat of its own.

A7.9
Does a walrus cower when it rolls doubles?
A. Only on ice.
Does the walrus then lose its lantern?
A. It keeps the lantern.

A10.63
May a quince rally itself at dawn?
A. Yes.
"""
SOUP_TABLE = """\
# Soup

| Name | DRM |
| --- | --- |
| cold-quince | +1 |
| hot-quince | -1 |

```toml
gather = ["A11.11"]
```
"""


@pytest.fixture(scope="module")
def ruled(with_caches, tmp_path_factory):
    """A library with rulings, an erratum, a table, and the user's own text of two rules."""
    folder = with_caches(tmp_path_factory.mktemp("ruled"))
    filler = "The same words come again and again in this long rule of many sentences. " * 30
    texts = {
        "answers.txt": RULINGS,
        "errata.txt": 'A7.9: In line 2, delete "pomegranate".\n',
        "counters.txt": "A4.1\nMay a 467 run with a 9-2?\nA. Yes.\n",
        "soup.md": SOUP_TABLE,
        "mine.txt": f"A7.9 COWERING: Doubles make a firer flinch.\n"
        f"A9.74 RANDOM SW DESTRUCTION: {filler} A 4-4-7 has no X#. {filler} Nor has an A-T.\n",
    }
    for name, text in texts.items():
        (folder / name).write_text(text, "utf-8")
    with asl_ref.Library(folder) as library:
        library.import_files([folder / name for name in texts])
        yield library


@pytest.mark.parametrize(
    ("text", "is_question"),
    [
        ("can a squad that is NOT broken rout", True),
        ('does the "entry at half MP" DRM apply', True),
        ("my squad is pinned OR broken", True),
        ("pinned squad advance?", True),
        ("CAN A BROKEN SQUAD ROUT OR NOT", True),
        ("smoke NOT vehicle chapter:A", False),
        ("rate of fire OR line of sight", False),
        ('"if it is in the hex" NOT wire', False),
        ("IF penalty NOT AA", False),
        ("fire in the open NOT smoke", False),
        ('"?" loss OR gain', False),
    ],
)
def test_prose_is_told_from_key_words(text, is_question):
    assert parse_query(text).is_question is is_question


@pytest.mark.parametrize(
    "question",
    [
        "can a squad that is NOT broken rout",
        'can a squad that is "not broken" rout',
        "can a squad - that is not broken - rout",
        "can a squad that is *not* broken rout",
        "can a squad that is: not broken, rout",
    ],
)
def test_punctuation_in_a_question_is_no_operator(library, question):
    plain = library.search("can a squad that is not broken rout")
    result = library.search(question)
    assert (result.total, ids(result)) == (plain.total, ids(plain))


def test_a_question_takes_a_filter_only_where_it_is_written_as_one(library):
    filtered = library.search("can a broken unit rout chapter:B")
    assert {hit.entry.chapter for hit in filtered.hits} == {"B"}
    assert ids(library.search("what does it say in this section: can a broken unit rout"))


@pytest.mark.parametrize("query", ['"lantern purple"', "purple AND cellar", "grapes NOT plums"])
def test_operators_that_leave_nothing_give_way(toy, query):
    result = toy.search(query, book="toy")
    assert result.hits
    assert result.loosened


def test_the_terminal_says_that_they_gave_way_and_exact_never_does(cli):
    assert "only have its words" in cli("search", '"woods broken tank smoke"').stderr
    assert cli("search", "--exact", "can a woods be broken by smoke").exit_code == 1


@pytest.mark.parametrize("word", ["thinks", "jeep", "wondering", "friend", "cousin", "lunch"])
def test_an_english_word_is_never_corrected(library, word):
    assert library.search(f"rally {word}").suggestions == ()


def test_a_slip_in_a_question_is_corrected(library):
    result = library.search("my opponent thinks a gyrostablizer is secret")
    assert result.suggestions == ("my opponent thinks a gyrostabilizer is secret",)


@pytest.mark.parametrize(
    ("query", "named"),
    [
        ("rule A7.7", ["A7.7"]),
        ("see a7.7", ["A7.7"]),
        ("what does A7.7 say", ["A7.7"]),
        ("explain A 7.7", ["A7.7"]),
        ("what does 25.222 say", ["A25.222"]),
        ("A10.5, A7.7", ["A10.5", "A7.7"]),
        ("does A.15 hold when a squad is pinned (see C5.6)?", ["A.15", "C5.6"]),
        ("where does section B13 let a truck go", ["B13"]),
        ("is there LOS from E4 to C4 at 1.5 levels", []),
    ],
)
def test_an_id_among_words_names_its_rule(library, query, named):
    result = library.search(query)
    assert [hit.entry.id for hit in result.hits if hit.match == "named"] == named
    assert (ids(result)[: len(named)], result.suggestions) == (named, ())


def test_a_pasted_paragraph_of_300_words_works(library):
    scene = "We played last Sunday at the club, and afterwards nobody could agree about something. "
    paragraph = (
        "My squad rolled doubles when it fired without a leader. Does it cower? " + scene * 25
    )
    assert len(paragraph.split()) > 300
    assert len(paragraph) > 2000
    assert "A7.9" in ids(library.search(paragraph))[:3]
    with pytest.raises(asl_ref.AslRefError, match="6,000"):
        library.search(paragraph * 3)


def test_many_wildcards_are_refused(library):
    with pytest.raises(asl_ref.AslRefError, match="over 8 words"):
        library.search("s* " * 600)


@pytest.mark.parametrize(
    ("query", "rule", "within"),
    [
        ('does the "entry at half MP" DRM apply to a bog check', "D8.21", 1),
        ("how far can a squad move", "A4.11", 2),
        ("how many MF does a squad have", "A4.11", 1),
        ("can tanks drive through buildings", "B23.41", 3),
        ("what does a leader do to firepower", "A7.531", 5),
        ("residual FP", "A8.2", 1),
        ("case J", "C6.1", 1),
        ("does leader creation apply to crews", "A18.2", 1),
        ("Hungary", "A25.86", 3),
        ("467", "A1.2", 3),
        ("9-2", "A10.7", 1),
        ("10-3", "A10.7", 3),
        ("ELR", "A19.1", 1),
        ("rout phase", "A3.6", 2),
        ("sniper", "A14", 2),
        ("stone bldg", "B23.3", 3),
        ("sleaze", "A7.212", 1),
    ],
)
def test_a_players_words_find_the_rule(library, query, rule, within):
    assert rule in ids(library.search(query))[:within]


def test_a_special_rule_ranks_by_whether_its_subject_is_asked_for(library):
    assert ids(library.search("bore sighting"))[0].startswith("C6.4")
    assert ids(library.search("night bore sighting"))[0] == "E1.71"


@pytest.mark.parametrize("apart", ["machine guns", "morale check", "snap shots"])
def test_a_closed_compound_is_its_two_words(library, apart):
    assert ids(library.search(apart.replace(" ", "")))[0] == ids(library.search(apart))[0]


def test_a_bare_number_that_is_no_rule_suggests_the_nearest(library):
    assert "A11" in library.search("11.99").suggestions
    assert "A7.21" in library.search("7.219").suggestions


def test_every_related_word_leads_to_something(library):
    related = workspace_of(library).read(lambda snapshot: snapshot.books["asl"].related)
    meanings = sorted({meaning for _, meaning in related})
    unknown = [word for word in meanings if not library.search(word, exact=True, limit=1).hits]
    assert unknown == []


def test_rare_words_in_one_long_rule_put_it_first(ruled):
    assert ids(ruled.search("4-4-7 X# A-T"))[0] == "A9.74"


@pytest.mark.parametrize("imported", [False, True])
def test_the_passage_is_the_key_point_that_matches(library, ruled, imported):
    source = ruled if imported else library
    point = next(point for point in source.get("A7.9").points if "Fanatic" in point)
    hits = source.search("do Fanatic units ever cower").hits
    hit = next(hit for hit in hits if hit.entry.id == "A7.9")
    assert (hit.snippet, hit.part, hit.origin) == (point, "point", "bundled")
    assert any(word.startswith("Fanatic") for word in marked(hit))


def test_a_key_point_comes_with_the_summary_that_it_adds_to(library):
    hit = library.search("cower Canister").hits[0]
    assert (hit.part, [passage.text for passage in hit.more]) == ("point", [hit.entry.summary])


@pytest.mark.parametrize("counter", ["467", "9-2"])
def test_a_ruling_that_mentions_a_counter_does_not_hide_its_rule(ruled, counter):
    assert ruled.search(counter, kind="qa").hits
    assert ruled.search(counter).hits[0].entry.kind == "rule"


def test_a_question_gets_no_modifiers_row_unasked(library):
    assert library.search("do Finns cower").rows == ()


def test_a_passage_of_a_table_is_one_row_in_words(ruled):
    assert ruled.search("cold quince").hits[0].snippet == "cold quince · +1"


def test_the_matching_exchange_of_a_ruling_stands_under_its_rule(ruled):
    hit = ruled.search("if my walrus cowers, is the lantern gone").hits[0]
    assert hit.entry.id == "A7.9"
    assert [(ruling.question, ruling.answer, ruling.origin) for ruling in hit.rulings] == [
        ("Does the walrus then lose its lantern?", "It keeps the lantern.", "answers")
    ]


def test_a_ruling_that_repeats_the_query_comes_first_with_its_answer(ruled):
    first, second, *_ = ruled.search("can a second tank follow a partial trail break").hits
    assert (first.entry.kind, first.entry.rule) == ("qa", "B13.421")
    assert first.snippet.endswith("A. No, it makes a kumquat of its own.")
    assert second.entry.id.startswith("B13.421")


def test_a_similar_ruling_votes_for_its_rule(library, ruled):
    question = "what can my quince do to rally at dawn"
    assert ids(library.search(question))[0] != "A10.63"
    assert ids(ruled.search(question))[0] == "A10.63"


def test_an_erratum_is_flagged_whatever_the_query(ruled, cli, cli_json, monkeypatch):
    monkeypatch.setenv("ASL_REF_HOME", str(workspace_of(ruled).home.data.parent))
    hits = cli_json("search", "does a walrus cower")["hits"]
    hit = next(hit for hit in hits if hit["id"] == "A7.9")
    assert ["pomegranate" in erratum["answer"] for erratum in hit["errata"]] == [True]
    assert {"id", "question", "answer"} <= hit["rulings"][0].keys()
    shown = cli("search", "does a walrus cower", "--kind", "rule").stdout
    for part in ("Erratum: ", "Q. Does a walrus cower", "A. Only on ice. (answers/"):
        assert part in shown
