"""The formats that a writer's text, and the links in it, can have."""

from typing import Literal

LinkFormat = Literal["markdown", "html", "bbcode"]
Format = Literal["text", "markdown", "html", "bbcode"]
