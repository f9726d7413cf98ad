"""Former names, until `api/` has moved to the new ones."""

from asl_ref.tables.shorthand.phrases import Shorthand, declared_shorthands
from asl_ref.tables.shorthand.prefilter import best_by_cues as cued
from asl_ref.tables.shorthand.prefilter import could_read

__all__ = ["Shorthand", "could_read", "cued", "declared_shorthands"]
