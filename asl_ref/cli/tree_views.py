"""A tree as rows of text, as JSON, and in the languages of Graphviz and Mermaid."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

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
_EXCEPTION_COLOR = "#c2410c"


def tree_rows(tree: Tree) -> Iterator[Row]:
    """A whole tree, and after it the root's own sub-rules."""
    root = tree.root
    verb = f" {RELATIONS[tree.relation]} {_legend(tree)}".rstrip() + ":" if root.children else ""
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
        heading = f"It {other}{RELATIONS[tree.relation]}{' (model-written reasons)' * written}:"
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
    errata = f" [{node.errata} {'erratum' if node.errata == 1 else 'errata'}]"
    rulings = f" [{node.rulings} Q&A]"
    return [(errata * bool(node.errata), "warning"), (rulings * bool(node.rulings), "imported")]


def _reason(node: TreeNode) -> list[Span]:
    if not node.why:
        return []
    tag = "" if not node.exception else "EXCEPTION: " if node.link == "exception" else "CHANGE: "
    return [(" — ", "dim"), (tag, "warning"), (reason_of(node), ""), (" *" * node.implied, "dim")]


def reason_of(node: TreeNode) -> str:
    """Why a node is there. The words of the user's own source stand in quotation marks."""
    return "" if not node.why else node.why if node.why_origin == BUNDLED else f"“{node.why}”"


def _legend(tree: Tree) -> str:
    """Whose words the reasons of a tree are, and what its mark means; or nothing."""
    nodes = _all_nodes(tree)
    origins = dict.fromkeys(node.why_origin for node in nodes if node.why_origin)
    imported = ", ".join(origin for origin in origins if origin != BUNDLED)
    parts = ["model-written reasons"] if BUNDLED in origins else []
    parts += [f"“quoted” from {imported}"] if imported else []
    parts += [IMPLIED] if any(node.implied for node in nodes) else []
    return f"({'; '.join(parts)})" if parts else ""


def _all_nodes(tree: Tree) -> list[TreeNode]:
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


class _Arrow(NamedTuple):
    start: str
    end: str
    # The node that has the arrow's reason.
    child: TreeNode


def _graph(tree: Tree) -> tuple[dict[str, str], list[_Arrow]]:
    """Each rule's caption, and the arrows, which run from the rule that cites, changes or uses."""
    nodes = _all_nodes(tree)
    inward = tree.relation not in ("cites", "sub_rules")
    arrows = [
        _Arrow(child.id, node.id, child) if inward else _Arrow(node.id, child.id, child)
        for node in nodes
        for child in node.children
    ]
    return {node.id: f"{node.id} {node.label}".strip() for node in nodes}, arrows


def dot(tree: Tree) -> str:
    """The tree for Graphviz. An exception's arrow is bold, and an implied one dashed."""

    def quoted(text: str) -> str:
        return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'

    def edge(start: str, end: str, child: TreeNode) -> str:
        why = reason_of(child)
        looks = [f"label={quoted(why)}"] if why else []
        looks += [f'color="{_EXCEPTION_COLOR}", penwidth=2'] if child.exception else []
        looks += ["style=dashed"] if child.implied else []
        attributes = f" [{', '.join(looks)}]" if looks else ""
        return f"  {quoted(start)} -> {quoted(end)}{attributes};"

    captions, arrows = _graph(tree)
    lines = ["digraph rules {", "  rankdir=LR;", "  node [shape=box];"]
    lines += [f"  label={quoted(_legend(tree))};"] if _legend(tree) else []
    lines += [f"  {quoted(key)} [label={quoted(text)}];" for key, text in captions.items()]
    return "\n".join([*lines, *(edge(*arrow) for arrow in arrows), "}", ""])


def mermaid(tree: Tree) -> str:
    """The tree for Mermaid. An exception's arrow is bold, and an implied one dashed."""

    def escaped(text: str) -> str:
        return re.sub(r"[^\w .,()/'›…“”+-]", lambda sign: f"#{ord(sign[0])};", text)

    captions, arrows = _graph(tree)
    names = {key: f"n{number}" for number, key in enumerate(captions)}
    lines = ["flowchart LR"]
    lines += [f'  {names[key]}["{escaped(text)}"]' for key, text in captions.items()]
    for number, (start, end, child) in enumerate(arrows):
        why = f'|"{escaped(reason_of(child))}"|' if child.why else ""
        lines.append(f"  {names[start]} {'-.->' if child.implied else '-->'}{why} {names[end]}")
        if child.exception:
            lines.append(f"  linkStyle {number} stroke:{_EXCEPTION_COLOR},stroke-width:3px;")
    return "\n".join([*lines, *([f"  %% {_legend(tree)}"] if _legend(tree) else []), ""])
