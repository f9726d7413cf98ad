"""What a query finds, and in which order."""

from contextlib import suppress

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from asl_ref import AslRefError
from tests.search.conftest import ids, marked


@pytest.fixture
def find(toy):
    """The numbers of the toy book's rules that a query finds, best first."""
    return lambda query, **options: [
        rule.removeprefix("toy:") for rule in ids(toy.search(query, book="toy", **options))
    ]


@pytest.mark.parametrize(
    ("query", "rule", "shown"),
    [
        ("4-6-7", "1.1", "4-6-7"),
        ("4–6–7", "1.1", "4-6-7"),
        ("8-1", "1.1", "8-1"),
        ("6+1", "1.1", "6+1"),
        ("1-2", "1.1", "1-2"),
        ("B#", "1.1", "B#"),
        ("leader's", "1.1", "leader’s"),
        ("leaders", "1.1", "leader’s"),
        ("K/2", "1.2", "K/2"),
        ('"?"', "1.2", "?"),
        ("?", "1.2", "?"),
        ("th#", "1.2", "TH#"),
        ("dr", "1.3", "dr"),
        ("DR", "1.4", "DR"),
        ("DRs", "1.4", "DR"),
        ("ffmo", "1.6", "FFMO"),
        ("FFMO/FFNAM", "1.6", "FFMO/FFNAM"),
        ("AT", "1.7", "AT"),
        ("HE", "1.7", "HE"),
        ("href", "2.2", "href"),
        ("grap*", "2.1", "Grapes"),
    ],
)
def test_a_term_is_found_as_typed(toy, query, rule, shown):
    hits = toy.search(query, book="toy").hits
    assert [(hit.entry.id, marked(hit)) for hit in hits] == [(f"toy:{rule}", [shown])]


@pytest.mark.parametrize("short", ["cc", "ift", "esb", "cx", "ffnam"])
def test_a_calculators_names_do_not_make_an_abbreviation_case_sensitive(library, short):
    assert ids(library.search(short)) == ids(library.search(short.upper()))


def test_brackets_are_no_syntax(find):
    assert find("[EXC: fire]")[0] == "1.2"


@pytest.mark.parametrize("query", ["CC", "close combat", "LOS", "line of sight", "walrus in cc"])
def test_an_abbreviation_and_its_expansion_find_each_other(find, query):
    assert sorted(find(query, exact=True)) == ["1.5", "1.6"]


def test_the_phrase_ranks_first_then_all_words_then_some(toy):
    hits = toy.search("purple lantern", book="toy").hits
    assert [hit.match for hit in hits] == ["phrase", "all", "some", "some", "some"]
    assert [hit.entry.id for hit in hits[:2]] == ["toy:1.8", "toy:1.9"]
    assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)


def test_quotes_and_exact_give_the_phrase_alone(find):
    assert find('"purple lantern"') == find("“purple lantern”") == ["1.8"]
    assert find("purple lanterns", exact=True) == ["1.8"]


def test_no_phrase_runs_over_the_end_of_a_sentence(find):
    assert find("lantern walrus", exact=True) == []


def test_a_title_weighs_more_than_text(find):
    assert find("purple")[0] == "2.1"


@pytest.mark.parametrize(
    ("query", "rules"),
    [
        ("grapes OR cellar", ["1.2", "2.1"]),
        ("purple NOT lantern", ["2.1"]),
        ('purple NOT "purple lantern"', ["1.9", "2.1"]),
        ("purple AND lantern", ["1.8", "1.9"]),
        ("cites:toy:1.8", ["1.9", "2.2"]),
        ("purple cites:toy:1.8", ["1.9"]),
        ("purple NOT cites:toy:1.8", ["1.8", "2.1"]),
    ],
)
def test_operators(find, query, rules):
    assert sorted(find(query)) == rules


def test_filters_in_the_query_equal_the_options(toy):
    typed = toy.search("counter chapter:d Kind:examples book:ASL", limit=0)
    given_apart = toy.search("counter", chapter="D", kind="example", book="asl", limit=0)
    assert ids(typed) == ids(given_apart)
    assert {(hit.entry.chapter, hit.entry.kind) for hit in typed.hits} == {("D", "example")}


@pytest.mark.parametrize("name", ["book", "chapter", "section", "kind", "cites"])
def test_a_filter_without_a_value_filters_nothing(library, name):
    assert ids(library.search(f"sniper {name}:,")) == ids(library.search("sniper"))


def test_a_search_covers_every_book(toy):
    assert {hit.entry.book for hit in toy.search("cellar", limit=0).hits} == {"asl", "toy"}


@pytest.mark.parametrize(
    ("query", "named"),
    [("fire book:nope", "nope"), ("fire kind:poem", "poem"), ("x" * 2001, "2,000")],
)
def test_a_query_that_cannot_be_answered_says_why(library, query, named):
    with pytest.raises(AslRefError, match=named):
        library.search(query)


def test_an_id_jumps_to_its_rule_and_then_to_what_cites_it(library):
    first, *rest = ids(library.search("a11.19", limit=0))
    assert first == "A11.19"
    assert sorted(rest) == sorted(library.get("A11.19").cited_by)


def test_a_bare_number_offers_each_chapter_that_has_it(library):
    named = [hit.entry.id for hit in library.search("7.21").hits if hit.match == "named"]
    assert {"A7.21", "C7.21", "D7.21"} <= set(named)


def test_an_unknown_id_suggests_the_nearest(library):
    result = library.search("A7.30")
    assert not result.hits
    assert {"A7.3", "A7.301"} <= set(result.suggestions)


def test_a_misspelling_gets_a_suggestion_and_its_hits(library):
    result = library.search("concealmnet loss")
    assert (result.suggestions, result.corrected) == (("concealment loss",), True)
    assert ids(result) == ids(library.search("concealment loss"))


def test_a_misspelled_phrase_only_gets_the_suggestion(library):
    result = library.search("concealmnet loss", exact=True)
    assert (result.suggestions, result.hits) == (("concealment loss",), ())


def test_slang_adds_to_a_word_and_does_not_replace_it(library):
    hits = set(ids(library.search("tank", limit=0)))
    for word in ("tank", "AFV"):
        with_word = set(ids(library.search(word, exact=True, limit=0)))
        assert set() < with_word < hits


def test_small_words_count(library):
    assert ids(library.search("No Quarter"))[0] == "A20.3"


def test_a_limit_cuts_the_same_order(library):
    whole = library.search("fire group", limit=0)
    assert len(whole.hits) == whole.total > 100
    assert ids(library.search("fire group", limit=7)) == ids(whole)[:7]


PIECES = [
    *'OR NOT AND " " * ? ( ) [ ] : / - # chapter: kind: book: cites: section: A 11.19'.split(),
    *["A11.19", "A7.35-.353", "fire", "CC", "dr", "ASOP", "EX", " ", " ", " ", "\n", "\ud800"],
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=9).map("".join))
@example("NOT OR fire")
@example("* * *")
def test_no_query_gives_a_traceback(library, query):
    with suppress(AslRefError):
        for hit in library.search(query).hits:
            assert all(0 <= start < end <= len(hit.snippet) for start, end in hit.highlights)
