"""A cache of every compiled calculator, so that a command need not load the compiler."""

import pickle
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from asl_ref.errors import AslRefError
from asl_ref.library import cache
from asl_ref.library.snapshot import Snapshot
from asl_ref.tables.model import Calculator
from asl_ref.tables.program import Program

if TYPE_CHECKING:
    from asl_ref.tables.catalog import Catalog

_DATA_MODULES = ("asl_ref.tables.model", "asl_ref.tables.program")
_loaded: WeakKeyDictionary[Snapshot, dict[str, tuple[Program, Calculator]]] = WeakKeyDictionary()


class _DataOnly(pickle.Unpickler):
    """Makes nothing but the data classes of a program."""

    def find_class(self, module: str, name: str) -> Any:
        if module in _DATA_MODULES or (module, name) == ("fractions", "Fraction"):
            found = super().find_class(module, name)
            if isinstance(found, type) and found.__module__ == module:
                return found
        raise pickle.UnpicklingError(f"{module}.{name} is no part of a program")


def compiled(
    snapshot: Snapshot, typed: str, catalog: Callable[[], "Catalog"]
) -> tuple[Program, Calculator]:
    """A calculator's program and description. The catalog finds or refuses any other name."""
    known = _loaded.setdefault(snapshot, {})
    if typed not in known:
        root, key = snapshot.home.cache, snapshot.rules_key
        folder = cache.cached(root, "calculators", key, lambda new, _: _store(catalog(), new))
        try:
            with (folder / cache.stamp(typed)).open("rb") as file:
                known[typed] = _DataOnly(file).load()
        except Exception:  # A damaged pickle can raise nearly anything.
            known[typed] = catalog().program(typed), catalog().calculator(typed)
    return known[typed]


def _store(catalog: "Catalog", folder: Path) -> None:
    for name in catalog.listed:
        # One that has a fault is reported when it is asked for.
        with suppress(AslRefError):
            both = catalog.program(name), catalog.calculator(name)
            (folder / cache.stamp(name)).write_bytes(pickle.dumps(both))
