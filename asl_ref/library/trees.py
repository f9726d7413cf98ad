"""Trees over the graph: what a rule cites, what cites or changes it, or what stands under it."""

from collections import deque
from dataclasses import dataclass, field, replace
from typing import Literal

from asl_ref.errors import Advice, Retry
from asl_ref.library.entries import BUNDLED
from asl_ref.library.linked import LinkedEntry
from asl_ref.library.links import Link
from asl_ref.library.snapshot import Snapshot

Relation = Literal["cites", "cited_by", "sub_rules", "changed_by", "used_in"]
# With no relation asked for, a tree shows the first of these that has anything.
_FALLBACKS: tuple[Relation, ...] = ("cites", "sub_rules", "cited_by")
# Past this depth nothing is new, and a chain of citations could overflow the stack.
MAX_DEPTH = 50
DEFAULT_DEPTH = 2
# A readable tree of more lines is cut to one level, unless a depth was asked for.
_MOST_LINES = 100
_NOTHING = {
    "cites": "cites nothing",
    "cited_by": "is cited by nothing",
    "sub_rules": "has no sub-rules",
    "changed_by": "is changed by no rule that the library knows of",
    "used_in": "defines no term that another rule uses",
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
    # The relation of the link between this rule and the one above it, and the reason for it.
    link: str | None = None
    why: str | None = None
    # Where the reason is from: "bundled" if it is model-written, or else the name of a source.
    why_origin: str | None = None
    # The book prints no citation between the two.
    implied: bool = False
    # One of the two rules is an exception to the other, or this one changes the one above.
    exception: bool = False
    # How many Q&A and errata stand beside it.
    rulings: int = 0
    errata: int = 0


@dataclass(frozen=True)
class Tree:
    """A tree, and the relation that leads from each node to its children."""

    relation: Relation
    root: TreeNode
    # Where it is empty, or is not the tree that was asked for, sentences that say so.
    notes: tuple[str, ...] = ()
    # The root's own sub-rules, unless they are its children already.
    sub_rules: tuple[TreeNode, ...] = ()


def build_tree(
    snapshot: Snapshot, entry: LinkedEntry, relation: Relation | None, depth: int
) -> Tree:
    """The tree of an entry's relatives: for A7.9 and "changed_by", A25.7 and the others."""
    asked = relation or "cites"
    notes = () if getattr(entry, asked) else (f"{entry.id} {_NOTHING[asked]}.",)
    if relation is None:
        relation = next((other for other in _FALLBACKS if getattr(entry, other)), "cites")
    root = _node(snapshot, entry.id, entry)
    # What uses a term is a list: the terms that those rules define have nothing to do with it.
    deepest = 1 if relation == "used_in" else MAX_DEPTH
    _add_branches(snapshot, root, entry, relation, min(depth, deepest))
    below = () if relation == "sub_rules" else entry.sub_rules
    sub_rules = tuple(_node(snapshot, child, snapshot[child]) for child in below)
    return Tree(relation, root, notes, sub_rules)


def _add_branches(
    snapshot: Snapshot, root: TreeNode, root_entry: LinkedEntry, relation: Relation, depth: int
) -> None:
    """List every direct relative of each rule, but expand a rule only at its shallowest place."""
    seen: dict[str, LinkedEntry | None] = {root.id: root_entry}
    waiting = deque([(root, root_entry, depth)])
    while waiting:
        node, entry, levels = waiting.popleft()
        relatives = _relatives(entry, relation)
        if levels <= 0:
            if node is root or relation != "used_in":
                node.more = len(relatives)
            continue
        for target, link in relatives.items():
            is_repeat = target in seen
            if not is_repeat:
                seen[target] = snapshot.get(target)
            relative = seen[target]
            child = _node(snapshot, target, relative)
            child.repeat = is_repeat
            if relative and relation == "used_in":
                link = _use_of_terms(entry, relative)
            if link:
                _explain(child, link, relation)
            node.children.append(child)
            if relative and not is_repeat:
                waiting.append((child, relative, levels - 1))


def _node(snapshot: Snapshot, entry_id: str, entry: LinkedEntry | None) -> TreeNode:
    if not entry:
        return TreeNode(entry_id, "", "", known=False)
    node = TreeNode(entry_id, entry.title, entry.distinct_label)
    if entry.attached:
        counts = snapshot.count_attached(entry_id)
        node.rulings, node.errata = counts["qa"], counts["errata"]
    return node


def _relatives(entry: LinkedEntry, relation: Relation) -> dict[str, Link | None]:
    """The ids that a relation leads to, each with its link if it has one."""
    if relation == "changed_by":
        return {link.id: link for link in entry.changed_by}
    links = {"cites": entry.links, "cited_by": entry.backlinks}.get(relation, ())
    by_id = {link.id: link for link in links}
    return {target: by_id.get(target) for target in getattr(entry, relation)}


def _explain(node: TreeNode, link: Link, relation: Relation) -> None:
    node.link, node.why, node.why_origin = link.relation, link.why, link.source or BUNDLED
    node.implied = link.implied
    changes_parent = link.relation == "changes" and relation != "cites"
    node.exception = link.relation == "exception" or changes_parent


def _use_of_terms(defining: LinkedEntry, using: LinkedEntry) -> Link | None:
    """A link whose reason is the clause in which an entry uses one of another's terms."""
    from asl_ref.library.clauses import Clauses
    from asl_ref.library.terms import first_use

    spellings = [spelling for term in defining.terms for spelling in term.spellings]
    texts = [(using.text, using.origin), (using.summary, BUNDLED)]
    texts += [(point, using.points_origin) for point in (*using.points, *using.also)]
    for text, origin in texts:
        if place := first_use(text, spellings):
            why = Clauses(text).around(*place)[1]
            return Link(using.id, "uses", why, source="" if origin == BUNDLED else origin)
    return None


def readable_tree(
    snapshot: Snapshot, entry: LinkedEntry, relation: Relation | None, depth: int | None
) -> Tree:
    """A tree for a person: never a flood, and never empty while there is something else to show."""
    tree = build_tree(snapshot, entry, relation, DEFAULT_DEPTH if depth is None else depth)
    if depth is None and (lines := _size(tree.root)) > max(_MOST_LINES, len(tree.root.children)):
        deeper = Retry(f"see all {lines} rules", "depth", str(DEFAULT_DEPTH))
        note = Advice("This is one level.", [deeper])
        return replace(build_tree(snapshot, entry, relation, 1), notes=(*tree.notes, note))
    if tree.root.children or tree.root.more or relation in ("changed_by", "used_in"):
        return tree
    other = build_tree(snapshot, entry, None, 1)
    if other.root.children:
        return replace(other, notes=tree.notes)
    if entry.parent:
        neighbors = build_tree(snapshot, snapshot[entry.parent], "sub_rules", 1)
        return replace(neighbors, notes=(f"{tree.notes[0]} These are its neighbors.",))
    return tree


def _size(node: TreeNode) -> int:
    return sum(1 + _size(child) for child in node.children)
