"""Links from a text to the calculators that it marks, as a checklist's step does."""

from collections.abc import Callable
from html import escape

from asl_ref.library.clauses import CALCULATOR_MARK
from asl_ref.publish.plan import Page, Plan


def with_calculator_links(plan: Plan, page: Page, text: str, markup: Callable[[str], str]) -> str:
    """`[calc rally]` becomes a link to that form. `markup` writes the text around the marks."""
    pieces = CALCULATOR_MARK.split(text)
    pieces[::2] = map(markup, pieces[::2])
    pieces[1::2] = [_link(plan, page, name) for name in pieces[1::2]]
    return "".join(pieces)


def _link(plan: Plan, page: Page, name: str) -> str:
    catalog = plan.contents.catalog
    if name not in catalog.listed:
        return f"[calc {name}]"
    declared = catalog.declarations[name].data
    title = escape(str(declared.get("short_title") or declared.get("title", name)))
    return f'<a class="to-calculator" href="{page.root}calculators.html?calc={name}">{title}</a>'
