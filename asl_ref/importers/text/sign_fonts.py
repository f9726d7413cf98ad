"""The characters that fonts of signs really draw."""

import re

# What the Symbol font draws for each character, and what the dingbat fonts do.
_SYMBOL = dict(
    zip(
        "£³´·¸±¹»¬®¯«¥°ÞÖ¨DSWabdmp-",
        "≤≥×•÷±≠≈←→↓↔∞°⇒√♦ΔΣΩαβδμπ−",
        strict=True,
    )
)
_DINGBATS = dict(zip("«§¨luØàèüûnvw", "★•□●◆➢→➔✓✗■❖◆", strict=True))
_FONTS = re.compile(r"(?i)\A[\"']?(?:(?P<symbol>symbol(?:mt)?\b)|wingdings|webdings|zapfdingbats)")
# A PDF or a Word file may give those characters as private ones, 0xF000 higher.
_FROM_PRIVATE = {0xF000 + code: code for code in range(0x20, 0x100)}
# In a font of unknown name, the private characters that rulebooks use.
_USUAL_PRIVATE_SIGNS = str.maketrans("\uf0ab\uf0a3\uf0b3\uf0b4\uf0b7\uf0a7\uf044\uf020", "★≤≥×••Δ ")


def as_drawn(text: str, family: str, *, mapped: bool = False) -> str:
    """Text as a font shows it. A `mapped` text, as a PDF's, has its letters right already.

    >>> as_drawn("£ 3", "Symbol"), as_drawn("£ 3", "Times")
    ('≤ 3', '£ 3')
    """
    font = _FONTS.match(family)
    if not font:
        return text if text.isascii() else text.translate(_USUAL_PRIVATE_SIGNS)
    if not font["symbol"]:
        return "".join(map(_dingbat, text.translate(_FROM_PRIVATE)))
    return "".join(_symbol(character, mapped=mapped) for character in text)


def _dingbat(character: str) -> str:
    """A letter of a dingbat font that we do not know is most likely a bullet."""
    is_letter = character.isalnum() and character < "\u0100"
    return _DINGBATS.get(character, "•" if is_letter else character)


def _symbol(character: str, *, mapped: bool) -> str:
    if mapped and character < "\uf000":
        return character
    plain = character.translate(_FROM_PRIVATE)
    return _SYMBOL.get(plain, plain)
