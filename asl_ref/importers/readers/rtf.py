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
_SWITCHES = {
    "b": "bold",
    "i": "italic",
    "strike": "struck",
    "striked": "struck",
    "deleted": "struck",
}
# The numbers of a list are text. A link's address is not.
_DROPPED = ("listtext", "pntext", "field")
_FIRST_STYLE, _CELL, _ROW = 0xE000, "\uefff", "\ueffe"


class _Style(NamedTuple):
    bold: bool = False
    italic: bool = False
    struck: bool = False
    raised: bool = False
    family: str = ""
    half_points: int = 24
    in_table: bool = False

    def changed(self, word: str, value: str | None, families: dict[str, str]) -> "_Style":
        if word in _SWITCHES:
            return self._replace(**{_SWITCHES[word]: value != "0"})  # type: ignore[arg-type]
        if word in ("super", "nosupersub"):
            return self._replace(raised=word == "super" and value != "0")
        if word == "f":
            return self._replace(family=families.get(value or "", ""))
        if word == "fs":
            return self._replace(half_points=min(max(int(value or 24), 2), 60))
        if word in ("intbl", "pard"):
            return self._replace(in_table=word == "intbl")
        return _Style(in_table=self.in_table) if word == "plain" else self

    def tag(self) -> str:
        return (
            f'<span style="font-size:{self.half_points / 2}pt{";font-weight:bold" * self.bold}'
            f"{';font-style:italic' * self.italic}{';text-decoration:line-through' * self.struck}"
            f'{";vertical-align:super" * self.raised};font-family:{self.family}">'
        )


def read_rtf(data: bytes, name: str) -> Document:
    r"""The text of a document, with its bold openings.

    >>> line = read_rtf(rb"{\rtf1 {\b 1.1} Roll {\strike two }one.\par}", "rules.rtf").lines[0]
    >>> line.text, line.bold
    ('1.1 Roll one.', 3)
    """
    source = _PICTURE_DATA.sub("", _decoded(data))
    if len(source) > MAX_CHARACTERS:
        raise AslRefError(f"{name} holds more than many whole rulebooks. Split it.")
    styles: dict[_Style, str] = {}
    try:
        text: str = rtf_to_text(
            "".join(_with_styles(source[source.index("{") :], styles)), errors="replace"
        )  # type: ignore[no-untyped-call]
    except (ValueError, LookupError, TypeError, OverflowError) as error:
        raise AslRefError(f"{name} is a damaged RTF document. Save it again, as .docx.") from error
    # A character beyond the first 65,536 comes in two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    tags = {ord(sign): f"</span>{style.tag()}" for style, sign in styles.items()}
    document = read_html("".join(_paragraphs(html.escape(text))).translate(tags), name)
    if len(re.findall(r"(?<!\\)\{", source)) > len(re.findall(r"(?<!\\)\}", source)) + source.count(
        "\\\\}"
    ):
        return document._replace(warnings=(f"{name} seems to be cut short. Check its last rules.",))
    return document


def _decoded(data: bytes) -> str:
    """RTF is meant to be ASCII, but some programs write other letters as they are."""
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def _paragraphs(text: str) -> Iterator[str]:
    for row in text.split("\n"):
        if _CELL in row:
            cells = row.replace(_ROW, "").split(_CELL)[:-1]
            yield f"<table><tr><td>{'<td>'.join(cells)}</table>\n"
        else:
            yield f"<p>{row.replace(_ROW, '<br>')}</p>\n"


def _with_styles(source: str, styles: dict[_Style, str]) -> Iterator[str]:
    """The document's tokens. Each style that is met is added to `styles`, with its character."""
    families = dict(_SYMBOL_FONT.findall(source[:200_000]))
    stack, shown, font_table = [_Style()], None, 0
    for token in _TOKEN.finditer(source):
        text, word = token[0], token[1]
        if text in "{}":
            stack = _nested(stack, opens=text == "{")
            font_table, shown = (
                font_table * (len(stack) >= font_table),
                shown if text == "{" else None,
            )
        elif word == "par" and stack[-1].in_table:
            text = "{ }"
        elif word in ("cell", "nestcell", "line", "par", "row") or text in ("\\\n", "\\\r"):
            text, shown = {"cell": _CELL, "nestcell": _CELL, "line": _ROW}.get(word, text), None
        elif word and word != "u":
            font_table = len(stack) if word == "fonttbl" else font_table
            stack[-1] = stack[-1].changed(word, token[2], families)
        elif shown != stack[-1] and not font_table and text.strip("\r\n") and text != "\\*":
            shown = stack[-1]
            yield styles.setdefault(shown, chr(_FIRST_STYLE + len(styles)))
        yield "{}" if word in _DROPPED else text


def _nested(stack: list[_Style], *, opens: bool) -> list[_Style]:
    if opens:
        stack.append(stack[-1])
    elif stack[1:]:
        stack.pop()
    return stack
