"""`link.html`, which must link a post just as `link` does."""

import json
import random

from tests.citations.lines import FRAGMENTS
from tests.linking.documents import BASE, DOCUMENTS, MARKUP
from tests.site.assertions import expect

FORMATS = ("bbcode", "markdown", "html")
LINKED = """async ([posts, base]) => {
  const linker = await aslLinker.load();
  const linked = JSON.parse(posts).map(([text, format]) => linker.link(text, format, base).text);
  return JSON.stringify(linked);
}"""
MORE_MARKUP = [
    *"[[B7]] [[a]] [[A]] [[caos:1.3|there]] [[A7.99]] [thread=1] [/thread] [q] [c] [/c]".split(),
    *["\n", "\n\n", "\n1. ", "\n  ", "\n\t", "\n~~~\n", "\n```\n", "\n<div>", "\n---\n", "\n# "],
    *["[x]", "<script>", "</script>", '<p class="no-asl-ref">', "😀", "&nbsp;"],
]


def generated_posts(count):
    # JavaScript's scanner knows only ASCII at a word's boundary.
    chance = random.Random(1)
    words = [fragment for fragment in FRAGMENTS if fragment != "é"]
    for _ in range(count):
        parts = chance.choices(words, k=6) + chance.choices(MARKUP + MORE_MARKUP, k=16)
        yield "".join(chance.sample(parts, len(parts))), chance.choice([*FORMATS, "markdown"])


def test_the_page_links_what_python_links(page, site_url, library):
    posts = [(document.source, form) for document in DOCUMENTS for form in FORMATS]
    posts += generated_posts(2000)
    page.goto(site_url + "link.html")
    linked = json.loads(page.evaluate(LINKED, [json.dumps(posts), BASE]))
    for (text, form), linked_text in zip(posts, linked, strict=True):
        assert linked_text == library.link(text, form, base_url=BASE), (text, form)


def test_the_form(new_page, site_url):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto(site_url + "link.html")
    address, advice = page.get_by_label("The site’s address"), page.locator("#address_advice")
    state, copy = page.locator("output"), page.get_by_role("button", name="Copy")
    expect(advice).to_contain_text("can reach 127.0.0.1")
    copy.click()
    expect(state).to_contain_text("Nothing to copy")

    page.get_by_label("Your post").fill("[b]A11.19[/b] [code]A7.2[/code] and A7.99")
    linked = f"[b][url={BASE}A11.html#A11.19]A11.19[/url][/b] [code]A7.2[/code] and A7.99"
    for typed, remark, result in [
        (BASE + "index.html", "a page’s address", linked),
        (BASE + "entries/terrain-chart.html?q=x#y", "a page’s address", linked),
        ("rules.example", "Give the address", ""),
        (BASE[:-1], "", linked),
    ]:
        address.fill(typed)
        expect(page.get_by_label("Linked")).to_have_value(result)
        expect(advice).to_contain_text(remark)
    expect(advice).to_be_hidden()
    expect(state).to_have_text("1 linked. Not on this site: A7.99.")
    copy.click()
    expect(state).to_have_text("Copied.")
    assert page.evaluate("navigator.clipboard.readText()") == linked

    for private in ("localhost:8000", "192.168.1.5", "[::1]", "my-pc.local"):
        address.fill(f"http://{private}/")
        expect(advice).to_contain_text("public address")
    address.fill(BASE)
    page.get_by_label("Format").select_option("html")
    page.goto(site_url + "link.html?again")
    expect(address).to_have_value(BASE)
    expect(page.get_by_label("Format")).to_have_value("html")
