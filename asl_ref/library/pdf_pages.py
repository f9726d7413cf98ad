"""Find the page of the user's own PDF that an entry came from."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from asl_ref.errors import AslRefError, NotFoundError, Run
from asl_ref.library.linked import LinkedEntry
from asl_ref.library.manifest import Origin, Source, library_id
from asl_ref.library.snapshot import Snapshot
from asl_ref.library.storage import Store
from asl_ref.library.transaction import Transaction


@dataclass(frozen=True)
class PdfPage:
    """A page of the user's own PDF."""

    path: Path
    page: int
    # Whether the file differs from the one that was imported, so that its pages may have moved.
    changed: bool

    @property
    def url(self) -> str:
        """What a browser opens the page by."""
        return f"{self.path.as_uri()}#page={self.page}"


def pdf_page(snapshot: Snapshot, entry: LinkedEntry) -> PdfPage:
    """Where an entry is in a PDF: that of the text that shows, or else the newest that has it."""
    transaction = Transaction(snapshot.store, snapshot.sources)
    sources = [source for source in reversed(transaction.sources) if source.book == entry.book]
    # A chapter has no heading of its own in a PDF, and an example may have none.
    for wanted in filter(None, [entry.id, entry.rule, *entry.sub_rules[:1]]):
        for source in sorted(sources, key=lambda source: source.name != entry.origin):
            for stored in transaction.entries(source) or ():
                if stored.pdf_page and library_id(source, stored) == wanted:
                    return _opened_page(
                        snapshot.store, source, source.origins[stored.file], stored.pdf_page
                    )
    raise NotFoundError(
        f"{entry.id} is in no PDF that you imported.",
        remedies=[Run("import yours", ("import", "rulebook.pdf"))],
    )


def _opened_page(store: Store, source: Source, origin: Origin, page: int) -> PdfPage:
    if path := store.original_path(origin):
        with suppress(OSError), path.open("rb") as file:
            changed = hashlib.file_digest(file, "sha256").hexdigest() != origin.sha256
            return PdfPage(path, page, changed)
    place = "read from standard input" if origin.path == "-" else f"at {origin.path}"
    raise AslRefError(
        f"It is on page {page} of the PDF of {source.name}, which was {place} and is not there "
        "now.",
        remedies=[Run("import it from where it is", ("import", "FILE", "--name", source.name))],
    )
