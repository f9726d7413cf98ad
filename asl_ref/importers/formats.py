"""Tell a file's format by its content, and read it as lines."""

import re
from collections.abc import Callable

from asl_ref.importers.decoding import decode, is_pdf
from asl_ref.importers.html_text import is_html, read_html
from asl_ref.importers.lines import Document, text_lines

_MARKDOWN = re.compile(
    r"(?:\A|[\r\n])[ >]{0,8}(?:#{1,6} +[^\s#]|(?:[-*+] )?(?:\*\*|__)[^\r\n*]{1,200}(?:\*\*|__))"
)


def read_document(data: bytes, name: str, advance: Callable[[int, int], None]) -> Document:
    """The lines of a file. `advance` is told how many of how many pages are read."""
    if is_pdf(data):
        from asl_ref.importers.pdf.reader import read_pdf

        return read_pdf(data, name, advance)
    text = decode(data, name)
    if is_html(text):
        return read_html(text, name)
    if _MARKDOWN.search(text):
        from asl_ref.importers.markdown_text import read_markdown_text

        return read_markdown_text(text, name)
    return Document(text_lines(text, name), True)
