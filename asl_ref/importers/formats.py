"""Tell a file's format by its content, and read it as lines."""

from collections.abc import Callable

from asl_ref.importers.decoding import decode, is_pdf
from asl_ref.importers.lines import Document, text_lines


def read_document(data: bytes, name: str, advance: Callable[[int, int], None]) -> Document:
    """The lines of a file. `advance` is told how many of how many pages are read."""
    if is_pdf(data):
        from asl_ref.importers.pdf.reader import read_pdf

        return read_pdf(data, name, advance)
    return Document(text_lines(decode(data, name), name), "text", True)
