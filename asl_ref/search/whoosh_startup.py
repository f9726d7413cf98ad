"""Let a process that runs a single search skip the slowest part of importing whoosh."""

import sys
import warnings
from types import ModuleType

_NETWORK_MODULE = "urllib.request"


def import_whoosh_without_network_modules() -> None:
    """Import the one module of whoosh that asks for `urlretrieve`, with a stand-in for that.

    Whoosh 2.7.4 never calls the function, and loading it, with `http` and `ssl`, takes a sixth of
    a search command's time. Another thread could get the stand-in, so only the command's own
    process may call this, before it starts any. The library never does.
    """
    if _NETWORK_MODULE in sys.modules:
        return
    stand_in = ModuleType(_NETWORK_MODULE)
    vars(stand_in)["urlretrieve"] = None
    sys.modules[_NETWORK_MODULE] = stand_in
    try:
        # Compiling whoosh warns of its escape sequences and comparisons.
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            import whoosh.compat  # noqa: F401
    finally:
        del sys.modules[_NETWORK_MODULE]
