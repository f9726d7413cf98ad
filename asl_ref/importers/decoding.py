"""The old name of `text.decoding`."""

from asl_ref.importers.text.decoding import MAX_PDF_BYTES, cleaned

__all__ = ["MAX_PDF_BYTES", "cleaned"]
