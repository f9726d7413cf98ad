"""Links between rules: how two rules bear on each other, and why."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

# For a link from X to Y. exception: Y makes an exception to X. changes: X makes an exception to Y,
# or adds to it. uses: X relies on Y. see: Y is related.
RELATIONS = ("exception", "changes", "uses", "see")
# A longer list of changes is grouped by section.
_MOST_UNGROUPED = 8
# Those after this many are folded away.
_MOST_UNFOLDED = 12
# It is not worth a fold to hide fewer.
_FEWEST_FOLDED = 3


class Link(NamedTuple):
    """One end of a link: `Link("A25.7", "exception", "Finns never Cower")`.

    `id` is the rule at the other end. The relation is always that of the rule the link starts from.
    """

    id: str
    relation: str
    why: str
    # The book prints no citation there.
    implied: bool = False
    # The reason is the clause around a citation, in the text of the rule that it starts from.
    quoted: bool = False
    # The range, such as A7.5-A7.55, that the link was written to, if it was.
    range: str = ""
    # The user's source that gave the reason. Without one it is model-written.
    source: str = ""
    # Among what changes a rule, the title of the section that `id` stands in.
    subject: str = ""


class Subject(NamedTuple):
    """The changes that come from one section. In a short list there is one, with no title."""

    title: str
    links: list[Link]


def by_subject(
    changes: Iterable[Link], *, fold: bool = True
) -> tuple[list[Subject], list[Subject]]:
    """What changes a rule, as it is read: the groups that show, and those that are folded.

    An exception that is a range stands once, at its first rule. No other link keeps its `range`.
    """
    links: list[Link] = []
    ranges: set[str] = set()
    for link in changes:
        if link.relation != "exception":
            links.append(link._replace(range=""))
        elif not link.range or link.range not in ranges:
            links.append(link)
            ranges.add(link.range)
    if len(links) <= _MOST_UNGROUPED:
        return [Subject("", links)] if links else [], []
    is_long = fold and len(links) >= _MOST_UNFOLDED + _FEWEST_FOLDED
    shown = _MOST_UNFOLDED if is_long else len(links)
    return _grouped(links[:shown]), _grouped(links[shown:])


def _grouped(links: Sequence[Link]) -> list[Subject]:
    groups = groupby(links, key=lambda link: link.subject)
    return [Subject(title, list(group)) for title, group in groups]
