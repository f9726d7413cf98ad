"""Read a Word document (.docx), which mammoth turns into HTML.

mammoth drops three things that a rulebook needs: the numbers that Word counts itself, the bold of a
style, and which words a tracked change deletes. So they are first written into the document.
"""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Mapping
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import mammoth

from asl_ref.importers.lines import Document
from asl_ref.importers.readers.html_text import read_html
from asl_ref.importers.symbols import as_drawn

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_STYLE_MAP = "p.Title => h1:fresh\np.Quote => blockquote > p:fresh"
_ROMAN = ["", *"i ii iii iv v vi vii viii ix".split()]


def read_word(parts: Mapping[str, bytes], name: str) -> Document:
    """The text of a document, given the XML files that it holds."""
    main = min(part for part in parts if part.startswith("word/document"))
    document = ElementTree.fromstring(parts[main])
    styles, lists = (
        ElementTree.fromstring(parts.get(f"word/{part}.xml", b"<none/>"))
        for part in ("styles", "numbering")
    )
    raw = "\n".join(map(_bare_text, document.iter(f"{_W}p")))
    _Explicit(styles, lists).rewrite(document)
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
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
    runs = [*paragraph.iterfind(f"{_W}r/*"), *paragraph.iterfind(f"*/{_W}r/*")]
    own = set(runs)
    pieces = (each for each in paragraph.iter() if each in own and each.tag != f"{_W}instrText")
    return "".join(each.text or " " for each in pieces if each.tag != f"{_W}rPr")


def _value(parent: Element | None, path: str) -> str | None:
    """The value at a path such as "pPr/pStyle". A switch that is only named is "1"."""
    found = None if parent is None else parent.find("/".join(_W + x for x in path.split("/")))
    return None if found is None else found.get(f"{_W}val", "1")


class _Explicit:
    """Writes into each paragraph what its style and its list only imply."""

    def __init__(self, styles: Element, lists: Element) -> None:
        self._styles = {each.get(f"{_W}styleId"): each for each in styles.iter(f"{_W}style")}
        self._lists = {each.get(f"{_W}numId"): each for each in lists.iter(f"{_W}num")}
        self._forms = {x.get(f"{_W}abstractNumId"): x for x in lists.iter(f"{_W}abstractNum")}
        # The count at each level of each form of list, and the lists that have been met.
        self._counts: dict[str | None, dict[int, int]] = defaultdict(dict)
        self._met: set[tuple[str | None, int]] = set()

    def rewrite(self, document: Element) -> None:
        for paragraph in list(document.iter(f"{_W}p")):
            self._number(paragraph)
            for deleted in paragraph.findall(f"{_W}del"):
                deleted.tag = f"{_W}ins"
                for run in deleted.iter(f"{_W}r"):
                    _switch_on(run, "strike")
            for run in (*paragraph.findall(f"{_W}r"), *paragraph.findall(f"*/{_W}r")):
                self._style(run, paragraph)

    def _inherited(self, own: Element, style: str | None, path: str) -> Iterator[str | None]:
        yield _value(own, path)
        for _ in range(20):
            if style not in self._styles:
                return
            yield _value(self._styles[style], path)
            style = _value(self._styles[style], "basedOn")

    def _of_paragraph(self, paragraph: Element, path: str) -> str | None:
        return next(
            filter(None, self._inherited(paragraph, _value(paragraph, "pPr/pStyle"), path)), None
        )

    def _style(self, run: Element, paragraph: Element) -> None:
        for own, switch in (("b", "b"), ("i", "i"), ("strike", "strike"), ("dstrike", "strike")):
            values = self._inherited(run, _value(run, "rPr/rStyle"), f"rPr/{own}")
            value = next(filter(None, values), None) or self._of_paragraph(paragraph, f"rPr/{own}")
            if value not in (None, "0", "false"):
                _switch_on(run, switch)
        font = run.find(f"{_W}rPr/{_W}rFonts")
        family = "" if font is None else font.get(f"{_W}ascii", "")
        for text in (*run.findall(f"{_W}t"), *run.findall(f"{_W}delText")):
            text.tag, text.text = f"{_W}t", as_drawn(text.text or "", family)

    def _number(self, paragraph: Element) -> None:
        key = self._of_paragraph(paragraph, "pPr/numPr/numId")
        if key not in self._lists:
            return
        form = _value(self._lists[key], "abstractNumId")
        levels = self._forms[form].findall(f"{_W}lvl") if form in self._forms else []
        depth = int(self._of_paragraph(paragraph, "pPr/numPr/ilvl") or 0)
        if not 0 <= depth < len(levels):
            return
        counts = self._count(key, form, levels, depth)

        def number(match: re.Match[str]) -> str:
            level = min(int(match[1]) - 1, depth)
            return _numeral(counts[level], _value(levels[level], "numFmt"))

        label = re.sub("%([1-9])", number, _value(levels[depth], "lvlText") or "")
        run = Element(f"{_W}r")
        SubElement(run, f"{_W}t").text = (
            "- " if _value(levels[depth], "numFmt") == "bullet" else f"{label} "
        )
        if (_value(levels[depth], "rPr/b") or _value(paragraph, "pPr/rPr/b")) in ("1", "true"):
            _switch_on(run, "b")
        paragraph.insert(int(paragraph.find(f"{_W}pPr") is not None), run)

    def _count(
        self, key: str | None, form: str | None, levels: list[Element], depth: int
    ) -> dict[int, int]:
        counts = self._counts[form]
        for level in range(depth + 1):
            counts.setdefault(level, int(_value(levels[level], "start") or 1) - (level == depth))
        counts[depth] += 1
        override = self._lists[key].find(f"{_W}lvlOverride[@{_W}ilvl='{depth}']")
        if (start := _value(override, "startOverride")) and (key, depth) not in self._met:
            counts[depth] = int(start)
        self._met.add((key, depth))
        for level in range(depth + 1, len(levels)):
            counts.pop(level, None)
        return counts


def _switch_on(run: Element, switch: str) -> None:
    properties = run.find(f"{_W}rPr")
    if properties is None:
        run.insert(0, properties := Element(f"{_W}rPr"))
    properties.insert(0, Element(_W + switch))


def _numeral(count: int, form: str | None) -> str:
    if form in ("lowerLetter", "upperLetter"):
        numeral = chr(ord("a") + (count - 1) % 26)
    elif form in ("lowerRoman", "upperRoman") and 0 < count < 40:
        numeral = "x" * (count // 10) + _ROMAN[count % 10]
    else:
        numeral = f"{count:02}" if form == "decimalZero" else str(count)
    return numeral.upper() if form and form.startswith("upper") else numeral
