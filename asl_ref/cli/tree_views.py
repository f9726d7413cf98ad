"""A tree as rows of text, and as JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

from asl_ref.cli.console import Row, Span
from asl_ref.cli.explanation_views import IMPLIED
from asl_ref.library.entries import BUNDLED
from asl_ref.library.trees import Tree, TreeNode

RELATIONS = {
    "cites": "cites",
    "cited_by": "is cited by",
    "sub_rules": "has the sub-rules",
    "changed_by": "is changed by",
    "used_in": "has its terms used in",
}
# A search hit shows so many of its branches.
_MOST_UNDER_HIT = 6


def tree_rows(tree: Tree) -> Iterator[Row]:
    """A whole tree, and after it the root's own sub-rules."""
    root = tree.root
    verb = f" {RELATIONS[tree.relation]} {legend(tree)}".rstrip() + ":" if root.children else ""
    yield Row([(root.id, "id"), (f"  {root.label}", "title"), *_counts(root), (verb, "dim")])
    yield from branch_rows(root)
    if tree.sub_rules:
        yield Row([("Its sub-rules:", "dim")])
        yield from _node_rows(tree.sub_rules, "", ends=True)


def hit_tree_rows(tree: Tree, indent: str = "  ") -> Iterator[Row]:
    """The tree under a search hit. Where it must be cut, its exceptions are kept."""
    if tree.root.children:
        other = "" if tree.relation == "cites" else "cites nothing, and "
        written = any(node.why_origin == BUNDLED for node in tree.root.children)
        whose = " (model-written reasons)" if written else ""
        heading = f"It {other}{RELATIONS[tree.relation]}{whose}:"
        yield Row([(heading, "dim")], indent)
        yield from branch_rows(tree.root, indent, _MOST_UNDER_HIT)


def branch_rows(node: TreeNode, indent: str = "", most: int | None = None) -> Iterator[Row]:
    """A row for each node under a node; of its own children, at `most` so many."""
    left_out = max(0, len(node.children) - most) if most else 0
    # One more row says as much as "and 1 more".
    if left_out <= 1:
        yield from _node_rows(node.children, indent, ends=True)
        return
    kept = sorted(node.children, key=lambda child: not child.exception)[:most]
    yield from _node_rows(kept, indent, ends=False)
    more = f'and {left_out} more: asl-ref tree "{node.id}"'
    yield Row([(more, "dim")], indent + "└─ ", indent + "   ")


def _node_rows(nodes: Sequence[TreeNode], indent: str, *, ends: bool) -> Iterator[Row]:
    for node in nodes:
        last = ends and node is nodes[-1]
        below = indent + ("   " if last else "│  ")
        hang = below + ("│  " if node.children else "   ")
        yield Row(_spans(node), indent + ("└─ " if last else "├─ "), hang)
        yield from branch_rows(node, below)


def _spans(node: TreeNode) -> list[Span]:
    if not node.known:
        return [(node.id, "warning"), ("  not in the library", "dim"), *_reason(node)]
    if node.repeat:
        return [(f"{node.id}  {node.label}", "dim"), *_reason(node), (" (repeat)", "dim")]
    name = (f"  {node.label}", "title" if node.why else "")
    return [(node.id, "cite"), name, *_counts(node), *_reason(node)]


def _counts(node: TreeNode) -> list[Span]:
    spans = []
    if node.errata:
        spans.append((f" [{node.errata} {'erratum' if node.errata == 1 else 'errata'}]", "warning"))
    if node.rulings:
        spans.append((f" [{node.rulings} Q&A]", "imported"))
    return spans


def _reason(node: TreeNode) -> list[Span]:
    if not node.why:
        return []
    spans = [(" — ", "dim")]
    if node.exception:
        spans.append(("EXCEPTION: " if node.link == "exception" else "CHANGE: ", "warning"))
    spans.append((reason_of(node), ""))
    if node.implied:
        spans.append((" *", "dim"))
    return spans


def reason_of(node: TreeNode) -> str:
    """Why a node is there. The words of the user's own source stand in quotation marks."""
    if not node.why:
        return ""
    return node.why if node.why_origin == BUNDLED else f"“{node.why}”"


def legend(tree: Tree) -> str:
    """Whose words the reasons of a tree are, and what its mark means; or nothing."""
    nodes = all_nodes(tree)
    origins = dict.fromkeys(node.why_origin for node in nodes if node.why_origin)
    imported = ", ".join(origin for origin in origins if origin != BUNDLED)
    parts = ["model-written reasons"] if BUNDLED in origins else []
    parts += [f"“quoted” from {imported}"] if imported else []
    parts += [IMPLIED] if any(node.implied for node in nodes) else []
    return f"({'; '.join(parts)})" if parts else ""


def all_nodes(tree: Tree) -> list[TreeNode]:
    """Every node of a tree, level by level."""
    nodes = [tree.root]
    for node in nodes:
        nodes += node.children
    return nodes


def tree_json(tree: Tree) -> dict[str, Any]:
    """What `tree --json` prints."""

    def plain(node: TreeNode) -> dict[str, Any]:
        return {**vars(node), "children": list(map(plain, node.children))}

    sub_rules = list(map(plain, tree.sub_rules))
    return {"relation": tree.relation, **plain(tree.root), "sub_rules": sub_rules}
