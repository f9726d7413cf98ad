"""Read an RTF document.

striprtf gives its text, but not how that is set, and would keep struck-out words. So a private
character that stands for the style is first put wherever the style changes.
"""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from striprtf.striprtf import rtf_to_text

from asl_ref.errors import AslRefError
from asl_ref.importers.lines import Document
from asl_ref.importers.readers.html_text import read_html

MAX_CHARACTERS = 30_000_000
_TOKEN = re.compile(r"\\([a-z]{1,32})(-?[0-9]{1,10})? ?|\\'..|\\.|[{}]|[^\\{}]+", re.DOTALL)
_PICTURE_DATA = re.compile(r"(?<![0-9a-fA-F])(?:[0-9a-fA-F]{60,}+\r?\n?)++")
_SYMBOL_FONT = re.compile(r"\\f([0-9]+)[^;]{0,200}?[ }](Symbol|Wingdings)[^;]{0,99};")
# striprtf drops the groups of these words. But a list's number is text, and so is a link's.
_WORDS_THAT_HIDE_TEXT = ("listtext", "pntext", "field")
# Private characters that pass through striprtf: one for each style, and these two.
_FIRST_STYLE = 0xE000
_CELL_END = "\uefff"
_LINE_BREAK = "\ueffe"
_BREAKS = {"cell": _CELL_END, "nestcell": _CELL_END, "line": _LINE_BREAK}


class _RtfStyle(NamedTuple):
    bold: bool = False
    italic: bool = False
    struck: bool = False
    raised: bool = False
    family: str = ""
    half_points: int = 24
    in_table: bool = False

    def after(self, word: str, value: str | None, families: dict[str, str]) -> "_RtfStyle":
        """The style after a control word, such as "fs" with the value "20"."""
        is_on = value != "0"
        match word:
            case "b":
                return self._replace(bold=is_on)
            case "i":
                return self._replace(italic=is_on)
            case "strike" | "striked" | "deleted":
                return self._replace(struck=is_on)
            case "super" | "nosupersub":
                return self._replace(raised=word == "super" and is_on)
            case "f":
                return self._replace(family=families.get(value or "", ""))
            case "fs":
                return self._replace(half_points=min(max(int(value or 24), 2), 60))
            case "intbl" | "pard":
                return self._replace(in_table=word == "intbl")
            case "plain":
                return _RtfStyle(in_table=self.in_table)
        return self

    def html_tag(self) -> str:
        optional = {
            "font-weight:bold": self.bold,
            "font-style:italic": self.italic,
            "text-decoration:line-through": self.struck,
            "vertical-align:super": self.raised,
        }
        declarations = [f"font-size:{self.half_points / 2}pt", f"font-family:{self.family}"]
        declarations += [declaration for declaration, is_on in optional.items() if is_on]
        return f'<span style="{";".join(declarations)}">'


def read_rtf(data: bytes, name: str) -> Document:
    r"""The text of a document, with its bold openings.

    >>> line = read_rtf(rb"{\rtf1 {\b 1.1} Roll {\strike two }one.\par}", "rules.rtf").lines[0]
    >>> line.text, line.bold
    ('1.1 Roll one.', 3)
    """
    source = _PICTURE_DATA.sub("", _decoded(data))
    if len(source) > MAX_CHARACTERS:
        raise AslRefError(f"{name} holds more than many whole rulebooks. Split it.")
    styles: dict[_RtfStyle, str] = {}
    try:
        marked = "".join(_with_styles(source[source.index("{") :], styles))
        text: str = rtf_to_text(marked, errors="replace")  # type: ignore[no-untyped-call]
    except (ValueError, LookupError, TypeError, OverflowError) as error:
        raise AslRefError(f"{name} is a damaged RTF document. Save it again, as .docx.") from error
    # A character beyond the first 65,536 comes in two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    tags = {ord(sign): f"</span>{style.html_tag()}" for style, sign in styles.items()}
    document = read_html("".join(_paragraphs(html.escape(text))).translate(tags), name)
    if _is_cut_short(source):
        return document._replace(warnings=(f"{name} seems to be cut short. Check its last rules.",))
    return document


def _is_cut_short(source: str) -> bool:
    """Whether more groups open than close. A brace after a backslash is text, but not after two."""
    opened = len(re.findall(r"(?<!\\)\{", source))
    closed = len(re.findall(r"(?<!\\)\}", source)) + source.count("\\\\}")
    return opened > closed


def _decoded(data: bytes) -> str:
    """RTF is meant to be ASCII, but some programs write other letters as they are."""
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def _paragraphs(text: str) -> Iterator[str]:
    for row in text.split("\n"):
        if _CELL_END in row:
            cells = row.replace(_LINE_BREAK, "").split(_CELL_END)[:-1]
            yield f"<table><tr><td>{'<td>'.join(cells)}</table>\n"
        else:
            yield f"<p>{row.replace(_LINE_BREAK, '<br>')}</p>\n"


def _with_styles(source: str, styles: dict[_RtfStyle, str]) -> Iterator[str]:
    """The document's tokens. Each style that is met is added to `styles`, with its character."""
    families = dict(_SYMBOL_FONT.findall(source[:200_000]))
    # The style of each open group, and the last one whose character was written.
    stack = [_RtfStyle()]
    written_style = None
    # While the table of fonts is open, its depth. Its text is no text of the document.
    font_table_depth = 0
    for token in _TOKEN.finditer(source):
        text, word, value = token[0], token[1], token[2]
        if text == "{":
            stack.append(stack[-1])
        elif text == "}":
            if len(stack) > 1:
                stack.pop()
            if len(stack) < font_table_depth:
                font_table_depth = 0
            written_style = None
        elif word == "par" and stack[-1].in_table:
            text = "{ }"
        elif word in (*_BREAKS, "par", "row") or text in ("\\\n", "\\\r"):
            text = _BREAKS.get(word, text)
            written_style = None
        elif word == "fonttbl":
            font_table_depth = len(stack)
        elif word and word != "u":
            stack[-1] = stack[-1].after(word, value, families)
        elif written_style != stack[-1] and not font_table_depth and _is_text(text):
            written_style = stack[-1]
            yield styles.setdefault(written_style, chr(_FIRST_STYLE + len(styles)))
        yield "{}" if word in _WORDS_THAT_HIDE_TEXT else text


def _is_text(token: str) -> bool:
    return bool(token.strip("\r\n")) and token != "\\*"
