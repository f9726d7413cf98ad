"""A server of the Model Context Protocol, so that an assistant answers from the user's own book."""

from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from asl_ref import __version__
from asl_ref.api.library import Library
from asl_ref.api.quick_answers import quick_answer
from asl_ref.errors import AslRefError
from asl_ref.integrations import assistant_answers as answers
from asl_ref.library.trees import Relation

_MOST_HITS = 20
_DEEPEST_TREE = 3
_INSTRUCTIONS = (
    "The rules of Advanced Squad Leader. Search, then show the best hits and their sub-rules. Read "
    "each one's key points and changed_by, where the exceptions are. "
    "Cite each rule by its id. A text whose source is a "
    "model-written summary may leave out exceptions: never quote it as the rulebook. Use calc for "
    "any table."
)
_P = ParamSpec("_P")


class _Tools:
    """The tools. The assistant reads their names, parameters and docstrings."""

    def __init__(self, library: Library) -> None:
        self._library = library

    def search(self, query: str, limit: int = 8) -> object:
        """Find rules by a question, words, "a phrase" or an id, and rows of terrain."""
        result = self._library.search(query, limit=max(1, min(limit, _MOST_HITS)))
        quick = quick_answer(self._library, query)
        return {
            "calculator": quick and quick.table,
            "calculation": quick and quick.to_json(),
            "total": result.total,
            "did_you_mean": result.suggestions,
            "rows": [answers.row_json(row) for row in result.rows],
            "hits": [answers.hit_json(hit) for hit in result.hits],
        }

    def show(self, id: str) -> object:
        """Read a rule such as A11.19, a section or a range: key points, changes and rulings."""
        return [answers.entry_json(entry, self._library) for entry in self._library.read(id)]

    def tree(self, id: str, relation: Relation = "cites", depth: int = 1) -> object:
        """List what a rule cites, or what cites or changes it, and why; up to three levels deep.

        sub_rules lists what stands under it, and used_in the rules that use the terms it defines.
        """
        tree = self._library.tree(id, relation=relation, depth=max(1, min(depth, _DEEPEST_TREE)))
        return answers.node_json(tree.root)

    def calc(
        self,
        table: str = "",
        inputs: dict[str, bool | int | float | str] | None = None,
        modifiers: list[str] | None = None,
    ) -> object:
        """Work out a table, with cited steps: the exact odds, or with the input `roll` the outcome.

        With no table it lists the tables, and with a table alone that one's inputs and modifiers.
        For example: table "cc", inputs {"attack": 7, "defense": 4}, modifiers ["leadership=-1"].
        """
        library = self._library
        if not table:
            return [
                f"{calculator.name}: {calculator.title} ({calculator.entry})"
                for calculator in library.calculators()
            ]
        if inputs is None and modifiers is None:
            return answers.calculator_json(library.calculator(table))
        if reserved := {"modifiers", "dice", "seed"}.intersection(inputs or ()):
            raise AslRefError(f"{min(reserved)} is no input. Leave it out of the inputs.")
        given: dict[str, Any] = inputs or {}
        return library.calculate(table, modifiers=modifiers or (), **given).to_json()


def make_server(library: Library) -> MCPServer:
    """A server with the tools search, show, tree and calc, which change nothing."""
    server: MCPServer = MCPServer(
        "asl-ref", instructions=_INSTRUCTIONS, version=__version__, log_level="WARNING"
    )
    read_only = ToolAnnotations(read_only_hint=True, open_world_hint=False)

    def add_tool(tool: Callable[_P, object]) -> None:
        @wraps(tool)
        def answer(*arguments: _P.args, **named: _P.kwargs) -> str:
            # Closing it lets the next call see what the user has imported since.
            try:
                with library:
                    return answers.bounded(tool(*arguments, **named))
            except AslRefError as error:
                raise ToolError(str(error)[: answers.MAX_ANSWER]) from error

        server.tool(annotations=read_only, structured_output=False)(answer)

    tools = _Tools(library)
    add_tool(tools.search)
    add_tool(tools.show)
    add_tool(tools.tree)
    add_tool(tools.calc)
    return server
