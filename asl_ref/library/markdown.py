"""Read one Markdown file of the corpus: each heading opens an entry."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from asl_ref.citations.ids import STEP_PREFIX, RuleId, numbered_id, slug, split_example
from asl_ref.errors import either
from asl_ref.library.entries import KINDS, Block, Entry, Paragraph, Snippet, Table
from asl_ref.library.links import RELATIONS, Link

_PLAIN_FIELDS = ("page", "cites", "optional", "kind", "chapter")
# Each of these holds a list, which is indented under it.
_LIST_FIELDS = ("points", "also", "links")
FIELDS = (*_PLAIN_FIELDS, *_LIST_FIELDS)
_LINK = re.compile(r"(?P<relation>\S+) (?P<ids>[^:]+)(?::(?P<why>.*))?")
_FIELD = re.compile(r"(?P<key>[A-Za-z]+):\s*(?P<value>.*)", re.DOTALL)
_CAPTION = "Table:"


class Fault(NamedTuple):
    """Something wrong at a line of the file."""

    line: int
    message: str


@dataclass
class WrittenEntry:
    """An entry, and where its parts stand in the file."""

    entry: Entry
    line: int
    cites_line: int = 0
    block_lines: list[int] = field(default_factory=list)
    # The line of each of the entry's links.
    link_lines: list[int] = field(default_factory=list)
    # Each run of text as it is wrapped in the file, with its first line.
    texts: list[tuple[int, str]] = field(default_factory=list)


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark", {"html": False}).enable("table")


def parse(text: str) -> list[SyntaxTreeNode]:
    """The top-level blocks of a Markdown text."""
    return SyntaxTreeNode(_parser().parse(text)).children


def line_of(node: SyntaxTreeNode) -> int:
    """The line that a block starts on, counted from 1."""
    return node.map[0] + 1 if node.map else 0


def wrapped_text(node: SyntaxTreeNode) -> str:
    """A node's text without its markup, but with its line breaks."""
    if node.type in ("softbreak", "hardbreak"):
        return "\n"
    if not node.children:
        return node.content if node.token else ""
    between = "\n" if node.children[0].block and node.type != "inline" else ""
    return between.join(map(wrapped_text, node.children))


def flat_text(node: SyntaxTreeNode) -> str:
    """A node's text without its markup, on one line."""
    return " ".join(wrapped_text(node).split())


def table_rows(table: SyntaxTreeNode) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Each row's line and cells, the header first."""
    for part in table.children:
        for row in part.children:
            yield line_of(row), tuple(map(flat_text, row.children))


def read_markdown(text: str, *, lenient: bool = False) -> tuple[list[WrittenEntry], list[Fault]]:
    """The entries of a file, and its faults. An entry whose heading is at fault is left out.

    A `lenient` reading passes over a title on top, and takes a heading with no id for a chart.

    >>> (written,), faults = read_markdown("## A7.9 Cowering\\n- page: A21\\n\\nDoubles cower.")
    >>> written.entry.id, written.entry.title, written.entry.page, faults
    ('A7.9', 'Cowering', 'A21', [])
    """
    groups: list[list[SyntaxTreeNode]] = []
    faults: list[Fault] = []
    for node in parse(text):
        if node.type == "heading":
            groups.append([node])
        elif groups:
            groups[-1].append(node)
        elif not (lenient and node.type in ("paragraph", "hr")):
            faults.append(Fault(line_of(node), "text before the first heading is in no entry"))
    entries = [
        _read_entry(heading, body, faults, lenient=lenient)
        for heading, *body in groups
        if body or not lenient
    ]
    return [entry for entry in entries if entry], faults


