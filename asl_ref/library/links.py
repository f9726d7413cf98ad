"""Links between rules: how two rules bear on each other, and why."""

from typing import NamedTuple

# For a link from X to Y. exception: Y makes an exception to X. changes: X makes an exception to Y,
# or adds to it. uses: X relies on Y. see: Y is related.
RELATIONS = ("exception", "changes", "uses", "see")


class Link(NamedTuple):
    """One end of a link: `Link("A25.7", "exception", "Finns never Cower")`.

    `id` is the rule at the other end. The relation is always that of the rule the link starts from.
    """

    id: str
    relation: str
    why: str
    # The book prints no citation there.
    implied: bool = False
    # The reason is in the words of the user's own source, and is not model-written.
    quoted: bool = False
    # The range, such as A7.5-A7.55, that the link was written to, if it was.
    range: str = ""
