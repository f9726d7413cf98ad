"""Read a Word document (.docx), which mammoth turns into HTML.

mammoth drops three things that a rulebook needs: the numbers that Word counts itself, the bold of a
style, and which words a tracked change deletes. So they are first written into the document.
"""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Mapping
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import mammoth

from asl_ref.importers.lines import Document
from asl_ref.importers.readers.html_text import read_html
from asl_ref.importers.text.sign_fonts import as_drawn

# The namespace of Word's tags: p is a paragraph, r a run of text, pPr and rPr their properties.
_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_STYLE_MAP = "p.Title => h1:fresh\np.Quote => blockquote > p:fresh"
# Each switch of a run's type, and the one that mammoth knows it as.
_SWITCHES = {"b": "b", "i": "i", "strike": "strike", "dstrike": "strike"}
# Styles are based on each other at most so deeply. A damaged file may hold a circle.
_DEEPEST_STYLE = 20
_ROMAN = ["", *"i ii iii iv v vi vii viii ix".split()]


def read_word(parts: Mapping[str, bytes], name: str) -> Document:
    """The text of a document, given the XML files that it holds."""
    main = min(part for part in parts if part.startswith("word/document"))
    document = ElementTree.fromstring(parts[main])
    styles = ElementTree.fromstring(parts.get("word/styles.xml", b"<none/>"))
    lists = ElementTree.fromstring(parts.get("word/numbering.xml", b"<none/>"))
    raw = "\n".join(map(_bare_text, document.iter(f"{_W}p")))
    _ImpliedFormatting(styles, lists).write_into(document)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        # Without its lists, mammoth leaves each numbered paragraph a paragraph.
        changed = {main: ElementTree.tostring(document), "word/numbering.xml": b"<none/>"}
        for part, content in {**parts, **changed}.items():
            archive.writestr(part, content)
    try:
        page = mammoth.convert_to_html(
            file, style_map=_STYLE_MAP, include_embedded_style_map=False, convert_image=lambda _: []
        ).value
    except (AttributeError, TypeError) as error:
        raise ValueError("mammoth met a part that it did not expect") from error
    return read_html(page.replace("</p>", "</p>\n"), name)._replace(raw_text=(raw,))


def _bare_text(paragraph: Element) -> str:
    """Its own words, without those of the text boxes in it."""
    in_runs = {*paragraph.iterfind(f"{_W}r/*"), *paragraph.iterfind(f"*/{_W}r/*")}
    no_text = (f"{_W}instrText", f"{_W}rPr")
    pieces = [piece for piece in paragraph.iter() if piece in in_runs and piece.tag not in no_text]
    return "".join(piece.text or " " for piece in pieces)


def _value(parent: Element | None, path: str) -> str | None:
    """The value at a path such as "pPr/pStyle". A switch that is only named is "1"."""
    if parent is None:
        return None
    element = parent.find("/".join(_W + tag for tag in path.split("/")))
    return None if element is None else element.get(f"{_W}val", "1")


def _by_id(root: Element, tag: str, id_attribute: str) -> dict[str | None, Element]:
    return {element.get(_W + id_attribute): element for element in root.iter(_W + tag)}


