"""Tell a file's format by its content, and read it as lines."""

import re

from asl_ref.importers.house_style import HouseStyle
from asl_ref.importers.lines import Advance, Document
from asl_ref.importers.readers.html_text import is_html, read_html
from asl_ref.importers.readers.plain_text import read_plain_text
from asl_ref.importers.text.decoding import decode, encoding_warnings, is_pdf

# A line that opens with a heading's # or with bold words.
_MARKDOWN = re.compile(
    r"(?:\A|[\r\n])[ >]{0,8}(?:#{1,6} +[^\s#]|(?:[^\w\s] ?)?(?:\*\*|__)[^\r\n*]{1,200}(?:\*\*|__))"
)
_ZIP = b"PK\x03\x04"
_RTF = re.compile(rb"(?:\xef\xbb\xbf)?\s{0,99}\{\\rtf")
# The headers of a mail, with which a web archive opens.
_MIME = re.compile(
    rb"(?i)(?:\xef\xbb\xbf)?(?:(?:[\w-]+:|[ \t])[^\r\n]*+[\r\n]{1,2}){0,20}?MIME-Version:"
)


def is_text(data: bytes) -> bool:
    """Whether a file is to be decoded as it stands, and is no container."""
    return not (
        is_pdf(data) or data.startswith(_ZIP) or _RTF.match(data) or _MIME.match(data[:5000])
    )


def read_document(data: bytes, name: str, style: HouseStyle, advance: Advance) -> Document:
    """The lines of a file. `advance` is told how much of a PDF is read.

    >>> read_document(b"<p><b>1.1</b> Roll.", "page", HouseStyle(), print).lines[0].text
    '1.1 Roll.'
    """
    if not is_text(data):
        return _read_container(data, name, style, advance)
    text = decode(data, name)
    if is_html(text):
        document = read_html(text, name, style)
    elif _MARKDOWN.search(text):
        from asl_ref.importers.readers.markdown_text import read_markdown_text

        document = read_markdown_text(text, name)
    else:
        document = read_plain_text(text, name)
    return document._replace(warnings=(*document.warnings, *encoding_warnings(data, name)))


def _read_container(data: bytes, name: str, style: HouseStyle, advance: Advance) -> Document:
    # Each reader is loaded only for its own files, as most need a library.
    if data.startswith(_ZIP):
        from asl_ref.importers.readers.zipped import read_zipped

        return read_zipped(data, name, style)
    if _RTF.match(data):
        from asl_ref.importers.readers.rtf import read_rtf

        return read_rtf(data, name)
    if is_pdf(data):
        from asl_ref.importers.readers.pdf.reader import read_pdf

        return read_pdf(data, name, style, advance)
    from asl_ref.importers.readers.web_archive import read_web_archive

    return read_web_archive(data, name, style)