def _read_entry(
    heading: SyntaxTreeNode, body: list[SyntaxTreeNode], faults: list[Fault], *, lenient: bool
) -> WrittenEntry | None:
    fields = _read_fields(body.pop(0), faults) if body and _holds_fields(body[0]) else {}
    title = flat_text(heading)
    # An entry without a number gets its kind from the field.
    entry = Entry(slug(title), "", title) if "kind" in fields else _numbered(title)
    if not entry and lenient:
        entry = Entry(slug(title), "chart", title)
    if not entry or not entry.id or (not entry.kind and numbered_id(entry.id)):
        advice = "an entry has either an id such as A11.19 or a title and a field `- kind:`"
        faults.append(Fault(line_of(heading), f"malformed heading {title!r}: {advice}"))
        return None
    written = WrittenEntry(entry, line_of(heading))
    for key, item in fields.items():
        for line, value in _values(key, item):
            try:
                _add_value(written, key, value, line)
            except ValueError as error:
                faults.append(Fault(line, f"malformed field `{key}`: {error}"))
    blocks: list[Block] = []
    for node in body:
        _add_blocks(node, blocks, written, faults)
    written.entry = replace(written.entry, blocks=tuple(blocks))
    return written if written.entry.kind else None


def _numbered(heading: str) -> Entry | None:
    words = heading.split(" ")
    # An example's id and a step's take two words.
    for count in (2, 1):
        written = " ".join(words[:count])
        local = numbered_id(written)
        if not local or (count == 2 and written != local):
            continue
        rule = RuleId.parse(split_example(local)[0])
        if rule:
            kind = "example" if split_example(local)[1] else rule.kind
        else:
            kind = "step" if local.startswith(STEP_PREFIX) else "rule"
        return Entry(local, kind, " ".join(words[count:]), chapter=(rule and rule.chapter) or None)
    return None


def _holds_fields(node: SyntaxTreeNode) -> bool:
    if node.type != "bullet_list":
        return False
    first = _FIELD.match(flat_text(node.children[0]))
    return bool(first and (first["key"].islower() or first["key"].lower() in _PLAIN_FIELDS))


def _read_fields(node: SyntaxTreeNode, faults: list[Fault]) -> dict[str, SyntaxTreeNode]:
    fields: dict[str, SyntaxTreeNode] = {}
    for item in node.children:
        match, line = _FIELD.match(flat_text(item)), line_of(item)
        key = match["key"].lower() if match else ""
        if not match or key not in FIELDS:
            faults.append(Fault(line, f"unknown field {flat_text(item)!r}: use {either(FIELDS)}"))
        elif key in fields:
            faults.append(Fault(line, f"the field `{key}` is given twice"))
        else:
            fields[key] = item
    return fields


def _values(key: str, item: SyntaxTreeNode) -> list[tuple[int, str]]:
    """The value of a field with its line, or all the values of one that holds a list."""
    if key not in _LIST_FIELDS:
        return [(line_of(item), flat_text(item).partition(":")[2].strip())]
    first, *rest = item.children
    values = [(line_of(first), flat_text(first).partition(":")[2].strip())]
    for part in rest:
        listed = part.children if part.type.endswith("_list") else [part]
        values += [(line_of(node), flat_text(node)) for node in listed]
    return [(line, value) for line, value in values if value]


def _add_value(written: WrittenEntry, key: str, value: str, line: int) -> None:
    entry = written.entry
    if key == "links":
        link = _link(value)
        if any(earlier.id == link.id for earlier in entry.links):
            raise ValueError(f"the link to {link.id} is given twice")
        written.entry = replace(entry, links=(*entry.links, link))
        written.link_lines.append(line)
    elif key == "points":
        written.entry = replace(entry, points=(*entry.points, value))
    elif key == "also":
        topics = filter(None, map(str.strip, value.split(";")))
        written.entry = replace(entry, also=(*entry.also, *topics))
    else:
        written.entry = _with_field(entry, key, value)
    if key == "cites":
        written.cites_line = line
    elif key in _LIST_FIELDS:
        written.texts.append((line, link.why if key == "links" else value))


