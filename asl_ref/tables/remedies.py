"""The remedies of a calculator's errors. They are data, with a shorter wording than the usual."""

from asl_ref.errors import Retry, Run


class RunToList(Run):
    """A command that lists the names which would have been understood.

    >>> str(RunToList("list the tables", ("calc",)))
    '`asl-ref calc` lists them.'
    """

    def __str__(self) -> str:
        return f"`asl-ref {' '.join(self.command)}` lists them."


class RunFilledIn(Run):
    """A command with a placeholder for each input that must be given."""

    def __str__(self) -> str:
        return f"Run: asl-ref {' '.join(self.command)}"


class RetryLikeThis(Retry):
    """An example of how to give a value."""

    def __str__(self) -> str:
        return f"For example: --{self.option} {self.value}"
