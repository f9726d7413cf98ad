"""Read a page that Word or a browser saved as one file (.mht), in the form of a mail."""

import email

from asl_ref.errors import AslRefError
from asl_ref.importers.house_style import HouseStyle
from asl_ref.importers.lines import Document
from asl_ref.importers.readers.html_text import read_html
from asl_ref.importers.readers.plain_text import read_plain_text
from asl_ref.importers.text.decoding import decode


def read_web_archive(data: bytes, name: str, style: HouseStyle) -> Document:
    """The archive's first page, with its style sheets."""
    texts: dict[str, list[str]] = {"html": [], "css": [], "plain": []}
    # An editor may have changed the line ends, on which the encoding of the parts depends.
    lines = (line.rstrip(b" \t") for line in data.removeprefix(b"\xef\xbb\xbf").splitlines())
    try:
        parts = list(email.message_from_bytes(b"\n".join(lines)).walk())
    except RecursionError:
        parts = []
    for part in parts:
        content = part.get_payload(decode=True) if part.get_content_maintype() == "text" else None
        if isinstance(content, bytes) and part.get_content_subtype() in texts:
            text = _decode_part(content, part.get_content_charset(), name)
            texts[part.get_content_subtype()].append(text)
    if texts["html"]:
        return read_html(f"{texts['html'][0]}<style>{' '.join(texts['css'])}</style>", name, style)
    if texts["plain"]:
        return read_plain_text(texts["plain"][0], name)
    raise AslRefError(f"{name} is a web archive that holds no page. Save the page again, as HTML.")


def _decode_part(content: bytes, charset: str | None, name: str) -> str:
    try:
        return content.decode(charset or "utf-8")
    except (LookupError, ValueError):
        return decode(content, name)
