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


class _DataOnlyUnpickler(pickle.Unpickler):
    """Makes nothing but the data classes of a program, so a tampered cache can run no code."""

    def find_class(self, module: str, name: str) -> Any:
        if module in _DATA_MODULES or (module, name) == ("fractions", "Fraction"):
            data_class = super().find_class(module, name)
            if isinstance(data_class, type) and data_class.__module__ == module:
                return data_class
        raise pickle.UnpicklingError(f"{module}.{name} is no part of a program")


def load_calculator(
    snapshot: Snapshot, typed: str, open_catalog: Callable[[], "Catalog"]
) -> tuple[Program, Calculator]:
    """A calculator's program, and the description of what it takes.

    The cache knows exact names only. For any other the catalog is opened, to find or refuse it.
    """
    loaded = _loaded.setdefault(snapshot, {})
    if typed in loaded:
        return loaded[typed]

    def build(folder: Path, previous: Path | None) -> None:
        _write_all(open_catalog(), folder)

    folder = cache.cached(snapshot.home.cache, "calculators", snapshot.rules_key, build)
    try:
        with (folder / cache.stamp(typed)).open("rb") as file:
            loaded[typed] = _DataOnlyUnpickler(file).load()
    except Exception:  # A damaged pickle can raise nearly anything.
        loaded[typed] = _compile(open_catalog(), typed)
    return loaded[typed]


def _compile(catalog: "Catalog", name: str) -> tuple[Program, Calculator]:
    return catalog.program(name), catalog.calculator(name)


def _write_all(catalog: "Catalog", folder: Path) -> None:
    for name in catalog.listed:
        # One that has a fault is reported when it is asked for.
        with suppress(AslRefError):
            (folder / cache.stamp(name)).write_bytes(pickle.dumps(_compile(catalog, name)))
