"""An error or a warning as the page gets it: its cause, and its remedies as named fields."""

from collections.abc import Iterable
from typing import Any

from asl_ref.errors import Retry, advice_of

Json = dict[str, Any]


def message_json(message: str) -> Json:
    """A message in the layout of `AppMessage` in site/app/client.js.

    The page shows a retry as a button or a field, and a command as a button if it can carry it out.

    >>> from asl_ref.errors import Advice
    >>> message = message_json(Advice("It is a scan.", [Retry("import it anyway", "force")]))
    >>> message["text"], message["retries"]
    ('It is a scan.', [{'goal': 'import it anyway', 'option': 'force', 'value': '', 'ask': ''}])
    """
    advice = advice_of(message)
    retries = []
    commands = []
    for remedy in advice.remedies:
        if isinstance(remedy, Retry):
            retries.append(remedy._asdict())
        else:
            commands.append(remedy._asdict())
    return {"text": advice.cause, "retries": retries, "commands": commands}


def messages_json(messages: Iterable[str]) -> list[Json]:
    """Several messages, each as `message_json` gives it."""
    return [message_json(message) for message in messages]
