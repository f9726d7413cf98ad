"""An entry's place on the site. Addresses never change once released."""

from asl_ref.citations.ids import (
    DEFAULT_BOOK,
    STEP_PREFIX,
    RuleId,
    is_campaign_rule,
    split_book,
    split_example,
)


def item_id(source: str, local: str) -> str:
    """The id of an attached item. It needs no book, as no two sources share a name."""
    return f"{source}/{local}"


def is_item_id(entry_id: str) -> bool:
    """Whether the id is that of an attached item."""
    return "/" in entry_id


def address(entry_id: str, beside: str | None = None) -> str:
    """`A11.19` is at `A11.html#A11.19`, and `caos:1.3` at `books/caos/1.html#1.3`.

    An attached item is on the page of the entry that it stands `beside`, which is its `parent`:
    `A7.html#perry-sez/412`. Without one, the front page leads to it.
    """
    if is_item_id(entry_id):
        page = address(beside).partition("#")[0] if beside else "index.html"
        return f"{page}#{entry_id}"
    book, local = split_book(entry_id)
    folder = "" if book == DEFAULT_BOOK else f"books/{book}/"
    if local.startswith(STEP_PREFIX):
        return f"{folder}asop.html#{local.removeprefix(STEP_PREFIX)}"
    if is_campaign_rule(local):
        return f"{folder}{local[0]}.html#{local}"
    rule = RuleId.parse(split_example(local)[0])
    if not rule:
        return f"{folder}entries/{local}.html"
    page = str(RuleId(rule.chapter, rule.section))
    return f"{folder}{page}.html" + ("" if local == page else "#" + local.replace(" ", "-"))
