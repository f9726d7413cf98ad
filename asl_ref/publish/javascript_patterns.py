"""Translate a regular expression of Python's into one of JavaScript's, with the flag `u`."""

import re
from typing import NamedTuple

_TOKEN = re.compile(
    r"""(?P<set>\[\^?(?:\\.|[^\]\\])+\])
    | (?P<reference>\(\?P=(?P<name>\w+)\))
    | (?P<opening>\((?:\?(?:P<\w+>|s:|<?[=!]|[:>]))?)
    | (?P<quantifier>(?:[*+?]|\{\d+(?:,\d*)?\})[?+]?)
    | \\. | .""",
    re.VERBOSE | re.DOTALL,
)
# Python's \w and \b know every script, and JavaScript's only ASCII.
_WORD = r"\p{L}\p{N}_"
_SAME_MEANING = {
    r"\w": f"[{_WORD}]",
    r"[^\W_]": r"[\p{L}\p{N}]",
    r"\b": f"(?:(?<=[{_WORD}])(?![{_WORD}])|(?<![{_WORD}])(?=[{_WORD}]))",
    r"\Z": "$",
    ".": r"[^\n]",
    "(?s:": "(?:",
    "(?>": "(?:",
}


class _OpenGroup(NamedTuple):
    """A group whose closing bracket is yet to come: its opening, and what it holds so far."""

    opening: str
    pieces: list[str]


def javascript_pattern(source: str) -> str:
    r"""The same pattern for JavaScript, which has no possessive quantifier or atomic group.

    >>> print(javascript_pattern(r"(?P<ticks>`++)\Z"))
    (?<ticks>(?:(?=(?<_11>`+))\k<_11>))$
    """
    groups = [_OpenGroup("", [])]
    for token in _TOKEN.finditer(source):
        text = token[0]
        pieces = groups[-1].pieces
        is_possessive = token["quantifier"] and text[1:].endswith("+")
        if token["opening"]:
            groups.append(_OpenGroup(text, []))
        elif text == ")":
            closed = _closed_group(groups.pop(), token.start())
            groups[-1].pieces.append(closed)
        elif is_possessive:
            pieces[-1] = _atomic(pieces[-1] + text[:-1], token.start())
        elif text == "." and any(group.opening == "(?s:" for group in groups):
            pieces.append("[^]")
        elif token["reference"]:
            pieces.append(rf"\k<{token['name']}>")
        else:
            pieces.append(_simple_token(text))
    return "".join(groups[0].pieces)


def _closed_group(group: _OpenGroup, number: int) -> str:
    opening = _SAME_MEANING.get(group.opening, group.opening.replace("?P", "?"))
    pattern = opening + "".join(group.pieces) + ")"
    return _atomic(pattern, number) if group.opening == "(?>" else pattern


def _atomic(pattern: str, number: int) -> str:
    """Match a pattern without backtracking into it, as a look-ahead does.

    `number` makes the name of its group unique.
    """
    return rf"(?:(?=(?<_{number}>{pattern}))\k<_{number}>)"


def _simple_token(token: str) -> str:
    """Translate a character, an escape or a set."""
    return _SAME_MEANING.get(token) or re.sub(r"\\(.)", _escape, token)


def _escape(match: re.Match[str]) -> str:
    """With the flag `u`, a sign may be escaped only where it must be. Its code is always right."""
    if match[1] == "w":
        return _WORD
    return match[0] if match[1].isalnum() else rf"\u{{{ord(match[1]):x}}}"
