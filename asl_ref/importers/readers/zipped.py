"""Read the documents that are zip files: Word's .docx, and EPUB."""

import io
import posixpath
import zipfile
import zlib
from urllib.parse import unquote
from xml.etree import ElementTree

from asl_ref.errors import AslRefError
from asl_ref.importers.house_style import HouseStyle
from asl_ref.importers.lines import Document
from asl_ref.importers.readers.html_text import read_html
from asl_ref.importers.text.decoding import MAX_BYTES, decode

_TEXT_PARTS = (".xml", ".rels", ".html", ".xhtml", ".htm", ".css", ".opf")
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    ElementTree.ParseError,
    LookupError,
    ValueError,
    EOFError,
    OSError,
    RuntimeError,
)


def read_zipped(data: bytes, name: str, style: HouseStyle) -> Document:
    """The text of a Word document or an e-book. Nothing is unpacked to disk."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = [part for part in archive.infolist() if _is_text_part(part.filename)]
            if sum(part.file_size for part in parts) > 2 * MAX_BYTES:
                raise AslRefError(f"{name} unpacks to more than many whole rulebooks. Split it.")
            if "META-INF/container.xml" in archive.namelist():
                return read_html(_epub_as_html(archive, name), name, style)
            if any(part.filename.startswith("word/document") for part in parts):
                from asl_ref.importers.readers.word import read_word

                return read_word({part.filename: archive.read(part) for part in parts}, name)
    except _DAMAGE as error:
        raise AslRefError(
            f"{name} is a damaged Word document, e-book or zip file, perhaps cut short. Download "
            "it again, or open it and save a new copy."
        ) from error
    raise AslRefError(
        f"{name} is a zip file, but no Word document, e-book or export. Unzip it and import what "
        "it holds, or save it as .docx."
    )


def _is_text_part(path: str) -> bool:
    return path.lower().endswith(_TEXT_PARTS)


def _epub_as_html(archive: zipfile.ZipFile, name: str) -> str:
    """The chapters of an e-book in their order, and its style sheets, as one page."""
    container = ElementTree.fromstring(archive.read("META-INF/container.xml"))
    path = container.findall(".//{*}rootfile")[0].attrib["full-path"]
    package = ElementTree.fromstring(archive.read(path))
    files = {}
    for item in package.iterfind(".//{*}item"):
        file = posixpath.join(posixpath.dirname(path), unquote(item.attrib["href"]))
        files[item.attrib["id"]] = posixpath.normpath(file)
    # The spine lists the chapters in their order.
    spine = dict.fromkeys(files[item.attrib["idref"]] for item in package.iterfind(".//{*}itemref"))
    if "META-INF/encryption.xml" in archive.namelist():
        # Fonts alone may be scrambled in a book that is free to read.
        locked = unquote(archive.read("META-INF/encryption.xml").decode("utf-8", "replace"))
        if any(chapter in locked for chapter in spine):
            raise AslRefError(
                f"{name} is locked by DRM, which only its seller's reader opens. Ask the seller "
                "for a copy without it, or paste the rules that you need."
            )

    def text(file: str) -> str:
        with archive.open(file) as stream:
            return decode(stream.read(MAX_BYTES + 1), name)

    sheets = {file for file in files.values() if file.endswith(".css")} & {*archive.namelist()}
    chapters = (text(file) for file in spine if _is_text_part(file))
    return f"{''.join(chapters)}<style>{' '.join(map(text, sorted(sheets)))}</style>"
