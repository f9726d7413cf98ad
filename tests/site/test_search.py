"""The search in the browser, against the terminal's."""

from itertools import product

import pytest
from playwright.sync_api import expect

import asl_ref
from asl_ref.api.library import workspace_of
from asl_ref.publish.site import build_site
from asl_ref.search.dictionary import is_english
from asl_ref.search.stemmer import stem_all
from benchmarks import ranking

RANKED = """async ([queries, count]) => {
  const searcher = await aslSite.searcher();
  const found = [];
  const idAndAnswer = ({ entry, answer }) => [entry.id, answer];
  for (const query of queries) {
    const answer = await searcher.search(query).catch(() => null);
    const best = answer?.ranked.best(count || Infinity);
    const describing = best?.slice(0, 4).map((each, n) => answer.describe(each, n));
    const described = await Promise.all(describing ?? []);
    found.push(answer && {
      ids: best.map((number) => searcher.index.entries[number].id),
      rows: answer.rows.map(({ cells, columns }) => [cells[0], columns]),
      passages: described.map((hit) => hit.passages.map((x) => [x.text, x.highlights])),
      rulings: described.map((hit) => [...hit.rulings, ...hit.errata].map(idAndAnswer)),
      loosened: answer.loosened,
    });
  }
  return found;
}"""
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


def as_the_page_gives_it(library, query, count):
    try:
        result = library.search(query, limit=count)
    except asl_ref.AslRefError:
        return None
    described = result.hits[:4]

    def passages(hit):
        shown = [(hit.snippet, hit.highlights), *((x.text, x.highlights) for x in hit.more)]
        return [
            [text, [*map(list, spans)]] for text, spans in shown if text and hit.entry.kind != "qa"
        ]

    return {
        "ids": [hit.entry.id for hit in result.hits],
        "rows": [[row.cells[0], list(row.columns)] for row in result.rows],
        "passages": [*map(passages, described)],
        "rulings": [[[x.id, x.answer] for x in hit.rulings + hit.errata] for hit in described],
        "loosened": result.loosened,
    }


def differing(page, library, queries, count):
    """The queries to which the page and Python give other hits, rows, passages or rulings."""
    found = page.evaluate(RANKED, [queries, count])
    expected = (as_the_page_gives_it(library, query, count) for query in queries)
    return [each for each in zip(queries, found, expected, strict=True) if each[1] != each[2]]


def test_it_has_the_terminals_whole_query_language(page, site_url, library):
    page.goto(site_url)
    assert differing(page, library, [query.strip() for query in QUERIES.split("|")], 60) == []


def test_it_answers_each_question_as_the_terminal_does(
    page, site_url, library, cases, real_questions
):
    questions = real_questions + cases("questions.jsonl") + ranking.read_questions(ranking.STUDY)
    page.goto(site_url)
    # Only the page takes a last word for an unfinished one.
    assert differing(page, library, [f"{each['query']} " for each in questions], 5) == []


def test_it_ranks_and_shows_rulings_as_the_terminal_does(phone, home, real_questions, tmp_path):
    (path := tmp_path / "errata.txt").write_text('A7.9: In line 2, delete "kumquat".\n', "utf-8")
    with asl_ref.Library(home) as library:
        ranking.import_rulings(library, real_questions[:200:2])
        library.import_files([path])
        build_site(library, tmp_path / "site")
        phone.goto((tmp_path / "site" / "index.html").as_uri())
        queries = [each["query"] for each in real_questions[:100]] + ["cowering", "kumquat"]
        assert differing(phone, library, queries, 5) == []
    phone.get_by_role("searchbox").fill("cowering")
    expect(phone.locator(".hits > li").first.locator(".errata")).to_contain_text("kumquat")


def test_it_stems_every_english_word_as_python_does(page, site_url):
    from spellchecker import SpellChecker

    words = sorted(SpellChecker().word_frequency.words())
    page.goto(site_url)
    page.evaluate("aslSite.searcher().then(() => 0)")
    stem_each = "(words) => words.split(' ').map(aslSite.search.stem).join(' ')"
    stems = page.evaluate(stem_each, " ".join(words))
    assert len(words) > 100_000
    assert [
        x for x in zip(words, stems.split(" "), stem_all(words), strict=True) if x[1] != x[2]
    ] == []


def test_both_know_the_same_english_stems_and_few_others(page, site_url, library):
    english = stem_all("thinks jeep wondering cousins kumquat equidistant".split())
    coined = ["".join(letters) + "qz" for letters in product("abcdefghijklmné", repeat=3)]
    bits = workspace_of(library).read(workspace_of(library).index).english
    known = [is_english(stem, bits) for stem in english + coined]
    assert all(known[: len(english)])
    assert sum(known[len(english) :]) < len(coined) / 200
    page.goto(site_url)
    ask = """async (stems) => {
      const { settings } = (await aslSite.searcher()).index;
      return stems.map((stem) => aslSite.search.isEnglish(stem, settings.english));
    }"""
    assert page.evaluate(ask, english + coined) == known


def test_searching_as_you_type(page, root):
    page.goto(root + "B13.html")
    page.keyboard.press("/")
    page.keyboard.type("infiltr")
    first = page.locator(".hits > li").first
    expect(first).to_have_attribute("data-key", "A11.22")
    page.keyboard.press("Control+A")
    page.keyboard.type("cc counter")
    expect(first.locator("mark")).to_contain_text(["CC counter"])
    page.get_by_role("button", name="Chapter D").click()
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
    phone.get_by_role("searchbox").fill("smoke")
    hits = phone.locator(".hits > li")
    expect(hits).to_have_count(10)
    phone.get_by_role("button", name="More hits").click()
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
