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
_LONGEST_QUOTE = 60
_MOST_SUGGESTIONS = 4

# An exact number. A whole one is an int, which is many times quicker than a Fraction.
Number = int | Fraction


def simplify(value: Number) -> Number:
    """A whole number as an int, and any other as it is."""
    return value.numerator if value.denominator == 1 else value


@lru_cache(maxsize=4096)
def normalize(text: str) -> str:
    """Text in lower case, with single spaces and one kind of dash.

    >>> normalize("  Stone   Building −1")
    'stone building -1'
    """
    return _SPACES.sub(" ", text.translate(_DASHES).lower()).strip()


@lru_cache(maxsize=4096)
def parse_number(text: str) -> Number | None:
    """Read a number exactly, or give None if the text is no number.

    >>> [parse_number(text) for text in ("-1", "2.5", "2½", "2 1/2", "many")]
    [-1, Fraction(5, 2), Fraction(5, 2), Fraction(5, 2), None]
    """
    match = _NUMBER.fullmatch(normalize(text))
    if not match or re.search(r"/0+$", match["ratio"] or ""):
        return None
    if match[0].isdigit():
        return int(match[0])
    part = _GLYPHS.get(match["glyph"]) or Fraction(match["decimal"] or match["ratio"])
    size = int(match["whole"] or 0) + part
    return simplify(-size if match["sign"] == "-" else size)


def format_number(value: Number) -> str:
    """A number in its shortest exact form.

    >>> [format_number(value) for value in (7, Fraction(5, 2), Fraction(9, 8), Fraction(7, 3))]
    ['7', '2½', '1.125', '7/3']
    """
    if value.denominator == 1:
        return str(value.numerator)
    whole, part = divmod(abs(Fraction(value)), 1)
    for glyph, size in _GLYPHS.items():
        if part == size:
            return f"{_minus_sign(value)}{whole or ''}{glyph}"
    return format_decimal(value) if _fits_three_places(value) else str(value)


def format_decimal(value: Number) -> str:
    """A number with at most three decimal places. It is never rounded up.

    >>> format_decimal(Fraction(155, 13))
    'about 11.923'
    """
    whole, thousandths = divmod(int(abs(Fraction(value)) * 1000), 1000)
    text = f"{_minus_sign(value)}{whole}.{thousandths:03}".rstrip("0").rstrip(".")
    return text if _fits_three_places(value) else f"about {text}"


def _minus_sign(value: Number) -> str:
    return "-" if value < 0 else ""


def _fits_three_places(value: Number) -> bool:
    return (value * 1000).denominator == 1


def format_signed(value: Number) -> str:
    """A number as a modifier is written: `+1`, `0` or `-2`."""
    return f"+{format_number(value)}" if value > 0 else format_number(value)


def percent(probability: Fraction) -> str:
    """A chance as a percentage. Only a certainty is 100%.

    >>> percent(Fraction(5, 18))
    '27.8%'
    """
    if probability == 1:
        return "100%"
    tenths = int(probability * 1000 + Fraction(1, 2))
    if tenths == 0:
        return "<0.1%"
    if tenths == 1000:
        return ">99.9%"
    return f"{tenths / 10}%"


@lru_cache(maxsize=4096)
def to_name(text: str) -> str:
    """A table's cell as a name that can be typed.

    >>> [to_name(cell) for cell in ("K/1", "Leader 6+1", "-")]
    ['k-1', 'leader-6-plus-1', 'no-effect']
    """
    plain = re.sub(r"^-(?=[0-9])", "minus ", normalize(text)).replace("+", " plus ")
    plain = re.sub("['’]", "", plain)
    if plain == "-":
        return "no-effect"
    return "-".join(re.findall(r"[^\W_]+", plain)) or plain


def to_label(name: str) -> str:
    """A name as words.

    >>> to_label("stone-building")
    'Stone building'
    """
    return capitalized(name.replace("-", " ").replace("_", " "))


def to_option(name: str) -> str:
    """The option that gives an input or a roll in a command: `--attacker-drm`."""
    return "--" + name.replace("_", "-")


def capitalized(text: str) -> str:
    """Text with a capital first letter, and the rest as it is."""
    return text[:1].upper() + text[1:]


def quoted(typed: object) -> str:
    """What the user typed, in quotes, and cut to a length that a message can hold."""
    text = str(typed)
    if len(text) > _LONGEST_QUOTE:
        text = text[:_LONGEST_QUOTE] + "…"
    return f"'{_UNPRINTABLE.sub('?', text)}'"


def did_you_mean(typed: str, names: Iterable[str]) -> str:
    """A sentence that suggests the nearest names, after a space. It is empty if none is near.

    >>> did_you_mean("wods", ["woods", "brush"])
    ' Did you mean woods?'
    """
    from difflib import get_close_matches

    typed = normalize(typed)[:_LONGEST_QUOTE]
    known = list(dict.fromkeys(names))
    containing = [name for name in known if len(typed) > 1 and typed in name]
    similar = get_close_matches(typed, known, n=2, cutoff=0.7)
    nearest = list(dict.fromkeys(containing + similar))[:_MOST_SUGGESTIONS]
    return f" Did you mean {either(nearest)}?" if nearest else ""
