"""The search in the browser, against the terminal's."""

import json
from itertools import product
from pathlib import Path

import pytest

import asl_ref
from asl_ref.api.library import workspace_of
from asl_ref.publish.site import build_site
from asl_ref.search.dictionary import is_english
from asl_ref.search.stemmer import stem_all
from benchmarks.peers import DEPTH
from tests.search import answers
from tests.search.answers import DESCRIBED_HITS, answered, comparable
from tests.site.assertions import expect

# Fixtures that the tests of the ranking use too.
written_answers = answers.written_answers
real_answers = answers.real_answers
library_with_rulings = answers.library_with_rulings
held_out_answers_with_rulings = answers.held_out_answers_with_rulings

ANSWER_IN_PAGE = Path(__file__).with_name("search_answers.js").read_text("utf-8")
QUERIES = """"CC counter"|close combat|DR|dr|ffmo|4-6-7|"?"|TH#|No Quarter|leader’s|A11.19|11.19
|467|9-2|book:caos 1.3|my opponent thinks a gyrostablizer is secret.
|smoke NOT vehicle chapter:A|wire OR mines|concelment|stone building TEM|truck in woods|bocage
|vs withdrawing infantry DRM|who must rout|[EXC: fire]|NOT OR fire|constructor|__proto__|conceal*
|cites:A7.8|fire cites:A7.35-.353|section:A7.3 fire|kind:rules smoke|smoke NOT section:A24
|fire chapter:a,d NOT kind:example|wire AND mines|"woods broken tank"|machineguns|Hungary|sleaze
|rule A7.7|A7.7, A10.5|what does A7.7 say|does A7.35-.353 hold for a crew|brush movement cost
|tank in woods|can a squad that is NOT broken rout chapter:A
|kind:poem|chapter:9|section:A99|book:nope|s* s* s* s* s* s* s* s* s*|encirclement|D7.22 EX|A7.30
|explain A 7.7|what does 10.5 say|see 1.7.3|11.99|do Finns cower|cower Canister"""


@pytest.fixture(scope="module")
def searching_page(browser, site_url):
    """A page whose searcher is loaded, for the tests that only call its functions."""
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        errors = []
        context.on("weberror", lambda event: errors.append(str(event.error)))
        page.goto(site_url)
        page.evaluate("aslSearchBox.loadSearcher().then(() => null)")
        yield page
    assert errors == []


def assert_page_agrees(page, expected, hit_count=DEPTH):
    """The page must give Python's hits, rows, passages and rulings. `expected` is by query."""
    arguments = {"queries": list(expected), "hitCount": hit_count, "describedCount": DESCRIBED_HITS}
    in_page = json.loads(page.evaluate(ANSWER_IN_PAGE, arguments))
    for query, answer in zip(expected, in_page, strict=True):
        assert answer == expected[query], query


def results_by_query(questions):
    # Only the page takes a last word for an unfinished one, unless a space follows it.
    return {f"{question['query']} ": question["result"] for question in questions}


def test_it_has_the_terminals_whole_query_language(searching_page, library):
    expected = {}
    for query in map(str.strip, QUERIES.split("|")):
        try:
            expected[query] = comparable(library.search(query, limit=60))
        except asl_ref.AslRefError:
            expected[query] = None
    assert_page_agrees(searching_page, expected, hit_count=60)


def test_it_answers_our_questions_as_the_terminal_does(searching_page, written_answers):
    questions = written_answers["short"] + written_answers["study"]
    assert_page_agrees(searching_page, results_by_query(questions))


@pytest.mark.full_size
def test_it_answers_real_questions_as_the_terminal_does(searching_page, real_answers):
    assert_page_agrees(searching_page, results_by_query(real_answers))


@pytest.mark.full_size
def test_it_ranks_and_shows_rulings_as_the_terminal_does(
    phone, library_with_rulings, real_answers, held_out_answers_with_rulings, tmp_path
):
    # The first fifty repeat their own rulings, and the last two find the erratum.
    questions = real_answers[:100:2] + [
        {"query": query, "relevant": []} for query in ("cowering", "kumquat")
    ]
    questions = answered(library_with_rulings, questions) + held_out_answers_with_rulings[:50]
    build_site(library_with_rulings, tmp_path / "site")
    phone.goto((tmp_path / "site" / "index.html").as_uri())
    assert_page_agrees(phone, results_by_query(questions))
    phone.get_by_role("searchbox").fill("cowering")
    expect(phone.locator(".hits > li").first.locator(".errata")).to_contain_text("kumquat")


