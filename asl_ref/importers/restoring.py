"""The old name of `restore`."""

from asl_ref.importers.restore import restore

__all__ = ["restore"]
