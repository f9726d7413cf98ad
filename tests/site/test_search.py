"""The search in the browser, against the terminal's."""

from playwright.sync_api import expect

from benchmarks import ranking

RANKED = """async (queries) => {
  const searcher = await aslSite.searcher();
  const results = await Promise.all(queries.map((query) => searcher.search(query)));
  return results.map(({ hits, rows }) => ({
    ids: hits.map(({ document }) => searcher.index.entries[document].id),
    rows: rows.map(({ cells }) => cells[0]),
  }));
}"""


def test_it_finds_what_the_terminal_finds(page, site_url, library):
    queries = """"CC counter"|close combat|DR|dr|ffmo|4-6-7|"?"|TH#|No Quarter|leader’s|A11.19|11.19
    |smoke NOT vehicle chapter:A|wire OR mines|concelment|stone building TEM|truck in woods|bocage
    |vs withdrawing infantry DRM|who must rout|[EXC: fire]|NOT OR fire|constructor|__proto__"""
    queries = [query.strip() for query in queries.split("|")]
    page.goto(site_url)
    for query, found in zip(queries, page.evaluate(RANKED, queries), strict=True):
        expected = library.search(query, limit=0)
        ids = [hit.entry.id for hit in expected.hits]
        assert (found["ids"][:1], set(found["ids"])) == (ids[:1], set(ids)), query
        assert found["rows"] == [row.cells[0] for row in expected.rows], query


def test_it_answers_questions_as_well(page, site_url, library, cases):
    questions = cases("questions.jsonl") + ranking.read_questions(ranking.STUDY)
    page.goto(site_url)
    found = page.evaluate(RANKED, [each["query"] for each in questions])
    ours = theirs = 0
    for question, own in zip(questions, found, strict=True):
        ours += any(library.get(each).rule in question["relevant"] for each in own["ids"][:5])
        hits = library.search(question["query"], limit=5).hits
        theirs += any(hit.entry.rule in question["relevant"] for hit in hits)
    assert ours >= theirs - 0.02 * len(questions) > 0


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
