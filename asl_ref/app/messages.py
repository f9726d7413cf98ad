"""An error or a warning as the page gets it: its cause, and its remedies as named fields."""

from typing import Any

from asl_ref.errors import Retry, advice_of

Json = dict[str, Any]


def message_json(message: str) -> Json:
    """`{"text": "It is a scan.", "retries": [{"goal", "option", "value", "ask"}], "commands": []}`.

    A command is `{"goal", "command"}`. The page offers those that it can carry out.
    """
    advice = advice_of(message)
    return {
        "text": advice.cause,
        "retries": [each._asdict() for each in advice.remedies if isinstance(each, Retry)],
        "commands": [each._asdict() for each in advice.remedies if not isinstance(each, Retry)],
    }
