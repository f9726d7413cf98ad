"""Imports run one way, each heavy library stays in its place, and the code stays readable."""

import ast
from collections import Counter
from functools import cache
from graphlib import CycleError, TopologicalSorter

import pytest

from tests.conftest import ROOT

# A package may import only those of a lower level.
LEVELS = {
    "errors": 0,
    "citations": 1,
    "library": 2,
    **dict.fromkeys(["search", "tables", "importers", "linking"], 3),
    "api": 4,
    **dict.fromkeys(["publish", "integrations"], 5),
    "app": 6,
    "cli": 7,
}
SOURCES = [path for path in (ROOT / "asl_ref").rglob("*.py") if path.parent.name != "asl_ref"]


# About a screen, without the docstring.
LONGEST_FUNCTION = 50


@cache
def nodes(path):
    return list(ast.walk(ast.parse(path.read_text("utf-8"))))


def imports(path):
    """All that a file imports, in functions and for types too."""
    for node in nodes(path):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def package(path):
    return path.relative_to(ROOT / "asl_ref").parts[0]


def test_imports_run_down():
    upward = [
        (path.name, name)
        for path in SOURCES
        for name in imports(path)
        if name.startswith("asl_ref.") and (target := name.split(".")[1]) in LEVELS
        if target != package(path) and LEVELS[target] >= LEVELS[package(path)]
    ]
    assert len(SOURCES) > 40
    assert upward == []


@pytest.mark.parametrize(
    ("dependency", "owner"),
    [("whoosh", "search"), ("click", "cli"), ("rich", "cli"), ("textual", "cli")],
)
def test_a_dependency_stays_in_its_package(dependency, owner):
    users = {package(p) for p in SOURCES for name in imports(p) if name.split(".")[0] == dependency}
    assert users <= {owner}


def module_name(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def circle_in(graph):
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return error.args[1]
    return None


def test_no_modules_import_each_other_in_a_circle():
    graph = {module_name(path): set() for path in SOURCES}
    for path in SOURCES:
        for name in imports(path):
            # The name is that of a module, or of something in one.
            module = name if name in graph else name.rpartition(".")[0]
            if module in graph:
                graph[module_name(path)].add(module)
    assert circle_in(graph) is None
    graph["asl_ref.cli.terminal"].add("asl_ref.cli.console")
    assert circle_in(graph) is not None


def test_no_module_imports_a_private_name():
    private = [
        (module_name(path), name)
        for path in SOURCES
        for name in imports(path)
        if name.startswith("asl_ref.") and "._" in name and not name.endswith("__")
    ]
    assert private == []


def test_no_two_classes_share_a_name():
    names = Counter(
        node.name for path in SOURCES for node in nodes(path) if isinstance(node, ast.ClassDef)
    )
    assert [name for name, count in names.items() if count > 1] == []


def test_every_function_fits_a_screen():
    def length(function):
        first = function.body[0]
        docstring = first.end_lineno - first.lineno + 1 if ast.get_docstring(function) else 0
        return function.end_lineno - function.lineno + 1 - docstring

    long = [
        (module_name(path), node.name)
        for path in SOURCES
        for node in nodes(path)
        if isinstance(node, ast.FunctionDef) and length(node) > LONGEST_FUNCTION
    ]
    assert long == []