def _link(written: str) -> Link:
    match = _LINK.fullmatch(written)
    if not match or numbered_id(match["relation"].rstrip(":")):
        raise ValueError(f"{written!r} is no link; write `exception A25.7: the reason`")
    if match["relation"] not in RELATIONS:
        raise ValueError(f"unknown relation {match['relation']!r}: use {either(RELATIONS)}")
    target, why = _cited(match["ids"].strip()), (match["why"] or "").strip()
    if not why:
        raise ValueError(f"the link to {target} has no reason: write one after a colon")
    return Link(target, match["relation"], why)


def _with_field(entry: Entry, key: str, value: str) -> Entry:
    if key == "cites":
        return replace(entry, cites=tuple(_cited(part.strip()) for part in value.split(",")))
    if key == "page" and re.fullmatch(r"[A-Z]?[0-9]{1,4}", value):
        return replace(entry, page=value)
    if key == "optional" and value in ("yes", "no"):
        return replace(entry, optional=value == "yes")
    if key == "kind" and value in KINDS:
        return replace(entry, kind=value)
    if key == "chapter" and re.fullmatch(r"[A-Z]", value):
        return replace(entry, chapter=value)
    wanted = {"page": "a page such as A30", "optional": "yes or no", "kind": either(KINDS)}
    raise ValueError(f"{value!r} is not {wanted.get(key, 'a capital letter')}")


def _cited(written: str) -> str:
    ends = [numbered_id(end) for end in written.split("-")]
    if len(ends) > 2 or None in ends:
        raise ValueError(f"{written!r} is no id or range; write `A11.5, A7.35-A7.353`")
    return "-".join(filter(None, ends))


def _add_blocks(
    node: SyntaxTreeNode, blocks: list[Block], written: WrittenEntry, faults: list[Fault]
) -> None:
    line = line_of(node)

    def add(block: Block, at: int) -> None:
        blocks.append(block)
        written.block_lines.append(at)

    if node.type == "paragraph":
        add(Paragraph(flat_text(node)), line)
        written.texts.append((line, wrapped_text(node)))
        for offset, row in enumerate(node.children[0].content.split("\n")):
            if re.match(r"#+[A-Za-z0-9]", row):
                faults.append(Fault(line + offset, "a heading needs a space after its #"))
    elif node.type in ("bullet_list", "ordered_list"):
        for item in node.children:
            marker = f"{item.info}." if node.type == "ordered_list" else "-"
            add(Paragraph(flat_text(item), marker), line_of(item))
            written.texts.append((line_of(item), wrapped_text(item)))
    elif node.type == "table":
        caption = _take_caption(blocks, written)
        rows = list(table_rows(node))
        header, *cells = (row for _, row in rows)
        add(Table(caption, header, tuple(cells)), line)
        written.texts += [(at, " | ".join(row)) for at, row in rows]
    elif node.type == "fence" and _is_unclosed(node):
        faults.append(Fault(line, "this fence is never closed"))
    elif node.type == "fence" and node.info.strip().lower() == "toml":
        add(Snippet(node.content), line)
    else:
        what = node.type.replace("_", " ")
        advice = "use paragraphs, lists, tables and ```toml fences"
        faults.append(Fault(line, f"an entry cannot hold this {what}: {advice}"))


def _take_caption(blocks: list[Block], written: WrittenEntry) -> str:
    """The caption of the next table. The paragraph "Table: …" that gives it is taken out."""
    last = blocks[-1] if blocks else None
    if not isinstance(last, Paragraph) or not last.text.startswith(_CAPTION):
        return ""
    del blocks[-1], written.block_lines[-1]
    return last.text.removeprefix(_CAPTION).strip()


def _is_unclosed(fence: SyntaxTreeNode) -> bool:
    """Whether a fence has no line after its content, which would be its closing one."""
    return bool(fence.map and fence.map[1] - line_of(fence) <= fence.content.count("\n"))
