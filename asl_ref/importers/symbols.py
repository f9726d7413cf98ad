"""The characters that fonts of signs really draw."""

import re

# A PDF or a Word file may give these as private characters, 0xF000 higher.
_SYMBOL = dict(
    zip(
        "£³´·¸±¹»¬®¯«¥°ÞÖ¨DSWabdmp-",
        "≤≥×•÷±≠≈←→↓↔∞°⇒√♦ΔΣΩαβδμπ−",
        strict=True,
    )
)
_DINGBATS = dict(zip("«§¨luØàèüûnvw", "★•□●◆➢→➔✓✗■❖◆", strict=True))
_FONTS = re.compile(r"(?i)\A[\"']?(?:(?P<symbol>symbol(?:mt)?\b)|wingdings|webdings|zapfdingbats)")
_PRIVATE = {0xF000 + code: code for code in range(0x20, 0x100)}
# In a font of unknown name, the private characters that rulebooks use.
_USUAL = str.maketrans("\uf0ab\uf0a3\uf0b3\uf0b4\uf0b7\uf0a7\uf044\uf020", "★≤≥×••Δ ")


def is_sign_font(family: str) -> bool:
    """Whether a font draws signs in the place of letters."""
    return bool(_FONTS.match(family))


def as_drawn(text: str, family: str, *, mapped: bool = False) -> str:
    """Text as a font shows it. A `mapped` text, as a PDF's, has its letters right already.

    >>> as_drawn("£ 3", "Symbol"), as_drawn("£ 3", "Times")
    ('≤ 3', '£ 3')
    """
    font = _FONTS.match(family)
    if not font:
        return text if text.isascii() else text.translate(_USUAL)
    if not font["symbol"]:
        plain = text.translate(_PRIVATE)
        return "".join(_DINGBATS.get(x, "•" if x.isalnum() and x < "\u0100" else x) for x in plain)
    return "".join(
        x if mapped and x < "\uf000" else _SYMBOL.get(y, y)
        for x, y in zip(text, text.translate(_PRIVATE), strict=True)
    )
