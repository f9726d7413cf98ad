"""As much of CSS as tells how words are set, and where."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

Declarations = Mapping[str, str]

_SHEET = re.compile(r"(?is)<style[^<>]{0,500}>(.*?)(?:</style|\Z)")
_UNUSED = re.compile(
    r"(?s)/\*.*?(?:\*/|\Z)|<!--|-->|@media print[^{}]{0,99}\{(?:[^{}]*+\{[^{}]*+\})*+"
)
_SELECTOR = re.compile(r"(?:(?P<within>.*)[ >])?(?P<own>[a-z0-9]*(?:[.#][\w-]+)?)")
_LENGTH = re.compile(r"(-?[0-9]{0,6}\.?[0-9]{1,12}) ?(pt|px|em|rem|%|in|cm|mm|)")
_POINTS = {"pt": 1, "px": 0.75, "": 0.75, "in": 72, "cm": 28.35, "mm": 2.835, "rem": 12}
_FONT = re.compile(r"(?P<style>.*?)(?P<size>[0-9.]+(?:pt|px|em|%))(?:/\S+)? (?P<family>.*)")
_BY_TAG: dict[str, Declarations] = {
    **{tag: {"font-weight": "bold"} for tag in ("b", "strong", "dt")},
    **{tag: {"font-style": "italic"} for tag in ("i", "em")},
    **{tag: {"text-decoration": "line-through"} for tag in ("s", "del", "strike")},
    "sup": {"vertical-align": "super"},
}


class Style(NamedTuple):
    """What text inherits."""

    bold: bool = False
    italic: bool = False
    struck: bool = False
    raised: bool = False
    family: str = ""
    size: float = 12

    def with_declarations(self, own: Declarations) -> "Style":
        """The style inside an element.

        >>> Style(bold=True).with_declarations({"font-weight": "400", "font-size": "50%"})[::5]
        (False, 6.0)
        """
        if not own:
            return self
        family = own.get("font-family", "").partition(",")[0].strip("\"' ")
        weight, slant = own.get("font-weight", "inherit"), own.get("font-style", "inherit")
        heavy = self.bold if weight == "inherit" else bool(re.match("bold|[6-9]00", weight))
        decoration = own.get("text-decoration", "") + own.get("text-decoration-line", "")
        return Style(
            heavy or "bold" in family,
            self.italic if slant == "inherit" else slant in ("italic", "oblique"),
            self.struck or "line-through" in decoration,
            self.raised or own.get("vertical-align") == "super",
            family or self.family,
            min(max(points(own.get("font-size", ""), self.size) or self.size, 1), 500),
        )


def points(length: str, em: float = 12) -> float | None:
    """A length in points, or None for any other value."""
    match = _LENGTH.fullmatch(length)
    if not match:
        return None
    return float(match[1]) * {"em": em, "%": em / 100, **_POINTS}[match[2]]


@lru_cache(maxsize=4096)
def declarations(text: str) -> Declarations:
    """The properties of a `style` attribute or of a rule, in lower case."""
    parts = (
        each.partition(":") for each in text[:2000].lower().replace("!important", "").split(";")
    )
    found = {name.strip(): value.strip() for name, _, value in parts if value}
    if font := _FONT.match(found.pop("font", "")[:200]):
        weight = re.search("bold|[1-9]00", font["style"])
        found = {
            "font-weight": weight[0] if weight else "normal",
            "font-style": "italic" if "italic" in font["style"] else "normal",
            "font-size": font["size"],
            "font-family": font["family"],
            **found,
        }
    return found


class StyleSheet:
    """A page's rules for tags, classes and ids."""

    def __init__(self, page: str) -> None:
        self._rules: dict[str, dict[str, str]] = defaultdict(dict)
        for rule in _UNUSED.sub("", "\n".join(_SHEET.findall(page))).split("}"):
            selectors, _, body = rule.rpartition("{")
            for selector in selectors.rpartition("{")[2].rpartition(";")[2][:2000].split(","):
                match = _SELECTOR.fullmatch(selector.strip().lower()[:200])
                if not match or not match["own"]:
                    continue
                own = declarations(body)
                if match["within"] and match["own"].isalnum():
                    # "div p" is not every paragraph, but it is how converters place their lines.
                    own = {name: value for name, value in own.items() if name == "position"}
                self._rules[match["own"]].update(own)

    def of(self, tag: str, attributes: Mapping[str, str | None]) -> Declarations:
        """All that is declared for an element."""
        found = {**_BY_TAG.get(tag, {}), **self._rules.get(tag, {})}
        if not attributes:
            return found
        names = [f".{each}" for each in (attributes.get("class") or "").lower().split()[:30]]
        for name in (*names, f"#{(attributes.get('id') or '').lower()}"):
            found.update(self._rules.get(name, ()))
            found.update(self._rules.get(tag + name, ()))
        if face := attributes.get("face"):
            found["font-family"] = face.lower()
        return {**found, **declarations(attributes.get("style") or "")}
