"""Output on a terminal, in a pipe, and on consoles that lack Unicode."""

import json
import os
import re
import subprocess
import sys

import pytest

from asl_ref.cli.app import app

pytestmark = pytest.mark.usefixtures("library")


def plain(output):
    return re.sub(r"\x1b\[[0-9;]*m", "", output)


@pytest.mark.parametrize("arguments", [("show", "D7.21"), ("tree", "D7.21")])
def test_a_terminal_gets_colour_and_its_width_and_loses_no_word(terminal, cli, arguments):
    output = terminal(*arguments, columns=40).read()
    assert "\x1b[" in output
    assert 35 < max(map(len, plain(output).splitlines())) <= 40
    assert (
        plain(output).replace("│", " ").split() == cli(*arguments).stdout.replace("│", " ").split()
    )


def test_no_color_is_honoured(terminal):
    output = terminal("shwo", "A11.19", NO_COLOR="1").read()
    assert "did you mean" in output
    assert "A11.19" in output
    assert "\x1b" not in output


@pytest.mark.parametrize(("lines", "paged"), [(10, True), (100, False)])
def test_only_what_does_not_fit_is_paged(terminal, lines, paged):
    output = terminal("show", "A11.19", lines=lines, PAGER="sed s/^/paged:/").read()
    assert "may leave out exceptions" in output
    assert output.startswith("paged:") == paged


def test_a_missing_pager_loses_nothing(terminal):
    shown = terminal("show", "A11.19", lines=10, PAGER="no-such-pager")
    assert "may leave out exceptions" in shown.read()
    assert shown.process.returncode == 0


def test_imported_text_cannot_steer_the_terminal(terminal, cli, home):
    paste = "A11.19 CONCEALMENT: Plain [red]text[/red] \x1b]0;title\x07 \x9b2J :smile: ends.\n"
    assert cli("import", "-", "--name", "mine", input=paste).exit_code == 0
    output = plain(terminal("show", "A11.19").read())
    assert "[red]text[/red]" in output
    assert ":smile:" in output
    assert not set(output) & set("\x1b\x07\x9b")


def test_a_pipe_gets_plain_unwrapped_text(process, library):
    result = process("show", "A11.19", env={"COLUMNS": "40", "PYTHONIOENCODING": "utf-8"})
    assert (result.returncode, result.stderr) == (0, b"")
    assert b"\x1b" not in result.stdout
    assert library.get("A11.19").blocks[0].text in result.stdout.decode()


@pytest.mark.parametrize("arguments", [["list"], ["list", "--json"], ["define", "CC"]])
def test_a_closed_pipe_is_silent(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as closed:
        command = [sys.executable, "-W", "error", "-m", "asl_ref", *arguments]
        assert subprocess.run(command, stdout=closed, stderr=subprocess.PIPE).stderr == b""


@pytest.mark.parametrize(
    ("encoding", "expected"),
    [
        ("ascii", "`- A11.4  Close Combat (CC) > Ambush"),
        ("cp1252", "`- A11.4  Close Combat (CC) › Ambush"),
        ("cp437", "└─ A11.4  Close Combat (CC) > Ambush"),
    ],
)
def test_a_console_gets_the_nearest_signs_that_it_has(process, encoding, expected):
    result = process("tree", "A11.4", "--depth", 2, env={"PYTHONIOENCODING": encoding})
    assert (result.returncode, result.stderr) == (0, b"")
    assert expected[3:] in result.stdout.decode(encoding)
    assert f"\n{expected[:3]}" in result.stdout.decode(encoding)


def test_json_is_the_same_on_any_console(process, cli_json):
    result = process("show", "A11.19", "--json", env={"PYTHONIOENCODING": "ascii"})
    assert json.loads(result.stdout) == cli_json("show", "A11.19")


@pytest.mark.parametrize(
    "name", ["", *(n for n in app.list_commands(None) if app.get_command(None, n))]
)
def test_every_help_has_an_example(cli, name):
    result = cli(*name.split(), "--help")
    assert result.exit_code == 0
    examples = re.split(r"Examples?:\n", result.stdout)[1]
    assert "asl-ref " + ("" if name == "search" else name) in examples
