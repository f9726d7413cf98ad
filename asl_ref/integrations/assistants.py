"""A server of the Model Context Protocol, so that an assistant answers from the user's own book."""

import json
from collections.abc import Callable
from dataclasses import asdict
from functools import wraps
from typing import Any, ParamSpec

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from asl_ref import __version__
from asl_ref.api.library import Library
from asl_ref.api.quick_answers import quick_answer
from asl_ref.errors import AslRefError
from asl_ref.library.entries import BUNDLED
from asl_ref.library.linked import LinkedEntry, is_exception
from asl_ref.library.trees import Relation, TreeNode
from asl_ref.search.results import Hit

# In characters.
MAX_ANSWER = 16_000
_MOST_HITS, _DEEPEST = 20, 3
_INSTRUCTIONS = (
    "The rules of Advanced Squad Leader. Search, then show the best hits and their sub-rules. Read "
    "each one's key points and changed_by, where the exceptions are. "
    "Cite each rule by its id. A text whose source is a "
    "model-written summary may leave out exceptions: never quote it as the rulebook. Use calc for "
    "any table."
)
_NODE_FIELDS = ("id", "title", "label", "repeat", "known", "more")
_P = ParamSpec("_P")


def _source(origin: str) -> str:
    return "model-written summary" if origin == BUNDLED else f"imported from {origin}"


def _record(entry: LinkedEntry, *names: str) -> dict[str, Any]:
    fields = {name: getattr(entry, name) for name in ("id", "label", *names)}
    return {name: value for name, value in fields.items() if value}


def _written_by(origin: str) -> str:
    return "model-written" if origin in (BUNDLED, "") else f"imported from {origin}"


def _explanations(entry: LinkedEntry) -> dict[str, Any]:
    """What stands under a rule's text, each part with who wrote it."""
    points = {
        "points": [each for each in entry.points if not is_exception(each)],
        "exceptions": [each for each in entry.points if is_exception(each)],
        "also_covers": entry.also,
    }
    points = {name: each for name, each in points.items() if each}
    parts = {
        "warning": entry.doubt,
        "key_points": points and {"source": _written_by(entry.points_origin), **points},
        "changed_by": [
            {"id": x.id, "why": x.why, "implied": x.implied, "source": _written_by(x.source)}
            for x in entry.changed_by
        ],
        "defines": [each.name for each in entry.terms],
        "figures": [{"pdf_page": each.pdf_page, "words": each.words} for each in entry.figures],
    }
    return {name: part for name, part in parts.items() if part}


def _hit(hit: Hit) -> dict[str, Any]:
    """A hit's passages, with its errata and the rulings that match."""
    extras = {
        "more": [{"source": _source(each.origin), "passage": each.text} for each in hit.more],
        "errata": list(map(asdict, hit.errata)),
        "rulings": list(map(asdict, hit.rulings)),
    }
    passage = {"source": _source(hit.origin), "passage": hit.snippet}
    found = {name: each for name, each in extras.items() if each}
    return _record(hit.entry, "page", "sub_rules") | passage | found


def _branch(node: TreeNode) -> dict[str, Any]:
    """A node of a tree, without what is empty of its link."""
    fields = {name: value for name, value in vars(node).items() if value or name in _NODE_FIELDS}
    if node.why_origin:
        fields["why_origin"] = _written_by(node.why_origin)
    return fields | {"children": list(map(_branch, node.children))}


def _cut(value: Any, items: int, characters: int) -> Any:
    if isinstance(value, str):
        return value if len(value) <= characters else value[:characters] + " [cut short]"
    if isinstance(value, dict):
        return {key: _cut(each, items, characters) for key, each in value.items()}
    if isinstance(value, list | tuple):
        more = [f"[{len(value) - items} more left out]"] if value[items:] else []
        return [_cut(each, items, characters) for each in value[:items]] + more
    return value


