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
_SELECTOR = re.compile(r"(?:(?P<within>.*)[ >])?(?P<element>[a-z0-9]*(?:[.#][\w-]+)?)")
_LENGTH = re.compile(r"(-?[0-9]{0,6}\.?[0-9]{1,12}) ?(pt|px|em|rem|%|in|cm|mm|)")
_POINTS_PER_UNIT = {"pt": 1, "px": 0.75, "": 0.75, "in": 72, "cm": 28.35, "mm": 2.835, "rem": 12}
_FONT = re.compile(r"(?P<style>.*?)(?P<size>[0-9.]+(?:pt|px|em|%))(?:/\S+)? (?P<family>.*)")
_BY_TAG: dict[str, Declarations] = {
    **{tag: {"font-weight": "bold"} for tag in ("b", "strong", "dt")},
    **{tag: {"font-style": "italic"} for tag in ("i", "em")},
    **{tag: {"text-decoration": "line-through"} for tag in ("s", "del", "strike")},
    "sup": {"vertical-align": "super"},
}


class TextStyle(NamedTuple):
    """What text inherits."""

    bold: bool = False
    italic: bool = False
    struck: bool = False
    raised: bool = False
    family: str = ""
    size: float = 12

    def with_declarations(self, declared: Declarations) -> "TextStyle":
        """The style inside an element.

        >>> outer = TextStyle(bold=True)
        >>> inner = outer.with_declarations({"font-weight": "400", "font-size": "50%"})
        >>> inner.bold, inner.size
        (False, 6.0)
        """
        if not declared:
            return self
        family = declared.get("font-family", "").partition(",")[0].strip("\"' ")
        weight = declared.get("font-weight", "inherit")
        bold = self.bold if weight == "inherit" else bool(re.match("bold|[6-9]00", weight))
        slant = declared.get("font-style", "inherit")
        decoration = declared.get("text-decoration", "") + declared.get("text-decoration-line", "")
        size = points(declared.get("font-size", ""), self.size) or self.size
        return TextStyle(
            bold=bold or "bold" in family,
            italic=self.italic if slant == "inherit" else slant in ("italic", "oblique"),
            struck=self.struck or "line-through" in decoration,
            raised=self.raised or declared.get("vertical-align") == "super",
            family=family or self.family,
            size=min(max(size, 1), 500),
        )


def points(length: str, em: float = 12) -> float | None:
    """A length in points, or None for any other value."""
    match = _LENGTH.fullmatch(length)
    if not match:
        return None
    return float(match[1]) * {"em": em, "%": em / 100, **_POINTS_PER_UNIT}[match[2]]


@lru_cache(maxsize=4096)
def declarations(text: str) -> Declarations:
    """The properties of a `style` attribute or of a rule, in lower case."""
    declared = {}
    for declaration in text[:2000].lower().replace("!important", "").split(";"):
        name, _, value = declaration.partition(":")
        if value:
            declared[name.strip()] = value.strip()
    font = _FONT.match(declared.pop("font", "")[:200])
    if not font:
        return declared
    weight = re.search("bold|[1-9]00", font["style"])
    return {
        "font-weight": weight[0] if weight else "normal",
        "font-style": "italic" if "italic" in font["style"] else "normal",
        "font-size": font["size"],
        "font-family": font["family"],
        **declared,
    }


class StyleSheet:
    """A page's rules for tags, classes and ids."""

    def __init__(self, page: str) -> None:
        self._rules: dict[str, dict[str, str]] = defaultdict(dict)
        sheet = _UNUSED.sub("", "\n".join(_SHEET.findall(page)))
        for rule in sheet.split("}"):
            head, _, body = rule.rpartition("{")
            # What stands before the selectors is an @media or an @import.
            selectors = head.rpartition("{")[2].rpartition(";")[2]
            for selector in selectors[:2000].split(","):
                self._add_rule(selector.strip().lower()[:200], body)

    def _add_rule(self, selector: str, body: str) -> None:
        match = _SELECTOR.fullmatch(selector)
        if not match or not match["element"]:
            return
        declared = declarations(body)
        if match["within"] and match["element"].isalnum():
            # "div p" is not every paragraph, but it is how converters place their lines.
            declared = {name: value for name, value in declared.items() if name == "position"}
        self._rules[match["element"]].update(declared)

    def declarations_of(self, tag: str, attributes: Mapping[str, str | None]) -> Declarations:
        """All that is declared for an element."""
        declared = {**_BY_TAG.get(tag, {}), **self._rules.get(tag, {})}
        if not attributes:
            return declared
        selectors = [f".{name}" for name in (attributes.get("class") or "").lower().split()[:30]]
        selectors.append(f"#{(attributes.get('id') or '').lower()}")
        for selector in selectors:
            declared.update(self._rules.get(selector, ()))
            declared.update(self._rules.get(tag + selector, ()))
        if face := attributes.get("face"):
            declared["font-family"] = face.lower()
        return {**declared, **declarations(attributes.get("style") or "")}
