"""A tree in the languages of Graphviz and Mermaid."""

import re
from typing import NamedTuple

from asl_ref.cli.tree_views import all_nodes, legend, reason_of
from asl_ref.library.trees import Tree, TreeNode

_EXCEPTION_COLOR = "#c2410c"


class _Arrow(NamedTuple):
    start: str
    end: str
    # The node that has the arrow's reason.
    child: TreeNode


def _graph(tree: Tree) -> tuple[dict[str, str], list[_Arrow]]:
    """Each rule's caption, and the arrows, which run from the rule that cites, changes or uses."""
    nodes = all_nodes(tree)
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
    lines += [f"  label={quoted(legend(tree))};"] if legend(tree) else []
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
    if legend(tree):
        lines.append(f"  %% {legend(tree)}")
    return "\n".join([*lines, ""])
