"""Trees over the graph: what a rule cites, what cites it, or what stands under it."""

from collections import deque
from dataclasses import dataclass, field, replace
from typing import Literal

from asl_ref.library.linked import LinkedEntry
from asl_ref.library.snapshot import Snapshot

Relation = Literal["cites", "cited_by", "sub_rules"]
# With no relation asked for, a tree shows the first of these that has anything.
_FALLBACKS: tuple[Relation, ...] = ("cites", "sub_rules", "cited_by")
# Past this depth nothing is new, and a chain of citations could overflow the stack.
MAX_DEPTH = 50
DEFAULT_DEPTH = 2
# A fitted tree of more lines is cut to one level, unless a depth was asked for.
_FLOOD = 100
_NOTHING = {
    "cites": "cites nothing",
    "cited_by": "is cited by nothing",
    "sub_rules": "has no sub-rules",
}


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
    # Where it is empty, or is not the tree that was asked for, sentences that say so.
    notes: tuple[str, ...] = ()


def grow(snapshot: Snapshot, entry: LinkedEntry, relation: Relation | None, depth: int) -> Tree:
    """List every direct relative of each rule, but expand a rule only at its shallowest place."""
    asked = relation or "cites"
    notes = () if getattr(entry, asked) else (f"{entry.id} {_NOTHING[asked]}.",)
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
    return Tree(relation, root, notes)


def fit(
    snapshot: Snapshot, entry: LinkedEntry, relation: Relation | None, depth: int | None
) -> Tree:
    """A tree for a person: never a flood, and never empty while there is something else to show."""
    tree = grow(snapshot, entry, relation, DEFAULT_DEPTH if depth is None else depth)
    if depth is None and (lines := _size(tree.root)) > max(_FLOOD, len(tree.root.children)):
        note = f"This is one level; --depth {DEFAULT_DEPTH} shows {lines} rules."
        return replace(grow(snapshot, entry, relation, 1), notes=(*tree.notes, note))
    if tree.root.children or tree.root.more:
        return tree
    other = grow(snapshot, entry, None, 1)
    if other.root.children:
        return replace(other, notes=tree.notes)
    if entry.parent:
        neighbors = grow(snapshot, snapshot[entry.parent], "sub_rules", 1)
        return replace(neighbors, notes=(f"{tree.notes[0]} These are its neighbors.",))
    return tree


def _size(node: TreeNode) -> int:
    return sum(1 + _size(child) for child in node.children)