def test_it_stems_every_english_word_as_python_does(searching_page):
    from spellchecker import SpellChecker

    words = sorted(SpellChecker().word_frequency.words())
    stem_in_page = "(words) => words.split(' ').map(aslStemmer.stem).join(' ')"
    page_stems = searching_page.evaluate(stem_in_page, " ".join(words)).split(" ")
    assert len(words) > 100_000
    stems = zip(words, page_stems, stem_all(words), strict=True)
    assert [word for word, in_page, in_python in stems if in_page != in_python] == []


def test_both_know_the_same_english_stems_and_few_others(searching_page, library):
    english = stem_all("thinks jeep wondering cousins kumquat equidistant".split())
    coined = ["".join(letters) + "qz" for letters in product("abcdefghijklmné", repeat=3)]
    workspace = workspace_of(library)
    english_filter = workspace.read(workspace.index).english_filter
    known = [is_english(stem, english_filter) for stem in english + coined]
    assert all(known[: len(english)])
    assert sum(known[len(english) :]) < len(coined) / 200
    known_in_page = """async (stems) => {
      const { settings } = (await aslSearchBox.loadSearcher()).index;
      return stems.map((stem) => aslDictionary.isEnglish(stem, settings.english_filter));
    }"""
    assert searching_page.evaluate(known_in_page, english + coined) == known


def test_searching_as_you_type(page, root):
    page.goto(root + "B13.html")
    page.keyboard.press("/")
    page.keyboard.type("infiltr")
    first = page.locator(".hits > li").first
    expect(first).to_have_attribute("data-key", "A11.22")
    page.keyboard.press("Control+A")
    page.keyboard.type("cc counter")
    expect(first.locator("mark")).to_contain_text(["CC counter"])
    page.locator(".results").get_by_role("button", name="Chapter D").click()
    expect(first).to_contain_text("D7.2")
    page.wait_for_url("**?q=cc%20counter%20chapter%3AD")
    page.reload()
    first.locator("a.hit").click()
    page.wait_for_url("**/D7.html#D7.2*")


def test_an_id_jumps_and_escape_returns(page, root):
    page.goto(root + "index.html?q=stone building TEM")
    expect(page.locator(".row .asked dd").first).to_have_text("+3")
    page.keyboard.press("Escape")
    expect(page.locator(".chapters")).to_be_visible()
    page.get_by_role("searchbox").fill("a11.19")
    page.keyboard.press("Enter")
    page.wait_for_url("**/A11.html#A11.19")


def test_the_chip_shows_the_filter_wherever_it_stands(page, site_url):
    page.goto(site_url + "index.html?q=smoke chapter:D dispenser")
    expect(page.get_by_role("button", name="Chapter D")).to_have_attribute("aria-pressed", "true")
    page.get_by_role("button", name="All chapters").click()
    expect(page.get_by_role("searchbox")).to_have_value("smoke dispenser")


def test_a_refused_query_says_why(page, site_url):
    page.goto(site_url + "index.html?q=smoke kind:poem")
    expect(page.locator(".count")).to_contain_text("There is no kind “poem”")


def test_a_hit_has_its_tree_and_its_citations_link(page, site_url):
    page.goto(site_url + "index.html?q=wounded SMC rise to four MF conveyance")
    hit = page.locator('.hits > li[data-key="A4.11"]')
    expect(hit.locator('.of-point a[data-rule="A17.2"]')).to_have_text("A17.2")
    hit.locator("details.tree > summary").click()
    expect(hit.locator("details.tree")).to_contain_text("road movement")


@pytest.mark.parametrize("start", ["index.html", "B13.html"])
def test_back_returns_to_the_place_in_the_results_and_then_closes_them(phone, root, start):
    phone.goto(root + start)
    phone.locator("#search_box").fill("smoke")
    hits = phone.locator(".hits > li")
    expect(hits).to_have_count(10)
    phone.locator(".results").get_by_role("button", name="More hits").click()
    hits.nth(2).locator("details.tree > summary").click()
    expect(phone.locator("[aria-busy]")).to_have_count(0)
    hits.nth(24).locator("a.hit").click()
    expect(phone.locator(".results")).to_be_hidden()
    phone.go_back()
    expect(hits).to_have_count(30)
    expect(hits.nth(2).locator("details.tree")).to_have_attribute("open", "")
    expect(hits.nth(24).locator("a.hit")).to_be_in_viewport()
    phone.go_back()
    expect(phone.locator(".results")).to_be_hidden()
    assert phone.url == root + start
