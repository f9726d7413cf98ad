"""The examples in the package's docstrings run as they are written. They may use `library`."""

import doctest
from importlib import import_module

import pytest

from tests.conftest import ROOT

MODULES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted((ROOT / "asl_ref").rglob("*.py"))
    if ">>> " in path.read_text("utf-8")
]


@pytest.mark.parametrize("name", MODULES)
def test_the_examples_of_a_module(name, library):
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    module = import_module(name)
    results = doctest.testmod(module, extraglobs={"library": library}, optionflags=flags)
    assert results.attempted
    assert not results.failed