class _ImpliedFormatting:
    """Writes into each paragraph what its style and its list only imply."""

    def __init__(self, styles: Element, lists: Element) -> None:
        self._styles = _by_id(styles, "style", "styleId")
        # Several lists may share one definition of their levels, and then they count together.
        self._lists = _by_id(lists, "num", "numId")
        self._definitions = _by_id(lists, "abstractNum", "abstractNumId")
        # The count at each level of each definition.
        self._counts: dict[str | None, dict[int, int]] = defaultdict(dict)
        # The lists and levels that have had an item.
        self._started: set[tuple[str | None, int]] = set()

    def write_into(self, document: Element) -> None:
        for paragraph in list(document.iter(f"{_W}p")):
            self._write_number(paragraph)
            for deleted in paragraph.findall(f"{_W}del"):
                deleted.tag = f"{_W}ins"
                for run in deleted.iter(f"{_W}r"):
                    _switch_on(run, "strike")
            for run in (*paragraph.findall(f"{_W}r"), *paragraph.findall(f"*/{_W}r")):
                self._write_style(run, paragraph)

    def _inherited(self, element: Element, style_path: str, path: str) -> str | None:
        """A property of an element, or else of its style, or of the one that this is based on."""
        value = _value(element, path)
        style = _value(element, style_path)
        for _ in range(_DEEPEST_STYLE):
            if value or style not in self._styles:
                break
            value = _value(self._styles[style], path)
            style = _value(self._styles[style], "basedOn")
        return value or None

    def _of_paragraph(self, paragraph: Element, path: str) -> str | None:
        return self._inherited(paragraph, "pPr/pStyle", path)

    def _write_style(self, run: Element, paragraph: Element) -> None:
        for name, switch in _SWITCHES.items():
            path = f"rPr/{name}"
            value = self._inherited(run, "rPr/rStyle", path) or self._of_paragraph(paragraph, path)
            if value not in (None, "0", "false"):
                _switch_on(run, switch)
        font = run.find(f"{_W}rPr/{_W}rFonts")
        family = "" if font is None else font.get(f"{_W}ascii", "")
        for text in (*run.findall(f"{_W}t"), *run.findall(f"{_W}delText")):
            text.tag = f"{_W}t"
            text.text = as_drawn(text.text or "", family)

    def _write_number(self, paragraph: Element) -> None:
        """Put the number or the bullet of a list's item before its text."""
        list_id = self._of_paragraph(paragraph, "pPr/numPr/numId")
        if list_id not in self._lists:
            return
        definition = _value(self._lists[list_id], "abstractNumId")
        if definition not in self._definitions:
            return
        levels = self._definitions[definition].findall(f"{_W}lvl")
        depth = int(self._of_paragraph(paragraph, "pPr/numPr/ilvl") or 0)
        if not 0 <= depth < len(levels):
            return
        counts = self._counts[definition]
        self._count_item(counts, list_id, levels, depth)

        def numeral(placeholder: re.Match[str]) -> str:
            level = min(int(placeholder[1]) - 1, depth)
            return _numeral(counts[level], _value(levels[level], "numFmt"))

        # The label is a template such as "%1.%2".
        label = re.sub("%([1-9])", numeral, _value(levels[depth], "lvlText") or "")
        is_bullet = _value(levels[depth], "numFmt") == "bullet"
        run = Element(f"{_W}r")
        SubElement(run, f"{_W}t").text = "- " if is_bullet else f"{label} "
        if (_value(levels[depth], "rPr/b") or _value(paragraph, "pPr/rPr/b")) in ("1", "true"):
            _switch_on(run, "b")
        has_properties = paragraph.find(f"{_W}pPr") is not None
        paragraph.insert(1 if has_properties else 0, run)

    def _count_item(
        self, counts: dict[int, int], list_id: str | None, levels: list[Element], depth: int
    ) -> None:
        """Count one more item at a depth. The deeper levels then start again."""
        if depth in counts:
            counts[depth] += 1
        for level in range(depth + 1):
            counts.setdefault(level, int(_value(levels[level], "start") or 1))
        override = self._lists[list_id].find(f"{_W}lvlOverride[@{_W}ilvl='{depth}']")
        start = _value(override, "startOverride")
        if start and (list_id, depth) not in self._started:
            counts[depth] = int(start)
        self._started.add((list_id, depth))
        for level in range(depth + 1, len(levels)):
            counts.pop(level, None)


def _switch_on(run: Element, switch: str) -> None:
    properties = run.find(f"{_W}rPr")
    if properties is None:
        properties = Element(f"{_W}rPr")
        run.insert(0, properties)
    properties.insert(0, Element(_W + switch))


def _numeral(count: int, form: str | None) -> str:
    if form in ("lowerLetter", "upperLetter"):
        numeral = chr(ord("a") + (count - 1) % 26)
    elif form in ("lowerRoman", "upperRoman") and 0 < count < 40:
        numeral = "x" * (count // 10) + _ROMAN[count % 10]
    else:
        numeral = f"{count:02}" if form == "decimalZero" else str(count)
    return numeral.upper() if form and form.startswith("upper") else numeral
