"""`embed.js`, the page that links a post, and the site's JSON."""

import gzip
import json
import random
import re

from tests.citations.lines import CASES, FRAGMENTS, LINES
from tests.site.assertions import expect
from tests.site.hosting import hosted

# One text of JSON passes through Playwright much faster than thousands of lists.
SCANNED = """async (lines) => {
  const scan = await aslRef.scanner();
  return JSON.stringify(JSON.parse(lines).map(([text, chapter]) =>
    scan(text, chapter).map(({ start, end, id, until }) => [start, end, id, until ?? null])));
}"""


def test_the_script_finds_what_python_finds(page, site_url, library):
    # JavaScript's word boundary knows only ASCII, so `EXé` ends a word there and not here.
    chance = random.Random(1)
    fragments = [fragment for fragment in FRAGMENTS if fragment != "é"]
    lines = [(case["text"], case["chapter"]) for case in CASES + LINES]
    lines += [
        ("".join(chance.choices(fragments, k=25)), chance.choice([None, "A"])) for _ in range(4000)
    ]
    page.goto(site_url + "link.html")
    scanned_lines = json.loads(page.evaluate(SCANNED, json.dumps(lines)))
    for (text, chapter), scanned in zip(lines, scanned_lines, strict=True):
        citations = library.citations(text, chapter=chapter)
        expected = [[cited.start, cited.end, cited.id, cited.until] for cited in citations]
        assert scanned == expected, (text, chapter)


def test_one_tag_on_another_origin(page, site_url, site_folder, tmp_path):
    body = (
        '<p title="A7.2">See A11.19 &amp; A7.35-.353, not A7.99 or !A7.2.</p>'
        '<code>A7.2</code><a href="x">A7.2</a><textarea>A7.2</textarea>'
    )
    tag = f'<script src="{site_url}embed.js"></script>'
    (tmp_path / "index.html").write_text(f'<meta charset="windows-1252">{tag}<main>{body}</main>')
    with hosted(tmp_path) as blog:
        page.goto(blog.url)
        links = page.locator("a.asl-ref")
        expect(links).to_have_text(["A11.19", "A7.35-.353"])
        expect(links.first).to_have_attribute("href", f"{site_url}A11.html#A11.19")
        links.first.hover()
        expect(page.get_by_role("tooltip")).to_contain_text("Model-written summary")
        page.evaluate("document.body.append('A later post cites D7.21.')")
        expect(links).to_have_count(3)
        shown = page.inner_html("main")
        assert re.sub(r'<a href="http[^>]*>([^<]*)</a>', r"\1", shown) == body
    assert len(gzip.compress((site_folder / "embed.js").read_bytes())) < 10_000


def test_a_tap_on_the_card_follows_no_link_underneath(phone, site_url, tmp_path):
    (tmp_path / "index.html").write_text(
        f'<meta name="viewport" content="width=device-width"><script src="{site_url}embed.js">'
        '</script>See A11.19<a href="#away" style="display:block;height:600px">Elsewhere</a>'
    )
    with hosted(tmp_path) as blog:
        phone.goto(blog.url)
        phone.locator("a.asl-ref").tap()
        box = phone.get_by_role("tooltip").bounding_box()
        phone.touchscreen.tap(box["x"] + 100, box["y"] + 60)
        expect(phone.get_by_role("tooltip")).to_have_count(0)
        assert phone.url == blog.url


def test_the_rules_and_their_graph_as_json(site_folder, library):
    rules, graph = (
        json.loads((site_folder / "api" / "v1" / f"{name}.json").read_bytes())
        for name in ("rules", "graph")
    )
    rule = next(entry for entry in rules["entries"] if entry["id"] == "A11.19")
    assert (rules["version"], rule["url"], rule["is_summary"]) == (1, "A11.html#A11.19", True)
    assert graph["cites"]["A11.19"] == list(library.get("A11.19").cites)
