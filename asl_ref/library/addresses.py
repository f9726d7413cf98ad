"""An entry's place on the site. Addresses never change once released."""

from asl_ref.citations.ids import (
    DEFAULT_BOOK,
    STEP_PREFIX,
    RuleId,
    is_campaign_rule,
    split_book,
    split_example,
)


def address(entry_id: str) -> str:
    """`A11.19` is at `A11.html#A11.19`, and `caos:1.3` at `books/caos/1.html#1.3`."""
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
