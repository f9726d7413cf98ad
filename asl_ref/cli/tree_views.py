"""A tree as rows of text, as JSON, and in the languages of Graphviz and Mermaid."""

import re
from collections.abc import Iterator
from typing import Any

from asl_ref.cli.console import Row, Span
from asl_ref.library.trees import Tree, TreeNode

RELATIONS = {"cites": "cites", "cited_by": "is cited by", "sub_rules": "has the sub-rules"}


def branch_rows(node: TreeNode, indent: str = "", most: int | None = None) -> Iterator[Row]:
    """A row for each node under a node; of its own children, at `most` so many."""
    left_out = max(0, len(node.children) - most) if most else 0
    # One more row says as much as "and 1 more".
    shown = node.children[:most] if left_out > 1 else node.children
    for child in shown:
        last = child is node.children[-1]
        below = indent + ("   " if last else "│  ")
        yield Row(_label(child), indent + ("└─ " if last else "├─ "), below)
        yield from branch_rows(child, below)
    if left_out > 1:
        more = f'and {left_out} more: asl-ref tree "{node.id}"'
        yield Row([(more, "dim")], indent + "└─ ", indent + "   ")


def _label(node: TreeNode) -> list[Span]:
    if not node.known:
        return [(node.id, "warning"), ("  not in the library", "dim")]
    if node.repeat:
        return [(f"{node.id}  {node.label} (repeat)", "dim")]
    return [(node.id, "cite"), (f"  {node.label}", "")]


def tree_json(tree: Tree) -> dict[str, Any]:
    """What `tree --json` prints."""

    def plain(node: TreeNode) -> dict[str, Any]:
        return {**vars(node), "children": list(map(plain, node.children))}

    return {"relation": tree.relation, **plain(tree.root)}


def _graph(tree: Tree) -> tuple[dict[str, str], list[tuple[str, str]]]:
    """Each rule's caption, and the arrows, which run from the rule that cites."""
    captions, arrows, waiting = {}, [], [tree.root]
    for node in waiting:
        captions[node.id] = f"{node.id} {node.label}".strip()
        waiting += node.children
        arrows += [(node.id, child.id) for child in node.children]
    return captions, [(b, a) for a, b in arrows] if tree.relation == "cited_by" else arrows


def dot(tree: Tree) -> str:
    """The tree for Graphviz."""

    def quoted(text: str) -> str:
        return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'

    captions, arrows = _graph(tree)
    lines = ["digraph rules {", "  rankdir=LR;", "  node [shape=box];"]
    lines += [f"  {quoted(key)} [label={quoted(text)}];" for key, text in captions.items()]
    lines += [f"  {quoted(start)} -> {quoted(end)};" for start, end in arrows]
    return "\n".join([*lines, "}", ""])


def mermaid(tree: Tree) -> str:
    """The tree for Mermaid."""

    def escaped(text: str) -> str:
        return re.sub(r"[^\w .,()/'›-]", lambda sign: f"#{ord(sign[0])};", text)

    captions, arrows = _graph(tree)
    names = {key: f"n{number}" for number, key in enumerate(captions)}
    lines = ["flowchart LR"]
    lines += [f'  {names[key]}["{escaped(text)}"]' for key, text in captions.items()]
    lines += [f"  {names[start]} --> {names[end]}" for start, end in arrows]
    return "\n".join([*lines, ""])
