"""Imports run one way, and each heavy library stays in its place."""

import ast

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


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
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
