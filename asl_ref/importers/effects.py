"""The old name of `report_effects`."""

from asl_ref.importers.report_effects import with_effects

__all__ = ["with_effects"]
