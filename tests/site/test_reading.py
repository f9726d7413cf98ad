"""Reading the site in Chromium."""

from playwright.sync_api import expect


def test_a_citation_shows_its_rule_on_hover(page, root):
    page.goto(root + "A11.html#A11.19")
    citation = page.locator('[id="A11.19"] a[data-rule]').first
    citation.hover()
    expect(page.locator(".preview .card-title")).to_contain_text(citation.inner_text())
    assert page.url.endswith("A11.html#A11.19")