def bounded(value: object) -> str:
    """JSON that fits an answer, in which every cut is marked."""
    for items, characters in (
        (999, MAX_ANSWER),
        (40, 6000),
        (20, 2500),
        (10, 1000),
        (4, 400),
        (1, 200),
    ):
        text = json.dumps(_cut(value, items, characters), ensure_ascii=False)
        if len(text) <= MAX_ANSWER:
            break
    return text[:MAX_ANSWER]


def make_server(library: Library) -> MCPServer:
    """The tools search, show, tree and calc, which change nothing."""
    server: MCPServer = MCPServer(
        "asl-ref", instructions=_INSTRUCTIONS, version=__version__, log_level="WARNING"
    )
    reading = ToolAnnotations(read_only_hint=True, open_world_hint=False)

    def tool(function: Callable[_P, object]) -> None:
        @wraps(function)
        def answer(*arguments: _P.args, **named: _P.kwargs) -> str:
            # Closing it lets the next call see what the user has imported since.
            try:
                with library:
                    return bounded(function(*arguments, **named))
            except AslRefError as error:
                raise ToolError(str(error)[:MAX_ANSWER]) from error

        server.tool(annotations=reading, structured_output=False)(answer)

    @tool
    def search(query: str, limit: int = 8) -> object:
        """Find rules by a question, words, "a phrase" or an id, and rows of terrain."""
        result = library.search(query, limit=max(1, min(limit, _MOST_HITS)))
        rows = [
            {
                "id": row.entry.id,
                "table": row.caption,
                **dict(zip(row.header, row.cells, strict=False)),
            }
            for row in result.rows
        ]
        quick = quick_answer(library, query)
        return {
            "calculator": quick and quick.table,
            "calculation": quick and quick.to_json(),
            "total": result.total,
            "did_you_mean": result.suggestions,
            "rows": rows,
            "hits": list(map(_hit, result.hits)),
        }

    @tool
    def show(id: str) -> object:
        """Read a rule such as A11.19, a section or a range: key points, changes and rulings."""

        def described(entry: LinkedEntry) -> dict[str, Any]:
            names = ("kind", "page", "obsolete", "text", "sub_rules", "cites", "cited_by")
            attached = [described(library.get(each)) for each in entry.attached]
            own = {"source": _source(entry.origin), **_record(entry, *names)}
            return own | _explanations(entry) | {"attached": attached}

        return list(map(described, library.read(id)))

    @tool
    def tree(id: str, relation: Relation = "cites", depth: int = 1) -> object:
        """List what a rule cites, or what cites or changes it, and why; up to three levels deep.

        sub_rules lists what stands under it, and used_in the rules that use the terms it defines.
        """
        return _branch(library.tree(id, relation=relation, depth=max(1, min(depth, _DEEPEST))).root)

    @tool
    def calc(
        table: str = "",
        inputs: dict[str, bool | int | float | str] | None = None,
        modifiers: list[str] | None = None,
    ) -> object:
        """Work out a table, with cited steps: the exact odds, or with the input `roll` the outcome.

        With no table it lists the tables, and with a table alone that one's inputs and modifiers.
        For example: table "cc", inputs {"attack": 7, "defense": 4}, modifiers ["leadership=-1"].
        """
        if not table:
            return [f"{each.name}: {each.title} ({each.entry})" for each in library.calculators()]
        if inputs is None and modifiers is None:
            found = library.calculator(table)
            return {
                "inputs": [
                    f"{x.name}: {x.label} {' '.join(x.choices)}".strip() for x in found.inputs
                ],
                "modifiers": [
                    f"{x.name} ({x.value}): {x.label}, {x.rule}" for x in found.modifiers
                ],
            }
        if reserved := {"modifiers", "dice", "seed"}.intersection(inputs or ()):
            raise AslRefError(f"{min(reserved)} is no input. Leave it out of the inputs.")
        given: dict[str, Any] = inputs or {}
        return library.calculate(table, modifiers=modifiers or (), **given).to_json()

    return server
