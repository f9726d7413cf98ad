"""Translate a regular expression of Python's into one of JavaScript's, with the flag `u`."""

import re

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


def javascript_pattern(source: str) -> str:
    r"""The same pattern for JavaScript, which has no possessive quantifier or atomic group.

    >>> print(javascript_pattern(r"(?P<ticks>`++)\Z"))
    (?<ticks>(?:(?=(?<_11>`+))\k<_11>))$
    """
    # Each group that is open, as its opening and the pieces within it so far.
    groups: list[tuple[str, list[str]]] = [("", [])]
    for token in _TOKEN.finditer(source):
        text, pieces = token[0], groups[-1][1]
        if token["opening"]:
            groups.append((text, []))
        elif text == ")":
            opening, _ = groups.pop()
            group = f"{_SAME_MEANING.get(opening, opening.replace('?P', '?'))}{''.join(pieces)})"
            groups[-1][1].append(_atomic(group, token.start()) if opening == "(?>" else group)
        elif token["quantifier"] and text[1:].endswith("+"):
            pieces[-1] = _atomic(pieces[-1] + text[:-1], token.start())
        elif text == "." and any(opening == "(?s:" for opening, _ in groups):
            pieces.append("[^]")
        else:
            pieces.append(rf"\k<{token['name']}>" if token["reference"] else _plain(text))
    return "".join(groups[0][1])


def _atomic(pattern: str, number: int) -> str:
    """A look-ahead never backtracks, so this takes what the pattern takes, and gives none back."""
    return rf"(?:(?=(?<_{number}>{pattern}))\k<_{number}>)"


def _plain(token: str) -> str:
    """A character, an escape or a set."""
    return _SAME_MEANING.get(token) or re.sub(r"\\(.)", _escape, token)


def _escape(match: re.Match[str]) -> str:
    """With the flag `u`, a sign may be escaped only where it must be. Its code is always right."""
    if match[1] == "w":
        return _WORD
    return match[0] if match[1].isalnum() else rf"\u{{{ord(match[1]):x}}}"
