"""The command line: a thin layer over the API."""

from asl_ref.cli.app import main

__all__ = ["main"]
