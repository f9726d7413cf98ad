"""What programs and scripts can rely on, as data.

`python -m tests.released.surface` prints it. `surface.json` is its output for the first release.
"""

import dataclasses
import inspect
import json
import tempfile
from pathlib import Path

import click
from click.testing import CliRunner

import asl_ref
from asl_ref.cli.app import app

REPORTS = [
    "import {folder}/mine.txt",
    "import {folder}/answers.txt",
    "note A11.19 Mine.",
    "sources",
    "search stone building TEM --tree",
    "search fire",
    "show A11.19",
    "tree A11.19",
    "list --source mine",
    "define FFMO",
    "calc cc --attack 7 --defense 4",
    "calc ift --fp 8 --roll 3,4",
    "run A11.11",
    "link {folder}/mine.txt",
    "cite A11.19",
    "lint {folder}/post.md",
    "export {folder}/backup.zip",
    "remove mine",
]
FILES = {
    "mine.txt": "A11.19 CONCEALMENT: A kumquat hides (A12.14).\n",
    "answers.txt": "A11.19 Is it a kumquat? A. Yes.\n",
    "post.md": "See A11.91.\n",
}


def parameters(function):
    """Each parameter's name, with `*` before one that is keyword-only, and `=` after a default."""
    return [
        "*" * (each.kind is each.KEYWORD_ONLY) + each.name + "=" * (each.default is not each.empty)
        for each in inspect.signature(function).parameters.values()
        if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    ]


def members(kind):
    """A class's public methods with their parameters, and its other attributes with None."""
    fields = (
        [each.name for each in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    )
    found = dict.fromkeys([*fields, *(name for name in dir(kind) if not name.startswith("_"))])
    for name in [*found, "__init__"]:
        if inspect.isfunction(getattr(kind, name, None)):
            found[name] = parameters(getattr(kind, name))
    return found


def python_names():
    named = {name: getattr(asl_ref, name) for name in asl_ref.__all__}
    return {k: members(v) if inspect.isclass(v) else {"": parameters(v)} for k, v in named.items()}


def command_flags():
    context = click.Context(app)
    commands = {name: app.get_command(context, name) for name in app.list_commands(context)}
    return {
        name: sorted(flag for each in command.params for flag in each.opts if flag[0] == "-")
        for name, command in commands.items()
    }


def key_paths(value, path=""):
    """`{"hits": [{"id": 1}]}` gives `.hits` and `.hits.id`."""
    if isinstance(value, list):
        return {found for each in value for found in key_paths(each, path)}
    if not isinstance(value, dict):
        return set()
    below = (key_paths(each, f"{path}.{key}") for key, each in value.items() if key != "values")
    return {f"{path}.{key}" for key in value}.union(*below)


def json_keys(folder):
    """The keys of each report. It imports into the home that is in ASL_REF_HOME."""
    for name, text in FILES.items():
        Path(folder, name).write_text(text, "utf-8")
    found = {}
    for line in REPORTS:
        words = [each.format(folder=folder) for each in line.split()]
        printed = CliRunner().invoke(app, [*words, "--json"], catch_exceptions=False).stdout
        found[line] = sorted(key_paths(json.loads(printed)))
    return found


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        with CliRunner().isolation(env={"ASL_REF_HOME": scratch}):
            keys = json_keys(scratch)
        surface = {"python": python_names(), "flags": command_flags(), "json": keys}
    print(json.dumps(surface, indent=1))
