"""The former name of `search`."""

from asl_ref.cli.search import search_command

__all__ = ["search_command"]
