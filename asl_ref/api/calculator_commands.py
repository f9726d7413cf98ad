"""The commands that work out a rule's tables. They are cached, so that `show` compiles nothing."""

import json
from contextlib import suppress
from pathlib import Path

from asl_ref.api.library import Library, workspace_of
from asl_ref.errors import AslRefError
from asl_ref.library import cache
from asl_ref.library.snapshot import DamagedCacheError, Snapshot

_FILE = "commands.json"


def calculator_commands(library: Library, entry_id: str) -> list[str]:
    """For A7.9: ["asl-ref calc ift --fp N [--with MODIFIER]", "asl-ref run A7.9"]."""

    def read(snapshot: Snapshot) -> list[str]:
        def build(folder: Path, previous: Path | None) -> None:
            found = {}
            for entry in snapshot.with_snippets():
                # A faulty calculator is reported under its own rule only.
                with suppress(AslRefError):
                    found[entry.id] = _commands(library, entry.id)
            cache.write_json(folder / _FILE, found)

        folder = cache.cached(snapshot.home.cache, "commands", snapshot.rules_key, build)
        try:
            known: dict[str, list[str]] = json.loads((folder / _FILE).read_bytes())
        except (OSError, ValueError) as error:
            raise DamagedCacheError(folder) from error
        return known[entry_id] if entry_id in known else _commands(library, entry_id)

    return workspace_of(library).read(read)


def _commands(library: Library, entry_id: str) -> list[str]:
    calculators = library.calculators(entry_id)
    commands = [calculator.command for calculator in calculators]
    if any(calculator.example for calculator in calculators):
        commands.append(f"asl-ref run {entry_id}")
    return commands
