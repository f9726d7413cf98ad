"""A former name, until `api/` has moved to the new one."""

from asl_ref.tables.shorthand.answers import answer_shorthand

__all__ = ["answer_shorthand"]
