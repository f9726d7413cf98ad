"""Give a rule its links, each with a relation and a reason."""

from collections.abc import Collection, Iterable

from asl_ref.citations.outline import Outline
from asl_ref.library.attachments import covered
from asl_ref.library.links import Link


def one_per_rule(links: Iterable[Link], outline: Outline, cites: Collection[str]) -> list[Link]:
    """A link for each rule that the given ones lead to. `cites` tells which are implied.

    A link to `A7.5-A7.52` gives three. Of two links to a rule the narrower counts.
    """
    found: dict[str, Link] = {}
    widths: dict[str, int] = {}
    for link in links:
        targets = list(dict.fromkeys(covered(link.id, outline)))
        written = link.id if targets[1:] else ""
        for target in targets:
            if target not in found or len(targets) < widths[target]:
                widths[target] = len(targets)
                found[target] = link._replace(id=target, implied=target not in cites, range=written)
    return list(found.values())
