"""The command line. `app` lists the commands, and names the module of each.

A module whose name ends in `_views` turns results into `rows.Row`s. `console` prints those: through
`terminal` if there is one, and else as plain text.
"""

from asl_ref.cli.app import main

__all__ = ["main"]
