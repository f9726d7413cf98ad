"""The examples in the docs run as they are written.

A block with a title is saved under it. In a `console` block each command must succeed, and print
the lines that follow it. A `python` block is a doctest.
"""

import doctest
import re
import shlex

import pytest

from asl_ref.cli.app import app
from tests.conftest import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
_BLOCK = re.compile(r'(?ms)^(`{3,})(\w*)(?: title="([^"]+)")?\n(.*?)^\1$')


def examples(page):
    """The language, title and text of each block of a page."""
    return [block[1:] for block in _BLOCK.findall(page.read_text("utf-8"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page(page, home, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for language, title, text in examples(page):
        if title:
            (tmp_path / title).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / title).write_text(text, "utf-8")
        elif language == "python":
            test = doctest.DocTestParser().get_doctest(text, {}, page.name, None, 0)
            assert test.examples
            assert not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test).failed
        elif language == "console":
            for command, *lines in map(str.splitlines, text.split("$ asl-ref ")[1:]):
                result = cli(*shlex.split(command))
                assert result.exit_code == 0, (command, result.output)
                assert all(line in result.stdout for line in lines), (command, result.stdout)
    prose = re.sub(r"`[^`]*`", "", _BLOCK.sub("", page.read_text("utf-8")))
    for target in re.findall(r"\]\((?!https:)([^)#]+)", prose):
        assert (page.parent / target).exists(), target


@pytest.mark.parametrize("name", app.list_commands(None))
def test_a_command_has_an_example_and_is_in_the_manual(cli, name):
    assert f"  asl-ref {name}" in cli(name, "--help").stdout
    assert f"`{name}" in (ROOT / "docs" / "commands.md").read_text("utf-8")
