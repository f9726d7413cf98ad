"""The former name of `pipeline`."""

from asl_ref.search.pipeline import search

__all__ = ["search"]
