"""The formats that a writer's text, and the links in it, can have."""

from typing import Literal, get_args

LinkFormat = Literal["markdown", "html", "bbcode"]
Format = Literal["text", "markdown", "html", "bbcode"]
LINK_FORMATS: tuple[str, ...] = get_args(LinkFormat)
FORMATS: tuple[str, ...] = get_args(Format)
