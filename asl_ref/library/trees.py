"""Trees over the graph: what a rule cites, what cites it, or what stands under it."""

from collections import deque
from dataclasses import dataclass, field
from typing import Literal

from asl_ref.library.linked import LinkedEntry
from asl_ref.library.snapshot import Snapshot

Relation = Literal["cites", "cited_by", "sub_rules"]
# With no relation asked for, a tree shows the first of these that has anything.
_FALLBACKS: tuple[Relation, ...] = ("cites", "sub_rules", "cited_by")
# Past this depth nothing is new, and a chain of citations could overflow the stack.
MAX_DEPTH = 50


@dataclass
class TreeNode:
    """One place in a tree."""

    id: str
    title: str
    label: str
    # The rule is expanded at another, shallower or earlier, place.
    repeat: bool = False
    # False for a cited id that the library lacks.
    known: bool = True
    # How many children the depth left out.
    more: int = 0
    children: list["TreeNode"] = field(default_factory=list)


@dataclass(frozen=True)
class Tree:
    """A tree, and the relation that leads from each node to its children."""

    relation: Relation
    root: TreeNode


def grow(snapshot: Snapshot, entry: LinkedEntry, relation: Relation | None, depth: int) -> Tree:
    """List every direct relative of each rule, but expand a rule only at its shallowest place."""
    if relation is None:
        relation = next((each for each in _FALLBACKS if getattr(entry, each)), "cites")
    root = TreeNode(entry.id, entry.title, entry.label)
    seen: dict[str, LinkedEntry | None] = {entry.id: entry}
    waiting = deque([(root, entry, min(depth, MAX_DEPTH))])
    while waiting:
        node, entry, levels = waiting.popleft()
        relatives: tuple[str, ...] = getattr(entry, relation)
        if levels <= 0:
            node.more = len(relatives)
            continue
        for target in relatives:
            repeat = target in seen
            found = seen[target] if repeat else seen.setdefault(target, snapshot.get(target))
            titles = (found.title, found.label) if found else ("", "")
            node.children.append(TreeNode(target, *titles, repeat, found is not None))
            if found and not repeat:
                waiting.append((node.children[-1], found, levels - 1))
    return Tree(relation, root)
