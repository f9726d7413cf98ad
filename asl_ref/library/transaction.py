"""A change to the user's sources while it is being made: all of it is committed, or none."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from itertools import count

from asl_ref.library.books import MAX_NAME
from asl_ref.library.entries import BUNDLED, Entry, write_entries
from asl_ref.library.layers import Layer
from asl_ref.library.manifest import Origin, Source, SourceKind, sha256
from asl_ref.library.storage import DamagedSourceError, NewFiles, Store

# The name of the notes that the user types on the default book.
NOTES = "notes"

# Builds the caches of a list of sources, before they are committed.
Prepare = Callable[[Sequence[Source]], None]


class Transaction:
    """The sources as they will be. Each one's entries are read only when they are needed."""

    def __init__(self, store: Store, sources: Sequence[Source]) -> None:
        self._store = store
        self.sources = list(sources)
        self.files = NewFiles()
        self._entries: dict[str, Sequence[Entry] | None] = {}

    def get(self, name: str) -> Source | None:
        """The source of that name."""
        return next((source for source in self.sources if source.name == name), None)

    def entries(self, source: Source) -> Sequence[Entry] | None:
        """A source's entries, or None if it is damaged."""
        if source.file_name not in self._entries:
            try:
                self._entries[source.file_name] = self._store.entries(source)
            except DamagedSourceError:
                self._entries[source.file_name] = None
        return self._entries[source.file_name]

    def layers(self, book: str, *kinds: SourceKind) -> list[Layer]:
        """The sound sources of a book that are of these kinds, oldest first."""
        layers = []
        for source in self.sources:
            if source.book == book and source.kind in kinds:
                entries = self.entries(source)
                if entries is not None:
                    layers.append(Layer(source, entries))
        return layers

    def free_name(self, stem: str, *, notebook: bool = False) -> str:
        """`stem`, or else `stem-2`, `stem-3` and so on."""
        taken = {BUNDLED, *(source.name for source in self.sources)}
        if not notebook:
            taken.add(NOTES)
        if stem in taken or len(stem) > MAX_NAME:
            # Leave room for the number.
            stem = stem[: MAX_NAME - 6].strip("-")
        names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
        return next(name for name in names if name not in taken)

    def put(
        self, source: Source, entries: Sequence[Entry], pictures: Mapping[str, bytes] | None = None
    ) -> Source:
        """Make these entries a source's, and it the newest. It replaces any of its name.

        `pictures` are those of its figures, by name.
        """
        data = write_entries(entries)
        names = tuple(sorted({*source.pictures, *(pictures or ())}))
        source = replace(source, sha256=sha256(data), entries=len(entries), pictures=names)
        self.add_pictures(pictures or {})
        self.drop(source.name)
        self.sources.append(source)
        self.files.sources[source.file_name] = data
        self._entries[source.file_name] = entries
        return source

    def add_pictures(self, pictures: Mapping[str, bytes]) -> None:
        """Store the pictures that the data folder lacks, or has only damaged."""
        lacking = [name for name in pictures if self._store.picture(name) is None]
        self.files.pictures.update((name, pictures[name]) for name in lacking)

    def keep_original(self, origin: Origin, pdf: bytes) -> None:
        """Keep a copy of a PDF file for as long as a source was read from it."""
        if not (self._store.originals / origin.copy_name).is_file():
            self.files.originals[origin.copy_name] = pdf

    def drop(self, name: str) -> None:
        """Leave a source out."""
        self.sources = [source for source in self.sources if source.name != name]


def new_source(name: str, book: str, kind: SourceKind, origins: Sequence[Origin] = ()) -> Source:
    """The record of a source of this moment, which `Transaction.put` completes."""
    return Source(name, book, kind, tuple(origins), "", 0, datetime.now(UTC).isoformat()[:19] + "Z")


@contextmanager
def open_transaction(
    store: Store, prepare: Prepare = lambda sources: None, *, dry_run: bool = False
) -> Iterator[Transaction]:
    """A transaction that is committed when the block ends. Other writers wait meanwhile."""
    if dry_run:
        yield Transaction(store, store.sources())
        return
    with store.locked():
        before = store.sources()
        transaction = Transaction(store, before)
        yield transaction
        files = transaction.files.needed_by(transaction.sources)
        if files or transaction.sources != before:
            store.commit(transaction.sources, files, prepare)
