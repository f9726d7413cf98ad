"""Store and read, with whoosh, each term's *postings*: its documents and its positions in them.

Whoosh reads and writes one posting at a time, in Python, which is slow. So what whoosh takes for
one document is a batch of ours, and a term's one posting in it is an array of numbers:

    the length of the headers, the headers, the positions in all documents

Each document that has the term has a *header* of three numbers: the document, the term's frequency
in it, and the count of its positions.
"""

import warnings
from array import array
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence, Set
from itertools import accumulate, compress, islice
from pathlib import Path
from typing import Any, NamedTuple

# Compiling whoosh warns of its escape sequences and comparisons.
with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    import whoosh.codec.whoosh3
    import whoosh.index
    from whoosh import fields, formats
    from whoosh.filedb.filestore import FileStorage
    from whoosh.reading import TermNotFound

_FIELD = "words"
# So many documents' postings are in memory at once, while the index is written.
_BATCH_SIZE = 5000
_HEADER_SIZE = 3


class DocumentTerms(NamedTuple):
    """The terms of one document."""

    frequencies: Mapping[str, int]
    # A term that only adds to the score, such as a word of the parent's summary, has none.
    positions: Mapping[str, Sequence[int]]


class _PackedFormat(formats.Format):  # type: ignore[misc]
    """Hands whoosh the terms with their packed postings, in place of a text to analyze."""

    def word_values(self, value: Any, analyzer: None, **options: Any) -> Iterator[Any]:
        """Whoosh expects each term with a frequency, a weight and a value."""
        return ((term, 1, 1.0, packed) for term, packed in value)


def write(folder: Path, documents: Iterable[DocumentTerms], first_document: int) -> None:
    """Make an index, or append to one that has `first_document` documents already."""
    if first_document:
        index = whoosh.index.open_dir(str(folder))
    else:
        field = fields.FieldType(_PackedFormat(), None, scorable=False)
        index = whoosh.index.create_in(str(folder), fields.Schema(**{_FIELD: field}))
    numbered = enumerate(documents, first_document)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        with index.writer(compound=False) as writer:
            while batch := _pack(islice(numbered, _BATCH_SIZE)):
                writer.add_document(**{_FIELD: batch})


def _pack(documents: Iterable[tuple[int, DocumentTerms]]) -> list[tuple[str, bytes]]:
    """Each term of a batch of documents, with its array."""
    headers: dict[str, array[int]] = defaultdict(lambda: array("I"))
    positions: dict[str, array[int]] = defaultdict(lambda: array("I"))
    for document, terms in documents:
        for term, frequency in terms.frequencies.items():
            headers[term].fromlist([document, frequency, len(terms.positions.get(term, ()))])
        for term, term_positions in terms.positions.items():
            positions[term].extend(term_positions)
    return [
        (term, (array("I", [len(headers[term])]) + headers[term] + positions[term]).tobytes())
        for term in headers
    ]


class Postings:
    """One term in all documents."""

    def __init__(self, batches: Iterable[bytes], removed: Collection[int]) -> None:
        headers = array("I")
        self._positions = array("I")
        for packed in batches:
            numbers = array("I", packed)
            end_of_headers = 1 + numbers[0]
            headers += numbers[1:end_of_headers]
            self._positions += numbers[end_of_headers:]
        documents = headers[0::_HEADER_SIZE]
        position_counts = headers[2::_HEADER_SIZE]
        # The frequency in each document, including those in which the term has no positions.
        self.frequencies = dict(zip(documents, headers[1::_HEADER_SIZE], strict=True))
        # For each header, where its positions start. The next header's start is their end.
        self._starts = list(accumulate(position_counts, initial=0))
        numbered = zip(documents, range(len(documents)), strict=True)
        self._header_numbers = dict(compress(numbered, position_counts))
        for document in self.frequencies.keys() & removed:
            del self.frequencies[document]
            self._header_numbers.pop(document, None)
        # The documents that have the term in their own text.
        self.documents: Set[int] = self._header_numbers.keys()

    def positions(self, document: int) -> Sequence[int]:
        """The term's positions in a document, in order."""
        header = self._header_numbers.get(document)
        if header is None:
            return ()
        return self._positions[self._starts[header] : self._starts[header + 1]]


class _TrackingStorage(FileStorage):  # type: ignore[misc]
    """Keeps a list of the files that it opens, since whoosh leaves them open if one is damaged."""

    def __init__(self, folder: Path) -> None:
        super().__init__(str(folder), readonly=True)
        self.open_files: list[Any] = []

    def open_file(self, name: str, **options: Any) -> Any:
        file = super().open_file(name, **options)
        self.open_files.append(file)
        return file


class PostingsReader:
    """Reads what `write` wrote."""

    def __init__(self, folder: Path) -> None:
        self._storage = _TrackingStorage(folder)
        try:
            self._reader = self._storage.open_index().reader()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        """Close the index's files."""
        for open_file in self._storage.open_files:
            open_file.file.close()

    def terms(self) -> list[str]:
        """Every term, in order."""
        return [term.decode() for term in self._reader.lexicon(_FIELD)]

    def postings(self, term: str, removed: Collection[int]) -> Postings:
        """A term's postings, without the documents that were removed."""
        try:
            matcher = self._reader.postings(_FIELD, term)
        except TermNotFound:
            return Postings([], removed)
        batches = []
        while matcher.is_active():
            batches.append(matcher.value())
            matcher.next()
        return Postings(batches, removed)
