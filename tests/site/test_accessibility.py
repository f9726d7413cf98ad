"""Each kind of page fits a phone, and has no serious fault of accessibility that axe can find."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.site.conftest import PHONE

# axe takes several seconds over each of the long pages.
LONG = pytest.mark.full_size
PAGES = [
    pytest.param("index.html", "light"),
    pytest.param("index.html?q=stone building TEM", "dark"),
    pytest.param("A.html", "light", marks=LONG),
    pytest.param("A11.html#A11.11", "dark", marks=LONG),
    pytest.param("A7.html#A7.3", "light", marks=LONG),
    pytest.param("entries/terrain-chart.html", "dark", marks=LONG),
    pytest.param("entries/close-combat-charts.html", "light", marks=LONG),
    pytest.param("entries/rout-checklist.html", "dark"),
    pytest.param("books/caos/1.html", "light", marks=LONG),
    pytest.param("glossary.html", "dark", marks=LONG),
    pytest.param("link.html", "light"),
]


@pytest.mark.parametrize(("path", "color_scheme"), PAGES)
def test_no_sideways_scrolling_and_no_serious_finding(new_page, site_url, path, color_scheme):
    page = new_page(**PHONE, color_scheme=color_scheme)
    page.goto(site_url + path, wait_until="networkidle")
    # A long section repeats one pattern, so only the rule in its address is checked.
    checked_part = "article:target" if "#" in path else None
    if checked_part:
        for field in page.locator(".calculator[open] input[inputmode]").all():
            field.fill("7")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    findings = Axe().run(page, context=checked_part).response["violations"]
    serious = [finding for finding in findings if finding["impact"] in ("serious", "critical")]
    assert [(finding["id"], finding["nodes"][0]["html"]) for finding in serious] == []
