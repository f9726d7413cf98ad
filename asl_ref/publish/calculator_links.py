"""Links from a text to the calculators that it marks, as a checklist's step does."""

from collections.abc import Callable
from html import escape

from asl_ref.library.clauses import CALCULATOR_MARK
from asl_ref.publish.sitemap import Sitemap, SitePage


def with_calculator_links(
    sitemap: Sitemap, page: SitePage, text: str, markup: Callable[[str], str]
) -> str:
    """`[calc rally]` becomes a link to that form. `markup` writes the text around the marks."""
    pieces = CALCULATOR_MARK.split(text)
    pieces[::2] = map(markup, pieces[::2])
    pieces[1::2] = [_link(sitemap, page, name) for name in pieces[1::2]]
    return "".join(pieces)


def _link(sitemap: Sitemap, page: SitePage, name: str) -> str:
    catalog = sitemap.contents.catalog
    if name not in catalog.listed:
        return f"[calc {name}]"
    declared = catalog.declarations[name].data
    title = escape(str(declared.get("short_title") or declared.get("title", name)))
    return f'<a class="to-calculator" href="{page.root}calculators.html?calc={name}">{title}</a>'
