"""Moved to `asl_ref.importers.inputs`."""

from asl_ref.importers.inputs import STANDARD_INPUT, read_input

__all__ = ["STANDARD_INPUT", "read_input"]
