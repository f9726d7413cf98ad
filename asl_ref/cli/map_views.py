"""The map of a rule's neighborhood, as SVG: what it leans on, and across from that what changes it.

`site/static/trees/map.js` draws the same picture on the page, and a test holds the two together.
"""

import re
from collections.abc import Callable, Sequence
from html import escape
from typing import NamedTuple

from asl_ref.citations.ids import numbered_id, split_book
from asl_ref.cli.tree_views import reason_of
from asl_ref.library.folders import shipped
from asl_ref.library.trees import TreeNode

# In pixels.
_WIDTH = 640
_SIDE_BOX_WIDTH = 240
_ROOT_BOX_WIDTH = 104
_LINE_HEIGHT = 15
_PADDING = 5
_GAP = 6
_TOP = 24
# The root's box stands no lower than this, so that it is in sight on a tall map.
_LOWEST_MIDDLE = 260
# The characters that fit in a line of each box, and of a reason.
_SIDE_LETTERS = 31
_ROOT_LETTERS = 12
_REASON_LETTERS = 37
_MOST_LINES = 3
# A side of more rules than this shows no reasons, so that it stays in sight.
_MOST_EXPLAINED = 12
_LEANING = ("uses", "changes", "see")
_LEGEND = (
    "Filled: an exception that the rule names. Dashed: the book cites nothing there.",
    "Reasons are model-written, unless they are in quotation marks.",
)
_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


class RuleBox(NamedTuple):
    """A rule in its place. `style` is "root", "plain", "change" or "exception"."""

    node: TreeNode
    style: str
    x: int
    y: int
    width: int
    height: int
    # The first has the rule's number.
    lines: list[str]


def wrapped(text: str, letters: int, most: int) -> list[str]:
    """A text in lines of so many letters, and at `most` so many lines.

    >>> wrapped("never Cower at all", 11, 1)
    ['never Cowe…']
    """
    lines: list[str] = []
    for word in text.split():
        if lines and (len(lines) == most or len(lines[-1]) + 1 + len(word) <= letters):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return [line if len(line) <= letters else f"{line[: letters - 1].rstrip()}…" for line in lines]


def _name(node: TreeNode) -> str:
    """The number and the label. A long label loses its context first."""
    local = split_book(node.id)[1]
    number = local if numbered_id(local) or not node.label else ""
    is_long = len(number) + 1 + len(node.label) > _SIDE_LETTERS
    return f"{number} {node.label.rpartition(' › ')[2] if is_long else node.label}".strip()


def _column(nodes: Sequence[TreeNode], *, on_right: bool) -> list[RuleBox]:
    """Boxes from the top down: on the left what the rule leans on, on the right what changes it."""
    x = _WIDTH - _SIDE_BOX_WIDTH if on_right else 0
    boxes, y = [], _TOP
    for node in nodes:
        why = reason_of(node) if len(nodes) <= _MOST_EXPLAINED else ""
        lines = wrapped(_name(node), _SIDE_LETTERS, 1) + wrapped(why, _REASON_LETTERS, _MOST_LINES)
        style = "plain"
        if on_right:
            style = "exception" if node.link == "exception" else "change"
        boxes.append(
            RuleBox(
                node, style, x, y, _SIDE_BOX_WIDTH, len(lines) * _LINE_HEIGHT + 2 * _PADDING, lines
            )
        )
        y += boxes[-1].height + _GAP
    return boxes


def lay_out(
    root: TreeNode, cites: Sequence[TreeNode], changes: Sequence[TreeNode]
) -> list[RuleBox]:
    """The rule's own box, and then those of both sides. What it relies on stands highest."""
    changing = {node.id for node in changes}
    leaning = [node for node in cites if node.id not in changing]
    leaning.sort(key=lambda node: _LEANING.index(node.link if node.link in _LEANING else "see"))
    sides = _column(leaning, on_right=False), _column(changes, on_right=True)
    heights = [side[-1].y + side[-1].height - _TOP if side else 0 for side in sides]
    lines = wrapped(_name(root), _ROOT_LETTERS, _MOST_LINES + 1)
    height = len(lines) * _LINE_HEIGHT + 2 * _PADDING
    middle = min(max(*heights, height) // 2, _LOWEST_MIDDLE)
    x, y = (_WIDTH - _ROOT_BOX_WIDTH) // 2, _TOP + middle - height // 2
    boxes = [RuleBox(root, "root", x, y, _ROOT_BOX_WIDTH, height, lines)]
    for side, tall in zip(sides, heights, strict=True):
        boxes += [box._replace(y=box.y + max(0, middle - tall // 2)) for box in side]
    return boxes


def _text(words: str, x: int, y: int, style: str) -> str:
    return f'<text class="{style}" x="{x}" y="{y}">{escape(words)}</text>'


def _line(root: RuleBox, box: RuleBox) -> str:
    """From the root to a box, by a trunk halfway between them."""
    is_on_right = box.x > root.x
    start, end = (root.x + root.width, box.x) if is_on_right else (root.x, box.width)
    down = box.y + box.height // 2
    path = f"M{start} {root.y + root.height // 2}H{(start + end) // 2}V{down}H{end}"
    return f'<path class="{box.style}" d="{path}"/>'


def _shape(box: RuleBox, url: str) -> str:
    node, x, y = box.node, box.x, box.y
    parts = [f"<title>{escape(' — '.join(filter(None, [_name(node), reason_of(node)])))}</title>"]
    parts += [f'<rect x="{x}" y="{y}" width="{box.width}" height="{box.height}" rx="5"/>']
    for number, line in enumerate(box.lines, 1):
        style = "why" if number > 1 and box.style != "root" else "name"
        parts.append(_text(line, x + _PADDING + 1, y + number * _LINE_HEIGHT + 1, style))
    classes = f"{box.style} implied" if node.implied else box.style
    group = f'<g class="{classes}">{"".join(parts)}</g>'
    return f'<a href="{escape(url)}">{group}</a>' if node.known else group


def svg(boxes: Sequence[RuleBox], url_of: Callable[[str], str]) -> str:
    """A picture that stands alone, with its colors for a light and a dark screen."""
    root, *others = boxes
    foot = max(box.y + box.height for box in boxes) + _GAP
    height = foot + len(_LEGEND) * _LINE_HEIGHT + _GAP
    style = (shipped("site") / "static" / "map.css").read_text("utf-8")
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" class="rule-map" width="{_WIDTH + 16}" '
        f'height="{height}" viewBox="-8 0 {_WIDTH + 16} {height}">',
        f"<title>Map of {escape(_name(root.node))}</title>",
        f"<style>{escape(style, quote=False)}</style>",
        f'<rect class="sheet" x="-8" width="{_WIDTH + 16}" height="{height}"/>',
        _text("It leans on", 0, _LINE_HEIGHT, "heading"),
        _text("What changes it", _WIDTH - _SIDE_BOX_WIDTH, _LINE_HEIGHT, "heading"),
        *(_line(root, box) for box in others),
        *(_shape(box, url_of(box.node.id)) for box in boxes),
        *(_text(line, 0, foot + n * _LINE_HEIGHT, "legend") for n, line in enumerate(_LEGEND, 1)),
    ]
    whole = _NOT_IN_XML.sub(" ", "\n".join([*parts, "</svg>", ""]))
    # In ASCII it is the same picture, whatever encoding a shell redirects it in.
    return whole.encode("ascii", "xmlcharrefreplace").decode()
