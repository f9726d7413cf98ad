"""Numbers and names, as players write them and as the steps show them.

`site/static/calculator/engine/words.js` reads and writes them in the same way.
"""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from asl_ref.errors import either

_GLYPHS = {"¼": Fraction(1, 4), "½": Fraction(1, 2), "¾": Fraction(3, 4)}
_DASHES = str.maketrans("−–—‐‑", "-----")
_NUMBER = re.compile(
    r"(?P<sign>[+-]?) ?(?:(?P<decimal>[0-9]{1,9}\.?|[0-9]{0,9}\.[0-9]{1,20})"
    r"|(?:(?P<whole>[0-9]{1,9}) ?)??"
    r"(?:(?P<glyph>[¼½¾])|(?<![0-9])(?P<ratio>[0-9]{1,9}/[0-9]{1,9})))"
)
_SPACES = re.compile(r"[\s\ufeff]+")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_LONGEST_SHOWN = 60

# A whole number is an int, which is many times quicker than a Fraction.
Number = int | Fraction


def exact(value: Number) -> Number:
    """A number in its simplest type."""
    return value.numerator if value.denominator == 1 else value


@lru_cache(maxsize=4096)
def tidy(text: str) -> str:
    """Text in lower case, with single spaces and one kind of dash."""
    return _SPACES.sub(" ", text.translate(_DASHES).lower()).strip()


def number(text: str) -> Number | None:
    """Read `7`, `-1`, `2.5`, `2½`, `2 1/2` or `5/2` exactly, or give None."""
    match = _NUMBER.fullmatch(tidy(text))
    if not match or re.search(r"/0+$", match["ratio"] or ""):
        return None
    if match[0].isdigit():
        return int(match[0])
    part = _GLYPHS.get(match["glyph"]) or Fraction(match["decimal"] or match["ratio"])
    size = int(match["whole"] or 0) + part
    return exact(-size if match["sign"] == "-" else size)


def shown(value: Fraction | int) -> str:
    """`7`, `2½`, `1.125` or `7/3`: always exact."""
    if value.denominator == 1:
        return str(value.numerator)
    whole, part = divmod(abs(Fraction(value)), 1)
    for glyph, size in _GLYPHS.items():
        if part == size:
            return f"{'-' if value < 0 else ''}{whole or ''}{glyph}"
    return decimal(value) if (value * 1000).denominator == 1 else str(value)


def decimal(value: Fraction | int) -> str:
    """`241.2`, or `about 11.923` where three places are not exact. It never rounds up."""
    whole, part = divmod(int(abs(Fraction(value)) * 1000), 1000)
    text = f"{'-' if value < 0 else ''}{whole}.{part:03}".rstrip("0").rstrip(".")
    return text if (value * 1000).denominator == 1 else f"about {text}"


def signed(value: Fraction | int) -> str:
    """`+1`, `0` or `-2`."""
    return f"+{shown(value)}" if value > 0 else shown(value)


def percent(probability: Fraction) -> str:
    """`27.8%`. Only a certainty is 100%."""
    if probability == 1:
        return "100%"
    tenths = int(probability * 1000 + Fraction(1, 2))
    return "<0.1%" if not tenths else ">99.9%" if tenths == 1000 else f"{tenths / 10}%"


def name_of(text: str) -> str:
    """A cell as a name: `K/1` is k-1, `Leader 6+1` is leader-6-plus-1, and `-` is no-effect."""
    plain = re.sub(r"^-(?=[0-9])", "minus ", tidy(text)).replace("+", " plus ")
    plain = re.sub("['’]", "", plain)
    return "-".join(re.findall(r"[^\W_]+", plain)) or ("no-effect" if plain == "-" else plain)


def spoken(name: str) -> str:
    """A name as words: `Stone building` for stone-building."""
    return capitalized(name.replace("-", " ").replace("_", " "))


def capitalized(text: str) -> str:
    """Text with a capital first letter, and the rest as it is."""
    return text[:1].upper() + text[1:]


def quoted(typed: object) -> str:
    """What the user typed, cut to a length that a message can hold."""
    text = str(typed)
    cut = text if len(text) <= _LONGEST_SHOWN else text[:_LONGEST_SHOWN] + "…"
    return f"'{_UNPRINTABLE.sub('?', cut)}'"


def did_you_mean(typed: str, names: Iterable[str]) -> str:
    """A sentence that suggests the nearest names, after a space; or nothing."""
    from difflib import get_close_matches

    typed, known = tidy(typed)[:_LONGEST_SHOWN], list(dict.fromkeys(names))
    holding = [name for name in known if len(typed) > 1 and typed in name]
    nearest = list(dict.fromkeys(holding[:4] + get_close_matches(typed, known, n=2, cutoff=0.7)))
    return f" Did you mean {either(nearest[:4])}?" if nearest else ""
